/* The inner loops of horizon.c. Each lane is one bin, as it crosses one row:
 *
 *              |<- before ->|<- after ->|
 *       o------+------------o-----------+---o
 *     left                 own            right
 *
 * A bin is narrower than a cell. Its *own* cell has the first centre from its left edge on, and is
 * the bin's target if that centre is inside: if after > 0. */

typedef struct SC_ON(horizon_lanes) {
    sc_v index;         /* of each own cell, from the first lane's */
    sc_v before, after; /* in fixed point */
    horizon_bins *bins;
    int32_t lane;          /* in those, of the first lane */
    int32_t column, depth; /* of the first lane's own cell */
    int32_t start;         /* the first column that has yet to be hidden */
    uint32_t opaque;       /* the row from the cell left of the first */
    uint32_t targets;      /* the lanes that have one */
} SC_ON(horizon_lanes);

/* Three values for each lane. */
typedef struct SC_ON(horizon_cells) {
    sc_v left, own, right;
} SC_ON(horizon_cells);

SC_KERNEL_INLINE SC_ON(horizon_cells)
    SC_ON(horizon_read)(const sc_wedge *wedge, sc_terrain_layer which,
                        const SC_ON(horizon_lanes) * lanes, int32_t less) {
    sc_v values[3];
    SC_UNROLL
    for (int32_t i = 0; i < 3; i++) {
        const sc_v row = SC_ON(sc_wedge_load)(wedge, which, lanes->column - 1 + i, lanes->depth);
        values[i] = sc_v_sub(sc_v_permute(row, lanes->index), sc_v_all(less));
    }
    return (SC_ON(horizon_cells)){values[0], values[1], values[2]};
}

/* Whether any of `cells` is opaque: bits 0, 1 and 2 stand for left, own and right. */
SC_KERNEL_INLINE sc_mask SC_ON(horizon_opaque)(const SC_ON(horizon_lanes) * lanes, uint32_t cells) {
    const uint32_t row = lanes->opaque;
    const uint32_t any =
        (cells & 1 ? row : 0) | (cells & 2 ? row >> 1 : 0) | (cells & 4 ? row >> 2 : 0);
    return sc_v_meets(sc_v_all(any), sc_v_bit(lanes->index));
}

typedef struct SC_ON(horizon_range) {
    sc_v least, most;
} SC_ON(horizon_range);

SC_KERNEL_INLINE SC_ON(horizon_range) SC_ON(horizon_all_three)(SC_ON(horizon_cells) cells) {
    const sc_v least = sc_v_min(cells.left, cells.right), most = sc_v_max(cells.left, cells.right);
    return (SC_ON(horizon_range)){sc_v_min(least, cells.own), sc_v_max(most, cells.own)};
}

/* Bounds on the value of the nearer cell, anywhere in the bin. That is the cell at one of its
 * edges, or beside a wall, where a pair may lose a cell, any of the three. */
SC_KERNEL_INLINE SC_ON(horizon_range)
    SC_ON(horizon_nearer)(const SC_ON(horizon_lanes) * lanes, SC_ON(horizon_cells) cells) {
    enum { HALF = HORIZON_CELL / 2 };
    const sc_v first = sc_v_select(sc_v_less(lanes->before, sc_v_all(HALF)), cells.own, cells.left);
    const sc_v early = sc_v_select(sc_v_less(lanes->after, sc_v_all(-HALF)), cells.left, cells.own);
    const sc_v last = sc_v_select(sc_v_less(lanes->after, sc_v_all(HALF)), early, cells.right);
    const SC_ON(horizon_range) any = SC_ON(horizon_all_three)(cells);
    const sc_mask walled = SC_ON(horizon_opaque)(lanes, 7);
    return (SC_ON(horizon_range)){sc_v_select(walled, any.least, sc_v_min(first, last)),
                                  sc_v_select(walled, any.most, sc_v_max(first, last))};
}

