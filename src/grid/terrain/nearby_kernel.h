/* The inner loops of nearby.c. Each lane is one column. */

/* ---- What both passes share ------------------------------------------------------------------ */

/* The first row that has any of the SC_LANES columns from this one on. */
SC_KERNEL_INLINE int32_t SC_ON(nearby_first_depth)(int32_t column) {
    const int32_t nearest = SC_MAX(column, 1 - SC_LANES - column);
    return SC_MAX(nearest, 1);
}

/* Copies the pairs from one place of a row on. Bit 0 of `opaque` is the first pair's left cell. */
SC_KERNEL_INLINE void SC_ON(nearby_store)(nearby_row *row, ptrdiff_t place, sc_v left, sc_v right,
                                          uint32_t opaque) {
    const sc_mask drops_left = sc_mask_of_bits(opaque & ~(opaque >> 1));
    const sc_mask drops_right = sc_mask_of_bits(~opaque & opaque >> 1);
    sc_v_store(row->sides[0] + place, sc_v_select(drops_left, right, left));
    sc_v_store(row->sides[1] + place, sc_v_select(drops_right, left, right));
}

/* The lines to SC_LANES targets of one row, at one of their steps. Places are in fixed point. */
typedef struct SC_ON(nearby_lines) {
    sc_v depth, slopes, places;
    int32_t first_slope, first_place; /* those of lane 0 */
} SC_ON(nearby_lines);

SC_KERNEL_INLINE SC_ON(nearby_lines)
    SC_ON(nearby_lines_at)(const nearby_rows *rows, int32_t column, int32_t depth, int32_t k) {
    const int32_t reciprocal = nearby_reciprocals[depth], slope = column * reciprocal;
    const int32_t origin = (rows->widest << NEARBY_BITS) + NEARBY_BIAS;
    const sc_v slopes = sc_v_add(sc_v_mul(sc_v_index(), sc_v_all(reciprocal)), sc_v_all(slope));
    const sc_v places = sc_v_add(sc_v_mul(slopes, sc_v_all(k)), sc_v_all(origin));
    return (SC_ON(nearby_lines)){sc_v_all(depth), slopes, places, slope, slope * k + origin};
}

/* A step falls `share` / depth of the way through the pair at `place` + `index` of a row's copy. */
typedef struct SC_ON(nearby_step) {
    ptrdiff_t place;
    sc_v index, share, rest;
} SC_ON(nearby_step);

/* Gives the step that the lines are at, and moves them one toward the viewer. */
SC_KERNEL_INLINE SC_ON(nearby_step) SC_ON(nearby_step_back)(SC_ON(nearby_lines) * lines) {
    const int32_t first = lines->first_place >> NEARBY_BITS;
    const sc_v index = sc_v_sub(sc_v_right(lines->places, NEARBY_BITS), sc_v_all(first));
    const sc_v fraction = sc_v_and(lines->places, sc_v_all((1 << NEARBY_BITS) - 1));
    const sc_v share = sc_v_right(sc_v_mul(fraction, lines->depth), NEARBY_BITS);
    lines->places = sc_v_sub(lines->places, lines->slopes);
    lines->first_place -= lines->first_slope;
    return (SC_ON(nearby_step)){first, index, share, sc_v_sub(lines->depth, share)};
}

/* The value on the left (0) or right (1) of each lane's pair. */
SC_KERNEL_INLINE sc_v SC_ON(nearby_fetch)(const nearby_row *row, const SC_ON(nearby_step) * step,
                                          int32_t side) {
    return sc_v_permute(sc_v_load(row->sides[side] + step->place), step->index);
}

/* The value of the nearer cell, or the lesser on a tie. Only an even depth has `ties`. */
SC_KERNEL_INLINE sc_v SC_ON(nearby_nearer)(const nearby_row *row, const SC_ON(nearby_step) * step,
                                           bool ties) {
    const sc_v left = SC_ON(nearby_fetch)(row, step, 0), right = SC_ON(nearby_fetch)(row, step, 1);
    const sc_v nearer = sc_v_select(sc_v_less(step->rest, step->share), right, left);
    if (!ties) return nearer;
    return sc_v_select(sc_v_equal(step->rest, step->share), sc_v_min(nearer, right), nearer);
}

/* The lanes whose lines cross the very centre of an opaque cell. That cell is then the whole pair,
 * and the copies may have dropped it. `walls` has a bit for each depth with an opaque cell. */
