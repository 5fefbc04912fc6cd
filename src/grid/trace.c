/* What happens along one line: the line of fire, and the report of what stops sight. */
#include "grid/rules/line/line.h"
#include "grid/sight.h"

SC_SIZE_BEFORE_SPEED;

static sc_status trace_check(const sc_grid *grid, sc_cell viewer, sc_cell target,
                             const sc_fov_options *options, sc_query *query) {
    if (!grid) return SC_ERROR_NULL;
    SC_TRY(sc_query_make(grid, options, query));
    if (!sc_grid_holds(grid, viewer)) return SC_ERROR_VIEWER;
    return sc_grid_holds(grid, target) ? SC_OK : SC_ERROR_TARGET;
}

sc_status sc_line_of_fire_with(const sc_grid *grid, sc_cell from, sc_cell to,
                               const sc_fov_options *options, sc_cell *cells, size_t capacity,
                               size_t *count) {
    if (count) *count = 0;
    if (!count || (!cells && capacity > 0)) return SC_ERROR_NULL;
    sc_query query;
    SC_TRY(trace_check(grid, from, to, options, &query));
    if (!sc_rules[query.rule].nudged_line) return SC_ERROR_FIRE_RULE;
    if (query.radius < 2.0 * SC_MAX_SIDE || !query.cone.all_round || !query.walls)
        return SC_ERROR_FIRE_CLIP;
    sc_flight flight = {from, to, query.rule, INT32_MAX};
    if (sc_terrain_matters(grid, &query)) {
        const sc_terrain_report report = sc_terrain_trace(grid, from, to, &query);
        if (report.stop != SC_STOP_NOTHING) flight.last_step = report.steps;
    }
    *count = sc_fly(grid, &flight, NULL).count;
    if (*count > capacity) return SC_ERROR_BUFFER;
    sc_fly(grid, &flight, cells);
    return SC_OK;
}

sc_status sc_line_of_fire(const sc_grid *grid, sc_cell from, sc_cell to, sc_rule rule,
                          sc_cell *cells, size_t capacity, size_t *count) {
    sc_fov_options options = sc_default_options;
    options.rule = rule;
    return sc_line_of_fire_with(grid, from, to, &options, cells, capacity, count);
}

sc_status sc_trace(const sc_grid *grid, sc_cell viewer, sc_cell target,
                   const sc_fov_options *options, sc_line_report *report) {
    if (!report) return SC_ERROR_NULL;
    *report = (sc_line_report){.seen = false};
    sc_query query;
    SC_TRY(trace_check(grid, viewer, target, options, &query));
    const sc_terrain_report terrain = sc_terrain_trace(grid, viewer, target, &query);
    sc_line_report found = {.stop = terrain.stop, .cell = terrain.cell, .haze = terrain.haze};
    found.in_range = sc_query_in_range(&query, viewer, target);
    found.in_angle = sc_cone_has_cell(&query.cone, query.layout, viewer, target);
    /* The rays of a fan depend on the radius, so that stays unless the target is beyond it. */
    query.cone.all_round = true;
    if (!found.in_range) sc_query_set_radius(&query, grid, SC_UNLIMITED);
    const bool flat = sc_flat_los(grid, viewer, target, &query);
    if (!flat) {
        const sc_rule rule = sc_rules[query.rule].nudged_line ? query.rule : SC_RULE_SOLID;
        const sc_landing wall = sc_fly(grid, &(sc_flight){viewer, target, rule, INT32_MAX}, NULL);
        if (terrain.stop == SC_STOP_NOTHING || wall.steps <= terrain.steps) {
            found.stop = SC_STOP_WALL;
            found.cell = wall.cell;
        }
    }
    found.clear = found.stop == SC_STOP_NOTHING;
    found.seen = found.in_range && found.in_angle && found.clear;
    found.lowest = flat && found.in_range && found.in_angle ? terrain.lowest : SC_UNLIMITED;
    *report = found;
    return SC_OK;
}
