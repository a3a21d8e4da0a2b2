/* What the mouse does now, where it is, the size of the tree, and any long work. */
#include "editor/format.h"
#include "views/controls.h"

/* Shorter work ends before a progress bar could be read. */
constexpr int PROGRESS_MS = 150;

typedef struct {
    ClvPanel panel;
    GtkWidget *hint, *place, *tree, *frame, *work, *stage, *progress, *stop;
    guint poller;
    guint frame_timer;
} StatusBar;

static const ClvJob *job_of(ClvWorkspace *workspace)
{
    const ClvWorker *const workers[] = {workspace->filing.reader, workspace->filing.writer,
                                        workspace->chores.worker};
    for (size_t i = 0; i < G_N_ELEMENTS(workers); i++)
        if (clv_worker_job(workers[i]))
            return clv_worker_job(workers[i]);
    return clv_document_build_job(workspace->document);
}

static bool is_busy(ClvWorkspace *workspace)
{
    return clv_worker_is_busy(workspace->filing.reader) ||
           clv_worker_is_busy(workspace->filing.writer) ||
           clv_worker_is_busy(workspace->chores.worker) ||
           clv_document_is_building(workspace->document);
}

static gboolean poll_work(void *panel)
{
    StatusBar *self = panel;
    ClvWorkspace *workspace = self->panel.workspace;
    const ClvJob *job = job_of(workspace);
    if (job && job->stage && !workspace->tools.dragging) {
        clv_label_set(self->stage, job->stage);
        gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), job->fraction);
        gtk_widget_set_visible(self->stop, job != clv_worker_job(workspace->filing.writer));
        gtk_widget_set_visible(self->work, TRUE);
    }
    return G_SOURCE_CONTINUE;
}

static void on_stop(const ClvPanel *panel)
{
    if (clv_worker_is_busy(panel->workspace->filing.reader))
        clv_worker_cancel(panel->workspace->filing.reader);
    else if (!clv_chore_cancel(panel->workspace))
        clv_document_stop_building(panel->workspace->document);
    clv_workspace_notify(panel->workspace, CLV_CHANGED_FILE);
}

static void refresh_work(StatusBar *self)
{
    if (is_busy(self->panel.workspace) && !self->poller)
        self->poller = g_timeout_add(PROGRESS_MS, poll_work, self);
    if (is_busy(self->panel.workspace))
        return;
    g_clear_handle_id(&self->poller, g_source_remove);
    gtk_widget_set_visible(self->work, FALSE);
}

static void refresh_pointer(const StatusBar *self)
{
    ClvWorkspace *workspace = self->panel.workspace;
    const ClvTools *tools = &workspace->tools;
    const double step = clv_tools_grid(tools, tools->pointer.pixel);
    const double fineness =
        tools->snap.kind == CLV_SNAP_FREE ? pow(10, floor(log10(tools->pointer.pixel))) : 0;
    g_autofree char *x = clv_format_number(clv_round_to(tools->snap.at.x, fineness));
    g_autofree char *y = clv_format_number(clv_round_to(tools->snap.at.y, fineness));
    g_autofree char *grid = clv_format_number(step);
    g_autofree char *place =
        tools->in_plan ? g_strdup_printf(_("x %s   y %s   grid %s"), x, y, grid) : nullptr;
    clv_label_set(self->place, place);
    clv_label_set(self->hint, clv_tools_hint(workspace));
}

static void refresh_tree(const StatusBar *self)
{
    ClvWorkspace *workspace = self->panel.workspace;
    g_autofree char *text = clv_inspector_summary(workspace);
    const bool stale = clv_document_is_stale(workspace->document);
    clv_label_set(self->tree, stale ? _("The tree is out of date") : text);
    clv_set_style(self->tree, "warning", stale);
}

static void show_frame_time(void *panel)
{
    StatusBar *self = panel;
    const double ms = self->panel.workspace->findings.stats.frame_ms;
    g_autofree char *text = ms > 0 ? g_strdup_printf(_("frame %.1f ms"), ms) : nullptr;
    clv_label_set(self->frame, text);
    self->frame_timer = 0;
}

static void refresh(void *panel, ClvChanges changes)
{
    StatusBar *self = panel;
    if (changes & (CLV_CHANGED_POINTER | CLV_CHANGED_TOOL | CLV_CHANGED_OPTIONS))
        refresh_pointer(self);
    if (changes & (CLV_CHANGED_BUILD | CLV_CHANGED_TREE))
        refresh_tree(self);
    if (changes & (CLV_CHANGED_BUILD | CLV_CHANGED_FILE))
        refresh_work(self);
    /* A figure that changed with every frame could not be read. */
    if (changes & CLV_CHANGED_FRAME && !self->frame_timer)
        self->frame_timer = g_timeout_add_once(250, show_frame_time, self);
}

static void clear(void *panel)
{
    g_clear_handle_id(&((StatusBar *)panel)->poller, g_source_remove);
    g_clear_handle_id(&((StatusBar *)panel)->frame_timer, g_source_remove);
}

GtkWidget *clv_status_bar_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(StatusBar), CLV_CHANGED_ALL, refresh, clear};
    GtkWidget *bar = clv_box_new(GTK_ORIENTATION_HORIZONTAL, 18, "status-bar");
    StatusBar *self = clv_panel_attach(&kind, bar, workspace);
    self->hint = clv_add_to(bar, clv_label_new(nullptr, nullptr));
    gtk_widget_set_hexpand(self->hint, TRUE);
    self->place = clv_add_to(bar, clv_label_new(nullptr, "numeric dim-label"));
    self->tree = clv_add_to(bar, clv_label_new(nullptr, "numeric"));
    self->frame = clv_add_to(bar, clv_label_new(nullptr, "numeric dim-label"));
    /* Last, so that its button stays put as the figures change. */
    self->work = clv_add_to(bar, clv_box_new(GTK_ORIENTATION_HORIZONTAL, 6, nullptr));
    self->stage = clv_add_to(self->work, clv_label_new(nullptr, nullptr));
    self->progress = clv_add_to(
        self->work, g_object_new(GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, nullptr));
    clv_name(self->progress, _("Progress"));
    self->stop =
        clv_add_to(self->work, clv_button_new("process-stop-symbolic", _("Cancel"), nullptr));
    g_signal_connect_swapped(self->stop, "clicked", G_CALLBACK(on_stop), self);
    gtk_widget_set_visible(self->work, FALSE);
    return bar;
}
