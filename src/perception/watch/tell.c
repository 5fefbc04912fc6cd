/* Setting a contact by hand, between updates. */
#include "perception/watch/watch.h"

#include <string.h>

SC_SIZE_BEFORE_SPEED;

static sc_status tell_make_room(sc_watch *watch, sc_contact_records *list) {
    const sc_allocator *allocator = &watch->allocator;
    SC_TRY(sc_reserve_ahead(&list->buffer, allocator, list->count + 1, sizeof(sc_contact_record)));
    return sc_watch_reserve_watchers(watch, (size_t)watch->watcher_count + 1);
}

/* Finds a pair's record, or makes one. */
static sc_status tell_record(sc_watch *watch, uint32_t eye, uint32_t target,
                             sc_contact_record **record) {
    sc_chunk *chunk = sc_watch_chunk(watch, eye / SC_CHUNK_SIZE);
    sc_contact_records *list = &chunk->records;
    const uint32_t key = sc_watch_key(eye, target);
    const size_t place = sc_records_find(list, key);
    const bool known =
        place < list->count && ((const sc_contact_record *)list->buffer.data)[place].key == key;
    if (!known) SC_TRY(tell_make_room(watch, list));
    *record = (sc_contact_record *)list->buffer.data + place;
    if (known) return SC_OK;
    sc_watch_add_watcher(watch, eye, target);
    memmove(*record + 1, *record, (list->count++ - place) * sizeof **record);
    const sc_contact_record *memory = sc_memories_record_of(&chunk->memories, key, watch->time);
    **record = memory ? *memory : (sc_contact_record){.key = key};
    return SC_OK;
}

sc_status sc_watch_set_contact(sc_watch *watch, sc_handle eye, sc_handle target, double awareness,
                               sc_vec position) {
    if (!watch) return SC_ERROR_NULL;
    sc_watch_eye *found = sc_slots_find(&watch->eyes, eye);
    if (!found || !sc_slots_find(&watch->targets, target)) return SC_ERROR_HANDLE;
    if (!(awareness >= 0 && awareness <= 1)) return SC_ERROR_AWARENESS;
    SC_TRY(sc_position_check(sc_world_limits(&watch->world), position, SC_ERROR_TARGET));
    sc_contact_record *record;
    SC_TRY(tell_record(watch, sc_slot_of(eye), sc_slot_of(target), &record));
    record->position = sc_world_keep_target(&watch->world, position);
    record->awareness = awareness;
    record->since = watch->time;
    record->roused = awareness == 1 && !record->alerted;
    if (!record->seen) record->detail = watch->time;
    /* The next update then gives the record its rate. */
    sc_watch_stir(watch, found);
    return SC_OK;
}
