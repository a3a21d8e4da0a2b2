/* The tools, fed plain input so that they run with no display. Their state is plain data, which
 * the views read to draw handles and sketches. */
#pragma once

#include "editor/pick.h"
#include "editor/selection.h"
#include "render/camera.h"
#include "scene/generate.h"

typedef struct _ClvWorkspace ClvWorkspace;

typedef enum {
    CLV_TOOL_SELECT,
    CLV_TOOL_ROOM,
    CLV_TOOL_BLOCK,
    CLV_TOOL_HOLE,
    CLV_TOOL_WALL,
    CLV_TOOL_POLYGON,
    CLV_TOOL_SHAPE,
    CLV_TOOL_LIGHT,
    CLV_TOOL_CAMERA,
    CLV_TOOL_PAINT,
    CLV_TOOL_RULER,
    CLV_TOOL_PARTITION,
    CLV_TOOL_PROBE,
    CLV_N_TOOLS,
} ClvToolId;

/* The settings that a tool uses, and so shows. */
typedef enum {
    CLV_USES_NOTHING = 0,
    CLV_USES_FORM = 1 << 0,
    CLV_USES_HEIGHTS = 1 << 1,
    CLV_USES_HEIGHT = 1 << 2, /* only the first of the two */
    CLV_USES_MATERIAL = 1 << 3,
    CLV_USES_GENERATOR = 1 << 4,
    CLV_USES_BRUSH = 1 << 5,
    CLV_USES_TRIANGLES = 1 << 6,
} ClvToolUses;

typedef enum {
    CLV_FORM_OUTLINE, /* a drag also makes a rectangle */
    CLV_FORM_RECTANGLE,
    CLV_FORM_REGULAR,
    CLV_N_FORMS,
} ClvForm;

/* What the paint tool does to a face. */
typedef enum {
    CLV_BRUSH_PAINT,
    CLV_BRUSH_SHIFT,
    CLV_BRUSH_TURN,
    CLV_BRUSH_SCALE,
    CLV_N_BRUSHES,
} ClvBrushMode;

extern const ClvName clv_form_names[CLV_N_FORMS], clv_brush_names[CLV_N_BRUSHES];

typedef enum {
    CLV_NO_MODIFIERS = 0,
    CLV_SHIFT = 1,
    CLV_CONTROL = 2,
    CLV_ALT = 4,
} ClvModifiers;

typedef enum {
    CLV_PRESS,
    CLV_MOTION,
    CLV_RELEASE,
} ClvPhase;

/* The primary button in the plan. */
typedef struct {
    ClvVec2 at;
    double pixel; /* how many scene units one is */
    ClvModifiers modifiers;
    int clicks; /* 2 for a double click */
} ClvPointer;

/* The primary button in the viewport. */
typedef struct {
    ClvView view;
    ClvVec2 at; /* in the view's pixels */
    ClvModifiers modifiers;
} ClvSightPointer;

/* Keys that are not characters. */
enum {
    CLV_KEY_ENTER = '\n',
    CLV_KEY_BACKSPACE = '\b',
    CLV_KEY_ESCAPE = 27,
    CLV_KEY_RAISE = 1,
    CLV_KEY_LOWER = 2,
};

typedef struct {
    ClvName name;
    const char *key;  /* its shortcut */
    const char *hint; /* what the mouse does, for gettext */
    ClvToolUses uses;
    double heights[2]; /* at first, in map units */
    void (*pointer)(ClvWorkspace *workspace, ClvPhase phase);
    /* For tools that draw: makes the result of the sketch. False if that was refused. */
    bool (*finish)(ClvWorkspace *workspace);
} ClvTool;

extern const ClvTool clv_tools[CLV_N_TOOLS];

typedef struct {
    ClvToolId tool;
    double heights[CLV_N_TOOLS][2];
    ClvMaterial *material; /* the scene's of that name, once it has one */
    ClvForm form;
    int sides; /* of a regular polygon */
    bool triangles;
    ClvGeneratorKind generator;
    int details[CLV_N_GENERATORS];
    ClvBrushMode brush;
    double grid;
} ClvToolSettings;

/* What is being drawn. */
typedef struct {
    ClvPoints3 corners; /* those that are placed */
    ClvPoints3 shown;   /* the shape as it would be with the pointer's */
    bool closed;        /* `shown` is a loop */
    ClvForm form;
    char typed[32];
    const char *refusal; /* why the pointer's corner would be refused, or null */
    ClvVec2 fault;
} ClvSketch;