SC_KERNEL_FN uint32_t SC_ON(nearby_centres)(const nearby_rows *rows, const sc_wedge *wedge,
                                            int32_t column, int32_t depth, uint64_t walls) {
    uint32_t lanes = 0;
    for (walls &= UINT64_MAX >> (64 - depth); walls; walls &= walls - 1) {
        const int32_t k = sc_lowest_bit64(walls);
        SC_ON(nearby_lines) lines = SC_ON(nearby_lines_at)(rows, column, depth, k);
        const SC_ON(nearby_step) step = SC_ON(nearby_step_back)(&lines);
        const uint32_t opaque = sc_wedge_opaque(wedge, (int32_t)step.place - rows->widest, k);
        lanes |= sc_mask_bits(sc_v_equal(step.share, sc_v_all(0))) &
                 sc_v_bit_of(sc_v_all(opaque), step.index);
    }
    return lanes;
}

/* Corrects the `unsure` lanes of `stopped`, each by its own line. */
SC_KERNEL_INLINE uint32_t SC_ON(nearby_settle)(const sc_terrain_job *job, const sc_wedge *wedge,
                                               int32_t column, int32_t depth, uint32_t stopped,
                                               uint32_t unsure) {
    for (stopped &= ~unsure; SC_UNLIKELY(unsure); unsure &= unsure - 1) {
        const int32_t lane = sc_lowest_bit(unsure);
        stopped |= (uint32_t)!sc_wedge_lets_pass(wedge, &job->outlook, column + lane, depth)
                   << lane;
    }
    return stopped;
}

/* ---- Ground and cover ------------------------------------------------------------------------ */

/* Copies one wedge's rows, and gives the depths that have an opaque cell. */
SC_KERNEL_INLINE uint64_t SC_ON(nearby_copy_heights)(const sc_terrain_job *job,
                                                     const nearby_rows *rows, int32_t i,
                                                     bool cover) {
    const sc_outlook outlook = job->outlook;
    const sc_wedge wedge = job->wedges[i];
    uint64_t walls = 0;
    for (int32_t column = -rows->widest; column <= rows->widest; column += SC_LANES) {
        const ptrdiff_t place = column + rows->widest;
        for (int32_t k = SC_ON(nearby_first_depth)(column); k < wedge.depth; k++) {
            const uint32_t opaque = sc_wedge_opaque(&wedge, column, k);
            const sc_v left = SC_ON(sc_wedge_ground)(&wedge, &outlook, column, k);
            const sc_v right = SC_ON(sc_wedge_ground)(&wedge, &outlook, column + 1, k);
            walls |= (uint64_t)((opaque & sc_low_bits(SC_LANES)) != 0) << k;
            SC_ON(nearby_store)(&rows->at[k].of[i], place, left, right, opaque);
            if (!cover) continue;
            const sc_v on_left = SC_ON(sc_wedge_cover)(&wedge, left, column, k, -SC_NEARBY_RELIEF);
            const sc_v on_right =
                SC_ON(sc_wedge_cover)(&wedge, right, column + 1, k, -SC_NEARBY_RELIEF);
            SC_ON(nearby_store)(&rows->cover[k].of[i], place, on_left, on_right, opaque);
        }
    }
    return walls;
}

/* Finds the lanes that ground or cover stops. Heights are multiplied by the depth, so a line climbs
 * by its whole rise at each step. Going backward, `needed` is how high it must be at this step to
 * pass here and at all later ones. A wedge that ends early reads stale rows, for cells that
 * are not in the view. */
SC_KERNEL_INLINE void SC_ON(nearby_heights)(const nearby_rows *rows, int32_t column, int32_t depth,
                                            const sc_v rises[SC_WEDGES], bool cover, bool ties,
                                            uint32_t stopped[SC_WEDGES]) {
    SC_ON(nearby_lines) lines = SC_ON(nearby_lines_at)(rows, column, depth, depth - 1);
    sc_v needed[SC_WEDGES];
    SC_UNROLL
    for (int32_t i = 0; i < SC_WEDGES; i++) needed[i] = sc_v_all(-SC_NEARBY_RELIEF * (depth + 1));
    for (ptrdiff_t k = depth - 1; k > 0; k--) {
        const SC_ON(nearby_step) step = SC_ON(nearby_step_back)(&lines);
        SC_UNROLL
        for (int32_t i = 0; i < SC_WEDGES; i++) {
            const sc_v left = SC_ON(nearby_fetch)(&rows->at[k].of[i], &step, 0);
            const sc_v right = SC_ON(nearby_fetch)(&rows->at[k].of[i], &step, 1);
            sc_v top = sc_v_add(sc_v_mul(left, step.rest), sc_v_mul(right, step.share));
            if (cover) {
                const sc_v nearer = SC_ON(nearby_nearer)(&rows->cover[k].of[i], &step, ties);
                const sc_v above = sc_v_mul(nearer, lines.depth);
                top = sc_v_max(top, above);
            }
            const sc_v later = sc_v_sub(needed[i], rises[i]);
            needed[i] = sc_v_max(later, top);
        }
    }
    SC_UNROLL
    for (int32_t i = 0; i < SC_WEDGES; i++) {
        stopped[i] = sc_mask_bits(sc_v_less(rises[i], needed[i]));
    }
}