/* A height over the depth, moved up (1) or down (-1) past its rounding. */
SC_KERNEL_INLINE sc_f SC_ON(horizon_level)(sc_v height, float per_depth, float way) {
    const sc_f level = sc_f_mul(sc_f_of(height), sc_f_all(per_depth));
    return sc_f_add(level, sc_f_mul(sc_f_abs(level), sc_f_all(way * HORIZON_ERROR)));
}

/* The haze on the lines to the SC_LANES cells from a column on, where it has no limit of height.
 * Bounds on a sum drift apart with every row, so whole bands of cells are in doubt, and their lines
 * go together. Each keeps its step as a column and a share of the depth. */
SC_KERNEL_FN void SC_ON(horizon_sum_haze)(const sc_wedge *wedge, sc_wedge_line line,
                                          int32_t sums[SC_LANES]) {
    int32_t starts[2][SC_LANES];
    for (int32_t i = 0; i < SC_LANES; i++) {
        const int64_t across =
            ((int64_t)SC_MIN(line.column + i, line.depth) + line.depth) * line.first;
        starts[0][i] = (int32_t)(across / line.depth) - line.first;
        starts[1][i] = (int32_t)(across % line.depth);
    }
    const sc_v depth = sc_v_all(line.depth), zero = sc_v_all(0), one = sc_v_all(1);
    const sc_v targets = sc_v_min(sc_v_add(sc_v_index(), sc_v_all(line.column)), depth);
    sc_v columns = sc_v_load(starts[0]), shares = sc_v_load(starts[1]), sum = zero;
    int32_t column = starts[0][0], share = starts[1][0];
    for (int32_t k = line.first; k <= line.last; k++) {
        const sc_v index = sc_v_sub(columns, sc_v_all(column)), rests = sc_v_sub(depth, shares);
        const sc_v row = SC_ON(sc_wedge_load)(wedge, SC_TERRAIN_HAZE, column, k);
        const sc_v next = SC_ON(sc_wedge_load)(wedge, SC_TERRAIN_HAZE, column + 1, k);
        sc_v left = sc_v_permute(row, index), right = sc_v_permute(next, index);
        const uint32_t opaque = sc_wedge_opaque(wedge, column, k);
        if (opaque) {
            const sc_v cell = sc_v_where(sc_v_less(zero, shares), sc_v_bit(index)), was = left;
            left = sc_v_select(sc_v_meets(sc_v_all(opaque & ~(opaque >> 1)), cell), right, left);
            right = sc_v_select(sc_v_meets(sc_v_all(~opaque & opaque >> 1), cell), was, right);
        }
        const sc_v later = sc_v_select(sc_v_less(rests, shares), right, sc_v_min(left, right));
        sum = sc_v_add(sum, sc_v_select(sc_v_less(shares, rests), left, later));

        shares = sc_v_add(shares, targets);
        const sc_v carries = sc_v_add(sc_v_right_signed(shares, 31),
                                      sc_v_select(sc_v_less(shares, depth), zero, one));
        columns = sc_v_add(columns, carries);
        shares = sc_v_sub(shares, sc_v_mul(carries, depth));
        share += line.column;
        const int32_t carry = (share >= line.depth) - (share < 0);
        column += carry;
        share -= carry * line.depth;
    }
    sc_v_store(sums, sum);
}

/* Which of the SC_LANES cells from a column on are waiting, and hidden by such haze. */
SC_KERNEL_FN uint32_t SC_ON(horizon_settle_haze)(const sc_outlook *outlook, const sc_wedge *wedge,
                                                 horizon_doubts *doubts, int32_t column,
                                                 int32_t depth) {
    uint32_t cells = doubts->waiting & sc_low_bits(SC_LANES), hidden = 0;
    const int32_t skip = sc_lowest_bit(cells);
    int32_t sums[SC_LANES];
    SC_ON(horizon_sum_haze)
    (wedge, (sc_wedge_line){column + skip, depth, doubts->first, doubts->last}, sums);
    doubts->budget -= doubts->last - doubts->first;
    for (; cells; cells &= cells - 1) {
        const int32_t i = sc_lowest_bit(cells);
        hidden |= (uint32_t)sc_haze_blinds(outlook, column + i, depth, sums[i - skip]) << i;
    }
    return hidden;
}

