/* Views from the wave: unfolds the bands of wave_kernel.h into rows, for each rule and layout. */
#if SC_LANES > 1

#ifndef WAVE_BLOCK_ROW
/* Where a block's i-th vector goes. The viewer's row comes twice, so the lower half moves up. */
#define WAVE_BLOCK_ROW(i) ((i)*SC_LANES - ((i)*SC_LANES >= 16))

/* Where size counts, the two rules with square walls share their loops. */
#ifdef SC_SMALL_MODULE
enum { WAVE_SHARES_THICK = true };
#else
enum { WAVE_SHARES_THICK = false };
#endif

/* One of those, in a form that tells the compiler so. */
SC_INLINE sc_rule wave_thick(sc_rule rule) {
    return rule == SC_RULE_SOLID ? SC_RULE_SOLID : SC_RULE_SHADOW;
}

SC_INLINE wave_range wave_tile_range(const sc_disc *disc) {
    return (wave_range){.disc = disc, .reach = SC_MIN(disc->band_depths[0], SC_WAVE_TILE - 1)};
}

/* The `octants` that a cone may touch: those whose middles are within its half angle and another
 * 22.5 degrees, rounded up, of its facing. */
SC_INLINE uint32_t wave_octants_of(const sc_cone *cone) {
    const double cosine = 0.9238795325, sine = 0.3826834324, doubt = 1e-6;
    if (cone->half.x < doubt - cosine) return 0xff;
    const double x = cone->facing.x, y = cone->facing.y;
    const double least =
        (cone->half.x * cosine - cone->half.y * sine - doubt) * sqrt(x * x + y * y);
    /* In each plane, going right: rows downward, and rows upward. Their opposites go left. */
    const double middles[4] = {x * cosine + y * sine, x * cosine - y * sine, y * cosine + x * sine,
                               y * cosine - x * sine};
    uint32_t octants = 0;
    SC_UNROLL
    for (int quad = 0; quad < 4; quad++) {
        octants |= (uint32_t)(middles[quad] >= least) << (2 * quad + 1);
        octants |= (uint32_t)(-middles[quad] >= least) << 2 * (quad ^ 1);
    }
    return octants;
}
#endif

/* One plane of a tile's four bands, as a block: 16 rows upward, farthest first, and 16 downward. */
SC_KERNEL_INLINE void SC_ON(wave_block)(sc_v rows[SC_BLOCK_VECTORS], const wave_band *bands,
                                        ptrdiff_t plane) {
    const uint32_t *quads[8];
    SC_UNROLL
    for (int band = 0; band < 4; band++) {
        quads[4 + band] = bands[band].words + 8 * plane;
        quads[3 - band] = bands[band].words + 8 * plane + 4;
    }
    SC_UNROLL
    for (ptrdiff_t i = 0; i < SC_BLOCK_VECTORS; i++) rows[i] = sc_q_load(quads + i * SC_QUADS);
    if (plane) SC_ON(sc_transpose)(rows);
}

/* The viewer's column comes twice in a block, so the right half moves back by one. */
SC_KERNEL_INLINE sc_v SC_ON(wave_join)(sc_v both) {
    const sc_v left = sc_v_all(0xffff);
    return sc_v_or(sc_v_and(both, left), sc_v_right(sc_v_without(both, left), 1));
}

/* Moves the two parts of each row of hexes by their leans, and joins them. */
SC_KERNEL_INLINE void SC_ON(wave_hex_join)(sc_v rows[SC_BLOCK_VECTORS], int32_t kind, bool turned) {
    const sc_v low = sc_v_all(0xffff);
    SC_UNROLL
    for (int i = 0; i < SC_BLOCK_VECTORS; i++) {
        const uint32_t *leans = wave_row_leans + (64 * kind + i * SC_LANES);
        const sc_v left = sc_v_and(rows[i], low), left_lean = sc_v_load(leans);
        const sc_v right = sc_v_right(rows[i], 16), right_lean = sc_v_load(leans + 32);
        rows[i] = sc_v_or(sc_v_left_by(left, left_lean), sc_v_left_by(right, right_lean));
    }
    if (!turned) return;
    /* It is the viewer's row that comes twice now, and its column that must. */
    SC_UNROLL
    for (int i = 0; i < SC_BLOCK_VECTORS; i++) {
        rows[i] = sc_v_or(sc_v_and(rows[i], low), sc_v_without(sc_v_left(rows[i], 1), low));
    }
    SC_ON(sc_transpose)(rows);
    SC_UNROLL
    for (int i = 0; i < SC_BLOCK_VECTORS; i++) rows[i] = SC_ON(wave_join)(rows[i]);
}

