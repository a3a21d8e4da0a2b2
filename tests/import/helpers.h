/* What the readers' tests share. Files are named within the test's folder. */
#pragma once

#include "fixtures.h"
#include "support.h"

/* These give the file's path. */
const char *write_bytes(const char *name, const GByteArray *bytes);
const char *write_pack(const char *name, const Lumps *lumps, const char *signature);

/* `options` may be null. */
ClvOpened open_file(const char *path, const ClvOpenOptions *options);

/* The error names the file and has `cause` in it. */
void assert_refused(const char *path, const char *cause);

/* How many of the problems have `part` in their message. */
uint32_t count_problems(const ClvProblems *problems, const char *part);

/* The same, of what the stored tree's check finds. */
uint32_t count_stored_problems(const ClvOpened *opened, const char *part);

/* The face that is seen along a ray, or null; and the point on it. */
const ClvFace *look(const ClvWorld *world, ClvVec3 eye, ClvVec3 direction, ClvVec3 *point);

/* The palette index of the texel that is seen along a ray; −1 for a hole in the texture. */
int texel_seen(const ClvWorld *world, ClvVec3 eye, ClvVec3 direction);

/* Takes over `label`. */
void assert_label(char *label, const char *expected);

/* That it keeps the promises of tree/tree.h, and that each fragment lies within its face. */
void assert_well_formed(const ClvStoredTree *stored);

/* Saves the scene as a .cleave file and opens that. */
ClvScene *save_and_reopen(const ClvScene *scene);
