#include "geom/plane.h"

double clv_tolerance(ClvBox bounds)
{
    const double extent = clv_box_extent(bounds);
    return ldexp(1, ilogb((extent > 1e-100 ? extent : 1) * 1e-6));
}

void clv_box_planes(ClvBox box, ClvPlane planes[6])
{
    for (int axis = 0; axis < 3; axis++) {
        planes[axis] = (ClvPlane){clv_axis(axis), box.max.at[axis]};
        planes[3 + axis] = clv_plane_flip((ClvPlane){clv_axis(axis), box.min.at[axis]});
    }
}
