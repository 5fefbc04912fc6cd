/* Views from folded bands: see wave_kernel.h. Only the halves that hold light are unfolded, and the
 * rows are cut to the cone and the map while they are still in registers. */
#if SC_LANES > 1

#ifndef WAVE_TILE_VECTORS
#define WAVE_TILE_VECTORS (SC_WAVE_TILE / SC_LANES)

/* What finishes the rows. */
typedef struct wave_cut {
    sc_clip_edge edges[2];
    bool to_cone; /* the edges are sure of every row */
    bool to_map;
    uint32_t tips; /* a bit for each plane whose tip is seen */
} wave_cut;

/* Whether the tip that a plane goes toward is on the map and in the cone, with no wall before it.
 */
SC_INLINE uint32_t wave_sees_tip(const sc_grid *grid, sc_cell viewer, int32_t reach,
                                 const sc_cone *cone, int plane) {
    const int32_t way = wave_way(plane ? cone->facing.y : cone->facing.x),
                  offset = (2 * way - 1) * reach;
    const int32_t along = plane ? viewer.y : viewer.x, across = plane ? viewer.x : viewer.y;
    const int32_t first = along + 1 + (way - 1) * reach;
    uint64_t walls = sc_bitmap_bits(&grid->planes[plane], first, across);
    if (reach > 32) {
        walls |= (uint64_t)sc_bitmap_bits(&grid->planes[plane], first + 32, across) << 32;
    }
    const bool clear = walls << (65 - reach) == 0;
    const bool on_map = (uint32_t)(along + offset) < (uint32_t)(plane ? grid->height : grid->width);
    const bool in_cone = sc_cone_has(cone, plane ? 0 : offset, plane ? offset : 0);
    return (uint32_t)(clear & on_map & in_cone) << plane;
}

/* Where the viewer is in `count` tiles each way. The spare row and column lie ahead, for tips. */
SC_INLINE sc_cell wave_own_cell(wave_range range, int32_t count) {
    return (sc_cell){SC_WAVE_TILE * count - range.ways[0], SC_WAVE_TILE * count - range.ways[1]};
}

/* Adds the spare row, and tells the view what it holds. */
SC_INLINE sc_status wave_cone_end(const sc_grid *grid, sc_cell viewer, wave_range range,
                                  const wave_cut *cut, int32_t count, const sc_cone *cone,
                                  sc_bitmap map, sc_view *view) {
    const sc_cell own = wave_own_cell(range, count);
    const int32_t side = 32 * count, spare = (side - 1) * range.ways[1];
    for (int32_t x = 0; x < side; x += 32) *sc_bitmap_word(&map, x, spare) = 0;
    *sc_bitmap_word(&map, own.x, spare) = cut->tips >> 1 << (own.x & 31);
    view->bits = map;
    view->window = (sc_rect){viewer.x - own.x, viewer.y - own.y, side,
                             SC_MIN(side, own.y + range.reach + 1 + (int32_t)(cut->tips >> 1))};
    view->cpu = grid->cpu;
    if (SC_UNLIKELY(!cut->to_cone)) sc_view_cut_to_cone(view, grid, viewer, cone);
    return SC_OK;
}
#endif

SC_KERNEL_INLINE wave_cut SC_ON(wave_cut_of)(const sc_grid *grid, sc_cell viewer, wave_range range,
                                             const sc_cone *cone, uint32_t tips) {
    wave_cut cut = {.edges = {sc_clip_edge_of(cone, -1, SC_WAVE_REACH + 1),
                              sc_clip_edge_of(cone, 1, SC_WAVE_REACH + 1)},
                    .to_map = sc_grid_margin(grid, viewer) < range.reach,
                    .tips = tips};
    sc_v doubts = sc_v_all(0);
    for (int32_t y = 0; y <= range.reach; y += SC_LANES) {
        const sc_v distance = sc_v_add(sc_v_all(y), sc_v_index());
        doubts = sc_v_or(doubts, sc_v_or(SC_ON(sc_clip_doubts)(&cut.edges[0], distance),
                                         SC_ON(sc_clip_doubts)(&cut.edges[1], distance)));
    }
    cut.to_cone = cut.edges[0].fixes & cut.edges[1].fixes & !sc_v_any(doubts);
    return cut;
}

