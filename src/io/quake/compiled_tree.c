/* The nodes and leaves of a compiled map's world, and its faces as their fragments. */
#include "io/quake/compiled.h"
#include "io/stored_draft.h"
#include "spatial/bvh.h"

/* Compilers count a tenth of a unit as on a plane, and round their boxes toward zero. */
constexpr double ON_PLANE = 0.1;
constexpr double SLACK = 1.5;

typedef struct {
    ClvCompiled *map;
    ClvStoredDraft *draft;
    ClvCompiledModel world;
    CLV_ARRAY(ClvRun) node_faces; /* by the file's numbers */
    ClvMesh *mesh;                /* scratch */
    ClvArena arena;
    uint32_t n_lost;
} Reader;

static ClvBox take_box(const ClvCompiledVersion *version, ClvBytes *record)
{
    const bool floats = version->box_size == 4 && version->generation == CLV_QUAKE1;
    ClvBox box;
    for (int i = 0; i < 6; i++)
        (i < 3 ? &box.min : &box.max)->at[i % 3] =
            floats ? clv_take_float(record) : clv_take_signed(record, version->box_size);
    return box;
}

static ClvRun take_run(ClvBytes *record, uint32_t size)
{
    const uint32_t first = clv_take_unsigned(record, size);
    return (ClvRun){first, clv_take_unsigned(record, size)};
}

static bool fits(ClvRun run, uint32_t count)
{
    return run.count == 0 || (uint64_t)run.first + run.count <= count;
}

static bool read_node(Reader *reader, uint32_t number, GError **error)
{
    const ClvCompiled *map = reader->map;
    const ClvCompiledVersion *version = map->version;
    ClvBytes record = clv_lump_record(map, CLV_LUMP_NODES, number);
    ClvBytes plane = clv_lump_record(map, CLV_LUMP_PLANES, clv_take_u32(&record));
    ClvFileNode node = {};
    clv_take_floats(&plane, node.plane.normal.at, 3);
    node.plane.offset = clv_take_float(&plane) / MAX(clv_length(node.plane.normal), 0.5);
    node.plane.normal = clv_normalize(node.plane.normal);
    const bool narrow = version->generation == CLV_QUAKE1 && version->index_size == 2;
    for (int slot = 0; slot < 2; slot++) {
        node.children[slot] = clv_take_signed(&record, narrow ? 2 : 4);
        /* Later compilers go past 32,767 nodes in the same 16 bits. */
        if (narrow && (uint16_t)node.children[slot] < clv_lump_count(map, CLV_LUMP_NODES))
            node.children[slot] = (uint16_t)node.children[slot];
    }
    node.boxes[0] = node.boxes[1] = take_box(version, &record);
    const ClvRun faces = take_run(&record, version->index_size);
    clv_array_push(&reader->draft->file_nodes, node);
    clv_array_push(&reader->node_faces, faces);
    return (!plane.overran && fits(faces, clv_lump_count(map, CLV_LUMP_FACES))) ||
           clv_fail(error, CLV_ERROR_INVALID, _("node %u has a plane or faces that do not exist"),
                    number);
}

static ClvStoredLeaf describe_leaf(ClvGeneration generation, uint32_t number, int32_t field)
{
    enum {
        EMPTY,
        SOLID,
        WATER,
        SLIME,
        LAVA,
        SKY,
        OTHER
    };
    static const char *const titles[] = {N_("empty"), N_("solid"), N_("water"),         N_("slime"),
                                         N_("lava"),  N_("sky"),   N_("other contents")};
    static const int32_t bits[] = {[SOLID] = 1, [WATER] = 32, [SLIME] = 16, [LAVA] = 8};
    int contents = EMPTY;
    if (generation == CLV_QUAKE1)
        contents = field < 0 && field >= -1 - SKY ? -1 - field : OTHER;
    else if (generation == CLV_QUAKE3)
        contents = field < 0 ? SOLID : EMPTY;
    for (int i = LAVA; generation == CLV_QUAKE2 && i >= SOLID; i--)
        contents = field & bits[i] ? i : contents;
    return (ClvStoredLeaf){.item = {CLV_ITEM_LEAF, number},
                           .state = contents == SOLID || contents == SKY ? CLV_STATE_SOLID
                                                                         : CLV_STATE_AIR,
                           .contents = _(titles[contents])};
}

