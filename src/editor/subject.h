/* A tree under inspection, with whatever keeps it alive. Shared by reference count and immutable.
 */
#pragma once

#include "io/stored.h"
#include "scene/world.h"
#include "spatial/index.h"
#include "study/names.h"

/* Finding a cell's sides takes the square of its depth. */
constexpr int CLV_MAX_SHOWN_CELL_DEPTH = 600;

typedef struct {
    uint32_t nodes, cuts, depth;
} ClvTreeSize;

typedef struct {
    const ClvTree *tree;
    ClvTreeSize size;
    ClvWorld *world;
    ClvStoredTree *stored; /* null unless the tree is a file's own */
    ClvIndex *index;       /* null unless it is an index over the world's faces */
    ClvNames *names;       /* see clv_subject_names() */
} ClvSubject;

/* Takes over the index. With neither that nor a stored tree, it is the world's own. */
ClvSubject *clv_subject_new(ClvWorld *world, ClvStoredTree *stored, ClvIndex *index);
ClvSubject *clv_subject_ref(ClvSubject *subject);
void clv_subject_unref(ClvSubject *subject);

/* Whether it is the world's own tree, which the viewport draws with. */
static inline bool clv_subject_is_ours(const ClvSubject *subject)
{
    return subject && !subject->stored && !subject->index;
}

/* Of its fragments. The first thread to ask makes them. */
const ClvNames *clv_subject_names(ClvSubject *subject);

/* Plain text: a node's plane or size, or what a cell holds; and where a fragment comes from. */
char *clv_subject_describe(const ClvSubject *subject, ClvPlace place);
char *clv_subject_describe_fragment(const ClvSubject *subject, uint32_t fragment);

/* Around a node's fragments, or else around the space that the place has. */
ClvBox clv_subject_bounds(const ClvSubject *subject, ClvPlace place);

ClvState clv_subject_cell_state(const ClvSubject *subject, ClvPlace cell);

/* A fragment of the face that gave the node its plane, or CLV_NO_FRAGMENT. */
uint32_t clv_subject_splitter(const ClvSubject *subject, uint32_t node);

/* The nearest fragment within reach of the point that faces that way, or CLV_NO_FRAGMENT. The reach
 * is for a game's tree, which may have its faces a unit from the map's. */
uint32_t clv_subject_fragment_at(const ClvSubject *subject, ClvVec3 point, ClvVec3 normal,
                                 double reach);

/* Changes a selection in one tree into the same spot of another. A node stands for its splitter. */
void clv_subject_carry(const ClvSubject *from, const ClvSubject *to, double reach, ClvPlace *place,
                       uint32_t *fragment);

/* The first fragment of a face within a run, or CLV_NO_FRAGMENT. */
uint32_t clv_subject_find_face(const ClvSubject *subject, ClvRun run, uint32_t face);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvSubject, clv_subject_unref)
