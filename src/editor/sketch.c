/* Collects the corners of whatever a tool is drawing; create.c makes the objects. */
#include "base/limits.h"
#include "editor/format.h"
#include "editor/tool_private.h"

void clv_sketch_reset(ClvSketch *sketch)
{
    sketch->corners.count = sketch->shown.count = 0;
    sketch->typed[0] = '\0';
    sketch->refusal = nullptr;
    sketch->closed = false;
}

static ClvToolId tool_of(const ClvWorkspace *workspace)
{
    return workspace->tools.settings.tool;
}

static bool draws_outline(const ClvWorkspace *workspace)
{
    return clv_tools[tool_of(workspace)].uses & CLV_USES_FORM;
}

/* Reads up to two typed numbers, such as "128x64", and gives how many there are. */
static int read_typed(const ClvSketch *sketch, double values[2])
{
    g_auto(GStrv) parts = g_strsplit(sketch->typed, "x", 2);
    int count = 0;
    while (parts[count] && clv_parse_typed(parts[count], &values[count]))
        count++;
    return count;
}

/* The pointer gives the direction, and a typed number the distance. */
static ClvVec2 apply_typed(const ClvSketch *sketch, ClvVec2 from, ClvVec2 to)
{
    double values[2];
    const int count = read_typed(sketch, values);
    const ClvVec2 step = clv_sub2(to, from);
    if (count == 0)
        return to;
    if (sketch->form == CLV_FORM_RECTANGLE)
        return clv_add2(from, clv_vec2(copysign(values[0], step.x),
                                       count == 2 ? copysign(values[1], step.y) : step.y));
    const double length = clv_length2(step);
    const ClvVec2 direction =
        length > 0 ? clv_vec2(step.x / length, step.y / length) : clv_vec2(1, 0);
    return clv_add2(from, clv_scale2(direction, values[0]));
}

static bool is_at_start(const ClvWorkspace *workspace)
{
    const ClvTools *tools = &workspace->tools;
    if (tools->sketch.corners.count < 3 || tools->sketch.typed[0])
        return false;
    const ClvVec2 start = clv_xy(tools->sketch.corners.at[0]);
    return clv_equal2(start, tools->snap.at) ||
           clv_distance2(start, tools->pointer.at) <= CLV_REACH * tools->pointer.pixel;
}

static void aim(ClvWorkspace *workspace)
{
    ClvTools *tools = &workspace->tools;
    const ClvSketch *sketch = &tools->sketch;
    tools->snap = clv_tools_snap(workspace, tools->pointer.at, nullptr, nullptr);
    if (sketch->corners.count == 0)
        return;
    const ClvVec2 from = clv_xy(clv_array_last(&sketch->corners));
    if (is_at_start(workspace))
        tools->snap = (ClvSnap){CLV_SNAP_CORNER, clv_xy(sketch->corners.at[0])};
    else if (tools->pointer.modifiers & CLV_SHIFT)
        tools->snap = (ClvSnap){
            CLV_SNAP_FREE, clv_lock_angle(from, tools->pointer.at, clv_tools_snap_step(workspace))};
    tools->snap.at = apply_typed(sketch, from, tools->snap.at);
}

static ClvVec3 next_corner(const ClvWorkspace *workspace)
{
    return clv_lift(workspace->tools.snap.at,
                    workspace->tools.settings.heights[tool_of(workspace)][0]);
}

static void show_rectangle(ClvSketch *sketch, ClvVec3 from, ClvVec3 to)
{
    const ClvVec3 corners[4] = {from, clv_vec3(to.x, from.y, from.z), to,
                                clv_vec3(from.x, to.y, from.z)};
    clv_array_append(&sketch->shown, corners, 4);
}

