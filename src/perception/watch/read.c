/* The answers of a watch. */
#include "perception/watch/watch.h"

#include <string.h>

SC_SIZE_BEFORE_SPEED;

double sc_watch_time(const sc_watch *watch) { return watch ? watch->time : 0; }

size_t sc_watch_event_count(const sc_watch *watch) { return watch ? watch->event_count : 0; }

const sc_event *sc_watch_events(const sc_watch *watch) { return watch ? watch->events.data : NULL; }

static const sc_contact_record *watch_find_record(const sc_watch *watch, size_t eye,
                                                  uint32_t target) {
    const uint32_t key = sc_watch_key(eye, target);
    sc_contact_walk walk = sc_watch_walk(watch, eye / SC_CHUNK_SIZE, key, key + 1);
    return sc_contact_walk_next(&walk);
}

/* `record` may be NULL. */
static sc_contact watch_describe(const sc_watch *watch, size_t eye_slot, uint32_t target_slot,
                                 const sc_contact_record *record) {
    const sc_watch_eye *eye = sc_watch_eye_at(watch, eye_slot);
    const sc_watch_target *target = sc_watch_target_at(watch, target_slot);
    sc_contact contact = {.eye = eye->slot.handle,
                          .target = target->slot.handle,
                          .eye_user = eye->user,
                          .target_user = target->options.user};
    if (!record) return contact;
    contact.position = record->position;
    contact.time = record->seen ? watch->time : record->detail;
    contact.awareness = sc_record_awareness(record, watch->time);
    contact.fraction = record->seen ? record->detail : 0;
    contact.seen = record->seen;
    contact.alerted = record->alerted;
    return contact;
}

sc_status sc_watch_contact(const sc_watch *watch, sc_handle eye, sc_handle target,
                           sc_contact *contact) {
    if (contact) *contact = (sc_contact){0};
    if (!watch || !contact) return SC_ERROR_NULL;
    if (!sc_slots_find(&watch->eyes, eye) || !sc_slots_find(&watch->targets, target)) {
        return SC_ERROR_HANDLE;
    }
    const sc_contact_record *record = watch_find_record(watch, sc_slot_of(eye), sc_slot_of(target));
    *contact = watch_describe(watch, sc_slot_of(eye), sc_slot_of(target), record);
    return SC_OK;
}

/* Counts every contact that is wanted, and stores those that fit. */
typedef struct watch_listing {
    const sc_watch *watch;
    bool remembered;
    sc_contact *contacts;
    size_t capacity, count;
} watch_listing;

static void watch_list_one(watch_listing *listing, size_t eye, const sc_contact_record *record) {
    if (!record->seen && !listing->remembered) return;
    if (listing->count < listing->capacity) {
        listing->contacts[listing->count] =
            watch_describe(listing->watch, eye, sc_key_target(record->key), record);
    }
    listing->count++;
}

/* A chunk's contacts with keys from `first` up to `end`. */
static void watch_list_keys(watch_listing *listing, size_t chunk, uint32_t first, uint32_t end) {
    sc_contact_walk walk = sc_watch_walk(listing->watch, chunk, first, end);
    if (!listing->remembered) walk.memory = walk.memories.count;
    for (const sc_contact_record *record; (record = sc_contact_walk_next(&walk));) {
        watch_list_one(listing, chunk * SC_CHUNK_SIZE + sc_key_eye(walk.key), record);
    }
}

static sc_status watch_list(watch_listing *listing, sc_handle handle) {
    const sc_watch *watch = listing->watch;
    const uint32_t slot = sc_slot_of(handle);
    if (handle == SC_NO_HANDLE) {
        for (size_t i = 0; i < sc_watch_chunk_count(watch); i++) {
            watch_list_keys(listing, i, 0, UINT32_MAX);
        }
    } else if (sc_slots_find(&watch->eyes, handle)) {
        const uint32_t first = sc_watch_key(slot, 0);
        watch_list_keys(listing, slot / SC_CHUNK_SIZE, first, first + SC_MOST_SLOTS);
    } else if (sc_slots_find(&watch->targets, handle)) {
        for (const sc_watcher *watcher = sc_watch_first_watcher(watch, slot); watcher;
             watcher = sc_watch_watcher(watch, watcher->next)) {
            const sc_contact_record *record = watch_find_record(watch, watcher->eye, slot);
            if (record) watch_list_one(listing, watcher->eye, record);
        }
    } else {
        return SC_ERROR_HANDLE;
    }
    return SC_OK;
}

sc_status sc_watch_contacts(const sc_watch *watch, sc_handle handle, bool remembered,
                            sc_contact *contacts, size_t capacity, size_t *count) {
    if (count) *count = 0;
    if (!watch || !count || (!contacts && capacity > 0)) return SC_ERROR_NULL;
    watch_listing listing = {watch, remembered, contacts, capacity, 0};
    SC_TRY(watch_list(&listing, handle));
    *count = listing.count;
    if (!contacts || listing.count <= capacity) return SC_OK;
    memset(contacts, 0, capacity * sizeof *contacts);
    return SC_ERROR_BUFFER;
}

static void watch_drop_dark(const sc_watch *watch, const sc_watch_eye *eye, sc_view *view) {
    const sc_rect window = view->window;
    for (int32_t x = 0; x < window.width; x += 32) {
        for (int32_t y = 0; y < window.height; y++) {
            uint32_t *cells = sc_bitmap_word(&view->bits, x, y);
            for (uint32_t rest = *cells; rest; rest &= rest - 1) {
                const sc_cell cell = {window.x + x + sc_lowest_bit(rest), window.y + y};
                if (!sc_watch_makes_out(watch, eye, sc_world_center(&watch->world, cell)))
                    *cells ^= rest & (0 - rest);
            }
        }
    }
}

sc_status sc_watch_view(const sc_watch *watch, sc_handle eye, sc_workspace *workspace,
                        sc_view *view) {
    sc_view_clear(view);
    if (!watch || !workspace || !view) return SC_ERROR_NULL;
    const sc_watch_eye *found = sc_slots_find(&watch->eyes, eye);
    if (!found) return SC_ERROR_HANDLE;
    const sc_world *world = &watch->world;
    SC_TRY(sc_watch_check_acuity(watch, found));
    SC_TRY(sc_heed_check(&watch->heed));
    const sc_status status = sc_world_kind_of(world)->eye_view(world, found, workspace, view);
    if (status != SC_OK) sc_view_clear(view);
    if (watch->heed.map) watch_drop_dark(watch, found, view);
    return status;
}
