#include "editor/format.h"
#include "editor/materials.h"
#include "editor/tool_private.h"

constexpr int LEAST_GRID_PIXELS = 7;

#define DRAWS_SHAPE (CLV_USES_FORM | CLV_USES_HEIGHTS | CLV_USES_MATERIAL)

const ClvName clv_form_names[CLV_N_FORMS] = {
    {"outline", N_("Outline")}, {"rectangle", N_("Rectangle")}, {"regular", N_("Regular Polygon")}};
const ClvName clv_brush_names[CLV_N_BRUSHES] = {
    {"paint", N_("Paint")}, {"shift", N_("Shift")}, {"turn", N_("Turn")}, {"scale", N_("Scale")}};

const ClvTool clv_tools[CLV_N_TOOLS] = {
    [CLV_TOOL_SELECT] =
        {{"select", N_("Select")},
         "v",
         N_("Click to select, drag a box to select many; drag with the right button to pan"),
         .pointer = clv_select_pointer},
    [CLV_TOOL_ROOM] = {{"room", N_("Room")},
                       "r",
                       N_("Drag a rectangle or click corners. Rooms that touch open into each "
                          "other, so a small one is a door or a window"),
                       DRAWS_SHAPE,
                       {0, 128},
                       clv_sketch_pointer,
                       clv_finish_prism},
    [CLV_TOOL_BLOCK] = {{"block", N_("Block")},
                        "b",
                        N_("Drag a rectangle or click corners. In a room, a block is a pillar, a "
                           "step or a bridge"),
                        DRAWS_SHAPE,
                        {0, 128},
                        clv_sketch_pointer,
                        clv_finish_prism},
    [CLV_TOOL_HOLE] = {{"hole", N_("Hole")},
                       "o",
                       N_("Draw over a room or a block to cut that part out of its outline"),
                       CLV_USES_FORM,
                       {0, 0},
                       clv_sketch_pointer,
                       clv_finish_hole},
    [CLV_TOOL_WALL] = {{"wall", N_("Wall")},
                       "l",
                       N_("Click to start a chain of walls, or drag one"),
                       CLV_USES_HEIGHTS | CLV_USES_MATERIAL,
                       {0, 128},
                       clv_sketch_pointer,
                       clv_finish_walls},
    [CLV_TOOL_POLYGON] = {{"polygon", N_("Polygon")},
                          "p",
                          N_("Click corners; Page Up and Page Down set the next corner’s height"),
                          CLV_USES_HEIGHT | CLV_USES_MATERIAL | CLV_USES_TRIANGLES,
                          {32, 0},
                          clv_sketch_pointer,
                          clv_finish_polygon},
    [CLV_TOOL_SHAPE] =
        {{"shape", N_("Stairs and Solids")},
         "t",
         N_("Drag the rectangle that it stands on. Stairs rise in the direction of the drag"),
         CLV_USES_GENERATOR | CLV_USES_HEIGHTS | CLV_USES_MATERIAL,
         {0, 64},
         clv_sketch_pointer,
         clv_finish_shape},
    [CLV_TOOL_LIGHT] = {{"light", N_("Light")},
                        "i",
                        N_("Click to place a light; drag to set its range"),
                        CLV_USES_HEIGHT,
                        {88, 0},
                        clv_place_marker,
                        nullptr},
    [CLV_TOOL_CAMERA] = {{"camera", N_("Camera")},
                         "c",
                         N_("Click to place a saved camera; drag to aim it"),
                         CLV_USES_HEIGHT,
                         {48, 0},
                         clv_place_marker,
                         nullptr},
    [CLV_TOOL_PAINT] = {{"paint", N_("Paint")},
                        "k",
                        N_("Click a face to paint it, with Shift its whole object; Ctrl+click "
                           "picks up its material"),
                        CLV_USES_MATERIAL | CLV_USES_BRUSH,
                        .pointer = clv_paint_pointer},
    [CLV_TOOL_RULER] = {{"ruler", N_("Ruler")},
                        "m",
                        N_("Drag to measure"),
                        .pointer = clv_sketch_pointer},
    [CLV_TOOL_PARTITION] = {{"partition", N_("Partition")},
                            "u",
                            N_("Drag a line to make it the splitter of the selected node, or of "
                               "the root; its front is on the right"),
                            .pointer = clv_line_pointer},
    [CLV_TOOL_PROBE] = {{"probe", N_("Probe Ray")},
                        "y",
                        N_("Drag a ray in the plan or click in the viewport, then step through it "
                           "on the timeline"),
                        CLV_USES_HEIGHT,
                        {48, 0},
                        clv_line_pointer,
                        nullptr},
};

void clv_tools_init(ClvTools *tools)
{
    *tools = (ClvTools){
        .settings = {.material = clv_material_new_stock(&clv_stock[0], 1), .sides = 8},
        .pointer.pixel = 1,
    };
    for (int i = 0; i < CLV_N_GENERATORS; i++)
        tools->settings.details[i] = clv_generators[i].detail_default;
    clv_tools_set_unit(tools, 1);
}

