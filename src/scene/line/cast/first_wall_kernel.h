/* Where walls cross a ray, in floats, with a wall in each lane.
 *
 * Let the *span* C be the width plus the height of all squares, or a leaf's size if that is more.
 * The ray starts in the squares, and the parts of its way add up to 1. So rounding to floats and in
 * the arithmetic below moves the products of that way with a wall's middle and with its half by
 * less than 13 C / 2^24 together. The error E is FIRST_ERROR C. */

/* What each lane has found. A place on a ray is the dot product with its way. */
typedef struct SC_ON(first_places) {
    sc_f first, second; /* the lowest two places at which different walls may touch it */
    sc_v record, edge;  /* of the first */
    sc_f sure;          /* the lowest place by which one has surely crossed its line */
} SC_ON(first_places);

SC_KERNEL_INLINE SC_ON(first_places) SC_ON(first_start)(void) {
    const sc_f never = sc_f_all(SQUARES_NEVER);
    return (SC_ON(first_places)){never, never, sc_v_all(SC_FIRST_NONE), sc_v_all(0), never};
}

SC_KERNEL_INLINE sc_f SC_ON(first_along)(const SC_ON(squares_probe) * probe, sc_f x, sc_f y) {
    return sc_f_add(sc_f_mul(probe->dx, x), sc_f_mul(probe->dy, y));
}

/* Adds walls as plain ones, and returns the lanes that the ray's line may touch. A wall may come
 * again. If the walls are lanes of a `leaf`, they are filtered here.
 *
 * If the middle lies m aside and the half reaches h aside, the crossing is -m / h halves from the
 * middle. With h moved E away from 0, that is off by under 2 E / |h|, even for a wall in line. */
SC_KERNEL_INLINE sc_mask SC_ON(first_add)(SC_ON(first_places) * places,
                                          const SC_ON(squares_probe) * probe,
                                          const SC_ON(squares_walls) * walls, sc_v record,
                                          sc_v edge, sc_f error, const sc_leaf *leaf,
                                          uint32_t lane) {
    const sc_f zero = sc_f_all(0.0f), never = sc_f_all(SQUARES_NEVER),
               twice = sc_f_add(error, error);
    const sc_f middle = sc_f_cross(probe->dx, probe->dy, walls->x, walls->y);
    const sc_f half = sc_f_cross(probe->dx, probe->dy, walls->half_x, walls->half_y);
    sc_f aside = sc_f_sub(sc_f_abs(middle), sc_f_abs(half));
    if (leaf) aside = SC_ON(squares_filter)(probe, leaf, lane, aside);
    const sc_mask near = sc_f_less(aside, error);
    if (SC_LANES == 1 && !sc_mask_bits(near)) return near;
    const sc_f slope = sc_f_div(SC_ON(first_along)(probe, walls->half_x, walls->half_y),
                                sc_f_add(sc_f_abs(half), error));
    const sc_f signed_middle = sc_f_select(sc_f_less(half, zero), sc_f_sub(zero, middle), middle);
    const sc_f place =
        sc_f_sub(SC_ON(first_along)(probe, walls->x, walls->y), sc_f_mul(slope, signed_middle));
    const sc_f doubt = sc_f_add(twice, sc_f_mul(twice, sc_f_abs(slope)));
    const sc_f low = sc_f_sub(place, doubt), high = sc_f_add(place, doubt);
    const sc_mask ahead = sc_f_less(zero, high);
    const sc_mask crossed = sc_mask_and(sc_f_less(aside, sc_f_sub(zero, error)), ahead);
    const sc_mask again =
        sc_mask_and(sc_v_equal(record, places->record), sc_v_equal(edge, places->edge));
    const sc_f found = sc_f_select(sc_mask_and(near, ahead), low, never);
    const sc_mask sooner = sc_f_less(found, places->first);
    places->record = sc_v_select(sooner, record, places->record);
    places->edge = sc_v_select(sooner, edge, places->edge);
    places->second =
        sc_f_min(places->second, sc_f_select(again, never, sc_f_max(places->first, found)));
    places->first = sc_f_min(places->first, found);
    places->sure = sc_f_min(places->sure, sc_f_select(crossed, high, never));
    return near;
}

/* A wall that is not plain leaves a ray open from where it may enter the wall's box. The wall can
 * then pass for a plain one. */
