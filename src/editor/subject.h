/* A tree under inspection, with whatever keeps it alive. Shared by reference count and immutable.
 */
#pragma once

#include "io/stored.h"
#include "scene/world.h"
#include "spatial/index.h"
#include "study/names.h"

typedef struct {
    uint32_t nodes, cuts, depth;
} ClvTreeSize;

typedef struct {
    const ClvTree *tree;
    ClvTreeSize size;
    ClvWorld *world;
    ClvStoredTree *stored; /* NULL unless the tree is a file's own */
    ClvIndex *index;       /* NULL unless it is an index over the world's faces */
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

ClvState clv_subject_cell_state(const ClvSubject *subject, ClvPlace cell);

/* A fragment of the face that gave the node its plane, or CLV_NO_FRAGMENT. */
uint32_t clv_subject_splitter(const ClvSubject *subject, uint32_t node);

/* The first fragment of a face within a run, or CLV_NO_FRAGMENT. */
uint32_t clv_subject_find_face(const ClvSubject *subject, ClvRun run, uint32_t face);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvSubject, clv_subject_unref)