static void show_regular(ClvSketch *sketch, ClvVec3 centre, ClvVec3 corner, int sides)
{
    for (int i = 0; i < sides; i++) {
        const ClvTransform turn = clv_transform_turn(2, 360.0 * i / sides);
        clv_array_push(&sketch->shown,
                       clv_add(centre, clv_transform_direction(&turn, clv_sub(corner, centre))));
    }
}

/* Only the newest edge can have gone wrong, since each was checked as it was placed. */
static void check_new_edge(ClvSketch *sketch, double tolerance)
{
    const ClvVec3 *points = sketch->shown.at;
    const uint32_t last = sketch->shown.count - 1;
    const ClvSegment edge = {clv_xy(points[last - 1]), clv_xy(points[last])};
    for (uint32_t i = 0; i + 2 < last && !sketch->refusal; i++)
        if (clv_segments_cross((ClvSegment){clv_xy(points[i]), clv_xy(points[i + 1])}, edge,
                               tolerance, &sketch->fault))
            sketch->refusal = clv_outline_fault_text(CLV_OUTLINE_CROSSES);
}

static void refresh(ClvWorkspace *workspace)
{
    ClvTools *tools = &workspace->tools;
    ClvSketch *sketch = &tools->sketch;
    aim(workspace);
    if (sketch->corners.count == 0)
        return;
    sketch->shown.count = 0;
    sketch->refusal = nullptr;
    sketch->closed = sketch->form != CLV_FORM_OUTLINE;
    if (sketch->form == CLV_FORM_RECTANGLE) {
        show_rectangle(sketch, sketch->corners.at[0], next_corner(workspace));
    } else if (sketch->form == CLV_FORM_REGULAR) {
        show_regular(sketch, sketch->corners.at[0], next_corner(workspace), tools->settings.sides);
    } else {
        clv_array_append(&sketch->shown, sketch->corners.at, sketch->corners.count);
        clv_array_push(&sketch->shown, next_corner(workspace));
        if (draws_outline(workspace))
            check_new_edge(sketch, tools->pointer.pixel * 1e-6);
    }
}

/* With `with_pointer`, the shape as it is shown; otherwise only the corners that are placed. */
static void finish(ClvWorkspace *workspace, bool with_pointer)
{
    ClvSketch *sketch = &workspace->tools.sketch;
    const ClvTool *tool = &clv_tools[tool_of(workspace)];
    sketch->shown.count -= !with_pointer;
    /* The ruler makes nothing, and its line stays until the next one. */
    if (!tool->finish)
        sketch->corners.count = 0;
    else if (tool->finish(workspace) || sketch->form != CLV_FORM_OUTLINE)
        clv_sketch_reset(sketch);
    else
        refresh(workspace);
}

static void place_corner(ClvWorkspace *workspace)
{
    ClvTools *tools = &workspace->tools;
    ClvSketch *sketch = &tools->sketch;
    const ClvVec3 corner = next_corner(workspace);
    if (sketch->refusal) {
        clv_workspace_tell(workspace, "%s", sketch->refusal);
    } else if (clv_equal(corner, clv_array_last(&sketch->corners))) {
        /* The second half of a double click. */
        if (sketch->corners.count > 1)
            finish(workspace, false);
    } else if (sketch->form != CLV_FORM_OUTLINE || tool_of(workspace) == CLV_TOOL_RULER ||
               (tool_of(workspace) == CLV_TOOL_POLYGON && tools->settings.triangles &&
                sketch->corners.count == 2)) {
        finish(workspace, true);
    } else if (is_at_start(workspace)) {
        finish(workspace, tool_of(workspace) == CLV_TOOL_WALL);
    } else if (sketch->corners.count < CLV_MAX_CORNERS) {
        clv_array_push(&sketch->corners, corner);
        sketch->typed[0] = '\0';
        refresh(workspace);
    }
}

