/* Whether a line is clear: vectors decide nearly all lines, and the exact tests take the rest.
 * Points come as separate numbers, which keeps them in registers. */
#include "scene/line/traverse_kernel.h"
#include "scene/line/tile_kernel.h"

/* A line in the squares is its middle and its half, as a wall is. Let S be the half's length plus
 * a leaf's size, and M be S plus twice the middle's magnitude. Rounding to floats and in the
 * arithmetic below moves a wall's gap to the line by less than 14 M S / 2^24. What is within
 * TRAVERSE_ERROR M S of a tie stays open. */
typedef struct SC_ON(squares_line) {
    SC_ON(squares_probe) probe;
    float length, magnitude; /* the parts of S and M that do not depend on the leaf */
} SC_ON(squares_line);

SC_KERNEL_INLINE SC_ON(squares_line)
    SC_ON(squares_aim_line)(const sc_scene *scene, double from_x, double from_y, double to_x,
                            double to_y, const sc_filter *filter) {
    const double dx = (to_x - from_x) / 2, dy = (to_y - from_y) / 2, x = from_x + dx,
                 y = from_y + dy;
    const sc_vec origin = scene->squares.origin;
    const double magnitude = 2 * SC_MAX(fabs(x - origin.x), fabs(y - origin.y));
    return (SC_ON(squares_line)){SC_ON(squares_aim)(scene, x, y, dx, dy, filter),
                                 (float)(fabs(dx) + fabs(dy) + magnitude * TRAVERSE_ERROR),
                                 (float)magnitude};
}

SC_KERNEL_INLINE sc_f SC_ON(squares_error)(const SC_ON(squares_line) * line, float leaf_size) {
    const float size = line->length + leaf_size;
    return sc_f_all((line->magnitude + size) * (size * TRAVERSE_ERROR));
}

/* Above the error where a wall surely misses the line, and below its negative where it surely
 * crosses. Each of the two has the other on one side if the other's middle lies farther aside than
 * its half reaches, and that reach is one cross product for both. */
SC_KERNEL_INLINE sc_f SC_ON(squares_apart)(const SC_ON(squares_probe) * probe,
                                           const SC_ON(squares_walls) * walls) {
    const sc_f wall_aside = sc_f_cross(probe->dx, probe->dy, walls->x, walls->y);
    const sc_f line_aside = sc_f_cross(walls->half_x, walls->half_y, walls->x, walls->y);
    const sc_f reach = sc_f_cross(probe->dx, probe->dy, walls->half_x, walls->half_y);
    return sc_f_sub(sc_f_max(sc_f_abs(wall_aside), sc_f_abs(line_aside)), sc_f_abs(reach));
}

/* Returns the heeded lanes that may touch the line, and sets those that it surely crosses and that
 * count from both sides. */
SC_KERNEL_INLINE uint32_t SC_ON(squares_touched)(const SC_ON(squares_line) * line,
                                                 const sc_leaf *leaf, uint32_t *crossed) {
    const SC_ON(squares_probe) *probe = &line->probe;
    const sc_f error = SC_ON(squares_error)(line, leaf->size);
    uint32_t near = 0, sure = 0;
    for (uint32_t lane = 0; lane < TRAVERSE_WIDTH(leaf->count, SC_LEAF_SIZE); lane += SC_LANES) {
        const SC_ON(squares_walls) walls = SC_ON(squares_walls_at)(probe, leaf, lane);
        sc_f apart = SC_ON(squares_apart)(probe, &walls);
        if (SC_UNLIKELY(leaf->round)) {
            apart = sc_f_select(sc_mask_of_bits(leaf->round >> lane),
                                SC_ON(squares_box_aside)(probe, &walls), apart);
        }
        apart = sc_f_select(SC_ON(squares_heeded)(probe, leaf, lane), apart, error);
        near |= sc_mask_bits(sc_f_less(apart, error)) << lane;
        sure |= sc_mask_bits(sc_f_less(apart, sc_f_sub(sc_f_all(0.0f), error))) << lane;
    }
    *crossed = sure & ~(leaf->round | leaf->one_sided);
    return near;
}

/* Clear if the line touches no circle, and no one-sided or partial wall; those can then pass for
 * plain walls. Otherwise it is the verdict on the whole leaf. */
