/* The wave of wave.h in bytes, for `symmetric` within one tile. It is the JavaScript package's,
 * whose vectors are narrow.
 *
 * A tile has only 120 edges of cells, so a slope can give way to its *rank* among them. A low slope
 * counts the edges up to it, and a high slope those below it. Then low > high just if no light is
 * left between the two.
 *
 * As in wave_kernel.h, a word is a column. But its bytes are the four octants of one plane, so a
 * band is two vectors, and it takes its walls and gives its cells in two *spans* of eight depths.
 * An axis is simply lit up to its first wall, so the bands start at column 1. */
#include "grid/rules/shadowcast/wave.h"

#ifdef SC_SMALL_MODULE
#include "base/simd/vector_halves.h"
#include "bits/rows.h"
#include "bits/transpose.h"

#define SC_PICK(portable, avx2, avx512, neon, wasm) wasm

enum { SPAN = 8, BANDS = 4, MIDDLE = SC_WAVE_TILE - 1, RANK_PAST = 127 };

/* Engines load whatever they can at the top of a loop, and then spill the light. Vectors that are
 * read and written through this keep their turn. Nor do they become a slow `memory.fill`. */
#define IN_TURN(p) (*(volatile sc_v *)(p))

/* 0 or 255 where a mask holds, and a elsewhere. From `and` and `or` the compiler would make a
 * choice, which is three operations on x86. */
#define CLEARED(mask, a) wasm_u8x16_sub_sat(a, mask)
#define FILLED(mask, a) wasm_u8x16_add_sat(a, mask)

/* The low half of each word of a, with the high half of b's. */
#define HALVES(a, b) wasm_i16x8_shuffle(a, b, 0, 9, 2, 11, 4, 13, 6, 15)

/* All that a band reads at one depth. The module has one thread, so light may lie here too. */
typedef struct byte_row {
    uint32_t inner_edges[4], centres_as_low[4];
    uint32_t outer_edges[4], centres_as_high[4];
    sc_v bit;                           /* the depth's, in its span */
    sc_v inner_lows[2], inner_highs[2]; /* in each plane, the light of the band before */
} byte_row;

enum { ROWS = SC_WAVE_TILE + 1 }; /* for each band */
static byte_row byte_rows[(BANDS + 1) * ROWS];

/* The rank of across / along, in every byte. It starts at 1, so that a high of 0 is dark. */
static SC_NOINLINE uint32_t rank_of(int32_t across, int32_t along, bool low) {
    uint32_t rank = 1;
    for (int32_t depth = 1; depth < SC_WAVE_TILE; depth++) {
        for (int32_t column = 1; column <= depth; column++) {
            rank += (2 * column - 1) * along < 2 * depth * across + low;
        }
    }
    return 0x01010101u * (across > along ? RANK_PAST : rank);
}

__attribute__((constructor)) static void fill_ranks(void) {
    for (int32_t depth = 1; depth < SC_WAVE_TILE; depth++) {
        for (int32_t i = 0; i < 4 * BANDS; i++) {
            byte_row *row = &byte_rows[i / 4 * ROWS + depth];
            const int32_t column = i + 1, place = (depth - 1) % SPAN;
            row->inner_edges[i % 4] = rank_of(2 * column - 1, 2 * depth, true);
            row->outer_edges[i % 4] = rank_of(2 * column + 1, 2 * depth, false);
            row->centres_as_low[i % 4] = rank_of(column, depth, true);
            row->centres_as_high[i % 4] = rank_of(column, depth, false);
            row->bit = sc_v_all(0x8080u >> place | 0x01010000u << place);
        }
        /* The light on an axis always ends at its cell's outer edge, or at first on the diagonal.
         */
        byte_rows[depth].inner_highs[0] = byte_rows[depth].inner_highs[1] =
            sc_v_all(rank_of(1, SC_MAX(2 * depth - 2, 1), false));
    }
}

/* These two in turn make a plane's quads, downward and upward, into its spans, near and far. In the
 * other order they undo that. */
SC_INLINE void trade_bytes(sc_v pair[2]) {
    const sc_v a = pair[0], b = pair[1], low = sc_v_all(0x00ff00ff);
    pair[0] = sc_v_or(sc_v_and(a, low), wasm_i16x8_shl(b, 8));
    pair[1] = sc_v_or(wasm_u16x8_shr(a, 8), sc_v_without(b, low));
}

SC_INLINE void trade_halves(sc_v pair[2]) {
    const sc_v a = pair[0], b = pair[1];
    pair[0] = HALVES(b, a);
    pair[1] = HALVES(a, b);
}

