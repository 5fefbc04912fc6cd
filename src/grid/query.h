/* Checked field-of-view options, and what each rule must provide. */
#ifndef SC_GRID_QUERY_H
#define SC_GRID_QUERY_H

#include "base/cone.h"
#include "grid/storage/grid.h"
#include "bits/view.h"

#include <stdlib.h>
#include <string.h>

/* Options in the form that the rules use. It suits any viewer on the grid that it was made for. */
typedef struct sc_query {
    sc_rule rule;
    sc_shape shape; /* on hexes a square, which is a sextant's own measure and holds all in range */
    sc_shape haze_shape; /* measures a line through haze: as asked, even if the range is narrowed */
    sc_layout layout;
    bool walls;
    int32_t reach; /* no cell in range is farther than this along x or y, or in steps, nor is any on
                      the map */
    int64_t limit; /* a cell is in range if its sc_measure is at most this */
    double radius, step;
    sc_cone cone;
    sc_gaze gaze;
} sc_query;

/* Distance as a whole number: for a circle, its square. */
SC_INLINE int64_t sc_measure(sc_shape shape, int32_t dx, int32_t dy) {
    if (shape == SC_SHAPE_CIRCLE) return (int64_t)dx * dx + (int64_t)dy * dy;
    return shape == SC_SHAPE_SQUARE ? SC_MAX(abs(dx), abs(dy)) : abs(dx) + abs(dy);
}

/* The whole part of the exact square of `radius`, which is below 2^20. */
int64_t sc_floor_of_square(double radius);

SC_INLINE sc_status sc_options_check(const sc_fov_options *options) {
    if (SC_UNLIKELY(!(options->radius >= 0))) return SC_ERROR_RADIUS;
    if (SC_UNLIKELY(options->radii)) return SC_ERROR_RADII; /* a batch takes them out first */
    if (SC_UNLIKELY((unsigned)options->rule >= SC_RULE_COUNT)) return SC_ERROR_RULE;
    if (SC_UNLIKELY((unsigned)options->shape >= SC_SHAPE_COUNT)) return SC_ERROR_SHAPE;
    if (options->step != SC_STEP_AUTO && !(options->step >= 0.0001 && options->step <= 360)) {
        return SC_ERROR_STEP;
    }
    return sc_cone_check(options->facing, options->angle);
}

extern const sc_fov_options sc_default_options;

/* What hexes refuse. */
SC_INLINE sc_status sc_layout_check(sc_layout layout, sc_rule rule, sc_shape shape) {
    if (SC_LIKELY(!sc_is_hex(layout))) return SC_OK;
    if (rule != SC_RULE_SYMMETRIC) return SC_ERROR_HEX_RULE;
    return shape == SC_SHAPE_CIRCLE ? SC_OK : SC_ERROR_HEX_SHAPE;
}

/* Whether the heights and the acuity are all 1, which needs no check and no rounding. */
SC_INLINE bool sc_options_gaze_plainly(const sc_fov_options *options) {
    const uint64_t one = sc_double_bits(1);
    return sc_double_bits(options->eye_height) == one &&
           sc_double_bits(options->target_height) == one && sc_double_bits(options->acuity) == one;
}

/* Whether the options have this rule, and the defaults for all but the radius, shape and walls.
 * That is the usual call, and this one test replaces most of its checks. */
SC_INLINE bool sc_options_plain(const sc_fov_options *options, sc_rule rule) {
    /* A new option stops the strict build here, since this list lacks it. Compare it below, so that
     * no shortcut is taken with it, and then check and copy it in sc_query_make. */
    const sc_fov_options plain = {options->radius,
                                  360,
                                  {1, 0},
                                  SC_STEP_AUTO,
                                  rule,
                                  options->shape,
                                  options->walls,
                                  NULL,
                                  1,
                                  1,
                                  1};
    /* A comparison and its branch run as one operation, which is less than merging them takes. */
    return sc_double_bits(options->angle) == sc_double_bits(plain.angle) &&
           sc_double_bits(options->facing.x) == sc_double_bits(plain.facing.x) &&
           sc_double_bits(options->facing.y) == sc_double_bits(plain.facing.y) &&
           sc_double_bits(options->step) == sc_double_bits(plain.step) &&
           sc_options_gaze_plainly(options) && options->rule == plain.rule &&
           options->radii == plain.radii;
}

/* Gives a query that has its shape a radius, which is 0 or more. */
SC_INLINE void sc_query_set_radius(sc_query *query, const sc_grid *grid, double radius) {
    radius = SC_MIN(radius, 2.0 * SC_MAX_SIDE);
    const int32_t whole = (int32_t)radius;
    const int32_t across = SC_UNLIKELY(sc_is_hex(grid->layout)) ? grid->width + grid->height - 1
                                                                : SC_MAX(grid->width, grid->height);
    query->reach = SC_MIN(whole, across - 1);
    query->limit = query->shape != SC_SHAPE_CIRCLE ? whole
                   : whole == radius               ? (int64_t)whole * whole
                                                   : sc_floor_of_square(radius);
    query->radius = radius;
}

