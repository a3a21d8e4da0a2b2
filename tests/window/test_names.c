/* Every control of every page, menu and dialog has a name for screen readers. */
#include "ui.h"

static void check(const char *shown)
{
    clv_ui_wait(clv_ui_find(shown));
    clv_ui_settle();
    if (clv_ui_count_nameless() > 0)
        g_test_fail();
}

static void check_after(const char *action, const char *shown)
{
    clv_ui_action(action);
    check(shown);
}

static void check_dialog(const char *action, const char *shown)
{
    check_after(action, shown);
    clv_ui_keys("Escape");
    clv_ui_wait(!clv_ui_find(shown));
    clv_ui_focus("Cleave$");
}

static void test_pages(void)
{
    clv_ui_start_lesson("five-walls");
    clv_ui_action("win.diagram");
    check_after("win.select-node(0)", "*Why This Plane*");
    check_after("win.slivers", "Sort By");
    check_after("win.tree::octree", "Leaf Size");
    check_after("win.show-page::frame", "Field of View");
    check_after("win.show-page::problems", "No Problems");
    clv_ui_action("win.tool::shape");
    check_after("win.show-page::paint", "Repeat Every, y");

    clv_ui_action("win.tool::select");
    clv_ui_action("win.show-page::objects");
    clv_ui_press("Objects > Wall a");
    check("Corner 4, v");
    clv_ui_action("win.tool::light");
    clv_ui_click(clv_ui_within(clv_ui_rect("Plan"), 0.5, 0.5));
    check_after("win.show-page::objects", "Position, z");
    g_assert_null(clv_ui_find("Shear By*"));
    clv_ui_kill();
}

static void test_menus(void)
{
    static const char *const menus[][2] = {{"Main Menu", "About Cleave"},
                                           {"Recent Files*", "Showcase"},
                                           {"Edit", "Select All"},
                                           {"How the Tree Is Built", "Walls Only"},
                                           {"Overlays", "Textured Floors"},
                                           {"Height Range", "From Height"},
                                           {"Reference Image", "Choose an Image*"},
                                           {"Draw", "Ray Tracing"},
                                           {"View", "Face Normals"},
                                           {"3D > Camera", "Go to the Start"}};
    clv_ui_start_lesson("five-walls");
    for (size_t i = 0; i < G_N_ELEMENTS(menus); i++) {
        clv_ui_press(menus[i][0]);
        check(menus[i][1]);
        clv_ui_keys("Escape");
    }
    clv_ui_keys("alt+6 Menu");
    check("Paste Here");
    clv_ui_keys("Escape");
    clv_ui_quit();
}

static void test_dialogs(void)
{
    clv_ui_start_lesson("five-walls");
    check_dialog("win.preferences", "Flying Speed");
    check_dialog("win.shortcuts", "Search shortcuts");
    check_dialog("win.tune", "Candidates");
    check_dialog("win.compare", "*, Rays: *");
    check_dialog("win.lesson", "Note");
    check_dialog("app.about", "The Cleave contributors");
    check_dialog("win.open-path::missing.cleave", "The File Was Not Opened");

    clv_test_write("wedge.obj", "v 0 0 0\nv 2 0 0\nv 0 3 1\nf 1 2 3\n");
    clv_ui_action("win.import");
    clv_ui_choose_file("^Import Into", clv_test_path("wedge.obj"));
    check("Import “wedge.obj”");
    clv_ui_keys("Return");
    clv_ui_focus("•");
    check_dialog("win.new", "Save Changes?");
    clv_ui_kill();
}

int main(int argc, char **argv)
{
    clv_ui_init(&argc, &argv);
    g_test_add_func("/window/names/pages", test_pages);
    g_test_add_func("/window/names/menus", test_menus);
    g_test_add_func("/window/names/dialogs", test_dialogs);
    return g_test_run();
}
