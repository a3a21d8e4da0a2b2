/* Saving, and every question that keeps work from being lost. */
#include "app/dialogs.h"
#include "io/paths.h"

static void save(ClvWindow *self, GVariant *parameter);
static void save_as(ClvWindow *self, GVariant *parameter);

static void set_then(ClvWindow *self, ClvThen *then, const char *argument)
{
    char *copy = g_strdup(argument);
    g_free(self->then_argument);
    self->then_argument = copy;
    self->then = then;
}

static void go_on(ClvWindow *self)
{
    g_autofree char *argument = g_steal_pointer(&self->then_argument);
    ClvThen *then = self->then;
    self->then = nullptr;
    if (then)
        then(self, argument);
}

static void on_saved(void *window, const GError *error);

static void on_conflict(ClvWindow *self, const char *id, [[maybe_unused]] void *data)
{
    if (g_str_equal(id, "overwrite"))
        clv_filing_save(self->workspace, self->workspace->filing.path, true, on_saved, self);
    else if (g_str_equal(id, "save-as"))
        save_as(self, nullptr);
    else
        set_then(self, nullptr, nullptr);
}

static void on_saved(void *window, const GError *error)
{
    ClvWindow *self = window;
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG)) {
        const ClvAnswer answers[] = {{"cancel", _("_Cancel"), ADW_RESPONSE_DEFAULT},
                                     {"overwrite", _("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE},
                                     {"save-as", _("Save _As…"), ADW_RESPONSE_SUGGESTED},
                                     {}};
        g_autofree char *body = g_strdup_printf(
            _("“%s” may have been changed by another program since it was opened here."),
            self->workspace->filing.title);
        clv_ask(self, _("The File Has Changed"), body, nullptr, answers, on_conflict, nullptr);
    } else if (error) {
        set_then(self, nullptr, nullptr);
        clv_show_error(self, _("The Scene Was Not Saved"), error);
    } else {
        clv_window_note_recent(self);
        /* An edit may have come while the file was being written. */
        if (self->then)
            clv_window_when_safe(self, self->then, self->then_argument);
    }
}

static void on_save_path(ClvWindow *self, const char *const *paths,
                         [[maybe_unused]] const void *tag)
{
    if (paths)
        clv_filing_save(self->workspace, paths[0], true, on_saved, self);
    else
        set_then(self, nullptr, nullptr);
}

char *clv_window_suggest_name(const ClvWindow *self)
{
    const ClvFiling *filing = &self->workspace->filing;
    if (filing->opened.map && !filing->can_save) {
        g_autofree char *map = g_filename_display_basename(filing->opened.map);
        return clv_path_stem(map);
    }
    return filing->title ? clv_path_stem(filing->title) : g_strdup(_("Untitled"));
}

/* What is typed in a field counts once the field is left. */
static void settle(ClvWindow *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    if (focus && GTK_IS_EDITABLE(focus) && !gtk_widget_grab_focus(self->plan))
        gtk_window_set_focus(GTK_WINDOW(self), nullptr);
}

CLV_ACTION(save_as)
{
    settle(self);
    g_autofree char *name = clv_window_suggest_name(self);
    clv_choose_files(self,
                     &(ClvChooser){_("Save Scene"), GTK_FILE_CHOOSER_ACTION_SAVE,
                                   _("Cleave scenes"), ".cleave", .name = name},
                     on_save_path, nullptr);
}

static void save(ClvWindow *self, GVariant *parameter)
{
    settle(self);
    if (self->workspace->filing.can_save)
        clv_filing_save(self->workspace, self->workspace->filing.path, false, on_saved, self);
    else
        save_as(self, parameter);
}

static void on_unsaved(ClvWindow *self, const char *id, [[maybe_unused]] void *data)
{
    if (g_str_equal(id, "save"))
        save(self, nullptr);
    else if (g_str_equal(id, "discard"))
        go_on(self);
    else
        set_then(self, nullptr, nullptr);
}

static bool write_nothing([[maybe_unused]] void *task, [[maybe_unused]] const char *path,
                          [[maybe_unused]] ClvJob *job, [[maybe_unused]] GError **error)
{
    return true;
}

static void on_written(void *window, [[maybe_unused]] const GError *error)
{
    ClvWindow *self = window;
    self->awaits_writer = false;
    if (self->then)
        clv_window_when_safe(self, self->then, self->then_argument);
}

void clv_window_when_safe(ClvWindow *self, ClvThen *then, const char *argument)
{
    settle(self);
    set_then(self, then, argument);
    /* Two that waited would each wait for the other, without end. */
    if (self->awaits_writer)
        return;
    if (clv_worker_is_busy(self->workspace->filing.writer)) {
        /* Waits its turn behind the files that are being written. */
        self->awaits_writer = true;
        clv_filing_write(self->workspace, "", write_nothing, nullptr, nullptr, on_written, self);
    } else if (clv_filing_is_modified(self->workspace)) {
        const ClvAnswer answers[] = {{"cancel", _("_Cancel"), ADW_RESPONSE_DEFAULT},
                                     {"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
                                     {"save", _("_Save"), ADW_RESPONSE_SUGGESTED},
                                     {}};
        g_autofree char *body = g_strdup_printf(_("“%s” has changes that are not saved."),
                                                self->workspace->filing.title ?: _("Untitled"));
        gtk_window_present(GTK_WINDOW(self));
        clv_ask(self, _("Save Changes?"), body, nullptr, answers, on_unsaved, nullptr);
    } else {
        go_on(self);
    }
}

static void on_draft_answer(ClvWindow *self, const char *id, [[maybe_unused]] void *data)
{
    g_autoptr(GPtrArray) orphans = clv_drafts_find_orphans();
    for (guint i = 0; i < orphans->len; i++) {
        const ClvOrphan *orphan = orphans->pdata[i];
        if (g_str_equal(id, "recover"))
            clv_window_open(self, &(ClvOpenRequest){CLV_OPEN_DRAFT, orphan->path, orphan->origin,
                                                    .bytes = nullptr});
        else if (g_str_equal(id, "discard"))
            clv_drafts_remove(orphan->path);
    }
}

void clv_window_offer_drafts(ClvWindow *self)
{
    g_autoptr(GPtrArray) orphans = clv_drafts_find_orphans();
    g_autoptr(GString) body = g_string_new(_("Cleave ended before this work was saved:"));
    for (guint i = 0; i < orphans->len; i++) {
        const ClvOrphan *orphan = orphans->pdata[i];
        g_autofree char *name =
            orphan->origin ? g_filename_display_basename(orphan->origin) : g_strdup(_("Untitled"));
        g_autofree char *time = g_date_time_format(orphan->time, "%c");
        g_string_append_printf(body, "\n%s, %s", name, time);
    }
    const ClvAnswer answers[] = {{"later", _("_Later"), ADW_RESPONSE_DEFAULT},
                                 {"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
                                 {"recover", _("_Recover"), ADW_RESPONSE_SUGGESTED},
                                 {}};
    if (orphans->len > 0)
        clv_ask(self, _("Recover Unsaved Work?"), body->str, nullptr, answers, on_draft_answer,
                nullptr);
}

void clv_window_add_save_actions(ClvWindow *self)
{
    static const ClvAction actions[] = {{"save", save, nullptr}, {"save-as", save_as, nullptr}};
    clv_window_add_table(self, actions, G_N_ELEMENTS(actions));
}
