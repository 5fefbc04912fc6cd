/* The cells within a radius, which a view keeps from one call to the next. */
#ifndef SC_GRID_DISC_H
#define SC_GRID_DISC_H

#include "grid/query.h"

/* The bits of the depths below this, up to 16, in a word of the wave. See wave_kernel.h. */
#define SC_DEPTHS_BELOW(depth) ((uint32_t)((0x10000ull << (depth)) - (0x10000u >> (depth))))

typedef struct sc_disc {
    int64_t limit;
    sc_shape shape;
    int32_t reach;
    double radius;       /* one that gives this disc */
    double block_radius; /* the same if it is below 16, or NaN */
    /* For the wave: the last depth of each band of four columns; and for each 16 depths that have
     * any, those in range in each column up to the diagonal. */
    int32_t band_depths[16];
    uint32_t in_range[4][64];
    int32_t half_widths[]; /* sc_query_half_width, for dy from -reach to reach */
} sc_disc;

const sc_disc *sc_view_make_disc(sc_view *view, const sc_query *query, int32_t reach);

/* The query's disc for at least `reach` rows each way, or NULL if memory ran out. */
SC_INLINE const sc_disc *sc_view_disc(sc_view *view, const sc_query *query, int32_t reach) {
    const sc_disc *disc = view->disc.data;
    if (SC_LIKELY(disc && disc->limit == query->limit && disc->shape == query->shape &&
                  disc->reach >= reach)) {
        return disc;
    }
    return sc_view_make_disc(view, query, reach);
}

#endif
