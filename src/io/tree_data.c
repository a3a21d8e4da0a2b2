#include "io/tree_data.h"

#include "geom/triangulate.h"
#include "io/stored_draft.h"
#include "io/textures.h"

constexpr int LONGEST_SOURCE = 60;

const ClvTree *clv_export_tree(const ClvExport *export)
{
    return export->tree ?: clv_bsp_inspected(export->world->bsp);
}

static const ClvStoredDraft *as_stored(const ClvTree *tree)
{
    return tree->kind == &clv_stored_kind ? (const ClvStoredDraft *)tree : nullptr;
}

ClvState clv_export_cell_state(const ClvExport *export, ClvPlace cell)
{
    const ClvTree *tree = clv_export_tree(export);
    const ClvBsp *bsp = export->world->bsp;
    if (as_stored(tree))
        return clv_stored_leaf(&as_stored(tree)->stored, cell).state;
    /* A cell of Walls Only that holds a floor has one state above it and another below. */
    if ((tree != &bsp->tree && tree != clv_bsp_inspected(bsp)) ||
        clv_tree_fragments_at(tree, cell).count > 0)
        return CLV_STATE_UNKNOWN;
    return clv_world_cell_state(
        export->world, tree == &bsp->tree ? cell.node : clv_bsp_node_of(bsp, cell.node), cell.slot);
}

static char *shorten(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    GString *line = g_string_new(nullptr);
    const char *next = valid;
    for (int count = 0; *next && count < LONGEST_SOURCE; count++, next = g_utf8_next_char(next)) {
        const gunichar letter = g_utf8_get_char(next);
        /* XML cannot hold these, even escaped. */
        const bool banned = g_unichar_iscntrl(letter) || letter == 0xfffe || letter == 0xffff;
        g_string_append_unichar(line, banned ? ' ' : letter);
    }
    return g_string_free(g_string_append(line, *next ? "…" : ""), FALSE);
}

char *clv_export_place_source(const ClvExport *export, ClvPlace place)
{
    const ClvTree *tree = clv_export_tree(export);
    const ClvRun run = clv_tree_fragments_at(tree, place);
    g_autofree char *label = clv_tree_place_label(tree, place);
    const char *name = label;
    if (!name && run.count > 0) {
        const uint32_t face = clv_tree_fragment(tree, run.first).face;
        name = clv_world_object(export->world, &export->world->surfaces.faces.at[face])->name;
    }
    return name && *name ? shorten(name) : nullptr;
}

typedef struct {
    const ClvBsp *bsp;
    ClvVec3 normal;
} Facing;

static bool faces_alike(const ClvHit *hit, const void *data)
{
    const Facing *facing = data;
    return clv_dot(clv_bsp_fragment_plane(facing->bsp, hit->fragment).normal, facing->normal) >
           0.99;
}

static const ClvFace *face_at(const ClvWorld *world, ClvVec3 point, ClvVec3 normal, double slack)
{
    const Facing facing = {world->bsp, normal};
    const ClvRay ray = {point, clv_scale(normal, -1), -slack, slack};
    ClvHit hit;
    return clv_bsp_cast(world->bsp, &ray, faces_alike, &facing, &hit)
               ? clv_world_fragment_face(world, hit.fragment)
               : nullptr;
}

/* A stored tree's faces are not the scene's, so its fragments look like what lies under them. That
 * is null unless one material does throughout, as it does not where a Doom seg spans an opening. */
static const ClvFace *face_under(const ClvWorld *world, ClvWinding winding, double slack)
{
    const ClvVec3 area = clv_winding_area_vector(winding), centre = clv_winding_centre(winding);
    if (!(clv_length(area) > 0))
        return nullptr;
    const ClvVec3 normal = clv_normalize(area);
    const ClvFace *face = face_at(world, centre, normal, slack);
    for (uint32_t i = 0; face && i < winding.count; i++) {
        const ClvVec3 inward = clv_sub(centre, winding.points[i]);
        const double share = MIN(2 * slack / clv_length(inward), 1);
        const ClvFace *other =
            face_at(world, clv_add(winding.points[i], clv_scale(inward, share)), normal, slack);
        face = other && other->material == face->material ? face : nullptr;
    }
    return face;
}

static ClvVec3 turn(const ClvExport *export, ClvVec3 point)
{
    return export->y_up ? clv_to_y_up(point) : point;
}

/* `corners` number the winding's points, or are null for all of them. */
static void add_polygon(ClvTreeData *data, const ClvExport *export, ClvFragmentInfo info,
                        const ClvFace *face, const uint32_t *corners)
{
    const uint32_t count = corners ? 3 : info.winding.count;
    clv_array_push(&data->fragments, {info.face,
                                      face ? face->material : CLV_NO_MATERIAL,
                                      face && face->two_sided,
                                      {data->vertices.count, count}});
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t corner = export->clockwise ? count - 1 - i : i;
        const ClvVec3 point = info.winding.points[corners ? corners[corner] : corner];
        const ClvVec2 uv = face ? clv_uv_at(&face->uv, point) : clv_vec2(0, 0);
        const ClvVec3 at = turn(export, point);
        /* The last digits of u and v are noise, which would double the size of the file. */
        clv_array_push(&data->vertices,
                       {{at.x, at.y, at.z, round(uv.x * 1e9) / 1e9, round(uv.y * 1e9) / 1e9}});
    }
}

