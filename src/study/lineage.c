#include "study/lineage.h"

static uint32_t count_faces(const ClvTree *tree, ClvRun run)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < run.count; i++)
        count = MAX(count, clv_tree_fragment(tree, run.first + i).face + 1);
    return count;
}

void clv_faces_cut_by(const ClvTree *tree, uint32_t node, ClvIndices *faces)
{
    const ClvNodeInfo info = clv_tree_node(tree, node);
    if (!info.has_plane || info.cuts == 0)
        return;
    /* A face was cut here exactly if it has fragments on both sides. */
    const ClvRun front =
        clv_tree_fragments_below(tree, clv_tree_place_in(tree, node, CLV_FRONT_CHILD));
    const ClvRun back =
        clv_tree_fragments_below(tree, clv_tree_place_in(tree, node, CLV_BACK_CHILD));
    const uint32_t n_faces = count_faces(tree, front), first = faces->count;
    g_autofree bool *in_front = g_new0(bool, n_faces + 1);
    for (uint32_t i = 0; i < front.count; i++)
        in_front[clv_tree_fragment(tree, front.first + i).face] = true;
    for (uint32_t i = 0; i < back.count; i++) {
        const uint32_t face = MIN(clv_tree_fragment(tree, back.first + i).face, n_faces);
        if (in_front[face])
            clv_array_push(faces, face);
        in_front[face] = false;
    }
    if (faces->count > first)
        qsort(faces->at + first, faces->count - first, sizeof(uint32_t), clv_compare_indices);
}

ClvWinding clv_piece_at(ClvArena *arena, const ClvTree *tree, uint32_t face, ClvPlace place,
                        ClvIndices *cutters)
{
    CLV_AUTO_ARRAY ClvIndices path = {};
    clv_tree_path(tree, place, &path);
    ClvWinding piece = clv_tree_face(tree, face);
    uint32_t node = 0;
    CLV_EACH(slot, &path) {
        const ClvNodeInfo info = clv_tree_node(tree, node);
        ClvWinding halves[2];
        if (info.has_plane && info.cuts > 0 &&
            clv_winding_split(arena, piece, info.plane, tree->tolerance, &halves[0], &halves[1]) ==
                CLV_SPANNING) {
            piece = halves[*slot];
            if (cutters)
                clv_array_push(cutters, node);
        }
        node = clv_tree_child(tree, node, *slot);
    }
    return piece;
}

void clv_add_cut_edges(const ClvTree *tree, uint32_t fragment, ClvInk ink, ClvOverlay *overlay)
{
    const ClvFragmentInfo info = clv_tree_fragment(tree, fragment);
    const ClvWinding face = clv_tree_face(tree, info.face), part = info.winding;
    if (face.count == 0 || (face.count == part.count &&
                            memcmp(face.points, part.points, face.count * sizeof(ClvVec3)) == 0))
        return;
    /* A cut runs through the face, so a step to either side of it is still inside. */
    const ClvVec3 normal = clv_normalize(clv_winding_area_vector(face));
    for (uint32_t i = 0; i < part.count; i++) {
        const ClvVec3 from = part.points[i], to = part.points[clv_next_corner(i, part.count)];
        const ClvVec3 outward = clv_normalize(clv_cross(clv_sub(to, from), normal));
        if (clv_winding_contains(face, normal,
                                 clv_advance(clv_lerp(from, to, 0.5), outward, tree->tolerance), 0))
            clv_overlay_add_line(overlay, from, to, ink);
    }
}

int clv_compare_ranks(const void *a, const void *b)
{
    const ClvRank *first = a, *second = b;
    return CLV_COMPARE(first->figure, second->figure)
               ?: CLV_COMPARE(first->subject, second->subject);
}

/* A seg of a closed Doom sector has no height, and only its length says how it was cut. */
static double width_of(ClvWinding winding)
{
    const double thickness = clv_winding_thickness(winding);
    return thickness > 0 ? thickness : clv_length(clv_box_size(clv_winding_bounds(winding)));
}

/* The lowest figures win here, so counts of cuts are negative until the end. */
static void list_fragments(const ClvTree *tree, bool by_thickness, ClvRanks *ranks)
{
    g_autofree uint32_t *parts =
        g_new0(uint32_t, count_faces(tree, (ClvRun){0, tree->n_fragments}) + 1);
    for (uint32_t i = 0; i < tree->n_fragments; i++)
        parts[clv_tree_fragment(tree, i).face]++;
    for (uint32_t i = 0; i < tree->n_fragments; i++) {
        const ClvFragmentInfo fragment = clv_tree_fragment(tree, i);
        if (parts[fragment.face] < 2)
            continue;
        clv_array_push(ranks,
                       {i, by_thickness ? width_of(fragment.winding) : 1.0 - parts[fragment.face]});
        if (!by_thickness)
            parts[fragment.face] = 0;
    }
}

void clv_rank(const ClvTree *tree, ClvRanking ranking, uint32_t count, ClvRanks *ranks)
{
    ranks->count = 0;
    if (ranking != CLV_WORST_SPLITTERS)
        list_fragments(tree, ranking == CLV_THINNEST_FRAGMENTS, ranks);
    for (uint32_t node = 0; ranking == CLV_WORST_SPLITTERS && node < tree->n_nodes; node++)
        if (clv_tree_node(tree, node).cuts > 0)
            clv_array_push(ranks, {node, -(double)clv_tree_node(tree, node).cuts});
    clv_array_sort(ranks, clv_compare_ranks);
    ranks->count = MIN(ranks->count, count);
    CLV_EACH(rank, ranks)
        rank->figure = fabs(rank->figure);
}