static bool read_leaf(Reader *reader, uint32_t number, GError **error)
{
    ClvCompiled *map = reader->map;
    ClvStoredDraft *draft = reader->draft;
    ClvBytes record = clv_lump_record(map, CLV_LUMP_LEAVES, number);
    ClvFileLeaf leaf = {.info =
                            describe_leaf(map->version->generation, number, clv_take_i32(&record))};
    clv_take(&record, 4 + 6 * map->version->box_size);
    for (int list = 0; list < (map->version->generation == CLV_QUAKE1 ? 1 : CLV_N_LISTS); list++) {
        leaf.listed[list] = take_run(&record, map->version->index_size);
        if (!fits(leaf.listed[list], draft->lists[list].count))
            return clv_fail(error, CLV_ERROR_INVALID,
                            _("leaf %u lists faces or brushes that do not exist"), number);
        if (!clv_compiled_spend(map, leaf.listed[list].count, error))
            return false;
    }
    const ClvRun faces = leaf.listed[CLV_LISTED_FACES];
    if (faces.count > 0) {
        uint32_t *listed = draft->lists[CLV_LISTED_FACES].at + faces.first;
        clv_sort(listed, faces.count, clv_compare_indices);
        if (listed[faces.count - 1] >= clv_lump_count(map, CLV_LUMP_FACES))
            return clv_fail(error, CLV_ERROR_INVALID,
                            _("leaf %u lists faces or brushes that do not exist"), number);
    }
    clv_array_push(&draft->leaves, leaf);
    return true;
}

static bool read_links(Reader *reader, GError **error)
{
    const ClvCompiled *map = reader->map;
    for (int list = 0; list < CLV_N_LISTS; list++)
        for (ClvBytes lump = map->lumps[CLV_LUMP_LEAF_FACES + list]; lump.size > 0;)
            clv_array_push(&reader->draft->lists[list],
                           clv_take_unsigned(&lump, map->version->index_size));
    for (uint32_t i = 0; i < clv_lump_count(map, CLV_LUMP_NODES); i++)
        if (!read_node(reader, i, error))
            return false;
    for (uint32_t i = 0; i < clv_lump_count(map, CLV_LUMP_LEAVES); i++)
        if (!read_leaf(reader, i, error))
            return false;
    return clv_compiled_read_model(map, 0, &reader->world, error) &&
           clv_stored_draft_link(reader->draft, reader->world.root, error);
}

/* Leaves its parts in the scratch mesh. */
static bool read_face(Reader *reader, uint32_t number, ClvCompiledFace *face, GError **error)
{
    ClvMesh *mesh = reader->mesh;
    mesh->points.count = mesh->uvs.count = mesh->corners.count = mesh->faces.count = 0;
    return clv_compiled_read_face(reader->map, number, mesh, face, error);
}

static ClvWinding winding_of(Reader *reader, const ClvMeshFace *part)
{
    ClvVec3 *points = clv_arena_new(&reader->arena, ClvVec3, part->count);
    for (uint32_t i = 0; i < part->count; i++)
        points[i] = reader->mesh->points.at[reader->mesh->corners.at[part->first + i].point];
    return (ClvWinding){points, part->count};
}

/* Quake 1 and 2. */

typedef struct {
    uint64_t likeness;
    uint32_t number, node;
    ClvWinding winding;
} Piece;

typedef CLV_ARRAY(Piece) Pieces;

static int compare_pieces(const void *a, const void *b)
{
    const Piece *first = a, *second = b;
    return CLV_COMPARE(first->likeness, second->likeness)
               ?: CLV_COMPARE(first->number, second->number);
}

