/* The `permissive` rule: a cell is seen if some segment from strictly inside the viewer's square to
 * strictly inside its square enters no other opaque square.
 *
 * Each quadrant is mirrored so that the viewer's square is (0, 0) to (1, 1) and lines run toward +x
 * and +y. It is scanned a row at a time, in *beams*: all lines that took the same gaps so far.
 *
 *     row y + 1          /      /       A line takes the gap from l to r if it is at or past l
 *     row y       # # #l. . . .r# #     when it enters the row, and at or before r when it leaves.
 *                   /      /            So a gap puts one corner on each side of the beam.
 *
 * A beam keeps the convex hull of the corners on each side, and its two extreme lines. Each rests
 * on a near corner of the other side and a far corner of its own. This is O'Rourke's on-line line
 * fitting, and Duerig's precise permissive field of view by rows instead of cells.
 *
 * "Strictly inside" is made a closed condition by moving the viewer's two outer corners in by one
 * *hair*, 2^-19 of a cell. That loses nothing: a line through two grid corners crosses a row's
 * border at a multiple of 1 / height, and the mean of four such lines serves whenever any does. */
#include "grid/probe.h"
#include "grid/rules/sketch.h"

enum { PERMISSIVE_HAIRS = 19, PERMISSIVE_LEFT = 0, PERMISSIVE_RIGHT = 1 };

typedef struct permissive_corner {
    int64_t x; /* in hairs */
    int32_t y;
    int32_t before; /* the corner before it on its hull, or -1 */
} permissive_corner;

/* The line through (x, y) that gains `run` hairs in `rise` rows. */
typedef struct permissive_line {
    int64_t x, run;
    int32_t y, rise;
} permissive_line;

typedef struct permissive_beam {
    permissive_line edge[2];
    int32_t hull[2]; /* the last corner on each side */
} permissive_beam;

/* Positive if the point is right of the line, and negative if it is left. */
SC_INLINE int64_t permissive_side(const permissive_line *line, int64_t x, int32_t y) {
    return (x - line->x) * line->rise - line->run * (y - line->y);
}

SC_INLINE permissive_line permissive_join(const permissive_corner *near, int64_t x, int32_t y) {
    return (permissive_line){x, x - near->x, y, y - near->y};
}

/* The lines that leave the viewer's row at or before column `end`. It takes corners 0 to 3. */
SC_INLINE permissive_beam permissive_start(permissive_corner *corners, int32_t end) {
    corners[0] = (permissive_corner){1, 1, -1};
    corners[1] = (permissive_corner){((int64_t)1 << PERMISSIVE_HAIRS) - 1, 0, -1};
    corners[3] = (permissive_corner){(int64_t)end << PERMISSIVE_HAIRS, 1, 1};
    return (permissive_beam){{{1, 0, 0, 1}, {1, 1, 1, 0}}, {0, 3}};
}

/* Narrows a beam by a corner that is strictly inside the edge on `side`, and not beyond the other
 * edge. The corner is stored at *used, which moves on; with NULL, over what its hull dropped. */
SC_INLINE void permissive_narrow(permissive_beam *beam, int32_t side, int32_t column, int32_t y,
                                 permissive_corner *corners, int32_t *used) {
    const int64_t x = (int64_t)column << PERMISSIVE_HAIRS, inward = side ? -1 : 1;
    permissive_line edge = permissive_join(&corners[!side], x, y);
    for (int32_t at = beam->hull[!side]; at > 1; at = corners[at].before) {
        if (inward * permissive_side(&edge, corners[at].x, corners[at].y) < 0) {
            edge = permissive_join(&corners[at], x, y);
        }
    }
    beam->edge[side] = edge;

    int32_t last = beam->hull[side];
    for (; last > 1; last = corners[last].before) {
        const permissive_line chord = permissive_join(&corners[corners[last].before], x, y);
        if (inward * permissive_side(&chord, corners[last].x, corners[last].y) > 0) break;
    }
    beam->hull[side] = used ? (*used)++ : last + 2;
    corners[beam->hull[side]] = (permissive_corner){x, y, last};
}

/* Keeps the lines that are on the open side of a corner. Returns whether there are any. */
SC_INLINE bool permissive_pass(permissive_beam *beam, int32_t side, int32_t column, int32_t y,
                               permissive_corner *corners, int32_t *used) {
    const int64_t x = (int64_t)column << PERMISSIVE_HAIRS, inward = side ? -1 : 1;
    if (inward * permissive_side(&beam->edge[side], x, y) <= 0) return true;
    if (inward * permissive_side(&beam->edge[!side], x, y) > 0) return false;
    permissive_narrow(beam, side, column, y, corners, used);
    return true;
}

