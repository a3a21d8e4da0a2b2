/* Where in a game's file each object of the scene came from. It goes by object id, so it outlasts
 * edits, and is not saved. Shared by reference count and immutable once the file is open. */
#pragma once

#include "scene/object.h"

/* What games' files number. */
typedef enum {
    CLV_ITEM_NONE,
    CLV_ITEM_LINEDEF,
    CLV_ITEM_SECTOR,
    CLV_ITEM_SEG,
    CLV_ITEM_SUBSECTOR,
    CLV_ITEM_THING,
    CLV_ITEM_BRUSH, /* a .map's brushes and patches count together, in the order of the file */
    CLV_ITEM_ENTITY,
    CLV_ITEM_MODEL,
    CLV_ITEM_FACE,
    CLV_ITEM_NODE,
    CLV_ITEM_LEAF,
    CLV_N_ITEM_KINDS,
} ClvItemKind;

extern const ClvName clv_item_names[CLV_N_ITEM_KINDS];

typedef struct {
    ClvItemKind kind;
    uint32_t number;
} ClvItem;

static inline bool clv_item_equal(ClvItem a, ClvItem b)
{
    return a.kind == b.kind && a.number == b.number;
}

/* Appends "Linedef 12", after a comma if `label` is not empty; nothing for CLV_ITEM_NONE. */
void clv_item_append(GString *label, ClvItem item);

typedef struct {
    ClvItem item;
    uint32_t line;          /* in a text file; else 0 */
    uint32_t entity, index; /* of a brush: its numbers as map editors and compilers give them */
} ClvOrigin;

typedef struct ClvOrigins ClvOrigins;

constexpr uint32_t CLV_WHOLE_OBJECT = UINT32_MAX;

/* Such as "Sector 5, Linedef 12" or "Brush 40 (entity 2, brush 0), line 357", newly allocated.
 * null if `origins` is, or the object is not from the file. Sides go by their numbers at opening,
 * so ask for CLV_WHOLE_OBJECT once an object's count of sides has changed. */
char *clv_origins_label(const ClvOrigins *origins, uint32_t object, uint32_t side);

/* The first object made from the item, and which side of it, or CLV_WHOLE_OBJECT. */
bool clv_origins_find(const ClvOrigins *origins, ClvItem item, uint32_t *object, uint32_t *side);

/* What can be found: bit n is ClvItemKind n. */
unsigned clv_origins_kinds(const ClvOrigins *origins);

void clv_origins_free(ClvOrigins *origins);

/* For readers. Objects come in order of id, each followed by its sides from 0, or by none. */
ClvOrigins *clv_origins_new(void);
void clv_origins_add_object(ClvOrigins *origins, uint32_t object, ClvOrigin origin);
void clv_origins_add_side(ClvOrigins *origins, ClvItem item, uint32_t line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvOrigins, clv_origins_free)