/* Sets `starts` to where each of the tree's fragments begins among the data's, and then the end. */
static void add_fragments(ClvTreeData *data, const ClvExport *export, ClvIndices *starts)
{
    const ClvWorld *world = export->world;
    const ClvTree *tree = clv_export_tree(export);
    /* With Walls Only and no wall, there are floors but no node to hold them. */
    if (tree == clv_bsp_inspected(world->bsp))
        tree = &world->bsp->tree;
    const ClvStoredDraft *stored = as_stored(tree);
    CLV_AUTO_ARRAY ClvIndices corners = {};
    for (uint32_t i = 0; i < tree->n_fragments; i++) {
        const ClvFragmentInfo info = clv_tree_fragment(tree, i);
        const ClvFace *face =
            stored ? face_under(world, info.winding, stored->slack + world->surfaces.tolerance)
                   : &world->surfaces.faces.at[info.face];
        clv_array_push(starts, data->fragments.count);
        if (!export->triangles) {
            add_polygon(data, export, info, face, nullptr);
            continue;
        }
        corners.count = 0;
        clv_triangulate(info.winding, &corners);
        for (uint32_t first = 0; first < corners.count; first += 3)
            add_polygon(data, export, info, face, corners.at + first);
    }
    clv_array_push(starts, data->fragments.count);
}

static ClvRun renumber(const ClvIndices *starts, ClvRun run)
{
    const uint32_t first = starts->at[run.first];
    return run.count > 0 ? (ClvRun){first, starts->at[run.first + run.count] - first} : (ClvRun){};
}

static void add_nodes(ClvTreeData *data, const ClvExport *export, const ClvIndices *starts)
{
    const ClvTree *tree = clv_export_tree(export);
    g_autofree ClvBox *bounds = clv_tree_exact_bounds(tree);
    for (uint32_t i = 0; i < tree->n_nodes; i++) {
        const ClvNodeInfo info = clv_tree_node(tree, i);
        const ClvVec3 normal = turn(export, info.plane.normal);
        const ClvVec3 ends[] = {turn(export, bounds[i].min), turn(export, bounds[i].max)};
        ClvDataNode node = {
            .plane = {normal.x, normal.y, normal.z, info.plane.offset},
            .fragments = renumber(starts, (ClvRun){info.first_fragment, info.n_fragments}),
            .bounds = clv_box_is_empty(bounds[i]) ? bounds[i] : clv_box_of(ends, 2),
        };
        for (int slot = 0; slot < 2; slot++) {
            const ClvPlace place = clv_tree_place_in(tree, i, slot);
            node.sides[slot] =
                place.slot == CLV_WHOLE_NODE
                    ? (ClvDataSide){.child = place.node}
                    : (ClvDataSide){CLV_NO_NODE, clv_export_cell_state(export, place),
                                    renumber(starts, clv_tree_fragments_at(tree, place))};
        }
        clv_array_push(&data->nodes, node);
    }
}

static void add_markers(ClvDataMarkers *markers, const ClvExport *export, ClvObjectType type)
{
    CLV_EACH(object, &export->world->scene->objects)
        if ((*object)->type == type && !(*object)->hidden)
            clv_array_push(markers, {*object, turn(export, (*object)->bounds.min)});
}

bool clv_tree_data_init(ClvTreeData *data, const ClvExport *export, const char *path,
                        GError **error)
{
    *data = (ClvTreeData){.materials = export->world->surfaces.materials.at};
    const ClvTree *tree = clv_export_tree(export);
    g_autofree char *name = g_filename_display_name(path);
    for (uint32_t i = 0; i < tree->n_nodes; i++)
        if (!clv_tree_node(tree, i).has_plane)
            return clv_fail(error, CLV_ERROR_INVALID,
                            _("%s: this format holds a tree of planes, and node %u has none"), name,
                            i);
    data->textures = clv_export_textures(export->world, path, false, error);
    if (!data->textures)
        return false;
    CLV_AUTO_ARRAY ClvIndices starts = {};
    add_fragments(data, export, &starts);
    add_nodes(data, export, &starts);
    add_markers(&data->lights, export, CLV_OBJECT_LIGHT);
    add_markers(&data->cameras, export, CLV_OBJECT_CAMERA);
    return true;
}

void clv_tree_data_clear(ClvTreeData *data)
{
    clv_array_clear(&data->nodes);
    clv_array_clear(&data->fragments);
    clv_array_clear(&data->vertices);
    clv_array_clear(&data->lights);
    clv_array_clear(&data->cameras);
    g_clear_pointer(&data->textures, g_ptr_array_unref);
}
