/* The `ray` rule: a cell is seen if no sample at distance 1, 2, ... from its centre toward the
 * viewer's falls in an opaque cell, the two end cells aside.
 *
 * A small radius uses a table: see sweep.h. For a large one, testing each cell would cost its cube.
 *
 * The samples lie on the line between the centres. So a line that touches no wall is clear, and one
 * that stays in walls for a whole unit is blocked. Only a line that clips a corner depends on where
 * its samples fall. An octant is scanned a row at a time, in beams of slopes. A run of walls takes
 * the blocked slopes out of a beam, and leaves a part on either side:
 *
 *        clear  : clipped | blocked | clipped :  clear
 *                :        |         |        :
 *                 +-------------------------+
 *                 |      a run of walls     |
 *                 +-------------------------+
 *
 * Each side of a beam lists its *clips*: the corners that jut into it. Only a cell behind one needs
 * a test, and only against those corners. */
#include "grid/rules/sampled/ray.h"

#include "grid/rules/sampled/sweep.h"
#include "grid/rules/sketch.h"

bool sc_ray_los(const sc_grid *grid, sc_cell viewer, sc_cell target, const sc_query *query) {
    (void)query;
    const sc_octant octant = sc_octant_of(grid, viewer, sc_octant_toward(viewer, target, false));
    const sc_ray ray = sc_ray_make(abs(target.x - viewer.x), abs(target.y - viewer.y));
    for (int32_t sample = ray.samples; sample > 0; sample--) {
        const sc_cell at = sc_ray_sample(&ray, sample);
        if (sc_octant_opaque(&octant, at.x, at.y)) return false;
    }
    return true;
}

/* Slopes are fixed-point numbers. Times a depth, one is off by less than 2^-27 of a cell, while a
 * line between centres that clips a corner does so by at least 2^-18. So a hair settles ties: a
 * beam holds a centre on its edge, and a line through a corner does not clip it. */
#define RAY_SHIFT 44
#define RAY_ONE ((int64_t)1 << RAY_SHIFT)
#define RAY_HAIR (RAY_ONE >> 22)

enum { RAY_LOW = 0, RAY_HIGH = 1 }; /* a beam's sides, and the clips that end their lists */

typedef struct ray_clip {
    sc_vec corner;  /* its column and depth */
    int64_t inmost; /* the slope to which it, or any clip before it, juts */
    int32_t before;
} ray_clip;

typedef struct ray_beam {
    int64_t low, high;
    int32_t clips[2]; /* the last of each side */
    int32_t depth;    /* the next row that it meets */
    int32_t used;     /* clips that were stored when it was put aside */
} ray_beam;

/* One octant's scan. Beams wait in the view's `scratch`, and clips are in its `spare`. */
typedef struct ray_scan {
    const sc_grid *grid;
    sc_cell viewer;
    sc_octant octant;
    sc_cell extent;             /* the last column and depth */
    const int32_t *half_widths; /* or NULL, if all of that is in range */
    sc_sketch *sketch;
    size_t waiting;
    int32_t used;
    sc_cell farthest; /* the greatest column and depth that a beam met */
} ray_scan;

SC_INLINE int64_t ray_slope(double slope) { return (int64_t)(slope * (double)RAY_ONE); }

/* The first column at or above a slope, and the last at or below it. */
SC_INLINE int32_t ray_column_from(int64_t slope, int32_t depth) {
    return (int32_t)((slope * depth + (RAY_ONE - RAY_HAIR)) >> RAY_SHIFT);
}

SC_INLINE int32_t ray_column_to(int64_t slope, int32_t depth) {
    return (int32_t)((slope * depth + RAY_HAIR) >> RAY_SHIFT);
}

/* The column in which a line enters a row, and that from which it leaves. */
SC_INLINE int32_t ray_column_entered(int64_t slope, int32_t depth) {
    return (int32_t)((slope * depth - (slope >> 1) + (RAY_ONE / 2 + RAY_HAIR)) >> RAY_SHIFT);
}

