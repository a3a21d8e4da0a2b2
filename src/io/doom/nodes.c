/* The tree that a node builder left in a map, in the classic lumps or in an extended form. */
#include "io/doom/map.h"
#include "io/stored_draft.h"
#include "io/zip.h"

constexpr uint32_t NONE = CLV_DOOM_NONE;
constexpr double FIXED_ONE = 65536.0;

/* Classic nodes round each cut to whole units, and later cuts start from the rounded ones. */
constexpr double SLACK = 2.5;

typedef struct {
    const char *signature; /* after its X or Z */
    uint32_t vertex_size, line_size, seg_size;
    uint32_t partition_size, child_size; /* of each number in a node */
    bool closed;                         /* a seg ends where the subsector's next one starts */
} Form;

static const Form classic = {"", 2, 2, 12, 2, 2, false};
static const Form extended[] = {
    {"NOD", 4, 2, 11, 2, 4, false},
    {"GLN", 4, 2, 11, 2, 4, true},
    {"GL2", 4, 4, 13, 2, 4, true},
    {"GL3", 4, 4, 13, 4, 4, true},
};

typedef struct {
    const ClvDoomMap *map;
    const Form *form;
    char signature[5];
    ClvPoints2 vertices;
    CLV_ARRAY(ClvRun) subsectors;
    ClvBytes segs, nodes;
    ClvStoredDraft *draft;
    uint32_t *faces; /* by half: one more than its face, or 0 */
    double *covered; /* by half: the length of its segs */
    uint32_t n_astray, n_mixed, n_uncovered;
} Reader;

static uint32_t node_size(const Form *form)
{
    return 4 * form->partition_size + 16 + 2 * form->child_size;
}

/* Whole units in two bytes, or 16.16 in four. */
static ClvVec2 take_point(ClvBytes *bytes, uint32_t size)
{
    const double x = clv_take_signed(bytes, size), y = clv_take_signed(bytes, size);
    return clv_scale2(clv_vec2(x, y), size == 4 ? 1 / FIXED_ONE : 1);
}

static ClvBytes take_table(ClvBytes *bytes, uint32_t record_size)
{
    const uint64_t count = clv_take_u32(bytes);
    return clv_take(bytes, count * record_size);
}

static bool split_extended(Reader *reader, ClvBytes bytes, GError **error)
{
    const uint32_t n_own = clv_take_u32(&bytes);
    if (n_own > reader->map->vertices.count)
        return clv_fail(error, CLV_ERROR_INVALID, _("it is for %u vertices, and the map has %u"),
                        n_own, reader->map->vertices.count);
    clv_array_append(&reader->vertices, reader->map->vertices.at, n_own);
    for (ClvBytes table = take_table(&bytes, 8); table.size > 0;)
        clv_array_push(&reader->vertices, take_point(&table, 4));
    uint32_t first = 0;
    for (ClvBytes table = take_table(&bytes, 4); table.size > 0;) {
        clv_array_push(&reader->subsectors, {first, clv_take_u32(&table)});
        first += clv_array_last(&reader->subsectors).count;
    }
    reader->segs = take_table(&bytes, reader->form->seg_size);
    reader->nodes = take_table(&bytes, node_size(reader->form));
    return !bytes.overran || clv_fail(error, CLV_ERROR_INVALID, _("it ends too soon"));
}

static void split_classic(Reader *reader, ClvBytes subsectors)
{
    clv_array_append(&reader->vertices, reader->map->vertices.at, reader->map->vertices.count);
    while (subsectors.size >= 4) {
        const uint32_t count = clv_take_u16(&subsectors);
        clv_array_push(&reader->subsectors, {clv_take_u16(&subsectors), count});
    }
}

static ClvFileNode read_node(const Form *form, ClvBytes record)
{
    const ClvVec2 start = take_point(&record, form->partition_size);
    const ClvVec2 along = take_point(&record, form->partition_size);
    ClvFileNode node = {.plane = clv_plane_of_edge(start, clv_add2(start, along))};
    for (int slot = 0; slot < 2; slot++) {
        const ClvVec2 rows = take_point(&record, 2), columns = take_point(&record, 2);
        node.boxes[slot] =
            (ClvBox){clv_vec3(columns.x, rows.y, -HUGE_VAL), clv_vec3(columns.y, rows.x, HUGE_VAL)};
    }
    const uint32_t leaf_bit = 1U << (8 * form->child_size - 1);
    for (int slot = 0; slot < 2; slot++) {
        const uint32_t child = clv_take_unsigned(&record, form->child_size);
        const int32_t number = (int32_t)(child & ~leaf_bit);
        node.children[slot] = child & leaf_bit ? -1 - number : number;
    }
    return node;
}

typedef struct {
    uint32_t vertices[2];
    uint32_t line, side; /* no line for a miniseg */
} Seg;