/* Writes a single tile, cut to the map and the radius, with the viewer in row and column 15. */
SC_KERNEL_INLINE void SC_ON(wave_unfold_one)(const sc_grid *grid, sc_cell viewer, wave_range range,
                                             const wave_band *bands, uint32_t *block) {
    sc_v rows[SC_BLOCK_VECTORS], turned[SC_BLOCK_VECTORS];
    SC_ON(wave_block)(turned, bands, 1);
    SC_ON(wave_block)(rows, bands, 0);
    SC_UNROLL
    for (int i = 0; i < SC_BLOCK_VECTORS; i++) {
        rows[i] = sc_v_or(rows[i], turned[i]);
        if (!range.hexes) rows[i] = SC_ON(wave_join)(rows[i]);
    }
    if (range.hexes) SC_ON(wave_hex_join)(rows, range.hexes->kind, sc_hex_turned(grid->layout));
    if (sc_grid_margin(grid, viewer) < range.reach) {
        const sc_v columns = sc_v_all(sc_bit_range(15 - viewer.x, grid->width + 14 - viewer.x));
        SC_UNROLL
        for (int i = 0; i < SC_BLOCK_VECTORS; i++) {
            const sc_mask on_map = sc_rows_on_map(grid, viewer.y - 15 + WAVE_BLOCK_ROW(i));
            rows[i] = sc_v_and(rows[i], sc_v_where(on_map, columns));
        }
    }
    SC_UNROLL
    for (int i = 0; i < SC_BLOCK_VECTORS; i++) sc_v_store(block + WAVE_BLOCK_ROW(i), rows[i]);
}

/* A view that fits one tile, and needs `most` bands of it or fewer. It cannot fail, but with a
 * status its callers can jump to it and need no frame. */
SC_KERNEL_INLINE sc_status SC_ON(wave_short)(const sc_grid *grid, sc_cell viewer, wave_range range,
                                             int most, uint32_t *block, sc_rule rule) {
    wave_band bands[4];
    SC_ON(wave_first_tile)(grid, viewer, range, most, bands, rule);
    if (range.hexes && range.reach % 4 == 0 && range.reach > 0) {
        SC_ON(wave_hex_corners)(grid, range.hexes, range.reach, bands[range.reach / 4].words);
    }
    SC_ON(wave_unfold_one)(grid, viewer, range, bands, block);
    return SC_OK;
}

/* The block of the tile in row y and column x, and of its three mirror images. */
SC_KERNEL_INLINE void SC_ON(wave_tile)(sc_v rows[SC_BLOCK_VECTORS], const wave_tiles *tiles,
                                       ptrdiff_t x, ptrdiff_t y) {
    sc_v turned[SC_BLOCK_VECTORS];
    SC_UNROLL
    for (int i = 0; i < SC_BLOCK_VECTORS; i++) rows[i] = turned[i] = sc_v_all(0);
    if (x >= y) SC_ON(wave_block)(rows, tiles->bands[x] + 4 * y, 0);
    if (x <= y) SC_ON(wave_block)(turned, tiles->bands[y] + 4 * x, 1);
    SC_UNROLL
    for (int i = 0; i < SC_BLOCK_VECTORS; i++) rows[i] = sc_v_or(rows[i], turned[i]);
}

/* Where the i-th vector of the blocks in row y goes, in a strip of a bitmap of `count` tiles. */
SC_KERNEL_INLINE uint32_t *SC_ON(wave_rows_at)(sc_bitmap map, int32_t count, ptrdiff_t strip,
                                               ptrdiff_t y, int i) {
    uint32_t *own_row = map.words + strip * map.stride + SC_WAVE_TILE * count - 1;
    return own_row + (i * SC_LANES < 16 ? -SC_WAVE_TILE * y : SC_WAVE_TILE * y) +
           (WAVE_BLOCK_ROW(i) - 15);
}

/* Writes `count` tiles each way as a bitmap, with the viewer in row 16 * count - 1 and in the
 * column after that. */
