#include "editor/worker.h"

#include <gio/gio.h>

typedef struct {
    const ClvWorkerKind *kind;
    ClvWorker *worker; /* null once that is freed */
    void *work;
    ClvJob job;
    double start_ms;
} Run;

struct ClvWorker {
    const ClvWorkerKind *kind;
    void *owner;
    Run *running;
    bool wanted;
    guint starter;
};

static int threads; /* for each job; 0 for every core */

void clv_worker_set_threads(int count)
{
    threads = count;
}

int clv_worker_threads(void)
{
    return clv_job_threads(&(ClvJob){.threads = threads});
}

static void schedule(ClvWorker *worker);

static void run_in_thread(GTask *task, [[maybe_unused]] void *source, void *data,
                          [[maybe_unused]] GCancellable *cancellable)
{
    Run *run = data;
    run->kind->run(run->work, &run->job);
    g_task_return_boolean(task, TRUE);
}

static void on_ended([[maybe_unused]] GObject *source, [[maybe_unused]] GAsyncResult *result,
                     void *data)
{
    g_autofree Run *run = data;
    ClvWorker *worker = run->worker;
    if (worker) {
        worker->running = nullptr;
        schedule(worker);
        if (!clv_job_cancelled(&run->job))
            run->kind->finish(worker->owner, run->work);
    }
    run->kind->free(run->work);
}

static gboolean start(void *data)
{
    ClvWorker *worker = data;
    worker->starter = 0;
    worker->wanted = false;
    void *work = worker->kind->prepare(worker->owner);
    if (work) {
        worker->running = g_new(Run, 1);
        *worker->running =
            (Run){worker->kind, worker, work, .job.threads = threads, .start_ms = clv_now_ms()};
        g_autoptr(GTask) task = g_task_new(nullptr, nullptr, on_ended, worker->running);
        g_task_set_task_data(task, worker->running, nullptr);
        g_task_run_in_thread(task, run_in_thread);
    }
    return G_SOURCE_REMOVE;
}

/* After pending input, which may ask again, and before GTK draws. */
static void schedule(ClvWorker *worker)
{
    if (worker->wanted && !worker->running && !worker->starter)
        worker->starter = g_idle_add_full(G_PRIORITY_HIGH_IDLE, start, worker, nullptr);
}

ClvWorker *clv_worker_new(const ClvWorkerKind *kind, void *owner)
{
    /* Idle threads stay. When one that has made OpenMP tasks ends, Clang's runtime frees memory
     * that other threads still use. */
    g_thread_pool_set_max_unused_threads(-1);
    g_thread_pool_set_max_idle_time(0);
    ClvWorker *worker = g_new(ClvWorker, 1);
    *worker = (ClvWorker){.kind = kind, .owner = owner};
    return worker;
}

void clv_worker_free(ClvWorker *worker)
{
    clv_worker_cancel(worker);
    if (worker->running)
        worker->running->worker = nullptr;
    g_free(worker);
}

void clv_worker_request(ClvWorker *worker)
{
    worker->wanted = true;
    schedule(worker);
}

void clv_worker_cancel(ClvWorker *worker)
{
    worker->wanted = false;
    g_clear_handle_id(&worker->starter, g_source_remove);
    if (worker->running)
        clv_job_cancel(&worker->running->job);
}

bool clv_worker_is_busy(const ClvWorker *worker)
{
    return worker->wanted || clv_worker_job(worker);
}

const ClvJob *clv_worker_job(const ClvWorker *worker)
{
    return worker->running && !clv_job_cancelled(&worker->running->job) ? &worker->running->job
                                                                        : nullptr;
}

double clv_worker_elapsed_ms(const ClvWorker *worker)
{
    return clv_worker_job(worker) ? clv_now_ms() - worker->running->start_ms : 0;
}

typedef struct {
    void *data;
    GDestroyNotify free;
} Litter;

static void sweep(GTask *task, [[maybe_unused]] void *source, void *data,
                  [[maybe_unused]] GCancellable *cancellable)
{
    const Litter *litter = data;
    litter->free(litter->data);
    g_task_return_boolean(task, TRUE);
}

void clv_discard(void *data, GDestroyNotify free)
{
    if (!data)
        return;
    g_autoptr(GTask) task = g_task_new(nullptr, nullptr, nullptr, nullptr);
    g_task_set_task_data(task, g_memdup2(&(Litter){data, free}, sizeof(Litter)), g_free);
    g_task_run_in_thread(task, sweep);
}
