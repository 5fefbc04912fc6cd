/* A fog that heeds a light map. Each unit's view is also kept as it was before the dark was cut
 * from it. When a lamp moves, cutting just that part again tells whether the unit is affected. */
#include "perception/fog/fog.h"

#include <string.h>

/* All that an uncut view follows from. It has no padding. */
typedef struct dark_key {
    sc_cell cell;
    sc_vec position, facing;
    sc_source_sight sight;
    sc_world_age age;
} dark_key;

/* One for each slot. */
typedef struct dark_uncut {
    sc_footprint view;
    dark_key key;
    bool filled;
} dark_uncut;

static dark_key dark_key_of(const sc_fog *fog, const sc_source *source) {
    return (dark_key){source->cell, source->position, source->facing, source->sight,
                      sc_world_now(&fog->sources.world)};
}

static dark_uncut *dark_uncut_of(const sc_fog *fog, const sc_source *source) {
    return (dark_uncut *)fog->uncut.data + sc_slot_of(source->slot.handle);
}

void sc_fog_release_uncut(sc_fog *fog) {
    dark_uncut *all = fog->uncut.data;
    for (size_t i = 0; i < fog->uncut.size / sizeof *all; i++) {
        sc_buffer_release(&all[i].view.words, &fog->sources.allocator);
    }
    sc_buffer_release(&fog->uncut, &fog->sources.allocator);
}

sc_status sc_fog_heed_light(sc_fog *fog, const sc_lightmap *map, double threshold) {
    return fog ? sc_heed_set(&fog->heed, &fog->sources.world, true, map, threshold) : SC_ERROR_NULL;
}

static sc_status dark_cut(const sc_fog *fog, const sc_source *source, sc_view *view) {
    const sc_unit_options *options =
        (const void *)((const char *)source + fog->sources.type->options_offset);
    return sc_heed_cut(&fog->heed, source->cell, source->position, options->dark_radius, view);
}

sc_status sc_fog_cut_dark(const void *owner, const sc_source *source, sc_view *view) {
    const sc_fog *fog = owner;
    if (!fog->heed.map) return SC_OK;
    dark_uncut *uncut = dark_uncut_of(fog, source);
    uncut->filled = false;
    SC_TRY(sc_footprint_keep(&uncut->view, &fog->sources.allocator, view, view->window, 1, true));
    uncut->key = dark_key_of(fog, source);
    uncut->filled = true;
    return dark_cut(fog, source, view);
}

/* Whether a unit may now see other cells of `rect` than it shows. It may if memory runs out. */
static bool dark_alters(const sc_fog *fog, const sc_source *source, sc_rect rect, sc_view *part) {
    if (rect.width == 0) return false;
    const dark_uncut *uncut = dark_uncut_of(fog, source);
    const dark_key key = dark_key_of(fog, source);
    if (!uncut->filled || memcmp((const void *)&key, (const void *)&uncut->key, sizeof key) != 0 ||
        !part || sc_view_begin(part, rect) != SC_OK) {
        return true;
    }
    part->cpu = sc_world_cpu(&fog->sources.world);
    for (int32_t x = 0; x < rect.width; x += 32) {
        for (int32_t y = 0; y < rect.height; y++) {
            *sc_bitmap_word(&part->bits, x, y) =
                sc_footprint_bits(&uncut->view, rect.x + x, rect.y + y);
        }
    }
    if (dark_cut(fog, source, part) != SC_OK) return true;
    for (int32_t x = 0; x < rect.width; x += 32) {
        for (int32_t y = 0; y < rect.height; y++) {
            if (*sc_bitmap_word(&part->bits, x, y) !=
                sc_footprint_bits(&source->shown, rect.x + x, rect.y + y))
                return true;
        }
    }
    return false;
}

static sc_indexed_point dark_place(const void *owner, const void *record) {
    (void)owner;
    const sc_rect window = ((const sc_source *)record)->window;
    return (sc_indexed_point){
        .place = {window.x + window.width / 2.0, window.y + window.height / 2.0},
        .radius = SC_MAX(window.width, window.height) / 2.0};
}

sc_status sc_fog_notice_light(sc_fog *fog, sc_workspace *workspace) {
    sc_slots *slots = &fog->sources.slots;
    SC_TRY(sc_heed_check(&fog->heed));
    if (fog->heed.map) {
        const size_t held = fog->uncut.size;
        SC_TRY(sc_buffer_reserve(&fog->uncut, &fog->sources.allocator, slots->count + 1,
                                 sizeof(dark_uncut)));
        memset((char *)fog->uncut.data + held, 0, fog->uncut.size - held);
    }
    sc_heed before;
    if (!sc_heed_take(&fog->heed, &before)) return SC_OK;
    sc_view *part = sc_workspace_view(workspace, 0);
    sc_heed_find_changes(&before, &fog->roster, slots, &fog->sources.allocator, dark_place, true);
    for (uint32_t i = 0; i < sc_roster_count(&fog->roster, slots); i++) {
        sc_source *source = sc_slots_at(slots, sc_roster_slot(&fog->roster, i));
        if (!source->slot.live || source->slot.changed) continue;
        if (before.replaced ||
            dark_alters(fog, source, sc_heed_changes(&before, source->window), part)) {
            sc_slots_touch(slots, &source->slot);
        }
    }
    return SC_OK;
}
