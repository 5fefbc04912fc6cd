/* Field of view under the beam rules: picks the wave or the scan, and finishes what it gives. */
#include "base/simd/vector_halves.h"
#include "grid/clip.h"
#include "grid/disc.h"
#include "bits/rows.h"
#include "bits/transpose.h"
#include "grid/rules/shadowcast/wave.h"

#ifdef SC_DISPATCH_VECTORS
#define SC_KERNEL "grid/rules/shadowcast/wave_hex_kernel.h"
#include "base/simd/each_cpu.h"
#define SC_KERNEL "grid/rules/shadowcast/wave_kernel.h"
#include "base/simd/each_cpu.h"
#define SC_KERNEL "grid/rules/shadowcast/wave_view_kernel.h"
#include "base/simd/each_cpu.h"
#ifdef SC_HAS_FOLDED_WAVE
#define SC_KERNEL "grid/rules/shadowcast/wave_cone_kernel.h"
#include "base/simd/each_cpu.h"
#endif

/* Gives a view that has the memory the block of a single tile. */
SC_INLINE uint32_t *short_wave_block(const sc_grid *grid, sc_cell viewer, int32_t depth,
                                     sc_view *view) {
    view->bits = sc_bitmap_in(&view->memory, 32);
    view->window = (sc_rect){viewer.x - 15, viewer.y - 15, 32, 16 + depth};
    view->cpu = grid->cpu;
    return view->bits.words;
}

/* The result is already cut to the map and the radius. */
SC_INLINE sc_status short_wave(const sc_grid *grid, sc_cell viewer, const sc_disc *disc,
                               sc_rule rule, uint32_t *block) {
    if (rule != SC_RULE_SYMMETRIC) {
        return SC_DISPATCH_VECTORS(grid->cpu, wave_short_thick)(grid, viewer, disc, block, rule);
    }
#ifdef SC_SMALL_MODULE
    return sc_wave_bytes(grid, viewer.x, viewer.y, disc, block);
#endif
    if (disc->band_depths[1] < 4) {
        return SC_DISPATCH_VECTORS(grid->cpu, wave_single_thin)(grid, viewer, disc, block);
    }
    return SC_DISPATCH_VECTORS(grid->cpu, wave_short_thin)(grid, viewer, disc, block);
}

SC_INLINE sc_status short_wave_in_place(const sc_grid *grid, sc_cell viewer, const sc_disc *disc,
                                        sc_rule rule, sc_view *view) {
    uint32_t *block = short_wave_block(grid, viewer, wave_tile_range(disc).reach, view);
    return short_wave(grid, viewer, disc, rule, block);
}

sc_status sc_wave_again(const sc_grid *grid, sc_cell viewer, const sc_disc *disc, sc_view *view) {
    return short_wave_in_place(grid, viewer, disc, SC_RULE_SYMMETRIC, view);
}

SC_INLINE sc_status short_wave_fov(const sc_grid *grid, sc_cell viewer, const sc_query *query,
                                   sc_view *view) {
    const sc_disc *disc = sc_view_disc(view, query, 0);
    if (!disc) return SC_ERROR_MEMORY;
    SC_TRY(sc_bitmap_reserve(&view->bits, &view->memory, &view->allocator, 32, 32));
    return short_wave_in_place(grid, viewer, disc, query->rule, view);
}

/* A whole radius has four *tips*, alone in their rows and columns. At 16, 32 and 48 they would take
 * another ring of tiles. But a tip is seen just if the cell before it is seen and clear. */
SC_INLINE bool has_tips(const sc_disc *disc, int32_t reach) {
    return reach % SC_WAVE_TILE == 0 && reach > 0 && disc->in_range[reach / SC_WAVE_TILE][1] == 0;
}

/* Adds them to a view that has the row above its window, and a strip after it, to spare. */
SC_INLINE void add_tips(const sc_grid *grid, sc_cell viewer, int32_t reach, sc_view *view) {
    const sc_bitmap bits = {view->bits.words - 1, view->bits.stride};
    const int32_t last = 2 * reach;
    for (int32_t x = 0; x < last; x += 32) {
        *sc_bitmap_word(&bits, x, 0) = *sc_bitmap_word(&bits, x, last) = 0;
    }
    uint32_t *strip = sc_bitmap_word(&bits, last, 0);
    for (int32_t y = 0; y < last; y += 32) memset(strip + y, 0, 32 * sizeof *strip);
    strip[last] = 0;
    SC_UNROLL
    for (int32_t way = 0; way < 4; way++) {
        const int32_t dx = (way == 0) - (way == 1), dy = (way == 2) - (way == 3);
        const int32_t x = dx * (reach - 1), y = dy * (reach - 1), tip = reach + x + dx;
        const uint32_t seen = (uint32_t)sc_bitmap_has(&bits, reach + x, reach + y) &
                              (uint32_t)!sc_grid_opaque(grid, viewer.x + x, viewer.y + y);
        *sc_bitmap_word(&bits, tip, reach + y + dy) |= seen << (tip & 31);
    }
    view->bits = bits;
    view->window = (sc_rect){viewer.x - reach, viewer.y - reach, last + 32, last + 1};
}