/* The cells that are seen, as bits from the first own cell, given the lanes that surely are and
 * those that may be. Only cover can hide the `aloft` ones. */
SC_KERNEL_INLINE uint32_t SC_ON(horizon_settle)(const horizon_pass *pass,
                                                const SC_ON(horizon_lanes) * lanes, bool haze,
                                                uint32_t sure, uint32_t maybe, uint32_t aloft) {
    if (!(lanes->targets & ~sure)) return ~0u;
    const sc_v cells = sc_v_bit(lanes->index);
    uint32_t seen = SC_ON(sc_or_lanes)(sc_v_where(sc_mask_of_bits(sure & lanes->targets), cells));
    maybe &= lanes->targets & ~sure;
    if (SC_LIKELY(!maybe)) return seen;
    if (haze && lanes->depth <= pass->doubts->settled) return ~0u;
    int32_t index[SC_LANES];
    sc_v_store(index, lanes->index);
    horizon_doubts *doubts = pass->doubts;
    for (; maybe; maybe &= maybe - 1) {
        const int32_t lane = sc_lowest_bit(maybe), column = lanes->column + index[lane];
        const sc_wedge_line line = {column, lanes->depth, lanes->bins->first[lanes->lane + lane],
                                    lanes->bins->last[lanes->lane + lane]};
        if (!horizon_is_in_view(pass->original, pass->job->view, column, line.depth)) continue;
        if (haze && pass->outlook.haze_height == SC_NO_LIMIT && line.first <= line.last) {
            doubts->first = doubts->waiting ? SC_MIN(doubts->first, line.first) : line.first;
            doubts->last = doubts->waiting ? SC_MAX(doubts->last, line.last) : line.last;
            doubts->waiting |= 1u << (column - lanes->start);
            seen |= 1u << index[lane];
            continue;
        }
        const sc_outlook *outlook = &pass->job->outlook;
        if (haze) doubts->budget -= SC_MAX(line.last - line.first, 0);
        const bool passes = haze ? sc_haze_lets_pass(pass->original, outlook, line)
                            : aloft >> lane & 1
                                ? horizon_covers_let_pass(pass->original, outlook, line,
                                                          lanes->bins, lanes->lane + lane)
                                : sc_heights_let_pass(pass->original, outlook, line);
        seen |= (uint32_t)passes << index[lane];
    }
    return seen;
}

/* Notes that this row matters to some bins, and to some that no row before it does. */
SC_KERNEL_INLINE void SC_ON(horizon_note_row)(const SC_ON(horizon_lanes) * lanes, sc_mask matters,
                                              sc_mask alone) {
    int32_t *first = lanes->bins->first + lanes->lane, *last = lanes->bins->last + lanes->lane;
    sc_v_store(first, sc_v_select(alone, sc_v_all(lanes->depth), sc_v_load(first)));
    sc_v_store(last, sc_v_select(matters, sc_v_all(lanes->depth), sc_v_load(last)));
}

/* ---- Ground and cover ------------------------------------------------------------------------ */

/* Straight bounds, each as its elevations at the bin's two edges. */
typedef struct SC_ON(horizon_bounds) {
    sc_f upper[2], lower[2];
} SC_ON(horizon_bounds);

/* The ground runs straight to the own centre and straight on from there. It strays from the chord
 * between the bin's edges only to one side, and most at that centre. */
