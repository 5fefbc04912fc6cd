/* A missile's flight: the cells under the line between two centres, nudged left or right. */
#include "grid/hex/sextant.h"
#include "grid/rules/line/line.h"

SC_SIZE_BEFORE_SPEED;

/* Flies one nudged line, and writes its cells if `cells` is not NULL. At a tie it takes the outer
 * column if `outer` is 1, and the inner if it is 0. */
static sc_landing fire_nudged(const sc_grid *grid, const sc_flight *flight, int32_t outer,
                              sc_cell *cells) {
    const bool turned = sc_major_plane(flight->from, flight->to);
    const sc_octant octant =
        sc_octant_of(grid, flight->from, sc_octant_toward(flight->from, flight->to, turned));
    sc_cell to = sc_octant_place(flight->from, flight->to, turned);
    const bool hex = sc_is_hex(grid->layout);
    const sc_sextant sextant =
        hex ? sc_sextant_toward(grid, flight->from, flight->to, &to) : (sc_sextant){0};
    const int32_t thick = sc_wall_thickness(flight->rule);
    sc_landing landing = {0, 0, flight->from};
    for (int32_t depth = 0, column = 0; depth < to.y || column < to.x;) {
        /* Whether the line is past this column's edge where it is next tested: at the next row's
         * midline, or for square walls at this row's far border. */
        const bool moves_over =
            (int64_t)to.x * (2 * depth + 2 - thick) + outer > (int64_t)to.y * (2 * column + 1) &&
            column < to.x;
        column += moves_over;
        depth += !(thick && moves_over);
        /* On a diagonal, a line that crosses every square may enter the next column first. */
        const int32_t steps = SC_MAX(depth, column);
        if (steps > flight->last_step) break;
        const sc_cell cell =
            hex ? sc_sextant_cell(&sextant, column, depth) : sc_octant_cell(&octant, column, depth);
        /* Along a ragged edge one line may leave the map. It loses: the other never does. */
        if (!sc_grid_holds(grid, cell)) return (sc_landing){0, 0, flight->from};
        landing = (sc_landing){landing.count + 1, steps, cell};
        if (cells) cells[landing.count - 1] = landing.cell;
        if (sc_grid_opaque(grid, cell.x, cell.y)) break;
    }
    return landing;
}

sc_landing sc_fly(const sc_grid *grid, const sc_flight *flight, sc_cell *cells) {
    /* Both lines have as many cells, so the one that gets farther is the clear one if either is. */
    sc_flight whole = *flight;
    whole.last_step = INT32_MAX;
    const size_t inner = fire_nudged(grid, &whole, 0, NULL).count;
    return fire_nudged(grid, flight, fire_nudged(grid, &whole, 1, NULL).count > inner, cells);
}
