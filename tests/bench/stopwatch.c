#include "stopwatch.h"

#include "base/job.h"

#include <unistd.h>

constexpr int HEARTBEAT_MS = 4;
/* Longer than the frame clock waits between two frames. */
constexpr int CALM_MS = 40;
constexpr int SCRATCH_SIDE = 2048;

static double cpu_ms(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double own_ms(const Stopwatch *watch)
{
    return cpu_ms(CLOCK_THREAD_CPUTIME_ID) - watch->compositing;
}

/* Rasterizes each drawing that is new in this frame, as any of GTK's renderers must. */
static void rasterize(Stopwatch *watch, GskRenderNode *root)
{
    static const cairo_user_data_key_t seen;
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, root);
    while (pending->len > 0) {
        GskRenderNode *node = g_ptr_array_steal_index(pending, pending->len - 1);
        const GskRenderNodeType type = gsk_render_node_get_node_type(node);
        for (guint i = 0; type == GSK_CONTAINER_NODE && i < gsk_container_node_get_n_children(node);
             i++)
            g_ptr_array_add(pending, gsk_container_node_get_child(node, i));
        if (type == GSK_TRANSFORM_NODE)
            g_ptr_array_add(pending, gsk_transform_node_get_child(node));
        else if (type == GSK_CLIP_NODE)
            g_ptr_array_add(pending, gsk_clip_node_get_child(node));
        else if (type == GSK_ROUNDED_CLIP_NODE)
            g_ptr_array_add(pending, gsk_rounded_clip_node_get_child(node));
        cairo_surface_t *drawing =
            type == GSK_CAIRO_NODE ? gsk_cairo_node_get_surface(node) : nullptr;
        if (!drawing || cairo_surface_get_user_data(drawing, &seen))
            continue;
        cairo_surface_set_user_data(drawing, &seen, watch, nullptr);
        cairo_t *cr = cairo_create(watch->scratch);
        gsk_render_node_draw(node, cr);
        cairo_destroy(cr);
        watch->drawn_at = clv_now_ms();
    }
}

/* Widgets keep their snapshots, so once they are taken here all that is left is GTK's. */
static gboolean before_render([[maybe_unused]] GSignalInvocationHint *hint,
                              [[maybe_unused]] guint count, const GValue *arguments, void *data)
{
    Stopwatch *watch = data;
    GtkWidget *window = GTK_WIDGET(gtk_native_get_for_surface(g_value_get_object(arguments)));
    GtkSnapshot *snapshot = gtk_snapshot_new();
    for (GtkWidget *child = gtk_widget_get_first_child(window); child;
         child = gtk_widget_get_next_sibling(child))
        gtk_widget_snapshot_child(window, child, snapshot);
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    if (node)
        rasterize(watch, node);
    watch->paint_began = cpu_ms(CLOCK_THREAD_CPUTIME_ID);
    return TRUE;
}

static guint render_signal(void)
{
    return g_signal_lookup("render", GDK_TYPE_SURFACE);
}

void stopwatch_init(Stopwatch *watch)
{
    *watch = (Stopwatch){
        .scratch = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SCRATCH_SIDE, SCRATCH_SIDE)};
    g_type_class_ref(GDK_TYPE_SURFACE);
    watch->hook = g_signal_add_emission_hook(render_signal(), 0, before_render, watch, nullptr);
}

void stopwatch_clear(Stopwatch *watch)
{
    g_signal_remove_emission_hook(render_signal(), watch->hook);
    cairo_surface_destroy(watch->scratch);
}

void stopwatch_begin(Stopwatch *watch)
{
    watch->input_at = clv_now_ms();
    watch->input_began = own_ms(watch);
}

void stopwatch_end(Stopwatch *watch)
{
    watch->hold = MAX(watch->hold, own_ms(watch) - watch->input_began);
}

static gboolean ring(void *timer)
{
    *(guint *)timer = 0;
    return G_SOURCE_REMOVE;
}

/* True if anything but the heartbeat ended it. */
static bool turn(Stopwatch *watch)
{
    guint heartbeat = g_timeout_add_full(G_PRIORITY_LOW, HEARTBEAT_MS, ring, &heartbeat, nullptr);
    const double began = own_ms(watch);
    watch->paint_began = 0;
    g_main_context_iteration(nullptr, TRUE);
    if (watch->paint_began > 0)
        watch->compositing += cpu_ms(CLOCK_THREAD_CPUTIME_ID) - watch->paint_began;
    watch->hold = MAX(watch->hold, own_ms(watch) - began);
    return heartbeat && g_source_remove(heartbeat);
}

void stopwatch_turn(Stopwatch *watch)
{
    turn(watch);
}

void stopwatch_run(Stopwatch *watch, double ms)
{
    do
        turn(watch);
    while (clv_now_ms() < watch->input_at + ms || g_main_context_pending(nullptr));
}

void stopwatch_done(Stopwatch *watch)
{
    watch->wait = MAX(watch->wait, clv_now_ms() - watch->input_at);
}

static bool others_sleep(void)
{
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, nullptr);
    for (const char *name; (name = g_dir_read_name(threads));) {
        g_autofree char *path = g_build_filename("/proc/self/task", name, "stat", nullptr);
        g_autofree char *status = nullptr;
        if (g_ascii_strtoll(name, nullptr, 10) != getpid() &&
            g_file_get_contents(path, &status, nullptr, nullptr) && !strstr(status, ") S "))
            return false;
    }
    return true;
}

void stopwatch_settle(Stopwatch *watch)
{
    for (double busy_at = clv_now_ms(); clv_now_ms() < busy_at + CALM_MS;)
        if (turn(watch) || !others_sleep())
            busy_at = clv_now_ms();
    watch->wait = MAX(watch->wait, watch->drawn_at - watch->input_at);
}

double stopwatch_idle(double ms)
{
    const double began = cpu_ms(CLOCK_PROCESS_CPUTIME_ID);
    guint timer = g_timeout_add((guint)ms, ring, &timer);
    while (timer)
        g_main_context_iteration(nullptr, TRUE);
    return cpu_ms(CLOCK_PROCESS_CPUTIME_ID) - began;
}