SC_KERNEL_INLINE SC_ON(horizon_bounds)
    SC_ON(horizon_of_ground)(const SC_ON(horizon_lanes) * lanes, SC_ON(horizon_cells) ground,
                             float per_depth, float per_width) {
    const sc_f scale = sc_f_all(per_depth), unit = sc_f_all(1.0f / HORIZON_CELL),
               zero = sc_f_all(0.0f);
    const sc_f own = sc_f_mul(sc_f_of(ground.own), scale);
    const sc_f toward = sc_f_mul(sc_f_of(sc_v_sub(ground.own, ground.left)), scale);
    const sc_f onward = sc_f_mul(sc_f_of(sc_v_sub(ground.right, ground.own)), scale);
    const sc_f before = sc_f_mul(sc_f_of(lanes->before), unit),
               after = sc_f_mul(sc_f_of(lanes->after), unit);
    const sc_f bend = sc_f_mul(sc_f_sub(toward, onward), sc_f_max(after, zero));
    const sc_f edges[2] = {sc_f_sub(own, sc_f_mul(before, toward)),
                           sc_f_sub(sc_f_add(own, sc_f_mul(after, toward)), bend)};
    const sc_f bulge = sc_f_mul(bend, sc_f_mul(before, sc_f_all(per_width)));
    const sc_f size = sc_f_add(sc_f_abs(own), sc_f_add(sc_f_abs(toward), sc_f_abs(onward)));
    const sc_f error = sc_f_mul(size, sc_f_all(HORIZON_ERROR));
    const sc_f up = sc_f_add(sc_f_max(bulge, zero), error),
               down = sc_f_sub(sc_f_min(bulge, zero), error);
    return (SC_ON(horizon_bounds)){{sc_f_add(edges[0], up), sc_f_add(edges[1], up)},
                                   {sc_f_add(edges[0], down), sc_f_add(edges[1], down)}};
}

/* Makes them bounds on the greater of two things. Either lower bound would do. */
SC_KERNEL_INLINE void SC_ON(horizon_raise)(SC_ON(horizon_bounds) * bounds,
                                           SC_ON(horizon_bounds) by) {
    const sc_mask higher =
        sc_f_less(sc_f_add(bounds->lower[0], bounds->lower[1]), sc_f_add(by.lower[0], by.lower[1]));
    SC_UNROLL
    for (int32_t i = 0; i < 2; i++) {
        bounds->upper[i] = sc_f_max(bounds->upper[i], by.upper[i]);
        bounds->lower[i] = sc_f_select(higher, by.lower[i], bounds->lower[i]);
    }
}

SC_KERNEL_INLINE SC_ON(horizon_bounds)
    SC_ON(horizon_flat)(SC_ON(horizon_range) range, float per_depth) {
    const sc_f upper = SC_ON(horizon_level)(range.most, per_depth, 1);
    const sc_f lower = SC_ON(horizon_level)(range.least, per_depth, -1);
    return (SC_ON(horizon_bounds)){{upper, upper}, {lower, lower}};
}

/* The top of the cover, or less than any ground. */
SC_KERNEL_INLINE sc_v SC_ON(horizon_top)(sc_v ground, sc_v cover) {
    return sc_v_select(sc_v_equal(cover, sc_v_all(0)), sc_v_all(INT32_MIN),
                       sc_v_add(ground, cover));
}

/* The ground, measured from the eye, less the pass's tilt. */
SC_KERNEL_INLINE SC_ON(horizon_cells)
    SC_ON(horizon_ground)(const horizon_pass *pass, const SC_ON(horizon_lanes) * lanes,
                          bool tilted) {
    const SC_ON(horizon_cells) ground =
        SC_ON(horizon_read)(pass->wedge, SC_TERRAIN_GROUND, lanes, (int32_t)pass->outlook.eye);
    if (SC_LIKELY(!tilted)) return ground;
    const sc_v across = sc_v_all(pass->tilt.x);
    const sc_v plane =
        sc_v_add(sc_v_mul(lanes->index, across),
                 sc_v_all(pass->tilt.x * lanes->column + pass->tilt.y * lanes->depth));
    return (SC_ON(horizon_cells)){sc_v_sub(ground.left, sc_v_sub(plane, across)),
                                  sc_v_sub(ground.own, plane),
                                  sc_v_sub(ground.right, sc_v_add(plane, across))};
}

