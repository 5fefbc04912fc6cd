/* The `fan` rule: rays leave the viewer's centre at 0, step, 2 step, ... degrees, and each shows
 * the cells under its samples at distance 0, 1, 2, ..., up to and including the first opaque one.
 *
 * Most views use a table: see sweep.h. For the rest, and for a line of sight, an octant is scanned
 * a row at a time, in *bundles* of neighbouring rays. A ray has one or two samples in each row, and
 * the columns of its first and its last both grow with its angle. So a run of walls stops a range
 * of rays, and leaves a bundle on either side.
 *
 * Where rays are at most 0.4 apart, the first samples of two neighbours are at most 0.4 cos + sin
 * apart along the row, which is below 1. So a bundle shows every column between its outer rays, and
 * costs the same however many it holds. Where they are farther apart, each goes alone. */
#include "grid/rules/sampled/fan.h"

#include "grid/rules/sampled/sweep.h"
#include "grid/rules/sketch.h"

#define FAN_RADIAN (180 / SC_PI) /* in degrees */

/* A large step of the scan. Views and lines share one copy where size matters most. */
#ifdef SC_SMALL_MODULE
#define FAN_SHARED static
#else
#define FAN_SHARED SC_INLINE
#endif

/* The square of the distance to the farthest cell of the map that is in range. */
static int64_t fan_farthest(const sc_grid *grid, sc_cell viewer, const sc_query *query) {
    const int32_t across = SC_MAX(viewer.x, grid->width - 1 - viewer.x);
    const int32_t down = SC_MAX(viewer.y, grid->height - 1 - viewer.y);
    const int32_t longer = SC_MAX(across, down), shorter = SC_MIN(across, down);
    if (sc_measure(query->shape, longer, shorter) <= query->limit) {
        return sc_measure(SC_SHAPE_CIRCLE, longer, shorter);
    }
    int64_t farthest = 0;
    for (int32_t x = SC_MIN(longer, query->reach); x >= 0; x--) {
        const int32_t half_width = sc_query_half_width(query, x), y = SC_MIN(half_width, shorter);
        farthest = SC_MAX(farthest, sc_measure(SC_SHAPE_CIRCLE, x, y));
        /* Squares and diamonds reach farthest at a corner, which the first column holds. */
        if (query->shape != SC_SHAPE_CIRCLE || farthest == query->limit) break;
        if (y == shorter || y >= x) break;
    }
    return farthest;
}

static sc_fan fan_make(const sc_grid *grid, sc_cell viewer, const sc_query *query) {
    sc_fan fan = {query->step, 0, false, true};
    if (fan.step == SC_STEP_AUTO) {
        const double degrees = 0.4 * FAN_RADIAN;
        const double farthest = sqrt((double)fan_farthest(grid, viewer, query));
        fan.step = farthest > degrees ? degrees / farthest : 1;
        fan.steady = fan.step == 1 || query->reach < SC_MAX(grid->width, grid->height) / 2;
    }
    fan.count = (int32_t)lrint(360 / fan.step);
    fan.even = 360.0 / fan.count == fan.step;
    if (!fan.even && fan.count * fan.step < 360) fan.count++;
    return fan;
}

/* The angle whose tangent is `z`, from 0 to 1, in degrees and good to FAN_DOUBT. It only says where
 * to start looking for a ray. The polynomial is Abramowitz and Stegun's 4.4.49. */
#define FAN_DOUBT 0.001
SC_INLINE double fan_rough_angle(double z) {
    const double w = z * z;
    return z * FAN_RADIAN *
           (0.9998660 - 0.3302995 * w + w * w * (0.1801410 - 0.0851330 * w + 0.0208351 * w * w));
}

/* One octant's scan. Its rays are numbered from its axis outward. */
typedef struct fan_scan {
    sc_octant octant;
    const sc_fan *fan;
    sc_fan_octant rays;
    double first_angle, per_degree; /* from the axis to ray 0; rays in a degree */
    int64_t dense;                  /* up to this distance, no cell slips between two rays */
    sc_cell extent;                 /* the last column and depth; for a line, its target */
    sc_sketch *sketch;              /* the rest is for a field of view alone */
    const int32_t *half_widths;     /* or NULL, if all is in range */
    bool coned;
    sc_slopes cone;
} fan_scan;

/* Distances and a ray's measures are in units of 2^-32, and those are good to 2 units. */
#define FAN_ONE ((int64_t)1 << 32)