/* The file keeps no uncut faces, so like pieces are joined again while they stay convex. */
static void add_like_pieces(Reader *reader, const Piece *pieces, uint32_t count)
{
    ClvStoredDraft *draft = reader->draft;
    const ClvVec3 normal = clv_normalize(clv_winding_area_vector(pieces[0].winding));
    CLV_AUTO_ARRAY ClvWindings faces = {};
    for (uint32_t i = 0; i < count; i++)
        clv_array_push(&faces, pieces[i].winding);
    clv_windings_merge(&reader->arena, &faces, normal, ON_PLANE);
    g_autofree ClvBox *boxes = g_new(ClvBox, faces.count);
    g_autofree uint32_t *numbers = g_new0(uint32_t, faces.count);
    for (uint32_t i = 0; i < faces.count; i++)
        boxes[i] = clv_box_grow(clv_winding_bounds(faces.at[i]), ON_PLANE);
    g_autoptr(ClvBvh) bvh = clv_bvh_build(boxes, faces.count);

    CLV_AUTO_ARRAY ClvIndices near = {};
    for (const Piece *piece = pieces; piece < pieces + count; piece++) {
        const ClvVec3 centre = clv_winding_centre(piece->winding);
        near.count = 0;
        clv_bvh_query_box(bvh, (ClvBox){centre, centre}, &near);
        while (near.count > 0 &&
               !clv_winding_contains(faces.at[clv_array_last(&near)], normal, centre, 0))
            near.count--;
        uint32_t own = 0, *number = near.count > 0 ? &numbers[clv_array_last(&near)] : &own;
        if (*number == 0)
            *number = 1 + clv_stored_draft_add_face(draft, near.count > 0
                                                               ? faces.at[clv_array_last(&near)]
                                                               : piece->winding);
        clv_stored_draft_add_fragment(
            draft, piece->winding,
            (ClvStoredFragment){.face = *number - 1,
                                .place = {piece->node, CLV_WHOLE_NODE},
                                .items = {{CLV_ITEM_FACE, piece->number}}});
    }
}

static bool add_node_faces(Reader *reader, GError **error)
{
    ClvStoredDraft *draft = reader->draft;
    CLV_AUTO_ARRAY Pieces pieces = {};
    g_autofree uint32_t *owners = g_new0(uint32_t, clv_lump_count(reader->map, CLV_LUMP_FACES) + 1);
    for (uint32_t node = 0; node < draft->nodes.count; node++) {
        const ClvRun run = reader->node_faces.at[draft->nodes.at[node].number];
        for (uint32_t i = run.first; i - run.first < run.count; i++) {
            ClvCompiledFace face;
            if (!read_face(reader, i, &face, error))
                return false;
            if (owners[i]++ == 0 && reader->mesh->faces.count > 0)
                clv_array_push(
                    &pieces, {face.likeness, i, node, winding_of(reader, reader->mesh->faces.at)});
        }
    }
    for (uint32_t i = reader->world.first_face;
         i - reader->world.first_face < reader->world.n_faces; i++)
        if (owners[i] != 1)
            clv_stored_fault(&draft->faults, &reader->n_lost, nullptr,
                             _("Stored tree: face %u is in %u nodes"), i, owners[i]);
    clv_array_sort(&pieces, compare_pieces);
    for (uint32_t first = 0, end = 0; first < pieces.count; first = end) {
        while (end < pieces.count && pieces.at[end].likeness == pieces.at[first].likeness)
            end++;
        add_like_pieces(reader, pieces.at + first, end - first);
    }
    return true;
}

/* Quake 3. */

typedef struct {
    ClvWinding winding;
    ClvPlace place;
} Descent;

static bool leaf_lists(const ClvStoredDraft *draft, ClvPlace cell, uint32_t face)
{
    const ClvRun run = clv_stored_draft_leaf(draft, cell)->listed[CLV_LISTED_FACES];
    return run.count > 0 && bsearch(&face, draft->lists[CLV_LISTED_FACES].at + run.first, run.count,
                                    sizeof face, clv_compare_indices);
}

