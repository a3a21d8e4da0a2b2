#include "views/scrolling.h"

#include "views/panel.h"

constexpr double ZOOM_PER_NOTCH = 1.2;
constexpr int PIXELS_PER_NOTCH = 24;

typedef struct {
    GtkWidget *widget;
    ClvScrolled *scrolled;
    double pinched; /* the factor so far */
} Listener;

double clv_scroll_zoom(const ClvScroll *scroll)
{
    return pow(ZOOM_PER_NOTCH, scroll->notches);
}

static gboolean on_scroll(GtkEventControllerScroll *controller, double dx, double dy,
                          const Listener *listener)
{
    GdkDevice *device =
        gtk_event_controller_get_current_event_device(GTK_EVENT_CONTROLLER(controller));
    const bool in_pixels =
        gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE;
    /* X11 counts a trackpad's movement in notches too. */
    const bool fingers =
        in_pixels || (device && gdk_device_get_source(device) == GDK_SOURCE_TOUCHPAD);
    const ClvVec2 pixels = clv_scale2(clv_vec2(-dx, -dy), in_pixels ? 1 : PIXELS_PER_NOTCH);
    ClvScroll scroll = {.modifiers = clv_modifiers_of(controller)};
    if (fingers && !(scroll.modifiers & CLV_CONTROL))
        scroll.slide = pixels;
    else
        scroll.notches = pixels.y / PIXELS_PER_NOTCH;
    listener->scrolled(listener->widget, &scroll);
    return TRUE;
}

static void on_pinch_begin(Listener *listener)
{
    listener->pinched = 1;
}

static void on_pinch(Listener *listener, double factor)
{
    if (!(factor > 0))
        return;
    const ClvScroll scroll = {.notches = log(factor / listener->pinched) / log(ZOOM_PER_NOTCH)};
    listener->pinched = factor;
    listener->scrolled(listener->widget, &scroll);
}

void clv_listen_to_scrolling(GtkWidget *widget, ClvScrolled *scrolled)
{
    Listener *listener = g_memdup2(&(Listener){widget, scrolled, 1}, sizeof *listener);
    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    GtkGesture *pinch = gtk_gesture_zoom_new();
    g_object_set_data_full(G_OBJECT(widget), "clv-scrolling", listener, g_free);
    g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), listener);
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_begin), listener);
    g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), listener);
    gtk_widget_add_controller(widget, scroll);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(pinch));
}
