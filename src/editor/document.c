#include "editor/document_private.h"
#include "editor/unchanged.h"
#include "io/scene_file.h"

G_DEFINE_FINAL_TYPE(ClvDocument, clv_document, G_TYPE_OBJECT)

static guint changed_signal;

void clv_document_notify(ClvDocument *self, ClvChanges changes)
{
    g_signal_emit(self, changed_signal, 0, changes);
}

static void clv_document_finalize(GObject *object)
{
    ClvDocument *self = CLV_DOCUMENT(object);
    clv_building_clear(self);
    clv_scene_unref(self->settled);
    clv_scene_unref(self->preview);
    clv_history_free(self->history);
    clv_selection_clear(&self->selection);
    clv_array_clear(&self->settled_survey.selected.indices);
    clv_array_clear(&self->preview_survey.selected.indices);
    g_hash_table_unref(self->reloaded);
    G_OBJECT_CLASS(clv_document_parent_class)->finalize(object);
}

static void clv_document_class_init(ClvDocumentClass *class)
{
    G_OBJECT_CLASS(class)->finalize = clv_document_finalize;
    changed_signal = g_signal_new("changed", CLV_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, nullptr,
                                  nullptr, nullptr, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void clv_document_init(ClvDocument *self)
{
    clv_building_init(self);
    self->reloaded =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)clv_texture_unref);
    g_autoptr(ClvScene) scene = clv_scene_new();
    clv_document_reset(self, scene);
}

ClvDocument *clv_document_new(void)
{
    return g_object_new(CLV_TYPE_DOCUMENT, nullptr);
}

void clv_document_reset(ClvDocument *self, ClvScene *scene)
{
    clv_scene_ref(scene);
    clv_scene_unref(self->settled);
    self->settled = scene;
    g_clear_pointer(&self->preview, clv_scene_unref);
    clv_discard(self->history, (GDestroyNotify)clv_history_free);
    self->history = clv_history_new();
    clv_selection_clear(&self->selection);
    g_hash_table_remove_all(self->reloaded);
    clv_building_restart(self);
    clv_document_notify(self, CLV_CHANGED_DOCUMENT);
}

ClvScene *clv_document_scene(ClvDocument *self)
{
    return self->preview ?: self->settled;
}

ClvScene *clv_document_settled_scene(ClvDocument *self)
{
    return self->settled;
}

/* Takes over both references. */
static void show(ClvDocument *self, ClvScene *settled, ClvScene *preview, ClvChanges changes)
{
    const bool differs = (preview ?: settled) != clv_document_scene(self);
    self->settled_survey.is_made &= settled == self->settled;
    self->preview_survey.is_made = false;
    clv_scene_unref(self->settled);
    clv_scene_unref(self->preview);
    self->settled = settled;
    self->preview = preview;
    if (differs && self->live)
        clv_building_request(self);
    if (!preview) {
        /* The views need the survey anyway, and it mostly shows that nothing has gone. */
        if (self->selection.corners || self->selection.side.object ||
            clv_document_settled_selected(self)->indices.count <
                clv_selection_count(&self->selection))
            clv_selection_prune(&self->selection, settled);
        changes |= CLV_CHANGED_SELECTION;
        if (!differs)
            clv_worker_request(self->checker);
    }
    clv_document_notify(self, changes | CLV_CHANGED_SCENE | CLV_CHANGED_BUILD);
}

ClvScene *clv_document_begin(ClvDocument *self)
{
    return clv_scene_copy(self->settled);
}

/* What could not be opened again must not be made. */
static bool is_within_limits(const ClvScene *scene, const ClvScene *before)
{
    for (uint32_t i = 0; i < scene->objects.count; i++)
        if ((i >= before->objects.count || scene->objects.at[i] != before->objects.at[i]) &&
            !clv_object_fits_file(scene->objects.at[i]))
            return false;
    return true;
}

bool clv_document_preview(ClvDocument *self, ClvScene *scene)
{
    if (!is_within_limits(scene, self->settled)) {
        clv_scene_unref(scene);
        return false;
    }
    show(self, clv_scene_ref(self->settled), scene, 0);
    return true;
}

