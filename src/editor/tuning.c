#include "editor/tuning.h"

#include "editor/playback.h"

void clv_tuning_set(ClvWorkspace *workspace, ClvBspSettings settings)
{
    ClvScene *scene = clv_document_begin(workspace->document);
    settings.pins = scene->settings.tree.pins;
    scene->settings.tree = settings;
    clv_edit_commit(workspace, scene, _("Change Splitter"));
}

void clv_tuning_set_splitter(ClvWorkspace *workspace, ClvSplitter splitter)
{
    ClvBspSettings settings = clv_document_settled_scene(workspace->document)->settings.tree;
    if (settings.splitter != splitter)
        settings.weights = (ClvWeights){};
    settings.splitter = splitter;
    clv_tuning_set(workspace, settings);
}

bool clv_tuning_can_pin(ClvWorkspace *workspace)
{
    const ClvSubject *subject = workspace->inspector.subject;
    return clv_subject_is_ours(subject) &&
           subject->world->scene == clv_document_settled_scene(workspace->document);
}

/* False if it is too deep to pin. */
static bool write_path(const ClvTree *tree, ClvPlace place, ClvPin *pin)
{
    CLV_AUTO_ARRAY ClvIndices slots = {};
    if (place.node != CLV_NO_NODE && clv_tree_node(tree, place.node).depth >= CLV_MAX_PIN_DEPTH)
        return false;
    if (place.node != CLV_NO_NODE)
        clv_tree_path(tree, place, &slots);
    *pin = (ClvPin){.object = 0};
    for (uint32_t i = 0; i < slots.count; i++)
        pin->path[i] = slots.at[i] == CLV_FRONT_CHILD ? 'f' : 'b';
    return true;
}

static void drop_pins(ClvBspSettings *settings, const char *path, bool with_those_below)
{
    for (uint32_t i = settings->pins.count; i-- > 0;)
        if (with_those_below ? g_str_has_prefix(settings->pins.at[i].path, path)
                             : g_str_equal(settings->pins.at[i].path, path))
            clv_array_remove(&settings->pins, i);
}

static int compare_pins(const void *a, const void *b)
{
    return strcmp(((const ClvPin *)a)->path, ((const ClvPin *)b)->path);
}

static void add_pin(ClvBspSettings *settings, const ClvWorld *world, ClvPin pin,
                    ClvCandidate splitter)
{
    if (splitter.face == CLV_NO_FACE) {
        pin.plane = splitter.plane;
    } else {
        const ClvFace *face = &world->surfaces.faces.at[splitter.face];
        pin.object = clv_world_object(world, face)->id;
        pin.side = face->side;
        pin.piece = world->surfaces.polygons.list.at[splitter.face].key -
                    clv_polygon_key(pin.object, pin.side, 0);
    }
    drop_pins(settings, pin.path, false);
    clv_array_push(&settings->pins, pin);
}

/* Why the place cannot take that splitter, or null. */
static const char *refusal_of(ClvWorkspace *workspace, ClvPlace place, ClvPlane plane, ClvPin *pin)
{
    const ClvSubject *subject = workspace->inspector.subject;
    if (!clv_tuning_can_pin(workspace))
        return _("Only Cleave’s own tree can be pinned, once it is up to date");
    const ClvBspSettings *settings = &subject->world->scene->settings.tree;
    if (!write_path(subject->tree, place, pin) ||
        settings->pins.count + strlen(pin->path) >= CLV_MAX_PINS)
        return _("That node is too deep to pin");
    if (settings->walls_only && !clv_is_wall(plane))
        return _("With Walls Only, a splitter must be upright");
    if (place.node == CLV_NO_NODE)
        return nullptr;
    g_auto(ClvArena) arena = {};
    if (clv_tree_fragments_below(subject->tree, place).count == 0)
        return _("An empty cell has nothing to split");
    return clv_tree_section(&arena, subject->tree, place, plane).count == 0
               ? _("That plane misses the selected node’s cell")
               : nullptr;
}

