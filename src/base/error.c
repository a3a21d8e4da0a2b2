#include "base/error.h"

#include "base/installed.h"

#include <locale.h>
#include <signal.h>

G_DEFINE_QUARK(clv_error, clv_error)

void clv_init(void)
{
    /* A limit on file size should fail the save, not end the program. */
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)setlocale(LC_ALL, "");
    g_autofree char *catalogues = clv_installed_path(CLV_LOCALE_FROM_BIN, "po");
    bindtextdomain(GETTEXT_PACKAGE, catalogues);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}
