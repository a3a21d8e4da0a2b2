#include "helpers.h"

ClvWorld *world_of(const char *members, bool walls_only)
{
    g_autoptr(ClvScene) scene = clv_test_scene("%s", members);
    scene->settings.tree.walls_only = walls_only;
    return clv_test_world(scene);
}

const char *write_export(ClvExport export, ClvWrites kind, const char *name)
{
    g_autoptr(GError) error = nullptr;
    const ClvWriter *writer = clv_writer_for(name, kind, &error);
    g_assert_no_error(error);
    export.scene = export.world->scene;
    const bool written = writer->write(&export, clv_test_path(name), &error);
    g_assert_no_error(error);
    g_assert_true(written);
    return clv_test_path(name);
}

const char *run_command(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autoptr(GError) error = nullptr;
    g_auto(GStrv) argv = nullptr;
    g_autofree char *err = nullptr;
    char *out = nullptr;
    int status = 0;
    if (g_shell_parse_argv(command, nullptr, &argv, &error))
        g_spawn_sync(clv_test_path("."), argv, nullptr, G_SPAWN_SEARCH_PATH, nullptr, nullptr, &out,
                     &err, &status, &error);
    g_assert_no_error(error);
    if (status != 0 || (err && *err))
        g_error("%s failed:\n%s", command, err);
    g_test_queue_free(out);
    return out;
}

void compile_program(const char *source, const char *flags)
{
    clv_test_write("program.c", source);
    run_command("%s -std=c99 -pedantic -Wall -Wextra -Werror %s program.c -o program", COMPILER,
                flags);
}

bool needs_program(const char *name)
{
    g_autofree char *path = g_find_program_in_path(name);
    if (!path)
        g_test_skip_printf("%s is not installed", name);
    return path != nullptr;
}
