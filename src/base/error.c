#include "base/error.h"

#include "base/installed.h"

#include <locale.h>
#include <malloc.h>
#include <signal.h>

G_DEFINE_QUARK(clv_error, clv_error)

void clv_init(void)
{
    /* A limit on file size should fail the save, not end the program. */
    (void)signal(SIGXFSZ, SIG_IGN);
    /* Fresh pages are a third of a build's time, so each stage should reuse what the last freed.
     * These are the sizes that glibc would reach by itself in a long run. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_TOP_PAD, 4 << 20);
    (void)setlocale(LC_ALL, "");
    g_autofree char *catalogues = clv_installed_path(CLV_LOCALE_FROM_BIN, "po");
    bindtextdomain(GETTEXT_PACKAGE, catalogues);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}