typedef struct fan_ray {
    int64_t sine, secant;
    int32_t number;
} fan_ray;

/* The rays `low` to `high` of an octant, none of which has stopped before the row at `depth`. */
typedef struct fan_bundle {
    fan_ray low, high;
    int32_t depth, octant;
} fan_bundle;

FAN_SHARED fan_scan fan_scan_of(const sc_grid *grid, sc_cell viewer, const sc_query *query,
                                const sc_fan *fan, int32_t index) {
    const sc_fan_octant rays = sc_fan_octant_of(fan, index);
    return (fan_scan){.octant = sc_octant_of(grid, viewer, index),
                      .fan = fan,
                      .rays = rays,
                      .first_angle = fabs(sc_fan_angle(fan, rays.first) - rays.axis),
                      .per_degree = 1 / fan->step,
                      .dense = query->step == SC_STEP_AUTO
                                   ? INT64_MAX
                                   : (int64_t)(0.4 * FAN_RADIAN * 0x1p32 / fan->step)};
}

/* Six terms of Taylor's series are within a unit, and much quicker than the rule's own sine. */
FAN_SHARED fan_ray fan_ray_of(const fan_scan *scan, int32_t number) {
    const double x = (scan->first_angle + number * scan->fan->step) * (1 / FAN_RADIAN);
    const double z = x * x, z2 = z * z;
    const double sine = (1 - z * (1.0 / 6)) + z2 * ((1.0 / 120 - z * (1.0 / 5040)) +
                                                    z2 * (1.0 / 362880 - z * (1.0 / 39916800)));
    const double cosine = (1 - z * (1.0 / 2)) + z2 * ((1.0 / 24 - z * (1.0 / 720)) +
                                                      z2 * (1.0 / 40320 - z * (1.0 / 3628800)));
    return (fan_ray){(int64_t)(x * 0x1p32 * sine), (int64_t)(0x1p32 / cosine), number};
}

/* The same as fan_column, by the rule's own arithmetic. */
static SC_NOINLINE int32_t fan_exact_column(const fan_scan *scan, int32_t number, int32_t depth,
                                            bool last) {
    const sc_vec way = sc_fan_folded(scan->fan, scan->rays, number);
    const double border = depth - 0.5 + last;
    const int32_t nearest = (int32_t)(border / way.y + 0.5);
    return sc_fan_round(way.x * (nearest + (way.y * nearest <= border) - last));
}

/* The column of a ray's first sample in a row, or of its `last`. Fixed point is off by less than
 * 2^-14, so it decides unless the sample is that near the border of a row or a column. */
SC_INLINE int32_t fan_column(const fan_scan *scan, const fan_ray *ray, int32_t depth, bool last) {
    const uint32_t doubt = 1 << 18;
    const int64_t border = ray->secant * (depth + last) - (ray->secant >> 1) + doubt;
    const int64_t column = ray->sine * ((border >> 32) + !last) + (FAN_ONE / 2 + doubt);
    if (SC_LIKELY((uint32_t)border >= 2 * doubt && (uint32_t)column >= 2 * doubt)) {
        return (int32_t)(column >> 32);
    }
    return fan_exact_column(scan, ray->number, depth, last);
}

SC_INLINE double fan_slope(const fan_ray *ray) {
    return (double)ray->sine * (double)ray->secant * 0x1p-64;
}

/* The number of the last ray that may be at or below this slope, and of the first that may be at or
 * above it. Either may be out of the octant. The 16 keeps what is truncated positive. */
SC_INLINE int32_t fan_last_below(const fan_scan *scan, double slope) {
    const double angle = slope < 1 ? fan_rough_angle(slope) : 45;
    return (int32_t)((angle + FAN_DOUBT - scan->first_angle) * scan->per_degree + 16) - 16;
}

SC_INLINE int32_t fan_first_above(const fan_scan *scan, double slope) {
    const double angle = fan_rough_angle(SC_MIN(slope, 1));
    return (int32_t)((angle - FAN_DOUBT - scan->first_angle) * scan->per_degree + 16) - 15;
}

/* The squares of the slopes at which the samples at `distance` reach a column's border, and a
 * row's. */
SC_INLINE double fan_square_at_column(double distance, double x) {
    return x * x / SC_MAX(distance * distance - x * x, 1e-9);
}

SC_INLINE double fan_square_at_row(double distance, double y) {
    return (distance * distance - y * y) / (y * y);
}