typedef enum {
    CLV_GRIP_NONE,
    CLV_GRIP_PART, /* of an object */
    CLV_GRIP_BOX,
    CLV_GRIP_SCALE,
    CLV_GRIP_ROTATE,
    CLV_GRIP_PIVOT,
    CLV_GRIP_EYE,
    CLV_GRIP_GAZE,
    CLV_GRIP_AXIS,   /* in the viewport: an arrow */
    CLV_GRIP_CORNER, /* a polygon's corner */
    CLV_GRIP_LEVEL,  /* a floor or a ceiling */
    CLV_GRIP_TEXTURE,
} ClvGripKind;

/* Something that can be dragged. */
typedef struct {
    ClvGripKind kind;
    ClvPlanPart part;
    ClvVec2 side; /* of a scale handle: −1, 0 or 1 on each axis */
    int axis;
    ClvVec3 at;
} ClvGrip;

typedef CLV_ARRAY(ClvGrip) ClvGrips;

typedef struct {
    ClvToolSettings settings;
    ClvPicker picker;
    ClvPointer pointer, press;
    ClvSightPointer sight, sight_press;
    bool in_plan, in_viewport; /* the pointer is over it */
    bool pressed, dragging;
    ClvSnap snap;
    ClvSketch sketch;
    ClvGrip grip;      /* under the pointer, or being dragged */
    bool was_selected; /* what was pressed, before the press */
    ClvBox grip_bounds;
    ClvUvMap held_map; /* of the face whose texture is being dragged */
    ClvPlane held_plane;
    ClvVec2 held_size;
    const char *step_name;  /* of the drag */
    ClvTransform previewed; /* by that step, if it is a transform */
    ClvVec2 last_click;     /* another click there goes on through the stack */
    bool has_pivot;
    ClvVec2 pivot;
    char *readout; /* shown at the pointer, or null */
} ClvTools;

void clv_tools_init(ClvTools *tools);
void clv_tools_clear(ClvTools *tools);

/* Sets the heights and the grid for a scene with this unit; see clv_scene_guess_unit(). */
void clv_tools_set_unit(ClvTools *tools, double unit);

void clv_tools_set_grid(ClvTools *tools, double grid);

void clv_tools_choose(ClvWorkspace *workspace, ClvToolId tool);
void clv_tools_set_material(ClvWorkspace *workspace, ClvMaterial *material);

/* The current material as the scene has it, or as it would. */
ClvMaterial *clv_tools_material(ClvWorkspace *workspace);

/* Its number in a scene that is being edited, which gains it if need be. */
int32_t clv_tools_use_material(ClvWorkspace *workspace, ClvScene *scene);

void clv_tools_pointer(ClvWorkspace *workspace, ClvPhase phase, const ClvPointer *pointer);
void clv_tools_sight(ClvWorkspace *workspace, ClvPhase phase, const ClvSightPointer *pointer);
void clv_tools_leave(ClvWorkspace *workspace);

/* The object that a menu at a point of the plan is about, or 0: the one a drag would take. */
uint32_t clv_tools_object_at(ClvWorkspace *workspace, ClvVec2 at);

/* True if the tool took the key. */
bool clv_tools_key(ClvWorkspace *workspace, gunichar key);

/* Abandons a sketch or a drag. False if there was none. */
bool clv_tools_cancel(ClvWorkspace *workspace);

/* The grid as drawn and snapped to: the chosen one, or coarser where that would be a blur. */
double clv_tools_grid(const ClvTools *tools, double pixel);

/* What the mouse does now. */
const char *clv_tools_hint(ClvWorkspace *workspace);

/* The point that the selection turns and scales about. */
ClvVec2 clv_tools_pivot(ClvWorkspace *workspace);

/* Append the handles that the plan, and the viewport, show. */
void clv_tools_plan_grips(ClvWorkspace *workspace, double pixel, ClvGrips *grips);
void clv_tools_sight_grips(ClvWorkspace *workspace, const ClvView *view, ClvGrips *grips);

/* Appends the lights that the viewport marks: those in sight, and selected ones behind walls. */
void clv_tools_sight_lights(ClvWorkspace *workspace, const ClvView *view, ClvObjects *lights);

/* Where the viewport's arrows start. False if there are none. */
bool clv_tools_gizmo(ClvWorkspace *workspace, ClvVec3 *origin);
