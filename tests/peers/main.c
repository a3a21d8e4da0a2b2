#include "base/cpu.h"
#include "peers.h"

double clv_median(double *values, int count)
{
    clv_sort(values, count, clv_compare_doubles);
    return values[count / 2];
}

void clv_print_least(double ratio, double least)
{
    g_print("  at least %g: %s\n", least, ratio >= least ? "met" : "SHORT");
}

void clv_print_most(double ratio, double most)
{
    g_print("  at most %g: %s\n", most, ratio <= most ? "met" : "SHORT");
}

int main(int argc, char **argv)
{
    clv_test_init(&argc, &argv);
    g_print("%d threads, %s\n", clv_job_threads(nullptr), clv_simd_names[clv_simd_best()]);
    /* The processes go first, while this one is still small. */
    g_test_add_func("/builds", clv_race_builds);
    g_test_add_func("/trees", clv_race_trees);
    g_test_add_func("/frames", clv_race_frames);
    g_test_add_func("/rays", clv_race_rays);
    return g_test_run();
}
