/* Far terrain on hexes. A ring's numbers do not lie side by side in any plane, so they are copied
 * for the horizon, a *spoke* at a time: the lines of a sextant whose slopes lie in a narrow range.
 *
 *      . . . o o o . .
 *       . . o o o . .      A spoke is a wedge whose rows hold only its own columns. They are
 *        . . o o . .       packed one after another, so the copy grows with the depth alone,
 *         . o o . .        and what it reads stays in the cache from ring to ring.
 *          . o . .
 */
#include "grid/terrain/hexes.h"

SC_SIZE_BEFORE_SPEED;

/* The most columns that a spoke spans, and how far beyond them a bin that matters can read. */
enum { SPOKE_WIDTH = 256, SPOKE_MARGIN = 3 };

typedef struct spoke_job {
    sc_terrain_job job; /* has one wedge */
    sc_spoke spoke;
    sc_columns *rings; /* by depth: the sextant's hexes in the view's rectangle */
    int32_t *layers[SC_TERRAIN_COUNT];
} spoke_job;

/* Every layout repeats after two rows, so every other hex of a ring is a fixed step on. */
SC_INLINE sc_cell spoke_step(const sc_sextant *sextant) {
    return sc_hex_stored(sextant->grid->layout,
                         (sc_cell){2 * sextant->along.x, 2 * sextant->along.y});
}

/* Gives the last depth that has a hex in the rectangle. A line between two such hexes has one in
 * each of its pairs, so from ring to ring the first never moves back, and the last only one on. */
static int32_t spoke_find_rings(const spoke_job *job, sc_rect rect, int32_t most) {
    const sc_sextant *sextant = &job->spoke.sextant;
    sc_columns ring = {0, 0};
    for (int32_t depth = 1; depth <= most; depth++) {
        while (!sc_rect_has(rect, sc_sextant_cell(sextant, ring.first, depth))) {
            if (ring.first++ > ring.last) return depth - 1;
        }
        ring.last++;
        while (!sc_rect_has(rect, sc_sextant_cell(sextant, ring.last, depth))) ring.last--;
        job->rings[depth] = ring;
    }
    return most;
}

/* Past the map's edge a row repeats its last number, and is clear. That is the same as dropping the
 * hex from a pair. */
static void spoke_copy_row(const spoke_job *job, int32_t depth) {
    const sc_sextant *sextant = &job->spoke.sextant;
    const sc_grid *grid = sextant->grid;
    const sc_wedge *wedge = job->job.wedges;
    const sc_columns lines = job->spoke.rows[depth].lines;
    const sc_columns row = {lines.first - SPOKE_MARGIN, lines.last + SPOKE_MARGIN};
    sc_columns real = row;
    while (!sc_grid_holds(grid, sc_sextant_cell(sextant, real.first, depth))) real.first++;
    while (!sc_grid_holds(grid, sc_sextant_cell(sextant, real.last, depth))) real.last--;
    for (int32_t start = row.first & -32; start <= row.last; start += 32) {
        *sc_bitmap_word(&wedge->opaque, start, depth * wedge->depth_step) =
            sc_sextant_opaque(sextant, start, depth) &
            sc_bit_range(real.first - start, real.last - start);
    }
    /* The rows of this plane are the nearest that any come to lying along the ring. */
    const bool turned = sc_hex_turned(grid->layout) != (sextant->way != 0);
    const ptrdiff_t across = turned ? grid->height : 1, down = turned ? 1 : grid->width;
    const sc_cell step = spoke_step(sextant);
    /* The cache is asked for the same slope, about four rings on. */
    const sc_cell out =
        sc_hex_stored(grid->layout, (sc_cell){4 * sextant->out.x, 4 * sextant->out.y});
    const ptrdiff_t soon = (out.x + step.x) * across + (out.y + step.y) * down;
    for (int32_t i = 0; i < SC_TERRAIN_COUNT; i++) {
        if (!job->layers[i]) continue;
        const int32_t *from = grid->terrain.layers[i].planes[turned];
        int32_t *to = job->layers[i] + depth * wedge->stride;
        for (int32_t start = real.first; start < real.first + 2; start++) {
            const sc_cell cell = sc_sextant_cell(sextant, start, depth);
            ptrdiff_t at = cell.x * across + cell.y * down;
            for (int32_t column = start; column <= real.last; column += 2) {
                to[column] = from[at];
                SC_PREFETCH(from + at + soon);
                at += step.x * across + step.y * down;
            }
        }
        for (int32_t column = row.first; column < real.first; column++) to[column] = to[real.first];
        for (int32_t column = row.last; column > real.last; column--) to[column] = to[real.last];
    }
}

