#include "test_monkey.h"

#define PORTAL_PATH "/org/freedesktop/portal/desktop"
constexpr int64_t CHOOSING_TIME = 200 * G_TIME_SPAN_MILLISECOND;
#define ARGUMENTS "<arg type='s'/><arg type='s'/><arg type='a{sv}'/><arg type='o' direction='out'/>"

static const char interface[] = "<node><interface name='org.freedesktop.portal.FileChooser'>"
                                "<method name='OpenFile'>" ARGUMENTS "</method>"
                                "<method name='SaveFile'>" ARGUMENTS "</method>"
                                "<property name='version' type='u' access='read'/>"
                                "</interface></node>";

static const char *_Atomic chosen;
static _Atomic int count;

static GVariant *response_to(GVariant *options)
{
    const char *path = chosen, *name = nullptr;
    if (!path)
        return g_variant_new_parsed("(uint32 1, {'uris': <@as []>})");
    g_variant_lookup(options, "current_name", "&s", &name);
    g_autofree char *base = g_path_get_basename(name ?: path);
    g_autofree char *saved = g_build_filename(g_get_home_dir(), base, nullptr);
    g_autofree char *uri = g_filename_to_uri(name ? saved : path, nullptr, nullptr);
    return g_variant_new_parsed("(uint32 0, {'uris': <[%s]>})", uri);
}

static void on_call(GDBusConnection *bus, const char *sender, [[maybe_unused]] const char *path,
                    [[maybe_unused]] const char *name, [[maybe_unused]] const char *method,
                    GVariant *parameters, GDBusMethodInvocation *call, [[maybe_unused]] void *data)
{
    g_autoptr(GVariant) options = g_variant_get_child_value(parameters, 2);
    const char *token = "none";
    g_variant_lookup(options, "handle_token", "&s", &token);
    g_autofree char *caller = g_strdelimit(g_strdup(sender + 1), ".", '_');
    g_autofree char *request = g_strdup_printf(PORTAL_PATH "/request/%s/%s", caller, token);
    g_autofree char *destination = g_strdup(sender);
    GVariant *response = response_to(options);
    g_dbus_method_invocation_return_value(call, g_variant_new("(o)", request));
    /* GTK 4.22 raises a critical if a chooser is answered before it has read its folder. */
    g_usleep(CHOOSING_TIME);
    g_dbus_connection_emit_signal(bus, destination, request, "org.freedesktop.portal.Request",
                                  "Response", response, nullptr);
    count++;
}

static GVariant *on_get([[maybe_unused]] GDBusConnection *bus, [[maybe_unused]] const char *sender,
                        [[maybe_unused]] const char *path, [[maybe_unused]] const char *name,
                        [[maybe_unused]] const char *property, [[maybe_unused]] GError **error,
                        [[maybe_unused]] void *data)
{
    return g_variant_new_uint32(4);
}

/* In a thread, since the program may ask while the test waits for it. */
static void *serve(void *context)
{
    for (;;)
        g_main_context_iteration(context, TRUE);
    return nullptr;
}

void clv_portal_start(void)
{
    static const GDBusInterfaceVTable table = {.method_call = on_call, .get_property = on_get};
    g_autoptr(GDBusConnection) bus = g_bus_get_sync(G_BUS_TYPE_SESSION, nullptr, nullptr);
    g_autoptr(GDBusNodeInfo) node = g_dbus_node_info_new_for_xml(interface, nullptr);
    g_setenv("GDK_DEBUG", "gl-disable,portals", true);

    GMainContext *context = g_main_context_new();
    g_main_context_push_thread_default(context);
    g_assert_cmpuint(g_dbus_connection_register_object(bus, PORTAL_PATH, node->interfaces[0],
                                                       &table, nullptr, nullptr, nullptr),
                     >, 0);
    g_main_context_pop_thread_default(context);
    g_thread_unref(g_thread_new("portal", serve, context));
    g_autoptr(GVariant) reply =
        clv_ui_call("org.freedesktop.DBus", "/", "org.freedesktop.DBus", "RequestName",
                    g_variant_new("(su)", "org.freedesktop.portal.Desktop", 0));
    g_assert_nonnull(reply);
}

void clv_portal_choose(const char *path)
{
    chosen = path;
}

int clv_portal_count(void)
{
    return count;
}
