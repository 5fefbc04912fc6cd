/* Laying a grid on a scene, and finding its cells there. */
#include "scene/tiles.h"

#include "grid/storage/grid.h"
#include "scene/obstacles.h"
#include "scene/checks.h"

SC_SIZE_BEFORE_SPEED;

sc_tiles sc_tiles_of(const sc_grid *grid) { return (sc_tiles){grid, {0, 0}, {1, 1}, 1}; }

sc_tiles sc_scene_tiles(const sc_scene *scene) {
    return scene ? scene->given_tiles : sc_tiles_of(NULL);
}

sc_cell sc_tile_at(const sc_tiles *tiles, sc_vec point) {
    return (sc_cell){sc_tile_index(tiles->origin.x, tiles->size.x, tiles->grid->width, point.x),
                     sc_tile_index(tiles->origin.y, tiles->size.y, tiles->grid->height, point.y)};
}

sc_status sc_scene_cell_at(const sc_scene *scene, sc_vec point, sc_cell *cell) {
    if (cell) *cell = (sc_cell){0, 0};
    if (!scene || !cell) return SC_ERROR_NULL;
    if (!scene->tiles.grid) return SC_ERROR_NO_TILES;
    SC_TRY(sc_place_check(scene, &point));
    const sc_cell tile = sc_tile_at(&scene->tiles, point);
    if (!sc_grid_holds(scene->tiles.grid, tile)) return SC_ERROR_CELL;
    *cell = tile;
    return SC_OK;
}

sc_status sc_scene_cell_center(const sc_scene *scene, sc_cell cell, sc_vec *center) {
    if (center) *center = (sc_vec){0, 0};
    if (!scene || !center) return SC_ERROR_NULL;
    if (!scene->tiles.grid) return SC_ERROR_NO_TILES;
    if (!sc_grid_holds(scene->tiles.grid, cell)) return SC_ERROR_CELL;
    *center = sc_unsnap(&scene->lattice, sc_tile_center(&scene->tiles, cell));
    return SC_OK;
}

sc_cell sc_end_tile(const sc_scene *scene, const sc_filter *filter, sc_vec end) {
    const sc_tiles *tiles = &scene->tiles;
    if (!filter || !filter->ignore_end_tiles || !tiles->grid) return SC_NO_CELL;
    const sc_cell tile = sc_tile_at(tiles, end);
    const sc_vec corner = sc_tile_corner(tiles, tile.x, tile.y);
    return end.x == corner.x || end.y == corner.y ? SC_NO_CELL : tile;
}

sc_status sc_tiling_check(double origin, double size, int32_t count, bool *coarse) {
    if (!(size >= 8 * SC_LEAST_COORDINATE && size < HUGE_VAL)) return SC_ERROR_TILE_SIZE;
    const double last = fabs(sc_tile_edge(origin, size, count));
    if (last > SC_MAX_COORDINATE) return SC_ERROR_COORDINATE;
    const double magnitude = SC_MAX(fabs(origin), last);
    *coarse &= size > 0x1p-36 * magnitude && size > 0x1p16 * SC_LEAST_COORDINATE;
    return size >= 0x1p-50 * magnitude ? SC_OK : SC_ERROR_TILE_SIZE;
}

sc_status sc_scene_set_tiles(sc_scene *scene, const sc_tiles *tiles) {
    if (!scene || (tiles && !tiles->grid)) return SC_ERROR_NULL;
    if (tiles && sc_is_hex(tiles->grid->layout)) return SC_ERROR_HEX_TILES;
    sc_tiles laid = tiles ? *tiles : sc_tiles_of(NULL);
    const sc_rect map = sc_grid_bounds(laid.grid);
    bool coarse = true;
    SC_TRY(sc_point_check(&laid.origin));
    SC_TRY(sc_tiling_check(laid.origin.x, laid.size.x, map.width, &coarse));
    SC_TRY(sc_tiling_check(laid.origin.y, laid.size.y, map.height, &coarse));
    const sc_lattice before = scene->lattice;
    scene->lattice = sc_lattice_of(&laid);
    if (!sc_lattice_same(&before, &scene->lattice)) sc_scene_reread(scene, &before);
    scene->given_tiles = laid;
    scene->tiles = laid = sc_lattice_place(&scene->lattice, laid);
    scene->per_tile = (sc_vec){1 / laid.size.x, 1 / laid.size.y};
    scene->coarse = coarse;
    sc_scene_note_change(scene, (sc_box){{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}});
    return SC_OK;
}

sc_box sc_scene_bounds(const sc_scene *scene) {
    const sc_tiles *tiles = &scene->tiles;
    if (!tiles->grid) return scene->bounds;
    const sc_vec last = sc_tile_corner(tiles, tiles->grid->width, tiles->grid->height);
    return sc_box_around(scene->bounds, (sc_box){tiles->origin, last});
}