/* Keeps the rays whose samples in the bundle's row all lie before `column`, as its lowest ray's do.
 * Only the two distances on either side of that cell's far corner can decide. */
FAN_SHARED void fan_keep_before(const fan_scan *scan, fan_bundle *bundle, int32_t column) {
    const double x = column - 0.5, y = bundle->depth + 0.5, inside = (int32_t)sqrt(x * x + y * y);
    const double by_column = fan_square_at_column(inside, x),
                 by_row = fan_square_at_row(inside + 1, y);
    int32_t number = fan_last_below(scan, sqrt(SC_MIN(by_column, by_row)));
    for (number = SC_MIN(number, bundle->high.number); number > bundle->low.number; number--) {
        bundle->high = fan_ray_of(scan, number);
        if (fan_column(scan, &bundle->high, bundle->depth, true) < column) return;
    }
    bundle->high = bundle->low;
}

/* The same for those that lie after `column`, as its highest ray's do, by the near corner. */
FAN_SHARED void fan_keep_after(const fan_scan *scan, fan_bundle *bundle, int32_t column) {
    const double x = column + 0.5, y = bundle->depth - 0.5, inside = (int32_t)sqrt(x * x + y * y);
    const double by_column = fan_square_at_column(inside + 1, x),
                 by_row = fan_square_at_row(inside, y);
    int32_t number = fan_first_above(scan, sqrt(SC_MAX(by_column, by_row)));
    for (number = SC_MAX(number, bundle->low.number); number < bundle->high.number; number++) {
        bundle->low = fan_ray_of(scan, number);
        if (fan_column(scan, &bundle->low, bundle->depth, false) > column) return;
    }
    bundle->low = bundle->high;
}

/* The first row from `depth` on, before `end`, in which these slopes touch a wall, or with `whole`
 * nothing but walls; otherwise `end`. They are less than 32 columns wide. */
SC_INLINE int32_t fan_find_row(const sc_octant *octant, sc_slopes slopes, int32_t depth,
                               int32_t end, bool whole) {
    const int64_t one = (int64_t)1 << 32, low = (int64_t)(slopes.low * 0x1p32) - 1,
                  high = (int64_t)(slopes.high * 0x1p32) + 2;
    for (; depth < end; depth++) {
        const int32_t first = (int32_t)((low * (2 * depth - 1) + one) >> 33);
        const int32_t last = (int32_t)((high * (2 * depth + 1) + one) >> 33);
        const uint32_t walls = sc_bitmap_bits(
            octant->plane, octant->viewer.x + (octant->column_sign > 0 ? first : -last),
            octant->viewer.y + octant->depth_sign * depth);
        if (((whole ? ~walls : walls) << (31 - (last - first)) == 0) == whole) break;
    }
    return depth;
}

enum { FAN_ARRIVED = -1, FAN_CONE_MARGIN = 3 };

/* Takes a bundle on until it meets walls or must be halved. Returns how many parts it leaves, or
 * FAN_ARRIVED if it has shown a line's target. */
