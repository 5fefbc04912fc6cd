/* The wave of wave.h. It takes bands of four columns, a few at a time from the axis outward, and
 * runs them to their full depth.
 *
 * A band is four quads. A quad is four neighbouring rows of one plane, so the cells of a column
 * arrive and leave as plain words of a bitmap, 16 depths at a time:
 *
 *     quad 0: plane 0, rows downward       a word's low half: going left, nearest cell in bit 15
 *     quad 1: plane 0, rows upward         a word's high half: going right, nearest in bit 16
 *     quads 2 and 3: the same in plane 1
 *
 * Most cones go only one way in each plane. Their bands are *folded* into two sides, downward and
 * upward, with plane 0 in the low halves and plane 1 in the high. With 512 bits, a side has room
 * for eight columns.
 */
#if SC_LANES > 1

#ifndef WAVE_VECTORS
#define WAVE_VECTORS (4 / SC_QUADS) /* in a band */
#define wave_light SC_ON(wave_light_type)
/* The columns in a band, and its vectors. */
#define WAVE_WIDTH(range) ((range).folded ? SC_SIDE_LANES : 4)
#define WAVE_PARTS(range) ((range).folded ? 2 / SC_SIDES : WAVE_VECTORS)
/* The operations on quads, or on sides if `folded`. */
// NOLINTBEGIN(bugprone-branch-clone): the two differ only with AVX-512
#define WAVE_FLIP_ODD(folded, a, i) ((folded) ? sc_s_flip_odd(a, i) : sc_q_flip_odd(a, i))
#define WAVE_ALL(folded, p) ((folded) ? sc_s_all(p) : sc_q_all(p))
#define WAVE_ADVANCE(folded, a, b) ((folded) ? sc_s_advance(a, b) : sc_q_advance(a, b))
/* Folded bands are too few to fill the wait for a step. */
#define WAVE_SELECT(folded, a, b, x, y)                                                            \
    ((folded) ? sc_h_select_soon(a, b, x, y) : sc_h_select(sc_h_less(a, b), x, y))
// NOLINTEND(bugprone-branch-clone)

/* Each step waits for the one before, so as many vectors run side by side as the registers hold.
 * Within one tile they are whole bands. Past it they are the same vector of several bands. */
enum { WAVE_ABREAST = 4 }; /* at most */
#define WAVE_SHORT_VECTORS SC_PICK(, 2, 4, 4, 4)
#define WAVE_LONG_BANDS SC_PICK(, 2, 4, 2, 2)

/* Where size counts there is no wave_cone_kernel.h: a folded band is kept as any other is. */
#ifdef SC_SMALL_MODULE
enum { WAVE_KEEPS_FOLDS = false };
#else
enum { WAVE_KEEPS_FOLDS = true };
#endif
#define WAVE_KEPT_PARTS(range) (WAVE_KEEPS_FOLDS ? WAVE_PARTS(range) : WAVE_VECTORS)

/* What a band has seen in one tile: a word for each of its rows. */
typedef struct wave_band {
    _Alignas(64) uint32_t words[16];
} wave_band;

/* By the depth of the tile, and from the axis outward. */
typedef struct wave_tiles {
    wave_band bands[SC_WAVE_TILES][4 * SC_WAVE_TILES];
} wave_tiles;

/* What a wave crosses. Which pointers are NULL is a constant, so each use gets its own loops. */
typedef struct wave_range {
    const sc_disc *disc;     /* on squares */
    const wave_hexes *hexes; /* or else this */
    int32_t reach;
    uint32_t octants;  /* past one tile, a bit for each half of each quad that starts lit */
    bool folded;       /* if so, the next says which way it goes in each plane */
    int32_t ways[2];   /* 1 for right and 0 for left */
    uint32_t sides[2]; /* and in place of `octants`, the halves that start lit, down and up */
} wave_range;

/* One run of vectors over one tile. Its counts are constants too. */
typedef struct wave_pass {
    ptrdiff_t column; /* where its first band starts */
    int32_t base;     /* the tile's first depth */
    int32_t from;     /* no light comes in before this depth */
    int bands, parts; /* how many bands it runs, and how many vectors of each */
    int part;         /* the first of those vectors */
    bool fed;         /* the band before has light to give */
    wave_band *seen;  /* the result, for each band */
} wave_pass;

