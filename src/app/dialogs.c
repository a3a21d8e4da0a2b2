#include "app/dialogs.h"

#include "views/widgets.h"

typedef struct {
    ClvAnswered *answered;
    void *data;
} Question;

static void question_free(void *data, [[maybe_unused]] GClosure *closure)
{
    g_free(((Question *)data)->data);
    g_free(data);
}

static void on_response(GtkWindow *dialog, const char *id, Question *question)
{
    GtkWindow *window = gtk_window_get_transient_for(dialog);
    ClvAnswered *answered = question->answered;
    question->answered = nullptr;
    /* The answer may destroy the window, which libadwaita 1.2 would then go on using. */
    gtk_window_set_transient_for(dialog, nullptr);
    if (window && answered)
        answered(CLV_WINDOW(window), id, question->data);
}

void clv_ask(ClvWindow *window, const char *heading, const char *body, GtkWidget *extra,
             const ClvAnswer *answers, ClvAnswered *answered, void *data)
{
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(window), heading, body));
    adw_message_dialog_set_extra_child(dialog, extra);
    adw_message_dialog_set_close_response(dialog, answers[0].id);
    adw_message_dialog_set_default_response(dialog, answers[0].id);
    for (const ClvAnswer *answer = answers; answer->id; answer++) {
        adw_message_dialog_add_response(dialog, answer->id, answer->label);
        adw_message_dialog_set_response_appearance(dialog, answer->id, answer->look);
        if (answer->look == ADW_RESPONSE_SUGGESTED)
            adw_message_dialog_set_default_response(dialog, answer->id);
    }
    const Question question = {answered, data};
    g_signal_connect_data(dialog, "response", G_CALLBACK(on_response),
                          g_memdup2(&question, sizeof question), question_free, 0);
    gtk_window_present(GTK_WINDOW(dialog));
}

void clv_allow_answer(GtkWidget *inside, const char *id, bool allowed)
{
    adw_message_dialog_set_response_enabled(ADW_MESSAGE_DIALOG(gtk_widget_get_root(inside)), id,
                                            allowed);
}

void clv_show_error(ClvWindow *window, const char *heading, const GError *error)
{
    const ClvAnswer answers[] = {{"close", _("_Close"), ADW_RESPONSE_DEFAULT}, {}};
    g_autofree char *message = g_utf8_make_valid(error->message, -1);
    clv_ask(window, heading, message, nullptr, answers, nullptr, nullptr);
}

/* libadwaita leaves some of the About window's controls nameless. */
static void name_controls(GtkWidget *widget, const char *fallback)
{
    if (GTK_IS_BUTTON(widget) && !GTK_IS_WINDOW_CONTROLS(gtk_widget_get_parent(widget))) {
        gtk_accessible_reset_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
        const char *title =
            gtk_button_get_label(GTK_BUTTON(widget)) ?: gtk_widget_get_tooltip_text(widget);
        clv_name(widget, title ?: _("Go Back"));
    } else if (GTK_IS_LIST_BOX(widget) || GTK_IS_TEXT_VIEW(widget)) {
        clv_name(widget, fallback);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        name_controls(child, fallback);
}

void clv_show_about(GtkWindow *parent)
{
    /* Translators: your names, one on each line. */
    const char *translators = _("translator-credits");
    GtkWidget *about =
        g_object_new(ADW_TYPE_ABOUT_WINDOW, "transient-for", parent, "destroy-with-parent", TRUE,
                     "application-name", "Cleave", "application-icon", CLV_APP_ID, "version",
                     CLV_VERSION, "comments", _("A scene editor and BSP inspector"),
                     "developer-name", _("The Cleave contributors"), "translator-credits",
                     translators, "license-type", GTK_LICENSE_MIT_X11, nullptr);
    name_controls(about, _("About Cleave"));
    gtk_window_present(GTK_WINDOW(about));
}

static void close_page(ClvWindow *parent, const char *title)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (const GList *window = windows; window; window = window->next) {
        if (gtk_window_get_transient_for(window->data) == GTK_WINDOW(parent) &&
            g_strcmp0(gtk_window_get_title(window->data), title) == 0) {
            gtk_window_destroy(window->data);
            return;
        }
    }
}

AdwHeaderBar *clv_show_page(ClvWindow *parent, const char *title, GtkWidget *content, int width,
                            int height)
{
    close_page(parent, title);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), *bar = adw_header_bar_new();
    gtk_box_append(GTK_BOX(box), bar);
    gtk_box_append(GTK_BOX(box), content);
    gtk_widget_set_vexpand(content, TRUE);
    GtkWidget *window = g_object_new(ADW_TYPE_WINDOW, "title", title, "content", box,
                                     "transient-for", parent, "destroy-with-parent", TRUE,
                                     "default-width", width, "default-height", height, nullptr);
    /* Not the parent's own group, which is the parent: that would keep it alive once closed. */
    g_autoptr(GSimpleActionGroup) history = g_simple_action_group_new();
    g_action_map_add_action(G_ACTION_MAP(history),
                            g_action_map_lookup_action(G_ACTION_MAP(parent), "undo"));
    g_action_map_add_action(G_ACTION_MAP(history),
                            g_action_map_lookup_action(G_ACTION_MAP(parent), "redo"));
    gtk_widget_insert_action_group(window, "win", G_ACTION_GROUP(history));
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string("Escape|<Control>w"),
                         gtk_named_action_new("window.close")));
    gtk_widget_add_controller(window, keys);
    gtk_window_present(GTK_WINDOW(window));
    return ADW_HEADER_BAR(bar);
}
