#include "editor/playback.h"

typedef struct {
    ClvWorld *world;
    ClvIndexSettings settings;
    ClvIndex *index;
    GError *error;
} Indexing;

static void *prepare_indexing(void *owner)
{
    const ClvWorkspace *workspace = owner;
    ClvWorld *world = clv_document_world(workspace->document);
    if (!world)
        return nullptr;
    Indexing *indexing = g_new(Indexing, 1);
    *indexing = (Indexing){clv_world_ref(world), workspace->inspector.indexed, nullptr, nullptr};
    indexing->settings.bsp = world->scene->settings.tree;
    return indexing;
}

static void run_indexing(void *work, ClvJob *job)
{
    Indexing *indexing = work;
    const ClvSurfaces *surfaces = &indexing->world->surfaces;
    indexing->index = clv_index_build(&surfaces->polygons, surfaces->tolerance, &indexing->settings,
                                      job, &indexing->error);
}

static bool are_alike(const ClvSubject *a, const ClvSubject *b)
{
    return !a->stored == !b->stored && !a->index == !b->index &&
           (!a->index || clv_index_settings(a->index)->type == clv_index_settings(b->index)->type);
}

/* In a tree of the same kind the selection keeps its path of fronts and backs, if that exists. In
 * another it keeps its spot in the scene. */
static ClvChanges use_subject(ClvWorkspace *workspace, ClvSubject *subject)
{
    ClvInspector *inspector = &workspace->inspector;
    g_autoptr(ClvSubject) old = inspector->subject;
    inspector->subject = subject;
    clv_playback_drop(inspector);
    const bool alike = old && are_alike(old, subject);
    if (!alike || inspector->was_settled)
        inspector->before = alike ? old->size : subject->size;
    inspector->was_settled =
        subject->world->scene == clv_document_settled_scene(workspace->document);
    if (old && old->tree == subject->tree)
        return CLV_CHANGED_TREE;

    if (alike && inspector->place.node != CLV_NO_NODE) {
        CLV_AUTO_ARRAY ClvIndices path = {};
        clv_tree_path(old->tree, inspector->place, &path);
        inspector->place = clv_tree_follow(subject->tree, &path);
        inspector->fragment = CLV_NO_FRAGMENT;
    } else if (old) {
        clv_subject_carry(old, subject, workspace->unit, &inspector->place, &inspector->fragment);
    }
    if (subject->index ||
        clv_option_choice(&workspace->options, CLV_OPTION_TREE) < CLV_TREE_INDEX) {
        if (inspector->awaited_node > 0 && inspector->awaited_node < subject->tree->n_nodes)
            inspector->place = (ClvPlace){inspector->awaited_node, CLV_WHOLE_NODE};
        inspector->awaited_node = 0;
    }
    inspector->hover = CLV_NOWHERE;
    return CLV_CHANGED_TREE | CLV_CHANGED_PLACE;
}

static void finish_indexing(void *owner, void *work)
{
    ClvWorkspace *workspace = owner;
    Indexing *indexing = work;
    if (indexing->index) {
        clv_workspace_notify(
            workspace, use_subject(workspace, clv_subject_new(indexing->world, nullptr,
                                                              g_steal_pointer(&indexing->index))));
        return;
    }
    clv_workspace_tell(workspace, "%s", indexing->error->message);
    workspace->options.at[CLV_OPTION_TREE] = CLV_TREE_OURS;
    clv_workspace_notify(workspace, CLV_CHANGED_OPTIONS);
}

static void free_indexing(void *work)
{
    Indexing *indexing = work;
    g_clear_pointer(&indexing->index, clv_index_free);
    g_clear_error(&indexing->error);
    clv_world_unref(indexing->world);
    g_free(indexing);
}

void clv_inspector_init(ClvWorkspace *workspace)
{
    static const ClvWorkerKind indexing = {prepare_indexing, run_indexing, finish_indexing,
                                           free_indexing};
    workspace->inspector = (ClvInspector){
        .place = CLV_NOWHERE,
        .fragment = CLV_NO_FRAGMENT,
        .hover = CLV_NOWHERE,
        .eye = CLV_NOWHERE,
        .indexer = clv_worker_new(&indexing, workspace),
        .refiler = clv_worker_new(&clv_refiler, workspace),
        .file_serial = workspace->inspector.file_serial + 1,
        .view_serial = workspace->inspector.view_serial + 1,
    };
}

void clv_inspector_clear(ClvInspector *inspector)
{
    clv_playback_drop(inspector);
    clv_worker_free(inspector->indexer);
    clv_worker_free(inspector->refiler);
    clv_refiling_clear(&inspector->refiling);
    g_clear_pointer(&inspector->report, clv_report_unref);
    g_clear_pointer(&inspector->subject, clv_subject_unref);
}

void clv_inspector_forget(ClvWorkspace *workspace)
{
    clv_inspector_clear(&workspace->inspector);
    clv_inspector_init(workspace);
}

