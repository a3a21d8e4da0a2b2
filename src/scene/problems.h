/* What is probably wrong with a scene. None of it stops a build. */
#pragma once

#include "scene/world.h"

typedef struct {
    const char *kind; /* a word for scripts, static */
    char *message;    /* plain text that names the object or the file */
    uint32_t object;  /* an id, or 0 */
    bool has_place;
    ClvVec3 place;
} ClvProblem;

typedef CLV_ARRAY(ClvProblem) ClvProblems;

/* Appends the world's problems; only some of them if the job is cancelled. */
void clv_find_problems(const ClvWorld *world, const ClvJob *job, ClvProblems *problems);

/* Only the textures that cannot be shown. */
void clv_find_texture_problems(const ClvWorld *world, ClvProblems *problems);

/* `place` may be null. */
void clv_problems_add(ClvProblems *problems, const char *kind, uint32_t object,
                      const ClvVec3 *place, const char *format, ...) G_GNUC_PRINTF(5, 6);
void clv_problems_append(ClvProblems *problems, const ClvProblems *more);
void clv_problems_clear(ClvProblems *problems);

/* A sentence for people; null for a sound outline. */
const char *clv_outline_fault_text(ClvOutlineFault fault);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvProblems, clv_problems_clear)
