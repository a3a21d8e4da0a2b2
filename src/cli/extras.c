/* Loading cairo, Pango, libarchive and the forty libraries behind them takes as long as building a
 * small level. So the code that needs them is a module, and these stand in for its functions. */
#include "base/installed.h"
#include "io/plan_file.h"
#include "io/tree_file.h"
#include "io/zip.h"

#include <dlfcn.h>

#define MODULE "cleave-cli-extras.so"

/* The module stays loaded. */
static void *find(const char *name, GError **error)
{
    g_autofree char *path = clv_installed_path(CLV_LIBEXEC_FROM_BIN "/" MODULE, "src/cli/" MODULE);
    void *module = dlopen(path, RTLD_NOW);
    void *function = module ? dlsym(module, name) : nullptr;
    if (function)
        return function;
    g_autofree char *message = g_strdup_printf(_("a part of Cleave does not load: %s"), dlerror());
    /* The search for textures passes over an archive that does not open, and asks no reason. */
    if (!error)
        g_printerr(_("cleave-cli: warning: %s\n"), message);
    g_set_error_literal(error, CLV_ERROR, CLV_ERROR_IO, message);
    return nullptr;
}

/* Calls the module's function of that name. If there is none it gives false or null. */
#define CALL(name, error, ...)                                                                     \
    ({                                                                                             \
        typeof(name) *function = find(#name, error);                                               \
        function ? function(__VA_ARGS__) : (typeof(name(__VA_ARGS__))){};                          \
    })

bool clv_tree_write_svg(const ClvExport *export, const char *path, GError **error)
{
    return CALL(clv_tree_write_svg, error, export, path, error);
}

bool clv_plan_write_svg(const ClvExport *export, const char *path, GError **error)
{
    return CALL(clv_plan_write_svg, error, export, path, error);
}

bool clv_plan_write_pdf(const ClvExport *export, const char *path, GError **error)
{
    return CALL(clv_plan_write_pdf, error, export, path, error);
}

bool clv_plan_write_png(const ClvExport *export, const char *path, GError **error)
{
    return CALL(clv_plan_write_png, error, export, path, error);
}

bool clv_zip_list(ClvPack *pack, GError **error)
{
    return CALL(clv_zip_list, error, pack, error);
}

GBytes *clv_zip_read(const ClvPackEntry *entry, GError **error)
{
    return CALL(clv_zip_read, error, entry, error);
}

/* Only the module makes one, so it has loaded. */
void clv_zip_free(ClvZip *zip)
{
    void (*function)(ClvZip *) = find("clv_zip_free", nullptr);
    g_assert(function);
    function(zip);
}
