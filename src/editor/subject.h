/* A tree under inspection, with whatever keeps it alive. Shared by reference count and immutable.
 */
#pragma once

#include "io/stored.h"
#include "scene/world.h"

typedef struct {
    const ClvTree *tree;
    ClvWorld *world;
    ClvStoredTree *stored; /* NULL unless the tree is a file's own */
} ClvSubject;

ClvSubject *clv_subject_new(ClvWorld *world, ClvStoredTree *stored);
ClvSubject *clv_subject_ref(ClvSubject *subject);
void clv_subject_unref(ClvSubject *subject);

/* Whether it is the world's own tree, which the viewport draws with. */
static inline bool clv_subject_is_ours(const ClvSubject *subject)
{
    return subject && subject->tree == &subject->world->bsp->tree;
}

/* What a row says of a place: a node's plane, or what a cell holds. Plain text. */
char *clv_subject_describe(const ClvSubject *subject, ClvPlace place);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvSubject, clv_subject_unref)