SC_INLINE int32_t ray_column_exited(int64_t slope, int32_t depth) {
    return (int32_t)((slope * depth + (slope >> 1) + (RAY_ONE / 2 - RAY_HAIR)) >> RAY_SHIFT);
}

/* Whether a cell's samples miss the beam's clips. Its line crosses a corner's column and row at two
 * distances from the cell, and a sample is in the wall if a whole number lies between them. They
 * are in units of 2^-32. One that is nearly whole is left to the exact test. */
SC_INLINE bool ray_passes_clips(const ray_scan *scan, const ray_beam *beam, int32_t column,
                                int32_t depth) {
    const ray_clip *clips = scan->sketch->view->spare.data;
    const double x = column, y = depth, length = sqrt(x * x + y * y) * 0x1p32;
    const double per_column = length / x, per_row = length / y;
    const uint32_t doubt = 1 << 14;
    bool passes = true;
    SC_UNROLL
    for (int32_t side = RAY_LOW; side <= RAY_HIGH; side++) {
        const int64_t inward = side == RAY_LOW ? 1 : -1;
        for (const ray_clip *clip = &clips[beam->clips[side]];
             inward * (clip->inmost * depth - column * RAY_ONE) > 0; clip = &clips[clip->before]) {
            const int64_t at_column = (int64_t)((x - clip->corner.x) * per_column) + doubt;
            const int64_t at_row = (int64_t)((y - clip->corner.y) * per_row) + doubt;
            if (SC_UNLIKELY((uint32_t)at_column < 2 * doubt || (uint32_t)at_row < 2 * doubt)) {
                return sc_ray_los(scan->grid, scan->viewer,
                                  sc_octant_cell(&scan->octant, column, depth), NULL);
            }
            passes &= inward * ((at_row >> 32) - (at_column >> 32)) <= 0;
        }
    }
    return passes;
}

/* Shows what is seen of the cells whose centres the beam holds, up to column `width`. */
SC_INLINE void ray_show(const ray_scan *scan, const ray_beam *beam, int32_t width) {
    const int32_t depth = beam->depth, first = ray_column_from(beam->low, depth);
    const int32_t last = SC_MIN(ray_column_to(beam->high, depth), width);
    if (first > last) return;
    const ray_clip *clips = scan->sketch->view->spare.data;
    const int32_t first_clear = ray_column_from(clips[beam->clips[RAY_LOW]].inmost, depth);
    const int32_t last_clear = ray_column_to(clips[beam->clips[RAY_HIGH]].inmost, depth);
    for (int32_t column = first; column <= last; column++) {
        const int32_t start = column;
        const bool clear = (column >= first_clear) & (column <= last_clear);
        if (clear) column = SC_MIN(last_clear, last);
        sc_sketch_add_if(scan->sketch, &scan->octant, depth, start, column,
                         clear || ray_passes_clips(scan, beam, column, depth));
    }
}

/* Lists a corner on one side of a beam. */
SC_INLINE void ray_add_clip(ray_scan *scan, ray_beam *beam, int32_t side, sc_vec corner) {
    ray_clip *clips = scan->sketch->view->spare.data;
    const int64_t slope = ray_slope(corner.x / corner.y), before = clips[beam->clips[side]].inmost;
    const int64_t inmost = side == RAY_LOW ? SC_MAX(slope, before) : SC_MIN(slope, before);
    clips[scan->used] = (ray_clip){corner, inmost, beam->clips[side]};
    beam->clips[side] = scan->used++;
}

/* At least the cosine of any line from this slope up to 1, and within 0.009 of it at this slope. */
SC_INLINE double ray_cosine_above(double slope) {
    const double square = slope * slope;
    return 1 - square * (0.42 - 0.129 * square);
}

/* Takes a beam past the walls in columns `first` to `last`. What passes below them is put aside for
 * the next row. A line that is in them for as much depth as its cosine is blocked. */
