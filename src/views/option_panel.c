/* The controls of view options, and a form for some of them, which shows only those that make a
 * difference. */
#include "views/controls.h"

typedef struct {
    ClvPanel panel;
    GtkWidget *fields[CLV_N_OPTIONS]; /* null for those that it does not have */
} OptionPanel;

/* 0 leaves these to Cleave. */
static bool has_automatic(ClvOption option)
{
    return option == CLV_OPTION_NEAR || option == CLV_OPTION_FAR ||
           (option >= CLV_OPTION_INDEX_DEPTH && option <= CLV_OPTION_RESOLUTION);
}

static void refresh(void *panel, [[maybe_unused]] ClvChanges changes)
{
    const OptionPanel *self = panel;
    const ClvOptions *options = &self->panel.workspace->options;
    for (ClvOption option = 0; option < CLV_N_OPTIONS; option++) {
        GtkWidget *field = self->fields[option];
        if (!field)
            continue;
        gtk_widget_set_visible(GTK_IS_CHECK_BUTTON(field) ? field : gtk_widget_get_parent(field),
                               clv_option_applies(options, option));
        if (clv_options[option].n_choices > 0)
            gtk_drop_down_set_selected(GTK_DROP_DOWN(field), clv_option_choice(options, option));
        else if (clv_option_is_number(option))
            clv_number_set(field, has_automatic(option) && options->at[option] == 0
                                      ? (double)NAN
                                      : options->at[option]);
    }
}

void clv_set_option(void *panel, int option, double value)
{
    clv_workspace_set_option(((ClvPanel *)panel)->workspace, option, value);
}

GtkWidget *clv_option_check_new(ClvOption option)
{
    g_autofree char *action = g_strconcat("win.", clv_options[option].name, nullptr);
    GtkWidget *check = clv_check_button_new(_(clv_options[option].title));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(check), action);
    return check;
}

GtkWidget *clv_add_option_number(GtkWidget *box, ClvPanel *panel, ClvOption option, double step,
                                 ClvNumberFunc *changed)
{
    const char *title = _(clv_options[option].title);
    GtkWidget *field;
    clv_add_numbers(clv_add_to(box, clv_row_new(title)), panel, title, 1, step, changed, option,
                    &field);
    return field;
}

GtkWidget *clv_option_choice_new(ClvPanel *panel, ClvOption option)
{
    g_autofree const char **titles = g_new(const char *, clv_options[option].n_choices);
    for (int i = 0; i < clv_options[option].n_choices; i++)
        titles[i] = clv_option_choice_name(option, i).title;
    return clv_choice_new(panel, _(clv_options[option].title), titles, sizeof *titles,
                          clv_options[option].n_choices, clv_set_option, option);
}

GtkWidget *clv_option_panel_new(ClvWorkspace *workspace, const ClvOption *options, size_t count)
{
    static const ClvPanelKind kind = {sizeof(OptionPanel), CLV_CHANGED_OPTIONS, refresh, nullptr};
    GtkWidget *box = clv_box_new(GTK_ORIENTATION_VERTICAL, 4, nullptr);
    OptionPanel *self = clv_panel_attach(&kind, box, workspace);
    for (size_t i = 0; i < count; i++) {
        const ClvOption option = options[i];
        GtkWidget **field = &self->fields[option];
        const bool is_length = option == CLV_OPTION_CELL_HEIGHT ||
                               option == CLV_OPTION_ORTHO_HEIGHT || option == CLV_OPTION_FAR;
        if (clv_options[option].n_choices > 0)
            gtk_widget_set_hexpand(*field = clv_add_to(
                                       clv_add_to(box, clv_row_new(_(clv_options[option].title))),
                                       clv_option_choice_new(&self->panel, option)),
                                   TRUE);
        else if (clv_option_is_number(option))
            *field =
                clv_add_option_number(box, &self->panel, option, is_length ? 0 : 1, clv_set_option);
        else
            *field = clv_add_to(box, clv_option_check_new(option));
        if (has_automatic(option)) {
            gtk_entry_set_placeholder_text(GTK_ENTRY(*field), _("automatic"));
            clv_set_tooltip(*field, _("Enter 0 to let Cleave choose"));
        }
    }
    return box;
}
