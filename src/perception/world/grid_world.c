/* A grid as a world: positions are cells, and sight is that of one rule. */
#include "grid/batch/batch.h"
#include "grid/probe.h"
#include "perception/world/cell_body.h"
#include "perception/world/world.h"

#include <string.h>

static sc_status grid_world_check_cone(const sc_world *world, double radius, double angle,
                                       sc_checked_cone *checked) {
    checked->radius = radius;
    return sc_world_query(world, radius, angle, &checked->query);
}

static sc_status grid_world_view(const sc_world *world, sc_cell viewer, const sc_query *query,
                                 uint32_t ignore_layers, sc_workspace *workspace, int32_t worker,
                                 sc_view *view) {
    (void)ignore_layers, (void)workspace, (void)worker;
    return sc_query_fov(world->grid, viewer, query, view);
}

static sc_query grid_world_turned(const sc_checked_cone *checked, const sc_watch_eye *eye,
                                  double target_height) {
    sc_query query = checked->query;
    query.gaze = sc_gaze_toward(eye, target_height);
    query.cone = sc_turned_cone(checked, eye);
    return query;
}

static sc_status grid_world_eye_view(const sc_world *world, const sc_watch_eye *eye,
                                     sc_workspace *workspace, sc_view *view) {
    sc_view *part = sc_workspace_view(workspace, 0);
    if (!part) return SC_ERROR_MEMORY;
    for (int32_t i = 0; i < eye->type->options.cone_count; i++) {
        const sc_query query = grid_world_turned(&eye->type->spot[i], eye, SC_USUAL_HEIGHT);
        SC_TRY(sc_query_fov(world->grid, sc_cell_holding(eye->position), &query,
                            i == 0 ? view : part));
        if (i > 0) SC_TRY(sc_view_union(view, part, view));
    }
    return SC_OK;
}

static sc_status grid_world_confine(const sc_world *world, const sc_watch_eye *eye, double targets,
                                    bool bodies, sc_workspace *workspace, int32_t worker,
                                    sc_confines *confines) {
    sc_query query = eye->type->all.query;
    if (query.reach < SC_PROBE_REACH || (!bodies && targets < 64)) return SC_OK;
    sc_view *view = sc_workspace_view(workspace, worker);
    if (!view) return SC_ERROR_MEMORY;
    query.cone.all_round = true;
    const sc_cell cell = sc_cell_holding(eye->position);
    bool whole;
    SC_TRY(sc_probe(world->grid, cell, sc_probe_reach_for(bodies ? 16 * targets : targets), &query,
                    view, &whole));
    *confines = (sc_confines){INFINITY, INFINITY};
    if (!whole) return SC_OK;
    const sc_rect seen = sc_view_bounds(view);
    const sc_rect met = sc_cells_met_by_beams(cell, eye->type->all.radius, view->window);
    /* A corner of the bounds is within 1.5 times their reach. Lookups take a diamond as round. */
    const float corner = sc_world_range_shape(world) == SC_SHAPE_SQUARE ? 1.0f : 1.5f;
    *confines = (sc_confines){corner * (float)sc_rect_reach(SC_LAYOUT_SQUARE, cell, seen) + 0.5f,
                              (float)sc_rect_reach(SC_LAYOUT_SQUARE, cell, met)};
    return SC_OK;
}

/* Keeps the clear lines that pass the terrain, each with the heights of its own ends. */
static void grid_world_pass_terrain(const sc_grid *grid, const sc_world_lines *lines) {
    sc_query query = lines->anywhere->query;
    for (size_t i = 0; i < lines->count; i++) {
        if (!lines->clear[i]) continue;
        const uint32_t key = lines->keys[i];
        query.gaze = sc_gaze_toward(&lines->eyes[sc_key_eye(key)],
                                    lines->targets[sc_key_target(key)].options.height);
        lines->clear[i] = sc_terrain_passes(grid, lines->from[i], lines->to[i], &query);
    }
}

