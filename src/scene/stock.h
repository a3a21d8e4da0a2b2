/* The built-in textures. They are computed, so a scene that uses them needs no other file. */
#pragma once

#include "scene/material.h"

constexpr int CLV_STOCK_SIDE = 256;

typedef struct {
    const char *name;  /* in files, so it never changes */
    const char *title; /* for gettext */
    ClvFinish finish;
    double size; /* of one repeat, in map units */
    /* Fills CLV_STOCK_SIDE rows of CLV_STOCK_SIDE texels, R, G, B, A, that tile seamlessly. */
    void (*paint)(uint8_t *rgba);
} ClvStock;

extern const ClvStock clv_stock[];
extern const size_t clv_n_stock;

const ClvStock *clv_stock_find(const char *name);

/* What to show for a material's name: the name, unless it is built in and has a translation. */
const char *clv_stock_caption(const char *name);
