/* Turns finished sketches and clicks into objects. */
#include "editor/tool_private.h"
#include "scene/edit.h"
#include "scene/reshape.h"

static const double *heights_of(const ClvWorkspace *workspace)
{
    return workspace->tools.settings.heights[workspace->tools.settings.tool];
}

static bool check_heights(ClvWorkspace *workspace)
{
    if (heights_of(workspace)[1] > heights_of(workspace)[0])
        return true;
    clv_workspace_tell(workspace, _("The top must be above the bottom"));
    return false;
}

static bool sketch_outline(ClvWorkspace *workspace, ClvOutline *outline)
{
    CLV_EACH(corner, &workspace->tools.sketch.shown)
        clv_array_push(&outline->corners, clv_xy(*corner));
    clv_array_push(&outline->loop_ends, outline->corners.count);
    ClvVec2 where;
    const char *fault = clv_outline_fault_text(clv_outline_check(outline, &where));
    if (fault)
        clv_workspace_tell(workspace, "%s", fault);
    return fault == nullptr;
}

/* Takes over the objects, gives them the current material, and selects them. */
static bool add_objects(ClvWorkspace *workspace, const ClvObjects *objects, const char *name)
{
    ClvScene *scene = clv_document_begin(workspace->document);
    const int32_t material = clv_tools_use_material(workspace, scene);
    CLV_EACH(object, objects) {
        (*object)->material = material;
        clv_scene_add(scene, *object);
    }
    return clv_edit_commit_new(workspace, scene, name);
}

bool clv_finish_prism(ClvWorkspace *workspace)
{
    g_auto(ClvOutline) outline = {};
    if (!check_heights(workspace) || !sketch_outline(workspace, &outline))
        return false;
    const bool room = workspace->tools.settings.tool == CLV_TOOL_ROOM;
    ClvObject *prism = clv_object_new_prism(room ? CLV_OBJECT_ROOM : CLV_OBJECT_BLOCK,
                                            outline.corners.at, outline.corners.count,
                                            heights_of(workspace)[0], heights_of(workspace)[1]);
    return add_objects(workspace, &(ClvObjects){&prism, 1, 1},
                       room ? _("Draw Room") : _("Draw Block"));
}

static bool overlaps(const ClvObject *object, const ClvOutline *outline)
{
    if (!clv_object_is_prism(object) || object->locked)
        return false;
    ClvOutlines common = {};
    clv_outline_boolean(&object->prism.outline, outline, CLV_BOOLEAN_INTERSECT, &common);
    const bool any = common.count > 0;
    clv_outlines_clear(&common);
    return any;
}

bool clv_finish_hole(ClvWorkspace *workspace)
{
    g_auto(ClvOutline) outline = {};
    if (!sketch_outline(workspace, &outline))
        return false;
    /* A selected shape is the one that is meant; failing that, the latest. */
    const ClvProbePoint probe = clv_tools_probe(workspace, outline.corners.at[0]);
    ClvSelection *selection = clv_workspace_selection(workspace);
    CLV_AUTO_ARRAY ClvObjects near = {};
    clv_picker_near(&workspace->tools.picker, &probe, clv_outline_bounds(&outline), &near);
    const ClvObject *target = nullptr;
    CLV_EACH(object, &near)
        if ((!target || !clv_selection_has(selection, target->id)) && overlaps(*object, &outline))
            target = *object;
    if (!target) {
        clv_workspace_tell(workspace, _("There is no room or block there to cut"));
        return true;
    }
    ClvOutlines rest = {};
    clv_outline_boolean(&target->prism.outline, &outline, CLV_BOOLEAN_SUBTRACT, &rest);
    if (rest.count == 0) {
        clv_outlines_clear(&rest);
        clv_workspace_tell(workspace, _("Nothing would be left"));
        return true;
    }
    ClvScene *scene = clv_document_begin(workspace->document);
    clv_scene_replace_outline(scene, target, &rest);
    clv_selection_clear_parts(selection);
    clv_outlines_clear(&rest);
    return clv_edit_commit(workspace, scene, _("Cut Hole"));
}

