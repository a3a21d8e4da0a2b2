/* Opening, saving, drafts and files that change. */
#include "desk.h"
#include "editor/materials.h"

#include <glib/gstdio.h>
#include <sys/prctl.h>

static void keep_error(void *place, const GError *error)
{
    *(GError **)place = error ? g_error_copy(error) : nullptr;
}

static GError *try_open(ClvWorkspace *desk, ClvOpenMode mode, const char *path, const char *origin)
{
    GError *error = nullptr;
    clv_filing_open(desk, &(ClvOpenRequest){mode, path, origin, .bytes = nullptr}, keep_error,
                    &error);
    clv_desk_settle(desk);
    return error;
}

static GError *try_save(ClvWorkspace *desk, const char *name, bool overwrite)
{
    GError *error = nullptr;
    clv_filing_save(desk, clv_test_path(name), overwrite, keep_error, &error);
    clv_desk_settle(desk);
    return error;
}

static const char *write_hall(const char *name)
{
    return clv_test_write(name, clv_test_scene_text("'objects': [" CLV_HALL "]"));
}

static ClvWorkspace *open_desk(const char *path)
{
    ClvWorkspace *desk = clv_desk_new("");
    g_assert_null(try_open(desk, CLV_OPEN_FILE, path, nullptr));
    return desk;
}

static void edit(ClvWorkspace *desk)
{
    clv_desk_run(desk, "save-camera");
}

static uint32_t count_objects(const char *path)
{
    g_autoptr(ClvScene) scene = clv_test_open(path);
    return scene->objects.count;
}

/* The objects in the only draft, or 0. */
static uint32_t count_drafted(void)
{
    g_autofree char *path =
        g_build_filename(g_get_home_dir(), ".local/state/cleave/drafts", nullptr);
    g_autoptr(GDir) folder = g_dir_open(path, 0, nullptr);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *file = g_build_filename(path, name, nullptr);
        if (g_str_has_suffix(name, ".cleave"))
            return count_objects(file);
    }
    return 0;
}

static void test_modified(void)
{
    ClvWorkspace *desk = open_desk(write_hall("a.cleave"));
    g_assert_false(clv_filing_is_modified(desk));
    edit(desk);
    g_assert_true(clv_filing_is_modified(desk));
    g_assert_null(try_save(desk, "a.cleave", false));
    g_assert_false(clv_filing_is_modified(desk));
    clv_workspace_travel(desk, CLV_UNDO);
    g_assert_true(clv_filing_is_modified(desk));
    clv_workspace_travel(desk, CLV_REDO);
    g_assert_false(clv_filing_is_modified(desk));

    /* As many steps as were saved, but other ones. */
    clv_workspace_travel(desk, CLV_UNDO);
    edit(desk);
    g_assert_true(clv_filing_is_modified(desk));

    clv_filing_save(desk, desk->filing.path, false, nullptr, nullptr);
    edit(desk);
    clv_desk_settle(desk);
    g_assert_true(clv_filing_is_modified(desk));
}

static void test_failures(void)
{
    ClvWorkspace *desk = open_desk(write_hall("a.cleave"));
    edit(desk);
    g_autoptr(GError) unsaved = try_save(desk, "a.cleave/b.cleave", true);
    clv_assert_contains(unsaved->message, "b.cleave");
    g_autoptr(GError) unread =
        try_open(desk, CLV_OPEN_FILE, clv_test_write("c.cleave", "{"), nullptr);
    clv_assert_contains(unread->message, "c.cleave");
    g_assert_true(clv_filing_is_modified(desk));
    g_assert_cmpstr(desk->filing.title, ==, "a.cleave");
    clv_desk_wait(count_drafted() == 2);
}

static void test_changed_by_another(void)
{
    ClvWorkspace *desk = open_desk(write_hall("a.cleave"));
    edit(desk);
    const char *theirs = clv_test_scene_text("'objects': []");
    clv_test_write("a.cleave", theirs);
    g_autoptr(GError) error = try_save(desk, "a.cleave", false);
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
    g_assert_cmpstr(clv_test_read("a.cleave"), ==, theirs);
    g_assert_null(try_save(desk, "a.cleave", true));
    g_assert_null(try_save(desk, "a.cleave", false));
}

