/* Line of sight: checks the call, and hands it to the rule. */
#include "grid/sight.h"
#include "grid/rules/shadowcast/beams.h"

static SC_NOINLINE sc_status any_los(const sc_grid *grid, sc_cell viewer, sc_cell target,
                                     const sc_fov_options *options, bool *seen) {
    if (!seen) return SC_ERROR_NULL;
    *seen = false;
    if (!grid) return SC_ERROR_NULL;
    sc_query query;
    SC_TRY(sc_query_make(grid, options, &query));
    if (!sc_grid_holds(grid, viewer)) return SC_ERROR_VIEWER;
    if (!sc_grid_holds(grid, target)) return SC_ERROR_TARGET;
    *seen = sc_query_los(grid, viewer, target, &query);
    return SC_OK;
}

/* Whether the call is sound and in range, has plain options and is on flat squares. A rounded
 * square that is above a whole number was above it before the rounding, so the range never errs
 * toward yes. */
SC_INLINE bool los_is_plain(const sc_grid *grid, sc_cell viewer, sc_cell target,
                            const sc_fov_options *options, sc_rule rule, const bool *seen) {
    return seen && grid && sc_grid_plain(grid) && sc_options_plain(options, rule) &&
           options->shape == SC_SHAPE_CIRCLE && sc_grid_holds(grid, viewer) &&
           sc_grid_holds(grid, target) &&
           (double)sc_measure(SC_SHAPE_CIRCLE, target.x - viewer.x, target.y - viewer.y) <
               options->radius * fabs(options->radius);
}

/* The other beam rules, and walls as targets, need no query either. */
static SC_NOINLINE sc_status less_usual_los(const sc_grid *grid, sc_cell viewer, sc_cell target,
                                            const sc_fov_options *options, bool *seen) {
    if ((unsigned)options->rule >= SC_RULE_COUNT || !sc_rules[options->rule].shadowcast ||
        !los_is_plain(grid, viewer, target, options, options->rule, seen) ||
        ((viewer.x ^ target.x) | (viewer.y ^ target.y)) == 0) {
        return any_los(grid, viewer, target, options, seen);
    }
    *seen = (options->walls || !sc_grid_opaque(grid, target.x, target.y)) &&
            sc_beam_sees(grid, viewer, target, options->rule);
    return SC_OK;
}

/* The usual call goes straight to the line. */
sc_status sc_los(const sc_grid *grid, sc_cell viewer, sc_cell target, const sc_fov_options *options,
                 bool *seen) {
    if (!options) options = &sc_default_options;
    if (SC_LIKELY(los_is_plain(grid, viewer, target, options, SC_RULE_SYMMETRIC, seen) &&
                  !sc_grid_opaque(grid, target.x, target.y))) {
        *seen = sc_thin_line_clear(grid, viewer, target);
        return SC_OK;
    }
    return less_usual_los(grid, viewer, target, options, seen);
}