static Seg read_seg(const Reader *reader, ClvRun run, uint32_t index)
{
    const Form *form = reader->form;
    ClvBytes record = clv_bytes_record(reader->segs, run.first + index, form->seg_size);
    Seg seg;
    for (int end = 0; end < 2; end++)
        seg.vertices[end] = clv_take_unsigned(&record, form->vertex_size);
    clv_take(&record, form == &classic ? 2 : 0);
    seg.line = clv_take_unsigned(&record, form->line_size);
    if (form->line_size == 2 && seg.line == UINT16_MAX)
        seg.line = NONE;
    seg.side = clv_take_u8(&record) != 0;
    if (form->closed) {
        record = clv_bytes_record(reader->segs, run.first + clv_next_corner(index, run.count),
                                  form->seg_size);
        seg.vertices[1] = clv_take_u32(&record);
    }
    return seg;
}

static ClvWinding stand(ClvVec2 from, ClvVec2 to, const ClvDoomSector *sector, ClvVec3 points[4])
{
    const double bottom = sector->heights[CLV_BOTTOM], top = MAX(sector->heights[CLV_TOP], bottom);
    points[0] = clv_lift(from, bottom);
    points[1] = clv_lift(to, bottom);
    points[2] = clv_lift(to, top);
    points[3] = clv_lift(from, top);
    return (ClvWinding){points, 4};
}

static void add_seg(Reader *reader, const Seg *seg, uint32_t number, ClvFileLeaf *leaf)
{
    const ClvDoomMap *map = reader->map;
    ClvStoredDraft *draft = reader->draft;
    const ClvDoomLine *line = &map->lines.at[seg->line];
    const ClvVec2 start = map->vertices.at[line->vertices[seg->side]];
    const ClvVec2 end = map->vertices.at[line->vertices[1 - seg->side]];
    const ClvVec2 from = reader->vertices.at[seg->vertices[0]];
    const ClvVec2 to = reader->vertices.at[seg->vertices[1]];
    const ClvVec3 place = clv_lift(from, 0);
    const bool has_side = line->sides[seg->side] != NONE;
    if (!has_side || clv_distance2(from, clv_nearest_on_segment(start, end, from)) > SLACK ||
        clv_distance2(to, clv_nearest_on_segment(start, end, to)) > SLACK)
        clv_stored_fault(&draft->faults, &reader->n_astray, &place,
                         _("Stored tree: seg %u does not lie along a side of linedef %u"), number,
                         seg->line);
    if (!has_side)
        return;

    const ClvItem sector = {CLV_ITEM_SECTOR, map->sides.at[line->sides[seg->side]].sector};
    if (leaf->info.sector.kind == CLV_ITEM_NONE)
        leaf->info.sector = sector;
    const uint32_t half = 2 * seg->line + seg->side;
    ClvVec3 points[4];
    if (reader->faces[half] == 0)
        reader->faces[half] =
            1 + clv_stored_draft_add_face(
                    draft, stand(start, end, &map->sectors.at[sector.number], points));
    reader->covered[half] += clv_distance2(from, to);
    clv_stored_draft_add_fragment(
        draft, stand(from, to, &map->sectors.at[sector.number], points),
        (ClvStoredFragment){
            .face = reader->faces[half] - 1,
            .place = leaf->place,
            .items = {{CLV_ITEM_SEG, number}, {CLV_ITEM_LINEDEF, seg->line}, sector}});
}

/* The game draws all of a subsector with its first seg's floor and ceiling. */
static void check_sectors(Reader *reader, const ClvFileLeaf *leaf, uint32_t first_fragment)
{
    ClvStoredDraft *draft = reader->draft;
    for (uint32_t i = first_fragment; i < draft->fragments.count; i++) {
        const ClvStoredFragment *fragment = &draft->fragments.at[i];
        if (!clv_item_equal(fragment->items[2], leaf->info.sector)) {
            clv_stored_fault(
                &draft->faults, &reader->n_mixed, &draft->points.at[fragment->points.first],
                _("Stored tree: subsector %u mixes sectors %u and %u"), leaf->info.item.number,
                leaf->info.sector.number, fragment->items[2].number);
            return;
        }
    }
}

static bool add_segs(Reader *reader, GError **error)
{
    const uint64_t n_segs = reader->segs.size / reader->form->seg_size;
    uint64_t total = 0;
    for (uint32_t number = 0; number < reader->subsectors.count; number++) {
        const ClvRun run = reader->subsectors.at[number];
        total += run.count;
        if ((uint64_t)run.first + run.count > n_segs || total > n_segs)
            return clv_fail(error, CLV_ERROR_INVALID,
                            _("subsector %u has segs that do not exist, or are another’s"), number);
        const uint32_t first_fragment = reader->draft->fragments.count;
        for (uint32_t i = 0; i < run.count; i++) {
            const Seg seg = read_seg(reader, run, i);
            if (MAX(seg.vertices[0], seg.vertices[1]) >= reader->vertices.count ||
                (seg.line != NONE && seg.line >= reader->map->lines.count))
                return clv_fail(error, CLV_ERROR_INVALID,
                                _("seg %u names a vertex or a linedef that does not exist"),
                                run.first + i);
            if (seg.line != NONE)
                add_seg(reader, &seg, run.first + i, &reader->draft->leaves.at[number]);
        }
        check_sectors(reader, &reader->draft->leaves.at[number], first_fragment);
    }
    return true;
}

