/* Cuts what a rule sees down to the map, the radius and the cone. */
#include "grid/clip.h"
#include "grid/disc.h"
#include "bits/rows.h"

/* A cell's distance from an edge, in whole numbers, is off by less than this. */
enum { CUT_HEX_DOUBT = 20 };

/* That distance, where `inward` is across the edge. */
SC_INLINE int32_t cut_hex_distance(sc_layout layout, sc_vec inward, sc_cell from, sc_cell to) {
    const sc_vec direction = sc_layout_direction(layout, from, to);
    return (int32_t)(inward.x * direction.x + inward.y * direction.y);
}

static void cut_cell_by_cell(sc_view *view, sc_cell viewer, const sc_cone *cone) {
    sc_cursor cursor = {0};
    for (sc_cell cell; sc_view_next_cell(view, &cursor, &cell);) {
        if (sc_cone_has(cone, cell.x - viewer.x, cell.y - viewer.y)) continue;
        const int32_t x = cell.x - view->window.x;
        *sc_bitmap_word(&view->bits, x, cell.y - view->window.y) &= ~(1u << (x & 31));
    }
}

#define SC_KERNEL "grid/clip_kernel.h"
#include "base/simd/each_cpu.h"

void sc_view_cut_to_cone(sc_view *view, const sc_grid *grid, sc_cell viewer, const sc_cone *cone) {
    if (sc_is_hex(grid->layout)) {
        SC_DISPATCH(grid->cpu, cut_hexes_to_cone)(view, viewer, cone, grid->layout);
    } else {
        SC_DISPATCH(grid->cpu, cut_to_cone)(view, viewer, cone);
    }
    sc_view_add(view, viewer.x, viewer.y);
}

void sc_view_cut_walls(sc_view *view, const sc_grid *grid, sc_cell viewer) {
    SC_DISPATCH(grid->cpu, cut_walls)(view, grid);
    sc_view_add(view, viewer.x, viewer.y);
}

void sc_view_cut_to_sight(sc_view *view, const sc_grid *grid, sc_cell viewer,
                          const sc_query *query) {
    if (!query->cone.all_round) sc_view_cut_to_cone(view, grid, viewer, &query->cone);
    if (!query->walls) sc_view_cut_walls(view, grid, viewer);
    sc_view_add(view, viewer.x, viewer.y);
}

void sc_view_cut_to_map(sc_view *view, const sc_grid *grid) {
    if (sc_rect_within(view->window, (sc_rect){0, 0, grid->width, grid->height})) return;
    SC_DISPATCH(grid->cpu, cut_to_range)(view, grid, 0, NULL);
}

sc_status sc_view_cut(sc_view *view, const sc_grid *grid, sc_cell viewer, const sc_query *query) {
    const int32_t left = view->window.x - viewer.x, top = view->window.y - viewer.y;
    const int32_t *half_widths = NULL;
    if (sc_measure(query->shape, SC_MAX(-left, left + view->window.width - 1),
                   SC_MAX(-top, top + view->window.height - 1)) > query->limit) {
        const sc_disc *disc =
            sc_view_disc(view, query, SC_MAX(-top, top + view->window.height + SC_MAX_LANES));
        if (!disc) {
            sc_view_clear(view);
            return SC_ERROR_MEMORY;
        }
        half_widths = disc->half_widths + disc->reach + top;
    }
    view->cpu = grid->cpu;
    SC_DISPATCH(grid->cpu, cut_to_range)(view, grid, viewer.x, half_widths);
    sc_view_cut_to_sight(view, grid, viewer, query);
    return SC_OK;
}
