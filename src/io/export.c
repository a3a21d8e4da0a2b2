#include "io/export.h"

#include "io/model/model.h"
#include "io/obj.h"
#include "io/paths.h"
#include "io/plan_file.h"
#include "io/scene_file.h"
#include "io/tree_file.h"

const ClvWriter clv_writers[] = {
    {N_("Cleave scene"), ".cleave", CLV_WRITES_SCENE, clv_scene_write, false},
    {N_("Wavefront OBJ"), ".obj", CLV_WRITES_SURFACES, clv_obj_write, false},
    {N_("Binary glTF"), ".glb", CLV_WRITES_SURFACES, clv_glb_write, false},
    {N_("JSON"), ".json", CLV_WRITES_TREE, clv_tree_write_json, true},
    {N_("C header"), ".h", CLV_WRITES_TREE, clv_tree_write_header, true},
    {N_("Graphviz DOT"), ".dot", CLV_WRITES_TREE, clv_tree_write_dot, false},
    {N_("SVG diagram"), ".svg", CLV_WRITES_TREE, clv_tree_write_svg, false},
    {N_("SVG drawing"), ".svg", CLV_WRITES_PLAN, clv_plan_write_svg, false},
    {N_("PDF drawing"), ".pdf", CLV_WRITES_PLAN, clv_plan_write_pdf, false},
    {N_("PNG picture"), ".png", CLV_WRITES_PLAN, clv_plan_write_png, false},
};
const size_t clv_n_writers = G_N_ELEMENTS(clv_writers);

const ClvWriter *clv_writer_for(const char *path, unsigned kinds, GError **error)
{
    g_autoptr(GString) known = g_string_new(nullptr);
    for (size_t i = 0; i < clv_n_writers; i++) {
        if (!(clv_writers[i].writes & kinds))
            continue;
        if (clv_path_has_extension(path, clv_writers[i].extension))
            return &clv_writers[i];
        g_string_append_printf(known, " %s", clv_writers[i].extension);
    }
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, CLV_ERROR, CLV_ERROR_INVALID, _("%s: the name must end with one of:%s"),
                name, known->str);
    return nullptr;
}
