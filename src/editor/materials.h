/* Giving materials to objects and sides. Scenes here are ones that are being edited. */
#pragma once

#include "editor/selection.h"
#include "scene/stock.h"

typedef struct _ClvWorkspace ClvWorkspace;

ClvMaterial *clv_material_new_stock(const ClvStock *stock, double unit);

/* Named after the file, at one map unit a texel up to a wall's height. */
ClvMaterial *clv_material_new_for_image(const char *path, double unit, GError **error);

ClvPaint clv_side_paint(const ClvScene *scene, ClvSideRef side);
void clv_side_set_paint(ClvScene *scene, ClvSideRef side, const ClvPaint *paint);

/* Every side that is drawn gets the material, and keeps its alignment. */
void clv_paint_object(ClvScene *scene, uint32_t index, int32_t material);

/* Gives the current material to the selected side, if there is one, or to the selected objects. */
void clv_materials_apply(ClvWorkspace *workspace, bool whole_objects);

/* Adds images as materials in one step, and makes the last one current. Those that cannot be read
 * are reported and left out. */
void clv_materials_add_images(ClvWorkspace *workspace, const char *const *paths);

/* Takes over a changed copy of the current material, and puts it in that one's place. */
void clv_materials_update(ClvWorkspace *workspace, ClvMaterial *changed);

/* Puts an image under the plan, to fill `area`; or with a null path takes it away. */
void clv_materials_set_reference(ClvWorkspace *workspace, const char *path, ClvBox area);
