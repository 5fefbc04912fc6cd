/* A light map's life, its lights and its update. See light.h. */
#include "perception/light/light.h"
#include "base/simd/vector.h"
#include "bits/transpose.h"

#include <string.h>

static sc_status light_check_color(sc_color color) {
    const double channels[3] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++) {
        if (!(channels[i] >= 0 && channels[i] <= SC_MAX_BRIGHTNESS)) return SC_ERROR_COLOR;
    }
    return SC_OK;
}

static sc_status light_check_options(const void *map, const void *options, sc_source_sight *sight) {
    (void)map;
    const sc_light_options *given = options;
    *sight = (sc_source_sight){given->radius,        given->angle,  given->height,
                               given->target_height, given->acuity, given->ignore_layers};
    if ((unsigned)given->falloff >= SC_FALLOFF_COUNT) return SC_ERROR_OPTION;
    return light_check_color(given->color);
}

static const sc_source_type light_type = {.kind = SC_KIND_LIGHT,
                                          .most = SC_MAX_LIGHTS,
                                          .owner_size = sizeof(sc_lightmap),
                                          .record_size = sizeof(sc_light),
                                          .options_offset = offsetof(sc_light, options),
                                          .options_size = sizeof(sc_light_options),
                                          .check = light_check_options};

static void light_round_color(sc_color color, uint32_t rounded[3]) {
    const double channels[3] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++) rounded[i] = ((uint32_t)(channels[i] * 2 * SC_LIGHT_ONE) + 1) / 2;
}

static sc_light *light_linked(const sc_lightmap *map, uint32_t link) {
    return sc_slots_at(&map->sources.slots, link - 1);
}

static void light_unlist(sc_lightmap *map, const sc_light *light) {
    if (light->next) light_linked(map, light->next)->previous = light->previous;
    *(light->previous ? &light_linked(map, light->previous)->next : &map->lists[light->list]) =
        light->next;
}

/* In cells. */
static double light_radius(const sc_lightmap *map, const sc_light *light) {
    const sc_world *world = &map->sources.world;
    return sc_world_has_raster(world) ? light->options.radius / world->cell_size
                                      : light->options.radius;
}

void sc_light_list(sc_lightmap *map, sc_light *light) {
    const uint32_t link = sc_slot_of(light->source.slot.handle) + 1;
    const sc_cell cell = light->shown.cell;
    sc_rect offsets = light->source.shown.rect;
    offsets.x -= cell.x;
    offsets.y -= cell.y;
    const int32_t reach = sc_rect_reach(SC_LAYOUT_SQUARE, (sc_cell){0, 0}, offsets);
    int32_t number = 0;
    while (number + 1 < SC_LIGHT_TIERS && reach > 3 << sc_light_tier_shift(number)) number++;
    sc_light_tier *tier = &map->tiers[number];
    tier->offsets = tier->offsets.width > 0 ? sc_rect_around(tier->offsets, offsets) : offsets;
    const int32_t shift = sc_light_tier_shift(number);
    light->list = tier->first + (uint32_t)((cell.y >> shift) * tier->across + (cell.x >> shift));
    light->previous = 0;
    light->next = map->lists[light->list];
    if (light->next) light_linked(map, light->next)->previous = link;
    map->lists[light->list] = link;
}

static void light_stamp(sc_lightmap *map, sc_rect rect) {
    const int32_t right = SC_MIN((rect.x + rect.width + 31) >> 5, map->blocks_across);
    for (int32_t y = rect.y >> 5; y * 32 < rect.y + rect.height; y++) {
        for (int32_t x = SC_MAX(rect.x, 0) >> 5; x < right; x++)
            map->stamps[y * map->blocks_across + x] = map->revision;
    }
}

/* Makes what a light is now into what it shows. */
static void light_show(sc_lightmap *map, sc_light *light) {
    const sc_world *world = &map->sources.world;
    light_stamp(map, light->source.shown.rect);
    light_stamp(map, light->source.next.rect);
    if (sc_world_has_raster(world)) {
        const sc_vec at = light->source.position;
        light->shown.shift[0] =
            (float)((at.x - world->origin.x) / world->cell_size - (light->source.cell.x + 0.5));
        light->shown.shift[1] =
            (float)((at.y - world->origin.y) / world->cell_size - (light->source.cell.y + 0.5));
    }
    if (light->source.shown.rect.width > 0) light_unlist(map, light);
    sc_source_swap(&light->source);
    light->shown.cell = light->source.cell;
    if (light->source.shown.rect.width > 0) sc_light_list(map, light);
    light->shown.parity = sc_glow_parity(world, light->source.cell);
    light->shown.fade = (float)(1 / (light_radius(map, light) + 1));
    light->shown.falloff = light->options.falloff;
    light_round_color(light->options.color, light->shown.color);
}

