/* Scratch memory that is freed all at once. An all-zero arena is ready. One thread each. */
#pragma once

#include <glib.h>

typedef struct ClvArenaBlock ClvArenaBlock;

typedef struct {
    ClvArenaBlock *block;
    char *next;
    size_t left;
} ClvArena;

void clv_arena_grow(ClvArena *arena, size_t size);

/* Forgets every allocation, and keeps the newest block for the next ones. */
void clv_arena_reset(ClvArena *arena);
void clv_arena_clear(ClvArena *arena);

/* Unset memory, aligned for doubles and pointers. */
static inline void *clv_arena_alloc(ClvArena *arena, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (G_UNLIKELY(size >= arena->left))
        clv_arena_grow(arena, size);
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

#define clv_arena_new(arena, Type, count) ((Type *)clv_arena_alloc(arena, sizeof(Type) * (count)))

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClvArena, clv_arena_clear)
