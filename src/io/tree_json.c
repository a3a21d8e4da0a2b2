#include "io/json.h"
#include "io/save.h"
#include "io/textures.h"
#include "io/tree_file.h"

static void open_line(GString *json)
{
    clv_json_line(json, 2);
    g_string_append_c(json, '{');
}

static void write_materials(GString *json, const ClvWorld *world, const GPtrArray *files)
{
    clv_json_open_list(json, "materials");
    for (uint32_t i = 0; i < files->len; i++) {
        const ClvMaterial *material = world->surfaces.materials.at[i];
        open_line(json);
        clv_json_put_string(json, "name", material->name);
        clv_json_put_numbers(json, "color", material->color.at, 3);
        clv_json_put_string(json, "finish", clv_finish_names[material->finish].name);
        if (material->finish == CLV_FINISH_GLASS)
            clv_json_put_number(json, "opacity", material->opacity);
        if (files->pdata[i])
            clv_json_put_string(json, "texture", files->pdata[i]);
        else
            g_string_append(json, ", \"texture\": null");
        g_string_append_c(json, '}');
    }
    clv_json_close_list(json);
}

static void write_node(GString *json, const ClvWorld *world, uint32_t index)
{
    static const char *const children[2] = {"front", "back"};
    static const char *const contents[2] = {"front_contents", "back_contents"};
    const ClvBspNode *node = &world->bsp->nodes[index];
    const ClvVec3 normal = node->plane.normal;
    open_line(json);
    clv_json_put_numbers(json, "plane",
                         (double[]){normal.x, normal.y, normal.z, node->plane.offset}, 4);
    for (int slot = 0; slot < 2; slot++) {
        clv_json_key(json, children[slot]);
        if (node->children[slot] != CLV_NO_NODE) {
            clv_append_number(json, node->children[slot]);
            continue;
        }
        g_string_append(json, "null");
        clv_json_put_string(json, contents[slot],
                            clv_state_names[clv_world_cell_state(world, index, slot)].name);
    }
    clv_json_key(json, "fragments");
    g_string_append_c(json, '[');
    for (uint32_t i = 0; i < node->n_fragments; i++) {
        clv_json_next(json);
        clv_append_number(json, node->first_fragment + i);
    }
    g_string_append_c(json, ']');
}

static void write_nodes(GString *json, const ClvWorld *world)
{
    g_autofree ClvBox *bounds = clv_tree_exact_bounds(&world->bsp->tree);
    clv_json_open_list(json, "nodes");
    for (uint32_t index = 0; index < world->bsp->tree.n_nodes; index++) {
        write_node(json, world, index);
        g_string_append(json, ", \"bounds\": [");
        clv_json_numbers(json, bounds[index].min.at, 3);
        clv_json_next(json);
        clv_json_numbers(json, bounds[index].max.at, 3);
        g_string_append(json, "]}");
    }
    clv_json_close_list(json);
}

static void write_fragment(GString *json, const ClvWorld *world, uint32_t index)
{
    const ClvFace *face = clv_world_fragment_face(world, index);
    const ClvWinding winding = clv_bsp_winding(world->bsp, index);
    open_line(json);
    clv_json_put_number(json, "face", world->bsp->fragments[index].face);
    clv_json_put_number(json, "material", face->material);
    if (face->two_sided)
        g_string_append(json, ", \"two_sided\": true");
    g_string_append(json, ", \"vertices\": [");
    for (uint32_t i = 0; i < winding.count; i++) {
        const ClvVec3 point = winding.points[i];
        const ClvVec2 uv = clv_uv_at(&face->uv, point);
        clv_json_next(json);
        clv_json_numbers(
            json,
            (double[]){point.x, point.y, point.z, round(uv.x * 1e9) / 1e9, round(uv.y * 1e9) / 1e9},
            5);
    }
    g_string_append(json, "]}");
}

static void write_markers(GString *json, const ClvScene *scene, const char *key, ClvObjectType type)
{
    clv_json_open_list(json, key);
    CLV_EACH(each, &scene->objects) {
        const ClvObject *object = *each;
        if (object->type != type || object->hidden)
            continue;
        open_line(json);
        clv_json_put_string(json, "name", object->name ?: "");
        clv_json_put_numbers(json, "position", object->bounds.min.at, 3);
        if (type == CLV_OBJECT_LIGHT) {
            clv_json_put_numbers(json, "color", object->light.color.at, 3);
            clv_json_put_number(json, "intensity", object->light.intensity);
            clv_json_put_number(json, "range", object->light.range);
        } else {
            clv_json_put_number(json, "yaw", object->camera.yaw);
            clv_json_put_number(json, "pitch", object->camera.pitch);
        }
        g_string_append_c(json, '}');
    }
    clv_json_close_list(json);
}

bool clv_tree_write_json(const ClvExport *export, const char *path, GError **error)
{
    const ClvWorld *world = export->world;
    g_autoptr(GPtrArray) files = clv_export_textures(world, path, false, error);
    if (!files)
        return false;
    GString *json = g_string_new("{\"format\": \"cleave-tree\", \"version\": 1");
    write_materials(json, world, files);
    write_nodes(json, world);
    clv_json_open_list(json, "fragments");
    for (uint32_t i = 0; i < world->bsp->tree.n_fragments; i++)
        write_fragment(json, world, i);
    clv_json_close_list(json);
    write_markers(json, world->scene, "lights", CLV_OBJECT_LIGHT);
    write_markers(json, world->scene, "cameras", CLV_OBJECT_CAMERA);
    return clv_save_text(path, g_string_append(json, "}\n"), error);
}