FAN_SHARED int32_t fan_advance(const fan_scan *scan, fan_bundle bundle, bool line,
                               fan_bundle parts[2]) {
    for (; bundle.depth <= scan->extent.y; bundle.depth++) {
        if (line) {
            const double doubt = 0x1p-29;
            const sc_slopes slopes = {fan_slope(&bundle.low) - doubt,
                                      fan_slope(&bundle.high) + doubt};
            bundle.depth = fan_find_row(&scan->octant, slopes, bundle.depth, scan->extent.y, false);
        }
        const int32_t depth = bundle.depth;
        if ((depth + 1) * bundle.high.secant > scan->dense &&
            bundle.low.number < bundle.high.number) {
            const int32_t middle = (bundle.low.number + bundle.high.number) / 2;
            parts[0] = (fan_bundle){bundle.low, fan_ray_of(scan, middle), depth, bundle.octant};
            parts[1] =
                (fan_bundle){fan_ray_of(scan, middle + 1), bundle.high, depth, bundle.octant};
            return 2;
        }
        int32_t first = fan_column(scan, &bundle.low, depth, false);
        int32_t last = SC_MIN(fan_column(scan, &bundle.high, depth, true), scan->extent.x);
        if (!line && scan->coned) {
            /* A ray that is this far from the cone shows nothing in it from here on. */
            first = SC_MAX(first, (int32_t)(scan->cone.low * depth) - FAN_CONE_MARGIN);
            last = SC_MIN(last, (int32_t)(scan->cone.high * depth) + FAN_CONE_MARGIN);
        }
        if (!line && scan->half_widths) last = SC_MIN(last, scan->half_widths[depth]);
        if (first > last) return 0;
        const bool arrives = line && depth == scan->extent.y;
        if (sc_octant_clear(&scan->octant, depth, first, last)) {
            if (!line) sc_sketch_add(scan->sketch, &scan->octant, depth, first, last);
            if (arrives && last == scan->extent.x) return FAN_ARRIVED;
            continue;
        }
        const int32_t wall = sc_octant_find(&scan->octant, depth, first, last, 1, true);
        const int32_t end = sc_octant_find(&scan->octant, depth, wall, last, 1, false) - 1;
        const int32_t high_first = fan_column(scan, &bundle.high, depth, false);
        const int32_t shown = end - ((end > high_first) & (wall < end));
        if (!line) sc_sketch_add(scan->sketch, &scan->octant, depth, first, shown);
        if (arrives && shown == scan->extent.x) return FAN_ARRIVED;
        int32_t count = 0;
        if (wall > first && fan_column(scan, &bundle.low, depth, true) < wall) {
            parts[count] = bundle;
            fan_keep_before(scan, &parts[count], wall);
            parts[count++].depth++;
        }
        if (high_first > end && end < last) {
            parts[count] = bundle;
            fan_keep_after(scan, &parts[count++], end);
        }
        return count;
    }
    return 0;
}

/* Whether rays `low` to `high`, as far as the octant has them, show a line's target if they are
 * scanned from `depth` on. The smaller part goes first, so few wait. */
SC_INLINE bool fan_rays_arrive(const fan_scan *scan, int32_t low, int32_t high, int32_t depth) {
    low = SC_MAX(low, 0);
    high = SC_MIN(high, scan->rays.count - 1);
    if (low > high) return false;
    fan_bundle waiting[24]; /* one for each halving of at most 450,000 rays */
    waiting[0] = (fan_bundle){fan_ray_of(scan, low), fan_ray_of(scan, high), depth, 0};
    for (int32_t count = 1; count > 0;) {
        fan_bundle *top = &waiting[--count];
        const int32_t parts = fan_advance(scan, *top, true, top);
        if (parts == FAN_ARRIVED) return true;
        if (parts == 2 &&
            top[0].high.number - top[0].low.number < top[1].high.number - top[1].low.number) {
            const fan_bundle smaller = top[0];
            top[0] = top[1];
            top[1] = smaller;
        }
        count += parts;
    }
    return false;
}

/* The bundles of all octants take turns. Finding a part's outer ray is one long chain of
 * arithmetic, and the processor finishes it while it goes on with the next bundles. */
static SC_NOINLINE sc_status fan_scan_fov(const sc_grid *grid, sc_cell viewer,
                                          const sc_query *query, const sc_fan *fan, sc_view *view) {
    const sc_rect rect = sc_query_rect(grid, viewer, query);
    sc_sketch sketch = {.view = view};
    const int32_t *half_widths;
    SC_TRY(sc_sketch_range(&sketch, query, &half_widths));
    sc_buffer *now = &view->scratch, *next = &view->spare;
    SC_TRY(sc_buffer_reserve(now, &view->allocator, SC_OCTANTS, sizeof(fan_bundle)));
    fan_scan scans[SC_OCTANTS];
    size_t count = 0;
    for (int32_t index = 0; index < SC_OCTANTS; index++) {
        fan_scan *scan = &scans[index];
        *scan = fan_scan_of(grid, viewer, query, fan, index);
        scan->extent = sc_octant_extent(&scan->octant, rect);
        scan->sketch = &sketch;
        scan->half_widths = half_widths;
        scan->coned = !query->cone.all_round;
        scan->cone = sc_octant_cone(&scan->octant, &query->cone, (sc_slopes){0, 1});
        if (scan->cone.low > scan->cone.high || scan->rays.count == 0) continue;
        ((fan_bundle *)now->data)[count++] =
            (fan_bundle){fan_ray_of(scan, 0), fan_ray_of(scan, scan->rays.count - 1), 1, index};
    }
    while (count > 0) {
        SC_TRY(sc_reserve_ahead(next, &view->allocator, 2 * count, sizeof(fan_bundle)));
        const fan_bundle *bundles = now->data;
        fan_bundle *parts = next->data;
        for (size_t i = 0; i < count; i++) {
            parts += fan_advance(&scans[bundles[i].octant], bundles[i], false, parts);
        }
        count = (size_t)(parts - (fan_bundle *)next->data);
        sc_buffer *const done = now;
        now = next;
        next = done;
    }
    return sc_sketch_finish(&sketch, grid, viewer, query);
}

