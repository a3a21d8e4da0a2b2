/* Saving never loses the old file. */
#include "io/save.h"
#include "support.h"

#include <glib/gstdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>

constexpr int NOBODY = 65534;

static void save(const char *path, const char *text)
{
    g_autoptr(GError) error = nullptr;
    clv_save_bytes(path, text, strlen(text), &error);
    g_assert_no_error(error);
}

static void check_refused(const char *path, const char *reason)
{
    g_autoptr(GError) error = nullptr;
    g_assert_false(clv_save_bytes(path, "new bytes", 9, &error));
    clv_assert_contains(error->message, path);
    clv_assert_contains(error->message, reason);
}

static void check_only_old_file(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, nullptr);
    g_autofree char *path = g_build_filename(folder, g_dir_read_name(entries), nullptr);
    g_assert_null(g_dir_read_name(entries));
    g_autofree char *text = nullptr;
    g_assert_true(g_file_get_contents(path, &text, nullptr, nullptr));
    g_assert_cmpstr(text, ==, "old");
}

static void test_keeps_permissions(void)
{
    const char *path = clv_test_write("a", "a long old text");
    g_assert_no_errno(g_chmod(path, 0660));
    const mode_t mask = umask(0077);
    save(path, "new");
    umask(mask);
    GStatBuf status;
    g_assert_no_errno(g_stat(path, &status));
    g_assert_cmphex(status.st_mode & 0777, ==, 0660);
    g_assert_cmpstr(clv_test_read(path), ==, "new");
}

static void test_writes_through_links(void)
{
    const char *link = clv_test_path("link");
    clv_test_write("real/other", "");
    g_assert_no_errno(symlink("real/a", link));
    save(link, "first");
    save(link, "second");
    g_assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
    g_assert_cmpstr(clv_test_read("real/a"), ==, "second");
}

/* The write fails part of the way through, as it does on a full disk. */
static void test_size_limit(void)
{
    const char *path = clv_test_write("folder/a", "old");
    struct rlimit before;
    g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &before));
    g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max}));
    g_autoptr(GError) error = nullptr;
    clv_save_bytes(path, "new bytes", 9, &error);
    g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &before));
    g_assert_error(error, CLV_ERROR, CLV_ERROR_IO);
    clv_assert_contains(error->message, "too large");
    check_only_old_file(clv_test_path("folder"));
}

static void check_read_only(void)
{
    g_autofree char *folder = g_dir_make_tmp(nullptr, nullptr);
    g_autofree char *path = g_build_filename(folder, "a", nullptr);
    save(path, "old");
    g_assert_no_errno(g_chmod(folder, 0555));
    check_refused(path, "Permission denied");
    g_assert_no_errno(g_chmod(folder, 0755));
    g_assert_no_errno(g_chmod(path, 0444));
    check_refused(path, "Permission denied");
    check_only_old_file(folder);
    g_assert_no_errno(g_remove(path));
    g_assert_no_errno(g_remove(folder));
}

/* Nothing is read-only to root, so root runs this as a plain user. */
static void test_read_only(void)
{
    const uid_t user = getuid();
    if (user == 0 && setresuid(NOBODY, NOBODY, 0) != 0) {
        g_test_skip("There is no user but root");
        return;
    }
    check_read_only();
    g_assert_no_errno(setresuid(user, user, user));
    /* Changing users turns this off, and LeakSanitizer needs it. */
    g_assert_no_errno(prctl(PR_SET_DUMPABLE, 1));
}

static void test_odd_targets(void)
{
    check_refused(clv_test_path("absent/a"), "No such file");
    check_refused(clv_test_path("."), "not a regular file");
    g_assert_no_errno(mkfifo(clv_test_path("pipe"), 0600));
    check_refused(clv_test_path("pipe"), "not a regular file");
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_test_add_func("/save/keeps-permissions", test_keeps_permissions);
    g_test_add_func("/save/writes-through-links", test_writes_through_links);
    g_test_add_func("/save/size-limit", test_size_limit);
    g_test_add_func("/save/read-only", test_read_only);
    g_test_add_func("/save/odd-targets", test_odd_targets);
    return g_test_run();
}
