/* The X server, the bus, the window manager and the program, and what the screen shows. */
#include "desktop.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <sys/prctl.h>
#include <sys/wait.h>

constexpr int64_t PATIENCE = 60 * G_TIME_SPAN_SECOND;
#define SCREEN ((ClvUiRect){0, 0, 1600, 1000})

static Display *display;
static GDBusConnection *bus;
static GPid program;

/* Nothing outlives a test that aborts. */
static void end_with_parent([[maybe_unused]] void *data)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

/* With `line`, waits for the first line that it prints. Its output would spoil the test's TAP. */
static GPid spawn(const char *const *argv, GSpawnFlags flags, char **line)
{
    g_autoptr(GError) error = nullptr;
    GPid child = 0;
    int out = -1;
    flags |= G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD;
    g_spawn_async_with_pipes(g_getenv("HOME"), (char **)argv, nullptr,
                             line ? flags : flags | G_SPAWN_STDOUT_TO_DEV_NULL, end_with_parent,
                             nullptr, &child, nullptr, line ? &out : nullptr, nullptr, &error);
    g_assert_no_error(error);
    if (line) {
        g_autoptr(GIOChannel) channel = g_io_channel_unix_new(out);
        g_assert_cmpint(g_io_channel_read_line(channel, line, nullptr, nullptr, nullptr), ==,
                        G_IO_STATUS_NORMAL);
        g_strchomp(*line);
    }
    return child;
}

/* A window may close between two questions about it. */
static int ignore_error([[maybe_unused]] Display *source, [[maybe_unused]] XErrorEvent *event)
{
    return 0;
}

/* The bytes of a property, or null. */
static void *read_property(Window window, const char *name)
{
    Atom type;
    int format;
    unsigned long count = 0, left;
    unsigned char *data = nullptr;
    if (XGetWindowProperty(display, window, XInternAtom(display, name, False), 0, 1024, False,
                           AnyPropertyType, &type, &format, &count, &left, &data) != Success)
        return nullptr;
    void *copy = count == 0 ? nullptr : g_memdup2(data, format == 32 ? sizeof(long) : count + 1);
    XFree(data);
    return copy;
}

static Window root_property(const char *name)
{
    g_autofree Window *window = read_property(DefaultRootWindow(display), name);
    return window ? *window : None;
}

static Window active_window(void)
{
    /* Openbox may go on naming a window that has gone. */
    const Window window = root_property("_NET_ACTIVE_WINDOW");
    XWindowAttributes attributes;
    return window != None && XGetWindowAttributes(display, window, &attributes) ? window : None;
}

static void start_servers(void)
{
    g_autofree char *number = nullptr, *address = nullptr;
    spawn((const char *[]){"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen",
                           "0", "1600x1000x24", nullptr},
          G_SPAWN_STDERR_TO_DEV_NULL, &number);
    g_autofree char *name = g_strconcat(":", number, nullptr);
    g_setenv("DISPLAY", name, true);
    display = XOpenDisplay(name);
    g_assert_nonnull(display);
    XSetErrorHandler(ignore_error);

    /* The registry that the bus starts must find the same bus, so its address is chosen here. */
    g_autofree char *id = g_uuid_string_random();
    g_autofree char *listen = g_strconcat("unix:abstract=cleave-test-", id, nullptr);
    g_setenv("DBUS_SESSION_BUS_ADDRESS", listen, true);
    g_setenv("AT_SPI_BUS_ADDRESS", listen, true);
    const char *bus_config = CLV_TEST_FOLDER "/bus.conf", *config = CLV_TEST_FOLDER "/openbox.xml";
    spawn((const char *[]){"dbus-daemon", "--nofork", "--print-address", "--config-file",
                           bus_config, "--address", listen, nullptr},
          G_SPAWN_STDERR_TO_DEV_NULL, &address);

    /* Openbox misses windows that appear while it starts. It runs this command when it is ready. */
    g_autofree char *ready = nullptr;
    spawn((const char *[]){"openbox", "--sm-disable", "--config-file", config, "--startup",
                           "echo ready", nullptr},
          G_SPAWN_STDERR_TO_DEV_NULL, &ready);
}

void clv_ui_init(int *argc, char ***argv)
{
    static const char *const settings[][2] = {
        {"GDK_BACKEND", "x11"},          {"GSK_RENDERER", "cairo"},
        {"GDK_DEBUG", "gl-disable"},     {"GDK_SCALE", "1"},
        {"GSETTINGS_BACKEND", "memory"}, {"GIO_USE_VFS", "local"},
        {"G_DEBUG", "fatal-criticals"},  {"GTK_A11Y", "atspi"},
        {"GTK_IM_MODULE", "simple"},     {"ADW_DISABLE_PORTAL", "1"},
    };
    clv_test_init(argc, argv);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        g_setenv(settings[i][0], settings[i][1], true);
    g_setenv("XDG_RUNTIME_DIR", g_getenv("HOME"), true);
    /* GTK's recent files and file chooser leak, and no suppression can name them: without frame
     * pointers every stack ends at g_malloc(). The editor's own tests look for leaks. A critical
     * raises SIGTRAP, for which ASan can print the stack. */
    g_autofree char *options =
        g_strconcat("detect_leaks=0:handle_sigtrap=1:", g_getenv("ASAN_OPTIONS"), nullptr);
    g_setenv("ASAN_OPTIONS", options, true);
    start_servers();
    g_autoptr(GError) error = nullptr;
    bus = g_bus_get_sync(G_BUS_TYPE_SESSION, nullptr, &error);
    g_assert_no_error(error);
}