/* Whether a cone goes right, or down. With a facing of 0 either way will do. */
SC_INLINE int32_t wave_way(double facing) { return (int32_t)(~sc_double_bits(facing) >> 63); }

SC_INLINE wave_range wave_folded_range(const sc_disc *disc, int32_t reach, const sc_cone *cone) {
    return (wave_range){.disc = disc,
                        .reach = reach,
                        .folded = true,
                        .ways = {wave_way(cone->facing.x), wave_way(cone->facing.y)}};
}

/* Lights the octants that the cone may touch. Mirrored to face right and down, it runs from `low`
 * to `high`. In each plane, one side is toward the diagonal and the other is behind the axis. */
SC_INLINE void wave_light_sides(wave_range *range, const sc_cone *cone) {
    const sc_cone mirrored = {{fabs(cone->facing.x), fabs(cone->facing.y)}, cone->half, false};
    const sc_vec low = sc_cone_edge(&mirrored, -1), high = sc_cone_edge(&mirrored, 1);
    const double doubt = 1e-9;
    const uint32_t toward =
        0xffffu * (low.y < low.x + doubt) + 0xffff0000u * (high.x < high.y + doubt);
    const uint32_t behind = 0xffffu * (low.y < doubt) + 0xffff0000u * (high.x < doubt);
    const uint32_t downward =
        0xffffu * (uint32_t)range->ways[1] + 0xffff0000u * (uint32_t)range->ways[0];
    range->sides[0] = (toward & downward) | (behind & ~downward);
    range->sides[1] = toward ^ behind ^ range->sides[0];
}

/* The last depth of the band that starts at a column. */
SC_INLINE int32_t wave_depth(wave_range range, ptrdiff_t column) {
    /* Within one tile, wave_hex_corners stands in for a band of one row. */
    if (range.hexes)
        return range.reach - (column == range.reach && column > 0 && column < SC_WAVE_TILE);
    return SC_MIN(range.disc->band_depths[column / 4], range.reach);
}

/* A depth's bit in both halves of a word: as usual, and folded for each pair of ways. */
#define WAVE_HALF_BIT(depth, right) ((right) ? 1u << (depth) : 0x8000u >> (depth))
#define WAVE_DEPTH_BITS(i)                                                                         \
    (WAVE_HALF_BIT((i) % 16, (i) / 16 % 2) | WAVE_HALF_BIT((i) % 16, (i) / 32) << 16)
static const uint32_t wave_depth_bits[64] = {SC_EACH_64(WAVE_DEPTH_BITS, 0)};
enum { WAVE_USUAL_BITS = 32 };
static const uint32_t wave_depths_below[17] = {SC_EACH_16(SC_DEPTHS_BELOW, 0), ~0u};

/* For each word of a band, the bit in `octants` of its low half. */
#define WAVE_OCTANT(i) (1u << (i) / 4 * 2)
static const _Alignas(64) uint32_t wave_octants[16] = {SC_EACH_16(WAVE_OCTANT, 0)};
#endif

typedef struct {
    sc_v low, high;
} wave_light;

/* For one vector of a band, the 32 cells of each row that start `offset` from the viewer. */
SC_KERNEL_INLINE sc_v SC_ON(wave_read)(const sc_grid *grid, sc_cell viewer, ptrdiff_t column,
                                       int part, int32_t offset) {
    const uint32_t *low[SC_QUADS], *high[SC_QUADS];
    int32_t shifts[2];
    SC_UNROLL
    for (int i = 0; i < SC_QUADS; i++) {
        const int quad = part * SC_QUADS + i;
        const sc_bitmap *plane = &grid->planes[quad / 2];
        const int32_t x = (quad / 2 ? viewer.y : viewer.x) + offset;
        low[i] = sc_bitmap_word(plane, x, quad / 2 ? viewer.x : viewer.y) +
                 (quad % 2 ? -column - 3 : column);
        high[i] = low[i] + plane->stride;
        shifts[i / 2] = x & 31;
    }
    const sc_v a = sc_q_load(low), b = sc_q_load(high), both = sc_q_funnel(a, b, shifts);
    return sc_q_flip_odd(both, part);
}