/* The file never cuts a face. This does, to show which part of it each of its leaves has. */
static uint64_t sort_into_leaves(Reader *reader, uint32_t number, ClvWinding whole, double side)
{
    ClvStoredDraft *draft = reader->draft;
    const ClvVec3 facing = clv_scale(clv_winding_area_vector(whole), side);
    uint32_t face = CLV_NO_FACE;
    uint64_t steps = 0;
    CLV_AUTO_ARRAY CLV_ARRAY(Descent) pending = {};
    clv_array_push(&pending, {whole, {0, CLV_WHOLE_NODE}});
    for (; pending.count > 0; steps++) {
        const Descent next = clv_array_pop(&pending);
        if (next.place.slot == CLV_WHOLE_NODE) {
            const ClvPlane plane = draft->nodes.at[next.place.node].info.plane;
            ClvWinding parts[2];
            if (clv_winding_split(&reader->arena, next.winding, plane, ON_PLANE, &parts[0],
                                  &parts[1]) == CLV_COPLANAR)
                parts[clv_dot(facing, plane.normal) < 0] = next.winding;
            for (int slot = 0; slot < 2; slot++)
                if (parts[slot].count > 0)
                    clv_array_push(&pending,
                                   {parts[slot],
                                    clv_tree_place_in(&draft->stored.tree, next.place.node, slot)});
        } else if (leaf_lists(draft, next.place, number)) {
            face = face == CLV_NO_FACE ? clv_stored_draft_add_face(draft, whole) : face;
            clv_stored_draft_add_fragment(draft, next.winding,
                                          (ClvStoredFragment){.face = face,
                                                              .place = next.place,
                                                              .items = {{CLV_ITEM_FACE, number}}});
        }
    }
    return steps;
}

static bool add_leaf_faces(Reader *reader, GError **error)
{
    ClvStoredDraft *draft = reader->draft;
    g_autofree bool *listed = g_new0(bool, clv_lump_count(reader->map, CLV_LUMP_FACES) + 1);
    CLV_EACH(leaf, &draft->leaves)
        for (uint32_t i = 0;
             leaf->place.node != CLV_NO_NODE && i < leaf->listed[CLV_LISTED_FACES].count; i++)
            listed[draft->lists[CLV_LISTED_FACES].at[leaf->listed[CLV_LISTED_FACES].first + i]] =
                true;
    for (uint32_t i = 0; i < clv_lump_count(reader->map, CLV_LUMP_FACES); i++) {
        ClvCompiledFace face;
        if (!listed[i])
            continue;
        if (!read_face(reader, i, &face, error))
            return false;
        const uint32_t before = draft->fragments.count;
        /* A face in a node's plane goes to the side that it faces, unless only the other lists it.
         */
        for (int side = 1; side >= -1 && draft->fragments.count == before; side -= 2) {
            CLV_EACH(part, &reader->mesh->faces) {
                clv_arena_reset(&reader->arena);
                const uint64_t steps = sort_into_leaves(reader, i, winding_of(reader, part), side);
                if (!clv_compiled_spend(reader->map, steps / 8, error))
                    return false;
            }
        }
        if (face.is_flat && reader->mesh->faces.count > 0 && draft->fragments.count == before)
            clv_stored_fault(&draft->faults, &reader->n_lost, &reader->mesh->points.at[0],
                             _("Stored tree: face %u lies in none of the leaves that list it"), i);
    }
    return true;
}

bool clv_compiled_read_tree(ClvCompiled *map, ClvOpened *opened, GError **error)
{
    g_autofree char *file = g_path_get_basename(opened->map ?: map->source->name);
    g_autoptr(ClvStoredDraft) draft = clv_stored_draft_new(
        CLV_STORED_QUAKE, g_strdup_printf(_("%s tree of %s"), map->version->title, file), SLACK);
    g_autoptr(ClvMesh) mesh = clv_mesh_new();
    Reader reader = {.map = map, .draft = draft, .mesh = mesh};
    bool sound = read_links(&reader, error);
    if (sound && !map->source->options->without_stored) {
        sound = (map->version->generation == CLV_QUAKE3 ? add_leaf_faces : add_node_faces)(&reader,
                                                                                           error);
        opened->stored = sound ? clv_stored_draft_finish(g_steal_pointer(&draft)) : nullptr;
    }
    clv_array_clear(&reader.node_faces);
    clv_arena_clear(&reader.arena);
    return sound;
}