SC_KERNEL_INLINE sight_verdict SC_ON(squares_odd_verdict)(const SC_ON(squares_line) * line,
                                                          const sc_leaf *leaf) {
    const uint32_t odd = sc_odd_lanes(leaf);
    uint32_t crossed;
    if (!odd || !(SC_ON(squares_touched)(line, leaf, &crossed) & odd)) return SIGHT_CLEAR;
    return crossed & ~odd ? SIGHT_BLOCKED : SIGHT_OPEN;
}

/* A mispredicted branch costs as much as several leaves. So a line takes them in rounds, with no
 * branch inside, and takes empty ones once it has ended. */
typedef struct SC_ON(squares_round) {
    const sc_leaf *leaves[SIGHT_ROUND];
    float size; /* of the largest */
    bool odd;   /* whether one has a wall that is not plain */
} SC_ON(squares_round);

/* It fills in a round rather than return one, which GCC copies through memory with a stall. */
SC_KERNEL_INLINE void SC_ON(squares_take_round)(const sc_squares *squares, sc_walk *walk,
                                                SC_ON(squares_round) * round) {
    round->size = squares->links[walk->leaf].size;
    SC_UNROLL
    for (int i = 0; i < SIGHT_ROUND; i++) {
        round->leaves[i] = squares->leaves + walk->leaf;
        round->size = SC_MAX(round->size, squares->links[walk->leaf].size);
        sc_walk_on(walk, squares);
    }
    round->odd = round->size > SQUARES_NEVER;
    if (SC_UNLIKELY(round->odd)) {
        round->size = 0;
        for (int i = 0; i < SIGHT_ROUND; i++)
            round->size = SC_MAX(round->size, round->leaves[i]->size);
    }
}

SC_KERNEL_INLINE sight_verdict SC_ON(squares_verdict)(const sc_squares *squares, sc_walk *walk,
                                                      const SC_ON(squares_line) * line) {
    const SC_ON(squares_probe) *probe = &line->probe;
    for (;;) {
        SC_ON(squares_round) round;
        SC_ON(squares_take_round)(squares, walk, &round);
        sc_f least = sc_f_all(SQUARES_NEVER);
        SC_UNROLL
        for (int i = 0; i < SIGHT_ROUND; i++) {
            const sc_leaf *leaf = round.leaves[i];
            for (uint32_t lane = 0; lane < TRAVERSE_WIDTH(leaf->count, SC_LEAF_SIZE);
                 lane += SC_LANES) {
                const SC_ON(squares_walls) walls = SC_ON(squares_walls_at)(probe, leaf, lane);
                const sc_f apart = SC_ON(squares_apart)(probe, &walls);
                least = sc_f_min(least, SC_ON(squares_filter)(probe, leaf, lane, apart));
            }
        }
        for (int i = 0; SC_UNLIKELY(round.odd) && i < SIGHT_ROUND; i++) {
            const sight_verdict verdict = SC_ON(squares_odd_verdict)(line, round.leaves[i]);
            if (verdict != SIGHT_CLEAR) return verdict;
        }
        const sc_f error = SC_ON(squares_error)(line, round.size);
        const uint32_t touched = sc_mask_bits(sc_f_less(least, error)) != 0;
        const uint32_t crossed =
            sc_mask_bits(sc_f_less(least, sc_f_sub(sc_f_all(0.0f), error))) != 0;
        /* Touched or finished is one branch, as in the tree. */
        if ((walk->more & (touched - 1)) == 0) return (sight_verdict)(touched + 2 * crossed);
        if (SC_UNLIKELY(sc_walk_is_stuck(walk)))
            return sc_walk_is_out(walk, squares) ? SIGHT_CLEAR : SIGHT_OPEN;
    }
}

/* Settles the walls that the line may touch one by one. Returns false if the tree must do it. */
SC_KERNEL_FN bool SC_ON(squares_resolve)(sight_line *line) {
    const sc_squares *squares = &line->scene->squares;
    const sc_vec from = line->path.from, to = line->path.to;
    sc_walk walk;
    if (!sc_walk_start(&walk, squares, from.x, from.y, to.x, to.y)) return false;
    const SC_ON(squares_line) aimed =
        SC_ON(squares_aim_line)(line->scene, from.x, from.y, to.x, to.y, line->filter);
    sight_offers offers;
    offers.count = 0;
    do {
        if (sc_walk_is_stuck(&walk)) return sc_walk_is_out(&walk, squares);
        const sc_leaf *leaf = squares->leaves + walk.leaf;
        uint32_t crossed, near = SC_ON(squares_touched)(&aimed, leaf, &crossed);
        if (near && !sight_drop_repeats(&offers, leaf, &near)) return false;
        if (near && sight_resolve(line, leaf, near, crossed)) return true;
        sc_walk_on(&walk, squares);
    } while (walk.more);
    return true;
}

