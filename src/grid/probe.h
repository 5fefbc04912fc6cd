/* A probe: a view of limited reach that stands in for a far-sighted one when walls end all of its
 * beams. Indoors it tells cheaply how little of the map concerns a viewer. */
#ifndef SC_GRID_PROBE_H
#define SC_GRID_PROBE_H

#include "grid/sight.h"

/* The least reach of a probe. From there on a view's window follows its beams, not its radius. */
enum { SC_PROBE_REACH = 64 };

/* The reach at which a probe of open ground costs less than the lines to so many targets. */
SC_INLINE int32_t sc_probe_reach_for(double targets) {
    return SC_PROBE_REACH + (int32_t)SC_MIN(6 * sqrt(targets), SC_MAX_SIDE);
}

/* How far from a cell a rectangle goes along x or y; on hexes, no less than that in steps. */
SC_INLINE int32_t sc_rect_reach(sc_layout layout, sc_cell from, sc_rect rect) {
    const int32_t x = SC_MAX(from.x - rect.x, rect.x + rect.width - 1 - from.x);
    const int32_t y = SC_MAX(from.y - rect.y, rect.y + rect.height - 1 - from.y);
    return sc_is_hex(layout) ? x + y : SC_MAX(x, y);
}

/* Cuts a query's range to a square, if that lies within it. Returns whether it did. */
SC_INLINE bool sc_query_narrow(sc_query *query, const sc_grid *grid, int32_t reach) {
    if (reach >= query->reach || sc_measure(query->shape, reach, reach) > query->limit) {
        return false;
    }
    query->shape = SC_SHAPE_SQUARE;
    sc_query_set_radius(query, grid, reach);
    return true;
}

/* Fills the view without the terrain, and says if it is the `whole` of what the query shows. If so,
 * the query may be narrowed to a range that shows the same.
 *
 * A stepped rule shows other cells at each range, so there the query stays, and the view holds only
 * two corners of a rectangle around what any step shows. That is the window of the `ray` rule,
 * whose beams keep every line that some samples could take past the walls. */
sc_status sc_probe(const sc_grid *grid, sc_cell viewer, int32_t reach, sc_query *query,
                   sc_view *view, bool *whole);

#endif