/* Finds what is hidden among `count` cells of one row in every wedge. In a `plain` job no line that
 * matters crosses the centre of a wall or ends on one, so neither walls nor the view are read. */
SC_KERNEL_INLINE void SC_ON(nearby_clip_cells)(const sc_terrain_job *job, const nearby_rows *rows,
                                               const uint64_t walls[SC_WEDGES], int32_t column,
                                               int32_t depth, int32_t count, bool cover,
                                               bool plain) {
    const sc_outlook *outlook = &job->outlook;
    sc_v rises[SC_WEDGES];
    uint32_t stopped[SC_WEDGES];
    SC_UNROLL
    for (int32_t i = 0; i < SC_WEDGES; i++) {
        const sc_wedge *wedge = &job->wedges[i];
        const int32_t own = SC_MIN(depth, wedge->depth);
        const sc_v ground = SC_ON(sc_wedge_ground)(wedge, outlook, column, own);
        if (plain) {
            rises[i] = sc_v_add(ground, sc_v_all(outlook->target));
        } else {
            const uint32_t opaque = sc_wedge_opaque(wedge, column, own);
            rises[i] = SC_ON(sc_line_rises)(outlook, ground, sc_mask_of_bits(opaque));
        }
    }
    if (cover && depth % 2 == 0) {
        SC_ON(nearby_heights)(rows, column, depth, rises, true, true, stopped);
    } else {
        SC_ON(nearby_heights)(rows, column, depth, rises, cover, false, stopped);
    }
    for (int32_t i = 0; SC_UNLIKELY(!plain) && i < SC_WEDGES; i++) {
        const sc_wedge *wedge = &job->wedges[i];
        const uint32_t unsure = SC_ON(nearby_centres)(rows, wedge, column, depth, walls[i]) &
                                SC_ON(sc_wedge_seen)(wedge, job->view, column, depth) &
                                sc_low_bits(count);
        stopped[i] = SC_ON(nearby_settle)(job, wedge, column, depth, stopped[i], unsure);
    }
    const int32_t x = rows->depth + column;
    SC_UNROLL
    for (int32_t i = 0; i < SC_WEDGES; i++) {
        const sc_wedge *wedge = &job->wedges[i];
        const sc_bitmap *hidden = &rows->hidden[wedge->turned];
        uint32_t *words = sc_bitmap_word(hidden, x, rows->depth + wedge->depth_step * depth);
        const uint64_t bits = (uint64_t)(stopped[i] & sc_low_bits(count)) << (x & 31);
        words[0] |= (uint32_t)bits;
        words[hidden->stride] |= (uint32_t)(bits >> 32);
    }
}

SC_KERNEL_INLINE void SC_ON(nearby_find_hidden)(const sc_terrain_job *job, const nearby_rows *rows,
                                                bool cover) {
    const bool plain = job->outlook.wall_height == SC_NO_LIMIT && !job->through_walls;
    uint64_t walls[SC_WEDGES];
    for (int32_t i = 0; i < SC_WEDGES; i++) {
        walls[i] = SC_ON(nearby_copy_heights)(job, rows, i, cover);
    }
    for (int32_t depth = 2; depth <= rows->depth; depth++) {
        const int32_t last = SC_MIN(depth, rows->half_widths[depth]);
        for (int32_t column = -last; column <= last; column += SC_LANES) {
            const int32_t count = SC_MIN(last + 1 - column, SC_LANES);
            SC_ON(nearby_clip_cells)(job, rows, walls, column, depth, count, cover, plain);
        }
    }
}

