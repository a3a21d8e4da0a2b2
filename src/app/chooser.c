/* The file chooser: where it starts, what it lists, and the extension of a saved file. */
#include "app/dialogs.h"
#include "io/paths.h"

#include <glib/gstdio.h>

typedef struct {
    ClvWindow *window;
    ClvChosen *chosen;
    const void *tag;
    char extension[16]; /* that a saved file must have */
    char path[];
} Choice;

static void on_replace(ClvWindow *window, const char *id, void *data)
{
    const Choice *choice = data;
    const char *const paths[] = {choice->path, nullptr};
    choice->chosen(window, g_str_equal(id, "replace") ? paths : nullptr, choice->tag);
}

/* The chooser asked about the name as it was typed, so the completed one needs asking too. */
static void complete_name(const Choice *choice, const char *typed)
{
    const size_t size = strlen(typed) + sizeof choice->extension;
    g_autofree Choice *completed = g_malloc(sizeof *completed + size);
    *completed = *choice;
    g_snprintf(completed->path, size, "%s%s", typed, choice->extension);
    if (!g_file_test(completed->path, G_FILE_TEST_EXISTS)) {
        on_replace(choice->window, "replace", completed);
        return;
    }
    const ClvAnswer answers[] = {{"cancel", _("_Cancel"), ADW_RESPONSE_DEFAULT},
                                 {"replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE},
                                 {}};
    g_autofree char *name = g_filename_display_basename(completed->path);
    g_autofree char *body = g_strdup_printf(_("A file named “%s” is already there."), name);
    clv_ask(choice->window, _("Replace the File?"), body, nullptr, answers, on_replace,
            g_steal_pointer(&completed));
}

static void on_chosen(GtkFileChooser *chooser, int response, const Choice *choice)
{
    [[maybe_unused]] g_autoptr(GtkNativeDialog) held = g_steal_pointer(&choice->window->chooser);
    g_autoptr(GListModel) files =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files(chooser) : nullptr;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (guint i = 0; files && i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        if (g_file_peek_path(file))
            g_ptr_array_add(paths, g_file_get_path(file));
        else
            clv_workspace_tell(choice->window->workspace,
                               _("Cleave works only with files on this computer"));
    }
    if (paths->len > 0 && choice->extension[0]) {
        g_autofree char *folder = g_path_get_dirname(paths->pdata[0]);
        g_settings_set(choice->window->settings, "save-folder", "^ay", folder);
    }
    if (paths->len == 0)
        choice->chosen(choice->window, nullptr, choice->tag);
    else if (choice->extension[0] && !clv_path_has_extension(paths->pdata[0], choice->extension))
        complete_name(choice, paths->pdata[0]);
    else
        choice->chosen(choice->window, (const char *const *)paths->pdata, choice->tag);
}

static void add_filters(GtkFileChooser *dialog, const ClvChooser *chooser)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new(), all = gtk_file_filter_new();
    g_auto(GStrv) extensions = g_strsplit(chooser->extensions, " ", -1);
    gtk_file_filter_set_name(filter, chooser->filter_title);
    for (char **extension = extensions; *extension; extension++)
        gtk_file_filter_add_suffix(filter, *extension + 1);
    gtk_file_filter_set_name(all, _("All files"));
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(dialog, filter);
    gtk_file_chooser_add_filter(dialog, all);
}

/* The scene's own folder, unless that is a game's or cannot be saved to. Null leaves it to GTK. */
static char *first_folder(const ClvWindow *window, bool for_saving)
{
    const ClvFiling *filing = &window->workspace->filing;
    g_autofree char *own = filing->path ? g_path_get_dirname(filing->path) : nullptr,
                    *last = nullptr;
    if (!for_saving || (own && filing->can_save && g_access(own, W_OK) == 0))
        return g_steal_pointer(&own);
    g_settings_get(window->settings, "save-folder", "^ay", &last);
    return g_strdup(g_access(last, W_OK) == 0 ? last : g_get_home_dir());
}

void clv_choose_files(ClvWindow *window, const ClvChooser *chooser, ClvChosen *chosen,
                      const void *tag)
{
    if (window->chooser)
        return;
    window->chooser = GTK_NATIVE_DIALOG(gtk_file_chooser_native_new(
        chooser->title, chooser->over ?: GTK_WINDOW(window), chooser->action, nullptr, nullptr));
    GtkFileChooser *dialog = GTK_FILE_CHOOSER(window->chooser);
    Choice *choice = g_new(Choice, 1);
    *choice = (Choice){window, chosen, tag, ""};
    if (chooser->extensions)
        add_filters(dialog, chooser);
    g_autofree char *path = first_folder(window, chooser->action == GTK_FILE_CHOOSER_ACTION_SAVE);
    g_autoptr(GFile) folder = path ? g_file_new_for_path(path) : nullptr;
    if (folder)
        gtk_file_chooser_set_current_folder(dialog, folder, nullptr);
    if (chooser->action == GTK_FILE_CHOOSER_ACTION_SAVE) {
        g_autofree char *name = g_strconcat(chooser->name, chooser->extensions, nullptr);
        g_strlcpy(choice->extension, chooser->extensions, sizeof choice->extension);
        gtk_file_chooser_set_current_name(dialog, name);
    } else {
        gtk_file_chooser_set_select_multiple(dialog, chooser->many);
    }
    g_object_set_data_full(G_OBJECT(dialog), "clv-choice", choice, g_free);
    g_signal_connect(dialog, "response", G_CALLBACK(on_chosen), choice);
    /* A portal's chooser would outlive the window, and answer one that is gone. */
    g_signal_connect_object(window, "unrealize", G_CALLBACK(gtk_native_dialog_hide), dialog,
                            G_CONNECT_SWAPPED);
    gtk_native_dialog_set_modal(window->chooser, TRUE);
    gtk_native_dialog_show(window->chooser);
}
