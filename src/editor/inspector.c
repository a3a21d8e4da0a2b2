#include "editor/workspace.h"

void clv_inspector_init(ClvWorkspace *workspace)
{
    workspace->inspector = (ClvInspector){.place = CLV_NOWHERE,
                                          .fragment = CLV_NO_FRAGMENT,
                                          .hover = CLV_NOWHERE,
                                          .eye = CLV_NOWHERE};
}

void clv_inspector_clear(ClvInspector *inspector)
{
    g_clear_pointer(&inspector->subject, clv_subject_unref);
}

void clv_inspector_forget(ClvWorkspace *workspace)
{
    const bool shown = workspace->inspector.shown;
    clv_inspector_clear(&workspace->inspector);
    clv_inspector_init(workspace);
    workspace->inspector.shown = shown;
}

/* The selection keeps its path of fronts and backs, if the new tree has it. */
static void use_subject(ClvInspector *inspector, ClvSubject *subject)
{
    g_autoptr(ClvSubject) old = inspector->subject;
    CLV_AUTO_ARRAY ClvIndices path = {0};
    inspector->subject = subject;
    if (old && old->tree == subject->tree)
        return;
    if (old && inspector->place.node != CLV_NO_NODE) {
        clv_tree_path(old->tree, inspector->place, &path);
        inspector->place = clv_tree_follow(subject->tree, &path);
    }
    inspector->fragment = CLV_NO_FRAGMENT;
    inspector->hover = CLV_NOWHERE;
}

ClvChanges clv_inspector_follow(ClvWorkspace *workspace, ClvChanges changes)
{
    ClvInspector *inspector = &workspace->inspector;
    ClvWorld *world = clv_document_world(workspace->document);
    if (world && (!inspector->subject || inspector->subject->world != world)) {
        use_subject(inspector, clv_subject_new(world, NULL));
        changes |= CLV_CHANGED_TREE | CLV_CHANGED_PLACE;
    }
    if (inspector->subject && changes & (CLV_CHANGED_EYE | CLV_CHANGED_TREE))
        inspector->eye = clv_tree_locate(inspector->subject->tree, workspace->eye.position);
    if (changes & (CLV_CHANGED_PLACE | CLV_CHANGED_SELECTION | CLV_CHANGED_OPTIONS))
        changes |= CLV_CHANGED_MARKS;
    return changes;
}

void clv_inspector_set_shown(ClvWorkspace *workspace, bool shown)
{
    workspace->inspector.shown = shown;
    clv_workspace_notify(workspace, CLV_CHANGED_MARKS);
}

void clv_inspector_select(ClvWorkspace *workspace, ClvPlace place, uint32_t fragment)
{
    workspace->inspector.place = place;
    workspace->inspector.fragment = fragment;
    clv_workspace_notify(workspace, CLV_CHANGED_PLACE);
}

void clv_inspector_hover(ClvWorkspace *workspace, ClvPlace place)
{
    if (clv_place_equal(workspace->inspector.hover, place))
        return;
    workspace->inspector.hover = place;
    clv_workspace_notify(workspace, CLV_CHANGED_MARKS);
}

bool clv_inspector_select_node(ClvWorkspace *workspace, uint32_t node)
{
    const ClvSubject *subject = workspace->inspector.subject;
    if (!subject || node >= subject->tree->n_nodes)
        return false;
    clv_inspector_select(workspace, (ClvPlace){node, CLV_WHOLE_NODE}, CLV_NO_FRAGMENT);
    return true;
}

bool clv_inspector_select_parent(ClvWorkspace *workspace)
{
    const ClvInspector *inspector = &workspace->inspector;
    const ClvPlace place = inspector->place;
    if (place.node == CLV_NO_NODE)
        return false;
    const bool within = place.slot != CLV_WHOLE_NODE || inspector->fragment != CLV_NO_FRAGMENT;
    return clv_inspector_select_node(
        workspace,
        within ? place.node : clv_tree_node(inspector->subject->tree, place.node).parent);
}

bool clv_inspector_select_child(ClvWorkspace *workspace, uint32_t slot)
{
    const ClvInspector *inspector = &workspace->inspector;
    const ClvPlace place = inspector->place;
    if (place.node == CLV_NO_NODE)
        return clv_inspector_select_node(workspace, 0);
    if (place.slot != CLV_WHOLE_NODE ||
        slot >= clv_tree_node(inspector->subject->tree, place.node).n_slots)
        return false;
    clv_inspector_select(workspace, clv_tree_place_in(inspector->subject->tree, place.node, slot),
                         CLV_NO_FRAGMENT);
    return true;
}

static void select_fragment_or_cell(ClvWorkspace *workspace, uint32_t fragment, ClvVec3 point)
{
    const ClvTree *tree = workspace->inspector.subject->tree;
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
    if (!workspace->inspector.shown || !workspace->inspector.subject)
        return;
    const ClvTree *tree = workspace->inspector.subject->tree;
    ClvBox column = clv_box_grow((ClvBox){clv_lift(at, 0), clv_lift(at, 0)}, reach);
    clv_options_height_range(&workspace->options, &column.min.z, &column.max.z);
    CLV_AUTO_ARRAY ClvIndices near = {0};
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
    if (!workspace->inspector.shown || !subject)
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
    /* A game's tree may have its faces a unit from the map's. */
    double nearest = workspace->unit;
    CLV_AUTO_ARRAY ClvIndices near = {0};
    if (!clv_subject_is_ours(subject)) {
        fragment = CLV_NO_FRAGMENT;
        clv_tree_query_box(subject->tree, clv_box_grow((ClvBox){point, point}, nearest), &near);
    }
    CLV_EACH(each, &near) {
        const ClvWinding winding = clv_tree_fragment(subject->tree, *each).winding;
        ClvPlane own;
        if (clv_winding_plane(winding, &own) && clv_dot(own.normal, plane.normal) > 0.9 &&
            fabs(clv_plane_distance(own, point)) < nearest &&
            clv_winding_contains(winding, own.normal, point, subject->tree->tolerance)) {
            nearest = fabs(clv_plane_distance(own, point));
            fragment = *each;
        }
    }
    select_fragment_or_cell(workspace, fragment,
                            clv_advance(point, clv_normalize(ray->direction), -workspace->unit));
}

ClvBox clv_inspector_bounds(ClvWorkspace *workspace)
{
    const ClvInspector *inspector = &workspace->inspector;
    ClvBox box = clv_box_empty();
    if (inspector->place.node == CLV_NO_NODE)
        return box;
    const ClvTree *tree = inspector->subject->tree;
    if (inspector->fragment != CLV_NO_FRAGMENT)
        return clv_winding_bounds(clv_tree_fragment(tree, inspector->fragment).winding);
    if (inspector->place.slot == CLV_WHOLE_NODE &&
        !clv_box_is_empty(box = clv_tree_node(tree, inspector->place.node).bounds))
        return box;
    g_auto(ClvArena) arena = {0};
    CLV_AUTO_ARRAY ClvWindings faces = {0};
    clv_tree_cell_faces(&arena, tree, inspector->place, &faces);
    CLV_EACH(face, &faces)
        box = clv_box_union(box, clv_winding_bounds(*face));
    return box;
}

char *clv_inspector_summary(ClvWorkspace *workspace)
{
    const ClvSubject *subject = workspace->inspector.subject;
    if (!subject)
        return NULL;
    return g_strdup_printf(_("nodes %u   cuts %u   depth %u"), subject->tree->n_nodes,
                           subject->world->bsp->cuts, subject->tree->depth);
}
