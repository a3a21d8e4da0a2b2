#include "scene/problems.h"

/* Beyond this a list of overlaps says nothing new. */
constexpr int MAX_OVERLAPS = 200;

void clv_problems_add(ClvProblems *problems, const char *kind, uint32_t object,
                      const ClvVec3 *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    clv_array_push(problems, {kind, g_strdup_vprintf(format, arguments), object, place != nullptr,
                              place ? *place : clv_vec3(0, 0, 0)});
    va_end(arguments);
}

void clv_problems_append(ClvProblems *problems, const ClvProblems *more)
{
    CLV_EACH(problem, more)
        clv_problems_add(problems, problem->kind, problem->object,
                         problem->has_place ? &problem->place : nullptr, "%s", problem->message);
}

void clv_problems_clear(ClvProblems *problems)
{
    CLV_EACH(problem, problems)
        g_free(problem->message);
    clv_array_clear(problems);
}

const char *clv_outline_fault_text(ClvOutlineFault fault)
{
    static const char *const texts[] = {
        [CLV_OUTLINE_DEGENERATE] = N_("The outline has no area"),
        [CLV_OUTLINE_CROSSES] = N_("The outline crosses itself"),
        [CLV_OUTLINE_STRAY_HOLE] = N_("A hole lies outside the outline or overlaps another"),
    };
    return fault == CLV_OUTLINE_SOUND ? nullptr : _(texts[fault]);
}

static void blame(ClvProblems *problems, const char *kind, const ClvObject *object, ClvVec3 place,
                  const char *text)
{
    g_autofree char *title = clv_object_title(object);
    clv_problems_add(problems, kind, object->id, &place, "%s: %s", title, text);
}

/* True when that is all there is to say of the prism. */
static bool check_prism(const ClvObject *object, double tolerance, ClvProblems *problems)
{
    const ClvPrism *prism = &object->prism;
    ClvVec2 where;
    const ClvOutlineFault fault = clv_outline_check(&prism->outline, &where);
    if (fault != CLV_OUTLINE_SOUND) {
        blame(problems, "outline", object, clv_lift(where, object->bounds.min.z),
              clv_outline_fault_text(fault));
        return true;
    }
    bool flat = true;
    CLV_EACH(corner, &prism->outline.corners) {
        const double bottom = clv_prism_height(prism, CLV_BOTTOM, *corner);
        const double height = clv_prism_height(prism, CLV_TOP, *corner) - bottom;
        if (height < -tolerance) {
            blame(problems, "heights", object, clv_lift(*corner, bottom),
                  _("The top is below the bottom"));
            return true;
        }
        flat &= height <= tolerance;
    }
    /* A room of no height is a closed door. */
    return flat && object->type == CLV_OBJECT_ROOM;
}

static bool has_drawn_side(const ClvObject *object)
{
    for (uint32_t side = 0; side < clv_object_count_sides(object); side++) {
        const ClvSkin skin = clv_object_skin(object, side);
        if (clv_object_side_material(object, side, &skin.paint) != CLV_MATERIAL_UNDRAWN)
            return true;
    }
    return false;
}

static void check_object(const ClvWorld *world, uint32_t index, ClvProblems *problems)
{
    const ClvObject *object = world->scene->objects.at[index];
    if (object->hidden || !clv_object_has_sides(object) ||
        (clv_object_is_prism(object) && check_prism(object, world->surfaces.tolerance, problems)))
        return;
    const uint32_t *starts = world->surfaces.starts.at;
    if (starts[index] < starts[index + 1] || !has_drawn_side(object))
        return;
    if (clv_box_is_empty(object->bounds))
        blame(problems, "no-surface", object, clv_vec3(0, 0, 0), _("The planes enclose no space"));
    else
        blame(problems, "no-surface", object, clv_box_centre(object->bounds),
              clv_object_is_shape(object) ? _("Other shapes leave it no surface")
                                          : _("It has no area"));
}

static ClvWinding common_part(ClvArena *arena, ClvWinding a, ClvWinding b, ClvVec3 normal,
                              double tolerance)
{
    for (uint32_t i = 0; i < b.count && a.count > 0; i++) {
        const ClvVec3 edge = clv_sub(b.points[clv_next_corner(i, b.count)], b.points[i]);
        if (clv_length(edge) > tolerance)
            a = clv_winding_clip(
                arena, a, clv_plane_through(b.points[i], clv_normalize(clv_cross(edge, normal))),
                tolerance);
    }
    return a;
}

typedef struct {
    const ClvWorld *world;
    ClvProblems *problems;
    GHashTable *pairs; /* of objects, that are already reported */
    ClvArena arena;
} Overlaps;