#ifdef SC_HAS_FOLDED_WAVE
static SC_NOINLINE sc_status any_folded_wave(const sc_grid *grid, sc_cell viewer, int32_t reach,
                                             const sc_cone *cone, sc_view *view) {
    uint32_t tips = 0;
    if (has_tips(view->disc.data, reach)) {
        tips = wave_sees_tip(grid, viewer, reach, cone, 0) |
               wave_sees_tip(grid, viewer, reach, cone, 1);
        reach--;
    }
    const int32_t side = 2 * (reach | (SC_WAVE_TILE - 1)) + 2;
    sc_view_clear(view);
    SC_TRY(sc_bitmap_reserve(&view->bits, &view->memory, &view->allocator, side, side));
    if (reach < SC_WAVE_TILE) {
        return SC_DISPATCH_VECTORS(grid->cpu, wave_cone_short)(grid, viewer, reach, tips, cone,
                                                               view);
    }
    return SC_DISPATCH_VECTORS(grid->cpu, wave_cone_long)(grid, viewer, reach, tips, cone, view);
}

sc_status sc_folded_wave(const sc_grid *grid, sc_cell viewer, int32_t reach, const sc_cone *cone,
                         sc_view *view) {
    if (reach >= SC_WAVE_TILE || view->memory.size < sc_bitmap_size(32, 32)) {
        return any_folded_wave(grid, viewer, reach, cone, view);
    }
    return SC_DISPATCH_VECTORS(grid->cpu, wave_cone_short)(grid, viewer, reach, 0, cone, view);
}
#endif

/* The result is cut to the radius. */
static sc_status long_wave_fov(const sc_grid *grid, sc_cell viewer, const sc_query *query,
                               sc_view *view) {
    const int32_t side = 2 * (query->reach | (SC_WAVE_TILE - 1)) + 2;
    const sc_disc *disc = sc_view_disc(view, query, side / 2 + SC_MAX_LANES);
    if (!disc) return SC_ERROR_MEMORY;
    SC_TRY(sc_bitmap_reserve(&view->bits, &view->memory, &view->allocator, side, side));
    const bool tipped = has_tips(disc, query->reach);
    const int32_t reach = query->reach - tipped;
    int32_t half = SC_WAVE_TILE;
    if (reach < SC_WAVE_TILE) {
        uint32_t block[2 * SC_WAVE_TILE];
        short_wave(grid, viewer, disc, query->rule, block);
        /* Room for the left tip. */
        for (int32_t y = 0; y < SC_WAVE_BLOCK_ROWS; y++) view->bits.words[y] = block[y] << 1;
    } else {
        half *= SC_DISPATCH_VECTORS(grid->cpu, wave_long_by_rule)(grid, viewer, disc, reach, query,
                                                                  view->bits);
    }
    view->window =
        (sc_rect){viewer.x - half, viewer.y - half + 1, 2 * half, half + SC_MIN(reach, half - 1)};
    if (tipped && half == query->reach) add_tips(grid, viewer, half, view);
    return SC_OK;
}

sc_status sc_hex_wave(const sc_grid *grid, sc_cell viewer, int32_t reach, sc_view *view) {
    uint32_t *block = short_wave_block(grid, viewer, reach, view);
    return SC_DISPATCH_VECTORS(grid->cpu, wave_hex_short)(grid, viewer, reach, block);
}