/* Gives the eye's view without the terrain, if that is cheaper than its lines. */
static sc_status grid_world_view_for(const sc_world *world, const sc_world_lines *lines,
                                     sc_workspace *workspace, int32_t worker, sc_view **view) {
    enum { LINES_OF_A_BODY = 32 }; /* in cost: it has several, and none is batched */
    const sc_grid *grid = world->grid;
    const sc_watch_eye *eye = &lines->eyes[sc_key_eye(lines->keys[0])];
    sc_query query = eye->type->all.query;
    query.cone.all_round = true;
    /* A hex is at most twice as many steps away as it is columns or rows. */
    const double range = eye->confines.range * (sc_world_of_hexes(world) ? 2.0 : 1.0);
    if (range > 0 && range < SC_MAX_SIDE) sc_query_narrow(&query, grid, (int32_t)range);
    const double work = (double)lines->count * (lines->bodies ? LINES_OF_A_BODY : 1);
    if (work * sc_line_cost(grid, &query) <= sc_view_cost(grid, &query)) return SC_OK;
    *view = sc_workspace_view(workspace, worker);
    return *view ? sc_flat_fov(grid, lines->from[0], &query, *view) : SC_ERROR_MEMORY;
}

static sc_status grid_world_lines(const sc_world *world, const sc_world_lines *lines,
                                  sc_workspace *workspace, int32_t worker) {
    const sc_grid *grid = world->grid;
    const size_t count = lines->count;
    const sc_cell *to = lines->to;
    bool *clear = lines->clear;
    if (!sc_world_by_line(world, 0)) {
        memset(clear, true, count);
        return SC_OK;
    }
    sc_view *view = NULL;
    if (lines->one_eye) SC_TRY(grid_world_view_for(world, lines, workspace, worker, &view));
    if (view) {
        for (size_t i = 0; i < count; i++) clear[i] = sc_view_has(view, to[i]);
    } else {
        sc_flat_lines(grid, lines->from, to, count, &lines->anywhere->query, clear);
    }
    if (SC_UNLIKELY(grid->terrain.present || lines->sunken)) grid_world_pass_terrain(grid, lines);
    /* A body may show although the line to its own cell is blocked. */
    for (size_t i = 0; lines->bodies && i < count; i++) {
        const double radius = lines->targets[sc_key_target(lines->keys[i])].options.radius;
        if (clear[i] || !sc_spreads_over_cells(radius)) continue;
        clear[i] = !view || sc_cell_body_may_show(view, to[i], radius);
    }
    return SC_OK;
}

static sc_status grid_world_share(const sc_world *world, const sc_watch_eye *eye,
                                  const sc_watch_target *target, const sc_checked_cone *checked,
                                  sc_workspace *workspace, int32_t worker, double *share) {
    const sc_query query = grid_world_turned(checked, eye, target->options.height);
    const sc_cell viewer = sc_cell_holding(eye->position);
    if (sc_spreads_over_cells(target->options.radius)) {
        return sc_cell_body_share(world->grid, viewer, &query, target->position,
                                  target->options.radius, workspace, worker, share);
    }
    *share = sc_query_los(world->grid, viewer, sc_cell_holding(target->position), &query);
    return SC_OK;
}

static sc_status grid_world_shares(const sc_world *world, const sc_watch_eye *eye,
                                   const sc_watch_target *target, int32_t number,
                                   sc_workspace *workspace, int32_t worker, sc_shares *shares) {
    const sc_checked_cone *keep = &eye->type->keep[number], *spot = &eye->type->spot[number];
    SC_TRY(grid_world_share(world, eye, target, keep, workspace, worker, &shares->kept));
    shares->spotted = shares->kept;
    if (spot->radius == keep->radius) return SC_OK;
    SC_TRY(grid_world_share(world, eye, target, spot, workspace, worker, &shares->spotted));
    /* Under a stepped rule, the smaller radius can show what the larger does not. */
    shares->kept = SC_MAX(shares->kept, shares->spotted);
    return SC_OK;
}

/* An inside corner at the edge of the range depends on the cells just beyond. */
static bool grid_world_eye_edited(sc_edits *edits, const sc_watch_eye *eye, double overhang) {
    const double reach = sc_confined(eye->type->all.radius + 1, eye->confines.edits, overhang);
    return sc_edits_meet_cells(edits, sc_cells_near(sc_cell_holding(eye->position), reach));
}

static bool grid_world_view_edited(sc_edits *edits, sc_cell viewer, double radius, sc_rect window) {
    return sc_edits_meet_cells(edits, sc_cells_met_by_beams(viewer, radius, window));
}

const sc_world_kind sc_grid_world = {
    .check_cone = grid_world_check_cone,
    .view = grid_world_view,
    .eye_view = grid_world_eye_view,
    .confine = grid_world_confine,
    .lines = grid_world_lines,
    .shares = grid_world_shares,
    .view_edited = grid_world_view_edited,
    .eye_edited = grid_world_eye_edited,
};
