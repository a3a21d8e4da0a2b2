#include "editor/watch.h"

#include <gio/gio.h>

/* A program writes a file in several steps, and only the last is worth reading. */
constexpr int QUIET_MS = 250;

struct ClvWatch {
    ClvWatchFunc *changed;
    void *data;
    GHashTable *monitors; /* by folder, so that a file is still seen after it is replaced */
    GHashTable *paths, *touched;
    guint timer;
};

static GHashTable *new_path_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
}

static gboolean on_quiet(void *data)
{
    ClvWatch *watch = data;
    g_autoptr(GHashTable) touched = watch->touched;
    g_autofree const char **paths = (const char **)g_hash_table_get_keys_as_array(touched, nullptr);
    watch->touched = new_path_set();
    watch->timer = 0;
    for (const char **path = paths; *path; path++)
        watch->changed(watch->data, *path);
    return G_SOURCE_REMOVE;
}

static void on_event([[maybe_unused]] GFileMonitor *monitor, GFile *file,
                     [[maybe_unused]] GFile *other, GFileMonitorEvent event, ClvWatch *watch)
{
    if (event == G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED ||
        !g_hash_table_contains(watch->paths, g_file_peek_path(file)))
        return;
    g_hash_table_add(watch->touched, g_file_get_path(file));
    g_clear_handle_id(&watch->timer, g_source_remove);
    watch->timer = g_timeout_add(QUIET_MS, on_quiet, watch);
}

static void stop_monitor(void *monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

ClvWatch *clv_watch_new(ClvWatchFunc *changed, void *data)
{
    ClvWatch *watch = g_new(ClvWatch, 1);
    *watch = (ClvWatch){changed,
                        data,
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, stop_monitor),
                        new_path_set(),
                        new_path_set(),
                        0};
    return watch;
}

void clv_watch_free(ClvWatch *watch)
{
    clv_watch_reset(watch);
    g_hash_table_unref(watch->monitors);
    g_hash_table_unref(watch->paths);
    g_hash_table_unref(watch->touched);
    g_free(watch);
}

void clv_watch_add(ClvWatch *watch, const char *path)
{
    if (g_hash_table_contains(watch->paths, path))
        return;
    g_hash_table_add(watch->paths, g_strdup(path));
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_hash_table_contains(watch->monitors, folder))
        return;
    g_autoptr(GFile) file = g_file_new_for_path(folder);
    GFileMonitor *monitor = g_file_monitor_directory(file, G_FILE_MONITOR_NONE, nullptr, nullptr);
    if (!monitor)
        return;
    g_signal_connect(monitor, "changed", G_CALLBACK(on_event), watch);
    g_hash_table_insert(watch->monitors, g_steal_pointer(&folder), monitor);
}

void clv_watch_reset(ClvWatch *watch)
{
    g_clear_handle_id(&watch->timer, g_source_remove);
    g_hash_table_remove_all(watch->monitors);
    g_hash_table_remove_all(watch->paths);
    g_hash_table_remove_all(watch->touched);
}