SC_KERNEL_INLINE void SC_ON(wave_unfold_tiles)(const wave_tiles *tiles, int32_t count,
                                               sc_bitmap map) {
    const sc_v low = sc_v_all(0xffff);
    for (ptrdiff_t y = 0; y < count; y++) {
        sc_v halves[2 * SC_WAVE_TILES][SC_BLOCK_VECTORS], beyond[SC_BLOCK_VECTORS];
        SC_UNROLL
        for (int i = 0; i < SC_BLOCK_VECTORS; i++) beyond[i] = sc_v_all(0);
        for (ptrdiff_t x = count - 1; x >= 0; x--) {
            sc_v rows[SC_BLOCK_VECTORS];
            SC_ON(wave_tile)(rows, tiles, x, y);
            SC_UNROLL
            for (int i = 0; i < SC_BLOCK_VECTORS; i++) {
                /* The viewer's column came twice, so all to its left moves on by one. */
                const sc_v left = sc_v_left(sc_v_and(rows[i], low), 1);
                halves[count - 1 - x][i] = sc_v_or(sc_v_and(left, low), beyond[i]);
                beyond[i] = sc_v_right(left, 16);
                halves[count + x][i] = sc_v_right(rows[i], 16);
                if (x == 0) halves[count][i] = sc_v_or(halves[count][i], beyond[i]);
            }
        }
        for (ptrdiff_t strip = 0; strip < count; strip++) {
            SC_UNROLL
            for (int i = 0; i < SC_BLOCK_VECTORS; i++) {
                sc_v_store(SC_ON(wave_rows_at)(map, count, strip, y, i),
                           sc_v_or(halves[2 * strip][i], sc_v_left(halves[2 * strip + 1][i], 16)));
            }
        }
    }
}

/* The usual counts get code of their own, which keeps the halves in registers. */
SC_KERNEL_FN void SC_ON(wave_unfold)(const wave_tiles *tiles, int32_t count, sc_bitmap map) {
#ifndef SC_SMALL_MODULE
    if (count == 1) {
        SC_ON(wave_unfold_tiles)(tiles, 1, map);
    } else if (count == 2) {
        SC_ON(wave_unfold_tiles)(tiles, 2, map);
    } else
#endif
    {
        SC_ON(wave_unfold_tiles)(tiles, count, map);
    }
}

/* The same on hexes, in the axes of their rows. Each half of a word is a *piece*, which its lean
 * moves by whole pieces and then by up to 16 cells. So that no more is needed, the viewer's column
 * is one farther right if its `kind` is 0. */
SC_KERNEL_INLINE void SC_ON(wave_hex_unfold)(const wave_tiles *tiles, int32_t count, int32_t kind,
                                             sc_bitmap map) {
    for (int32_t y = 0; y < count; y++) {
        sc_v pieces[2 * SC_WAVE_TILES][SC_BLOCK_VECTORS];
        SC_UNROLL
        for (int i = 0; i < 2 * SC_WAVE_TILES * SC_BLOCK_VECTORS; i++)
            pieces[i / SC_BLOCK_VECTORS][i % SC_BLOCK_VECTORS] = sc_v_all(0);
        const int32_t down = WAVE_LEAN(kind, 0, SC_WAVE_TILE * y), up = SC_WAVE_TILE * y - down;
        for (int32_t x = 0; x < count; x++) {
            sc_v rows[SC_BLOCK_VECTORS];
            SC_ON(wave_tile)(rows, tiles, x, y);
            SC_UNROLL
            for (int i = 0; i < SC_BLOCK_VECTORS; i++) {
                const int32_t left = i * SC_LANES < 16 ? up : down, right = up + down - left;
                const uint32_t *leans = wave_row_leans + (64 * kind + i * SC_LANES);
                const sc_v left_by = sc_v_add(sc_v_all((left & 15) + !kind), sc_v_load(leans));
                const sc_v right_by =
                    sc_v_add(sc_v_all(!kind - (right & 15)), sc_v_load(leans + 32));
                const sc_v low = sc_v_and(rows[i], sc_v_all(0xffff)),
                           high = sc_v_right(rows[i], 16);
                sc_v *piece = &pieces[count - 1 - x + (left >> 4)][i];
                *piece = sc_v_or(*piece, sc_v_left_by(low, left_by));
                piece = &pieces[count - 1 + x - (right >> 4)][i];
                *piece = sc_v_or(*piece, sc_v_left_by(high, right_by));
            }
        }
        SC_UNROLL
        for (int i = 0; i < SC_BLOCK_VECTORS; i++) {
            sc_v carried = sc_v_all(0);
            for (ptrdiff_t strip = 0; strip < count; strip++) {
                const sc_v first = sc_v_or(pieces[2 * strip][i], carried),
                           second = pieces[2 * strip + 1][i];
                sc_v_store(SC_ON(wave_rows_at)(map, count, strip, y, i),
                           sc_v_or(first, sc_v_left(second, 16)));
                carried = sc_v_right(second, 16);
            }
        }
    }
}

