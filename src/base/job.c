#include "base/job.h"

#include <math.h>
#include <omp.h>

/* By default a waiting thread spins for milliseconds, and keeps the one that it waits for off their
 * core. That cost a small build a quarter of its time, and a busy machine much more. */
[[gnu::constructor(101)]] static void wait_without_spinning(void)
{
    g_setenv("OMP_WAIT_POLICY", "passive", false);
}

int clv_job_threads(const ClvJob *job)
{
    return job && job->threads > 0 ? job->threads : omp_get_max_threads();
}

void clv_job_begin_stage(ClvJob *job, const char *stage)
{
    if (job)
        atomic_store(&job->stage, stage);
    clv_job_report(job, 0);
}

void clv_job_report(ClvJob *job, double fraction)
{
    /* Work on nothing reports 0 / 0. */
    if (job)
        atomic_store_explicit(&job->fraction, (float)fmax(fraction, 0), memory_order_relaxed);
}

void clv_job_cancel(ClvJob *job)
{
    atomic_store(&job->cancelled, true);
}

bool clv_job_check(const ClvJob *job, GError **error)
{
    return !clv_job_cancelled(job) || clv_fail(error, CLV_ERROR_CANCELLED, _("Cancelled"));
}

double clv_now_ms(void)
{
    return (double)g_get_monotonic_time() / 1000;
}