bool clv_finish_walls(ClvWorkspace *workspace)
{
    const ClvPoints3 *chain = &workspace->tools.sketch.shown;
    const double *heights = heights_of(workspace);
    CLV_AUTO_ARRAY ClvObjects walls = {};
    if (!check_heights(workspace))
        return false;
    for (uint32_t i = 0; i + 1 < chain->count; i++) {
        const ClvVec2 from = clv_xy(chain->at[i]), to = clv_xy(chain->at[i + 1]);
        const ClvVec3 corners[4] = {clv_lift(from, heights[0]), clv_lift(to, heights[0]),
                                    clv_lift(to, heights[1]), clv_lift(from, heights[1])};
        if (clv_equal2(from, to))
            continue;
        clv_array_push(&walls, clv_object_new_polygon(corners, 4));
        clv_array_last(&walls)->polygon.two_sided = true;
    }
    return walls.count == 0 ||
           add_objects(workspace, &walls, walls.count == 1 ? _("Draw Wall") : _("Draw Walls"));
}

bool clv_finish_polygon(ClvWorkspace *workspace)
{
    const ClvPoints3 *corners = &workspace->tools.sketch.shown;
    ClvPlane plane;
    g_auto(ClvOutline) outline = {};
    if (!clv_winding_plane((ClvWinding){corners->at, corners->count}, &plane)) {
        clv_workspace_tell(workspace, _("The polygon has no area"));
        return false;
    }
    /* An upright polygon has no outline to check. */
    if (fabs(plane.normal.z) > 1e-3 && !sketch_outline(workspace, &outline))
        return false;
    ClvObject *polygon = clv_object_new_polygon(corners->at, corners->count);
    polygon->polygon.two_sided = true;
    return add_objects(workspace, &(ClvObjects){&polygon, 1, 1}, _("Draw Polygon"));
}

bool clv_finish_shape(ClvWorkspace *workspace)
{
    const ClvToolSettings *settings = &workspace->tools.settings;
    g_auto(ClvOutline) outline = {};
    const bool is_round = settings->generator == CLV_GENERATOR_SPHERE;
    if ((!is_round && !check_heights(workspace)) || !sketch_outline(workspace, &outline))
        return false;
    const ClvVec2 size = clv_sub2(outline.corners.at[2], outline.corners.at[0]);
    const ClvGeneratorInput input = {
        .from = outline.corners.at[0],
        .to = outline.corners.at[2],
        .bottom = heights_of(workspace)[0],
        .top = is_round ? heights_of(workspace)[0] + MIN(fabs(size.x), fabs(size.y))
                        : heights_of(workspace)[1],
        .detail = settings->details[settings->generator],
        .material = CLV_MATERIAL_INHERIT,
        .repeat = clv_tools_material(workspace)->size,
    };
    CLV_AUTO_ARRAY ClvObjects objects = {};
    clv_generators[settings->generator].make(&input, &objects);
    const char *title = _(clv_generators[settings->generator].name.title);
    /* Translators: a step to undo, with the name of a solid, such as "Sphere". */
    g_autofree char *name = g_strdup_printf(_("Add %s"), title);
    return add_objects(workspace, &objects, name);
}

void clv_place_marker(ClvWorkspace *workspace, ClvPhase phase)
{
    ClvTools *tools = &workspace->tools;
    tools->snap = clv_tools_snap(workspace, tools->pressed ? tools->press.at : tools->pointer.at,
                                 nullptr, nullptr);
    if (!tools->pressed)
        return;
    const bool is_light = tools->settings.tool == CLV_TOOL_LIGHT;
    const ClvVec3 position = clv_lift(tools->snap.at, heights_of(workspace)[0]);
    const ClvVec2 reach = clv_sub2(tools->pointer.at, tools->snap.at);
    ClvObject *object = clv_object_new(is_light ? CLV_OBJECT_LIGHT : CLV_OBJECT_CAMERA);
    if (is_light) {
        const double range = tools->dragging ? clv_length2(reach) : 256 * workspace->unit;
        object->light =
            (ClvLight){position, clv_vec3(1, 0.9, 0.75), 0.4,
                       MAX(clv_round_to(range, tools->settings.grid), tools->settings.grid)};
        clv_tools_show_number(tools, _("Range"), object->light.range, "");
    } else {
        const double yaw =
            tools->dragging ? clv_degrees(atan2(reach.y, reach.x)) : workspace->eye.yaw;
        object->camera = (ClvPose){position, round(yaw), 0};
    }
    ClvScene *scene = clv_document_begin(workspace->document);
    clv_scene_add(scene, object);
    if (phase == CLV_RELEASE)
        clv_edit_commit_new(workspace, scene, is_light ? _("Add Light") : _("Add Camera"));
    else
        clv_document_preview(workspace->document, scene);
}