/* The weights for a key, with whatever rows are already filled. Comparing bytes overlooks no field.
 */
SC_INLINE sc_weight_block *light_find_weights(sc_lightmap *map, sc_weight_key key) {
    for (sc_weight_block *kept = map->kept; kept < map->kept + SC_WEIGHT_BLOCKS; kept++) {
        if (memcmp((const void *)&kept->key, (const void *)&key, sizeof key) == 0) return kept;
    }
    sc_weight_block *kept = &map->kept[map->oldest_kept++ % SC_WEIGHT_BLOCKS];
    kept->key = key;
    kept->rows = 0;
    return kept;
}

#define LIGHT_COLUMN_BIT(column) (1u << (column))
static const uint32_t light_column_bits[SC_LIGHT_STRIP] = {SC_EACH_16(LIGHT_COLUMN_BIT, 0)};

#define SC_KERNEL "perception/light/light_kernel.h"
#include "base/simd/each_cpu.h"

void sc_light_paint(sc_lightmap *map, const sc_light *light, bool add) {
    map->revision++;
    light_stamp(map, light->source.shown.rect);
    SC_DISPATCH(sc_world_cpu(&map->sources.world), light_paint_one)(map, light, add);
}

static sc_status light_lay_out(sc_lightmap *map) {
    const sc_rect bounds = map->sources.map;
    map->blocks_across = (bounds.width + 31) / 32;
    const uint32_t blocks = (uint32_t)(map->blocks_across * ((bounds.height + 31) / 32));
    for (int32_t i = 0; i < SC_LIGHT_TIERS; i++) {
        const int32_t shift = sc_light_tier_shift(i), across = ((bounds.width - 1) >> shift) + 1;
        map->tiers[i] = (sc_light_tier){.first = map->list_count, .across = across};
        map->list_count += (uint32_t)(across * (((bounds.height - 1) >> shift) + 1));
    }
    /* An odd number of rows spreads the strips over the cache. Readers overshoot the last a little.
     */
    map->stride = (ptrdiff_t)(bounds.height | 1) * 3 * SC_LIGHT_STRIP;
    const size_t kept = SC_WEIGHT_BLOCKS * sizeof(sc_weight_block) / sizeof(uint32_t);
    const uint64_t sums =
        (uint64_t)map->stride * (uint64_t)((bounds.width + 15) / 16) + SC_LIGHT_STRIP;
    const uint64_t words = 16 + kept + sums + 2 * (uint64_t)blocks + map->list_count;
    SC_TRY(sc_buffer_reserve(&map->memory, &map->sources.allocator, (size_t)SC_MIN(words, SIZE_MAX),
                             sizeof(uint32_t)));
    uint32_t *start = sc_cache_aligned(memset(map->memory.data, 0, map->memory.size));
    map->kept = (sc_weight_block *)start;
    map->sums = start + kept;
    map->stamps = (uint64_t *)(start + kept + sums);
    map->lists = (uint32_t *)(map->stamps + blocks);
    return SC_OK;
}

sc_status sc_lightmap_create(const sc_world *world, const sc_allocator *allocator,
                             sc_lightmap **map) {
    if (!map) return SC_ERROR_NULL;
    sc_status status;
    *map = sc_sources_create(&light_type, world, allocator, &status);
    if (!*map) return status;
    status = light_lay_out(*map);
    if (status != SC_OK) {
        sc_lightmap_destroy(*map);
        *map = NULL;
    }
    return status;
}

void sc_lightmap_destroy(sc_lightmap *map) {
    if (!map) return;
    sc_buffer_release(&map->memory, &map->sources.allocator);
    sc_sources_destroy(&map->sources);
}

sc_rect sc_lightmap_bounds(const sc_lightmap *map) {
    return map ? map->sources.map : (sc_rect){0, 0, 0, 0};
}

sc_world sc_lightmap_world(const sc_lightmap *map) {
    return map ? map->sources.world : (sc_world){0};
}

