/* Shows for a while what the workspace last told the user. AdwToastOverlay will not do: in version
 * 1.2 it frees a toast that is dismissed while it slides in, and then uses it. */
#include "app/window.h"
#include "views/widgets.h"

constexpr int LEAST_MS = 4000;
constexpr int MS_A_CHARACTER = 40;

typedef struct {
    ClvPanel panel;
    GtkWidget *text;
    guint timer;
} Toast;

static void stop_timer(void *panel)
{
    g_clear_handle_id(&((Toast *)panel)->timer, g_source_remove);
}

void clv_toast_dismiss(GtkWidget *toast)
{
    stop_timer(clv_panel_of(toast));
    gtk_widget_set_visible(toast, FALSE);
}

/* It stays for as long as the pointer is on it. */
static gboolean on_timeout(void *toast)
{
    if (!(gtk_widget_get_state_flags(toast) & GTK_STATE_FLAG_PRELIGHT))
        clv_toast_dismiss(toast);
    return G_SOURCE_CONTINUE;
}

static void on_told(GtkWidget *toast, const char *sentence)
{
    Toast *self = clv_panel_of(toast);
    g_autofree char *valid = g_utf8_make_valid(sentence, -1);
    clv_label_set(self->text, valid);
    gtk_widget_set_visible(toast, TRUE);
    stop_timer(self);
    self->timer =
        g_timeout_add(LEAST_MS + MS_A_CHARACTER * g_utf8_strlen(valid, -1), on_timeout, toast);
}

GtkWidget *clv_toast_new(ClvWorkspace *workspace)
{
    static const ClvPanelKind kind = {sizeof(Toast), 0, nullptr, stop_timer};
    GtkWidget *toast = g_object_new(GTK_TYPE_BOX, "css-name", "toast", "accessible-role",
                                    GTK_ACCESSIBLE_ROLE_ALERT, "halign", GTK_ALIGN_CENTER, "valign",
                                    GTK_ALIGN_END, "visible", FALSE, nullptr);
    Toast *self = clv_panel_attach(&kind, toast, workspace);
    self->text = clv_add_to(toast, clv_paragraph_new(nullptr, "heading"));
    g_object_set(self->text, "hexpand", TRUE, "max-width-chars", 80, "lines", 3, "ellipsize",
                 PANGO_ELLIPSIZE_END, nullptr);
    GtkWidget *close =
        clv_add_to(toast, clv_button_new("window-close-symbolic", _("Dismiss"), nullptr));
    g_object_set(close, "focusable", FALSE, "valign", GTK_ALIGN_CENTER, nullptr);
    gtk_widget_add_css_class(close, "circular");
    g_signal_connect_swapped(close, "clicked", G_CALLBACK(clv_toast_dismiss), toast);
    g_signal_connect_object(workspace, "told", G_CALLBACK(on_told), toast, G_CONNECT_SWAPPED);
    return toast;
}
