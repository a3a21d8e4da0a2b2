#include "geom/segment.h"

enum {
    LEFT = 1,
    RIGHT = 2,
    BELOW = 4,
    ABOVE = 8,
};

static unsigned outcode(ClvVec2 point, ClvVec2 min, ClvVec2 max)
{
    return (point.x < min.x ? LEFT : 0) | (point.x > max.x ? RIGHT : 0) |
           (point.y < min.y ? BELOW : 0) | (point.y > max.y ? ABOVE : 0);
}

bool clv_segment_clip(ClvSegment *segment, ClvVec2 min, ClvVec2 max)
{
    /* Each end moves at most twice; a fifth move could only be rounding at a corner. */
    for (int moves = 0; moves <= 4; moves++) {
        const unsigned from = outcode(segment->from, min, max), to = outcode(segment->to, min, max);
        if ((from | to) == 0)
            return true;
        if (from & to)
            return false;
        const unsigned code = from ? from : to;
        ClvVec2 *end = from ? &segment->from : &segment->to;
        const ClvVec2 other = from ? segment->to : segment->from;
        const ClvVec2 along = clv_sub2(*end, other);
        if (code & (LEFT | RIGHT)) {
            end->x = code & LEFT ? min.x : max.x;
            end->y = other.y + along.y * (end->x - other.x) / along.x;
        } else {
            end->y = code & BELOW ? min.y : max.y;
            end->x = other.x + along.x * (end->y - other.y) / along.y;
        }
    }
    return false;
}
