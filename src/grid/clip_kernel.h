/* The inner loops of clip.c. Each lane is one row of the view. */

/* For the rows `dy`, the first column that lies to the right of an edge, with the viewer in column
 * `own`; in the viewer's row, that or the next. Adds bits to *unsure where this is in doubt. */
SC_KERNEL_INLINE sc_v SC_ON(cut_crossings)(const sc_clip_edge *edge, sc_v dy, int32_t own,
                                           bool near, sc_v *unsure) {
    if (near) {
        *unsure = sc_v_or(*unsure, SC_ON(sc_clip_doubts)(edge, sc_v_abs(dy)));
        return SC_ON(sc_clip_crossings)(edge, dy, own);
    }
    const double slope = edge->slope, doubt = 1e-14 * (1 + slope * slope);
    /* A slope whose very sign is in doubt is bracketed so widely that every row disagrees. */
    const double spread = fabs(slope) > doubt ? doubt : 1, low = slope - spread;
    const sc_v crossings = sc_v_scale(dy, low);
    *unsure = sc_v_or(*unsure, sc_v_xor(crossings, sc_v_scale(dy, slope + spread)));
    /* Scaling rounds toward 0, which is already up on the viewer's left. */
    const sc_v leftward = sc_v_xor(dy, sc_v_all(0u - (low < 0)));
    return sc_v_add(sc_v_add(crossings, sc_v_all(own + 1)), sc_v_right_signed(leftward, 31));
}

/* Returns false, with the view's cells outside the cone still in it, where it cannot be sure. */
SC_KERNEL_INLINE bool SC_ON(cut_between)(sc_view *view, sc_cell viewer, const sc_clip_edge edges[2],
                                         bool wide, bool near) {
    const sc_rect window = view->window;
    const sc_bitmap bits = view->bits;
    /* Past 180 degrees, what is outside the cone is the part that is outside both edges. */
    const sc_v flip = sc_v_all(0u - wide),
               flip_start = sc_v_xor(flip, sc_v_all(edges[0].keep_left)),
               flip_end = sc_v_xor(flip, sc_v_all(edges[1].keep_left));
    bool sure = true;
    for (int32_t y = 0; y < window.height; y += SC_LANES) {
        const sc_v dy = sc_v_add(sc_v_all(window.y + y - viewer.y), sc_v_index());
        sc_v unsure = sc_v_all(0);
        sc_v start = SC_ON(cut_crossings)(&edges[0], dy, viewer.x - window.x, near, &unsure);
        sc_v end = SC_ON(cut_crossings)(&edges[1], dy, viewer.x - window.x, near, &unsure);
        if (SC_UNLIKELY(sc_v_any(unsure))) {
            sure = false;
            continue;
        }
        uint32_t *words = bits.words + y;
        for (int32_t x = 0; x < window.width; x += 32, words += bits.stride) {
            const sc_v both = sc_v_and(sc_v_xor(sc_v_bits_from(start), flip_start),
                                       sc_v_xor(sc_v_bits_from(end), flip_end));
            sc_v_store(words, sc_v_and(sc_v_load(words), sc_v_xor(both, flip)));
            start = sc_v_sub(start, sc_v_all(32));
            end = sc_v_sub(end, sc_v_all(32));
        }
    }
    return sure;
}

/* Tries fixed point, then doubles, and then each cell. */
SC_KERNEL_FN void SC_ON(cut_to_cone)(sc_view *view, sc_cell viewer, const sc_cone *cone) {
    const sc_clip_edge edges[2] = {sc_clip_edge_of(cone, -1, view->window.width),
                                   sc_clip_edge_of(cone, 1, view->window.width)};
    const bool wide = cone->half.x < 0;
    if (SC_LIKELY(!(edges[0].level | edges[1].level))) {
        if (view->window.width <= SC_CLIP_NEAR && view->window.height <= SC_CLIP_NEAR &&
            edges[0].fixes & edges[1].fixes &&
            SC_ON(cut_between)(view, viewer, edges, wide, true)) {
            return;
        }
        if (SC_ON(cut_between)(view, viewer, edges, wide, false)) return;
    }
    cut_cell_by_cell(view, viewer, cone);
}

/* On hexes each lane is one column. In every layout, a cell's distance from an edge is a part for
 * its row plus a part for its column, which grows by a fixed amount every two columns. The few
 * cells that are about on an edge get the exact test. */