/* The same for a folded band in one plane, where the low halves get 16 depths from `base` on. */
SC_KERNEL_INLINE sc_v SC_ON(wave_read_folded)(const sc_grid *grid, sc_cell viewer, wave_range range,
                                              ptrdiff_t column, int part, int32_t base, int which) {
    const sc_bitmap *plane = &grid->planes[which];
    const int32_t x =
        (which ? viewer.y : viewer.x) + (-range.ways[which] & (2 * base + 15)) - base - 15;
    const uint32_t *low[SC_SIDES], *high[SC_SIDES];
    SC_UNROLL
    for (int i = 0; i < SC_SIDES; i++) {
        low[i] = sc_bitmap_word(plane, x, which ? viewer.x : viewer.y) +
                 (part + i ? 1 - SC_SIDE_LANES - column : column);
        high[i] = low[i] + plane->stride;
    }
    const int32_t shifts[2] = {x & 31, x & 31};
    const sc_v a = sc_s_load(low), b = sc_s_load(high);
    return sc_q_funnel(a, b, shifts);
}

/* Its walls at the 16 depths from `base` on. At base 0 one read holds both directions. */
SC_KERNEL_INLINE sc_v SC_ON(wave_walls)(const sc_grid *grid, sc_cell viewer, wave_range range,
                                        ptrdiff_t column, int part, int32_t base) {
    if (range.hexes) return SC_ON(wave_hex_walls)(range.hexes, column, part, base);
    if (range.folded) {
        const sc_v low = SC_ON(wave_read_folded)(grid, viewer, range, column, part, base, 0),
                   high = SC_ON(wave_read_folded)(grid, viewer, range, column, part, base, 1);
        const sc_v both = sc_v_or(sc_v_and(low, sc_v_all(0xffff)), sc_v_left(high, 16));
        return sc_s_flip_odd(both, part);
    }
    const sc_v left = SC_ON(wave_read)(grid, viewer, column, part, -base - 15);
    const sc_v right =
        base == 0 ? sc_v_left(left, 1) : SC_ON(wave_read)(grid, viewer, column, part, base - 16);
    return sc_v_or(sc_v_and(left, sc_v_all(0xffff)), sc_v_without(right, sc_v_all(0xffff)));
}

/* All is dark but the viewer's own cell, which is the first of the first band. */
SC_KERNEL_INLINE wave_light SC_ON(wave_start)(bool first_band, bool folded) {
    enum { BOTH = 0x10001, PAST = BOTH * SC_WAVE_PAST };
    static const uint32_t low[8] = {BOTH * SC_WAVE_ZERO, PAST, PAST, PAST, PAST, PAST, PAST, PAST};
    static const uint32_t high[8] = {BOTH * (SC_WAVE_ZERO + SC_WAVE_UNIT)};
    return first_band ? (wave_light){WAVE_ALL(folded, low), WAVE_ALL(folded, high)}
                      : (wave_light){sc_v_all(PAST), sc_v_all(0)};
}

/* 0 in each dark half, and only there. */
SC_KERNEL_INLINE sc_v SC_ON(wave_breadth)(wave_light light) {
    return sc_v_xor(sc_h_max(light.low, light.high), light.low);
}

/* Moves the light of one vector on to a row, and returns the cells that are not seen there.
 * `inner` is the light of the band before, and is replaced by this band's. */
SC_KERNEL_INLINE sc_hmask SC_ON(wave_step)(wave_light *light, wave_light *inner, sc_hmask wall,
                                           ptrdiff_t slope_at, sc_rule rule, bool folded) {
    const int32_t thick = sc_wall_thickness(rule);
    const uint32_t *edges = &sc_wave_edges[thick][0][0] + slope_at;
    const sc_v low = light->low, arriving = light->high;
    /* A wall darkens a cell by making `high` 0. A square one does so before light leaves by its
     * side, and again after light has come in by its side. */
    const sc_v high = thick ? sc_h_unguarded(wall, arriving) : arriving;
    const sc_v edge = WAVE_ALL(folded, edges);
    const sc_v inner_low = sc_h_max(WAVE_ADVANCE(folded, low, inner->low), edge);
    const sc_v inner_high = WAVE_ADVANCE(folded, high, inner->high);
    const sc_v straight_high = sc_h_min(high, WAVE_ALL(folded, edges + 1));
    /* A dark cell's `high` never passes its own inner edge, so this test need not wait for `low`.
     */
    const sc_v new_low = WAVE_SELECT(folded, edge, inner_high, inner_low, low);
    const sc_v new_high = WAVE_SELECT(folded, low, straight_high, straight_high, inner_high);
    inner->low = low;
    inner->high = high;
    light->low = new_low;
    light->high = sc_h_unguarded(wall, new_high);

    if (rule == SC_RULE_SHADOW) {
        return sc_hmask_and(sc_h_less(new_high, new_low), sc_h_less(arriving, low));
    }
    /* Of the light on a clear cell, only that on its centre counts. */
    const sc_v centre = WAVE_ALL(folded, &sc_wave_centres[0][0] + slope_at);
    const sc_hmask dark = sc_h_less(sc_h_guarded_min(wall, new_high, centre),
                                    sc_h_guarded_max(wall, new_low, centre));
    return thick ? sc_hmask_and(dark, sc_h_less(sc_v_xor(arriving, high), low)) : dark;
}