/* These two add to `bows` those that the obstacles block. */
SC_KERNEL_FN SC_NOINLINE uint32_t SC_ON(tree_bows)(const sc_scene *scene, double from_x,
                                                   double from_y, double to_x, double to_y,
                                                   const sc_filter *filter, uint32_t bows) {
    const sc_tree *tree = &scene->tree;
    const double x = from_x - tree->frame.origin.x, y = from_y - tree->frame.origin.y;
    const double magnitude = SC_MAX(fabs(x), fabs(y));
    if (SC_LIKELY(magnitude <= SIGHT_FAR * tree->frame.spread) && scene->partial_count == 0 &&
        !sc_filter_ignores(filter)) {
        const SC_ON(traverse_probe) probe = SC_ON(traverse_aim)(
            x, y, to_x - from_x, to_y - from_y, magnitude, sc_filter_layers(filter));
        const sight_verdict verdict =
            SC_ON(traverse_tree)(tree, sc_tree_node(tree, 0), &probe, NULL);
        if (SC_LIKELY(verdict != SIGHT_OPEN)) return bows | verdict;
    }
    return sight_walls_exactly(scene, from_x, from_y, to_x, to_y, filter, bows);
}

SC_KERNEL_FN uint32_t SC_ON(squares_bows)(const sc_scene *scene, double from_x, double from_y,
                                          double to_x, double to_y, const sc_filter *filter,
                                          uint32_t bows) {
    sc_walk walk;
    if (SC_LIKELY(sc_walk_start(&walk, &scene->squares, from_x, from_y, to_x, to_y))) {
        const SC_ON(squares_line) aimed =
            SC_ON(squares_aim_line)(scene, from_x, from_y, to_x, to_y, filter);
        const sight_verdict verdict = SC_ON(squares_verdict)(&scene->squares, &walk, &aimed);
        if (SC_LIKELY(verdict != SIGHT_OPEN)) return bows | verdict;
        if (!sc_walk_is_stuck(&walk))
            return sight_walls_exactly(scene, from_x, from_y, to_x, to_y, filter, bows);
    }
    return SC_ON(tree_bows)(scene, from_x, from_y, to_x, to_y, filter, bows);
}

/* All of sc_clear, for a bare scene with squares and no filter. The ends need no check: those in
 * the walk's range are valid, and making a tiny coordinate zero moves it by far less than the
 * error. */
SC_KERNEL_FN sc_status SC_ON(squares_clear)(const sc_scene *scene, double from_x, double from_y,
                                            double to_x, double to_y, bool *clear) {
    sc_walk walk;
    if (SC_LIKELY(sc_walk_start(&walk, &scene->squares, from_x, from_y, to_x, to_y))) {
        const SC_ON(squares_line) aimed =
            SC_ON(squares_aim_line)(scene, from_x, from_y, to_x, to_y, NULL);
        const sight_verdict verdict = SC_ON(squares_verdict)(&scene->squares, &walk, &aimed);
        *clear = verdict == SIGHT_CLEAR;
        if (SC_LIKELY(verdict != SIGHT_OPEN)) return SC_OK;
        if (!sc_walk_is_stuck(&walk))
            return sight_clear_slowly(scene, from_x, from_y, to_x, to_y, true, clear);
    }
    return sight_clear_slowly(scene, from_x, from_y, to_x, to_y, false, clear);
}

SC_KERNEL_FN uint32_t SC_ON(tiles_bows)(const sc_scene *scene, double from_x, double from_y,
                                        double to_x, double to_y, const sc_filter *filter) {
    const sight_verdict verdict = SC_ON(tiles_verdict)(scene, from_x, from_y, to_x, to_y, filter);
    return SC_LIKELY(verdict != SIGHT_OPEN)
               ? verdict
               : sight_tiles_exactly(scene, from_x, from_y, to_x, to_y, filter);
}
