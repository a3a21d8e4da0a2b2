/* The list of whole faces for the methods that do without the tree. */
#include "render/band.h"

static int compare_depths(const void *a, const void *b)
{
    const ClvListedFace *first = a, *second = b;
    return CLV_COMPARE(second->depth, first->depth) ?: CLV_COMPARE(first->face, second->face);
}

/* Leaves the rows empty for a face that culling drops. */
static ClvListedFace list_face(const ClvPass *pass, uint32_t face)
{
    const ClvView *view = &pass->view;
    const ClvPolygons *polygons = &pass->world->surfaces.polygons;
    ClvListedFace listed = {.face = face};
    if (clv_is_culled(pass->world, pass->options->cull, face,
                      clv_eye_side(view->eye, polygons->list.at[face].plane)))
        return listed;

    const ClvWinding winding = clv_polygons_winding(polygons, face);
    unsigned all_outside = pass->options->frustum_culling ? UINT_MAX : 0, any_outside = 0;
    double top = view->height, bottom = 0, depths = 0;
    for (uint32_t i = 0; i < winding.count; i++) {
        const ClvVec3 relative = clv_sub(winding.points[i], view->position);
        const unsigned outcode = clv_view_outcode(view, winding.points[i]);
        const double y = clv_row_at(&view->y, relative) / clv_row_at(&view->w, relative);
        all_outside &= outcode;
        any_outside |= outcode;
        depths += clv_row_at(&view->depth, relative);
        top = MIN(top, y);
        bottom = MAX(bottom, y + 1);
    }
    if (all_outside)
        return listed;
    const bool unbounded = any_outside & 1U << CLV_FRUSTUM_NEAR;
    listed.top = (int16_t)(unbounded ? 0 : MAX(top, 0));
    listed.bottom = (int16_t)(unbounded ? view->height : MIN(bottom, view->height));
    listed.depth = (float)(depths / winding.count);
    return listed;
}

void clv_list_faces(ClvPass *pass, bool far_first, int threads)
{
    const ClvSurfaces *surfaces = &pass->world->surfaces;
    ClvListedFace *list = clv_array_extend(&pass->faces, surfaces->faces.count);
#pragma omp parallel for num_threads(threads) schedule(dynamic, 1024)
    for (uint32_t face = 0; face < surfaces->faces.count; face++)
        list[face] = list_face(pass, face);

    pass->faces.count = 0;
    for (uint32_t face = 0; face < surfaces->faces.count; face++) {
        if (list[face].top >= list[face].bottom)
            continue;
        /* A Z-buffer cannot order glass, so the tree does that afterward. */
        if (pass->mask == CLV_MASK_DEPTH &&
            clv_world_material(pass->world, &surfaces->faces.at[face])->finish == CLV_FINISH_GLASS)
            pass->walks_tree = true;
        else
            list[pass->faces.count++] = list[face];
    }
    if (far_first)
        clv_array_sort(&pass->faces, compare_depths);
}