/* Stores what one vector of a band has seen in a tile: the cells in range among the depths that
 * ran, from `first` to `last`, that are not `unseen`. */
SC_KERNEL_INLINE void SC_ON(wave_keep)(wave_range range, wave_pass pass, ptrdiff_t band, int part,
                                       sc_v unseen, ptrdiff_t first, ptrdiff_t last) {
    /* The viewer's cell is at no depth that runs. */
    static const uint32_t own_cell[4] = {SC_DEPTHS_BELOW(1)};
    const ptrdiff_t column = pass.column + WAVE_WIDTH(range) * band;
    sc_v wanted =
        sc_v_all(wave_depths_below[last + 1 - pass.base] - wave_depths_below[first - pass.base]);
    if (band == 0 && column + pass.base == 0 && !range.folded) {
        wanted = sc_v_or(wanted, sc_q_all(own_cell));
    }
    if (range.hexes) {
        wanted = sc_v_without(wanted, sc_v_load(wave_idle + (ptrdiff_t)part * SC_LANES));
    } else {
        const uint32_t *in_range = range.disc->in_range[pass.base / SC_WAVE_TILE] + column;
        wanted = sc_v_and(wanted, WAVE_ALL(range.folded, in_range));
    }
    if (range.folded && !WAVE_KEEPS_FOLDS) {
        SC_UNROLL
        for (int plane = 0; plane < 2; plane++) {
            const sc_v half = sc_v_without(sc_v_all(0xffff), sc_v_right(unseen, 16 * plane));
            const sc_v cells = sc_v_and(wanted, sc_v_left(half, 16 * range.ways[plane]));
            sc_v_store(pass.seen[band].words + (8 * plane + part * SC_LANES),
                       sc_q_flip_odd(cells, part));
        }
        return;
    }
    if (range.folded) {
        wanted = sc_v_or(sc_v_and(sc_v_right(wanted, 16 * range.ways[0]), sc_v_all(0xffff)),
                         sc_v_left(sc_v_right(wanted, 16 * range.ways[1]), 16));
    }
    const sc_v cells = sc_v_without(wanted, unseen);
    sc_v_store(pass.seen[band].words + (ptrdiff_t)part * SC_LANES,
               WAVE_FLIP_ODD(range.folded, cells, part));
}

/* Moves `lights` through a pass. `inner` carries light from the band before to the band after. Each
 * band starts at the diagonal and ends at the radius; those branches are the same in every call. */