static void test_link_and_mode(void)
{
    const char *real = write_hall("real/a.cleave"), *link = clv_test_path("a.cleave");
    g_assert_no_errno(g_chmod(real, 0640));
    g_assert_no_errno(symlink(real, link));
    ClvWorkspace *desk = open_desk(link);
    edit(desk);
    g_assert_null(try_save(desk, "a.cleave", false));
    GStatBuf status;
    g_assert_no_errno(g_stat(real, &status));
    g_assert_cmpuint(status.st_mode & 0777, ==, 0640);
    g_assert_cmpuint(count_objects(real), ==, 2);
}

static void test_other_format(void)
{
    const char *triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    ClvWorkspace *desk = open_desk(clv_test_write("a.obj", triangle));
    g_assert_false(desk->filing.can_save);
    clv_test_write("a.obj", "v 0 0 0\nv 9 0 0\nv 0 1 0\nf 1 2 3\n");
    clv_desk_wait(clv_desk_object(desk, 0)->bounds.max.x == 9);

    edit(desk);
    clv_test_write("a.obj", triangle);
    clv_desk_wait(strstr(clv_desk_told(desk), "not reloaded"));
    g_assert_null(try_open(desk, CLV_OPEN_IMPORT, clv_test_path("a.obj"), nullptr));
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1 2 3*");
}

static void test_races(void)
{
    ClvWorkspace *desk = open_desk(write_hall("a.cleave"));
    const ClvOpenRequest request = {CLV_OPEN_FILE, .path = write_hall("b.cleave")};
    g_autoptr(GError) error = nullptr;
    clv_filing_open(desk, &request, keep_error, &error);
    edit(desk);
    clv_desk_settle(desk);
    clv_assert_contains(error->message, "has been kept");

    /* A new scene takes neither the name of the one being saved, nor a file asked for earlier. */
    clv_filing_save(desk, desk->filing.path, false, nullptr, nullptr);
    clv_filing_open(desk, &request, nullptr, nullptr);
    clv_filing_new_scene(desk);
    clv_desk_settle(desk);
    g_assert_null(desk->filing.path);
    g_assert_cmpuint(count_objects(clv_test_path("a.cleave")), ==, 2);

    ClvWorkspace *gone = clv_workspace_new();
    clv_filing_open(gone, &request, keep_error, nullptr);
    clv_desk_wait(clv_worker_job(gone->filing.reader));
    g_object_unref(gone);
    g_assert_null(try_open(desk, CLV_OPEN_FILE, request.path, nullptr));
}

static uint32_t first_texel(const ClvScene *scene)
{
    return clv_mip_texel(clv_texture_mipmaps(scene->materials.at[0]->texture)->levels, 0, 0) &
           0xffffff;
}

static void test_textures(void)
{
    ClvWorkspace *desk = open_desk(write_hall("old/a.cleave"));
    clv_materials_add_images(desk,
                             (const char *[]){clv_desk_image("old/t.png", 0x808080), nullptr});
    write_hall("new/deep/a.cleave");
    g_assert_null(try_save(desk, "new/deep/a.cleave", true));
    clv_assert_contains(clv_test_read("new/deep/a.cleave"), "\"../../old/t.png\"");
    g_assert_cmphex(first_texel(clv_desk_scene(open_desk(desk->filing.path))), ==, 0x808080);

    g_assert_cmphex(first_texel(clv_desk_scene(desk)), ==, 0x808080);
    clv_desk_image("old/t.png", 0x202020);
    clv_desk_wait(first_texel(clv_document_world(desk->document)->scene) == 0x202020);
    g_assert_false(clv_filing_is_modified(desk));
    clv_workspace_travel(desk, CLV_UNDO);
    clv_workspace_travel(desk, CLV_REDO);
    g_assert_cmphex(first_texel(clv_desk_scene(desk)), ==, 0x202020);
}

