/* A sketch: the runs of cells that a rule has seen, kept until it is known what window they need.
 * So a far view costs what it sees, however large the map. Unlike the runs of shadowcast/, these
 * may overlap. */
#ifndef SC_GRID_RULES_SKETCH_H
#define SC_GRID_RULES_SKETCH_H

#include "grid/disc.h"
#include "grid/rules/octant.h"

/* The cells from `start` up to `end` in one row of a plane, all counted from the viewer. */
typedef struct sc_stroke {
    int32_t start, end, row;
} sc_stroke;

/* Begin with zeros for all but the view, whose `beams` hold the strokes of each plane. */
typedef struct sc_sketch {
    sc_view *view;
    size_t counts[2], room[2];
    sc_rect met;      /* from the viewer: what the window must hold, though it may not be seen */
    sc_status status; /* not SC_OK once a stroke has found no room */
} sc_sketch;

/* Makes room for another stroke in a plane, or returns false. */
bool sc_sketch_grow(sc_sketch *sketch, bool turned);

/* Gives the last column in range at each depth, or NULL if the range holds all within reach. */
SC_INLINE sc_status sc_sketch_range(sc_sketch *sketch, const sc_query *query,
                                    const int32_t **half_widths) {
    *half_widths = NULL;
    if (sc_measure(query->shape, query->reach, query->reach) <= query->limit) return SC_OK;
    const sc_disc *disc = sc_view_disc(sketch->view, query, query->reach);
    if (!disc) return SC_ERROR_MEMORY;
    *half_widths = disc->half_widths + disc->reach;
    return SC_OK;
}

/* Adds columns `first` to `last` at one depth if they are `seen`, which takes no branch; first <=
 * last. */
SC_INLINE void sc_sketch_add_if(sc_sketch *sketch, const sc_octant *octant, int32_t depth,
                                int32_t first, int32_t last, bool seen) {
    const bool turned = octant->turned;
    const size_t count = sketch->counts[turned];
    if (SC_UNLIKELY(count == sketch->room[turned]) && !sc_sketch_grow(sketch, turned)) return;
    const int32_t start = sc_octant_start(octant, first, last);
    ((sc_stroke *)sketch->view->beams[turned].data)[count] =
        (sc_stroke){start, start + last - first + 1, octant->depth_sign * depth};
    sketch->counts[turned] = count + seen;
}

SC_INLINE void sc_sketch_add(sc_sketch *sketch, const sc_octant *octant, int32_t depth,
                             int32_t first, int32_t last) {
    sc_sketch_add_if(sketch, octant, depth, first, last, true);
}

/* Begins the view with a window around the strokes and the viewer, paints them, and cuts it as
 * sc_view_cut does. It overwrites the view's `spare`. */
sc_status sc_sketch_finish(const sc_sketch *sketch, const sc_grid *grid, sc_cell viewer,
                           const sc_query *query);

#endif
