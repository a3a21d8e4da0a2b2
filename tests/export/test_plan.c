/* The plan's pictures. */
#include "helpers.h"
#include "pictures.h"

constexpr uint32_t MARK = 0xff00ffU;

static uint32_t pixel_at(const ClvFrame *frame, const ClvPlanView *view, double x, double y)
{
    const ClvVec2 pixel =
        clv_scale2(clv_plan_to_pixel(view, clv_vec2(x, y)), (double)frame->width / view->width);
    return clv_test_pixel(frame, (int)pixel.x, (int)pixel.y);
}

static void test_whole_scene(void)
{
    g_autoptr(ClvWorld) world = world_of(HALL, false);
    g_auto(ClvFrame) frame =
        clv_test_read_png(write_export((ClvExport){.world = world}, CLV_WRITES_PLAN, "plan.png"));
    const uint32_t paper = clv_light_palette.paper & 0xffffff;
    g_assert_cmpint(frame.width, ==, frame.height);
    /* The hall lacks its north-east corner. */
    g_assert_cmphex(clv_test_pixel(&frame, 5, 5), ==, paper);
    g_assert_cmphex(clv_test_pixel(&frame, frame.width * 7 / 8, frame.height / 8), ==, paper);
    g_assert_cmphex(clv_test_pixel(&frame, frame.width / 8, frame.height / 16), !=, paper);
    g_assert_cmphex(clv_test_pixel(&frame, frame.width * 7 / 8, frame.height * 9 / 16), !=, paper);
}

static void check_overlays(const char *png, const ClvPlanView *view)
{
    g_auto(ClvFrame) frame = clv_test_read_png(png);
    g_assert_cmpint(frame.width * view->height, ==, frame.height * view->width);
    g_assert_cmphex(pixel_at(&frame, view, 130, 145), ==, MARK);
    g_assert_cmphex(pixel_at(&frame, view, 140, 30), ==, view->palette->accent & 0xffffff);
    g_assert_cmphex(pixel_at(&frame, view, 220, 200), ==, view->palette->paper & 0xffffff);
    const uint32_t tinted = pixel_at(&frame, view, 20, 140);
    g_assert_cmpuint(tinted >> 8 & 255, >, 200);
    g_assert_cmpuint(tinted >> 16, <, 50);
}

static void test_overlays(const void *name)
{
    g_autoptr(ClvWorld) world = world_of(HALL, false);
    const ClvPlanView view = {{128, 120}, 1, 400, 300, &clv_dark_palette};
    g_auto(ClvMarks) marks = {.tints.world = world};
    clv_fill_colors(&marks, &world->bsp->tree, 0xff00ff00);
    clv_overlay_add_line(&marks.overlay, clv_vec3(100, 145, 0), clv_vec3(150, 145, 0),
                         (ClvInk){0xff000000 | MARK, 1, 6});
    clv_marks_add_label(&marks, clv_vec3(80, 240, 0), 0, "<b>&");
    const ClvPose eye = {{{140, 30, 48}}, 90, 0};
    const char *path = write_export(
        (ClvExport){.world = world, .view = &view, .marks = &marks, .eye = &eye, .spread = 60},
        CLV_WRITES_PLAN, name);

    if (g_str_has_suffix(name, ".png")) {
        check_overlays(path, &view);
    } else if (g_str_has_suffix(name, ".svg") && needs_program("gdk-pixbuf-thumbnailer")) {
        run_command("gdk-pixbuf-thumbnailer -s 400 plan.svg shown.png");
        check_overlays(clv_test_path("shown.png"), &view);
    } else if (g_str_has_suffix(name, ".pdf") && needs_program("gs")) {
        run_command("gs -q -sDEVICE=png16m -r72 -o shown.png plan.pdf");
        check_overlays(clv_test_path("shown.png"), &view);
    }
}

static void test_no_extent(void)
{
    static const char *const scenes[] = {
        "'objects': []", "'objects': [{'type': 'light', 'position': [1, 2, 3]}]",
        "'objects': [{'type': 'polygon', 'vertices': [[0,0,0], [9,0,0], [0,0,9]]}]"};
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        g_autoptr(ClvWorld) world = world_of(scenes[i], false);
        for (size_t k = 0; k < clv_n_writers; k++) {
            g_autofree char *name = g_strconcat("out", clv_writers[k].extension, nullptr);
            if (clv_writers[k].writes & (CLV_WRITES_PLAN | CLV_WRITES_TREE))
                write_export((ClvExport){.world = world}, clv_writers[k].writes, name);
        }
    }
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/plan/whole-scene", test_whole_scene);
    g_test_add_data_func("/plan/png", "plan.png", test_overlays);
    g_test_add_data_func("/plan/svg", "plan.svg", test_overlays);
    g_test_add_data_func("/plan/pdf", "plan.pdf", test_overlays);
    g_test_add_func("/plan/no-extent", test_no_extent);
    return g_test_run();
}
