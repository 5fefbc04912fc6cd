/* Two sextants that share a corner's line are one wedge, with that line as column 0. So the hexes
 * around a viewer are copied into a square whose west wedge has only its two sides. With the six
 * corners in order as 0 to 5, wedges that meet in the square meet in the same hexes:
 *
 *     0   5   4
 *         @   3
 *     0   1   2
 */
#include "grid/terrain/hexes.h"

#include "base/simd/vector.h"

enum { HEX_WEDGES = 3 }; /* that are whole */

/* A cell of a wedge, as a hex. */
SC_INLINE sc_cell hex_wedge_cell(sc_layout layout, sc_cell axial, int32_t wedge, int32_t column,
                                 int32_t depth) {
    /* For each wedge, the axial step along its middle, and a step of its rings to either side. */
    static const sc_cell middles[SC_WEDGES] = {{0, 1}, {1, -1}, {-1, 0}, {1, 0}};
    static const sc_cell sides[SC_WEDGES][2] = {
        {{1, -1}, {-1, 0}}, {{0, 1}, {-1, 0}}, {{1, -1}, {0, 1}}};
    const sc_cell side = sides[wedge][column > 0];
    return sc_hex_stored(layout,
                         (sc_cell){axial.x + depth * middles[wedge].x + abs(column) * side.x,
                                   axial.y + depth * middles[wedge].y + abs(column) * side.y});
}

/* Fills a wedge, whose numbers and walls it has been given, and adds its seen cells to `square`. A
 * hex off the map is a wall. No line to a seen cell passes between two walls, so it is dropped. */
static void hex_wedge_fill(const sc_wedge *wedge, int32_t index,
                           int32_t *const layers[SC_TERRAIN_COUNT], const sc_grid *grid,
                           const sc_hex_wedges *hexes, const sc_bitmap *square,
                           const sc_bitmap planes[2]) {
    const sc_layout layout = grid->layout;
    const sc_cell axial = sc_hex_axial(layout, hexes->viewer);
    for (int32_t depth = 0; depth <= wedge->depth; depth++) {
        const int32_t step = index < HEX_WEDGES ? 1 : SC_MAX(2 * depth, 1);
        for (int32_t column = -depth; column <= depth; column += step) {
            const sc_cell cell = hex_wedge_cell(layout, axial, index, column, depth);
            const sc_cell place = sc_wedge_cell(wedge, column, depth);
            const bool on_map = sc_grid_holds(grid, cell);
            if (!on_map || sc_grid_opaque(grid, cell.x, cell.y)) {
                sc_bitmap_add(&planes[0], place.x, place.y);
                sc_bitmap_add(&planes[1], place.y, place.x);
            }
            if (!on_map) continue;
            for (int32_t i = 0; i < SC_TERRAIN_COUNT; i++) {
                if (!layers[i]) continue;
                layers[i][depth * wedge->stride + column] =
                    grid->terrain.layers[i].planes[0][(ptrdiff_t)cell.y * grid->width + cell.x];
            }
            if (sc_rect_has(hexes->window, cell) &&
                sc_bitmap_has(&hexes->bits, cell.x - hexes->window.x, cell.y - hexes->window.y)) {
                sc_bitmap_add(square, place.x, place.y);
            }
        }
    }
}

sc_status sc_hex_wedges_open(sc_hex_wedges *hexes, sc_terrain_job *job, const sc_grid *grid,
                             sc_cell viewer, int32_t depth) {
    sc_view *view = job->view;
    *hexes = (sc_hex_wedges){view->window, view->bits, viewer};
    const int32_t side = 2 * depth + 1;
    /* The square and the two planes of its walls lie one below the other in one bitmap. */
    const int32_t tall = side + SC_MAX_LANES;
    sc_bitmap square;
    SC_TRY(sc_bitmap_lay_out(&square, &view->beams[0], &view->allocator, side + 64, 3 * tall));
    const sc_bitmap planes[2] = {{sc_bitmap_word(&square, 0, tall), square.stride},
                                 {sc_bitmap_word(&square, 0, 2 * tall), square.stride}};
    const size_t each = (size_t)side * (size_t)(depth + 1) + 2 * (size_t)SC_LAYER_PAD;
    const size_t count = (size_t)sc_count_bits(grid->terrain.present);
    SC_TRY(sc_buffer_reserve(&view->beams[1], &view->allocator, each * count,
                             sizeof(int32_t) * SC_WEDGES));
    int32_t *next = view->beams[1].data;
    for (int32_t index = 0; index < SC_WEDGES; index++) {
        sc_wedge *wedge = &job->wedges[index];
        *wedge = (sc_wedge){.stride = side,
                            .beside = 1,
                            .opaque = planes[index / 2],
                            .viewer = {depth, depth},
                            .depth_step = index % 2 ? -1 : 1,
                            .turned = index / 2,
                            .left = -depth,
                            .right = depth,
                            .depth = depth};
        int32_t *layers[SC_TERRAIN_COUNT] = {NULL};
        for (int32_t i = 0; i < SC_TERRAIN_COUNT; i++) {
            const sc_layer *layer = &grid->terrain.layers[i];
            if (!layer->planes[0]) continue;
            /* Kernels read past the cells that matter, and count on numbers like the viewer's. */
            const int32_t own = layer->planes[0][(ptrdiff_t)viewer.y * grid->width + viewer.x];
            for (size_t k = 0; k < each; k++) next[k] = own;
            wedge->layers[i] = layers[i] = next + SC_LAYER_PAD + depth;
            next += each;
        }
        hex_wedge_fill(wedge, index, layers, grid, hexes, &square, planes);
    }
    view->bits = square;
    view->window = (sc_rect){0, 0, (side + 31) / 32 * 32, side};
    return SC_OK;
}

void sc_hex_wedges_close(const sc_hex_wedges *hexes, sc_terrain_job *job) {
    sc_view *view = job->view;
    const sc_layout layout = job->query->layout;
    const sc_cell axial = sc_hex_axial(layout, hexes->viewer);
    const sc_bitmap square = view->bits;
    view->bits = hexes->bits;
    view->window = hexes->window;
    for (int32_t index = 0; index < HEX_WEDGES; index++) {
        const sc_wedge *wedge = &job->wedges[index];
        for (int32_t depth = 2; depth <= wedge->depth; depth++) {
            for (int32_t column = -depth; column <= depth; column++) {
                const sc_cell place = sc_wedge_cell(wedge, column, depth);
                const sc_cell cell = hex_wedge_cell(layout, axial, index, column, depth);
                if (!sc_rect_has(view->window, cell)) continue;
                const int32_t x = cell.x - view->window.x;
                *sc_bitmap_word(&view->bits, x, cell.y - view->window.y) &=
                    ~((uint32_t)!sc_bitmap_has(&square, place.x, place.y) << (x & 31));
            }
        }
    }
}
