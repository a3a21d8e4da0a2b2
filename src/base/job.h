/* How long work is told its thread count, reports progress and is cancelled.
 * Any thread may call these. A null job uses every core and is never cancelled. */
#pragma once

#include "base/error.h"

#include <stdatomic.h>

typedef struct {
    int threads; /* 0 for every core */
    atomic_bool cancelled;
    _Atomic(const char *) stage; /* translated, static; null before the first */
    _Atomic float fraction;      /* of the stage, 0 to 1 */
} ClvJob;

int clv_job_threads(const ClvJob *job);
void clv_job_begin_stage(ClvJob *job, const char *stage);
void clv_job_report(ClvJob *job, double fraction);
void clv_job_cancel(ClvJob *job);

static inline bool clv_job_cancelled(const ClvJob *job)
{
    return job && atomic_load_explicit(&job->cancelled, memory_order_relaxed);
}

/* Fails with CLV_ERROR_CANCELLED once the job is cancelled. */
bool clv_job_check(const ClvJob *job, GError **error);

/* A monotonic clock. */
double clv_now_ms(void);
