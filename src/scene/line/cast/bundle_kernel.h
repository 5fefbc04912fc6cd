/* The search of first_wall_kernel.h with a ray in each lane, which takes one wall at a time. The
 * rays pass the squares together, and each leaf is read once for all of them.
 *
 *        |   |  .|'  |      Columns lie across the axis that the rays are nearest to. Of each, the
 *        | ..|'' |   |      walk takes the rows between the outermost rays that are still *live*,
 *     o-=|===|===|---|      having neither ended nor surely crossed a wall. Of each leaf, it takes
 *        | ''|.. |   |      the walls that reach between those two.
 */
#if SC_LANES >= 8

typedef struct SC_ON(bundle_lanes) {
    SC_ON(squares_probe) probe; /* with the way of a ray in each lane */
    float ways[2][SC_LANES], ends[SC_LANES];
    float span;
    SC_ON(first_places) places;
} SC_ON(bundle_lanes);

/* How far walls reach to the left of a ray, or with a `side` of -1 to its right. */
SC_KERNEL_INLINE sc_f SC_ON(bundle_beside)(const SC_ON(bundle_lanes) * bundle, int32_t ray,
                                           float side, const SC_ON(squares_walls) * walls) {
    const sc_f dx = sc_f_all(side * bundle->ways[0][ray]),
               dy = sc_f_all(side * bundle->ways[1][ray]);
    return sc_f_add(sc_f_cross(dx, dy, walls->x, walls->y),
                    sc_f_abs(sc_f_cross(dx, dy, walls->half_x, walls->half_y)));
}

/* Adds a leaf's circles, and its walls that may lie between the rays `right` and `left`. */
SC_KERNEL_INLINE void SC_ON(bundle_add_leaf)(SC_ON(bundle_lanes) * bundle, const sc_leaf *leaf,
                                             int32_t right, int32_t left) {
    const SC_ON(squares_probe) *probe = &bundle->probe;
    const sc_f error = sc_f_all(FIRST_ERROR * SC_MAX(leaf->size, bundle->span));
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < SC_LEAF_SIZE; lane += SC_LANES) {
        const SC_ON(squares_walls) walls = SC_ON(squares_walls_at)(probe, leaf, lane);
        const sc_f within = sc_f_min(SC_ON(bundle_beside)(bundle, right, 1, &walls),
                                     SC_ON(bundle_beside)(bundle, left, -1, &walls));
        const uint32_t near = sc_mask_bits(sc_f_less(sc_f_all(0.0f), sc_f_add(within, error)));
        lanes |=
            ((near | leaf->round >> lane) & sc_mask_bits(SC_ON(squares_heeded)(probe, leaf, lane)))
            << lane;
    }
    for (; lanes; lanes &= lanes - 1) {
        const int32_t lane = sc_lowest_bit(lanes);
        const SC_ON(squares_walls)
            wall = {sc_f_sub(sc_f_all(leaf->ends[SC_MIDDLE_X][lane]), probe->x),
                    sc_f_sub(sc_f_all(leaf->ends[SC_MIDDLE_Y][lane]), probe->y),
                    sc_f_all(leaf->ends[SC_HALF_X][lane]), sc_f_all(leaf->ends[SC_HALF_Y][lane])};
        if (SC_UNLIKELY(sc_odd_lanes(leaf) >> lane & 1)) {
            SC_ON(first_add_odd)(&bundle->places, probe, &wall, error, sc_mask_of_bits(~0u));
        } else {
            SC_ON(first_add)
            (&bundle->places, probe, &wall, sc_v_all(leaf->records[lane]),
             sc_v_all(leaf->edges[lane]), error, NULL, 0);
        }
    }
}

