/* From a place in the views, or a number in the file, to a place in the tree, and back. */
#include "editor/workspace.h"

static void select_fragment_or_cell(ClvWorkspace *workspace, uint32_t fragment, ClvVec3 point)
{
    const ClvTree *tree = workspace->inspector.subject->tree;
    fragment = fragment < tree->n_fragments ? fragment : CLV_NO_FRAGMENT;
    clv_inspector_select(workspace,
                         fragment != CLV_NO_FRAGMENT ? clv_tree_fragment_place(tree, fragment)
                                                     : clv_tree_locate(tree, point),
                         fragment);
}

/* Seen from above; far for a fragment that is not upright. */
static double distance_in_plan(ClvWinding winding, ClvVec2 at)
{
    double nearest = HUGE_VAL;
    for (uint32_t i = 0;
         fabs(clv_normalize(clv_winding_area_vector(winding)).z) < 0.1 && i < winding.count; i++)
        nearest = MIN(
            nearest,
            clv_distance2(at, clv_nearest_on_segment(
                                  clv_xy(winding.points[i]),
                                  clv_xy(winding.points[clv_next_corner(i, winding.count)]), at)));
    return nearest;
}

void clv_inspector_reveal_at(ClvWorkspace *workspace, ClvVec2 at, double reach)
{
    if (!clv_inspector_is_shown(workspace) || !workspace->inspector.subject)
        return;
    const ClvTree *tree = workspace->inspector.subject->tree;
    ClvBox column = clv_box_grow((ClvBox){clv_lift(at, 0), clv_lift(at, 0)}, reach);
    clv_options_height_range(&workspace->options, &column.min.z, &column.max.z);
    CLV_AUTO_ARRAY ClvIndices near = {};
    clv_tree_query_box(tree, column, &near);
    uint32_t best = CLV_NO_FRAGMENT;
    CLV_EACH(fragment, &near) {
        const double distance = distance_in_plan(clv_tree_fragment(tree, *fragment).winding, at);
        if (distance < reach) {
            reach = distance;
            best = *fragment;
        }
    }
    /* The cell that someone standing there would be in. */
    ClvSeen floor;
    const bool has_floor =
        clv_workspace_pick(workspace, clv_workspace_plan_ray(workspace, at), &floor);
    select_fragment_or_cell(
        workspace, best,
        clv_lift(at, has_floor ? floor.point.z + workspace->unit : clv_box_centre(tree->bounds).z));
}

void clv_inspector_reveal_hit(ClvWorkspace *workspace, const ClvRay *ray, uint32_t fragment)
{
    const ClvSubject *subject = workspace->inspector.subject;
    if (!clv_inspector_is_shown(workspace) || !subject)
        return;
    if (fragment == CLV_NO_FRAGMENT) {
        clv_inspector_select(workspace, CLV_NOWHERE, CLV_NO_FRAGMENT);
        return;
    }
    const ClvPlane plane =
        clv_bsp_fragment_plane(clv_document_world(workspace->document)->bsp, fragment);
    const ClvVec3 point = clv_advance(ray->origin, ray->direction,
                                      -clv_plane_distance(plane, ray->origin) /
                                          clv_dot(plane.normal, ray->direction));
    if (!clv_subject_is_ours(subject))
        fragment = clv_subject_fragment_at(subject, point, plane.normal, workspace->unit);
    select_fragment_or_cell(workspace, fragment,
                            clv_advance(point, clv_normalize(ray->direction), -workspace->unit));
}

ClvBox clv_inspector_bounds(ClvWorkspace *workspace)
{
    const ClvInspector *inspector = &workspace->inspector;
    if (inspector->place.node == CLV_NO_NODE)
        return clv_box_empty();
    if (inspector->fragment == CLV_NO_FRAGMENT)
        return clv_subject_bounds(inspector->subject, inspector->place);
    return clv_winding_bounds(
        clv_tree_fragment(inspector->subject->tree, inspector->fragment).winding);
}

void clv_inspector_show_object(ClvWorkspace *workspace, uint32_t id, uint32_t side)
{
    const ClvScene *scene = clv_document_settled_scene(workspace->document);
    ClvSelection *selection = clv_workspace_selection(workspace);
    const uint32_t index = clv_scene_find(scene, id);
    if (index == CLV_NO_OBJECT)
        return;
    const ClvObject *object = scene->objects.at[index];
    clv_selection_clear(selection);
    clv_selection_set(selection, id, true);
    if (side < clv_object_count_sides(object))
        selection->side = (ClvSideRef){id, side, false};
    if (selection->side.object && clv_object_is_prism(object) && side >= CLV_FIRST_WALL) {
        clv_selection_set_corner(selection, id, side - CLV_FIRST_WALL, true);
        clv_selection_set_corner(selection, id,
                                 clv_object_next_corner(object, side - CLV_FIRST_WALL), true);
    }
    clv_document_selection_changed(workspace->document);
}

unsigned clv_inspector_findable(const ClvWorkspace *workspace)
{
    const ClvOpened *opened = &workspace->filing.opened;
    const ClvSubject *subject = workspace->inspector.subject;
    return (opened->origins ? clv_origins_kinds(opened->origins) : 0) |
           (subject && subject->stored ? clv_stored_kinds(subject->stored) : 0);
}

bool clv_inspector_find(ClvWorkspace *workspace, ClvItem item)
{
    const ClvOrigins *origins = workspace->filing.opened.origins;
    const ClvSubject *subject = workspace->inspector.subject;
    uint32_t id, side, fragment = CLV_NO_FRAGMENT;
    const ClvPlace place = subject && subject->stored
                               ? clv_stored_find(subject->stored, item, &fragment)
                               : CLV_NOWHERE;
    const bool in_scene = origins && clv_origins_find(origins, item, &id, &side);
    if (!in_scene && place.node == CLV_NO_NODE)
        return false;
    clv_inspector_select(workspace, place, fragment);
    if (in_scene)
        clv_inspector_show_object(workspace, id, side);
    const ClvBox box = in_scene ? clv_document_selected(workspace->document)->bounds
                                : clv_inspector_bounds(workspace);
    if (!clv_box_is_empty(box))
        clv_workspace_frame(workspace, clv_box_grow(box, 64 * workspace->unit), true);
    return true;
}

uint32_t clv_inspector_face(ClvWorkspace *workspace)
{
    const ClvInspector *inspector = &workspace->inspector;
    const ClvWorld *world = clv_document_world(workspace->document);
    const ClvSideRef side = clv_workspace_selection(workspace)->side;
    if (clv_inspector_is_shown(workspace) && inspector->fragment != CLV_NO_FRAGMENT &&
        !inspector->subject->stored && inspector->subject->world == world)
        return clv_tree_fragment(inspector->subject->tree, inspector->fragment).face;
    const uint32_t index =
        world && side.object ? clv_scene_find(world->scene, side.object) : CLV_NO_OBJECT;
    if (index == CLV_NO_OBJECT)
        return CLV_NO_FACE;
    for (uint32_t face = world->surfaces.starts.at[index];
         face < world->surfaces.starts.at[index + 1]; face++)
        if (world->surfaces.faces.at[face].side == side.side &&
            world->surfaces.faces.at[face].upper == side.upper)
            return face;
    return CLV_NO_FACE;
}

void clv_inspector_frame(ClvWorkspace *workspace)
{
    /* A sliver means little without its surroundings. */
    const ClvBox box = clv_inspector_bounds(workspace);
    if (!clv_box_is_empty(box))
        clv_workspace_frame(workspace, clv_box_grow(box, 16 * workspace->unit), true);
}