static void check_pair(Overlaps *overlaps, uint32_t earlier, uint32_t later)
{
    const ClvWorld *world = overlaps->world;
    const ClvBsp *bsp = world->bsp;
    const ClvFace *faces[2] = {clv_world_fragment_face(world, earlier),
                               clv_world_fragment_face(world, later)};
    const ClvVec3 normal = clv_bsp_fragment_plane(bsp, later).normal;
    const double agreement = clv_dot(clv_bsp_fragment_plane(bsp, earlier).normal, normal);
    const uint64_t pair = (uint64_t)faces[0]->object << 32 | faces[1]->object;
    if ((agreement < 0 && !faces[0]->two_sided && !faces[1]->two_sided) ||
        g_hash_table_contains(overlaps->pairs, &pair))
        return;
    clv_arena_reset(&overlaps->arena);
    const ClvWinding common = common_part(&overlaps->arena, clv_bsp_winding(bsp, earlier),
                                          clv_bsp_winding(bsp, later), normal, bsp->tree.tolerance);
    if (clv_winding_thickness(common) <= 4 * bsp->tree.tolerance)
        return;

    g_hash_table_add(overlaps->pairs, g_memdup2(&pair, sizeof pair));
    g_autofree char *other = clv_object_title(clv_world_object(world, faces[0]));
    g_autofree char *text = faces[0]->object == faces[1]->object
                                ? g_strdup(_("Some of its faces overlap in the same plane"))
                                : g_strdup_printf(_("It overlaps “%s” in the same plane"), other);
    blame(overlaps->problems, "overlap", clv_world_object(world, faces[1]),
          clv_winding_centre(common), text);
}

/* The rule for surfaces never lets two shapes' faces overlap. */
static bool passed_through(const ClvWorld *world, uint32_t fragment)
{
    return clv_world_fragment_face(world, fragment)->states[0] == CLV_STATE_UNKNOWN;
}

static void check_node(Overlaps *overlaps, const ClvBspNode *node, const ClvJob *job)
{
    const ClvBsp *bsp = overlaps->world->bsp;
    bool any = false;
    for (uint32_t i = 0; i < node->n_fragments; i++)
        any |= passed_through(overlaps->world, node->first_fragment + i);
    if (!any || node->n_fragments < 2)
        return;

    g_autofree ClvBox *boxes = g_new(ClvBox, node->n_fragments);
    for (uint32_t i = 0; i < node->n_fragments; i++)
        boxes[i] = clv_box_grow(clv_winding_bounds(clv_bsp_winding(bsp, node->first_fragment + i)),
                                bsp->tree.tolerance);
    g_autoptr(ClvBvh) bvh = clv_bvh_build(boxes, node->n_fragments);
    CLV_AUTO_ARRAY ClvIndices near = {};
    for (uint32_t i = 0; i < node->n_fragments && !clv_job_cancelled(job); i++) {
        near.count = 0;
        clv_bvh_query_box(bvh, boxes[i], &near);
        clv_array_sort(&near, clv_compare_indices);
        CLV_EACH(other, &near)
            if (*other < i && g_hash_table_size(overlaps->pairs) < MAX_OVERLAPS)
                check_pair(overlaps, node->first_fragment + *other, node->first_fragment + i);
    }
}

void clv_find_texture_problems(const ClvWorld *world, ClvProblems *problems)
{
    const ClvSurfaces *surfaces = &world->surfaces;
    g_autofree bool *seen = g_new0(bool, surfaces->materials.count);
    for (uint32_t i = 0; i < surfaces->faces.count; i++) {
        const ClvFace *face = &surfaces->faces.at[i];
        if (seen[face->material])
            continue;
        seen[face->material] = true;
        const ClvMaterial *material = clv_world_material(world, face);
        const char *fault = material->texture ? clv_texture_fault(material->texture) : nullptr;
        const ClvVec3 place = clv_winding_centre(clv_polygons_winding(&surfaces->polygons, i));
        if (fault)
            clv_problems_add(problems, "texture", clv_world_object(world, face)->id, &place,
                             _("Material “%s” has no texture: %s"), material->name, fault);
    }
}

static void check_pins(const ClvBsp *bsp, ClvProblems *problems)
{
    for (uint32_t i = 0; i < bsp->settings.pins.count; i++) {
        const ClvPin *pin = &bsp->settings.pins.at[i];
        if (bsp->pins_applied[i])
            continue;
        if (pin->path[0])
            clv_problems_add(problems, "pin", pin->object, nullptr,
                             _("The pin at the path “%s” from the root no longer applies"),
                             pin->path);
        else
            clv_problems_add(problems, "pin", pin->object, nullptr,
                             _("The pin at the root no longer applies"));
    }
}

void clv_find_problems(const ClvWorld *world, const ClvJob *job, ClvProblems *problems)
{
    for (uint32_t i = 0; i < world->scene->objects.count && !clv_job_cancelled(job); i++)
        check_object(world, i, problems);
    clv_find_texture_problems(world, problems);
    check_pins(world->bsp, problems);

    g_autoptr(GHashTable) pairs =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, nullptr);
    Overlaps overlaps = {world, problems, pairs, {}};
    for (uint32_t node = 0; node < world->bsp->tree.n_nodes && !clv_job_cancelled(job); node++)
        check_node(&overlaps, &world->bsp->nodes[node], job);
    clv_arena_clear(&overlaps.arena);
}
