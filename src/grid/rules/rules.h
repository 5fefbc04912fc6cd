/* The table of rules: all that the rest of the library may assume about each. */
#ifndef SC_GRID_RULES_RULES_H
#define SC_GRID_RULES_RULES_H

#include "grid/query.h"

typedef struct sc_rule_traits {
    const char *name;
    sc_rule_fov *fov;
    sc_rule_los *los;
    bool symmetric;  /* of two clear cells, each sees the other or neither does */
    bool shadowcast; /* it follows the beams of shadowcast/beams.h */
    /* A clear cell is seen exactly if the nudged line to its centre is clear: see line/line.h. So a
     * missile can fly that line, and a batch can test many lines at once. */
    bool nudged_line;
    bool stepped; /* its answers depend on the step, and through that on the radius and shape */
} sc_rule_traits;

extern const sc_rule_traits sc_rules[SC_RULE_COUNT];

/* Hexes have one rule, with functions of its own. */
extern const sc_rule_traits sc_hex_rule;

SC_INLINE const sc_rule_traits *sc_query_rule(const sc_query *query) {
    return sc_is_hex(query->layout) ? &sc_hex_rule : &sc_rules[query->rule];
}

/* A view and a line with no regard for terrain. The cells are on the map. */
SC_INLINE sc_status sc_flat_fov(const sc_grid *grid, sc_cell viewer, const sc_query *query,
                                sc_view *view) {
    view->cpu = grid->cpu;
    const sc_status status = sc_query_rule(query)->fov(grid, viewer, query, view);
    if (status != SC_OK) sc_view_clear(view);
    return status;
}

SC_INLINE bool sc_flat_los(const sc_grid *grid, sc_cell viewer, sc_cell target,
                           const sc_query *query) {
    if (((target.x ^ viewer.x) | (target.y ^ viewer.y)) == 0) return true;
    return sc_query_covers(query, viewer, target) &&
           (query->walls || !sc_grid_opaque(grid, target.x, target.y)) &&
           sc_query_rule(query)->los(grid, viewer, target, query);
}

#endif
