/* Keeps a roster's index and its strays. See roster.h. */
#include "perception/roster.h"
#include "base/bits.h"
#include "points/lookup.h"

#include <string.h>

SC_SIZE_BEFORE_SPEED;

/* The costs are in looks at a record. */
enum {
    ROSTER_LEAST = 256,  /* records that are worth an index */
    ROSTER_RESTLESS = 8, /* a table is, if one record in so many has changed */
    ROSTER_LOOKUP_COST = 16,
    ROSTER_BUILD_COST = 4 /* for each record */
};

static void roster_find(sc_roster *roster, uint32_t slot) {
    bool *is_found = roster->is_found.data;
    if (is_found[slot]) return;
    is_found[slot] = true;
    ((uint32_t *)roster->found.data)[roster->count++] = slot;
}

static void roster_keep_only_strays(sc_roster *roster) {
    const uint32_t *found = roster->found.data;
    while (roster->count > roster->strays) {
        ((bool *)roster->is_found.data)[found[--roster->count]] = false;
    }
}

static sc_status roster_build(sc_roster *roster, const sc_slots *slots,
                              const sc_allocator *allocator, double side, sc_roster_place *place,
                              const void *owner) {
    sc_point_index *index = &roster->index;
    SC_TRY(sc_reserve_ahead(&roster->is_found, allocator, slots->count, sizeof(bool)));
    const size_t room = roster->is_found.size / sizeof(bool);
    SC_TRY(sc_buffer_reserve(&roster->found, allocator, room, sizeof(uint32_t)));
    SC_TRY(sc_buffer_reserve(&index->points, allocator, room, sizeof(sc_indexed_point)));
    /* A lookup that needs more hits than this is so large that it may as well find everyone. */
    SC_TRY(sc_buffer_reserve(&roster->hits, allocator, room / 8, sizeof(sc_lookup_hits)));
    memset(roster->is_found.data, 0, roster->is_found.size);
    roster->count = 0;
    sc_indexed_point *points = index->points.data;
    uint32_t count = 0;
    double radii = 0;
    for (uint32_t slot = 0; slot < slots->count; slot++) {
        const sc_slot *record = sc_slots_at(slots, slot);
        if (!record->live) continue;
        points[count] = place(owner, record);
        points[count].id = slot;
        if (points[count].radius > SC_MAX_COORDINATE) {
            roster_find(roster, slot);
        } else {
            radii += points[count++].radius;
        }
    }
    roster->strays = roster->unbounded = roster->count;
    roster->debt = 0;
    return sc_point_index_build(index, allocator, count, side + radii / (count + 1));
}

void sc_roster_open(sc_roster *roster, const sc_slots *slots, const sc_allocator *allocator,
                    sc_cpu cpu, double side, sc_roster_place *place, const void *owner) {
    const bool pays = roster->calm && slots->count >= ROSTER_LEAST &&
                      slots->changed_count <= slots->count / ROSTER_RESTLESS;
    roster->calm = true;
    roster->narrow = false;
    if (!pays) return;
    if (!roster->fresh || roster->debt > (size_t)slots->count * ROSTER_BUILD_COST) {
        roster->fresh = roster_build(roster, slots, allocator, side, place, owner) == SC_OK;
        if (!roster->fresh) return;
    }
    roster_keep_only_strays(roster);
    roster->debt += roster->strays - roster->unbounded;
    roster->lookups = slots->count / ROSTER_LOOKUP_COST;
    roster->cpu = cpu;
    roster->narrow = true;
}

void sc_roster_add_near(sc_roster *roster, sc_vec low, sc_vec high) {
    const sc_point_index *index = &roster->index;
    roster->narrow = roster->narrow && roster->lookups-- > 0;
    if (!roster->narrow || index->count == 0) return;
    for (uint32_t i = 0; i < index->giants; i++) roster_find(roster, index->ids[index->count + i]);
    /* The second term is far more than any rounding, here or in the caller's box. */
    const double size = fabs(low.x) + fabs(low.y) + fabs(high.x) + fabs(high.y);
    const double margin = index->widest + (size + index->widest) * 0x1p-40;
    low = (sc_vec){SC_MAX(low.x - margin, index->low.x), SC_MAX(low.y - margin, index->low.y)};
    high = (sc_vec){SC_MIN(high.x + margin, index->high.x), SC_MIN(high.y + margin, index->high.y)};
    if (low.x > high.x || low.y > high.y) return;
    sc_lookup lookup;
    sc_lookup_box(index, low, high, &lookup);
    sc_lookup_hits *hits = roster->hits.data, *end = hits;
    roster->narrow = sc_lookup_room(index, &lookup) <= roster->hits.size / sizeof *hits;
    if (roster->narrow) sc_lookup_run(index, roster->cpu, &lookup, 0, &end);
    for (; hits < end; hits++) {
        for (uint32_t bits = hits->bits; bits; bits &= bits - 1) {
            roster_find(roster, index->ids[hits->first + (uint32_t)sc_lowest_bit(bits)]);
        }
    }
}

void sc_roster_note(sc_roster *roster, const sc_slots *slots) {
    if (slots->changed_count > slots->count / ROSTER_RESTLESS) sc_roster_spoil(roster);
    if (slots->count > roster->is_found.size / sizeof(bool)) roster->fresh = false;
    if (!roster->fresh) return;
    roster_keep_only_strays(roster);
    const uint32_t *changed = slots->changed.data;
    for (uint32_t i = 0; i < slots->changed_count; i++) roster_find(roster, changed[i]);
    roster->strays = roster->count;
}

void sc_roster_release(sc_roster *roster, const sc_allocator *allocator) {
    sc_point_index_release(&roster->index, allocator);
    sc_buffer_release(&roster->found, allocator);
    sc_buffer_release(&roster->is_found, allocator);
    sc_buffer_release(&roster->hits, allocator);
}
