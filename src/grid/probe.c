/* Takes a probe. See probe.h. */
#include "grid/probe.h"

SC_SIZE_BEFORE_SPEED;

sc_status sc_probe(const sc_grid *grid, sc_cell viewer, int32_t reach, sc_query *query,
                   sc_view *view, bool *whole) {
    /* Walls this near the window can matter to it; see sc_cells_met_by_beams. */
    enum { MARGIN = 5 };
    const bool stepped = sc_query_rule(query)->stepped;
    sc_query probe = *query;
    if (stepped) probe.rule = SC_RULE_RAY;
    const bool narrowed = sc_query_narrow(&probe, grid, reach);
    SC_TRY(sc_flat_fov(grid, viewer, &probe, view));
    const sc_rect window = view->window;
    *whole = !narrowed || sc_rect_reach(grid->layout, viewer, window) + MARGIN < reach;
    if (stepped) {
        sc_view_add(view, window.x, window.y);
        sc_view_add(view, window.x + window.width - 1, window.y + window.height - 1);
    } else if (*whole) {
        *query = probe;
    }
    return SC_OK;
}