/* Four rows, with 16 depths each way. The viewer's column is left out. */
SC_INLINE sc_v read_quad(const uint32_t *words, ptrdiff_t stride, int32_t shift) {
    const sc_v factor = sc_v_all((1ull << 32) >> shift); /* a shift by 32 must give 0 */
    const sc_v cells =
        sc_v_or(sc_v_right(sc_v_load(words), shift), sc_v_mul(sc_v_load(words + stride), factor));
    return HALVES(cells, sc_v_right(cells, 1));
}

/* As wave_step, but a dark piece of light is made to lose the minimum or the maximum. */
SC_INLINE void step(sc_v *lows, sc_v *highs, byte_row *row, const sc_v *inner_lows, int plane,
                    sc_v *walls, sc_v *seen) {
    const sc_v low = lows[plane], high = highs[plane];
    const sc_v inner_low =
        wasm_u8x16_max(sc_q_advance(low, IN_TURN(inner_lows + plane)), IN_TURN(row->inner_edges));
    const sc_v inner_high = sc_q_advance(high, IN_TURN(row->inner_highs + plane));
    const sc_v straight_high = wasm_u8x16_min(high, IN_TURN(row->outer_edges));
    const sc_v inner_dark = wasm_i8x16_gt(inner_low, inner_high);
    const sc_v straight_dark = wasm_i8x16_gt(low, straight_high);
    const sc_v new_low = wasm_u8x16_min(FILLED(inner_dark, inner_low), low);
    const sc_v new_high = wasm_u8x16_max(CLEARED(straight_dark, straight_high), inner_high);
    byte_row *fed = row + ROWS + 1;
    IN_TURN(fed->inner_lows + plane) = lows[plane] = new_low;

    const sc_v bit = IN_TURN(&row->bit);
    const sc_v wall = wasm_i8x16_eq(sc_v_and(IN_TURN(walls), bit), bit);
    IN_TURN(fed->inner_highs + plane) = highs[plane] = CLEARED(wall, new_high);

    /* Of the light on a clear cell, only that on its centre counts. See sc_h_guarded_min. */
    const sc_v from = wasm_i8x16_max(new_low, sc_v_or(IN_TURN(row->centres_as_high), wall));
    const sc_v to = wasm_u8x16_min(new_high, sc_v_or(IN_TURN(row->centres_as_low), wall));
    IN_TURN(seen) = sc_v_or(IN_TURN(seen), CLEARED(wasm_i8x16_gt(from, to), bit));
}

/* Whether the last column of the band before has light for a row. */
SC_INLINE bool is_fed(const byte_row *row) {
    const sc_v dark = sc_v_and(wasm_i8x16_gt(row->inner_lows[0], row->inner_highs[0]),
                               wasm_i8x16_gt(row->inner_lows[1], row->inner_highs[1]));
    return wasm_i32x4_extract_lane(dark, 3) != -1;
}

/* The deepest row in range, from a word of the disc; negative if there is none. */
SC_INLINE int32_t last_depth(uint32_t in_range) { return sc_highest_bit(in_range | 1) - 16; }

/* One plane of the grid, around the viewer. */
typedef struct byte_plane {
    const uint32_t *words; /* at the cell that is 16 before the viewer */
    ptrdiff_t stride;
    int32_t shift;
    uint32_t axes; /* what is seen in the viewer's row */
} byte_plane;

/* Also gives the low slopes that its two axes pass to the first band. Each is the edge of the first
 * wall, which the band's own edges hide until then, and which leaves no light after. */
SC_INLINE byte_plane plane_at(const sc_bitmap *map, int32_t x, int32_t y, int32_t reach,
                              sc_v *lows) {
    const uint32_t walls = sc_bitmap_bits(map, x - 16, y);
    const int32_t left = 16 - sc_highest_bit((walls & 0xffff) | 2);
    const int32_t right = sc_lowest_bit(walls >> 17 | 1u << 14) + 1;
    *lows = HALVES(wasm_v128_load32_splat(byte_rows[left].inner_edges),
                   wasm_v128_load32_splat(byte_rows[right].inner_edges));
    const uint32_t axes =
        (2u << (MIDDLE + SC_MIN(right, reach))) - (1u << (MIDDLE - SC_MIN(left, reach)));
    return (byte_plane){sc_bitmap_word(map, x - 16, y), map->stride, (x - 16) & 31, axes};
}

SC_INLINE void read_spans(byte_plane plane, int32_t column, sc_v walls[2]) {
    const sc_v up = read_quad(plane.words - column - 3, plane.stride, plane.shift);
    walls[0] = read_quad(plane.words + column, plane.stride, plane.shift);
    walls[1] = sc_q_flip_odd(up, 1);
    trade_bytes(walls);
    trade_halves(walls);
}

/* Puts a band's cells among a plane's `quads`: 16 rows upward, farthest first, and 16 downward.
 * The left half of each row makes room for the viewer's column. */
