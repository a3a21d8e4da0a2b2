#include "scene/reshape.h"

#include "base/limits.h"
#include "scene/edit.h"
#include "spatial/bvh.h"

static bool is_chosen(const ClvIndices *ids, const ClvObject *object)
{
    return !object->locked && ids->count > 0 &&
           bsearch(&object->id, ids->at, ids->count, sizeof object->id, clv_compare_indices);
}

static ClvScene *without_objects(const ClvScene *scene)
{
    ClvScene bare = *scene;
    bare.objects = (ClvObjects){};
    return clv_scene_copy(&bare);
}

static void insert_prisms(ClvScene *scene, uint32_t index, const ClvObject *const *sources,
                          uint32_t n_sources, const ClvOutlines *outlines)
{
    for (uint32_t i = 0; i < outlines->count; i++) {
        ClvObject *prism = clv_prism_with_outline(sources, n_sources, &outlines->at[i]);
        prism->id = i == 0 ? sources[0]->id : 0;
        clv_scene_insert(scene, index + i, prism);
    }
}

void clv_scene_replace_outline(ClvScene *scene, const ClvObject *prism, const ClvOutlines *outlines)
{
    const uint32_t index = clv_scene_find(scene, prism->id);
    insert_prisms(scene, index + 1, &prism, 1, outlines);
    clv_scene_remove(scene, index);
}

/* Prisms that become one. There is a group for each at first, in the scene's order. */
typedef struct {
    CLV_ARRAY(const ClvObject *) sources; /* none once an earlier group has absorbed it */
    ClvOutlines pieces;
    uint32_t heir; /* that group, or itself */
} Group;

typedef CLV_ARRAY(Group) Groups;

static void clear_group(Group *group)
{
    clv_array_clear(&group->sources);
    clv_outlines_clear(&group->pieces);
}

static void clear_groups(Groups *groups)
{
    CLV_EACH(group, groups)
        clear_group(group);
    clv_array_clear(groups);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Groups, clear_groups)

static uint32_t heir_of(Group *groups, uint32_t index)
{
    while (groups[index].heir != index)
        index = groups[index].heir = groups[groups[index].heir].heir;
    return index;
}

/* `later` has one piece. A union fails, and changes nothing, unless the two touch. */
static bool absorb(Group *group, Group *later, ClvBoolean operation)
{
    ClvOutlines results = {};
    CLV_EACH(piece, &group->pieces)
        clv_outline_boolean(piece, &later->pieces.at[0], operation, &results);
    if (operation == CLV_BOOLEAN_UNION && results.count != 1) {
        clv_outlines_clear(&results);
        return false;
    }
    clv_outlines_clear(&group->pieces);
    group->pieces = results;
    clv_array_append(&group->sources, later->sources.at, later->sources.count);
    clear_group(later);
    later->heir = group->heir;
    return true;
}

/* Offers a prism to the groups of the earlier prisms among `near`, the latest group first. */
static uint32_t join(Group *groups, uint32_t newest, ClvIndices *near, ClvBoolean operation)
{
    CLV_EACH(index, near)
        *index = heir_of(groups, *index);
    clv_array_sort(near, clv_compare_indices);
    for (uint32_t tried = newest; near->count > 0;) {
        const uint32_t index = clv_array_pop(near);
        if (index < tried && absorb(&groups[index], &groups[newest], operation))
            newest = index;
        tried = MIN(tried, index);
    }
    return newest;
}

static bool check_corners(const Group *group, uint32_t most, GError **error)
{
    CLV_EACH(piece, &group->pieces)
        if (piece->corners.count > most)
            return clv_fail(error, CLV_ERROR_LIMIT, _("An outline would have more than %d corners"),
                            CLV_MAX_CORNERS);
    return true;
}

static bool gather(const Groups *groups, ClvBoolean operation, ClvJob *job, GError **error)
{
    g_autofree ClvBox *boxes = g_new(ClvBox, groups->count + 1);
    for (uint32_t i = 0; i < groups->count; i++) {
        const ClvBox box = clv_outline_bounds(&groups->at[i].pieces.at[0]);
        boxes[i] = clv_box_grow(box, clv_tolerance(box));
    }
    g_autoptr(ClvBvh) bvh = clv_bvh_build(boxes, groups->count);
    CLV_AUTO_ARRAY ClvIndices near = {};
    for (uint32_t i = 0; i < groups->count && !clv_job_cancelled(job); i++) {
        clv_job_report(job, (double)i / groups->count);
        if (operation == CLV_BOOLEAN_UNION)
            clv_bvh_query_box(bvh, boxes[i], &near);
        else
            clv_array_push(&near, 0);
        /* Later shapes may take corners away again, but each takes longer the more there are. */
        if (!check_corners(&groups->at[join(groups->at, i, &near, operation)], 2 * CLV_MAX_CORNERS,
                           error))
            return false;
    }
    CLV_EACH(group, groups)
        if (!check_corners(group, CLV_MAX_CORNERS, error))
            return false;
    return clv_job_check(job, error);
}

static bool check_groups(const Groups *groups, GError **error)
{
    CLV_EACH(group, groups)
        if (group->sources.count > 1)
            return group->pieces.count > 0 ||
                   clv_fail(error, CLV_ERROR_INVALID, _("Nothing would be left"));
    return clv_fail(error, CLV_ERROR_INVALID, _("The shapes do not touch"));
}

ClvScene *clv_scene_combined(const ClvScene *before, const ClvIndices *ids, ClvBoolean operation,
                             ClvJob *job, GError **error)
{
    g_auto(Groups) groups = {};
    CLV_EACH(object, &before->objects) {
        if (clv_object_is_prism(*object) && is_chosen(ids, *object)) {
            Group group = {.heir = groups.count};
            clv_array_push(&group.sources, *object);
            clv_array_push(&group.pieces, clv_outline_copy(&(*object)->prism.outline));
            clv_array_push(&groups, group);
        }
    }
    if (!gather(&groups, operation, job, error) || !check_groups(&groups, error))
        return nullptr;

    ClvScene *scene = without_objects(before);
    const Group *next = groups.at;
    CLV_EACH(object, &before->objects) {
        const Group *group =
            clv_object_is_prism(*object) && is_chosen(ids, *object) ? next++ : nullptr;
        if (!group || group->sources.count == 1)
            clv_array_push(&scene->objects, clv_object_ref(*object));
        else
            insert_prisms(scene, scene->objects.count, group->sources.at, group->sources.count,
                          &group->pieces);
    }
    return scene;
}

ClvScene *clv_scene_converted(const ClvScene *before, const ClvIndices *ids, ClvJob *job,
                              GError **error)
{
    g_auto(ClvSurfaces) surfaces = {};
    if (!clv_surfaces_init(&surfaces, before, nullptr, job, error))
        return nullptr;
    ClvScene *scene = without_objects(before);
    for (uint32_t i = 0; i < before->objects.count; i++) {
        ClvObject *object = before->objects.at[i];
        CLV_AUTO_ARRAY ClvObjects polygons = {};
        if (clv_object_has_sides(object) && object->type != CLV_OBJECT_POLYGON &&
            is_chosen(ids, object))
            clv_surfaces_to_polygons(&surfaces, before, i, &polygons);
        if (polygons.count == 0)
            clv_array_push(&scene->objects, clv_object_ref(object));
        CLV_EACH(polygon, &polygons)
            clv_scene_add(scene, *polygon);
    }
    return scene;
}
