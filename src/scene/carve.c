/* Each patch of the shape meets the parts of its neighbours from the latest to the earliest, so
 * the first part to hold one side of a scrap decides that side's state. */
#include "scene/carve.h"

#define SHORT_LIST 16

enum {
    HOLDS_INNER = 1,
    HOLDS_OUTER = 2,
};

/* A neighbour's part that reaches the patch. */
typedef struct {
    ClvBox bounds;
    const ClvPart *part;
    const ClvShape *shape;
    bool later;
} Cover;

/* A piece of the patch, and the covers that it has yet to meet. */
typedef struct {
    ClvWinding winding;
    const Cover **covers;
    uint32_t n_covers;
    ClvState inner, outer; /* CLV_STATE_UNKNOWN until a cover decides */
} Scrap;

typedef CLV_ARRAY(Scrap) Scraps;

typedef struct {
    ClvArena *arena;
    double tolerance;
    const ClvObject *object;
    ClvCarving *carving;
    Scraps pending, kept;
    ClvWindings windings;
    CLV_ARRAY(const Cover *) reaching;
} Carver;

/* Which sides of the scrap the part holds where the two meet, and that meeting. A plane that the
 * scrap lies in rules out one side; the others cut. The offcuts go to `outside`. */
static unsigned meet(Carver *carver, const ClvPart *part, ClvVec3 normal, ClvWinding *winding,
                     ClvWindings *outside)
{
    unsigned holds = HOLDS_INNER | HOLDS_OUTER;
    for (uint32_t i = 0; i < part->n_planes && holds; i++) {
        ClvWinding front, back;
        const ClvSide side = clv_winding_split(carver->arena, *winding, part->planes[i],
                                               carver->tolerance, &front, &back);
        if (side == CLV_FRONT)
            return 0;
        if (side == CLV_COPLANAR)
            holds &= clv_dot(part->planes[i].normal, normal) > 0 ? HOLDS_INNER : HOLDS_OUTER;
        if (side == CLV_SPANNING) {
            clv_array_push(outside, front);
            *winding = back;
        }
    }
    return holds;
}

static bool is_drawn(const ClvObject *object, uint32_t side, bool upper)
{
    const ClvSkin skin = clv_object_skin(object, side);
    return clv_object_side_material(object, side, upper ? &skin.upper : &skin.paint) !=
           CLV_MATERIAL_UNDRAWN;
}

/* Whether the shape has an undrawn side where the winding is, which then gives way to others. */
static bool is_undrawn_at(const ClvShape *shape, ClvWinding winding, double tolerance)
{
    if (shape->object->skins.count == 0 && shape->object->material != CLV_MATERIAL_UNDRAWN)
        return false;
    const ClvVec3 centre = clv_winding_centre(winding);
    CLV_EACH(patch, &shape->solid->patches) {
        if (clv_classify_winding(patch->plane, winding, tolerance) != CLV_COPLANAR ||
            !clv_winding_contains(patch->winding, patch->plane.normal, centre, tolerance))
            continue;
        const ClvSkin skin = clv_object_skin(shape->object, patch->side);
        return !is_drawn(shape->object, patch->side, skin.has_upper && centre.z > skin.upper_from);
    }
    return false;
}

/* Queues a winding with those of the scrap's remaining covers that can still reach it. */
static void queue(Carver *carver, Scrap scrap, ClvWinding winding)
{
    const ClvBox reach = clv_box_grow(clv_winding_bounds(winding), carver->tolerance);
    clv_array_reserve(&carver->reaching, scrap.n_covers);
    const Cover **reaching = carver->reaching.at;
    uint32_t count = 0;
    for (uint32_t i = 0; i < scrap.n_covers; i++) {
        reaching[count] = scrap.covers[i];
        count += clv_box_overlaps(reach, scrap.covers[i]->bounds);
    }
    /* A long list that hardly shrinks is shared; copying it each time would take quadratic memory.
     */
    if (count < MAX(scrap.n_covers / 2, SHORT_LIST)) {
        scrap.covers = clv_arena_new(carver->arena, const Cover *, count);
        scrap.n_covers = count;
        for (uint32_t i = 0; i < count; i++)
            scrap.covers[i] = reaching[i];
    }
    scrap.winding = winding;
    clv_array_push(&carver->pending, scrap);
}

/* Applies the scrap's next cover. False when the cover took the scrap away. */
static bool apply_cover(Carver *carver, Scrap *scrap, ClvVec3 normal)
{
    const Cover *cover = *scrap->covers++;
    scrap->n_covers--;
    ClvWinding covered = scrap->winding;
    carver->windings.count = 0;
    const unsigned holds = meet(carver, cover->part, normal, &covered, &carver->windings);
    const bool decides_outer = holds & HOLDS_OUTER && scrap->outer == CLV_STATE_UNKNOWN;
    if (!(cover->later ? holds != 0 : decides_outer))
        return true;

    CLV_EACH(offcut, &carver->windings)
        queue(carver, *scrap, *offcut);
    if (cover->later && (holds == (HOLDS_INNER | HOLDS_OUTER) ||
                         !is_undrawn_at(cover->shape, covered, carver->tolerance)))
        return false;
    const ClvState state = clv_shape_state(cover->shape->object);
    scrap->winding = covered;
    if (decides_outer)
        scrap->outer = state;
    if (holds == HOLDS_INNER && scrap->inner == CLV_STATE_UNKNOWN)
        scrap->inner = state;
    return true;
}