/* Returns the rays that it had to give up: at a closed square, or once they have spread too far. */
SC_KERNEL_INLINE uint32_t SC_ON(bundle_walk)(SC_ON(bundle_lanes) * bundle,
                                             const sc_squares *squares, sc_vec from) {
    const sc_vec place = sc_squares_place(squares, from);
    const double at[2] = {place.x, place.y};
    const int32_t rims[2] = {squares->width - 1, squares->height - 1},
                  strides[2] = {1, squares->width};
    uint32_t live = sc_low_bits(SC_LANES);
    if (at[0] < 1 || at[0] >= rims[0] || at[1] < 1 || at[1] >= rims[1]) return live;
    const int axis = fabsf(bundle->ways[1][SC_LANES / 2]) > fabsf(bundle->ways[0][SC_LANES / 2]);
    const int32_t step = bundle->ways[axis][0] > 0 ? 1 : -1;
    /* For each column that a ray passes: the rows that it climbs, and how far its place moves. */
    const SC_ON(squares_probe) *probe = &bundle->probe;
    const sc_f forward = sc_f_abs(sc_f_load(bundle->ways[axis]));
    float climbs[SC_LANES];
    sc_f_store(climbs, sc_f_div(sc_f_load(bundle->ways[!axis]), forward));
    const sc_f pace = sc_f_div(
        sc_f_mul(sc_f_all((float)squares->side), SC_ON(first_along)(probe, probe->dx, probe->dy)),
        forward);
    int32_t column = (int32_t)at[axis];
    double enter = 0, leave = fabs(column + (step > 0) - at[axis]);
    for (; live; column += step, enter = leave, leave++) {
        const int32_t right = sc_lowest_bit(live), left = sc_highest_bit(live);
        const double least = SC_MIN(climbs[right], climbs[left]),
                     most = SC_MAX(climbs[right], climbs[left]);
        const double low = at[!axis] + SC_MIN(least * enter, least * leave);
        const double high = at[!axis] + SC_MAX(most * enter, most * leave);
        if (high - low > SC_LANES) return live;
        bool inside = false;
        const int32_t first_row = SC_MIN(SC_MAX((int32_t)low, 0), rims[!axis]);
        const int32_t last_row = SC_MIN(SC_MAX((int32_t)high, 0), rims[!axis]);
        for (int32_t row = first_row; row <= last_row; row++) {
            uint32_t leaf = squares->heads[column * strides[axis] + row * strides[!axis]];
            if (leaf == SC_SQUARE_RIM && squares->strays == 0) continue;
            if (leaf == SC_SQUARE_RIM || leaf == SC_SQUARE_CROWDED) return live;
            inside = true;
            for (; leaf; leaf = squares->links[leaf].next)
                SC_ON(bundle_add_leaf)(bundle, squares->leaves + leaf, right, left);
        }
        if (!inside) return 0;
        live &= sc_mask_bits(sc_f_less(sc_f_mul(pace, sc_f_all((float)leave)),
                                       sc_f_min(bundle->places.sure, sc_f_load(bundle->ends))));
    }
    return 0;
}

/* Finds what it can for the rays from `begin` on. The last ray fills any lanes that are left. */
SC_KERNEL_INLINE void SC_ON(bundle_find)(const sc_scene *scene, sc_bundle *given, size_t begin,
                                         const sc_filter *filter) {
    SC_ON(bundle_lanes) bundle;
    for (size_t i = 0; i < SC_LANES; i++) {
        const sc_vec direction = given->directions[SC_MIN(begin + i, given->count - 1)];
        const first_way way = first_way_of(direction.x, direction.y);
        bundle.ways[0][i] = (float)way.x;
        bundle.ways[1][i] = (float)way.y;
        bundle.ends[i] = (float)(given->reach * cast_length((sc_vec){way.x, way.y}));
    }
    bundle.probe = SC_ON(squares_aim)(scene, given->from.x, given->from.y, 0, 0, filter);
    bundle.probe.dx = sc_f_load(bundle.ways[0]);
    bundle.probe.dy = sc_f_load(bundle.ways[1]);
    bundle.span = first_span(&scene->squares);
    bundle.places = SC_ON(first_start)();
    const uint32_t given_up = SC_ON(bundle_walk)(&bundle, &scene->squares, given->from);
    const SC_ON(first_places) *places = &bundle.places;
    const sc_f end = sc_f_load(bundle.ends);
    const sc_v open = sc_v_all(SC_FIRST_OPEN);
    const sc_mask won = sc_mask_and(sc_f_less(sc_f_all(0.0f), places->first),
                                    sc_f_less(places->sure, sc_f_min(places->second, end)));
    const sc_v others = sc_v_select(sc_f_less(places->first, end), open, sc_v_all(SC_FIRST_NONE));
    uint32_t records[SC_LANES], edges[SC_LANES];
    sc_v_store(records, sc_v_select(sc_mask_of_bits(given_up), open,
                                    sc_v_select(won, places->record, others)));
    sc_v_store(edges, places->edge);
    for (size_t i = 0; i < SC_LANES; i++)
        given->firsts[begin + i] = (sc_first_wall){records[i], edges[i]};
}

SC_KERNEL_FN void SC_ON(bundle_first_walls)(const sc_scene *scene, sc_bundle *bundle,
                                            const sc_filter *filter, sc_hit *hits) {
    if (bundle->gap * (SC_LANES - 1) > BUNDLE_WIDEST) return;
    for (size_t i = 0; i + BUNDLE_FEWEST <= bundle->count; i += SC_LANES)
        SC_ON(bundle_find)(scene, bundle, i, filter);
    for (size_t i = 0; i < bundle->count; i++) {
        if (bundle->firsts[i].record >= SC_FIRST_OPEN) continue;
        cast_describe_crossing(scene, bundle->firsts[i], bundle->from, bundle->directions[i],
                               hits + i);
    }
}

#else

/* Narrow vectors would share too little. */
SC_KERNEL_FN void SC_ON(bundle_first_walls)(const sc_scene *scene, sc_bundle *bundle,
                                            const sc_filter *filter, sc_hit *hits) {
    (void)scene, (void)bundle, (void)filter, (void)hits;
}

#endif