/* The bands of 16 columns, as a block: 16 rows upward, farthest first, and 16 downward. */
SC_KERNEL_INLINE void SC_ON(wave_folded_block)(sc_v rows[SC_BLOCK_VECTORS],
                                               const wave_band *bands) {
    enum { BANDS = SC_WAVE_TILE / SC_SIDE_LANES };
    const uint32_t *sides[2 * BANDS];
    SC_UNROLL
    for (int band = 0; band < BANDS; band++) {
        sides[BANDS + band] = bands[band].words;
        sides[BANDS - 1 - band] = bands[band].words + SC_SIDE_LANES;
    }
    SC_UNROLL
    for (ptrdiff_t i = 0; i < SC_BLOCK_VECTORS; i++) rows[i] = sc_s_load(sides + i * SC_SIDES);
}

/* Joins, cuts and stores the rows from `top` below the viewer on. Each of their 2 * count `pieces`
 * has 16 cells. The viewer's column comes twice, so the half that lies ahead moves in by one. */
SC_KERNEL_INLINE void SC_ON(wave_cone_store)(const sc_grid *grid, sc_cell viewer, wave_range range,
                                             const wave_cut *cut, const sc_v *pieces, int32_t count,
                                             int32_t top, sc_bitmap map) {
    const sc_cell own = wave_own_cell(range, count);
    const int32_t right = range.ways[0], left = 1 - right;
    const sc_v dy = sc_v_add(sc_v_all(top), sc_v_index());
    const sc_v start = SC_ON(sc_clip_crossings)(&cut->edges[0], dy, own.x),
               end = SC_ON(sc_clip_crossings)(&cut->edges[1], dy, own.x);
    SC_UNROLL
    for (int32_t strip = 0; strip < SC_WAVE_TILES; strip++) {
        if (strip == count) break;
        const int32_t i = 2 * strip, x = 32 * strip, first = viewer.x - own.x + x;
        sc_v cells = sc_v_or(pieces[i], sc_v_left(pieces[i + 1], 16));
        if (i + 1 == count) {
            cells = sc_v_or(sc_v_left(pieces[i], left), sc_v_left(pieces[i + 1], 15 + left));
        } else {
            cells = i < count ? sc_v_left(cells, left) : sc_v_right(cells, right);
        }
        /* The cell that the move carries over from the next strip out. */
        if (count > 2 && i > 0 && i < count) {
            cells = sc_v_or(cells, sc_v_right(pieces[i - 1], 15 + right));
        }
        if (i + 2 > count && strip + 1 < SC_MIN(count, SC_WAVE_TILES)) {
            cells = sc_v_or(cells, sc_v_left(sc_v_left(pieces[i + 2], 16), 15 + left));
        }
        if (SC_LIKELY(cut->to_cone)) {
            cells = sc_v_and(cells, sc_v_and(SC_ON(sc_clip_inside)(&cut->edges[0], start, x),
                                             SC_ON(sc_clip_inside)(&cut->edges[1], end, x)));
        }
        if (SC_UNLIKELY(cut->to_map)) {
            const sc_v columns = sc_v_all(sc_bit_range(-first, grid->width - 1 - first));
            cells = sc_v_and(cells, sc_v_where(sc_rows_on_map(grid, viewer.y + top), columns));
        }
        if (top == 0) { /* the viewer's own cell, and the tip in its row */
            const int32_t tip = right * (32 * count - 1);
            const uint32_t more = (uint32_t)(own.x >> 5 == strip) << (own.x & 31) |
                                  (cut->tips & (tip >> 5 == strip)) << (tip & 31);
            cells = sc_v_or(cells, sc_v_where(sc_v_equal(dy, sc_v_all(0)), sc_v_all(more)));
        }
        sc_v_store(map.words + strip * map.stride + (own.y + top), cells);
    }
}

