#include "editor/workspace.h"

G_DEFINE_FINAL_TYPE(ClvWorkspace, clv_workspace, G_TYPE_OBJECT)

static guint changed_signal, told_signal, framed_signal;

static void on_document_changed(ClvWorkspace *self, guint changes)
{
    const ClvWorld *world = clv_document_world(self->document);
    if (changes & CLV_CHANGED_WORLD && world && self->wants_view) {
        self->wants_view = false;
        self->eye = clv_document_start_pose(self->document);
        changes |= CLV_CHANGED_EYE;
    }
    if (changes & CLV_CHANGED_HISTORY)
        clv_filing_note_edit(self);
    if (changes & CLV_CHANGED_SELECTION &&
        clv_selection_count(clv_document_selection(self->document)) == 0)
        self->tools.has_pivot = false;
    clv_workspace_notify(self, changes | (changes & CLV_CHANGED_HISTORY ? CLV_CHANGED_FILE : 0));
}

static void clv_workspace_finalize(GObject *object)
{
    ClvWorkspace *self = CLV_WORKSPACE(object);
    clv_chores_clear(&self->chores);
    clv_filing_clear(&self->filing);
    clv_inspector_clear(&self->inspector);
    clv_tools_clear(&self->tools);
    g_object_unref(self->document);
    G_OBJECT_CLASS(clv_workspace_parent_class)->finalize(object);
}

static guint add_signal(const char *name, GType argument)
{
    return g_signal_new(name, CLV_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr, nullptr,
                        G_TYPE_NONE, 1, argument);
}

static void clv_workspace_class_init(ClvWorkspaceClass *class)
{
    G_OBJECT_CLASS(class)->finalize = clv_workspace_finalize;
    changed_signal = add_signal("changed", G_TYPE_UINT);
    told_signal = add_signal("told", G_TYPE_STRING);
    framed_signal = add_signal("framed", G_TYPE_POINTER);
}

static void clv_workspace_init(ClvWorkspace *self)
{
    self->document = clv_document_new();
    self->aspect = self->unit = 1;
    self->handling = (ClvHandling){.look_speed = 1, .fly_speed = 1};
    self->wants_view = true;
    clv_options_reset(&self->options, CLV_OPTION_OF_SCENE);
    clv_options_reset(&self->options, CLV_OPTION_OF_USER);
    clv_tools_init(&self->tools);
    clv_inspector_init(self);
    clv_filing_init(self);
    clv_chores_init(self);
    g_signal_connect_object(self->document, "changed", G_CALLBACK(on_document_changed), self,
                            G_CONNECT_SWAPPED);
}

ClvWorkspace *clv_workspace_new(void)
{
    return g_object_new(CLV_TYPE_WORKSPACE, nullptr);
}

void clv_workspace_notify(ClvWorkspace *self, ClvChanges changes)
{
    g_signal_emit(self, changed_signal, 0, clv_inspector_follow(self, changes));
}

void clv_workspace_tell(ClvWorkspace *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_signal_emit(self, told_signal, 0, sentence);
}

static void begin_lesson(ClvWorkspace *self, const ClvLesson *lesson)
{
    clv_options_parse(&self->options, lesson->view);
    self->eye = self->inspector.frozen = lesson->eye;
    self->wants_view = false;
    self->tools.settings.tool = CLV_TOOL_SELECT;
    self->inspector.story = clv_option_choice(&self->options, CLV_OPTION_TIMELINE);
    self->inspector.step = lesson->step;
    self->inspector.awaited_node = lesson->node;
    self->inspector.has_ray = clv_length(lesson->ray[1]) > 0;
    if (self->inspector.has_ray)
        self->inspector.ray = (ClvRay){lesson->ray[0], clv_normalize(lesson->ray[1]), 0, HUGE_VAL};
}

void clv_workspace_show(ClvWorkspace *self, ClvScene *scene, bool keep_view)
{
    clv_tools_cancel(self);
    clv_chore_cancel(self);
    if (!keep_view) {
        self->unit = clv_scene_guess_unit(scene);
        self->wants_view = true;
        self->has_moved = false;
        clv_tools_set_unit(&self->tools, self->unit);
        clv_options_reset(&self->options, CLV_OPTION_OF_SCENE);
        self->options.at[CLV_OPTION_HIGH] *= self->unit;
        self->options.at[CLV_OPTION_CELL_HEIGHT] *= self->unit;
        self->options.at[CLV_OPTION_TREE] =
            self->filing.opened.stored ? CLV_TREE_STORED : CLV_TREE_OURS;
        clv_inspector_forget(self);
        if (scene->settings.lesson.note)
            begin_lesson(self, &scene->settings.lesson);
    }
    clv_document_reset(self->document, scene);
    clv_document_set_live(self->document, clv_option_is_on(&self->options, CLV_OPTION_LIVE));
    clv_workspace_notify(self, CLV_CHANGED_ALL);
    if (!keep_view)
        clv_workspace_frame_all(self);
}