/* Every line between the two squares passes a wall on the side that the line between their centres
 * passes the wall's centre. So one beam does, through one gap in each row. */
bool sc_permissive_los(const sc_grid *grid, sc_cell viewer, sc_cell target, const sc_query *query) {
    (void)query;
    /* The longer side runs along the rows, so that there are few of them. */
    const bool steep = abs(target.y - viewer.y) > abs(target.x - viewer.x);
    const sc_octant quadrant = sc_octant_of(grid, viewer, sc_octant_toward(viewer, target, steep));
    const sc_cell to = sc_octant_place(viewer, target, steep);
    const int32_t dx = to.x, dy = to.y;
    if (dy == 0) return sc_octant_find(&quadrant, 0, 1, dx - 1, 1, true) == dx;

    /* A hull lies in a band of area dx + dy, and a convex lattice polygon of k corners has an area
     * of at least k^3 / (8 pi^2) (Rabinowitz). So it has fewer than 256. */
    permissive_corner corners[2 * 256];
    const int32_t slope = dx / dy, rest = dx % dy, band = slope + 1;
    permissive_beam beam =
        permissive_start(corners, sc_octant_find(&quadrant, 0, 1, band, 1, true));
    int32_t middle = 0, error = 0;
    for (int32_t y = 1; y < dy; y++) {
        error += rest;
        middle += slope + (error >= dy);
        error -= error >= dy ? dy : 0;
        const int32_t first = SC_MAX(middle - band, 0), last = SC_MIN(middle + band + 1, dx);
        const int32_t left = sc_octant_find(&quadrant, y, middle, first, -1, true) + 1;
        const int32_t right = sc_octant_find(&quadrant, y, middle + (error > 0), last, 1, true);
        if (left >= right) return false;
        if (left > first && !permissive_pass(&beam, PERMISSIVE_LEFT, left, y, corners, NULL)) {
            return false;
        }
        if (right <= last &&
            !permissive_pass(&beam, PERMISSIVE_RIGHT, right, y + 1, corners, NULL)) {
            return false;
        }
    }
    const int32_t first = SC_MAX(dx - band, 0);
    const int32_t left = sc_octant_find(&quadrant, dy, dx - 1, first, -1, true) + 1;
    if (left > first && !permissive_pass(&beam, PERMISSIVE_LEFT, left, dy, corners, NULL)) {
        return false;
    }
    return permissive_side(&beam.edge[PERMISSIVE_LEFT], (int64_t)(dx + 1) << PERMISSIVE_HAIRS, dy) >
               0 &&
           permissive_side(&beam.edge[PERMISSIVE_RIGHT], (int64_t)dx << PERMISSIVE_HAIRS, dy + 1) <
               0;
}

/* A beam that enters row y at columns `first` to `last`. */
typedef struct permissive_entry {
    permissive_beam beam;
    int32_t y, first, last;
    int32_t used; /* corners that were stored when it was put aside */
} permissive_entry;

/* Where a line that is not level crosses the border below row y, in hairs times its rise. */
SC_INLINE int64_t permissive_crossing(const permissive_line *line, int32_t y) {
    return line->x * line->rise + line->run * (y - line->y);
}

/* The column that holds such a crossing. */
SC_INLINE int64_t permissive_column(const permissive_line *line, int64_t crossing) {
    return (crossing >> PERMISSIVE_HAIRS) / line->rise;
}

/* Whether a beam can still lead to a cell in range and in the cone. Each point of a segment is
 * within half a cell, along both axes, of the line between the two centres. */
SC_INLINE bool permissive_matters(const permissive_entry *entry, const sc_query *query,
                                  sc_slopes cone) {
    return sc_measure(query->shape, entry->first, entry->y) <= query->limit &&
           (query->cone.all_round || (entry->first <= cone.high * entry->y + 1 &&
                                      entry->last >= cone.low * (entry->y - 1) - 1));
}

/* Adds columns to the sketch, or with NULL straight to the view. */
SC_INLINE void permissive_show(const sc_octant *quadrant, sc_view *view, sc_sketch *sketch,
                               int32_t y, int32_t first, int32_t last) {
    if (SC_UNLIKELY(sketch)) {
        sc_sketch_add(sketch, quadrant, y, first, last);
        return;
    }
    const int32_t x = quadrant->viewer.x + sc_octant_start(quadrant, first, last);
    sc_view_add_run(view, x, x + last - first, quadrant->viewer.y + quadrant->depth_sign * y);
}