void clv_tuning_pin(ClvWorkspace *workspace, ClvPlace place, ClvCandidate splitter)
{
    ClvPin pin = {.object = 0};
    const char *refusal = refusal_of(workspace, place, splitter.plane, &pin);
    if (refusal) {
        clv_workspace_tell(workspace, "%s", refusal);
        return;
    }
    const ClvWorld *world = workspace->inspector.subject->world;
    ClvScene *scene = clv_document_begin(workspace->document);
    ClvBspSettings *settings = &scene->settings.tree;
    drop_pins(settings, pin.path, true);
    add_pin(settings, world, pin, splitter);
    ClvPin above = {.object = 0};
    for (uint32_t depth = 0, node = 0; pin.path[depth]; depth++) {
        const ClvBspNode *own = &world->bsp->nodes[node];
        add_pin(settings, world, above, (ClvCandidate){own->plane, own->splitter});
        above.path[depth] = pin.path[depth];
        node = own->children[pin.path[depth] == 'b'];
    }
    clv_array_sort(&settings->pins, compare_pins);
    /* The selection follows its path, and so lands on the new node. */
    clv_inspector_select(workspace,
                         place.node == CLV_NO_NODE
                             ? clv_tree_follow(workspace->inspector.subject->tree, &(ClvIndices){})
                             : place,
                         CLV_NO_FRAGMENT);
    clv_edit_commit(workspace, scene, _("Pin Splitter"));
}

void clv_tuning_pin_face(ClvWorkspace *workspace, uint32_t face, ClvPlace place)
{
    const ClvSubject *subject = workspace->inspector.subject;
    if (clv_tuning_can_pin(workspace) && place.node != CLV_NO_NODE &&
        clv_subject_find_face(subject, clv_tree_fragments_below(subject->tree, place), face) ==
            CLV_NO_FRAGMENT)
        clv_workspace_tell(workspace, _("That face does not reach this node"));
    else if (subject && face < subject->world->surfaces.faces.count)
        clv_tuning_pin(workspace, place,
                       (ClvCandidate){subject->world->surfaces.polygons.list.at[face].plane, face});
}

void clv_tuning_unpin(ClvWorkspace *workspace, ClvPlace place)
{
    ClvPin pin = {.object = 0};
    if (place.node != CLV_NO_NODE && !write_path(workspace->inspector.subject->tree, place, &pin))
        return;
    ClvScene *scene = clv_document_begin(workspace->document);
    drop_pins(&scene->settings.tree, pin.path, true);
    clv_edit_commit(workspace, scene, _("Remove Pin"));
}

bool clv_tuning_is_pinned(const ClvSubject *subject, uint32_t node)
{
    const ClvBsp *bsp = subject->world->bsp;
    ClvPin wanted;
    if (!clv_subject_is_ours(subject) || bsp->settings.pins.count == 0 ||
        !write_path(subject->tree, (ClvPlace){node, CLV_WHOLE_NODE}, &wanted))
        return false;
    const ClvPin *pin = clv_find_pin(&bsp->settings, wanted.path);
    return pin && bsp->pins_applied[pin - bsp->settings.pins.at];
}

void clv_tuning_set_lesson(ClvWorkspace *workspace, const char *note)
{
    const ClvInspector *inspector = &workspace->inspector;
    ClvScene *scene = clv_document_begin(workspace->document);
    clv_lesson_clear(&scene->settings.lesson);
    if (*note)
        scene->settings.lesson =
            (ClvLesson){g_strdup(note),
                        clv_options_to_text(&workspace->options),
                        clv_playback_count(inspector) > 0 ? clv_playback_step(inspector) : 0,
                        clv_workspace_studied_eye(workspace),
                        inspector->place.node == CLV_NO_NODE ? 0 : inspector->place.node,
                        {inspector->ray.origin, inspector->ray.direction}};
    clv_edit_commit(workspace, scene, _("Change Lesson"));
}