static void begin(ClvWorkspace *workspace)
{
    ClvTools *tools = &workspace->tools;
    clv_sketch_reset(&tools->sketch);
    tools->sketch.form = draws_outline(workspace)               ? tools->settings.form
                         : tool_of(workspace) == CLV_TOOL_SHAPE ? CLV_FORM_RECTANGLE
                                                                : CLV_FORM_OUTLINE;
    clv_array_push(&tools->sketch.corners, next_corner(workspace));
    refresh(workspace);
}

void clv_sketch_pointer(ClvWorkspace *workspace, ClvPhase phase)
{
    ClvTools *tools = &workspace->tools;
    ClvSketch *sketch = &tools->sketch;
    /* A drag from the first corner is the whole shape at once. */
    const bool one_stroke =
        tools->dragging && sketch->corners.count == 1 && tool_of(workspace) != CLV_TOOL_POLYGON;
    if (one_stroke && draws_outline(workspace) && sketch->form == CLV_FORM_OUTLINE)
        sketch->form = CLV_FORM_RECTANGLE;
    refresh(workspace);
    if (phase == CLV_PRESS && sketch->corners.count > 0)
        place_corner(workspace);
    else if (phase == CLV_PRESS && tools->pointer.clicks < 2)
        begin(workspace);
    else if (phase == CLV_RELEASE && one_stroke)
        finish(workspace, true);
}

static bool type_character(ClvSketch *sketch, gunichar key, bool may_be_rectangle)
{
    const size_t length = strlen(sketch->typed);
    const bool separates = length > 0 && (key == 'x' || key == '*' || key == ' ');
    if (!separates && key != '.' && key != ',' && !(key >= '0' && key <= '9'))
        return false;
    if (length + 1 < sizeof sketch->typed) {
        sketch->typed[length] = separates ? 'x' : (char)key;
        sketch->typed[length + 1] = '\0';
    }
    /* Two lengths can only mean a rectangle. */
    if (separates && sketch->corners.count == 1 && sketch->form == CLV_FORM_OUTLINE &&
        may_be_rectangle)
        sketch->form = CLV_FORM_RECTANGLE;
    return true;
}

bool clv_sketch_key(ClvWorkspace *workspace, gunichar key)
{
    ClvTools *tools = &workspace->tools;
    ClvSketch *sketch = &tools->sketch;
    const bool sets_height =
        (key == CLV_KEY_RAISE || key == CLV_KEY_LOWER) && tool_of(workspace) == CLV_TOOL_POLYGON;
    if (!sets_height && sketch->corners.count == 0)
        return false;
    if (sets_height) {
        tools->settings.heights[CLV_TOOL_POLYGON][0] +=
            tools->settings.grid * (key == CLV_KEY_RAISE ? 1 : -1);
        clv_workspace_notify(workspace, CLV_CHANGED_TOOL);
    } else if (key == CLV_KEY_ENTER) {
        if (sketch->typed[0] || sketch->form != CLV_FORM_OUTLINE)
            place_corner(workspace);
        else
            finish(workspace, false);
    } else if (key == CLV_KEY_BACKSPACE && sketch->typed[0]) {
        sketch->typed[strlen(sketch->typed) - 1] = '\0';
    } else if (key == CLV_KEY_BACKSPACE) {
        if (--sketch->corners.count == 0)
            clv_sketch_reset(sketch);
    } else if (!type_character(sketch, key, draws_outline(workspace))) {
        return false;
    }
    refresh(workspace);
    return true;
}

const char *clv_sketch_hint(ClvWorkspace *workspace)
{
    const ClvSketch *sketch = &workspace->tools.sketch;
    if (sketch->corners.count == 0)
        return nullptr;
    if (sketch->refusal)
        return sketch->refusal;
    if (sketch->form == CLV_FORM_RECTANGLE)
        return _("Place the opposite corner, or type a size such as 256x128 and press Enter");
    if (sketch->form == CLV_FORM_REGULAR)
        return _("Place a corner, or type the radius and press Enter");
    return _("Click or type a length to add a corner; Enter finishes, Backspace takes one back, "
             "Shift locks the angle");
}