GVariant *clv_ui_call(const char *owner, const char *path, const char *interface,
                      const char *method, GVariant *parameters)
{
    return g_dbus_connection_call_sync(bus, owner, path, interface, method, parameters, nullptr,
                                       G_DBUS_CALL_FLAGS_NO_AUTO_START,
                                       PATIENCE / G_TIME_SPAN_MILLISECOND, nullptr, nullptr);
}

static bool has_ended(void)
{
    int status = 0;
    if (program && waitpid(program, &status, WNOHANG) == program) {
        program = 0;
        if (status != 0)
            g_error("the program ended with the wait status %d", status);
    }
    return program == 0;
}

void clv_ui_pause(int64_t since, const char *awaited)
{
    has_ended();
    if (g_get_monotonic_time() - since > PATIENCE) {
        clv_ui_save_screen("failure.png");
        clv_ui_print_widgets();
        g_error("waited in vain at %s", awaited);
    }
    g_usleep(20 * G_TIME_SPAN_MILLISECOND);
}

void clv_ui_start(const char *file)
{
    g_assert_cmpint(program, ==, 0);
    (void)clv_test_path("."); /* so that the case's files are removed */
    clv_ui_wait(active_window() == None);
    program = spawn((const char *[]){CLV_TEST_PROGRAM, file, nullptr}, G_SPAWN_DEFAULT, nullptr);
    clv_ui_wait(active_window() != None);
}

void clv_ui_start_lesson(const char *name)
{
    g_autofree char *path =
        g_strdup_printf("%s/../../data/samples/lessons/%s.cleave", CLV_TEST_FOLDER, name);
    g_autofree char *text = nullptr;
    g_assert_true(g_file_get_contents(path, &text, nullptr, nullptr));
    clv_test_write("lesson.cleave", text);
    clv_ui_start("lesson.cleave");
    clv_ui_focus("^lesson.cleave");
    clv_ui_wait(clv_ui_find("nodes *"));
}

void clv_ui_await_exit(void)
{
    clv_ui_wait(has_ended());
}

void clv_ui_quit(void)
{
    clv_ui_action("app.quit");
    clv_ui_await_exit();
}

void clv_ui_kill(void)
{
    g_assert_false(has_ended());
    g_assert_no_errno(kill(program, SIGKILL));
    g_assert_cmpint(waitpid(program, nullptr, 0), ==, program);
    program = 0;
}

void clv_ui_keys_at_once(const char *keys)
{
    g_autofree char *command = g_strconcat("xdotool key ", keys, nullptr);
    g_assert_no_errno(kill(program, SIGSTOP));
    const bool has_run = g_spawn_command_line_sync(command, nullptr, nullptr, nullptr, nullptr);
    g_assert_no_errno(kill(program, SIGCONT));
    g_assert_true(has_run);
}

const char *clv_ui_title(void)
{
    return clv_ui_keep(read_property(active_window(), "_NET_WM_NAME")) ?: "";
}

char *clv_ui_window_path(void)
{
    return read_property(active_window(), "_GTK_WINDOW_OBJECT_PATH");
}

ClvUiRect clv_ui_window_rect(void)
{
    const Window window = active_window();
    XWindowAttributes attributes = {};
    Window child;
    ClvUiRect rect = {};
    if (XGetWindowAttributes(display, window, &attributes))
        XTranslateCoordinates(display, window, attributes.root, 0, 0, &rect.x, &rect.y, &child);
    rect.width = attributes.width;
    rect.height = attributes.height;
    return rect;
}

ClvFrame clv_ui_shot(ClvUiRect rect)
{
    XImage *image = XGetImage(display, DefaultRootWindow(display), rect.x, rect.y, rect.width,
                              rect.height, AllPlanes, ZPixmap);
    g_assert_nonnull(image);
    ClvFrame frame = clv_frame_new(rect.width, rect.height);
    for (int y = 0; y < rect.height; y++)
        memcpy(frame.pixels + (size_t)y * frame.stride,
               image->data + (size_t)y * image->bytes_per_line, rect.width * sizeof *frame.pixels);
    XDestroyImage(image);
    return frame;
}

double clv_ui_change(ClvUiRect rect, const ClvFrame *before)
{
    g_auto(ClvFrame) now = clv_ui_shot(rect);
    return clv_test_compare(&now, before, 8).wrong;
}

/* Whether each of its threads sleeps, so that no build or frame is under way. */
static bool is_asleep(void)
{
    g_autofree char *folder = g_strdup_printf("/proc/%d/task", program);
    g_autoptr(GDir) threads = g_dir_open(folder, 0, nullptr);
    for (const char *name; threads && (name = g_dir_read_name(threads));) {
        g_autofree char *path = g_build_filename(folder, name, "stat", nullptr);
        g_autofree char *status = nullptr;
        if (g_file_get_contents(path, &status, nullptr, nullptr) && !strstr(status, ") S "))
            return false;
    }
    return true;
}

void clv_ui_settle(void)
{
    const int64_t since = g_get_monotonic_time();
    for (int calm = 0; calm < 3; calm = is_asleep() ? calm + 1 : 0)
        clv_ui_pause(since, "the program to rest");
}

ClvFrame clv_ui_still_shot(ClvUiRect rect)
{
    ClvFrame frame = {};
    for (const int64_t since = g_get_monotonic_time();
         !frame.pixels || clv_ui_change(rect, &frame) > 0;) {
        clv_ui_pause(since, "a still picture");
        clv_frame_clear(&frame);
        frame = clv_ui_shot(rect);
        clv_ui_settle();
    }
    return frame;
}

void clv_ui_save_screen(const char *path)
{
    g_auto(ClvFrame) frame = clv_ui_shot(SCREEN);
    g_autoptr(GBytes) png = clv_frame_encode(&frame);
    g_file_set_contents(path, g_bytes_get_data(png, nullptr), (gssize)g_bytes_get_size(png),
                        nullptr);
}
