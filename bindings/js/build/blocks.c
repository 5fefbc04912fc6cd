/* Makes and reads the package's small views in few calls. A block is a view of at most 32 x 32
 * cells, kept as a word for each row of its bounds. See ../src/view.js. */
#include "base/simd/vector.h"
#include "bits/view.h"

enum { BLOCK = 32, LANES = 4, HALF = BLOCK / 2, FEW_FULL_BYTES = 6 };

/* A bit for each of 16 rows that has a cell. Narrowing saturates, so it makes no word 0. */
SC_INLINE uint32_t rows_in_use(const v128_t *rows) {
    const v128_t bytes = wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(rows[0], rows[1]),
                                                 wasm_i16x8_narrow_i32x4(rows[2], rows[3]));
    return wasm_i8x16_bitmask(wasm_i8x16_eq(bytes, wasm_i8x16_splat(0))) ^ 0xffff;
}

/* The work of sc_view_bounds and sc_view_write_bits, with no loop, for a window that is a block and
 * holds the viewer. It gives what js_fov does. */
SC_INLINE int32_t take_block(const sc_view *view, sc_cell viewer, uint32_t *rows) {
    const sc_rect window = view->window;
    if (window.width != BLOCK || window.height > BLOCK || !sc_rect_has(window, viewer)) return 0;
    const uint32_t *words = view->bits.words;
    v128_t all[BLOCK / LANES], any = wasm_i32x4_splat(0);
    SC_UNROLL
    for (int i = 0; i < BLOCK / LANES; i++) {
        static const int32_t masks[2 * BLOCK] = {[0 ... BLOCK - 1] = -1};
        const v128_t inside = wasm_v128_load(masks + BLOCK - window.height + LANES * i);
        all[i] = wasm_v128_and(wasm_v128_load(words + LANES * i), inside);
        any = wasm_v128_or(any, all[i]);
    }
    const uint32_t used = rows_in_use(all) | rows_in_use(all + HALF / LANES) << HALF;
    if (!used) return 0;
    const uint64_t pair = wasm_u64x2_extract_lane(any, 0) | wasm_u64x2_extract_lane(any, 1);
    const uint32_t columns = (uint32_t)(pair | pair >> 32);
    const int32_t left = sc_lowest_bit(columns), top = sc_lowest_bit(used);
    SC_UNROLL
    for (int y = 0; y < BLOCK; y += LANES) {
        /* The strip after a view's last may be read. */
        wasm_v128_store(rows + y, wasm_u32x4_shr(wasm_v128_load(words + top + y), (uint32_t)left));
    }
    const int32_t x = window.x + left - viewer.x, y = window.y + top - viewer.y;
    const int32_t width = sc_highest_bit(columns) + 1 - left,
                  height = sc_highest_bit(used) + 1 - top;
    return (x + BLOCK) << 18 | (y + BLOCK) << 12 | width << 6 | height;
}

static sc_fov_options plain; /* the defaults, but for the radius */

/* sc_fov, with the defaults and `radius` if there are no options. An error is negated. A block is
 * written to the first of 32 `rows`, and gives its bounds in six bits each: x and y from 32 before
 * the viewer's, width and height. Any other view gives 0. */
int32_t js_fov(const sc_grid *grid, int32_t x, int32_t y, const sc_fov_options *options,
               double radius, sc_view *view, uint32_t *rows) {
    plain.radius = radius;
    /* A cell is copied as one word, which would wait if it had been stored as two. */
    const union {
        volatile uint64_t word;
        sc_cell cell;
    } viewer = {(uint32_t)x | (uint64_t)(uint32_t)y << 32};
    const sc_status status = sc_fov(grid, viewer.cell, options ? options : &plain, view);
    return status == SC_OK ? take_block(view, (sc_cell){x, y}, rows) : -(int32_t)status;
}

/* A listed cell has x in its low half and y in its high one. */
static _Alignas(32) uint32_t cells_of_byte[256][8];
static uint32_t first_cells[4 * BLOCK]; /* of each byte of a block */

__attribute__((constructor)) static void fill_tables(void) {
    plain = sc_fov_defaults();
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t *next = cells_of_byte[byte];
        for (uint32_t rest = byte; rest; rest &= rest - 1) *next++ = (uint32_t)sc_lowest_bit(rest);
    }
    for (uint32_t i = 0; i < 4 * BLOCK; i++) first_cells[i] = i / 4 << 16 | i % 4 * 8;
}

/* A bit for each byte of 16 rows that has this value. */
SC_INLINE uint64_t bytes_equal_to(const uint8_t *rows, uint8_t value) {
    uint64_t bytes = 0;
    SC_UNROLL
    for (int i = 0; i < 4 * HALF; i += 16) {
        const v128_t equal = wasm_i8x16_eq(wasm_v128_load(rows + i), wasm_u8x16_splat(value));
        bytes |= (uint64_t)wasm_i8x16_bitmask(equal) << i;
    }
    return bytes;
}

SC_INLINE uint64_t first_rows(int32_t count) { return ~0ull >> 4 * (HALF - SC_MIN(count, HALF)); }

/* Lists the cells of a block in order, and gives the end of the list. It may write 8 cells past
 * that. `corner` is the block's own, as a listed cell.
 *
 * A loop over a list has no branch to mispredict where each run ends. But a block of many long runs
 * is faster as it is. It is known by its full bytes, and gives NULL. */
uint32_t *js_list_cells(const uint8_t *rows, uint32_t corner, int32_t height, uint32_t *list) {
    uint64_t used[2] = {first_rows(height) & ~bytes_equal_to(rows, 0), 0};
    if (height > HALF) {
        const uint8_t *lower = rows + 4 * HALF;
        used[1] = first_rows(height - HALF) & ~bytes_equal_to(lower, 0);
        const int full = __builtin_popcountll(bytes_equal_to(rows, 0xff)) +
                         __builtin_popcountll(bytes_equal_to(lower, 0xff) & used[1]);
        const int all = __builtin_popcountll(used[0]) + __builtin_popcountll(used[1]);
        if (full >= FEW_FULL_BYTES + all / 4) return NULL;
    }
    const v128_t corners = wasm_u32x4_splat(corner);
    SC_UNROLL
    for (int half = 0; half < 2; half++) {
        for (uint64_t rest = used[half]; rest; rest &= rest - 1) {
            const int32_t i = 4 * HALF * half + sc_lowest_bit64(rest);
            const uint8_t byte = rows[i];
            const v128_t first = wasm_i32x4_add(corners, wasm_v128_load32_splat(first_cells + i));
            SC_UNROLL
            for (int k = 0; k < 8; k += LANES) {
                wasm_v128_store(list + k,
                                wasm_i32x4_add(first, wasm_v128_load(cells_of_byte[byte] + k)));
            }
            list += __builtin_popcount(byte);
        }
    }
    return list;
}
