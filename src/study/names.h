/* Fragments named as a textbook names them. Faces are a to z, then aa, ab and so on; the fragments
 * of a face that was cut are d1, d2, in the tree's order. Immutable, so any thread may read it. */
#pragma once

#include "tree/tree.h"

typedef struct ClvNames ClvNames;

/* The tree must outlive the names. */
ClvNames *clv_names_new(const ClvTree *tree);
void clv_names_free(ClvNames *names);

/* These three are newly allocated. */
char *clv_name_face(uint32_t face);
char *clv_names_fragment(const ClvNames *names, uint32_t fragment);

/* Such as "a, d1"; or "a, d1 +12" if the run has more than `most`. */
char *clv_names_list(const ClvNames *names, ClvRun fragments, uint32_t most);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClvNames, clv_names_free)