SC_KERNEL_INLINE void SC_ON(wave_run)(const sc_grid *grid, sc_cell viewer, wave_range range,
                                      sc_rule rule, wave_light *lights, wave_light *inner,
                                      wave_pass pass) {
    const int bands = pass.bands, parts = pass.parts;
    const uint32_t *bits = wave_depth_bits + (range.folded ? 16 * range.ways[0] + 32 * range.ways[1]
                                                           : WAVE_USUAL_BITS);
    ptrdiff_t firsts[WAVE_ABREAST], lasts[WAVE_ABREAST];
    sc_v walls[WAVE_ABREAST], unseen[WAVE_ABREAST];
    SC_UNROLL
    for (ptrdiff_t band = 0; band < bands; band++) {
        const ptrdiff_t column = pass.column + WAVE_WIDTH(range) * band;
        firsts[band] = SC_MAX(SC_MAX(column, pass.base), SC_MAX(pass.from, 1));
        lasts[band] = SC_MIN(wave_depth(range, column), pass.base + SC_WAVE_TILE - 1);
        SC_UNROLL
        for (int k = 0; k < parts; k++) {
            const ptrdiff_t i = band * parts + k;
            walls[i] = unseen[i] = sc_v_all(0);
            if (band > 0 && firsts[band] > lasts[band]) continue;
            walls[i] = SC_ON(wave_walls)(grid, viewer, range, column, pass.part + k, pass.base);
        }
    }
    for (ptrdiff_t depth = firsts[0]; depth <= lasts[0]; depth++) {
        const sc_v bit = sc_v_all(bits[depth - pass.base]);
        wave_light passed[WAVE_ABREAST];
        SC_UNROLL
        for (int k = 0; k < parts; k++) {
            passed[k] = pass.fed ? inner[depth * parts + k] : SC_ON(wave_start)(false, false);
        }
        SC_UNROLL
        for (ptrdiff_t band = 0; band < bands; band++) {
            if (band > 0 && (depth < firsts[band] || depth > lasts[band])) break;
            const ptrdiff_t slope_at =
                depth * SC_WAVE_COLUMNS + pass.column + WAVE_WIDTH(range) * band;
            SC_UNROLL
            for (int k = 0; k < parts; k++) {
                const ptrdiff_t i = band * parts + k;
                const sc_hmask wall = sc_h_guard(walls[i], bit);
                const sc_hmask dark =
                    SC_ON(wave_step)(lights + i, passed + k, wall, slope_at, rule, range.folded);
                unseen[i] = sc_h_add_bit(dark, unseen[i], bit);
                if (band == bands - 1) inner[depth * parts + k] = passed[k];
            }
        }
    }
    SC_UNROLL
    for (ptrdiff_t band = 0; band < bands; band++) {
        if (band > 0 && firsts[band] > lasts[band]) break;
        SC_UNROLL
        for (int k = 0; k < parts; k++) {
            SC_ON(wave_keep)
            (range, pass, band, pass.part + k, unseen[band * parts + k], firsts[band], lasts[band]);
        }
    }
}

/* The first depth, `from` or after, at which the band before gives light; or one past `last`. With
 * narrow vectors, looking costs less than running dark rows. */
SC_KERNEL_INLINE int32_t SC_ON(wave_first_fed)(const wave_light *inner, int parts, int32_t from,
                                               int32_t last) {
    for (; from <= last; from++) {
        sc_v lit = sc_v_all(0);
        SC_UNROLL
        for (int k = 0; k < parts; k++)
            lit = sc_v_or(lit, SC_ON(wave_breadth)(inner[from * parts + k]));
        if (sc_v_any(sc_q_advance(sc_v_all(0), lit))) break;
    }
    return from;
}

SC_KERNEL_INLINE void SC_ON(wave_clear)(wave_band *bands, ptrdiff_t count, int parts) {
    for (ptrdiff_t band = 0; band < count; band++) {
        SC_UNROLL
        for (int i = 0; i < parts * SC_LANES; i += SC_LANES)
            sc_v_store(bands[band].words + i, sc_v_all(0));
    }
}

/* Runs a range that fits one tile, and needs `most` bands of it or fewer. */
SC_KERNEL_INLINE void SC_ON(wave_first_tile)(const sc_grid *grid, sc_cell viewer, wave_range range,
                                             int most, wave_band *bands, sc_rule rule) {
    const int parts = WAVE_PARTS(range), width = WAVE_WIDTH(range);
    wave_light inner[SC_WAVE_TILE * WAVE_VECTORS], lights[WAVE_ABREAST];
    SC_ON(wave_clear)(bands + 1, SC_WAVE_TILE / width - 1, WAVE_KEPT_PARTS(range));
    const int vectors = range.folded ? WAVE_ABREAST : WAVE_SHORT_VECTORS;
    wave_pass pass = {.bands = SC_MIN(vectors / parts, most), .parts = parts, .seen = bands};
    SC_UNROLL
    for (int i = 0; i < WAVE_ABREAST; i++) lights[i] = SC_ON(wave_start)(i < parts, range.folded);
    SC_ON(wave_run)(grid, viewer, range, rule, lights, inner, pass);
    for (ptrdiff_t band = pass.bands; band < most; band += pass.bands) {
        const int32_t column = width * (int32_t)band, last = wave_depth(range, column);
        if (SC_QUADS == 1) pass.from = SC_ON(wave_first_fed)(inner, parts, column, last);
        if (SC_MAX(column, pass.from) > last) break;
        SC_UNROLL
        for (int i = 0; i < WAVE_ABREAST; i++) lights[i] = SC_ON(wave_start)(false, false);
        pass.column = column;
        pass.fed = true;
        pass.seen = bands + band;
        SC_ON(wave_run)(grid, viewer, range, rule, lights, inner, pass);
    }
}