void clv_tools_clear(ClvTools *tools)
{
    clv_material_unref(tools->settings.material);
    clv_picker_clear(&tools->picker);
    clv_array_clear(&tools->sketch.corners);
    clv_array_clear(&tools->sketch.shown);
    g_free(tools->readout);
}

void clv_tools_set_unit(ClvTools *tools, double unit)
{
    for (ClvToolId tool = 0; tool < CLV_N_TOOLS; tool++)
        for (int i = 0; i < 2; i++)
            tools->settings.heights[tool][i] = clv_tools[tool].heights[i] * unit;
    tools->settings.grid = 16 * unit;
    clv_material_unref(tools->settings.material);
    tools->settings.material = clv_material_new_stock(&clv_stock[0], unit);
}

void clv_tools_set_grid(ClvTools *tools, double grid)
{
    if (grid >= 1e-6 && grid <= 1e6)
        tools->settings.grid = grid;
}

void clv_tools_choose(ClvWorkspace *workspace, ClvToolId tool)
{
    clv_tools_cancel(workspace);
    workspace->tools.settings.tool = tool;
    workspace->tools.grip.kind = CLV_GRIP_NONE;
    clv_workspace_notify(workspace, CLV_CHANGED_TOOL | CLV_CHANGED_POINTER);
}

void clv_tools_set_material(ClvWorkspace *workspace, ClvMaterial *material)
{
    [[maybe_unused]] g_autoptr(ClvMaterial) old = workspace->tools.settings.material;
    workspace->tools.settings.material = clv_material_ref(material);
    clv_workspace_notify(workspace, CLV_CHANGED_TOOL);
}

ClvMaterial *clv_tools_material(ClvWorkspace *workspace)
{
    const ClvScene *scene = clv_document_settled_scene(workspace->document);
    ClvMaterial *held = workspace->tools.settings.material;
    const int32_t number = clv_scene_find_material(scene, held->name);
    return number >= 0 ? scene->materials.at[number] : held;
}

int32_t clv_tools_use_material(ClvWorkspace *workspace, ClvScene *scene)
{
    return clv_scene_adopt_material(scene, clv_tools_material(workspace));
}

/* Keeps track of the button, and of whether it has moved enough to be a drag. */
static void track(ClvTools *tools, ClvPhase phase, double moved_pixels)
{
    if (phase == CLV_PRESS) {
        tools->pressed = true;
        tools->dragging = false;
        tools->step_name = nullptr;
    } else if (tools->pressed && moved_pixels > CLV_DRAG_THRESHOLD) {
        tools->dragging = true;
    }
}

static void settle(ClvWorkspace *workspace, ClvPhase phase)
{
    ClvTools *tools = &workspace->tools;
    if (phase == CLV_RELEASE) {
        tools->pressed = tools->dragging = false;
        g_clear_pointer(&tools->readout, g_free);
        if (tools->step_name)
            clv_edit_commit_preview(workspace, g_steal_pointer(&tools->step_name));
    }
    clv_workspace_notify(workspace, CLV_CHANGED_POINTER);
}

void clv_tools_pointer(ClvWorkspace *workspace, ClvPhase phase, const ClvPointer *pointer)
{
    ClvTools *tools = &workspace->tools;
    if (phase == CLV_RELEASE && !tools->pressed)
        return;
    tools->pointer = *pointer;
    tools->in_plan = true;
    tools->in_viewport = false;
    if (phase == CLV_PRESS)
        tools->press = *pointer;
    track(tools, phase, clv_distance2(pointer->at, tools->press.at) / pointer->pixel);
    clv_tools[tools->settings.tool].pointer(workspace, phase);
    settle(workspace, phase);
}

void clv_tools_sight(ClvWorkspace *workspace, ClvPhase phase, const ClvSightPointer *pointer)
{
    ClvTools *tools = &workspace->tools;
    if (phase == CLV_RELEASE && !tools->pressed)
        return;
    tools->sight = *pointer;
    tools->in_plan = false;
    tools->in_viewport = true;
    if (phase == CLV_PRESS)
        tools->sight_press = *pointer;
    track(tools, phase, clv_distance2(pointer->at, tools->sight_press.at));
    if (tools->settings.tool == CLV_TOOL_PAINT)
        clv_paint_sight(workspace, phase);
    else if (tools->settings.tool == CLV_TOOL_PROBE)
        clv_probe_sight(workspace, phase);
    else
        clv_gizmo_sight(workspace, phase);
    settle(workspace, phase);
}

void clv_tools_leave(ClvWorkspace *workspace)
{
    ClvTools *tools = &workspace->tools;
    if (tools->pressed)
        return;
    tools->in_plan = tools->in_viewport = false;
    tools->grip.kind = CLV_GRIP_NONE;
    clv_workspace_notify(workspace, CLV_CHANGED_POINTER);
}

bool clv_tools_cancel(ClvWorkspace *workspace)
{
    ClvTools *tools = &workspace->tools;
    const bool busy = tools->pressed || tools->sketch.shown.count > 0;
    tools->pressed = tools->dragging = false;
    tools->step_name = nullptr;
    tools->grip.kind = CLV_GRIP_NONE;
    g_clear_pointer(&tools->readout, g_free);
    clv_sketch_reset(&tools->sketch);
    clv_document_cancel_preview(workspace->document);
    clv_workspace_notify(workspace, CLV_CHANGED_POINTER);
    return busy;
}