static void test_drafts(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL);
    edit(desk);
    clv_desk_wait(count_drafted() == 2);
    g_autoptr(GPtrArray) orphans = clv_drafts_find_orphans();
    g_assert_cmpuint(orphans->len, ==, 0);
    g_assert_null(try_save(desk, "a.cleave", true));
    g_assert_cmpuint(count_drafted(), ==, 0);

    /* Undoing past the save is unsaved work too. */
    clv_workspace_travel(desk, CLV_UNDO);
    clv_desk_wait(count_drafted() == 1);
    clv_filing_close(desk);
    g_assert_cmpuint(count_drafted(), ==, 0);
}

static void test_draft_fails(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_HALL);
    clv_test_write(".local", "in the way");
    edit(desk);
    clv_desk_wait(strstr(clv_desk_told(desk), "No draft"));
    g_assert_no_errno(g_unlink(clv_test_path(".local")));
    clv_desk_wait(count_drafted() == 2);
}

/* The program that is killed. It edits without end, and prints how many objects each save held. */
static int work_until_killed(const char *path, bool saves)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    clv_init();
    g_autoptr(ClvWorkspace) desk = clv_workspace_new();
    g_assert_null(try_open(desk, CLV_OPEN_FILE, path, nullptr));
    while (clv_edit_run(desk, "save-camera")) {
        if (saves)
            clv_filing_save(desk, path, false, nullptr, nullptr);
        clv_desk_settle(desk);
        if (saves)
            g_print("%u\n", clv_desk_scene(desk)->objects.count);
        g_usleep(saves ? 0 : 5000);
    }
    return 1;
}

static GSubprocess *start_worker(const char *path, const char *habit)
{
    GSubprocess *worker = g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, nullptr,
                                           "/proc/self/exe", habit, path, nullptr);
    g_assert_nonnull(worker);
    return worker;
}

static void kill_worker(GSubprocess *worker)
{
    g_subprocess_force_exit(worker);
    g_assert_true(g_subprocess_wait(worker, nullptr, nullptr) &&
                  g_subprocess_get_if_signaled(worker));
}

static void test_killed_saving(void)
{
    ClvTestRandom random = {3};
    const char *path = write_hall("a.cleave");
    for (int round = 0; round < 12; round++) {
        g_autoptr(GSubprocess) worker = start_worker(path, "--save");
        g_autoptr(GDataInputStream) lines =
            g_data_input_stream_new(g_subprocess_get_stdout_pipe(worker));
        g_autofree char *line = g_data_input_stream_read_line(lines, nullptr, nullptr, nullptr);
        g_usleep(clv_test_integer(&random, 0, 10000));
        kill_worker(worker);
        g_assert_nonnull(line);
        g_assert_cmpuint(count_objects(path), >=, g_ascii_strtoull(line, nullptr, 10));
    }
}

static void test_killed_editing(void)
{
    const char *path = write_hall("a.cleave");
    g_autoptr(GSubprocess) worker = start_worker(path, "--edit");
    uint32_t first, second;
    clv_desk_wait((first = count_drafted()) > 0);
    clv_desk_wait((second = count_drafted()) > first);
    kill_worker(worker);

    g_autoptr(GPtrArray) orphans = clv_drafts_find_orphans();
    g_assert_cmpuint(orphans->len, ==, 1);
    const ClvOrphan *orphan = orphans->pdata[0];
    g_assert_cmpstr(orphan->origin, ==, path);
    ClvWorkspace *desk = clv_desk_new("");
    g_assert_null(try_open(desk, CLV_OPEN_DRAFT, orphan->path, orphan->origin));
    g_assert_cmpuint(clv_desk_scene(desk)->objects.count, >=, second);
    g_assert_true(clv_filing_is_modified(desk));

    /* It is no orphan now, and yet a second crash would find it. */
    g_autoptr(GPtrArray) others = clv_drafts_find_orphans();
    g_assert_cmpuint(others->len, ==, 0);
    g_assert_cmpuint(count_drafted(), >=, second);
}