bool clv_document_commit(ClvDocument *self, ClvScene *scene, const char *name)
{
    const bool allowed = is_within_limits(scene, self->settled);
    clv_restore_unchanged(scene, self->settled);
    if (allowed && clv_history_record(self->history, name, self->settled, scene)) {
        show(self, scene, nullptr, CLV_CHANGED_HISTORY);
    } else {
        /* The edit may have shown a preview, or selected what it meant to add. */
        clv_scene_unref(scene);
        show(self, clv_scene_ref(self->settled), nullptr, 0);
    }
    return allowed;
}

void clv_document_cancel_preview(ClvDocument *self)
{
    if (self->preview)
        show(self, clv_scene_ref(self->settled), nullptr, 0);
}

const ClvHistory *clv_document_history(ClvDocument *self)
{
    return self->history;
}

static ClvTexture *newer_texture(ClvDocument *self, const ClvTexture *texture)
{
    const char *path = texture ? clv_texture_path(texture) : nullptr;
    ClvTexture *newer = path ? g_hash_table_lookup(self->reloaded, path) : nullptr;
    return newer == texture ? nullptr : newer;
}

static ClvScene *with_reloaded_textures(ClvDocument *self, ClvScene *scene)
{
    CLV_EACH(material, &scene->materials) {
        ClvTexture *newer = newer_texture(self, (*material)->texture);
        if (!newer)
            continue;
        g_autoptr(ClvMaterial) old = *material;
        *material = clv_material_copy(old);
        clv_texture_unref((*material)->texture);
        (*material)->texture = clv_texture_ref(newer);
    }
    return scene;
}

static uint64_t count_selected_parts(const ClvDocument *self, const ClvScene *scene)
{
    CLV_AUTO_ARRAY ClvIndices indices = {};
    clv_selection_list(&self->selection, scene, &indices);
    uint64_t count = 0;
    CLV_EACH(index, &indices)
        count += clv_object_count_sides(scene->objects.at[*index]) +
                 clv_object_count_corners(scene->objects.at[*index]);
    return count;
}

void clv_document_travel(ClvDocument *self, ClvDirection direction)
{
    if (!clv_history_name(self->history, direction))
        return;
    CLV_AUTO_ARRAY ClvIndices brought = {};
    ClvScene *scene = clv_history_travel(self->history, direction, self->settled, &brought);
    if (brought.count > 0 && scene->objects.count != self->settled->objects.count) {
        clv_selection_clear(&self->selection);
        CLV_EACH(index, &brought)
            clv_selection_set(&self->selection, scene->objects.at[*index]->id, true);
    } else if ((self->selection.corners || self->selection.side.object) &&
               count_selected_parts(self, scene) != count_selected_parts(self, self->settled)) {
        clv_selection_clear_parts(&self->selection);
    }
    show(self, with_reloaded_textures(self, scene), nullptr, CLV_CHANGED_HISTORY);
}

void clv_document_reload_texture(ClvDocument *self, const char *path)
{
    g_hash_table_insert(self->reloaded, g_strdup(path), clv_texture_new_for_path(path));
    show(self, with_reloaded_textures(self, clv_document_begin(self)),
         self->preview ? with_reloaded_textures(self, clv_scene_copy(self->preview)) : nullptr, 0);
}

ClvSelection *clv_document_selection(ClvDocument *self)
{
    return &self->selection;
}

static const ClvSelected *survey(const ClvDocument *self, ClvSurvey *last, const ClvScene *scene)
{
    if (!last->is_made || last->serial != self->selection.serial) {
        clv_array_clear(&last->selected.indices);
        *last = (ClvSurvey){true, self->selection.serial,
                            clv_selection_survey(&self->selection, scene)};
    }
    return &last->selected;
}

const ClvSelected *clv_document_selected(ClvDocument *self)
{
    return self->preview ? survey(self, &self->preview_survey, self->preview)
                         : clv_document_settled_selected(self);
}

const ClvSelected *clv_document_settled_selected(ClvDocument *self)
{
    return survey(self, &self->settled_survey, self->settled);
}

void clv_document_selection_changed(ClvDocument *self)
{
    clv_document_notify(self, CLV_CHANGED_SELECTION);
}
