/* Runs one piece of work at a time away from the main thread, and brings the result back to it.
 * Work that is asked for meanwhile waits, and only the newest request is kept. */
#pragma once

#include "base/job.h"

typedef struct {
    /* On the main thread: gathers what the work needs; null if there is nothing to do. */
    void *(*prepare)(void *owner);
    /* On another thread. It touches nothing but the work. */
    void (*run)(void *work, ClvJob *job);
    /* On the main thread, unless the work was cancelled or the worker is gone. */
    void (*finish)(void *owner, void *work);
    GDestroyNotify free;
} ClvWorkerKind;

typedef struct ClvWorker ClvWorker;

ClvWorker *clv_worker_new(const ClvWorkerKind *kind, void *owner);

/* Cancels running work, which is left to end by itself. */
void clv_worker_free(ClvWorker *worker);

/* Starts work once the main loop is idle and earlier work has ended. */
void clv_worker_request(ClvWorker *worker);

/* Cancels running work and forgets any request. */
void clv_worker_cancel(ClvWorker *worker);

bool clv_worker_is_busy(const ClvWorker *worker);

/* Has another thread call `free`, since a large scene or world takes long to go. */
void clv_discard(void *data, GDestroyNotify free);

/* Of the running work, or null. */
const ClvJob *clv_worker_job(const ClvWorker *worker);

/* How long the running work has taken, or 0. */
double clv_worker_elapsed_ms(const ClvWorker *worker);

/* For the work that any worker starts from now on; 0 for every core. */
void clv_worker_set_threads(int count);
int clv_worker_threads(void);