SC_INLINE void keep_spans(const sc_v seen[2], sc_v in_range, int32_t band, sc_v *quads) {
    sc_v pair[2] = {seen[0], seen[1]};
    trade_halves(pair);
    trade_bytes(pair);
    const sc_v wanted = HALVES(in_range, sc_v_right(in_range, 1));
    SC_UNROLL
    for (int i = 0; i < 2; i++)
        pair[i] = sc_v_and(HALVES(wasm_u16x8_shr(pair[i], 1), pair[i]), wanted);
    quads[BANDS + band] = pair[0];
    quads[BANDS - 1 - band] = sc_q_flip_odd(pair[1], 1);
}

/* The rows upward likewise make room for the viewer's. */
SC_INLINE void add_axes(const sc_v *quads, uint32_t axes, sc_v *rows) {
    SC_UNROLL
    for (int i = 0; i < BANDS; i++) {
        const sc_v next = i == BANDS - 1 ? sc_v_all(axes) : quads[i + 1];
        rows[i] = wasm_i32x4_shuffle(quads[i], next, 1, 2, 3, 4);
        rows[BANDS + i] = quads[BANDS + i];
    }
}

/* Runs a band's rows from `first` to `last`. Only the first band has `axis_lows`. */
SC_INLINE void run_band(byte_row *rows, int32_t first, int32_t last, const sc_v *axis_lows,
                        sc_v walls[2][2], sc_v seen[2][2]) {
    sc_v lows[2], highs[2];
    SC_UNROLL
    for (int plane = 0; plane < 2; plane++) {
        IN_TURN(seen[plane]) = IN_TURN(seen[plane] + 1) = highs[plane] = sc_v_all(0);
        lows[plane] = wasm_u8x16_splat(RANK_PAST);
    }
    byte_row *row = rows + first;
    const char *inner = (const char *)(axis_lows ? axis_lows : row->inner_lows);
    const size_t pace = axis_lows ? 0 : sizeof *row;
    SC_UNROLL
    for (int span = 0; span < 2; span++) {
        for (; row <= rows + SC_MIN(last, SPAN * (span + 1)); row++, inner += pace) {
            SC_UNROLL
            for (int i = 0; i < 2; i++) {
                step(lows, highs, row, (const sc_v *)inner, i, &walls[i][span], &seen[i][span]);
            }
        }
    }
}

sc_status sc_wave_bytes(const sc_grid *grid, int32_t x, int32_t y, const sc_disc *disc,
                        uint32_t *block) {
    const uint32_t *in_range = disc->in_range[0];
    const int32_t reach = last_depth(in_range[0]);
    sc_v axis_lows[2], quads[2][2 * BANDS];
    const byte_plane planes[2] = {plane_at(&grid->planes[0], x, y, reach, axis_lows),
                                  plane_at(&grid->planes[1], y, x, reach, axis_lows + 1)};
    SC_UNROLL
    for (int i = 0; i < 2 * BANDS; i++) IN_TURN(quads[0] + i) = IN_TURN(quads[1] + i) = sc_v_all(0);
    for (int32_t band = 0, first = 0; band < BANDS; band++) {
        const int32_t column = 4 * band + 1, last = last_depth(in_range[column]);
        byte_row *rows = byte_rows + band * ROWS;
        first = SC_MAX(first + 1, column);
        while (first <= last && band > 0 && !is_fed(rows + first)) first++;
        if (first > last) break;
        sc_v walls[2][2], seen[2][2];
        SC_UNROLL
        for (int i = 0; i < 2; i++) read_spans(planes[i], column, walls[i]);
        run_band(rows, first, last, band ? NULL : axis_lows, walls, seen);
        SC_UNROLL
        for (int i = 0; i < 2; i++)
            keep_spans(seen[i], sc_v_load(in_range + column), band, quads[i]);
    }
    sc_v rows[2 * BANDS], turned[2 * BANDS];
    add_axes(quads[1], planes[1].axes, turned);
    SC_ON(sc_transpose)(turned);
    add_axes(quads[0], planes[0].axes, rows);
    SC_UNROLL
    for (int i = 0; i < 2 * BANDS; i++) sc_v_store(block + 4 * i, sc_v_or(rows[i], turned[i]));
    if (sc_grid_margin(grid, (sc_cell){x, y}) >= reach) return SC_OK;
    const sc_v columns = sc_v_all(sc_bit_range(MIDDLE - x, grid->width + MIDDLE - 1 - x));
    SC_UNROLL
    for (int i = 0; i < 32; i += 4) {
        const sc_v on_map = sc_v_and(sc_rows_on_map(grid, y - MIDDLE + i), columns);
        sc_v_store(block + i, sc_v_and(sc_v_load(block + i), on_map));
    }
    return SC_OK;
}

#undef SC_PICK
#endif