/* Builders may skip a line that has one sector on both sides. */
static void check_coverage(Reader *reader)
{
    const ClvDoomMap *map = reader->map;
    ClvStoredDraft *draft = reader->draft;
    for (uint32_t half = 0; half < 2 * map->lines.count; half++) {
        const ClvDoomLine *line = &map->lines.at[half / 2];
        if (line->sides[half % 2] == NONE || line->sectors[0] == line->sectors[1])
            continue;
        const ClvVec3 start = clv_lift(map->vertices.at[line->vertices[0]], 0);
        const double length = clv_distance2(clv_xy(start), map->vertices.at[line->vertices[1]]);
        if (length - reader->covered[half] > SLACK)
            clv_stored_fault(&draft->faults, &reader->n_uncovered, &start,
                             _("Stored tree: segs do not cover linedef %u"), half / 2);
    }
    if (draft->nodes.count < draft->file_nodes.count ||
        (draft->nodes.count > 0 && draft->stored.n_leaves < draft->leaves.count))
        clv_problems_add(
            &draft->faults, CLV_STORED_PROBLEM, 0, nullptr,
            _("Stored tree: some nodes or subsectors cannot be reached from the root"));
}

static ClvStoredTree *make_tree(Reader *reader, GError **error)
{
    char *title =
        reader->form == &classic
            ? g_strdup_printf(_("Doom nodes of %s"), reader->map->name)
            : g_strdup_printf(_("Extended nodes (%s) of %s"), reader->signature, reader->map->name);
    g_autoptr(ClvStoredDraft) draft = clv_stored_draft_new(CLV_STORED_DOOM, title, SLACK);
    g_autofree uint32_t *faces = g_new0(uint32_t, 2 * reader->map->lines.count + 1);
    g_autofree double *covered = g_new0(double, 2 * reader->map->lines.count + 1);
    reader->draft = draft;
    reader->faces = faces;
    reader->covered = covered;
    const uint32_t size = node_size(reader->form);
    for (ClvBytes nodes = reader->nodes; nodes.size >= size;)
        clv_array_push(&draft->file_nodes, read_node(reader->form, clv_take(&nodes, size)));
    for (uint32_t i = 0; i < reader->subsectors.count; i++)
        clv_array_push(&draft->leaves,
                       {.info = {.item = {CLV_ITEM_SUBSECTOR, i}, .state = CLV_STATE_AIR}});
    /* The root is the last node; with none, that comes to subsector 0. */
    if (!clv_stored_draft_link(draft, (ClvLink)draft->file_nodes.count - 1, error) ||
        !add_segs(reader, error))
        return nullptr;
    check_coverage(reader);
    return clv_stored_draft_finish(g_steal_pointer(&draft));
}

static const Form *extended_form(ClvBytes lump)
{
    for (size_t i = 0; i < G_N_ELEMENTS(extended); i++)
        if (clv_bytes_start_with(clv_bytes_from(lump, 1), extended[i].signature) &&
            (lump.at[0] == 'X' || lump.at[0] == 'Z'))
            return &extended[i];
    return nullptr;
}

static ClvStoredTree *read_extended(Reader *reader, ClvBytes lump, GError **error)
{
    reader->form = extended_form(lump);
    clv_take_name(&lump, 4, reader->signature);
    g_autoptr(GBytes) unpacked = reader->signature[0] == 'Z' ? clv_inflate(lump, error) : nullptr;
    if ((reader->signature[0] == 'Z' && !unpacked) ||
        !split_extended(reader, unpacked ? clv_bytes_of(unpacked) : lump, error))
        return nullptr;
    return make_tree(reader, error);
}

void clv_doom_read_nodes(const ClvDoomMap *map, ClvOpened *opened)
{
    g_autoptr(GBytes) nodes = clv_doom_lump(map, "ZNODES") ?: clv_doom_lump(map, "NODES");
    g_autoptr(GBytes) subsectors = clv_doom_lump(map, "SSECTORS");
    g_autoptr(GBytes) segs = clv_doom_lump(map, "SEGS");
    g_autoptr(GError) error = nullptr;
    Reader reader = {
        .map = map, .form = &classic, .segs = clv_bytes_of(segs), .nodes = clv_bytes_of(nodes)};
    if (extended_form(reader.nodes)) {
        opened->stored = read_extended(&reader, reader.nodes, &error);
    } else if (extended_form(clv_bytes_of(subsectors))) {
        opened->stored = read_extended(&reader, clv_bytes_of(subsectors), &error);
    } else if (clv_bytes_start_with(reader.nodes, "xNd4")) {
        clv_note_left_out(opened, _("trees in the DeePBSP form"), 1);
    } else if (reader.nodes.size > 0 || clv_bytes_of(subsectors).size > 0) {
        split_classic(&reader, clv_bytes_of(subsectors));
        opened->stored = make_tree(&reader, &error);
    }
    if (error)
        clv_problems_add(&opened->notes, CLV_STORED_PROBLEM, 0, nullptr,
                         _("The stored tree of %s is damaged: %s"), map->name, error->message);
    clv_array_clear(&reader.vertices);
    clv_array_clear(&reader.subsectors);
}