/* The 32 cells from (x, y) on, and those of the rows below. */
SC_KERNEL_INLINE sc_v SC_ON(nearby_bits)(const sc_bitmap *map, int32_t x, int32_t y) {
    const uint32_t *words = sc_bitmap_word(map, x, y);
    const sc_v next = sc_v_left(sc_v_load(words + map->stride), 1);
    return sc_v_or(sc_v_right(sc_v_load(words), x & 31), sc_v_left(next, 31 - (x & 31)));
}

/* Takes the hidden cells out of the view, but for walls of unlimited height. */
SC_KERNEL_INLINE void SC_ON(nearby_hide)(const sc_terrain_job *job, const nearby_rows *rows) {
    sc_bitmap_add_transposed(job->cpu, &rows->hidden[1], rows->side, rows->side, &rows->hidden[0]);
    const sc_wedge *upright = &job->wedges[0];
    const sc_rect window = job->view->window;
    const sc_cell corner = {upright->viewer.x - rows->depth, upright->viewer.y - rows->depth};
    const sc_rect both = sc_rect_overlap(
        window, (sc_rect){corner.x, corner.y, 2 * rows->depth + 1, 2 * rows->depth + 1});
    const sc_v towers = sc_v_all(job->outlook.wall_height == SC_NO_LIMIT ? -1 : 0);
    for (int32_t x = both.x - ((both.x - window.x) & 31); x < both.x + both.width; x += 32) {
        for (int32_t y = both.y; y < both.y + both.height; y += SC_LANES) {
            const sc_v kept = sc_v_and(SC_ON(nearby_bits)(&upright->opaque, x, y), towers);
            const sc_v hidden = SC_ON(nearby_bits)(&rows->hidden[0], x - corner.x, y - corner.y);
            const sc_mask inside = sc_v_less(sc_v_index(), sc_v_all(both.y + both.height - y));
            uint32_t *words = sc_bitmap_word(&job->view->bits, x - window.x, y - window.y);
            sc_v_store(words, sc_v_without(sc_v_load(words),
                                           sc_v_where(inside, sc_v_without(hidden, kept))));
        }
    }
}

SC_KERNEL_FN void SC_ON(nearby_clip_heights)(const sc_terrain_job *job, const nearby_rows *given) {
    const nearby_rows rows = *given;
    if (job->wedges[0].layers[SC_TERRAIN_COVER]) {
        SC_ON(nearby_find_hidden)(job, &rows, true);
    } else {
        SC_ON(nearby_find_hidden)(job, &rows, false);
    }
    SC_ON(nearby_hide)(job, given);
}

/* ---- Haze ------------------------------------------------------------------------------------ */

/* The depths at which a wedge's lines may meet haze. Most rows have none, so this goes first. */
SC_KERNEL_INLINE uint64_t SC_ON(nearby_hazy_rows)(const nearby_rows *rows, const sc_wedge *wedge) {
    uint64_t hazy = 0;
    for (int32_t column = -rows->widest; column <= rows->widest; column += SC_LANES) {
        const sc_v aside = sc_v_abs(sc_v_add(sc_v_index(), sc_v_all(column)));
        for (int32_t k = SC_ON(nearby_first_depth)(column); k < wedge->depth; k++) {
            const sc_v haze = SC_ON(sc_wedge_load)(wedge, SC_TERRAIN_HAZE, column, k);
            const sc_mask inside = sc_v_less(aside, sc_v_all(SC_MIN(k, rows->widest) + 1));
            hazy |= (uint64_t)(sc_mask_bits(sc_mask_and(inside, sc_v_meets(haze, haze))) != 0) << k;
        }
    }
    return hazy;
}

/* Copies one row, and tells whether it has an opaque cell. */
SC_KERNEL_INLINE bool SC_ON(nearby_copy_haze)(const sc_outlook *outlook, const nearby_rows *rows,
                                              const sc_wedge *wedge, int32_t k) {
    const int32_t last = SC_MIN(k, rows->widest);
    uint32_t walls = 0;
    for (int32_t column = -last; column <= last; column += SC_LANES) {
        const uint32_t opaque = sc_wedge_opaque(wedge, column, k);
        const sc_v left = SC_ON(sc_wedge_load)(wedge, SC_TERRAIN_HAZE, column, k);
        const sc_v right = SC_ON(sc_wedge_load)(wedge, SC_TERRAIN_HAZE, column + 1, k);
        SC_ON(nearby_store)
        (&rows->at[k].of[NEARBY_HAZE], column + rows->widest, left, right, opaque);
        walls |= opaque;
        if (outlook->haze_height == SC_NO_LIMIT) continue;
        const sc_v height = sc_v_all(outlook->haze_height);
        const sc_v on_left = sc_v_add(SC_ON(sc_wedge_ground)(wedge, outlook, column, k), height);
        const sc_v on_right =
            sc_v_add(SC_ON(sc_wedge_ground)(wedge, outlook, column + 1, k), height);
        SC_ON(nearby_store)
        (&rows->at[k].of[NEARBY_HAZE_TOP], column + rows->widest, on_left, on_right, opaque);
    }
    return (walls & sc_low_bits(SC_LANES)) != 0;
}