SC_INLINE sc_status ray_meet(ray_scan *scan, ray_beam *beam, int32_t first, int32_t last) {
    sc_view *view = scan->sketch->view;
    SC_TRY(sc_buffer_reserve(&view->scratch, &view->allocator, scan->waiting + 1, sizeof *beam));
    SC_TRY(sc_buffer_reserve(&view->spare, &view->allocator, (size_t)scan->used + 2,
                             sizeof(ray_clip)));
    const int32_t depth = beam->depth;
    const double left = first - 0.5, right = last + 0.5, near = depth - 0.5, far = depth + 0.5;

    /* Both ends of what is blocked are rounded inward. */
    const int64_t below = ray_slope(left / (far - ray_cosine_above(left / far))) + 1;
    if (below > beam->low) {
        ray_beam *part = (ray_beam *)view->scratch.data + scan->waiting++;
        *part = *beam;
        part->high = SC_MIN(beam->high, below);
        ray_add_clip(scan, part, RAY_HIGH, (sc_vec){left, far});
        part->depth++;
        part->used = scan->used;
    }
    double above = right / (near + ray_cosine_above(right / far));
    /* A line that enters the side of the wall just before the last has both walls to cross. */
    if (depth > 1 && last < depth && sc_octant_opaque(&scan->octant, last, depth - 1)) {
        above = SC_MAX(above, (right - 1) / (near - 1));
    }
    beam->low = SC_MAX(beam->low, ray_slope(above));
    if (beam->low < beam->high) ray_add_clip(scan, beam, RAY_LOW, (sc_vec){right, near});
    return SC_OK;
}

/* Follows a beam until none of it is left. */
SC_INLINE sc_status ray_follow(ray_scan *scan, ray_beam beam) {
    const sc_octant *octant = &scan->octant;
    for (; beam.depth <= scan->extent.y && beam.low < beam.high; beam.depth++) {
        const int32_t depth = beam.depth;
        int32_t width = scan->extent.x;
        if (scan->half_widths) width = SC_MIN(width, scan->half_widths[depth]);
        int32_t first = ray_column_entered(beam.low, depth);
        const int32_t last = SC_MIN(ray_column_exited(beam.high, depth), width);
        if (first > width) break;
        scan->farthest = (sc_cell){SC_MAX(scan->farthest.x, last), SC_MAX(scan->farthest.y, depth)};
        ray_show(scan, &beam, width);
        while (first <= last && !sc_octant_clear(octant, depth, first, last)) {
            const int32_t wall = sc_octant_find(octant, depth, first, last, 1, true);
            first = sc_octant_find(octant, depth, wall, last, 1, false);
            SC_TRY(ray_meet(scan, &beam, wall, first - 1));
        }
    }
    return SC_OK;
}

/* The beam that was put aside last goes first, so the clips after its own are no longer needed. */
SC_INLINE sc_status ray_scan_octant(ray_scan *scan, sc_slopes slopes) {
    sc_view *view = scan->sketch->view;
    ray_beam beam = {ray_slope(slopes.low), ray_slope(slopes.high), {RAY_LOW, RAY_HIGH}, 1, 2};
    for (;; beam = ((ray_beam *)view->scratch.data)[--scan->waiting]) {
        scan->used = beam.used;
        SC_TRY(ray_follow(scan, beam));
        if (scan->waiting == 0) break;
    }
    /* The window holds all that beams met, seen or not: see sc_rule_fov. */
    const sc_cell far = sc_octant_cell(&scan->octant, scan->farthest.x, scan->farthest.y);
    const sc_cell viewer = scan->viewer;
    scan->sketch->met =
        sc_rect_around(scan->sketch->met, (sc_rect){far.x - viewer.x, far.y - viewer.y, 1, 1});
    return SC_OK;
}