ClvRenderOptions clv_workspace_render_options(const ClvWorkspace *self)
{
    const ClvRenderOptions studied = clv_options_for_render(&self->options, self->eye);
    ClvRenderOptions onlooker = clv_render_options_default(self->eye);
    onlooker.low = studied.low;
    onlooker.high = studied.high;
    return clv_option_is_on(&self->options, CLV_OPTION_FREEZE) ? onlooker : studied;
}

/* From the frozen eye itself nothing would seem to have happened, so the eye steps back. */
static void freeze(ClvWorkspace *self, bool frozen)
{
    ClvPose eye = frozen ? clv_pose_upright(self->eye) : self->inspector.frozen;
    self->inspector.frozen = self->eye;
    if (frozen) {
        eye.position =
            clv_advance(clv_advance(eye.position, clv_pose_forward(eye), -128 * self->unit),
                        clv_axis(2), 64 * self->unit);
        eye.pitch = MAX(eye.pitch - 15, -90);
        self->options.at[CLV_OPTION_WALK] = false;
    }
    self->eye = eye;
}

void clv_workspace_set_eye(ClvWorkspace *self, ClvPose eye)
{
    self->eye = eye;
    self->wants_view = false;
    self->has_moved = true;
    clv_workspace_notify(self, CLV_CHANGED_EYE);
}

void clv_workspace_set_option(ClvWorkspace *self, ClvOption option, double value)
{
    const ClvOptionKind *kind = &clv_options[option];
    value = clv_option_is_number(option) ? CLAMP(value, kind->min, kind->max) : value;
    if (isnan(value) || self->options.at[option] == value)
        return;
    self->options.at[option] = value;
    if (option == CLV_OPTION_LIVE)
        clv_document_set_live(self->document, value != 0);
    if (option == CLV_OPTION_FREEZE)
        freeze(self, value != 0);
    clv_workspace_notify(self,
                         CLV_CHANGED_OPTIONS | (option == CLV_OPTION_FREEZE ? CLV_CHANGED_EYE : 0));
}

/* Backs away from the box, but not through a wall; the heading changes if another has more room. */
static ClvPose pose_to_see(ClvWorkspace *self, ClvBox box)
{
    const ClvWorld *world = clv_document_world(self->document);
    const double radius = MAX(clv_length(clv_box_size(box)) / 2, self->unit);
    const double wanted =
        radius / sin(clv_radians(self->options.at[CLV_OPTION_FOV] / 2)) / MIN(self->aspect, 1);
    const ClvVec3 centre = clv_box_centre(box);
    /* A level look at the middle of a floor would show only its edge. */
    const bool is_edge_on = fabs(self->eye.pitch) < 10;
    ClvPose best = self->eye;
    double best_room = -1;
    for (int i = 0; i < 9 && best_room < 0.6 * wanted; i++) {
        const ClvPose pose = {centre, self->eye.yaw + 45 * MAX(i - 1, 0),
                              i == 0 && !is_edge_on ? self->eye.pitch : -20};
        const ClvRay back = {centre, clv_scale(clv_pose_forward(pose), -1), radius, wanted};
        ClvHit hit;
        const double room = world && clv_world_pick(world, &back, &hit) ? 0.95 * hit.t : wanted;
        if (room > best_room) {
            best_room = room;
            best = (ClvPose){clv_advance(centre, back.direction, room), pose.yaw, pose.pitch};
        }
    }
    return best;
}

void clv_workspace_frame(ClvWorkspace *self, ClvBox box, bool move_eye)
{
    if (clv_box_is_empty(box))
        return;
    if (clv_box_extent(box) == 0)
        box = clv_box_grow(box, 96 * self->unit);
    g_signal_emit(self, framed_signal, 0, &box);
    if (!move_eye)
        return;
    clv_workspace_set_option(self, CLV_OPTION_WALK, false);
    clv_workspace_set_option(self, CLV_OPTION_ORTHO_HEIGHT,
                             clv_length(clv_box_size(box)) / MIN(self->aspect, 1));
    clv_workspace_set_eye(self, pose_to_see(self, box));
}

