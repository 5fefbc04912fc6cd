/* A light map's saved form, inside the envelope of saved.h and from the parts of saving.h.
 * Version 1:
 *
 *     the world, the form of the ambient light, and the table of lights
 *     for each slot, the form of the smallest rectangle around the cells that it lights; and if
 *         there are any, the form of its glow and those cells as in saved_bitmap.h
 *
 * The sums follow from these. What a light lit at the last update does not follow from the rest,
 * since the light or the world may have changed since. */
#include "bits/saved_bitmap.h"
#include "perception/light/light.h"
#include "perception/sources_saving.h"

#include <string.h>

SC_SIZE_BEFORE_SPEED;

enum { LIGHT_SAVE_VERSION = 1 };

static const sc_member light_ambient_form[] =
    SC_FORM(sc_lightmap, ambient[0], ambient[1], ambient[2]);
static const sc_member light_options_form[] = SC_FORM(
    sc_light_options, radius, angle, color, falloff, height, target_height, acuity, ignore_layers);
static const sc_member light_rect_form[] = SC_FORM(sc_rect, x, y, width, height);
static const sc_member light_glow_form[] =
    SC_FORM(sc_glow, cell, parity, fade, shift[0], shift[1], falloff, color[0], color[1], color[2]);

/* A footprint's own rectangle depends on how its view was found, which saved bytes must not. */
static sc_rect light_lit_cells(const sc_footprint *footprint) {
    const sc_rect rect = footprint->rect;
    const uint32_t *words = footprint->words.data;
    sc_rect around = {0, 0, 0, 0};
    for (int32_t x = 0; x < rect.width; x += 32, words += sc_footprint_stride(rect)) {
        for (int32_t y = 0; y < rect.height; y++) {
            if (!words[y]) continue;
            const int32_t first = sc_lowest_bit(words[y]), last = sc_highest_bit(words[y]);
            around = sc_rect_around(around,
                                    (sc_rect){rect.x + x + first, rect.y + y, last + 1 - first, 1});
        }
    }
    return around;
}

static void light_save_shown(sc_writer *writer, const sc_lightmap *map) {
    sc_rect before = {0, 0, 0, 0};
    const sc_glow first = {.parity = 0}, *glow = &first;
    for (uint32_t i = 0; i < map->sources.slots.count; i++) {
        const sc_light *light = sc_slots_at(&map->sources.slots, i);
        const sc_rect rect = light_lit_cells(&light->source.shown);
        sc_write_form(writer, light_rect_form, &rect, &before);
        before = rect;
        if (rect.width == 0) continue;
        sc_write_form(writer, light_glow_form, &light->shown, glow);
        glow = &light->shown;
        for (int32_t y = 0; y < rect.height; y++) {
            for (int32_t x = 0; x < rect.width; x += 32) {
                sc_write(writer, sc_footprint_bits(&light->source.shown, rect.x + x, rect.y + y),
                         sc_saved_word_length(rect.width - x));
            }
        }
    }
}

static bool light_is_color(const uint32_t color[3]) {
    return SC_MAX(SC_MAX(color[0], color[1]), color[2]) <= SC_MAX_BRIGHTNESS * SC_LIGHT_ONE;
}

/* Its cells must be near enough for their weights to be whole numbers of 32 bits. */
static sc_status light_load_glow(sc_lightmap *map, sc_light *light, const sc_glow *glow,
                                 sc_rect rect) {
    const sc_cell cell = glow->cell;
    if (!sc_rect_has(map->sources.map, cell)) return SC_ERROR_SAVE;
    const int32_t reach = SC_MAX(SC_MAX(cell.x - rect.x, rect.x + rect.width - 1 - cell.x),
                                 SC_MAX(cell.y - rect.y, rect.y + rect.height - 1 - cell.y));
    const float most_shift = sc_world_has_raster(&map->sources.world) ? 2 : 0;
    if (!(glow->fade >= 0 && glow->fade <= 1 && (float)reach * glow->fade <= 2 &&
          fabsf(glow->shift[0]) <= most_shift && fabsf(glow->shift[1]) <= most_shift) ||
        glow->parity != sc_glow_parity(&map->sources.world, cell) ||
        (unsigned)glow->falloff >= SC_FALLOFF_COUNT || !light_is_color(glow->color)) {
        return SC_ERROR_SAVE;
    }
    light->shown = *glow;
    return SC_OK;
}

