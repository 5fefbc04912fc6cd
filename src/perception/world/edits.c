/* Finds where a world's cells were edited, at no more cost than the questions are worth. */
#include "perception/world/edits.h"

SC_SIZE_BEFORE_SPEED;

sc_world_age sc_world_now(const sc_world *world) {
    const sc_grid *grid = sc_world_grid(world);
    return (sc_world_age){grid ? grid->revision : 0, world->scene ? world->scene->revision : 0};
}

bool sc_edits_take(const sc_world *world, sc_world_age *age, sc_edits *edits) {
    const sc_world_age now = sc_world_now(world);
    if (now.cells == age->cells && now.obstacles == age->obstacles) return false;
    const sc_grid *grid = sc_world_grid(world);
    const sc_rect map = sc_grid_bounds(grid);
    const bool resnapped = now.obstacles != age->obstacles;
    const bool reshaped = grid && grid->terrain.revision > age->cells;
    *edits = (sc_edits){
        world, *age, resnapped, reshaped, map, (int64_t)map.width * map.height, SC_EMPTY_BOX};
    if (resnapped) edits->obstacles = sc_log_around(&world->scene->log, age->obstacles);
    *age = now;
    return true;
}

/* The rectangle around the squares of 16 x 16 cells that have changed. */
static sc_rect edits_locate(const sc_grid *grid, uint64_t revision) {
    sc_cell low = {SC_MAX_SIDE, SC_MAX_SIDE}, last = {0, 0};
    for (int32_t y = 0; y < grid->height; y += 16) {
        for (int32_t x = 0; x < grid->width; x += 16) {
            if (!sc_grid_changed_since(grid, (sc_rect){x, y, 16, 16}, revision)) continue;
            low = (sc_cell){SC_MIN(low.x, x), SC_MIN(low.y, y)};
            last = (sc_cell){SC_MAX(last.x, x), y};
        }
    }
    /* With none, the sides are negative, and nothing overlaps it. */
    return (sc_rect){low.x, low.y, last.x + 16 - low.x, last.y + 16 - low.y};
}

/* Locating the edits takes a search of the whole map, so it waits until the questions have cost as
 * much. A few near-sighted viewers on a large map never pay for it. */
bool sc_edits_meet_cells(sc_edits *edits, sc_rect rect) {
    const sc_grid *grid = sc_world_grid(edits->world);
    rect = sc_rect_overlap(rect, edits->around);
    if (edits->credit >= 0) {
        edits->credit -= (int64_t)rect.width * rect.height;
        if (edits->credit < 0) edits->around = edits_locate(grid, edits->age.cells);
    }
    return sc_grid_changed_since(grid, rect, edits->age.cells);
}