SC_KERNEL_FN void SC_ON(cut_hexes_to_cone)(sc_view *view, sc_cell viewer, const sc_cone *cone,
                                           sc_layout layout) {
    const sc_rect window = view->window;
    const double scale = 0x1p28 / (window.width + window.height);
    const sc_vec start = sc_cone_edge(cone, -1), end = sc_cone_edge(cone, 1);
    /* Past 180 degrees, what is outside the cone is the part that is within both edges. */
    const bool wide = cone->half.x < 0;
    const double way = wide ? -scale : scale;
    const sc_vec inward[2] = {{-start.y * way, start.x * way}, {end.y * way, -end.x * way}};
    for (int32_t x = window.x; x < window.x + window.width; x += 32) {
        const sc_cell first = {x, viewer.y};
        int32_t columns[2][32];
        for (int edge = 0; edge < 2; edge++) {
            const int32_t one =
                cut_hex_distance(layout, inward[edge], first, (sc_cell){x + 1, viewer.y});
            const int32_t two =
                cut_hex_distance(layout, inward[edge], first, (sc_cell){x + 2, viewer.y});
            for (int32_t i = 0; i < 32; i++) columns[edge][i] = (i >> 1) * two + (i & 1) * one;
        }
        uint32_t *word = sc_bitmap_word(&view->bits, x - window.x, 0);
        for (int32_t y = window.y; y < window.y + window.height; y++, word++) {
            if (!*word) continue;
            const sc_v a = sc_v_all(cut_hex_distance(layout, inward[0], viewer, (sc_cell){x, y}));
            const sc_v b = sc_v_all(cut_hex_distance(layout, inward[1], viewer, (sc_cell){x, y}));
            uint32_t surely = 0, maybe = 0;
            for (int32_t i = 0; i < 32; i += SC_LANES) {
                const sc_v from_start = sc_v_add(a, sc_v_load(columns[0] + i)),
                           from_end = sc_v_add(b, sc_v_load(columns[1] + i));
                const sc_v least = sc_v_min(from_start, from_end);
                surely |= sc_mask_bits(sc_v_less(sc_v_all(CUT_HEX_DOUBT), least)) << i;
                maybe |= sc_mask_bits(sc_v_less(sc_v_all(-CUT_HEX_DOUBT), least)) << i;
            }
            uint32_t kept = wide ? ~maybe : surely;
            for (uint32_t rest = *word & maybe & ~surely; rest; rest &= rest - 1) {
                const int32_t i = sc_lowest_bit(rest);
                kept |= (uint32_t)sc_cone_has_cell(cone, layout, viewer, (sc_cell){x + i, y}) << i;
            }
            *word &= kept;
        }
    }
}

/* `half_widths` starts at the window's first row, or is NULL if all of the window is in range. */
SC_KERNEL_FN void SC_ON(cut_to_range)(sc_view *view, const sc_grid *grid, int32_t viewer_x,
                                      const int32_t *half_widths) {
    const sc_rect window = view->window;
    for (int32_t x = 0; x < window.width; x += 32) {
        const int32_t left = window.x + x;
        const sc_v columns = sc_v_all(sc_bit_range(-left, grid->width - 1 - left));
        uint32_t *words = sc_bitmap_word(&view->bits, x, 0);
        for (int32_t y = 0; y < window.height; y += SC_LANES) {
            sc_v kept = sc_v_where(sc_rows_on_map(grid, window.y + y), columns);
            if (half_widths) {
                const sc_v half = sc_v_load(half_widths + y), middle = sc_v_all(viewer_x - left);
                const sc_v past = sc_v_add(sc_v_add(middle, half), sc_v_all(1));
                const sc_v first = sc_v_sub(middle, half);
                kept = sc_v_and(kept, sc_v_without(sc_v_bits_from(first), sc_v_bits_from(past)));
            }
            sc_v_store(words + y, sc_v_and(sc_v_load(words + y), kept));
        }
    }
}

SC_KERNEL_FN void SC_ON(cut_walls)(sc_view *view, const sc_grid *grid) {
    const sc_rect window = view->window;
    for (int32_t x = 0; x < window.width; x += 32) {
        uint32_t *words = sc_bitmap_word(&view->bits, x, 0);
        for (int32_t y = 0; y < window.height; y += SC_LANES) {
            const sc_v walls =
                SC_ON(sc_bitmap_rows)(sc_grid_rows(grid), window.x + x, window.y + y);
            sc_v_store(words + y, sc_v_without(sc_v_load(words + y), walls));
        }
    }
}
