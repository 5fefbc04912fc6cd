/* The los command: whether one cell sees another, and what stops the line. */
#include "answer.h"

static bool same_cell(sc_cell a, sc_cell b) { return a.x == b.x && a.y == b.y; }

static void stop_at_cell(answer *found) {
    const sc_line_report *line = &found->line;
    if (line->stop == SC_STOP_NOTHING) return;
    found->hit.blocker = (sc_blocker){.kind = SC_HIT_TILE, .tile = line->cell};
    found->hit.point = cell_center(found->map, line->cell);
}

/* ---- Among walls and shapes. A cast cannot honour terrain, so it runs on a flat copy of the
 * tiles, between the ends' absolute heights. ---- */

static sc_status copy_flat(const sc_grid *grid, sc_grid **flat) {
    sc_rect all = sc_grid_bounds(grid);
    size_t width = (size_t)all.width, size = width * (size_t)all.height;
    g_autofree uint8_t *cells = g_try_malloc(size);
    if (!cells) return SC_ERROR_MEMORY;
    sc_grid_write_bytes(grid, all, cells, size, width, 1);
    return sc_grid_from_bytes(all.width, all.height, cells, all.width, 1, NULL, flat);
}

static double absolute(const answer *found, sc_cell cell, double height) {
    height += sc_grid_get_terrain(found->map->grid, SC_TERRAIN_GROUND, cell);
    return CLAMP(height, -SC_MAX_HEIGHT, SC_MAX_HEIGHT);
}

static sc_status ask_flat_scene(answer *found, sc_fov_options open, bool *clear, sc_hit *hit) {
    open.eye_height = absolute(found, found->viewer, open.eye_height);
    open.target_height = absolute(found, found->target, open.target_height);
    sc_filter filter = filter_of(&open);
    sc_tiles tiles = sc_scene_tiles(found->scene), flat_tiles = tiles;
    sc_grid *flat = NULL;
    sc_status status = copy_flat(tiles.grid, &flat);
    if (status) return status;
    flat_tiles.grid = flat;
    status = sc_scene_set_tiles(found->scene, &flat_tiles);
    if (!status)
        status = sc_scene_los(found->scene, found->viewer, found->target, &open, NULL,
                              found->workspace, clear);
    sc_grid_set(flat, found->viewer, false); /* the viewer's own cell never blocks */
    if (!status && !*clear)
        status = sc_cast_to(found->scene, found->eye.position, found->to, &filter, hit);
    sc_status restored = sc_scene_set_tiles(found->scene, &tiles);
    sc_grid_destroy(flat);
    return status ? status : restored;
}

/* The grid's report knows nothing of walls and shapes. This adds what they stop. */
static sc_status heed_scene(answer *found, sc_fov_options open) {
    sc_line_report *line = &found->line;
    open.angle = 360;
    open.radius = SC_UNLIMITED;
    sc_status status = sc_scene_los(found->scene, found->viewer, found->target, &open, NULL,
                                    found->workspace, &line->clear);
    if (status || line->clear) return status;
    bool passes_walls = false;
    sc_hit hit = {0};
    status = ask_flat_scene(found, open, &passes_walls, &hit);
    if (status || passes_walls) return status;
    line->lowest = SC_UNLIMITED;
    sc_vec eye = found->eye.position, stop = found->hit.point;
    if (stopped_by_terrain(found) && hypot(stop.x - eye.x, stop.y - eye.y) < hit.distance)
        return SC_OK;
    line->stop = SC_STOP_WALL;
    found->hit = hit;
    return SC_OK;
}

sc_status find_line(answer *found) {
    const sc_grid *grid = found->map->grid;
    sc_line_report *line = &found->line;
    sc_fov_options sight = found->asked->sight;
    if (found->scene) sight.rule = SC_RULE_SOLID; /* as a scene's tiles block */
    sc_status status = sc_trace(grid, found->viewer, found->target, &sight, line);
    if (status) return status;
    stop_at_cell(found);
    if (found->scene) status = heed_scene(found, sight);

    sc_blocker *blocker = &found->hit.blocker;
    if (line->stop == SC_STOP_WALL && blocker->kind == SC_HIT_TILE &&
        same_cell(blocker->tile, found->target))
        blocker->kind = SC_HIT_NOTHING; /* a cell does not hide itself */
    found->sight = (sc_sight){line->in_range, line->in_angle, line->clear,
                              line->in_range && line->in_angle && line->clear};
    return status;
}