SC_KERNEL_INLINE bool SC_ON(wave_any_light)(const wave_light lights[WAVE_LONG_BANDS]) {
    sc_v lit = sc_v_all(0);
    SC_UNROLL
    for (int i = 0; i < WAVE_LONG_BANDS; i++) {
        lit = sc_v_or(lit, SC_ON(wave_breadth)(lights[i]));
    }
    return sc_v_any(lit);
}

/* The halves of one vector of a band that start lit. */
SC_KERNEL_INLINE sc_v SC_ON(wave_lit)(wave_range range, int part) {
    const ptrdiff_t at = (ptrdiff_t)part * SC_LANES;
    if (range.hexes) return sc_v_xor(sc_v_load(wave_idle + at), sc_v_all(-1));
    if (range.folded) {
        const sc_mask down = sc_v_less(sc_v_index(), sc_v_all(part ? 0 : SC_SIDE_LANES));
        return sc_v_select(down, sc_v_all(range.sides[0]), sc_v_all(range.sides[1]));
    }
    const uint32_t low = range.octants, high = range.octants >> 1;
    const sc_v bits = sc_v_load(wave_octants + at);
    return sc_v_or(sc_v_where(sc_v_meets(bits, sc_v_all(low)), sc_v_all(0xffff)),
                   sc_v_where(sc_v_meets(bits, sc_v_all(high)), sc_v_all(0xffff0000u)));
}

/* Runs each vector of each band as far as its light goes, and returns how many tiles that is. */
SC_KERNEL_INLINE int32_t SC_ON(wave_long)(const sc_grid *grid, sc_cell viewer, wave_range range,
                                          wave_tiles *tiles, sc_rule rule) {
    wave_light inner[SC_WAVE_REACH + 1], lights[WAVE_LONG_BANDS];
    const int parts = WAVE_PARTS(range), width = WAVE_WIDTH(range);
    int32_t count = 0;
    for (int part = 0; part < parts; part++) {
        const sc_v lit = SC_ON(wave_lit)(range, part);
        if (!sc_v_any(lit)) continue;
        int32_t lit_until = 0; /* past this depth, the band before has no light to give */
        for (int32_t column = 0; column <= lit_until; column += width * WAVE_LONG_BANDS) {
            const int32_t last = wave_depth(range, column);
            const int32_t end_fed = SC_MIN(last, lit_until);
            const int32_t from = SC_QUADS < 4 && column > 0
                                     ? SC_ON(wave_first_fed)(inner, 1, column, end_fed)
                                     : column;
            if (from > end_fed) break;
            SC_UNROLL
            for (int i = 0; i < WAVE_LONG_BANDS; i++)
                lights[i] = SC_ON(wave_start)(column + i == 0, range.folded);
            lights->high = sc_v_and(lights->high, lit);
            for (int32_t tile = from / SC_WAVE_TILE;; tile++) {
                const int32_t base = tile * SC_WAVE_TILE,
                              end = SC_MIN(base + SC_WAVE_TILE - 1, last);
                if (tile == count) {
                    SC_ON(wave_clear)
                    (tiles->bands[tile], SC_WAVE_TILE / width * (ptrdiff_t)++count,
                     WAVE_KEPT_PARTS(range));
                }
                wave_pass pass = {.column = column,
                                  .base = base,
                                  .from = from,
                                  .bands = WAVE_LONG_BANDS,
                                  .parts = 1,
                                  .part = part,
                                  .seen = tiles->bands[tile] + column / width};
                pass.fed = column > 0 && base <= lit_until;
                SC_ON(wave_run)(grid, viewer, range, rule, lights, inner, pass);
                if (end == last || (end >= lit_until && !SC_ON(wave_any_light)(lights))) {
                    lit_until = end;
                    break;
                }
            }
        }
    }
    return count;
}

#endif
