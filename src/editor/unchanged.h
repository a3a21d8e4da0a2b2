/* Finds what an edit copied and then left as it was, so that it makes no step and no rebuild. */
#pragma once

#include "scene/scene.h"

/* Where `scene` has an equal copy of the object that `before` has in that place, it gets the
 * original back. */
void clv_restore_unchanged(ClvScene *scene, const ClvScene *before);
