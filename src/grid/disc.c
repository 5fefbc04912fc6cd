/* Works out the disc of a radius. */
#include "grid/disc.h"

#include <string.h>

SC_SIZE_BEFORE_SPEED;

const sc_disc *sc_view_make_disc(sc_view *view, const sc_query *query, int32_t reach) {
    const size_t rows = 2 * (size_t)reach + 1;
    if (sc_buffer_reserve(&view->disc, &view->allocator, sizeof(sc_disc) + rows * sizeof(int32_t),
                          1) != SC_OK) {
        return NULL;
    }
    sc_disc *disc = view->disc.data;
    disc->limit = query->limit;
    disc->shape = query->shape;
    disc->reach = reach;
    disc->radius = query->radius;
    disc->block_radius = query->radius < 16 ? query->radius : NAN;
    memset(disc->half_widths, 0xff, rows * sizeof(int32_t));
    for (int32_t dy = 0; dy <= reach; dy++) {
        const int32_t half = sc_query_half_width(query, dy);
        if (half < 0) break;
        disc->half_widths[reach - dy] = disc->half_widths[reach + dy] = half;
    }
    memset(disc->band_depths, 0xff, sizeof disc->band_depths);
    const int32_t deepest = SC_MIN(disc->half_widths[reach], 63) | 15;
    for (int32_t column = 0; column <= deepest; column++) {
        const int32_t depth = column <= reach ? disc->half_widths[reach + column]
                                              : sc_query_half_width(query, column);
        if (column % 4 == 0) disc->band_depths[column / 4] = depth;
        for (int32_t base = column & ~15; base < deepest; base += 16) {
            const int32_t count = SC_MAX(depth + 1 - base, 0);
            disc->in_range[base / 16][column] = SC_DEPTHS_BELOW(SC_MIN(count, 16));
        }
    }
    return disc;
}
