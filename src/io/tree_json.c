/* The tree as JSON. */
#include "io/json.h"
#include "io/save.h"
#include "io/tree_data.h"
#include "io/tree_file.h"

static void open_line(GString *json)
{
    clv_json_line(json, 2);
    g_string_append_c(json, '{');
}

static void put_null(GString *json, const char *key)
{
    clv_json_key(json, key);
    g_string_append(json, "null");
}

static void put_index(GString *json, const char *key, uint32_t index)
{
    if (index == UINT32_MAX)
        put_null(json, key);
    else
        clv_json_put_number(json, key, index);
}

static void put_run(GString *json, const char *key, ClvRun run)
{
    clv_json_key(json, key);
    g_string_append_c(json, '[');
    for (uint32_t i = 0; i < run.count; i++) {
        clv_json_next(json);
        clv_append_number(json, run.first + i);
    }
    g_string_append_c(json, ']');
}

static void write_materials(GString *json, const ClvTreeData *data)
{
    clv_json_open_list(json, "materials");
    for (uint32_t i = 0; i < data->textures->len; i++) {
        const ClvMaterial *material = data->materials[i];
        open_line(json);
        clv_json_put_string(json, "name", material->name);
        clv_json_put_numbers(json, "color", material->color.at, 3);
        clv_json_put_string(json, "finish", clv_finish_names[material->finish].name);
        if (material->finish == CLV_FINISH_GLASS)
            clv_json_put_number(json, "opacity", material->opacity);
        if (data->textures->pdata[i])
            clv_json_put_string(json, "texture", data->textures->pdata[i]);
        else
            put_null(json, "texture");
        g_string_append_c(json, '}');
    }
    clv_json_close_list(json);
}

static void write_node(GString *json, const ClvDataNode *node)
{
    static const char *const keys[2][3] = {{"front", "front_contents", "front_fragments"},
                                           {"back", "back_contents", "back_fragments"}};
    open_line(json);
    clv_json_put_numbers(json, "plane", node->plane, 4);
    for (int slot = 0; slot < 2; slot++) {
        const ClvDataSide *side = &node->sides[slot];
        put_index(json, keys[slot][0], side->child);
        if (side->child == CLV_NO_NODE)
            clv_json_put_string(json, keys[slot][1], clv_state_names[side->contents].name);
        if (side->fragments.count > 0)
            put_run(json, keys[slot][2], side->fragments);
    }
    put_run(json, "fragments", node->fragments);
    if (clv_box_is_empty(node->bounds)) {
        put_null(json, "bounds");
    } else {
        g_string_append(json, ", \"bounds\": [");
        clv_json_numbers(json, node->bounds.min.at, 3);
        clv_json_next(json);
        clv_json_numbers(json, node->bounds.max.at, 3);
        g_string_append_c(json, ']');
    }
    g_string_append_c(json, '}');
}

static void write_fragment(GString *json, const ClvTreeData *data, const ClvDataFragment *fragment)
{
    open_line(json);
    put_index(json, "face", fragment->face);
    put_index(json, "material", fragment->material);
    if (fragment->two_sided)
        g_string_append(json, ", \"two_sided\": true");
    g_string_append(json, ", \"vertices\": [");
    for (uint32_t i = 0; i < fragment->vertices.count; i++) {
        clv_json_next(json);
        clv_json_numbers(json, data->vertices.at[fragment->vertices.first + i].at, 5);
    }
    g_string_append(json, "]}");
}

static void write_markers(GString *json, const char *key, const ClvDataMarkers *markers)
{
    clv_json_open_list(json, key);
    CLV_EACH(marker, markers) {
        const ClvObject *object = marker->object;
        open_line(json);
        clv_json_put_string(json, "name", object->name ?: "");
        clv_json_put_numbers(json, "position", marker->position.at, 3);
        if (object->type == CLV_OBJECT_LIGHT) {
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
    g_auto(ClvTreeData) data = {};
    if (!clv_tree_data_init(&data, export, path, error))
        return false;
    GString *json = g_string_new("{\"format\": \"cleave-tree\", \"version\": 1");
    if (export->triangles)
        g_string_append(json, ", \"triangles\": true");
    if (export->clockwise)
        g_string_append(json, ", \"clockwise\": true");
    if (export->y_up)
        g_string_append(json, ", \"y_up\": true");
    write_materials(json, &data);
    clv_json_open_list(json, "nodes");
    CLV_EACH(node, &data.nodes)
        write_node(json, node);
    clv_json_close_list(json);
    clv_json_open_list(json, "fragments");
    CLV_EACH(fragment, &data.fragments)
        write_fragment(json, &data, fragment);
    clv_json_close_list(json);
    write_markers(json, "lights", &data.lights);
    write_markers(json, "cameras", &data.cameras);
    return clv_save_text(path, g_string_append(json, "}\n"), error);
}