static sc_status light_load_cells(sc_reader *reader, sc_lightmap *map, sc_light *light,
                                  sc_rect rect) {
    sc_footprint *shown = &light->source.shown;
    const sc_rect strips = {rect.x, rect.y, (rect.width + 31) & ~31, rect.height};
    SC_TRY(sc_buffer_reserve(&shown->words, &map->sources.allocator, sc_footprint_blocks(strips),
                             sizeof(uint32_t[32])));
    shown->rect = strips;
    const sc_bitmap cells = {memset(shown->words.data, 0, shown->words.size),
                             sc_footprint_stride(strips)};
    for (int32_t y = 0; y < rect.height; y++) {
        for (int32_t x = 0; x < rect.width; x += 32) {
            *sc_bitmap_word(&cells, x, y) = sc_read_bitmap_word(reader, rect.width - x);
        }
    }
    sc_light_list(map, light);
    sc_light_paint(map, light, true);
    return SC_OK;
}

static sc_status light_load_contents(sc_reader *reader, sc_lightmap *map) {
    sc_read_form(reader, light_ambient_form, map);
    if (!light_is_color(map->ambient)) return SC_ERROR_SAVE;
    sc_light_options options = sc_light_defaults();
    SC_TRY(sc_read_sources(reader, &map->sources, light_options_form, &options));
    sc_rect rect = {0, 0, 0, 0};
    sc_glow glow = {.parity = 0};
    for (uint32_t i = 0; i < map->sources.slots.count; i++) {
        sc_light *light = sc_slots_at(&map->sources.slots, i);
        sc_read_form(reader, light_rect_form, &rect);
        if (rect.width == 0) continue;
        sc_read_form(reader, light_glow_form, &glow);
        if (!sc_slot_held(&light->source.slot) || !sc_rect_within(rect, map->sources.map) ||
            reader->left < sc_saved_bitmaps_size((uint64_t)rect.width, (uint64_t)rect.height, 1)) {
            return SC_ERROR_SAVE;
        }
        SC_TRY(light_load_glow(map, light, &glow, rect));
        SC_TRY(light_load_cells(reader, map, light, rect));
    }
    return SC_OK;
}

sc_status sc_lightmap_save(const sc_lightmap *map, uint8_t *bytes, size_t capacity, size_t *size) {
    if (size) *size = 0;
    if (!map || !size) return SC_ERROR_NULL;
    const sc_light_options defaults = sc_light_defaults();
    sc_writer writer = sc_writer_start(bytes, capacity, "SCLM", LIGHT_SAVE_VERSION);
    sc_write_world(&writer, &map->sources.world, map->sources.map);
    sc_write_form(&writer, light_ambient_form, map, &(sc_lightmap){.ambient = {0}});
    sc_write_sources(&writer, &map->sources, light_options_form, &defaults);
    light_save_shown(&writer, map);
    return sc_writer_finish(&writer, size);
}

sc_status sc_lightmap_load(const uint8_t *bytes, size_t size, const sc_grid *grid,
                           const sc_scene *scene, const sc_allocator *allocator,
                           sc_lightmap **map) {
    if (!map) return SC_ERROR_NULL;
    *map = NULL;
    sc_reader reader;
    sc_world world;
    SC_TRY(sc_reader_start(&reader, bytes, size, "SCLM", LIGHT_SAVE_VERSION));
    SC_TRY(sc_read_world(&reader, grid, scene, &world));
    sc_status status = sc_lightmap_create(&world, allocator, map);
    if (status == SC_OK) status = light_load_contents(&reader, *map);
    status = sc_load_status(&reader, status);
    if (status == SC_OK) return SC_OK;
    sc_lightmap_destroy(*map);
    *map = NULL;
    return status;
}
