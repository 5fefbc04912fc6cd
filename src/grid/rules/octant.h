/* An eighth or a quarter of the map around a viewer, mirrored so that sight runs toward greater
 * depths and columns. A depth is a row of one of the grid's two planes. */
#ifndef SC_GRID_RULES_OCTANT_H
#define SC_GRID_RULES_OCTANT_H

#include "grid/query.h"

typedef struct sc_octant {
    const sc_bitmap *plane;
    bool turned;    /* the plane is the transposed one, so depth runs along x */
    sc_cell viewer; /* in the plane's axes */
    int32_t column_sign, depth_sign;
} sc_octant;

enum { SC_OCTANT_LEFT = 1, SC_OCTANT_UP = 2, SC_OCTANT_TURNED = 4, SC_OCTANTS = 8 };

/* `index` is a sum of the flags above. */
SC_INLINE sc_octant sc_octant_of(const sc_grid *grid, sc_cell viewer, int32_t index) {
    const bool turned = index & SC_OCTANT_TURNED;
    return (sc_octant){&grid->planes[turned], turned,
                       turned ? (sc_cell){viewer.y, viewer.x} : viewer,
                       index & SC_OCTANT_LEFT ? -1 : 1, index & SC_OCTANT_UP ? -1 : 1};
}

/* 1 if x is the major axis from one cell to the other, so that the line crosses the turned rows. */
SC_INLINE int sc_major_plane(sc_cell from, sc_cell to) {
    return abs(to.x - from.x) > abs(to.y - from.y);
}

/* The index of the quarter of a plane that holds the target, and its column and depth there. */
SC_INLINE int32_t sc_octant_toward(sc_cell viewer, sc_cell target, bool turned) {
    const bool west = target.x < viewer.x, north = target.y < viewer.y;
    return turned ? SC_OCTANT_TURNED + SC_OCTANT_LEFT * north + SC_OCTANT_UP * west
                  : SC_OCTANT_LEFT * west + SC_OCTANT_UP * north;
}

SC_INLINE sc_cell sc_octant_place(sc_cell viewer, sc_cell target, bool turned) {
    const int32_t wide = abs(target.x - viewer.x), high = abs(target.y - viewer.y);
    return turned ? (sc_cell){high, wide} : (sc_cell){wide, high};
}

/* The cell of the map at a column and depth. */
SC_INLINE sc_cell sc_octant_cell(const sc_octant *octant, int32_t column, int32_t depth) {
    const int32_t x = octant->viewer.x + octant->column_sign * column;
    const int32_t y = octant->viewer.y + octant->depth_sign * depth;
    return octant->turned ? (sc_cell){y, x} : (sc_cell){x, y};
}

/* The last column and depth that are in `rect`, which holds the viewer. */
SC_INLINE sc_cell sc_octant_extent(const sc_octant *octant, sc_rect rect) {
    if (octant->turned) rect = (sc_rect){rect.y, rect.x, rect.height, rect.width};
    const sc_cell before = {octant->viewer.x - rect.x, octant->viewer.y - rect.y};
    return (sc_cell){octant->column_sign < 0 ? before.x : rect.width - 1 - before.x,
                     octant->depth_sign < 0 ? before.y : rect.height - 1 - before.y};
}

SC_INLINE bool sc_octant_opaque(const sc_octant *octant, int32_t column, int32_t depth) {
    return sc_bitmap_has(octant->plane, octant->viewer.x + octant->column_sign * column,
                         octant->viewer.y + octant->depth_sign * depth);
}

/* The first column from `from` on, stepping by `way`, whose cell at this depth is opaque (or
 * clear); or one past `to` if there is none up to there. */
SC_INLINE int32_t sc_octant_find(const sc_octant *octant, int32_t depth, int32_t from, int32_t to,
                                 int32_t way, bool opaque) {
    const int32_t row = octant->viewer.y + octant->depth_sign * depth;
    const int32_t start = octant->viewer.x + octant->column_sign * from;
    const int32_t length = (to - from) * way + 1;
    const bool forward = octant->column_sign == way;
    for (int32_t done = 0; done < length; done += 32) {
        const uint32_t bits =
            sc_bitmap_bits(octant->plane, forward ? start + done : start - done - 31, row) ^
            (opaque ? 0 : ~0u);
        if (bits) {
            done += forward ? sc_lowest_bit(bits) : 31 - sc_highest_bit(bits);
            return from + way * SC_MIN(done, length);
        }
    }
    return to + way;
}

/* Where columns `first` to `last` start along their row of the plane, counted from the viewer. */
SC_INLINE int32_t sc_octant_start(const sc_octant *octant, int32_t first, int32_t last) {
    return first - ((first + last) & octant->column_sign >> 1);
}

/* Whether columns `first` to `last` at one depth hold no wall; first <= last. */
SC_INLINE bool sc_octant_clear(const sc_octant *octant, int32_t depth, int32_t first,
                               int32_t last) {
    const int32_t row = octant->viewer.y + octant->depth_sign * depth;
    int32_t x = octant->viewer.x + sc_octant_start(octant, first, last), more = last - first;
    for (; SC_UNLIKELY(more >= 32); more -= 32, x += 32) {
        if (sc_bitmap_bits(octant->plane, x, row)) return false;
    }
    return sc_bitmap_bits(octant->plane, x, row) << (31 - more) == 0;
}

/* Columns for each unit of depth, both ends included. */
typedef struct sc_slopes {
    double low, high;
} sc_slopes;

/* Slopes around all of the cone that lies `within` these, which hold slope 0 and lean no farther
 * left than right. If none of it does, `low` is above `high`. Its bounds are edges of the cone, or
 * ends of the range that the cone holds. */
SC_INLINE sc_slopes sc_octant_cone(const sc_octant *octant, const sc_cone *cone, sc_slopes within) {
    if (cone->all_round) return within;
    sc_slopes slopes = {within.high + 1, within.low - 1};
    for (int32_t end = 0; end < 2; end++) {
        const sc_vec edge = sc_cone_edge(cone, 2 * end - 1);
        const double across = octant->column_sign * (octant->turned ? edge.y : edge.x);
        const double along = octant->depth_sign * (octant->turned ? edge.x : edge.y);
        if (across >= (within.low * 1.001 - 1e-9) * along &&
            across <= within.high * 1.001 * along) {
            slopes.low = SC_MIN(slopes.low, across / along);
            slopes.high = SC_MAX(slopes.high, across / along);
        }
        const double side = end ? within.high : within.low;
        const double x = octant->column_sign * side, y = octant->depth_sign;
        if (sc_cone_has(cone, octant->turned ? y : x, octant->turned ? x : y)) {
            slopes.low = SC_MIN(slopes.low, side);
            slopes.high = SC_MAX(slopes.high, side);
        }
    }
    const double doubt = 1e-9 * within.high;
    return (sc_slopes){SC_MAX(slopes.low - doubt, within.low),
                       SC_MIN(slopes.high + doubt, within.high)};
}

#endif
