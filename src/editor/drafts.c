#include "editor/drafts.h"

#include "editor/worker.h"
#include "io/paths.h"
#include "io/save.h"
#include "io/scene_file.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <pthread.h>
#include <sys/file.h>

constexpr int DELAY_MS = 1500;

/* Shared with the writing thread. NAME.cleave is the draft; NAME.origin is locked, and names the
 * file that the scene came from. */
typedef struct {
    pthread_mutex_t mutex;
    char *path;
    int lock;
    uint64_t generation; /* a write from before the last removal is abandoned */
} Files;

struct ClvDraft {
    Files *files;
    ClvWorker *worker;
    ClvScene *scene; /* still to be written */
    char *origin;
    guint timer;
    ClvDraftFailed *failed;
    void *data;
    bool failing;
};

typedef struct {
    Files *files;
    uint64_t generation;
    ClvScene *scene;
    char *origin;
    GError *error;
} Write;

static char *drafts_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "cleave", "drafts", nullptr);
}

static char *origin_file(const char *path)
{
    g_autofree char *stem = clv_path_stem(path);
    return g_strconcat(stem, ".origin", nullptr);
}

/* −1 if another program, or another window, holds it. */
static int take_lock(const char *path)
{
    g_autofree char *name = origin_file(path);
    const int file = g_open(name, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0 || flock(file, LOCK_EX | LOCK_NB) == 0)
        return file;
    close(file);
    return -1;
}

void clv_drafts_remove(const char *path)
{
    g_autofree char *origin = origin_file(path);
    g_unlink(path);
    g_unlink(origin);
}

static void clear_files(void *data)
{
    Files *files = data;
    pthread_mutex_destroy(&files->mutex);
}

static void *prepare_write(void *owner)
{
    ClvDraft *draft = owner;
    if (!draft->scene)
        return nullptr;
    Write *write = g_new(Write, 1);
    *write = (Write){g_atomic_rc_box_acquire(draft->files), draft->files->generation,
                     g_steal_pointer(&draft->scene), g_strdup(draft->origin ?: ""), nullptr};
    return write;
}

static void write_files(Write *write, const GString *text)
{
    Files *files = write->files;
    g_autofree char *folder = drafts_folder();
    g_mkdir_with_parents(folder, 0700);
    if (!files->path) {
        g_autofree char *name = g_uuid_string_random();
        files->path = g_strdup_printf("%s/%s.cleave", folder, name);
    }
    if (files->lock < 0)
        files->lock = take_lock(files->path);
    /* In place, since a rename would leave the lock on the old file. */
    if (files->lock >= 0 && pwrite(files->lock, write->origin, strlen(write->origin) + 1, 0) < 0)
        g_debug("The draft %s will not know its file", files->path);
    clv_save_bytes(files->path, text->str, text->len, &write->error);
}

static void run_write(void *work, [[maybe_unused]] ClvJob *job)
{
    Write *write = work;
    g_autoptr(GString) text = clv_scene_to_text(write->scene, nullptr);
    pthread_mutex_lock(&write->files->mutex);
    if (write->generation == write->files->generation)
        write_files(write, text);
    pthread_mutex_unlock(&write->files->mutex);
}

static void finish_write(void *owner, void *work)
{
    ClvDraft *draft = owner;
    const Write *write = work;
    if (write->error && !draft->failing && draft->failed)
        draft->failed(draft->data, write->error->message);
    draft->failing = write->error != nullptr;
    /* The disk may have room later, and the user may make no other edit. */
    if (write->error && !draft->scene && write->generation == draft->files->generation)
        clv_draft_keep(draft, write->scene, write->origin);
}

static void free_write(void *work)
{
    Write *write = work;
    g_atomic_rc_box_release_full(write->files, clear_files);
    clv_scene_unref(write->scene);
    g_free(write->origin);
    g_clear_error(&write->error);
    g_free(write);
}

ClvDraft *clv_draft_new(ClvDraftFailed *failed, void *data)
{
    static const ClvWorkerKind writing = {prepare_write, run_write, finish_write, free_write};
    ClvDraft *draft = g_new(ClvDraft, 1);
    *draft = (ClvDraft){.files = g_atomic_rc_box_new0(Files),
                        .worker = clv_worker_new(&writing, draft),
                        .failed = failed,
                        .data = data};
    pthread_mutex_init(&draft->files->mutex, nullptr);
    draft->files->lock = -1;
    return draft;
}

void clv_draft_free(ClvDraft *draft)
{
    clv_draft_drop(draft);
    clv_worker_free(draft->worker);
    g_atomic_rc_box_release_full(draft->files, clear_files);
    g_free(draft->origin);
    g_free(draft);
}

static gboolean on_due(void *data)
{
    ClvDraft *draft = data;
    draft->timer = 0;
    clv_worker_request(draft->worker);
    return G_SOURCE_REMOVE;
}

void clv_draft_keep(ClvDraft *draft, ClvScene *scene, const char *origin)
{
    clv_scene_unref(draft->scene);
    draft->scene = clv_scene_ref(scene);
    g_free(draft->origin);
    draft->origin = g_strdup(origin);
    /* Not restarted by later edits, or steady work would never be kept. */
    if (!draft->timer)
        draft->timer = g_timeout_add(DELAY_MS, on_due, draft);
}

void clv_draft_drop(ClvDraft *draft)
{
    Files *files = draft->files;
    g_clear_handle_id(&draft->timer, g_source_remove);
    g_clear_pointer(&draft->scene, clv_scene_unref);
    pthread_mutex_lock(&files->mutex);
    files->generation++;
    if (files->path)
        clv_drafts_remove(files->path);
    if (files->lock >= 0)
        close(files->lock);
    files->lock = -1;
    g_clear_pointer(&files->path, g_free);
    pthread_mutex_unlock(&files->mutex);
}

void clv_draft_adopt(ClvDraft *draft, const char *path)
{
    clv_draft_drop(draft);
    pthread_mutex_lock(&draft->files->mutex);
    draft->files->lock = take_lock(path);
    draft->files->path = draft->files->lock >= 0 ? g_strdup(path) : nullptr;
    pthread_mutex_unlock(&draft->files->mutex);
}

static void orphan_free(void *data)
{
    ClvOrphan *orphan = data;
    g_free(orphan->path);
    g_free(orphan->origin);
    g_date_time_unref(orphan->time);
    g_free(orphan);
}

GPtrArray *clv_drafts_find_orphans(void)
{
    GPtrArray *orphans = g_ptr_array_new_with_free_func(orphan_free);
    g_autofree char *folder = drafts_folder();
    g_autoptr(GDir) entries = g_dir_open(folder, 0, nullptr);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, nullptr);
        GStatBuf status;
        const int lock =
            g_str_has_suffix(name, ".cleave") && g_stat(path, &status) == 0 ? take_lock(path) : -1;
        if (lock < 0)
            continue;
        close(lock);
        g_autofree char *origin_name = origin_file(path);
        g_autofree char *origin = nullptr;
        g_file_get_contents(origin_name, &origin, nullptr, nullptr);
        ClvOrphan *orphan = g_new(ClvOrphan, 1);
        *orphan =
            (ClvOrphan){g_steal_pointer(&path), origin && *origin ? g_strdup(origin) : nullptr,
                        g_date_time_new_from_unix_local(status.st_mtime)};
        g_ptr_array_add(orphans, orphan);
    }
    return orphans;
}