enum { FAN_TABLE_RAYS = (32 * SC_SWEEP_GROUPS - 1) * SC_OCTANTS }; /* a table holds fewer */

static void fan_trace(sc_sweep *table, sc_vec way, int32_t octant, int32_t line) {
    for (int32_t distance = 1;; distance++) {
        const sc_cell at = {sc_fan_round(way.x * distance), sc_fan_round(way.y * distance)};
        if (at.y > table->reach) return;
        sc_sweep_add(table, octant, line, at, 0);
    }
}

/* The view's table of the fan's rays, made if need be; NULL if memory ran out. Line i of an octant
 * is the ray that is i to i + 1 steps from the octant's axis. */
static const sc_sweep *fan_table(sc_view *view, const sc_query *query, const sc_fan *fan) {
    const sc_sweep *kept = sc_sweep_kept(view, query, fan->step);
    if (SC_LIKELY(kept)) return kept;
    const int32_t groups = (int32_t)(45 / fan->step + 1e-6) / 32 + 1;
    double slopes[SC_SWEEP_GROUPS + 1];
    for (int32_t group = 0; group <= groups; group++) {
        const sc_vec way = sc_facing_from_degrees(SC_MIN(32 * group * fan->step, 45));
        slopes[group] = way.y / way.x;
    }
    sc_sweep *table = sc_sweep_lay_out(view, query, fan->step, slopes, groups);
    if (!table) return NULL;

    for (int32_t octant = 0; octant < SC_OCTANTS; octant++) {
        const sc_fan_octant rays = sc_fan_octant_of(fan, octant);
        for (int32_t line = 0; line < rays.count; line++) {
            fan_trace(table, sc_fan_folded(fan, rays, line), octant, line);
        }
    }
    return table;
}

sc_status sc_fan_fov(const sc_grid *grid, sc_cell viewer, const sc_query *query, sc_view *view) {
    const sc_fan fan = fan_make(grid, viewer, query);
    if (fan.steady && query->reach <= SC_SWEEP_REACH && fan.count < FAN_TABLE_RAYS) {
        return sc_sweep_fov(grid, viewer, query, fan_table(view, query, &fan), view);
    }
    return fan_scan_fov(grid, viewer, query, &fan, view);
}

/* Most lines meet either no wall or a row of nothing else, and need no ray worked out. */
static bool fan_octant_los(const sc_grid *grid, sc_cell viewer, const sc_query *query,
                           int32_t index, sc_cell target) {
    const sc_octant octant = sc_octant_of(grid, viewer, index);
    const sc_slopes slopes = {SC_MAX(target.x - 0.5, 0) / (target.y + 0.5),
                              SC_MIN((target.x + 0.5) / (target.y - 0.5), 1)};
    const int32_t depth = fan_find_row(&octant, slopes, 1, target.y, false);
    if (fan_find_row(&octant, slopes, depth, target.y, true) < target.y) return false;
    if (depth == target.y && query->step == SC_STEP_AUTO && target.x > 0 && target.x < target.y)
        return true;
    const sc_fan fan = fan_make(grid, viewer, query);
    fan_scan scan = fan_scan_of(grid, viewer, query, &fan, index);
    scan.extent = target;
    return fan_rays_arrive(&scan, fan_first_above(&scan, slopes.low),
                           fan_last_below(&scan, slopes.high), depth);
}

/* A cell on an axis or a diagonal lies in two octants. */
bool sc_fan_los(const sc_grid *grid, sc_cell viewer, sc_cell target, const sc_query *query) {
    const bool turned = sc_major_plane(viewer, target);
    const sc_cell to = sc_octant_place(viewer, target, turned);
    const int32_t index = sc_octant_toward(viewer, target, turned);
    if (fan_octant_los(grid, viewer, query, index, to)) return true;
    if (to.x > 0 && to.x < to.y) return false;
    const int32_t other =
        to.x == 0 ? index ^ SC_OCTANT_LEFT : sc_octant_toward(viewer, target, !turned);
    return fan_octant_los(grid, viewer, query, other, to);
}
