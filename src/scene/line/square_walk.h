/* The leaves of the squares that a line passes, in order, in fixed point. No step has a branch.
 * squares_kernel.h, which reads them into vectors, is compiled here. */
#ifndef SC_SCENE_LINE_SQUARE_WALK_H
#define SC_SCENE_LINE_SQUARE_WALK_H

#include "base/bits.h"
#include "base/simd/vector_real.h"
#include "scene/line/squares.h"
#include "scene/walls.h"

enum { SC_WALK_BITS = 16, SC_WALK_ONE = 1 << SC_WALK_BITS };

/* A line must end within this many squares of the first one. There are far fewer in a row. */
enum { SC_WALK_RANGE = 1 << 13 };

/* Each axis is mirrored so that the line runs up it. Its *lead* is the cross product of the way to
 * the square's far corner and its own extent, which is negative if it leaves along x. */
typedef struct sc_walk {
    uint32_t leaf;    /* the next to test */
    uint32_t more;    /* 0 once there is none */
    int64_t behind;   /* minus the number of squares after the present one */
    int64_t state;    /* the lead in the high half and the present square in the low one */
    int64_t step[2];  /* what a step along each axis adds to the state */
    int64_t run[2];   /* the line's extent */
    int64_t entry[2]; /* from its start to the near sides of the first square */
    int64_t all;      /* what `behind` was at the start */
    int64_t columns;  /* steps along x so far */
} sc_walk;

/* `value` plus a whole `offset`, in units of 1 / `one`. Adding 2^52 of those units leaves them in
 * the low bits of the double. Anything negative or very large comes out huge. */
SC_INLINE uint64_t sc_fixed(double value, double offset, double one) {
    const double lift = 0x1p52 / one;
    return sc_double_bits(value + (lift + offset)) - sc_double_bits(lift);
}

SC_INLINE uint64_t sc_walk_fixed(double value, double corner, double per_side) {
    return sc_fixed((value - corner) * per_side, SC_WALK_RANGE, SC_WALK_ONE);
}

/* Mirroring by the complement moves the line by one unit, which SC_SQUARE_DOUBT covers. */
SC_INLINE void sc_walk_start_axis(sc_walk *walk, int axis, int64_t from, int64_t to,
                                  int64_t stride) {
    const int64_t mirror = (to - from) >> 63;
    from ^= mirror;
    to ^= mirror;
    walk->behind -= (to >> SC_WALK_BITS) - (from >> SC_WALK_BITS);
    walk->step[axis] = (stride ^ mirror) - mirror;
    walk->run[axis] = to - from;
    walk->entry[axis] = -(from & (SC_WALK_ONE - 1));
}

/* Whether the line starts inside the rim and ends in range. The ends may be any doubles. */
SC_INLINE bool sc_walk_start(sc_walk *walk, const sc_squares *squares, double from_x, double from_y,
                             double to_x, double to_y) {
    const uint64_t x0 = sc_walk_fixed(from_x, squares->corner.x, squares->per_side),
                   y0 = sc_walk_fixed(from_y, squares->corner.y, squares->per_side);
    const uint64_t x1 = sc_walk_fixed(to_x, squares->corner.x, squares->per_side),
                   y1 = sc_walk_fixed(to_y, squares->corner.y, squares->per_side);
    const uint64_t column = (x0 >> SC_WALK_BITS) - SC_WALK_RANGE,
                   row = (y0 >> SC_WALK_BITS) - SC_WALK_RANGE;
    if (SC_UNLIKELY(column >= (uint64_t)squares->width || row >= (uint64_t)squares->height ||
                    (x1 | y1) >= 2 * (uint64_t)SC_WALK_RANGE * SC_WALK_ONE)) {
        return false;
    }
    const int64_t at = (int64_t)row * squares->width + (int64_t)column, high = (int64_t)1 << 32;
    walk->leaf = squares->heads[at];
    walk->behind = 0;
    sc_walk_start_axis(walk, 0, (int64_t)x0, (int64_t)x1, 1);
    sc_walk_start_axis(walk, 1, (int64_t)y0, (int64_t)y1, squares->width);
    const int64_t lead = (walk->entry[0] + SC_WALK_ONE) * walk->run[1] -
                         (walk->entry[1] + SC_WALK_ONE) * walk->run[0];
    walk->all = walk->behind;
    walk->columns = 0;
    /* Steps change the lead by whole squares, so its fraction never affects its sign. */
    walk->state = (lead >> SC_WALK_BITS) * high + at;
    walk->step[0] += walk->run[1] * high;
    walk->step[1] -= walk->run[0] * high;
    return walk->leaf != SC_SQUARE_RIM;
}

/* Goes to the square's next leaf, or else to the next square. */
SC_INLINE void sc_walk_on(sc_walk *walk, const sc_squares *squares) {
    const uint32_t next = squares->links[walk->leaf].next;
    const int64_t steps = (((int64_t)next - 1) & walk->behind) >> 63, along_x = walk->state >> 63;
    walk->more = next | (uint32_t)walk->behind;
    walk->state += steps & (walk->step[1] + (along_x & (walk->step[0] - walk->step[1])));
    walk->columns -= steps & along_x;
    walk->behind -= steps;
    walk->leaf = next | (squares->heads[(uint32_t)walk->state] & (uint32_t)steps);
}

/* The share of the line at which it came into the present column or row. */
SC_INLINE float sc_walk_share(const sc_walk *walk, int axis) {
    const int64_t steps = axis == 0 ? walk->columns : walk->behind - walk->all - walk->columns;
    const float per_run = 1 / ((float)walk->run[axis] + 0x1p-20f);
    return (float)(walk->entry[axis] + steps * SC_WALK_ONE) * per_run;
}

/* Whether it has come to a closed square, from which it never goes on. */
SC_INLINE bool sc_walk_is_stuck(const sc_walk *walk) {
    return walk->leaf == SC_SQUARE_CROWDED || walk->leaf == SC_SQUARE_RIM;
}

/* Whether it has left all walls behind. */
SC_INLINE bool sc_walk_is_out(const sc_walk *walk, const sc_squares *squares) {
    return walk->leaf == SC_SQUARE_RIM && squares->strays == 0;
}

SC_INLINE bool sc_filter_ignores(const sc_filter *filter) {
    return filter && (filter->ignore[0] | filter->ignore[1]) != SC_NO_HANDLE;
}

/* A place beyond all others. */
#define SQUARES_NEVER 1e36f

/* See traverse_kernel.h and sight_kernel.h. */
#define TRAVERSE_ERROR 0x1p-19f
/* Wide vectors take the empty lanes too, which is cheaper than a branch on how many there are. */
#define TRAVERSE_WIDTH(used, all) (SC_LANES < 8 ? (used) : (all))

#define SC_KERNEL "scene/line/squares_kernel.h"
#include "base/simd/each_cpu.h"

#endif