static sc_status long_hex_wave(const sc_grid *grid, sc_cell viewer, int32_t reach, sc_view *view) {
    const int32_t side = 2 * (reach | (SC_WAVE_TILE - 1)) + 2;
    const bool turned = sc_hex_turned(grid->layout);
    sc_bitmap rows;
    SC_TRY(sc_bitmap_reserve(&rows, turned ? &view->spare : &view->memory, &view->allocator, side,
                             side));
    sc_rect square = SC_DISPATCH_VECTORS(grid->cpu, wave_hex_long)(grid, viewer, reach, rows);
    if (turned) {
        /* The last row was not written. */
        for (int32_t x = 0; x < square.width; x += 32)
            *sc_bitmap_word(&rows, x, square.height - 1) = 0;
        SC_TRY(sc_view_begin(view, (sc_rect){square.y, square.x, square.height, square.width}));
        sc_bitmap_add_transposed(grid->cpu, &rows, square.width, square.height, &view->bits);
    } else {
        square.height = square.height / 2 + SC_MIN(reach, square.height / 2 - 1);
        view->bits = rows;
        view->window = square;
    }
    return SC_OK;
}

/* With square walls the wave crosses every octant, while the scan follows only the beams of a cone.
 * These reaches are where the two cost the same. */
SC_INLINE bool wave_serves(const sc_grid *grid, const sc_query *query) {
    const double cosine = query->rule == SC_RULE_SYMMETRIC ? 0 : query->cone.half.x;
    const bool within_45 = cosine > 0.92, within_90 = cosine > 0.7; /* degrees */
    const int32_t even = within_45 ? 18 : within_90 ? 34 : SC_WAVE_REACH;
    const int32_t reach = grid->cpu == SC_CPU_AVX512 ? even * 8 / 5 : even;
    return grid->cpu != SC_CPU_PORTABLE && query->reach <= SC_MIN(reach, SC_WAVE_REACH);
}
#endif

/* Gives what the beams reach on the map and in range. */
SC_INLINE sc_status follow_beams(const sc_grid *grid, sc_cell viewer, const sc_query *query,
                                 sc_view *view) {
#ifdef SC_DISPATCH_VECTORS
    if (wave_serves(grid, query)) {
        if (query->reach < SC_WAVE_TILE) return short_wave_fov(grid, viewer, query, view);
        SC_TRY(long_wave_fov(grid, viewer, query, view));
    } else
#endif
    {
        SC_TRY(sc_beam_scan(grid, viewer, query, view));
    }
    if (sc_grid_margin(grid, viewer) < query->reach) sc_view_cut_to_map(view, grid);
    return SC_OK;
}

sc_status sc_beam_fov(const sc_grid *grid, sc_cell viewer, const sc_query *query, sc_view *view) {
#ifdef SC_HAS_FOLDED_WAVE
    if (query->rule == SC_RULE_SYMMETRIC && sc_wave_folds(&query->cone) &&
        wave_serves(grid, query)) {
        if (!sc_view_disc(view, query, 0)) return SC_ERROR_MEMORY;
        SC_TRY(sc_folded_wave(grid, viewer, query->reach, &query->cone, view));
        if (!query->walls) sc_view_cut_walls(view, grid, viewer);
        return SC_OK;
    }
#endif
    SC_TRY(follow_beams(grid, viewer, query, view));
    if (sc_wall_thickness(query->rule) && query->walls) {
        sc_view_add_corners(view, grid, viewer);
        return sc_view_cut(view, grid, viewer, query);
    }
    if (!query->cone.all_round || !query->walls) sc_view_cut_to_sight(view, grid, viewer, query);
    return SC_OK;
}

SC_INLINE sc_status follow_hex_beams(const sc_grid *grid, sc_cell viewer, const sc_query *query,
                                     sc_view *view) {
#ifdef SC_DISPATCH_VECTORS
    if (grid->cpu != SC_CPU_PORTABLE && query->reach < SC_WAVE_TILE) {
        SC_TRY(sc_bitmap_reserve(&view->bits, &view->memory, &view->allocator, 32, 32));
        return sc_hex_wave(grid, viewer, query->reach, view);
    }
    if (grid->cpu != SC_CPU_PORTABLE && query->reach <= SC_WAVE_REACH) {
        SC_TRY(long_hex_wave(grid, viewer, query->reach, view));
    } else
#endif
    {
        SC_TRY(sc_hex_scan(grid, viewer, query, view));
    }
    if (sc_grid_margin(grid, viewer) < query->reach) sc_view_cut_to_map(view, grid);
    return SC_OK;
}

sc_status sc_hex_fov(const sc_grid *grid, sc_cell viewer, const sc_query *query, sc_view *view) {
    SC_TRY(follow_hex_beams(grid, viewer, query, view));
    if (!query->cone.all_round || !query->walls) sc_view_cut_to_sight(view, grid, viewer, query);
    return SC_OK;
}