/* Checks `options`, which may be NULL. */
SC_INLINE sc_status sc_query_make(const sc_grid *grid, const sc_fov_options *options,
                                  sc_query *query) {
    if (!options) options = &sc_default_options;
    SC_TRY(sc_options_check(options));
    SC_TRY(sc_layout_check(grid->layout, options->rule, options->shape));
    query->gaze = (sc_gaze){SC_HEIGHT_UNITS, SC_HEIGHT_UNITS, SC_HAZE_UNITS};
    if (!sc_options_gaze_plainly(options)) {
        SC_TRY(sc_gaze_check(options->eye_height, options->target_height, options->acuity,
                             !grid->terrain.present));
        query->gaze = sc_gaze_of(options->eye_height, options->target_height, options->acuity);
    }
    query->rule = options->rule;
    query->shape = sc_is_hex(grid->layout) ? SC_SHAPE_SQUARE : options->shape;
    query->haze_shape = query->shape;
    query->layout = grid->layout;
    query->walls = options->walls;
    sc_query_set_radius(query, grid, options->radius);
    query->step = options->step;
    query->cone = sc_cone_make(options->facing, options->angle);
    return SC_OK;
}

SC_INLINE bool sc_query_in_range(const sc_query *query, sc_cell from, sc_cell to) {
    return (SC_UNLIKELY(sc_is_hex(query->layout))
                ? sc_hex_steps(query->layout, from, to)
                : sc_measure(query->shape, to.x - from.x, to.y - from.y)) <= query->limit;
}

SC_INLINE bool sc_cone_has_cell(const sc_cone *cone, sc_layout layout, sc_cell from, sc_cell to) {
    const sc_vec direction = sc_layout_direction(layout, from, to);
    return sc_cone_has(cone, direction.x, direction.y);
}

/* Whether a cell is within the radius and the cone. */
SC_INLINE bool sc_query_covers(const sc_query *query, sc_cell from, sc_cell to) {
    return sc_query_in_range(query, from, to) &&
           (query->cone.all_round || sc_cone_has_cell(&query->cone, query->layout, from, to));
}

/* The largest |dx| that is in range at `dy`, or -1 if there is none. On hexes it is a bound. */
SC_INLINE int32_t sc_query_half_width(const sc_query *query, int32_t dy) {
    const int64_t left = query->limit - sc_measure(query->shape, 0, dy);
    if (left < 0) return -1;
    /* Below 2^52 a rounded square root never reaches the next whole number. */
    if (query->shape == SC_SHAPE_CIRCLE) return (int32_t)sqrt((double)left);
    return (int32_t)(query->shape == SC_SHAPE_SQUARE ? query->limit : left);
}

/* The cells of the map within reach of the viewer. */
SC_INLINE sc_rect sc_query_rect(const sc_grid *grid, sc_cell viewer, const sc_query *query) {
    const int32_t side = 2 * query->reach + 1;
    return sc_rect_overlap((sc_rect){viewer.x - query->reach, viewer.y - query->reach, side, side},
                           (sc_rect){0, 0, grid->width, grid->height});
}

/* The last step of a field of view. It drops what is off the map, out of range, outside the cone or
 * an unwanted wall, and adds the viewer. The window holds the viewer, and overhangs the map by less
 * than SC_GRID_PAD - 32 cells. On failure the view is empty. */
sc_status sc_view_cut(sc_view *view, const sc_grid *grid, sc_cell viewer, const sc_query *query);

/* The part of that which drops cells off the map. */
void sc_view_cut_to_map(sc_view *view, const sc_grid *grid);

/* The part of that for a view whose cells are all on the map and in range. */
void sc_view_cut_to_sight(sc_view *view, const sc_grid *grid, sc_cell viewer,
                          const sc_query *query);

/* The part of that for a cone which is not all round. It adds the viewer too. */
void sc_view_cut_to_cone(sc_view *view, const sc_grid *grid, sc_cell viewer, const sc_cone *cone);

/* The part of that for unwanted walls. It adds the viewer too. */
void sc_view_cut_walls(sc_view *view, const sc_grid *grid, sc_cell viewer);

/* A rule has two functions. Its field of view begins the view, adds what the rule sees and any more
 * out of range or cone that is convenient, and ends with the cut above. A far view must depend only
 * on the cells around its window, for that is how worlds tell which edits matter. Its line of sight
 * answers for a target that is in range, in the cone, and not the viewer's cell or an unwanted
 * wall. */
typedef sc_status sc_rule_fov(const sc_grid *grid, sc_cell viewer, const sc_query *query,
                              sc_view *view);
typedef bool sc_rule_los(const sc_grid *grid, sc_cell viewer, sc_cell target,
                         const sc_query *query);

sc_rule_fov sc_beam_fov, sc_permissive_fov, sc_ray_fov, sc_fan_fov, sc_hex_fov;
sc_rule_los sc_beam_los, sc_permissive_los, sc_ray_los, sc_fan_los, sc_hex_los;

#endif