void sc_spoke_hide(const sc_spoke *spoke, sc_view *view, int32_t column, int32_t depth,
                   uint32_t cells) {
    const sc_columns own = spoke->rows[depth].cells;
    const sc_bitmap bits = view->bits;
    const sc_cell step = spoke_step(&spoke->sextant);
    cells &= sc_bit_range(own.first - column, own.last - column);
    const bool level = step.y == 0; /* the ring lies along a row of the view */
    for (int32_t odd = 0; odd <= !level; odd++) {
        uint32_t rest = level ? cells : cells & 0x55555555u << odd;
        if (!rest) continue;
        const int32_t skip = sc_lowest_bit(rest);
        const sc_cell cell = sc_sextant_cell(&spoke->sextant, column + skip, depth);
        int32_t x = cell.x - view->window.x, y = cell.y - view->window.y;
        rest >>= skip;
        if (level) {
            *sc_bitmap_word(&bits, x, y) &= ~(rest << (x & 31));
            *sc_bitmap_word(&bits, x + 32, y) &= ~(rest >> 1 >> (31 - (x & 31)));
            return;
        }
        for (; rest; rest >>= 2, x += step.x, y += step.y) {
            *sc_bitmap_word(&bits, x, y) &= ~((rest & 1) << (x & 31));
        }
    }
}

/* Clips the cells whose slopes lie from number / count to the next such. */
static sc_status spoke_clip(spoke_job *job, int32_t number, int32_t count, int32_t most) {
    sc_wedge *wedge = job->job.wedges;
    for (wedge->depth = 0; wedge->depth < most; wedge->depth++) {
        const int32_t depth = wedge->depth + 1, from = number * depth, to = from + depth;
        const sc_columns ring = job->rings[depth];
        const sc_spoke_row row = {
            {SC_MAX(ring.first, (from + count - 1) / count), SC_MIN(ring.last, to / count)},
            {SC_MAX(ring.first - 1, from / count),
             SC_MIN(ring.last + 1, (to + count - 1) / count)}};
        if (row.lines.first > row.lines.last) break;
        job->spoke.rows[depth] = row;
        spoke_copy_row(job, depth);
    }
    return sc_clip_by_horizon(&job->job);
}

/* A row starts no earlier than the one before. So a stride just over their
 * length keeps them apart, whatever their columns are. The bitmap is packed likewise. */
static sc_status spoke_lay_out(spoke_job *job, const sc_grid *grid, int32_t width, int32_t depth) {
    const int32_t stride = width + 2 * SPOKE_MARGIN + 5, words = stride / 32 + 3;
    const size_t rows = (size_t)depth + 1, bits = (rows + 2) * (size_t)(words + 1);
    const size_t layer = rows * (size_t)(stride + 1) + 2 * (size_t)SC_LAYER_PAD;
    const size_t size =
        rows * (sizeof *job->rings + sizeof *job->spoke.rows) +
        (bits + layer * (size_t)sc_count_bits(grid->terrain.present)) * sizeof(int32_t);
    sc_view *view = job->job.view;
    SC_TRY(sc_buffer_reserve(&view->beams[0], &view->allocator, size, 1));
    job->rings = memset(view->beams[0].data, 0, size);
    job->spoke.rows = (sc_spoke_row *)(job->rings + rows);
    int32_t *next = (int32_t *)(job->spoke.rows + rows);
    sc_wedge *wedge = job->job.wedges;
    *wedge = (sc_wedge){.stride = stride,
                        .beside = 1,
                        .opaque = {(uint32_t *)next + words, 1},
                        .depth_step = words,
                        .spoke = &job->spoke};
    next += bits + SC_LAYER_PAD;
    for (int32_t i = 0; i < SC_TERRAIN_COUNT; i++) {
        if (!grid->terrain.layers[i].planes[0]) continue;
        wedge->layers[i] = job->layers[i] = next;
        next += layer;
    }
    return SC_OK;
}

sc_status sc_clip_by_spokes(const sc_terrain_job *whole, const sc_grid *grid, sc_cell viewer,
                            sc_rect rect, int32_t depth) {
    spoke_job job = {.job = {.outlook = whole->outlook,
                             .query = whole->query,
                             .view = whole->view,
                             .cpu = whole->cpu}};
    rect = sc_rect_overlap(rect, whole->view->window);
    /* A slanting ring takes two hexes to cross a column of the map. */
    const int32_t longest = SC_MIN(2 * SC_MIN(rect.width, rect.height), depth);
    SC_TRY(spoke_lay_out(&job, grid, SC_MIN(longest, SPOKE_WIDTH), depth));
    for (int32_t i = 0; i < SC_SEXTANTS; i++) {
        job.spoke.sextant = sc_sextant_of(grid, viewer, i);
        const int32_t most = spoke_find_rings(&job, rect, depth);
        const int32_t count = longest <= SPOKE_WIDTH ? 1 : most / SPOKE_WIDTH + 1;
        for (int32_t number = 0; number < count; number++)
            SC_TRY(spoke_clip(&job, number, count, most));
    }
    return SC_OK;
}