/* A height that holds for up to a cell from its centre is level, so it slopes against the tilt. */
SC_KERNEL_INLINE SC_ON(horizon_range)
    SC_ON(horizon_widen)(const horizon_pass *pass, SC_ON(horizon_range) range, bool tilted) {
    if (SC_LIKELY(!tilted)) return range;
    const int32_t by = abs(pass->tilt.x);
    return (SC_ON(horizon_range)){
        sc_v_sub(sc_v_max(range.least, sc_v_all(INT32_MIN + by)), sc_v_all(by)),
        sc_v_add(range.most, sc_v_all(by))};
}

/* A bound at the own centre, multiplied by the bin's width. */
SC_KERNEL_INLINE sc_f SC_ON(horizon_at_centre)(const SC_ON(horizon_lanes) * lanes,
                                               const sc_f edges[2]) {
    return sc_f_add(sc_f_mul(edges[0], sc_f_of(lanes->after)),
                    sc_f_mul(edges[1], sc_f_of(lanes->before)));
}

/* Notes that this row's cover matters to some bins. */
SC_KERNEL_INLINE void SC_ON(horizon_note_cover)(const SC_ON(horizon_lanes) * lanes, uint32_t bins) {
    if (!(bins & sc_low_bits(SC_LANES))) return;
    const sc_mask matters = sc_mask_of_bits(bins);
    sc_v later = sc_v_all(lanes->depth);
    for (int32_t i = 0; i < HORIZON_COVERS; i++) {
        int32_t *rows = lanes->bins->covers[i] + lanes->lane;
        const sc_v held = sc_v_load(rows);
        sc_v_store(rows, sc_v_select(matters, later, held));
        later = held;
    }
}

