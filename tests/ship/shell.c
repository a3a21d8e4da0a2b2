#include "shell.h"

#include <sys/wait.h>

/* The shell reports a command that a signal ended with a status above this. */
constexpr int SIGNALLED = 128;

ClvTestRun clv_shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *script = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *path = g_strconcat(
        CLV_TEST_BUILD "/src/cli:" CLV_TEST_BUILD "/src/app:", g_getenv("PATH"), nullptr);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "PATH", path, TRUE);
    const char *argv[] = {"bash", "-ec", script, nullptr};
    g_autoptr(GError) error = nullptr;
    char *out = nullptr, *err = nullptr;
    int status = 0;
    g_spawn_sync(clv_test_path("."), (char **)argv, environment, G_SPAWN_SEARCH_PATH, nullptr,
                 nullptr, &out, &err, &status, &error);
    g_assert_no_error(error);
    g_test_queue_free(out);
    g_test_queue_free(err);
    if (!WIFEXITED(status) || WEXITSTATUS(status) > SIGNALLED || strstr(err, "Sanitizer"))
        g_error("%s\nended with the wait status %d:\n%s", script, status, err);
    g_test_message("%s", script);
    return (ClvTestRun){WEXITSTATUS(status), out, err, nullptr};
}

const char *clv_shell_check(ClvTestRun run, const char *place)
{
    if (run.status != 0)
        g_error("%s: the command ended with %d:\n%s%s", place, run.status, run.out, run.err);
    return run.out;
}
