#include "geom/plane.h"

#include <float.h>

double clv_tolerance(ClvBox bounds)
{
    const double extent = clv_box_extent(bounds);
    double reach = 0;
    for (int axis = 0; axis < 3 && !clv_box_is_empty(bounds); axis++)
        reach = MAX(reach, fabs(clv_box_centre(bounds).at[axis]));
    return ldexp(1, ilogb(MAX((extent > 1e-100 ? extent : 1) * 1e-6, reach * 16 * DBL_EPSILON)));
}

void clv_box_planes(ClvBox box, ClvPlane planes[6])
{
    for (int axis = 0; axis < 3; axis++) {
        planes[axis] = (ClvPlane){clv_axis(axis), box.max.at[axis]};
        planes[3 + axis] = clv_plane_flip((ClvPlane){clv_axis(axis), box.min.at[axis]});
    }
}