/* Each rule gets its own copy of the loops. So does a single band, whose zeros the compiler folds.
 */
SC_KERNEL_FN sc_status SC_ON(wave_single_thin)(const sc_grid *grid, sc_cell viewer,
                                               const sc_disc *disc, uint32_t *block) {
    return SC_ON(wave_short)(grid, viewer, wave_tile_range(disc), 1, block, SC_RULE_SYMMETRIC);
}

SC_KERNEL_FN sc_status SC_ON(wave_short_thin)(const sc_grid *grid, sc_cell viewer,
                                              const sc_disc *disc, uint32_t *block) {
    return SC_ON(wave_short)(grid, viewer, wave_tile_range(disc), 4, block, SC_RULE_SYMMETRIC);
}

SC_KERNEL_FN sc_status SC_ON(wave_short_thick)(const sc_grid *grid, sc_cell viewer,
                                               const sc_disc *disc, uint32_t *block, sc_rule rule) {
    const wave_range range = wave_tile_range(disc);
    if (WAVE_SHARES_THICK)
        return SC_ON(wave_short)(grid, viewer, range, 4, block, wave_thick(rule));
    return rule == SC_RULE_SOLID ? SC_ON(wave_short)(grid, viewer, range, 4, block, SC_RULE_SOLID)
                                 : SC_ON(wave_short)(grid, viewer, range, 4, block, SC_RULE_SHADOW);
}

/* Inside corners depend on cells beside the cone, so square walls need every octant. */
SC_KERNEL_FN int32_t SC_ON(wave_long_by_rule)(const sc_grid *grid, sc_cell viewer,
                                              const sc_disc *disc, int32_t reach,
                                              const sc_query *query, sc_bitmap map) {
    wave_range range = {.disc = disc, .reach = reach, .octants = 0xff};
    wave_tiles tiles;
    int32_t count;
    if (WAVE_SHARES_THICK && query->rule != SC_RULE_SYMMETRIC) {
        count = SC_ON(wave_long)(grid, viewer, range, &tiles, wave_thick(query->rule));
    } else if (query->rule == SC_RULE_SOLID) {
        count = SC_ON(wave_long)(grid, viewer, range, &tiles, SC_RULE_SOLID);
    } else if (query->rule == SC_RULE_SHADOW) {
        count = SC_ON(wave_long)(grid, viewer, range, &tiles, SC_RULE_SHADOW);
    } else if (!WAVE_KEEPS_FOLDS && sc_wave_folds(&query->cone)) {
        range = wave_folded_range(disc, reach, &query->cone);
        wave_light_sides(&range, &query->cone);
        count = SC_ON(wave_long)(grid, viewer, range, &tiles, SC_RULE_SYMMETRIC);
    } else {
        if (!query->cone.all_round) range.octants = wave_octants_of(&query->cone);
        count = SC_ON(wave_long)(grid, viewer, range, &tiles, SC_RULE_SYMMETRIC);
    }
    SC_ON(wave_unfold)(&tiles, count, map);
    return count;
}

/* At a reach that is a multiple of 4, the last band would hold only corners. Four of those are in
 * column 0 of another sextant, and the other two cost less alone. */
SC_KERNEL_FN sc_status SC_ON(wave_hex_short)(const sc_grid *grid, sc_cell viewer, int32_t reach,
                                             uint32_t *block) {
    const wave_hexes hexes = wave_hexes_of(grid, viewer);
    const wave_range range = {.hexes = &hexes, .reach = reach};
    return SC_ON(wave_short)(grid, viewer, range, 4, block, SC_RULE_SYMMETRIC);
}

/* Fills `map` in the axes of the rows of hexes, and returns the square that it stands for. */
SC_KERNEL_FN sc_rect SC_ON(wave_hex_long)(const sc_grid *grid, sc_cell viewer, int32_t reach,
                                          sc_bitmap map) {
    const wave_hexes hexes = wave_hexes_of(grid, viewer);
    wave_tiles tiles;
    const wave_range range = {.hexes = &hexes, .reach = reach};
    const int32_t count = SC_ON(wave_long)(grid, viewer, range, &tiles, SC_RULE_SYMMETRIC);
    SC_ON(wave_hex_unfold)(&tiles, count, hexes.kind, map);
    const int32_t middle = SC_WAVE_TILE * count - 1, side = 2 * middle + 2;
    return (sc_rect){hexes.viewers->x - middle - !hexes.kind, hexes.viewers->y - middle, side,
                     side};
}

#endif