/* Gives the cells that are seen, and then adds their row to the horizon. */
SC_KERNEL_INLINE uint32_t SC_ON(horizon_heights)(const horizon_pass *pass,
                                                 const SC_ON(horizon_lanes) * lanes, bool has_cover,
                                                 float per_depth, float per_width) {
    const sc_outlook *outlook = &pass->outlook;
    horizon_bins *bins = lanes->bins;
    const int32_t at = lanes->lane;
    const bool walled = (lanes->opaque & sc_low_bits(SC_LANES + 2)) != 0;
    const bool tilted = has_cover && (pass->tilt.x | pass->tilt.y);
    const SC_ON(horizon_cells) ground = SC_ON(horizon_ground)(pass, lanes, tilted);
    const SC_ON(horizon_range) any_ground =
        SC_ON(horizon_widen)(pass, SC_ON(horizon_all_three)(ground), tilted);
    const sc_v rises = SC_ON(sc_line_rises)(outlook, ground.own, SC_ON(horizon_opaque)(lanes, 2));
    const uint32_t towers = outlook->wall_height == SC_NO_LIMIT ? lanes->opaque >> 1 : 0;
    sc_v highest = sc_v_max(any_ground.most, rises);
    SC_ON(horizon_range) cover = any_ground;
    if (has_cover) {
        const SC_ON(horizon_cells) above =
            SC_ON(horizon_read)(pass->wedge, SC_TERRAIN_COVER, lanes, 0);
        cover = SC_ON(horizon_nearer)(
            lanes, (SC_ON(horizon_cells)){SC_ON(horizon_top)(ground.left, above.left),
                                          SC_ON(horizon_top)(ground.own, above.own),
                                          SC_ON(horizon_top)(ground.right, above.right)});
        cover = SC_ON(horizon_widen)(pass, cover, tilted);
        highest = sc_v_max(highest, cover.most);
    }
    SC_ON(horizon_bounds)
    held = {{sc_f_load(bins->upper[0] + at), sc_f_load(bins->upper[1] + at)},
            {sc_f_load(bins->lower[0] + at), sc_f_load(bins->lower[1] + at)}};
    /* Most of a far row is wholly below the horizon. */
    const sc_mask sunken = sc_f_less(sc_f_mul(sc_f_of(highest), sc_f_all(per_depth)),
                                     sc_f_min(held.lower[0], held.lower[1]));
    if (sc_mask_bits(sunken) == sc_low_bits(SC_LANES)) return towers;

    const sc_f elevation = sc_f_mul(sc_f_of(rises), sc_f_all((float)pass->width));
    const sc_f upper = SC_ON(horizon_at_centre)(lanes, held.upper);
    const sc_f lower = SC_ON(horizon_at_centre)(lanes, held.lower);
    sc_f bare[2] = {upper, upper};
    uint32_t aloft = 0;
    if (has_cover) {
        for (int32_t i = 0; i < 2; i++) bare[i] = sc_f_load(bins->bare[i] + at);
        aloft = ~sc_mask_bits(sc_f_less(elevation, SC_ON(horizon_at_centre)(lanes, bare)));
    }
    const uint32_t seen =
        SC_ON(horizon_settle)(pass, lanes, false, ~sc_mask_bits(sc_f_less(elevation, upper)),
                              ~sc_mask_bits(sc_f_less(elevation, lower)), aloft);

    SC_ON(horizon_bounds) row = SC_ON(horizon_of_ground)(lanes, ground, per_depth, per_width);
    if (SC_UNLIKELY(walled)) {
        const sc_mask beside = SC_ON(horizon_opaque)(lanes, 7);
        const SC_ON(horizon_bounds) loose = SC_ON(horizon_flat)(any_ground, per_depth);
        for (int32_t i = 0; i < 2; i++) {
            row.upper[i] = sc_f_select(beside, loose.upper[i], row.upper[i]);
            row.lower[i] = sc_f_select(beside, loose.lower[i], row.lower[i]);
        }
    }
    if (has_cover) {
        const SC_ON(horizon_bounds) top = SC_ON(horizon_flat)(cover, per_depth);
        for (int32_t i = 0; i < 2; i++)
            sc_f_store(bins->bare[i] + at, sc_f_max(bare[i], row.upper[i]));
        const sc_f least =
            sc_f_max(sc_f_min(held.lower[0], held.lower[1]), sc_f_min(row.lower[0], row.lower[1]));
        SC_ON(horizon_note_cover)(lanes, ~sc_mask_bits(sc_f_less(top.upper[0], least)));
        SC_ON(horizon_raise)(&row, top);
    }
    const sc_mask below =
        sc_mask_or(sc_f_less(row.lower[0], held.upper[0]), sc_f_less(row.lower[1], held.upper[1]));
    SC_ON(horizon_note_row)
    (lanes,
     sc_mask_or(sc_f_less(held.lower[0], row.upper[0]), sc_f_less(held.lower[1], row.upper[1])),
     sc_mask_without(sc_f_less(held.lower[0], row.upper[0]), below));
    SC_ON(horizon_raise)(&held, row);
    SC_UNROLL
    for (int32_t i = 0; i < 2; i++) {
        sc_f_store(bins->upper[i] + at, held.upper[i]);
        sc_f_store(bins->lower[i] + at, held.lower[i]);
    }
    return seen | towers;
}

/* ---- Haze ------------------------------------------------------------------------------------ */