/* Writes the y-th row of tiles above and below the viewer. */
SC_KERNEL_INLINE void SC_ON(wave_cone_unfold_row)(const sc_grid *grid, sc_cell viewer,
                                                  wave_range range, const wave_cut *cut,
                                                  const wave_tiles *tiles, int32_t count, int32_t y,
                                                  sc_bitmap map) {
    enum { BANDS = SC_WAVE_TILE / SC_SIDE_LANES };
    sc_v blocks[SC_WAVE_TILES][SC_BLOCK_VECTORS], turned[SC_WAVE_TILES][SC_BLOCK_VECTORS];
    SC_UNROLL
    for (ptrdiff_t x = 0; x < SC_WAVE_TILES; x++) {
        SC_UNROLL
        for (int i = 0; i < SC_BLOCK_VECTORS; i++) blocks[x][i] = turned[x][i] = sc_v_all(0);
        if (x >= count) continue;
        if (x >= y) SC_ON(wave_folded_block)(blocks[x], tiles->bands[x] + (ptrdiff_t)BANDS * y);
        if (x > y) continue;
        /* Plane 1 comes out as the last 16 rows. The compiler drops the work for the others. */
        SC_ON(wave_folded_block)(turned[x], tiles->bands[y] + BANDS * x);
        SC_ON(sc_transpose)(turned[x]);
    }
    const sc_v low = sc_v_all(0xffff);
    const sc_v right = sc_v_all(0xffff * range.ways[0]), left = sc_v_xor(right, low);
    const sc_v down = sc_v_all(0xffff * range.ways[1]), up = sc_v_xor(down, low);
    SC_UNROLL
    for (int i = 0; i < SC_BLOCK_VECTORS; i++) {
        const bool upward = i < WAVE_TILE_VECTORS;
        sc_v pieces[2 * SC_WAVE_TILES];
        SC_UNROLL
        for (int32_t x = 0; x < SC_WAVE_TILES; x++) {
            if (x == count) break;
            const sc_v both = turned[x][WAVE_TILE_VECTORS + i % WAVE_TILE_VECTORS];
            const sc_v faced = upward ? up : down;
            pieces[count - 1 - x] = sc_v_or(sc_v_and(blocks[x][i], left), sc_v_and(both, faced));
            pieces[count + x] =
                sc_v_or(sc_v_and(blocks[x][i], right), sc_v_and(sc_v_right(both, 16), faced));
        }
        const int32_t top = (upward ? -SC_WAVE_TILE : SC_WAVE_TILE) * y + WAVE_BLOCK_ROW(i) - 15;
        SC_ON(wave_cone_store)(grid, viewer, range, cut, pieces, count, top, map);
    }
}

/* These two fill a view that has the memory, and add the `tips` that lie just past `reach`. The
 * first is for a reach that fits one tile. */
SC_KERNEL_FN sc_status SC_ON(wave_cone_short)(const sc_grid *grid, sc_cell viewer, int32_t reach,
                                              uint32_t tips, const sc_cone *cone, sc_view *view) {
    const wave_range range = wave_folded_range(view->disc.data, reach & (SC_WAVE_TILE - 1), cone);
    const wave_cut cut = SC_ON(wave_cut_of)(grid, viewer, range, cone, tips);
    wave_tiles tiles;
    SC_ON(wave_first_tile)
    (grid, viewer, range, SC_WAVE_TILE / SC_SIDE_LANES, tiles.bands[0], SC_RULE_SYMMETRIC);
    const sc_bitmap map = sc_bitmap_in(&view->memory, 32);
    SC_ON(wave_cone_unfold_row)(grid, viewer, range, &cut, &tiles, 1, 0, map);
    return wave_cone_end(grid, viewer, range, &cut, 1, cone, map, view);
}

SC_KERNEL_FN sc_status SC_ON(wave_cone_long)(const sc_grid *grid, sc_cell viewer, int32_t reach,
                                             uint32_t tips, const sc_cone *cone, sc_view *view) {
    wave_range range = wave_folded_range(view->disc.data, reach, cone);
    wave_light_sides(&range, cone);
    const wave_cut cut = SC_ON(wave_cut_of)(grid, viewer, range, cone, tips);
    wave_tiles tiles;
    const int32_t reached = SC_ON(wave_long)(grid, viewer, range, &tiles, SC_RULE_SYMMETRIC);
    const sc_bitmap map = sc_bitmap_in(&view->memory, 32 * reached);
    /* The usual counts get code of their own, which keeps the pieces in registers. */
    if (reached == 1) {
        SC_ON(wave_cone_unfold_row)(grid, viewer, range, &cut, &tiles, 1, 0, map);
    } else if (reached == 2) {
        SC_ON(wave_cone_unfold_row)(grid, viewer, range, &cut, &tiles, 2, 0, map);
        SC_ON(wave_cone_unfold_row)(grid, viewer, range, &cut, &tiles, 2, 1, map);
    } else {
        for (int32_t y = 0; y < reached; y++) {
            SC_ON(wave_cone_unfold_row)(grid, viewer, range, &cut, &tiles, reached, y, map);
        }
    }
    return wave_cone_end(grid, viewer, range, &cut, reached, cone, map, view);
}

#endif