/* Each press backs out one step further. */
static void back_out(ClvWorkspace *workspace)
{
    ClvSelection *selection = clv_workspace_selection(workspace);
    if (clv_tools_cancel(workspace))
        return;
    if (workspace->tools.settings.tool != CLV_TOOL_SELECT) {
        clv_tools_choose(workspace, CLV_TOOL_SELECT);
        return;
    }
    if (clv_selection_count_corners(selection) > 0) {
        clv_selection_clear_corners(selection);
    } else {
        clv_selection_clear(selection);
        clv_inspector_select(workspace, CLV_NOWHERE, CLV_NO_FRAGMENT);
    }
    clv_document_selection_changed(workspace->document);
}

bool clv_tools_key(ClvWorkspace *workspace, gunichar key)
{
    if (key == CLV_KEY_ESCAPE) {
        back_out(workspace);
        return true;
    }
    const bool taken =
        clv_tools[workspace->tools.settings.tool].finish && clv_sketch_key(workspace, key);
    if (taken)
        clv_workspace_notify(workspace, CLV_CHANGED_POINTER);
    return taken;
}

double clv_tools_grid(const ClvTools *tools, double pixel)
{
    double grid = tools->settings.grid;
    while (grid < pixel * LEAST_GRID_PIXELS)
        grid *= 2;
    return grid;
}

const char *clv_tools_hint(ClvWorkspace *workspace)
{
    const ClvTools *tools = &workspace->tools;
    const ClvTool *tool = &clv_tools[tools->settings.tool];
    if (tools->settings.tool == CLV_TOOL_PAINT)
        return tools->settings.brush == CLV_BRUSH_PAINT
                   ? _(tool->hint)
                   : _("Drag on a face in the viewport to move its texture; Ctrl+click resets it");
    if (tools->in_viewport && tools->grip.kind == CLV_GRIP_NONE &&
        tools->settings.tool != CLV_TOOL_PROBE)
        return clv_option_is_on(&workspace->options, CLV_OPTION_WALK)
                   ? _("W A S D to walk, Space to jump, Shift to run; hold the right button to "
                       "look")
                   : _("Click to select; hold the right button to look; W A S D, Q and E to fly; "
                       "Alt+drag to orbit, with Shift to pan");
    const char *sketching = tool->finish ? clv_sketch_hint(workspace) : nullptr;
    return sketching ?: clv_select_hint(workspace) ?: _(tool->hint);
}

ClvVec2 clv_tools_pivot(ClvWorkspace *workspace)
{
    ClvDocument *document = workspace->document;
    if (workspace->tools.has_pivot)
        return workspace->tools.pivot;
    return clv_xy(clv_box_centre(clv_document_settled_selected(document)->bounds));
}

ClvProbePoint clv_tools_probe(ClvWorkspace *workspace, ClvVec2 at)
{
    ClvProbePoint probe = {
        .at = at,
        .reach = CLV_REACH * workspace->tools.pointer.pixel,
        .markers = clv_option_is_on(&workspace->options, CLV_OPTION_MARKERS),
    };
    clv_options_height_range(&workspace->options, &probe.low, &probe.high);
    clv_picker_use(&workspace->tools.picker, clv_document_settled_scene(workspace->document));
    return probe;
}

double clv_tools_snap_step(ClvWorkspace *workspace)
{
    const ClvTools *tools = &workspace->tools;
    const ClvModifiers modifiers =
        tools->in_plan ? tools->pointer.modifiers : tools->sight.modifiers;
    if (modifiers & CLV_ALT || !clv_option_is_on(&workspace->options, CLV_OPTION_SNAP_GRID))
        return 0;
    return tools->in_plan ? clv_tools_grid(tools, tools->pointer.pixel) : tools->settings.grid;
}

ClvSnap clv_tools_snap(ClvWorkspace *workspace, ClvVec2 at, ClvCornerFilter *filter,
                       const void *data)
{
    const bool snaps = !(workspace->tools.pointer.modifiers & CLV_ALT);
    const ClvProbePoint probe = clv_tools_probe(workspace, at);
    const ClvSnapRules rules = {
        clv_tools_snap_step(workspace),
        snaps && clv_option_is_on(&workspace->options, CLV_OPTION_SNAP_CORNERS),
        snaps && clv_option_is_on(&workspace->options, CLV_OPTION_SNAP_EDGES),
        filter,
        data,
    };
    return clv_picker_snap(&workspace->tools.picker, &probe, &rules);
}

void clv_tools_show(ClvTools *tools, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(tools->readout);
    tools->readout = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

void clv_tools_show_number(ClvTools *tools, const char *label, double value, const char *unit)
{
    g_autofree char *number = clv_format_number(value);
    clv_tools_show(tools, "%s%s%s%s", label, *label ? " " : "", number, unit);
}