void sc_light_set_ambient(sc_lightmap *map, const uint32_t ambient[3]) {
    if (memcmp(ambient, map->ambient, sizeof map->ambient) == 0) return;
    memcpy(map->ambient, ambient, sizeof map->ambient);
    map->ambient_stamp = ++map->revision;
}

sc_status sc_lightmap_set_ambient(sc_lightmap *map, sc_color ambient) {
    if (!map) return SC_ERROR_NULL;
    SC_TRY(light_check_color(ambient));
    uint32_t rounded[3];
    light_round_color(ambient, rounded);
    sc_light_set_ambient(map, rounded);
    return SC_OK;
}

sc_light_options sc_light_defaults(void) {
    return (sc_light_options){.radius = 8,
                              .angle = 360,
                              .color = {1, 1, 1},
                              .falloff = SC_FALLOFF_LINEAR,
                              .height = 1,
                              .target_height = 1,
                              .acuity = 1};
}

sc_status sc_lightmap_add_lights(sc_lightmap *map, const sc_cell *cells, const sc_vec *facings,
                                 size_t count, const sc_light_options *options, sc_handle *lights) {
    const sc_light_options given = options ? *options : sc_light_defaults();
    return sc_sources_add(map, cells, facings, count, &given, lights);
}

sc_status sc_lightmap_add_light(sc_lightmap *map, sc_cell cell, const sc_light_options *options,
                                sc_handle *light) {
    return sc_lightmap_add_lights(map, &cell, NULL, 1, options, light);
}

sc_status sc_lightmap_move_lights(sc_lightmap *map, const sc_handle *lights, const sc_cell *cells,
                                  const sc_vec *facings, size_t count) {
    return sc_sources_move(map, lights, cells, facings, count);
}

sc_status sc_lightmap_move_light(sc_lightmap *map, sc_handle light, sc_cell cell) {
    return sc_lightmap_move_lights(map, &light, &cell, NULL, 1);
}

sc_status sc_lightmap_add_lights_at(sc_lightmap *map, const sc_vec *positions,
                                    const sc_vec *facings, size_t count,
                                    const sc_light_options *options, sc_handle *lights) {
    const sc_light_options given = options ? *options : sc_light_defaults();
    return sc_sources_add_at(map, positions, facings, count, &given, lights);
}

sc_status sc_lightmap_add_light_at(sc_lightmap *map, sc_vec position,
                                   const sc_light_options *options, sc_handle *light) {
    return sc_lightmap_add_lights_at(map, &position, NULL, 1, options, light);
}

sc_status sc_lightmap_move_lights_at(sc_lightmap *map, const sc_handle *lights,
                                     const sc_vec *positions, const sc_vec *facings, size_t count) {
    return sc_sources_move_to(map, lights, positions, facings, count);
}

sc_status sc_lightmap_move_light_at(sc_lightmap *map, sc_handle light, sc_vec position) {
    return sc_lightmap_move_lights_at(map, &light, &position, NULL, 1);
}

sc_status sc_lightmap_get_light(const sc_lightmap *map, sc_handle light,
                                sc_light_options *options) {
    return sc_sources_get(map, light, options, sizeof *options);
}

sc_status sc_lightmap_set_light(sc_lightmap *map, sc_handle light,
                                const sc_light_options *options) {
    const sc_light_options given = options ? *options : sc_light_defaults();
    return sc_sources_set(map, light, &given);
}

sc_status sc_lightmap_lights(const sc_lightmap *map, sc_handle *lights, size_t capacity,
                             size_t *count) {
    return sc_slots_list(map ? &map->sources.slots : NULL, lights, capacity, count);
}

sc_status sc_lightmap_places(const sc_lightmap *map, const sc_handle *lights, size_t count,
                             sc_vec *positions, sc_vec *facings) {
    return sc_sources_places(map, lights, count, positions, facings);
}

sc_status sc_lightmap_remove(sc_lightmap *map, sc_handle light) {
    return sc_sources_remove(map, light);
}

sc_status sc_lightmap_update(sc_lightmap *map, sc_workspace *workspace) {
    if (!map) return SC_ERROR_NULL;
    SC_TRY(sc_sources_look(&map->sources, workspace));
    const sc_cpu cpu = sc_world_cpu(&map->sources.world);
    map->revision += map->sources.slots.changed_count > 0;
    SC_DISPATCH(cpu, light_commit)(map);
    sc_slots_settle(&map->sources.slots);
    return SC_OK;
}
