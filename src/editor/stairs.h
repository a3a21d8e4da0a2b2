/* Tells a staircase among loose blocks: neighbours in the list that touch, and whose names differ
 * only in a number that counts up. So it survives moving, copying and saving. */
#pragma once

#include "scene/scene.h"
#include "tree/tree.h"

/* The places of the steps that belong with an object. It is the only one if it is no step. */
ClvRun clv_find_staircase(const ClvScene *scene, uint32_t index);