static void test_edit_during_import(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_PILLAR);
    clv_filing_open(desk, &(ClvOpenRequest){CLV_OPEN_IMPORT, .path = write_hall("a.cleave")},
                    nullptr, nullptr);
    edit(desk);
    clv_desk_settle(desk);
    g_assert_cmpstr(clv_desk_ids(desk), ==, "1 2 3*");
    g_assert_cmpint(clv_desk_object(desk, 1)->type, ==, CLV_OBJECT_CAMERA);
}

static void test_save_during_import(void)
{
    ClvWorkspace *desk = clv_desk_new(CLV_PILLAR);
    clv_filing_open(desk, &(ClvOpenRequest){CLV_OPEN_IMPORT, .path = write_hall("a.cleave")},
                    nullptr, nullptr);
    const uint32_t before = clv_desk_scene(desk)->objects.count;
    clv_filing_save(desk, clv_test_path("b.cleave"), false, nullptr, nullptr);
    clv_desk_settle(desk);
    g_assert_cmpuint(clv_desk_scene(desk)->objects.count, ==, before + 1);
    g_assert_cmpuint(count_objects(clv_test_path("b.cleave")), ==, before);
    g_assert_true(clv_filing_is_modified(desk));
}

static void test_viewpoint(void)
{
    const char *first = write_hall("a.cleave"), *second = write_hall("b.cleave");
    const ClvPose left = {clv_vec3(10.5, 20, 30), 40, -5};
    ClvWorkspace *desk = open_desk(first);
    const ClvPose start = desk->eye;
    clv_workspace_set_eye(desk, left);
    g_assert_null(try_open(desk, CLV_OPEN_FILE, second, nullptr));
    g_assert_true(clv_equal(desk->eye.position, start.position));
    clv_workspace_set_eye(desk, (ClvPose){left.position, 90, 0});
    clv_filing_close(desk);
    g_assert_true(clv_equal(open_desk(first)->eye.position, left.position));
    clv_assert_near(open_desk(first)->eye.yaw, 40, 0);
    clv_assert_near(open_desk(second)->eye.yaw, 90, 0);
}

static void test_texture_on_a_drive(void)
{
    ClvWorkspace *desk = open_desk(clv_test_write(
        "a.cleave",
        clv_test_scene_text("'materials': [{'name': 'a', 'texture': 'D:/art/a.png'}]")));
    g_assert_cmpstr(clv_texture_path(clv_desk_scene(desk)->materials.at[0]->texture), ==,
                    "D:/art/a.png");
    g_assert_null(try_save(desk, "b.cleave", false));
    clv_assert_contains(clv_test_read("b.cleave"), "\"D:/art/a.png\"");
}

int main(int argc, char **argv)
{
    if (argc == 3 && (g_str_equal(argv[1], "--save") || g_str_equal(argv[1], "--edit")))
        return work_until_killed(argv[2], g_str_equal(argv[1], "--save"));
    clv_test_init(&argc, &argv);
    g_test_add_func("/filing/modified", test_modified);
    g_test_add_func("/filing/failures", test_failures);
    g_test_add_func("/filing/changed-by-another", test_changed_by_another);
    g_test_add_func("/filing/link-and-mode", test_link_and_mode);
    g_test_add_func("/filing/other-format", test_other_format);
    g_test_add_func("/filing/races", test_races);
    g_test_add_func("/filing/textures", test_textures);
    g_test_add_func("/filing/drafts", test_drafts);
    g_test_add_func("/filing/draft-fails", test_draft_fails);
    g_test_add_func("/filing/killed-saving", test_killed_saving);
    g_test_add_func("/filing/killed-editing", test_killed_editing);
    g_test_add_func("/filing/edit-during-import", test_edit_during_import);
    g_test_add_func("/filing/save-during-import", test_save_during_import);
    g_test_add_func("/filing/viewpoint", test_viewpoint);
    g_test_add_func("/filing/texture-on-a-drive", test_texture_on_a_drive);
    return g_test_run();
}