static ClvChanges choose_subject(ClvWorkspace *workspace, ClvWorld *world, bool is_new)
{
    ClvInspector *inspector = &workspace->inspector;
    const ClvSubject *old = inspector->subject;
    const int choice = clv_option_choice(&workspace->options, CLV_OPTION_TREE);
    const ClvIndexSettings wanted = clv_options_index(&workspace->options);
    const bool has_index = old && old->index;
    if (choice < CLV_TREE_INDEX) {
        clv_worker_cancel(inspector->indexer);
    } else if (is_new || !clv_index_settings_equal(&wanted, &inspector->indexed) ||
               (!has_index && !clv_worker_is_busy(inspector->indexer))) {
        inspector->indexed = wanted;
        if (!is_new)
            clv_worker_cancel(inspector->indexer);
        clv_worker_request(inspector->indexer);
    }
    /* An index stays on show until the next one is built. */
    ClvStoredTree *stored = choice == CLV_TREE_STORED ? workspace->filing.opened.stored : nullptr;
    if (has_index ? choice >= CLV_TREE_INDEX : old && old->world == world && old->stored == stored)
        return 0;
    return use_subject(workspace, clv_subject_new(world, stored, nullptr));
}

ClvChanges clv_inspector_follow(ClvWorkspace *workspace, ClvChanges changes)
{
    ClvInspector *inspector = &workspace->inspector;
    const ClvOptions *options = &workspace->options;
    ClvWorld *world = clv_document_world(workspace->document);
    if (world && changes & (CLV_CHANGED_WORLD | CLV_CHANGED_OPTIONS))
        changes |= choose_subject(workspace, world, changes & CLV_CHANGED_WORLD);
    if (inspector->subject && changes & (CLV_CHANGED_EYE | CLV_CHANGED_TREE))
        inspector->eye = clv_tree_locate(inspector->subject->tree,
                                         clv_workspace_studied_eye(workspace).position);
    if (changes & (CLV_CHANGED_WORLD | CLV_CHANGED_OPTIONS) ||
        (changes & CLV_CHANGED_EYE && !clv_option_is_on(options, CLV_OPTION_FREEZE)))
        inspector->view_serial++;
    if (changes & CLV_CHANGED_SCENE && inspector->refiling.dynamic)
        changes |= CLV_CHANGED_MARKS;
    if (changes & (CLV_CHANGED_SCENE | CLV_CHANGED_OPTIONS))
        clv_refiling_follow(workspace);
    changes |= clv_playback_follow(workspace, changes);
    if (changes & (CLV_CHANGED_PLACE | CLV_CHANGED_SELECTION | CLV_CHANGED_OPTIONS |
                   CLV_CHANGED_TIMELINE | CLV_CHANGED_TREE | CLV_CHANGED_TOOL) ||
        (changes & CLV_CHANGED_EYE && clv_option_is_on(options, CLV_OPTION_NAMES)))
        changes |= CLV_CHANGED_MARKS;
    return changes;
}

bool clv_inspector_is_shown(const ClvWorkspace *workspace)
{
    return clv_option_choice(&workspace->options, CLV_OPTION_PAGE) <= CLV_PAGE_FRAME;
}

const ClvNames *clv_inspector_names(ClvWorkspace *workspace)
{
    return clv_subject_names(workspace->inspector.subject);
}

ClvEye clv_inspector_eye(const ClvWorkspace *workspace)
{
    const ClvPose pose = clv_workspace_studied_eye(workspace);
    if (clv_option_is_on(&workspace->options, CLV_OPTION_ORTHO))
        return (ClvEye){clv_scale(clv_pose_forward(pose), -1), 0};
    return (ClvEye){pose.position, 1};
}

void clv_inspector_select(ClvWorkspace *workspace, ClvPlace place, uint32_t fragment)
{
    workspace->inspector.place = place;
    workspace->inspector.fragment = fragment;
    clv_workspace_notify(workspace, CLV_CHANGED_PLACE);
}

void clv_inspector_select_fragment(ClvWorkspace *workspace, uint32_t fragment)
{
    const ClvSubject *subject = workspace->inspector.subject;
    if (subject && fragment < subject->tree->n_fragments)
        clv_inspector_select(workspace, clv_tree_fragment_place(subject->tree, fragment), fragment);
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

static void append_figure(GString *text, const char *name, uint32_t now, uint32_t before)
{
    g_string_append_printf(text, "%s%s %u", text->len > 0 ? "   " : "", name, now);
    if (now != before)
        g_string_append_printf(text, " (%s%u)", now > before ? "+" : "−",
                               MAX(now, before) - MIN(now, before));
}

char *clv_inspector_summary(ClvWorkspace *workspace)
{
    const ClvInspector *inspector = &workspace->inspector;
    if (!inspector->subject)
        return nullptr;
    const ClvTreeSize size = inspector->subject->size;
    GString *text = g_string_new(nullptr);
    append_figure(text, C_("before a number", "nodes"), size.nodes, inspector->before.nodes);
    if (!inspector->subject->index)
        append_figure(text, C_("before a number", "cuts"), size.cuts, inspector->before.cuts);
    append_figure(text, C_("before a number", "depth"), size.depth, inspector->before.depth);
    return g_string_free(text, FALSE);
}
