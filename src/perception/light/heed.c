/* Follows a light map for a fog or a watch. See heed.h. */
#include "perception/light/heed.h"

#include "perception/light/light.h"

SC_SIZE_BEFORE_SPEED;

static bool heed_same_cells(const sc_world *a, const sc_world *b) {
    const sc_rect one = sc_world_cells(a), other = sc_world_cells(b);
    return a->cell_size == b->cell_size && a->origin.x == b->origin.x &&
           a->origin.y == b->origin.y && a->shape == b->shape && one.width == other.width &&
           one.height == other.height;
}

sc_status sc_heed_set(sc_heed *heed, const sc_world *world, bool same_cells, const sc_lightmap *map,
                      double threshold) {
    if (!(threshold >= 0)) return SC_ERROR_COLOR;
    const sc_world *lit = map ? &map->sources.world : world;
    if (lit->grid != world->grid || lit->scene != world->scene ||
        (same_cells && !heed_same_cells(lit, world))) {
        return SC_ERROR_LIGHTMAP;
    }
    *heed = (sc_heed){map, threshold, 0, true};
    return SC_OK;
}

sc_status sc_heed_check(const sc_heed *heed) {
    return heed->map ? sc_sources_check_map(&heed->map->sources) : SC_OK;
}

bool sc_heed_take(sc_heed *heed, sc_heed *before) {
    *before = *heed;
    if (heed->map) heed->revision = heed->map->revision;
    heed->replaced = false;
    return before->replaced || before->revision != heed->revision;
}

sc_rect sc_heed_changes(const sc_heed *before, sc_rect rect) {
    const sc_lightmap *map = before->map;
    rect = sc_rect_overlap(rect, map->sources.map);
    if (map->ambient_stamp > before->revision) return rect;
    sc_rect around = {0, 0, 0, 0};
    for (int32_t y = rect.y / 32; y * 32 < rect.y + rect.height; y++) {
        for (int32_t x = rect.x / 32; x * 32 < rect.x + rect.width; x++) {
            if (map->stamps[y * map->blocks_across + x] <= before->revision) continue;
            around = sc_rect_around(around, (sc_rect){32 * x, 32 * y, 32, 32});
        }
    }
    return sc_rect_overlap(around, rect);
}

void sc_heed_find_changes(const sc_heed *before, sc_roster *roster, const sc_slots *slots,
                          const sc_allocator *allocator, sc_roster_place *place, bool in_cells) {
    const sc_lightmap *map = before->map;
    roster->narrow = false;
    if (before->replaced || map->ambient_stamp > before->revision) return;
    const sc_world *world = &map->sources.world;
    const sc_raster raster =
        in_cells || !world->scene ? (sc_raster){.size = {1, 1}} : sc_world_raster(world);
    sc_roster_open(roster, slots, allocator, sc_world_cpu(world), 32 * raster.size.y, place, NULL);
    const int32_t across = map->blocks_across,
                  blocks = across * ((map->sources.map.height + 31) / 32);
    for (int32_t i = 0; i < blocks && roster->narrow; i++) {
        if (map->stamps[i] <= before->revision) continue;
        /* The centres of the cells just outside leave room for any snapping. */
        const sc_cell corner = {i % across * 32, i / across * 32};
        sc_roster_add_near(roster, sc_raster_center(&raster, (sc_cell){corner.x - 1, corner.y - 1}),
                           sc_raster_center(&raster, (sc_cell){corner.x + 32, corner.y + 32}));
    }
}

bool sc_heed_changed_at(const sc_heed *before, sc_vec position) {
    if (before->replaced) return true;
    const sc_cell cell = sc_world_cell_at(&before->map->sources.world, position);
    return sc_heed_changes(before, sc_cells_within(cell, 0)).width > 0;
}

bool sc_heed_lit(const sc_heed *heed, sc_vec viewer, sc_vec position) {
    const sc_world *world = &heed->map->sources.world;
    const sc_cell from = sc_world_cell_at(world, viewer);
    const sc_color color = sc_lightmap_at(heed->map, &from, sc_world_cell_at(world, position));
    return SC_MAX(SC_MAX(color.r, color.g), color.b) > heed->threshold;
}
