/* The files that were opened or saved lately, in the desktop's own list. */
#include "app/window.h"

constexpr int MAX_RECENT = 8;

void clv_window_note_recent(ClvWindow *self)
{
    const char *path = self->workspace->filing.path;
    g_autofree char *uri = path ? g_filename_to_uri(path, nullptr, nullptr) : nullptr;
    g_autofree char *type = path ? g_content_type_guess(path, nullptr, 0, nullptr) : nullptr;
    if (uri)
        gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri,
                                    &(GtkRecentData){.mime_type = type,
                                                     .app_name = (char *)CLV_APP_ID,
                                                     .app_exec = (char *)"cleave %u"});
}

static int compare_recent(const void *a, const void *b)
{
    return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                               gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

static void list_recent(GMenu *menu)
{
    GList *items =
        g_list_sort(gtk_recent_manager_get_items(gtk_recent_manager_get_default()), compare_recent);
    g_menu_remove_all(menu);
    for (const GList *item = items;
         item && g_menu_model_get_n_items(G_MENU_MODEL(menu)) < MAX_RECENT; item = item->next) {
        if (!gtk_recent_info_has_application(item->data, CLV_APP_ID) ||
            !gtk_recent_info_exists(item->data))
            continue;
        /* In a menu an underscore marks a mnemonic. */
        g_autoptr(GString) label = g_string_new(gtk_recent_info_get_display_name(item->data));
        g_string_replace(label, "_", "__", 0);
        g_autoptr(GMenuItem) entry = g_menu_item_new(label->str, nullptr);
        g_menu_item_set_action_and_target(entry, "win.open-path", "s",
                                          gtk_recent_info_get_uri(item->data));
        g_menu_append_item(menu, entry);
    }
    g_list_free_full(items, (GDestroyNotify)gtk_recent_info_unref);
}

void clv_follow_recent(GMenu *menu)
{
    g_signal_connect_object(gtk_recent_manager_get_default(), "changed", G_CALLBACK(list_recent),
                            menu, G_CONNECT_SWAPPED);
    list_recent(menu);
}