/* Gives the cells that are seen, and then adds their row to the sums. */
SC_KERNEL_INLINE uint32_t SC_ON(horizon_haze)(const horizon_pass *pass,
                                              const SC_ON(horizon_lanes) * lanes, float per_depth) {
    const sc_outlook *outlook = &pass->outlook;
    horizon_bins *bins = lanes->bins;
    const int32_t at = lanes->lane;
    const sc_v least = sc_v_load(bins->least + at), most = sc_v_load(bins->most + at);
    const SC_ON(horizon_range) haze =
        SC_ON(horizon_nearer)(lanes, SC_ON(horizon_read)(pass->wedge, SC_TERRAIN_HAZE, lanes, 0));
    if (!sc_v_any(sc_v_or(most, haze.most))) return ~0u;
    const sc_mask hazy = sc_v_less(sc_v_all(0), haze.most);

    const sc_v columns = sc_v_add(lanes->index, sc_v_all(lanes->column));
    uint32_t sure = sc_mask_bits(sc_f_less(
        SC_ON(sc_haze_share)(outlook, most, columns, lanes->depth), sc_f_all(1 - SC_HAZE_DOUBT)));
    uint32_t blind = sc_mask_bits(
        sc_mask_or(sc_v_less(sc_v_all(outlook->acuity - 1), least),
                   sc_f_less(sc_f_all(1 + SC_HAZE_DOUBT),
                             SC_ON(sc_haze_share)(outlook, least, columns, lanes->depth))));
    if (outlook->haze_height != SC_NO_LIMIT) {
        SC_ON(horizon_cells)
        tops = SC_ON(horizon_read)(pass->wedge, SC_TERRAIN_GROUND, lanes, (int32_t)outlook->eye);
        const sc_v rises = SC_ON(sc_line_rises)(outlook, tops.own, SC_ON(horizon_opaque)(lanes, 2));
        const sc_f elevation = sc_f_mul(sc_f_of(rises), sc_f_all(per_depth));
        const sc_f above = sc_f_load(bins->above + at), within = sc_f_load(bins->within + at);
        sure |= ~sc_mask_bits(sc_f_less(elevation, above));
        blind &= sc_mask_bits(sc_f_less(elevation, within));
        const sc_v height = sc_v_all(outlook->haze_height);
        tops = (SC_ON(horizon_cells)){sc_v_add(tops.left, height), sc_v_add(tops.own, height),
                                      sc_v_add(tops.right, height)};
        const SC_ON(horizon_bounds) top =
            SC_ON(horizon_flat)(SC_ON(horizon_nearer)(lanes, tops), per_depth);
        /* Once the least sum blinds, later rows need not narrow the elevations that it holds for.
         */
        const sc_mask counts = sc_mask_and(sc_v_less(sc_v_all(0), haze.least),
                                           sc_v_less(least, sc_v_all(outlook->acuity)));
        sc_f_store(bins->above + at, sc_f_select(hazy, sc_f_max(above, top.upper[0]), above));
        sc_f_store(bins->within + at, sc_f_select(counts, sc_f_min(within, top.lower[0]), within));
    }
    const uint32_t seen = SC_ON(horizon_settle)(pass, lanes, true, sure, ~blind, 0);

    const sc_v cap = sc_v_all(HORIZON_MOST_HAZE);
    const sc_v more = sc_v_add(least, haze.least), at_most = sc_v_add(most, haze.most);
    sc_v_store(bins->least + at, sc_v_min(more, cap));
    sc_v_store(bins->most + at, sc_v_min(at_most, cap));
    SC_ON(horizon_note_row)(lanes, hazy, sc_mask_and(hazy, sc_v_equal(most, sc_v_all(0))));
    return seen;
}

/* ---- The rows -------------------------------------------------------------------------------- */

SC_KERNEL_INLINE void SC_ON(horizon_hide)(const horizon_pass *pass, int32_t column, int32_t depth,
                                          uint32_t cells, bool haze) {
    if (haze && pass->doubts->waiting) {
        if (pass->doubts->waiting & sc_low_bits(SC_LANES))
            cells |= SC_ON(horizon_settle_haze)(&pass->job->outlook, pass->original, pass->doubts,
                                                column, depth);
        pass->doubts->waiting >>= SC_LANES;
    }
    if (!cells) return;
    if (pass->wedge->spoke) {
        sc_spoke_hide(pass->wedge->spoke, pass->job->view, column, depth, cells);
        return;
    }
    cells &= SC_ON(sc_wedge_seen)(pass->wedge, pass->job->view, column, depth);
    if (cells) SC_ON(sc_wedge_hide)(pass->wedge, pass->job->view, column, depth, cells);
}

