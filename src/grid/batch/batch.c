/* The checks that all batches share, and their estimates of cost. */
#include "grid/batch/batch.h"

#include <string.h>

/* Bad radii count for nothing here: they are refused later, with their index. */
static double batch_largest_radius(const sc_batch *batch) {
    double largest = 0;
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->radii[i] > largest) largest = batch->radii[i];
    }
    return largest;
}

sc_status sc_batch_begin(sc_batch *batch, const sc_fov_options *options) {
    if (!batch->workspace) return SC_ERROR_NULL;
    batch->workspace->bad_index = SC_NO_INDEX;
    if (!batch->grid || (!batch->viewers && batch->count > 0)) return SC_ERROR_NULL;
    sc_fov_options used = options ? *options : sc_default_options;
    if (batch->facings) used.facing = sc_default_options.facing;
    batch->angle = used.angle;
    batch->radii = used.radii;
    used.radii = NULL;
    if (batch->radii) used.radius = batch_largest_radius(batch);
    return sc_query_make(batch->grid, &used, &batch->query);
}

SC_INLINE sc_status batch_check_radius(double radius, int32_t window_side) {
    if (!(radius >= 0)) return SC_ERROR_RADIUS;
    return window_side > 0 && 2 * radius >= window_side + 1 ? SC_ERROR_WINDOW : SC_OK;
}

SC_INLINE sc_status batch_check_element(const sc_batch *batch, size_t i) {
    if (batch->radii) SC_TRY(batch_check_radius(batch->radii[i], batch->window_side));
    if (batch->facings) SC_TRY(sc_cone_check(batch->facings[i], batch->angle));
    if (!sc_grid_holds(batch->grid, batch->viewers[i])) return SC_ERROR_VIEWER;
    if (batch->targets && !sc_grid_holds(batch->grid, batch->targets[i])) return SC_ERROR_TARGET;
    return SC_OK;
}

sc_status sc_batch_check(const sc_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        const sc_status status = batch_check_element(batch, i);
        if (SC_UNLIKELY(status != SC_OK)) {
            batch->workspace->bad_index = i;
            return status;
        }
    }
    return SC_OK;
}

sc_status sc_batch_end(sc_status status, void *output, size_t count, size_t size) {
    if (status != SC_OK && output) memset(output, 0, count * size);
    return status;
}

/* Walls end most sight long before a large radius does. */
static double batch_usual_reach(const sc_query *query) { return SC_MIN(query->reach, 1024); }

static double batch_flat_view_cost(const sc_grid *grid, const sc_query *query) {
    const double reach = batch_usual_reach(query);
    if (!sc_rules[query->rule].shadowcast) return 100 + 100 * reach;
    return 40 + reach * (grid->cpu == SC_CPU_PORTABLE ? 40 : SC_MIN(0.8 * reach, 40));
}

static double batch_flat_line_cost(const sc_grid *grid, const sc_query *query) {
    const double reach = SC_MIN(query->reach, 128);
    if (!sc_query_rule(query)->nudged_line) return 30 + reach;
    return grid->cpu == SC_CPU_PORTABLE ? 20 + reach / 4 : 3 + reach / 16;
}

/* Terrain is read at every cell in range, however little of it shows. */
double sc_view_cost(const sc_grid *grid, const sc_query *query) {
    const double flat = batch_flat_view_cost(grid, query);
    if (!sc_terrain_matters(grid, query)) return flat;
    const double side = 2.0 * query->reach + 1;
    const double cells = SC_MIN(side, grid->width) * SC_MIN(side, grid->height);
    return flat + 200 + cells * (grid->cpu == SC_CPU_PORTABLE ? 20 : 2.5);
}

/* The usual line is half as long as the reach, and takes about 2 ns for each step over terrain. */
double sc_line_cost(const sc_grid *grid, const sc_query *query) {
    const double flat = batch_flat_line_cost(grid, query);
    return sc_terrain_matters(grid, query) ? flat + 30 + query->reach : flat;
}