static SC_NOINLINE sc_status ray_scan_fov(const sc_grid *grid, sc_cell viewer,
                                          const sc_query *query, sc_view *view) {
    const sc_rect rect = sc_query_rect(grid, viewer, query);
    sc_sketch sketch = {.view = view};
    const int32_t *half_widths;
    SC_TRY(sc_sketch_range(&sketch, query, &half_widths));
    SC_TRY(sc_buffer_reserve(&view->spare, &view->allocator, 2, sizeof(ray_clip)));
    ray_clip *ends = view->spare.data;
    ends[RAY_LOW].inmost = 0;
    ends[RAY_HIGH].inmost = RAY_ONE;
    for (int32_t index = 0; index < SC_OCTANTS; index++) {
        const sc_octant octant = sc_octant_of(grid, viewer, index);
        const sc_slopes slopes = sc_octant_cone(&octant, &query->cone, (sc_slopes){0, 1});
        ray_scan scan = {.grid = grid,
                         .viewer = viewer,
                         .octant = octant,
                         .extent = sc_octant_extent(&octant, rect),
                         .half_widths = half_widths,
                         .sketch = &sketch};
        SC_TRY(ray_scan_octant(&scan, slopes));
    }
    return sc_sketch_finish(&sketch, grid, viewer, query);
}

enum { RAY_TABLE_REACH = 31 };

/* Lists an octant's cells by slope, and returns how many. The slopes are a Farey sequence, in which
 * each fraction follows from the two before it. */
static int32_t ray_list_targets(int32_t reach, sc_cell *targets) {
    int32_t count = 0;
    for (sc_cell slope = {0, 1}, next = {1, reach}; reach > 0;) {
        for (int32_t times = 1; times * slope.y <= reach; times++) {
            targets[count++] = (sc_cell){times * slope.x, times * slope.y};
        }
        if (slope.x == slope.y) break;
        const int32_t factor = (reach + slope.y) / next.y;
        const sc_cell after = {factor * next.x - slope.x, factor * next.y - slope.y};
        slope = next;
        next = after;
    }
    return count;
}

/* The view's table of the lines to all cells in reach, made if need be; NULL if memory ran out. */
static const sc_sweep *ray_table(sc_view *view, const sc_query *query) {
    const sc_sweep *kept = sc_sweep_kept(view, query, 0);
    if (SC_LIKELY(kept)) return kept;
    sc_cell targets[RAY_TABLE_REACH * (RAY_TABLE_REACH + 3) / 2];
    _Static_assert(SC_COUNT_OF(targets) <= (size_t)32 * SC_SWEEP_GROUPS, "a line for each target");
    const int32_t count = ray_list_targets(query->reach, targets), groups = (count + 31) / 32;
    double slopes[SC_SWEEP_GROUPS + 1];
    for (int32_t line = 0; line < count; line += 32) {
        slopes[line / 32] = (double)targets[line].x / targets[line].y;
    }
    slopes[groups] = 1;
    sc_sweep *table = sc_sweep_lay_out(view, query, 0, slopes, groups);
    if (!table) return NULL;

    for (int32_t line = 0; line < count; line++) {
        const sc_cell target = targets[line];
        const sc_ray ray = sc_ray_make(target.x, target.y);
        table->stretches[target.y][line / 32].ended |= 1u << line % 32;
        for (int32_t sample = 0; sample <= ray.samples; sample++) {
            const sc_cell at = sample == 0 ? target : sc_ray_sample(&ray, sample);
            for (int32_t octant = 0; octant < SC_OCTANTS; octant++) {
                sc_sweep_add(table, octant, line, at, sample == 0 ? table->showing : 0);
            }
        }
    }
    return table;
}

sc_status sc_ray_fov(const sc_grid *grid, sc_cell viewer, const sc_query *query, sc_view *view) {
    if (query->reach <= RAY_TABLE_REACH) {
        return sc_sweep_fov(grid, viewer, query, ray_table(view, query), view);
    }
    return ray_scan_fov(grid, viewer, query, view);
}
