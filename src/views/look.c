#include "views/look.h"

#ifdef GDK_WINDOWING_X11
#include <gdk/x11/gdkx.h>
#endif
#ifdef GDK_WINDOWING_WAYLAND
#include "pointer-constraints-unstable-v1.h"
#include "relative-pointer-unstable-v1.h"

#include <gdk/wayland/gdkwayland.h>
#endif

struct ClvLook {
    GtkWidget *widget;
    ClvVec2 dragged; /* as of the last call */
#ifdef GDK_WINDOWING_X11
    Display *x11; /* or null */
    Window window;
    int home_x, home_y; /* of the press, since the pointer may be further on by now */
    bool is_over;       /* all motion up to the release has been taken */
#endif
#ifdef GDK_WINDOWING_WAYLAND
    struct zwp_pointer_constraints_v1 *constraints;
    struct zwp_relative_pointer_manager_v1 *manager;
    struct zwp_locked_pointer_v1 *lock;
    struct zwp_relative_pointer_v1 *relative; /* or null */
    ClvVec2 moved;
#endif
};

#ifdef GDK_WINDOWING_X11
/* Finds the pointer, unless the button is up. Then it is the user's again, though its release may
 * still be unread. */
static bool find_held_pointer(const ClvLook *look, int *x, int *y)
{
    Window root, child;
    int root_x, root_y;
    unsigned buttons;
    return XQueryPointer(look->x11, look->window, &root, &child, &root_x, &root_y, x, y,
                         &buttons) &&
           buttons & Button3Mask;
}

/* The warp is relative, so that motion between the query and the warp is not lost. */
static ClvVec2 take_x11(ClvLook *look)
{
    int x, y;
    if (!find_held_pointer(look, &x, &y) || (x == look->home_x && y == look->home_y))
        return clv_vec2(0, 0);
    const ClvVec2 moved = clv_vec2(x - look->home_x, y - look->home_y);
    XWarpPointer(look->x11, None, None, 0, 0, 0, 0, look->home_x - x, look->home_y - y);
    /* A release that came before the warp would report this motion again. */
    look->is_over = !find_held_pointer(look, &x, &y);
    return clv_scale2(moved, 1.0 / gtk_widget_get_scale_factor(look->widget));
}
#endif

#ifdef GDK_WINDOWING_WAYLAND
static void on_global(void *data, struct wl_registry *registry, uint32_t name,
                      const char *interface, [[maybe_unused]] uint32_t version)
{
    ClvLook *look = data;
    if (g_str_equal(interface, zwp_pointer_constraints_v1_interface.name))
        look->constraints =
            wl_registry_bind(registry, name, &zwp_pointer_constraints_v1_interface, 1);
    else if (g_str_equal(interface, zwp_relative_pointer_manager_v1_interface.name))
        look->manager =
            wl_registry_bind(registry, name, &zwp_relative_pointer_manager_v1_interface, 1);
}

static void on_global_removed([[maybe_unused]] void *data,
                              [[maybe_unused]] struct wl_registry *registry,
                              [[maybe_unused]] uint32_t name)
{
}

static void on_relative_motion(void *data, [[maybe_unused]] struct zwp_relative_pointer_v1 *pointer,
                               [[maybe_unused]] uint32_t time_high,
                               [[maybe_unused]] uint32_t time_low, wl_fixed_t dx, wl_fixed_t dy,
                               [[maybe_unused]] wl_fixed_t raw_dx,
                               [[maybe_unused]] wl_fixed_t raw_dy)
{
    ClvLook *look = data;
    look->moved = clv_add2(look->moved, clv_vec2(wl_fixed_to_double(dx), wl_fixed_to_double(dy)));
}

