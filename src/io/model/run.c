/* Finds cleave-model-reader, runs it, and gathers what it writes. */
#include "base/installed.h"
#include "base/limits.h"
#include "io/model/model.h"
#include "io/model/stream.h"
#include "io/paths.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROGRAM "cleave-model-reader"
constexpr int POLL_MS = 20;
constexpr int CHUNK_BYTES = 65536;

static char *find_program(void)
{
    return clv_installed_path(CLV_LIBEXEC_FROM_BIN "/" PROGRAM, "src/io/" PROGRAM);
}

/* False if it stopped before the end. */
static bool gather(int descriptor, const ClvJob *job, GByteArray *stream)
{
    while (!clv_job_cancelled(job) && stream->len <= CLV_MAX_FILE_BYTES) {
        if (poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, POLL_MS) <= 0)
            continue;
        const guint size = stream->len;
        g_byte_array_set_size(stream, size + CHUNK_BYTES);
        const ssize_t count = read(descriptor, stream->data + size, CHUNK_BYTES);
        g_byte_array_set_size(stream, size + MAX(count, 0));
        if (count == 0 || (count < 0 && errno != EINTR))
            return count == 0;
    }
    return false;
}

static bool run(const ClvSource *source, GByteArray *stream, GError **error)
{
    g_autofree char *program = find_program();
    g_autofree char *path = g_canonicalize_filename(source->path, nullptr);
    const char *arguments[] = {program, path,
                               source->options->up == CLV_UP_USUAL ? nullptr : CLV_STREAM_OWN_AXES,
                               nullptr};
    g_autoptr(GError) cause = nullptr;
    GPid child;
    int output, status = 0;
    if (!g_spawn_async_with_pipes(nullptr, (char **)arguments, nullptr,
                                  G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, nullptr,
                                  nullptr, &child, nullptr, &output, nullptr, &cause))
        return clv_fail(error, CLV_ERROR_IO, _("%s: Cleave’s model reader does not start: %s"),
                        source->name, cause->message);
    const bool whole = gather(output, source->job, stream);
    if (!whole)
        kill(child, SIGKILL);
    close(output);
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));

    if (!clv_job_check(source->job, error))
        return false;
    if (!whole)
        return clv_fail(error, CLV_ERROR_LIMIT,
                        _("%s: the model unpacks to more than the limit of %d MiB"), source->name,
                        CLV_MAX_FILE_BYTES >> 20);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
        return clv_source_fail(
            source, error,
            _("the model is damaged or cut short: reading it passed the limit on time"));
    return status == 0 ||
           clv_source_fail(
               source, error,
               _("the model is damaged or cut short, or nests too deeply: its reader gave up"));
}

bool clv_model_read(const ClvSource *source, ClvOpened *opened, GError **error)
{
    g_autoptr(GByteArray) stream = g_byte_array_new();
    if ((clv_path_has_extension(source->path, ".ply") && !clv_ply_check_whole(source, error)) ||
        !run(source, stream, error))
        return false;
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(g_steal_pointer(&stream));
    return clv_model_parse(source, bytes, opened, error);
}