void clv_workspace_frame_all(ClvWorkspace *self)
{
    const ClvBox bounds = clv_scene_bounds(clv_document_scene(self->document));
    const ClvBox usual = clv_box_grow(clv_box_add(clv_box_empty(), clv_vec3(0, 0, 0)), 320);
    /* A lesson is about where the eye is, too. */
    const bool is_lesson = clv_document_scene(self->document)->settings.lesson.note != nullptr;
    const ClvBox with_eye =
        clv_box_grow(clv_box_add(bounds, self->eye.position), clv_box_extent(bounds) / 12);
    clv_workspace_frame(self,
                        clv_box_is_empty(bounds) ? usual
                        : is_lesson              ? with_eye
                                                 : bounds,
                        false);
}

void clv_workspace_frame_selection(ClvWorkspace *self)
{
    const ClvBox bounds = clv_document_selected(self->document)->bounds;
    clv_workspace_frame(self, clv_box_is_empty(bounds) ? clv_inspector_bounds(self) : bounds, true);
}

void clv_workspace_travel(ClvWorkspace *self, ClvDirection direction)
{
    /* What is half drawn, half dragged or still under way goes first. */
    const bool cancelled =
        clv_tools_cancel(self) || (direction == CLV_UNDO && clv_chore_cancel(self));
    if (!cancelled || direction == CLV_REDO)
        clv_document_travel(self->document, direction);
}

void clv_workspace_visit(ClvWorkspace *self, const ClvProblem *problem)
{
    ClvSelection *selection = clv_document_selection(self->document);
    clv_selection_clear(selection);
    clv_selection_set(selection, problem->object, true);
    clv_selection_prune(selection, clv_document_scene(self->document));
    clv_document_selection_changed(self->document);
    if (problem->has_place)
        clv_workspace_frame(self, (ClvBox){problem->place, problem->place}, true);
    else if (problem->object)
        clv_workspace_frame_selection(self);
}

typedef struct {
    const ClvWorld *world;
    const ClvRay *ray;
    ClvRenderOptions shown;
} Sight;

static bool is_shown(const ClvHit *hit, const void *data)
{
    const Sight *sight = data;
    const double height = clv_advance(sight->ray->origin, sight->ray->direction, hit->t).z;
    const double margin = sight->world->surfaces.tolerance;
    const bool culled = sight->shown.cull != CLV_CULL_NONE &&
                        hit->from_behind == (sight->shown.cull == CLV_CULL_CW);
    return height >= sight->shown.low - margin && height <= sight->shown.high + margin &&
           (!culled || clv_world_fragment_face(sight->world, hit->fragment)->two_sided);
}

bool clv_workspace_cast(ClvWorkspace *self, const ClvRay *ray, ClvHit *hit)
{
    const ClvWorld *world = clv_document_world(self->document);
    const Sight sight = {world, ray, clv_workspace_render_options(self)};
    return world && clv_bsp_cast(world->bsp, ray, is_shown, &sight, hit);
}

bool clv_workspace_pick(ClvWorkspace *self, ClvRay ray, ClvSeen *seen)
{
    ClvHit hit;
    if (!clv_workspace_cast(self, &ray, &hit))
        return false;
    const ClvWorld *world = clv_document_world(self->document);
    const ClvFace *face = clv_world_fragment_face(world, hit.fragment);
    const ClvScene *scene = clv_document_settled_scene(self->document);
    const uint32_t id = clv_world_object(world, face)->id, index = clv_scene_find(scene, id);
    /* In a stale world, a wall's number may be another wall's by now. */
    const ClvObject *built = clv_world_object(world, face);
    const bool exists =
        index != CLV_NO_OBJECT &&
        ((clv_object_is_prism(built) && face->side < CLV_FIRST_WALL) ||
         clv_object_count_sides(scene->objects.at[index]) == clv_object_count_sides(built));
    *seen = (ClvSeen){hit.fragment,
                      hit.t,
                      clv_advance(ray.origin, ray.direction, hit.t),
                      exists ? scene->objects.at[index] : nullptr,
                      {id, face->side, face->upper}};
    return true;
}

ClvRay clv_workspace_plan_ray(ClvWorkspace *self, ClvVec2 at)
{
    const ClvBox bounds = clv_scene_bounds(clv_document_scene(self->document));
    double low, high;
    clv_options_height_range(&self->options, &low, &high);
    const double top = MIN(clv_box_is_empty(bounds) ? 0 : bounds.max.z + self->unit, high);
    return (ClvRay){clv_lift(at, top), clv_vec3(0, 0, -1), 0, top - low + self->unit / 64};
}
