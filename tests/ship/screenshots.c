/* Takes the docs' pictures from the real window. build-aux/screenshots runs it. */
#include "desktop.h"

static const char *folder;

static void take(const char *name)
{
    const ClvUiRect window = clv_ui_window_rect();
    clv_ui_move(clv_vec2(0, 0));
    g_auto(ClvFrame) frame = clv_ui_still_shot(window);
    g_autoptr(GBytes) png = clv_frame_encode(&frame);
    g_autofree char *path = g_build_filename(folder, name, nullptr);
    g_assert_true(g_file_set_contents(path, g_bytes_get_data(png, nullptr),
                                      (gssize)g_bytes_get_size(png), nullptr));
    clv_ui_kill();
}

static void start(void)
{
    clv_ui_start(nullptr);
    clv_ui_focus("^showcase");
    clv_ui_wait(clv_ui_find("nodes *"));
}

static void take_showcase(void)
{
    start();
    clv_ui_action("app.style::dark");
    clv_ui_action("win.select-node(0)");
    /* The status bar should not show the first frame's time, which includes the textures. */
    clv_ui_settle();
    clv_ui_action("win.child-node(1)");
    g_usleep(G_USEC_PER_SEC);
    take("screenshot.png");
}

static void take_inspector(void)
{
    start();
    clv_ui_action("win.open-sample::lessons/five-walls");
    clv_ui_wait(clv_ui_find("nodes 6*"));
    clv_ui_action("win.step(1000)");
    clv_ui_calibrate();
    clv_ui_click(clv_ui_plan(-128, 72));
    clv_ui_wait(clv_ui_find("Fragment d2*"));
    take("inspecting.png");
}

static void take_tutorial(void)
{
    static const struct {
        const char *tool, *bottom, *top;
        double x0, y0, x1, y1;
    } parts[] = {
        {"win.tool::room", "0", "192", -256, -192, 256, 192},
        {"win.tool::block", "0", "192", 128, 96, 160, 128},
        {"win.tool::room", "-96", "0", -64, -192, 64, 192},
        {"win.tool::block", "-16", "0", -64, -32, 64, 32},
        {"win.tool::shape", "-96", "0", 0, -64, 64, -192},
        {"win.tool::room", "0", "192", -256, 224, 256, 320},
        {"win.tool::room", "48", "128", -224, 192, -128, 224},
    };
    start();
    clv_ui_action("win.new");
    clv_ui_calibrate();
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        clv_ui_action(parts[i].tool);
        clv_ui_fill("Bottom", parts[i].bottom);
        clv_ui_fill("Top", parts[i].top);
        clv_ui_stroke(parts[i].x0, parts[i].y0, parts[i].x1, parts[i].y1);
    }
    clv_ui_keys("c");
    clv_ui_stroke(-192, 0, -96, 0);
    clv_ui_keys("n k");
    clv_ui_press("Materials > brick");
    clv_ui_move(clv_ui_within(clv_ui_rect("Viewport"), 0.5, 0.45));
    clv_ui_input("keydown shift click 1 keyup shift");
    clv_ui_press("Materials > flagstones");
    clv_ui_click(clv_ui_plan(-160, -96));
    clv_ui_press("Materials > planks");
    clv_ui_click(clv_ui_plan(0, 0));
    take("tutorial.png");
}

int main(int argc, char **argv)
{
    clv_ui_init(&argc, &argv);
    g_assert_cmpint(argc, ==, 2);
    folder = argv[1];
    g_test_add_func("/screenshots/showcase", take_showcase);
    g_test_add_func("/screenshots/inspector", take_inspector);
    g_test_add_func("/screenshots/tutorial", take_tutorial);
    return g_test_run();
}