SC_KERNEL_INLINE void SC_ON(first_add_odd)(SC_ON(first_places) * places,
                                           const SC_ON(squares_probe) * probe,
                                           const SC_ON(squares_walls) * walls, sc_f error,
                                           sc_mask odd) {
    const sc_f place = SC_ON(first_along)(probe, walls->x, walls->y);
    const sc_f doubt = sc_f_add(SC_ON(squares_box_reach)(walls, probe->dx, probe->dy), error);
    const sc_mask near = sc_mask_and(sc_f_less(SC_ON(squares_box_aside)(probe, walls), error),
                                     sc_f_less(sc_f_all(0.0f), sc_f_add(place, doubt)));
    const sc_f found =
        sc_f_select(sc_mask_and(near, odd), sc_f_sub(place, doubt), sc_f_all(SQUARES_NEVER));
    places->first = sc_f_min(places->first, found);
    places->second = sc_f_min(places->second, found);
}

/* The search ends in a wall's record, which is seldom in the cache. So it asks early for that of a
 * wall in each vector that the line may touch. */
SC_KERNEL_INLINE void SC_ON(first_prefetch)(const sc_scene *scene, const uint32_t *records,
                                            sc_mask near) {
    if (SC_LANES < 8) return;
    const int32_t lane = sc_lowest_bit(sc_mask_bits(near) | 1u << (SC_LANES - 1));
    const char *record = (const char *)sc_scene_record(scene, records[lane]);
    SC_PREFETCH(record);
    SC_PREFETCH(record + sizeof(sc_record) - 1);
}

SC_KERNEL_INLINE void SC_ON(first_add_leaf)(SC_ON(first_places) * places, const sc_scene *scene,
                                            const SC_ON(squares_probe) * probe, const sc_leaf *leaf,
                                            sc_f error) {
    for (uint32_t lane = 0; lane < TRAVERSE_WIDTH(leaf->count, SC_LEAF_SIZE); lane += SC_LANES) {
        const SC_ON(squares_walls) walls = SC_ON(squares_walls_at)(probe, leaf, lane);
        const sc_v record = sc_v_load(leaf->records + lane), edge = sc_v_load(leaf->edges + lane);
        const sc_mask near =
            SC_ON(first_add)(places, probe, &walls, record, edge, error, leaf, lane);
        SC_ON(first_prefetch)(scene, leaf->records + lane, near);
    }
}

SC_KERNEL_INLINE void SC_ON(first_add_odd_lanes)(SC_ON(first_places) * places,
                                                 const SC_ON(squares_probe) * probe,
                                                 const sc_leaf *leaf, sc_f error) {
    for (uint32_t lane = 0; sc_odd_lanes(leaf) >> lane; lane += SC_LANES) {
        const SC_ON(squares_walls) walls = SC_ON(squares_walls_at)(probe, leaf, lane);
        const sc_mask odd = sc_mask_and(sc_mask_of_bits(sc_odd_lanes(leaf) >> lane),
                                        SC_ON(squares_heeded)(probe, leaf, lane));
        SC_ON(first_add_odd)(places, probe, &walls, error, odd);
    }
}

/* The wall that is surely crossed after the start and before `passed`, and before any other may be
 * touched. Several lanes may have found it. */
SC_KERNEL_INLINE sc_first_wall SC_ON(first_winner)(const SC_ON(first_places) * places,
                                                   sc_f passed) {
    const sc_f sure = sc_f_all(sc_f_least(places->sure));
    const sc_mask firsts = sc_f_less(places->first, sure);
    uint32_t records[SC_LANES], edges[SC_LANES];
    sc_v_store(records, places->record);
    sc_v_store(edges, places->edge);
    const int32_t lane = sc_lowest_bit(sc_mask_bits(firsts) | 1u << (SC_LANES - 1));
    const sc_mask same = sc_mask_and(sc_v_equal(places->record, sc_v_all(records[lane])),
                                     sc_v_equal(places->edge, sc_v_all(edges[lane])));
    const sc_mask rivals =
        sc_mask_or(sc_mask_without(firsts, same), sc_f_less(places->second, sure));
    const sc_mask at_start = sc_f_less(places->first, sc_f_all(0.0f));
    if (SC_UNLIKELY(sc_mask_bits(sc_mask_or(rivals, at_start)) ||
                    !sc_mask_bits(sc_f_less(sure, passed))))
        return (sc_first_wall){SC_FIRST_OPEN, 0};
    return (sc_first_wall){records[lane], edges[lane]};
}

