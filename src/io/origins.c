#include "io/origins.h"

const ClvName clv_item_names[CLV_N_ITEM_KINDS] = {
    [CLV_ITEM_NONE] = {"", nullptr},
    [CLV_ITEM_LINEDEF] = {"linedef", N_("Linedef")},
    [CLV_ITEM_SECTOR] = {"sector", N_("Sector")},
    [CLV_ITEM_SEG] = {"seg", N_("Seg")},
    [CLV_ITEM_SUBSECTOR] = {"subsector", N_("Subsector")},
    [CLV_ITEM_THING] = {"thing", N_("Thing")},
    [CLV_ITEM_BRUSH] = {"brush", N_("Brush")},
    [CLV_ITEM_ENTITY] = {"entity", N_("Entity")},
    [CLV_ITEM_MODEL] = {"model", N_("Model")},
    [CLV_ITEM_FACE] = {"face", N_("Face")},
    [CLV_ITEM_NODE] = {"node", N_("Node")},
    [CLV_ITEM_LEAF] = {"leaf", N_("Leaf")},
};

typedef struct {
    ClvItem item;
    uint32_t line;
} Side;

typedef struct {
    ClvOrigin origin;
    uint32_t first_side, n_sides;
} Entry;

struct ClvOrigins {
    CLV_ARRAY(Entry) entries; /* by id */
    CLV_ARRAY(Side) sides;
    unsigned kinds;
};

void clv_item_append(GString *label, ClvItem item)
{
    if (item.kind != CLV_ITEM_NONE)
        g_string_append_printf(label, "%s%s %u", label->len > 0 ? ", " : "",
                               _(clv_item_names[item.kind].title), item.number);
}

ClvOrigins *clv_origins_new(void)
{
    return g_new0(ClvOrigins, 1);
}

void clv_origins_free(ClvOrigins *origins)
{
    if (!origins)
        return;
    clv_array_clear(&origins->entries);
    clv_array_clear(&origins->sides);
    g_free(origins);
}

void clv_origins_add_object(ClvOrigins *origins, uint32_t object, ClvOrigin origin)
{
    while (origins->entries.count < object)
        clv_array_push(&origins->entries, {.n_sides = 0});
    clv_array_push(&origins->entries, {origin, origins->sides.count, 0});
    origins->kinds |= 1U << origin.item.kind;
}

void clv_origins_add_side(ClvOrigins *origins, ClvItem item, uint32_t line)
{
    clv_array_push(&origins->sides, {item, line});
    clv_array_last(&origins->entries).n_sides++;
    origins->kinds |= 1U << item.kind;
}

unsigned clv_origins_kinds(const ClvOrigins *origins)
{
    return origins ? origins->kinds & ~(1U << CLV_ITEM_NONE) : 0;
}

char *clv_origins_label(const ClvOrigins *origins, uint32_t object, uint32_t side)
{
    if (!origins || object >= origins->entries.count)
        return nullptr;
    const Entry *entry = &origins->entries.at[object];
    if (entry->origin.item.kind == CLV_ITEM_NONE)
        return nullptr;
    const Side part = side < entry->n_sides ? origins->sides.at[entry->first_side + side]
                                            : (Side){.line = entry->origin.line};
    GString *label = g_string_new(nullptr);
    clv_item_append(label, entry->origin.item);
    if (entry->origin.item.kind == CLV_ITEM_BRUSH)
        g_string_append_printf(label, _(" (entity %u, brush %u)"), entry->origin.entity,
                               entry->origin.index);
    clv_item_append(label, part.item);
    if (part.line > 0)
        g_string_append_printf(label, _(", line %u"), part.line);
    return g_string_free(label, FALSE);
}

bool clv_origins_find(const ClvOrigins *origins, ClvItem item, uint32_t *object, uint32_t *side)
{
    if (!(clv_origins_kinds(origins) & 1U << item.kind))
        return false;
    for (*object = 0; *object < origins->entries.count; ++*object) {
        const Entry *entry = &origins->entries.at[*object];
        *side = CLV_WHOLE_OBJECT;
        if (clv_item_equal(entry->origin.item, item))
            return true;
        for (*side = 0; *side < entry->n_sides; ++*side)
            if (clv_item_equal(origins->sides.at[entry->first_side + *side].item, item))
                return true;
    }
    return false;
}