/* The haze that lines cross at their steps `first` to `last`. */
SC_KERNEL_INLINE sc_v SC_ON(nearby_haze)(const sc_outlook *outlook, const nearby_rows *rows,
                                         const sc_wedge *wedge, sc_wedge_line line, bool limited) {
    SC_ON(nearby_lines) lines = SC_ON(nearby_lines_at)(rows, line.column, line.depth, line.last);
    sc_v sums = sc_v_all(0), rises = sums;
    if (limited) {
        const sc_v ground = SC_ON(sc_wedge_ground)(wedge, outlook, line.column, line.depth);
        const uint32_t opaque = sc_wedge_opaque(wedge, line.column, line.depth);
        rises = SC_ON(sc_line_rises)(outlook, ground, sc_mask_of_bits(opaque));
    }
    for (int32_t k = line.last; k >= line.first; k--) {
        const SC_ON(nearby_step) step = SC_ON(nearby_step_back)(&lines);
        sc_v haze = SC_ON(nearby_nearer)(&rows->at[k].of[NEARBY_HAZE], &step, true);
        if (limited) {
            const sc_v top = SC_ON(nearby_nearer)(&rows->at[k].of[NEARBY_HAZE_TOP], &step, true);
            const sc_mask within =
                sc_v_less(sc_v_mul(rises, sc_v_all(k)), sc_v_mul(top, lines.depth));
            haze = sc_v_where(within, haze);
        }
        sums = sc_v_add(sums, haze);
    }
    return sums;
}

SC_KERNEL_FN void SC_ON(nearby_clip_haze)(const sc_terrain_job *job, const nearby_rows *all,
                                          const sc_wedge *given) {
    const nearby_rows rows = *all;
    const uint64_t hazy = SC_ON(nearby_hazy_rows)(&rows, given);
    if (!hazy) return;
    const sc_outlook outlook = job->outlook;
    const sc_wedge wedge = *given;
    sc_wedge_line line = {.first = sc_lowest_bit64(hazy)};
    uint64_t walls = 0;
    for (line.depth = line.first + 1; line.depth <= wedge.depth; line.depth++) {
        const int32_t depth = line.depth, last = SC_MIN(depth, rows.half_widths[depth]);
        if (hazy >> (depth - 1)) {
            line.last = depth - 1;
            walls |= (uint64_t)SC_ON(nearby_copy_haze)(&outlook, &rows, &wedge, line.last)
                     << line.last;
        }
        for (line.column = -last; line.column <= last; line.column += SC_LANES) {
            const int32_t column = line.column;
            const uint32_t seen = SC_ON(sc_wedge_seen)(&wedge, job->view, column, depth) &
                                  sc_low_bits(SC_MIN(last + 1 - column, SC_LANES));
            if (!seen) continue;
            const sc_v sums = outlook.haze_height == SC_NO_LIMIT
                                  ? SC_ON(nearby_haze)(&outlook, &rows, &wedge, line, false)
                                  : SC_ON(nearby_haze)(&outlook, &rows, &wedge, line, true);
            const sc_v columns = sc_v_add(sc_v_index(), sc_v_all(column));
            const sc_f share = SC_ON(sc_haze_share)(&outlook, sums, columns, depth);
            const uint32_t blind =
                sc_mask_bits(sc_mask_or(sc_v_less(sc_v_all(outlook.acuity - 1), sums),
                                        sc_f_less(sc_f_all(1 + SC_HAZE_DOUBT), share)));
            uint32_t unsure = ~blind & sc_mask_bits(sc_f_less(sc_f_all(1 - SC_HAZE_DOUBT), share));
            if (walls && (job->through_walls || seen & sc_wedge_opaque(&wedge, column, depth))) {
                unsure |= SC_ON(nearby_centres)(&rows, given, column, depth, walls);
            }
            const uint32_t hidden =
                SC_ON(nearby_settle)(job, given, column, depth, blind & seen, unsure & seen);
            SC_ON(sc_wedge_hide)(&wedge, job->view, column, depth, hidden);
        }
    }
}