/* The share of the line that lies in squares whose leaves have all been taken. It is worked out in
 * vectors, since compilers make branches of the same in floats. */
SC_KERNEL_INLINE sc_f SC_ON(first_share)(const sc_walk *walk) {
    const sc_f ended =
        sc_f_select(sc_v_equal(sc_v_all(walk->more), sc_v_all(0)), sc_f_all(1.0f), sc_f_all(0.0f));
    return sc_f_max(sc_f_max(sc_f_all(sc_walk_share(walk, 0)), sc_f_all(sc_walk_share(walk, 1))),
                    ended);
}

SC_KERNEL_INLINE sc_first_wall SC_ON(first_find)(const sc_scene *scene, sc_vec from,
                                                 sc_vec direction, double times,
                                                 const sc_filter *filter) {
    const sc_squares *squares = &scene->squares;
    sc_walk walk;
    if (!sc_walk_start(&walk, squares, from.x, from.y, from.x + times * direction.x,
                       from.y + times * direction.y))
        return (sc_first_wall){SC_FIRST_OPEN, 0};
    const first_way way = first_way_of(direction.x, direction.y);
    const SC_ON(squares_probe) probe =
        SC_ON(squares_aim)(scene, from.x, from.y, way.x, way.y, filter);
    const float span = first_span(squares);
    sc_f error = sc_f_all(FIRST_ERROR * span);
    const sc_f end = sc_f_all((float)(times * way.end));
    SC_ON(first_places) places = SC_ON(first_start)();
    for (;;) {
        const uint32_t index = walk.leaf;
        sc_walk_on(&walk, squares);
        if (index != SC_SQUARE_EMPTY) {
            const sc_leaf *leaf = squares->leaves + index;
            if (SC_UNLIKELY(squares->links[index].size > span)) {
                error = sc_f_max(error, sc_f_all(FIRST_ERROR * leaf->size));
                SC_ON(first_add_odd_lanes)(&places, &probe, leaf, error);
            }
            SC_ON(first_add_leaf)(&places, scene, &probe, leaf, error);
            const sc_f passed = sc_f_mul(SC_ON(first_share)(&walk), end);
            if (sc_mask_bits(sc_f_less(places.first, passed)))
                return SC_ON(first_winner)(&places, passed);
        }
        if (!walk.more) return (sc_first_wall){SC_FIRST_NONE, 0};
        if (SC_UNLIKELY(sc_walk_is_stuck(&walk))) {
            return (sc_first_wall){sc_walk_is_out(&walk, squares) ? SC_FIRST_NONE : SC_FIRST_OPEN,
                                   0};
        }
    }
}

/* The hit is described here too, while its numbers are in registers. */
SC_KERNEL_FN sc_first_wall SC_ON(first_wall)(const sc_scene *scene, double from_x, double from_y,
                                             double direction_x, double direction_y, double times,
                                             const sc_filter *filter, sc_hit *hit) {
    const sc_vec from = {from_x, from_y}, direction = {direction_x, direction_y};
    const sc_first_wall first = SC_ON(first_find)(scene, from, direction, times, filter);
    if (hit && first.record < SC_FIRST_OPEN)
        cast_describe_crossing(scene, first, from, direction, hit);
    return first;
}

SC_KERNEL_FN bool SC_ON(first_settles)(const sc_scene *scene, double from_x, double from_y,
                                       double to_x, double to_y, sc_hit *hit) {
    const sc_vec from = {from_x, from_y}, to = {to_x, to_y}, way = sc_vec_from(from, to);
    if (!sc_point_is_plain(from) || !sc_point_is_plain(to) || (way.x == 0 && way.y == 0))
        return false;
    const sc_first_wall first = SC_ON(first_find)(scene, from, way, 1, NULL);
    if (first.record < SC_FIRST_OPEN) return cast_describe_crossing(scene, first, from, way, hit);
    *hit = (sc_hit){.distance = cast_length(way), .point = to, .before = to};
    return first.record == SC_FIRST_NONE;
}