static void carve_patch(Carver *carver, const ClvPatch *patch, Scrap whole)
{
    const uint32_t first = carver->kept.count;
    bool whole_is_alike = true;
    queue(carver, whole, patch->winding);
    while (carver->pending.count > 0) {
        Scrap scrap = clv_array_pop(&carver->pending);
        bool alive = true;
        /* Earlier shapes come last, and can only decide the outer side. */
        while (alive && scrap.n_covers > 0 &&
               (scrap.covers[0]->later || scrap.outer == CLV_STATE_UNKNOWN))
            alive = apply_cover(carver, &scrap, patch->plane.normal);
        if (scrap.inner == CLV_STATE_UNKNOWN)
            scrap.inner = clv_shape_state(carver->object);
        if (scrap.outer == CLV_STATE_UNKNOWN)
            scrap.outer = CLV_STATE_OUTSIDE;
        if (alive && scrap.inner != scrap.outer) {
            clv_array_push(&carver->kept, scrap);
            whole_is_alike &= scrap.inner == carver->kept.at[first].inner &&
                              scrap.outer == carver->kept.at[first].outer;
        } else {
            whole_is_alike = false;
        }
    }
    if (whole_is_alike) {
        carver->kept.at[first].winding = patch->winding;
        carver->kept.count = first + 1;
    }
}

static void add_face(Carver *carver, ClvWinding winding, ClvCarvedFace face)
{
    if (winding.count == 0)
        return;
    face.first = carver->carving->points.count;
    face.count = winding.count;
    clv_array_append(&carver->carving->points, winding.points, winding.count);
    clv_array_push(&carver->carving->faces, face);
}

/* Turns the kept scraps that have these states into faces. */
static void add_faces(Carver *carver, const ClvPatch *patch, ClvState inner, ClvState outer)
{
    ClvWindings *windings = &carver->windings;
    windings->count = 0;
    CLV_EACH(scrap, &carver->kept) {
        if (scrap->inner == inner && scrap->outer == outer) {
            clv_array_push(windings, scrap->winding);
            scrap->winding.count = 0;
        }
    }
    clv_windings_merge(carver->arena, windings, patch->plane.normal, carver->tolerance);

    const bool inward = inner > outer;
    const ClvSkin skin = clv_object_skin(carver->object, patch->side);
    ClvCarvedFace face = {
        .plane = inward ? clv_plane_flip(patch->plane) : patch->plane,
        .side = patch->side,
        .states = {MAX(inner, outer), MIN(inner, outer)},
    };
    CLV_EACH(winding, windings) {
        const ClvWinding turned = inward ? clv_winding_reverse(carver->arena, *winding) : *winding;
        ClvWinding upper = {0}, lower = turned;
        if (skin.has_upper &&
            clv_winding_split(carver->arena, turned, (ClvPlane){clv_axis(2), skin.upper_from},
                              carver->tolerance, &upper, &lower) == CLV_COPLANAR)
            lower = turned;
        face.upper = false;
        add_face(carver, lower, face);
        face.upper = true;
        add_face(carver, upper, face);
    }
}

static Scrap list_covers(ClvArena *arena, const ClvShape *shapes, uint32_t count, uint32_t self,
                         ClvBox reach)
{
    uint32_t n_parts = 0;
    for (uint32_t i = 0; i < count; i++)
        n_parts += i == self ? 0 : shapes[i].solid->parts.count;
    Cover *covers = clv_arena_new(arena, Cover, n_parts);
    Scrap whole = {.covers = clv_arena_new(arena, const Cover *, n_parts)};
    for (uint32_t i = count; i-- > 0;) {
        for (uint32_t k = 0; i != self && k < shapes[i].solid->parts.count; k++) {
            const ClvPart *part = &shapes[i].solid->parts.at[k];
            if (!clv_box_overlaps(reach, part->bounds))
                continue;
            covers[whole.n_covers] = (Cover){part->bounds, part, &shapes[i], i > self};
            whole.covers[whole.n_covers] = &covers[whole.n_covers];
            whole.n_covers++;
        }
    }
    return whole;
}

void clv_carve(ClvArena *scratch, const ClvShape *shapes, uint32_t count, uint32_t self,
               double tolerance, ClvCarving *carving)
{
    Carver carver = {scratch, tolerance, shapes[self].object, carving, {0}, {0}, {0}, {0}};
    const Scrap whole =
        list_covers(scratch, shapes, count, self, clv_box_grow(carver.object->bounds, tolerance));
    const ClvSolid *solid = shapes[self].solid;
    for (uint32_t i = 0; i < solid->patches.count; i++) {
        const ClvPatch *patch = &solid->patches.at[i];
        if (carver.object->non_solid)
            clv_array_push(&carver.kept, {.winding = patch->winding});
        else
            carve_patch(&carver, patch, whole);
        if (i + 1 < solid->patches.count && patch[1].side == patch->side)
            continue;
        CLV_EACH(scrap, &carver.kept)
            if (scrap->winding.count > 0)
                add_faces(&carver, patch, scrap->inner, scrap->outer);
        carver.kept.count = 0;
    }
    clv_array_clear(&carver.pending);
    clv_array_clear(&carver.kept);
    clv_array_clear(&carver.windings);
    clv_array_clear(&carver.reaching);
}

void clv_carving_clear(ClvCarving *carving)
{
    clv_array_clear(&carving->faces);
    clv_array_clear(&carving->points);
}