/* The round trip has a queue of its own, so that it does not dispatch GTK's events under GTK. */
static void bind_globals(ClvLook *look, struct wl_display *display)
{
    static const struct wl_registry_listener listener = {on_global, on_global_removed};
    struct wl_event_queue *queue = wl_display_create_queue(display);
    struct wl_display *wrapper = wl_proxy_create_wrapper(display);
    wl_proxy_set_queue((struct wl_proxy *)wrapper, queue);
    struct wl_registry *registry = wl_display_get_registry(wrapper);
    wl_registry_add_listener(registry, &listener, look);
    wl_display_roundtrip_queue(display, queue);
    if (look->constraints)
        wl_proxy_set_queue((struct wl_proxy *)look->constraints, nullptr);
    if (look->manager)
        wl_proxy_set_queue((struct wl_proxy *)look->manager, nullptr);
    wl_registry_destroy(registry);
    wl_proxy_wrapper_destroy(wrapper);
    wl_event_queue_destroy(queue);
}

static void lock_wayland(ClvLook *look, GdkDisplay *display)
{
    static const struct zwp_relative_pointer_v1_listener listener = {on_relative_motion};
    struct wl_pointer *pointer = gdk_wayland_device_get_wl_pointer(
        gdk_seat_get_pointer(gdk_display_get_default_seat(display)));
    GdkSurface *surface = gtk_native_get_surface(gtk_widget_get_native(look->widget));
    bind_globals(look, gdk_wayland_display_get_wl_display(display));
    if (!pointer || !look->constraints || !look->manager)
        return;
    look->relative = zwp_relative_pointer_manager_v1_get_relative_pointer(look->manager, pointer);
    zwp_relative_pointer_v1_add_listener(look->relative, &listener, look);
    look->lock = zwp_pointer_constraints_v1_lock_pointer(
        look->constraints, gdk_wayland_surface_get_wl_surface(surface), pointer, nullptr,
        ZWP_POINTER_CONSTRAINTS_V1_LIFETIME_ONESHOT);
}
#endif

ClvLook *clv_look_begin(GtkWidget *widget, [[maybe_unused]] GdkEvent *press)
{
    ClvLook *look = g_new0(ClvLook, 1);
    [[maybe_unused]] GdkDisplay *display = gtk_widget_get_display(widget);
    look->widget = widget;
    gtk_widget_set_cursor_from_name(widget, "none");
#ifdef GDK_WINDOWING_X11
    double x, y;
    if (GDK_IS_X11_DISPLAY(display) && gdk_event_get_position(press, &x, &y)) {
        look->x11 = gdk_x11_display_get_xdisplay(display);
        look->window = gdk_x11_surface_get_xid(gdk_event_get_surface(press));
        look->home_x = (int)(x * gtk_widget_get_scale_factor(widget));
        look->home_y = (int)(y * gtk_widget_get_scale_factor(widget));
    }
#endif
#ifdef GDK_WINDOWING_WAYLAND
    if (GDK_IS_WAYLAND_DISPLAY(display))
        lock_wayland(look, display);
#endif
    return look;
}

void clv_look_end(ClvLook *look)
{
#ifdef GDK_WINDOWING_WAYLAND
    g_clear_pointer(&look->lock, zwp_locked_pointer_v1_destroy);
    g_clear_pointer(&look->relative, zwp_relative_pointer_v1_destroy);
    g_clear_pointer(&look->constraints, zwp_pointer_constraints_v1_destroy);
    g_clear_pointer(&look->manager, zwp_relative_pointer_manager_v1_destroy);
#endif
    gtk_widget_set_cursor(look->widget, nullptr);
    g_free(look);
}

ClvVec2 clv_look_take(ClvLook *look, ClvVec2 dragged, [[maybe_unused]] bool is_release)
{
#ifdef GDK_WINDOWING_X11
    if (look->is_over)
        return clv_vec2(0, 0);
    if (look->x11)
        return is_release ? dragged : take_x11(look);
#endif
#ifdef GDK_WINDOWING_WAYLAND
    if (look->relative)
        dragged = look->moved;
#endif
    const ClvVec2 moved = clv_sub2(dragged, look->dragged);
    look->dragged = dragged;
    return moved;
}