SC_INLINE sc_status permissive_scan(const sc_octant *quadrant, sc_rect rect, const sc_query *query,
                                    sc_view *view, sc_sketch *sketch) {
    const sc_cell extent = sc_octant_extent(quadrant, rect);
    const int32_t width = extent.x, height = extent.y;
    const sc_slopes cone = sc_octant_cone(quadrant, &query->cone, (sc_slopes){0, SC_MAX_SIDE});
    SC_TRY(sc_buffer_reserve(&view->spare, &view->allocator, 8, sizeof(permissive_corner)));
    const int32_t wall = sc_octant_find(quadrant, 0, 1, width, 1, true);
    const int32_t last = SC_MIN(wall, width);
    permissive_show(quadrant, view, sketch, 0, 0, last);
    if (height == 0 || cone.low > cone.high) return SC_OK;
    permissive_entry entry = {permissive_start(view->spare.data, wall), 1, 0, last, 4};
    size_t waiting = 0;
    for (;;) {
        SC_TRY(sc_buffer_reserve(&view->spare, &view->allocator, (size_t)entry.used + 2,
                                 sizeof(permissive_corner)));
        permissive_corner *corners = view->spare.data;
        permissive_beam *beam = &entry.beam;
        const permissive_line *left = &beam->edge[PERMISSIVE_LEFT];
        const permissive_line *right = &beam->edge[PERMISSIVE_RIGHT];
        const int32_t y = entry.y;
        const int32_t start = sc_octant_find(quadrant, y, entry.first, entry.last, 1, false);
        bool alive = start <= entry.last;
        int32_t shown = entry.last;
        if (alive) {
            /* The last column that the right edge enters in this row, and where it leaves. */
            int64_t touched = width, leaves = width;
            if (right->rise > 0) {
                const int64_t crossing = permissive_crossing(right, y + 1);
                const int64_t column = permissive_column(right, crossing);
                const bool on_corner = (column * right->rise << PERMISSIVE_HAIRS) == crossing;
                touched = SC_MIN(column - on_corner, width);
                leaves = SC_MIN(column, width);
            }
            const int32_t end = sc_octant_find(quadrant, y, start, (int32_t)touched, 1, true);
            if (end < entry.last) {
                SC_TRY(
                    sc_buffer_reserve(&view->scratch, &view->allocator, waiting + 1, sizeof entry));
                permissive_entry *rest = (permissive_entry *)view->scratch.data + waiting++;
                *rest = entry;
                rest->first = end;
            }
            shown = SC_MIN(end, (int32_t)touched);
            if (start > entry.first) {
                permissive_narrow(beam, PERMISSIVE_LEFT, start, y, corners, &entry.used);
            }
            if (end <= touched) {
                alive = permissive_pass(beam, PERMISSIVE_RIGHT, end, y + 1, corners, &entry.used);
                leaves = end;
            }
            entry.last = (int32_t)leaves;
        }
        permissive_show(quadrant, view, sketch, y, entry.first, shown);
        if (alive && y < height) {
            entry.y++;
            const int64_t first = left->run == 0
                                      ? left->x >> PERMISSIVE_HAIRS
                                      : permissive_column(left, permissive_crossing(left, entry.y));
            entry.first = (int32_t)SC_MIN(first, width + 1);
            if (entry.first <= width && permissive_matters(&entry, query, cone)) continue;
        }
        if (waiting == 0) return SC_OK;
        entry = ((permissive_entry *)view->scratch.data)[--waiting];
    }
}

/* A near view takes its whole window from the start, which is quicker than a sketch. */
sc_status sc_permissive_fov(const sc_grid *grid, sc_cell viewer, const sc_query *query,
                            sc_view *view) {
    const sc_rect rect = sc_query_rect(grid, viewer, query);
    sc_sketch blank = {.view = view}, *sketch = query->reach < SC_PROBE_REACH ? NULL : &blank;
    if (!sketch) SC_TRY(sc_view_begin(view, rect));
    for (int32_t up = 0; up <= SC_OCTANT_UP; up += SC_OCTANT_UP) {
        const sc_octant west = sc_octant_of(grid, viewer, up + SC_OCTANT_LEFT);
        const sc_octant east = sc_octant_of(grid, viewer, up);
        SC_TRY(permissive_scan(&west, rect, query, view, sketch));
        SC_TRY(permissive_scan(&east, rect, query, view, sketch));
    }
    return sketch ? sc_sketch_finish(sketch, grid, viewer, query)
                  : sc_view_cut(view, grid, viewer, query);
}