/* Only the bins that hold the row's cells in range are kept up; later rows need no others. */
SC_KERNEL_INLINE void SC_ON(horizon_row)(const horizon_pass *pass, int32_t depth, bool haze,
                                         bool has_cover) {
    const sc_wedge *wedge = pass->wedge;
    const int32_t half = SC_MIN(depth, sc_query_half_width(pass->job->query, depth) + 1);
    const sc_spoke *spoke = wedge->spoke;
    const int32_t left = spoke ? spoke->rows[depth].lines.first : SC_MAX(wedge->left, -half);
    const int32_t right = spoke ? spoke->rows[depth].lines.last : SC_MIN(wedge->right, half);
    const int32_t width = pass->width * depth, last = horizon_bin_of(pass, right, depth);
    const float per_depth = 1.0f / (float)depth, per_width = (float)HORIZON_CELL / (float)width;
    const sc_v steps = sc_v_mul(sc_v_index(), sc_v_all(width));
    int32_t bin = horizon_bin_of(pass, left, depth) & -SC_LANES;
    int64_t edge = (int64_t)(bin - pass->before) * width;
    /* Hidden cells wait here, from column `start` on, until they fill a vector. */
    int32_t column = (int32_t)((edge + HORIZON_CELL - 1) >> HORIZON_BITS), start = column;
    uint32_t hidden = 0;
    /* Rows lie far apart, so the processor does not see the next ones coming. */
    const ptrdiff_t soon = SC_MIN(depth + HORIZON_AHEAD, wedge->depth) * wedge->stride;
    for (; bin <= last; bin += SC_LANES) {
        SC_ON(horizon_lanes) lanes;
        lanes.bins = pass->bins + (bin >> 4);
        lanes.lane = bin & (SC_MAX_LANES - 1);
        lanes.column = column;
        lanes.depth = depth;
        lanes.start = start;
        const sc_v place = sc_v_add(steps, sc_v_all(edge - (int64_t)column * HORIZON_CELL));
        lanes.index = sc_v_right_signed(sc_v_add(place, sc_v_all(HORIZON_CELL - 1)), HORIZON_BITS);
        lanes.before = sc_v_sub(sc_v_left(lanes.index, HORIZON_BITS), place);
        lanes.after = sc_v_sub(sc_v_all(width), lanes.before);
        lanes.opaque = sc_wedge_opaque(wedge, column - 1, depth);
        lanes.targets = sc_mask_bits(sc_v_less(sc_v_all(0), lanes.after));
        const int32_t *layer = wedge->layers[haze ? SC_TERRAIN_HAZE : SC_TERRAIN_GROUND];
        if (layer) SC_PREFETCH(layer + soon + column + (column < 0 ? -HORIZON_AHEAD : SC_LANES));
        layer = wedge->layers[SC_TERRAIN_COVER];
        if (has_cover && layer) SC_PREFETCH(layer + soon + column);
        const uint32_t seen =
            haze ? SC_ON(horizon_haze)(pass, &lanes, per_depth)
                 : SC_ON(horizon_heights)(pass, &lanes, has_cover, per_depth, per_width);
        edge += (int64_t)SC_LANES * width;
        const int32_t next = (int32_t)((edge + HORIZON_CELL - 1) >> HORIZON_BITS);
        hidden |= (~seen & ((1u << (next - column)) - 1)) << (column - start);
        column = next;
        if (column - start < SC_LANES) continue;
        SC_ON(horizon_hide)
        (pass, start, depth, hidden & sc_bit_range(left - start, right - start), haze);
        hidden >>= SC_LANES;
        start += SC_LANES;
    }
    SC_ON(horizon_hide)
    (pass, start, depth, hidden & sc_bit_range(left - start, right - start), haze);
}

SC_KERNEL_FN void SC_ON(horizon_clip)(const horizon_pass *given, bool haze) {
    /* Stores to the bins might change anything but copies, as far as the compiler can tell. */
    const sc_wedge wedge = *given->wedge;
    horizon_pass copy = *given, *pass = &copy;
    copy.wedge = &wedge;
    const bool cover = pass->cover;
    for (int32_t depth = pass->first; depth <= pass->last && pass->doubts->budget >= 0; depth++) {
        if (!HORIZON_COPIES) {
            SC_ON(horizon_row)(pass, depth, haze, cover);
        } else if (haze) {
            SC_ON(horizon_row)(pass, depth, true, false);
        } else if (cover) {
            SC_ON(horizon_row)(pass, depth, false, true);
        } else {
            SC_ON(horizon_row)(pass, depth, false, false);
        }
        pass->doubts->settled = SC_MAX(pass->doubts->settled, depth);
    }
}
