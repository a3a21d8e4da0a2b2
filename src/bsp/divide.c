#include "bsp/divide.h"

#include "base/hash.h"

ClvDivider clv_divider(const ClvPolygons *faces, double tolerance, const ClvBspSettings *settings)
{
    const ClvBox bounds = clv_box_of(faces->points.at, faces->points.count);
    return (ClvDivider){
        .faces = faces,
        .settings = settings,
        .tolerance = tolerance,
        .bounds = bounds,
        .origin = clv_box_is_empty(bounds) ? clv_vec3(0, 0, 0) : clv_box_centre(bounds),
        .tally = CLV_PICK_KERNEL(clv_tally),
        .threads = 1,
    };
}

static ClvPiece make_piece(const ClvDivider *divider, uint32_t face, ClvWinding winding)
{
    const ClvBox box = clv_winding_bounds(winding);
    const ClvVec3 centre = clv_sub(clv_box_centre(box), divider->origin);
    const ClvVec3 half = clv_scale(clv_box_size(box), 0.5);
    return (ClvPiece){
        .centre = {(float)centre.x, (float)centre.y, (float)centre.z},
        .half = {(float)half.x, (float)half.y, (float)half.z},
        .face = face,
        .count = winding.count,
        .points = winding.points,
    };
}

/* Sorts words by their upper halves, stably. */
static void radix_sort(uint64_t *words, uint32_t count)
{
    g_autofree uint64_t *spare = g_new(uint64_t, count);
    uint64_t *from = words, *to = spare;
    for (int shift = 32; shift < 64; shift += 8) {
        uint32_t starts[257] = {};
        for (uint32_t i = 0; i < count; i++)
            starts[(from[i] >> shift & 255) + 1]++;
        for (int digit = 0; digit < 256; digit++)
            starts[digit + 1] += starts[digit];
        for (uint32_t i = 0; i < count; i++)
            to[starts[from[i] >> shift & 255]++] = from[i];
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
}

void clv_list_pieces(const ClvDivider *divider, ClvPieces *pieces)
{
    const ClvPolygons *faces = divider->faces;
    const uint32_t count = faces->list.count;
    g_autofree uint64_t *order = g_new(uint64_t, count);
    for (uint32_t face = 0; face < count; face++)
        order[face] = clv_hash(faces->list.at[face].key, divider->settings->seed) << 32 | face;
    if (!clv_splitters[divider->settings->splitter].scene_order)
        radix_sort(order, count);

    /* Reading the faces in sequence and scattering the writes waits less on memory. */
    g_autofree uint32_t *ranks = g_new0(uint32_t, count);
    uint32_t rank = 0;
    for (int walls = divider->settings->walls_only; walls >= 0; walls--)
        for (uint32_t i = 0; i < count; i++)
            if (!divider->settings->walls_only ||
                clv_is_wall(faces->list.at[(uint32_t)order[i]].plane) == walls)
                ranks[(uint32_t)order[i]] = rank++;
    ClvPiece *list = clv_array_extend(pieces, count);
#pragma omp parallel for num_threads(divider->threads)
    for (uint32_t face = 0; face < count; face++)
        list[ranks[face]] = make_piece(divider, face, clv_polygons_winding(faces, face));
}

ClvDivision clv_divide(const ClvDivider *divider, ClvArena *arena, const ClvCandidate *splitter,
                       ClvPiece *pieces, uint32_t count, ClvPiece *front, ClvPiece *coplanar)
{
    const ClvPlane plane = splitter->plane;
    const float x = (float)plane.normal.x, y = (float)plane.normal.y, z = (float)plane.normal.z;
    const float offset = (float)-clv_plane_distance(plane, divider->origin);
    /* Wider than the tolerance and all the rounding of floats together. */
    const float margin = (float)(8 * divider->tolerance);
    ClvDivision division = {};

    for (uint32_t i = 0; i < count; i++) {
        const ClvPiece piece = pieces[i];
        const float height =
            x * piece.centre[0] + y * piece.centre[1] + z * piece.centre[2] - offset;
        const float reach =
            fabsf(x) * piece.half[0] + fabsf(y) * piece.half[1] + fabsf(z) * piece.half[2];
        ClvSide side = height > 0 ? CLV_FRONT : CLV_BACK;
        if (G_UNLIKELY(fabsf(height) <= reach + margin)) {
            ClvWinding ahead, behind;
            /* The splitter stays whatever rounding says, so that every step makes progress. */
            side = piece.face == splitter->face
                       ? CLV_COPLANAR
                       : clv_winding_split(arena, clv_piece_winding(&piece), plane,
                                           divider->tolerance, &ahead, &behind);
            if (side == CLV_COPLANAR) {
                coplanar[division.n_coplanar++] = piece;
                continue;
            }
            if (side == CLV_SPANNING) {
                front[division.n_front++] = make_piece(divider, piece.face, ahead);
                pieces[division.n_back++] = make_piece(divider, piece.face, behind);
                division.cuts++;
                continue;
            }
        }
        /* The side is a coin toss, so writing both beats a branch. */
        front[division.n_front] = pieces[division.n_back] = piece;
        division.n_front += side == CLV_FRONT;
        division.n_back += side == CLV_BACK;
    }
    return division;
}
