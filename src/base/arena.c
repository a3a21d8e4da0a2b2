#include "base/arena.h"

constexpr int FIRST_BLOCK_BYTES = 4096;
constexpr int LARGEST_BLOCK_BYTES = 4 << 20;

struct ClvArenaBlock {
    ClvArenaBlock *older;
    size_t size;
    char memory[];
};

static void free_blocks(ClvArenaBlock *block)
{
    while (block) {
        ClvArenaBlock *older = block->older;
        g_free(block);
        block = older;
    }
}

void clv_arena_grow(ClvArena *arena, size_t size)
{
    const size_t usual =
        arena->block ? MIN(arena->block->size * 2, LARGEST_BLOCK_BYTES) : FIRST_BLOCK_BYTES;
    size = MAX(size, usual);
    ClvArenaBlock *block = g_malloc(sizeof *block + size);
    block->older = arena->block;
    block->size = size;
    *arena = (ClvArena){block, block->memory, size};
}

void clv_arena_reset(ClvArena *arena)
{
    if (!arena->block)
        return;
    free_blocks(g_steal_pointer(&arena->block->older));
    arena->next = arena->block->memory;
    arena->left = arena->block->size;
}

void clv_arena_clear(ClvArena *arena)
{
    free_blocks(arena->block);
    *arena = (ClvArena){};
}
