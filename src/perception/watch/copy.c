/* Copying a watch into another. All room is made first, so a copy that fails changes nothing. */
#include "perception/saving.h"
#include "perception/watch/watch.h"

SC_SIZE_BEFORE_SPEED;

enum { WATCH_RECENT_TYPES = 8 };

/* The source is only read, so its types cannot be marked as copied. The last few are remembered,
 * and one that comes again after those is copied again. */
typedef struct watch_type_copies {
    const sc_eye_type *from[WATCH_RECENT_TYPES];
    sc_eye_type *to[WATCH_RECENT_TYPES];
    size_t count;
} watch_type_copies;

/* The place of a type's copy, which is NULL if the type is new. */
static sc_eye_type **watch_recall_type(watch_type_copies *copies, const sc_eye_type *type) {
    for (size_t age = 1; age <= WATCH_RECENT_TYPES; age++) {
        const size_t i = (copies->count - age) % WATCH_RECENT_TYPES;
        if (copies->from[i] == type) return &copies->to[i];
    }
    const size_t i = copies->count++ % WATCH_RECENT_TYPES;
    copies->from[i] = type;
    copies->to[i] = NULL;
    return &copies->to[i];
}

static sc_status watch_make_room(const sc_watch *source, sc_watch *watch) {
    const sc_allocator *allocator = &watch->allocator;
    watch_type_copies copies = {0};
    for (size_t i = 0; i < source->eyes.count; i++) {
        const sc_eye_type *type = sc_watch_eye_at(source, i)->type;
        if (type) watch_recall_type(&copies, type);
    }
    SC_TRY(sc_watch_reserve_types(watch, copies.count));
    SC_TRY(sc_slots_reserve_like(&watch->eyes, allocator, &source->eyes));
    SC_TRY(sc_slots_reserve_like(&watch->targets, allocator, &source->targets));
    SC_TRY(sc_watch_reserve_chunks(watch, source->eyes.count));
    for (size_t i = 0; i < sc_watch_chunk_count(source); i++) {
        const sc_chunk *from = sc_watch_chunk(source, i);
        sc_chunk *chunk = sc_watch_chunk(watch, i);
        SC_TRY(sc_reserve_ahead(&chunk->records.buffer, allocator, from->records.count,
                                sizeof(sc_contact_record)));
        SC_TRY(sc_reserve_ahead(&chunk->memories.index, allocator, from->memories.count,
                                sizeof(sc_memory)));
        SC_TRY(sc_reserve_ahead(&chunk->memories.places, allocator, from->memories.place_count,
                                sizeof(sc_contact_record)));
    }
    SC_TRY(
        sc_reserve_ahead(&watch->watchers, allocator, source->watcher_count, sizeof(sc_watcher)));
    SC_TRY(sc_buffer_reserve(&watch->first_watchers, allocator, source->watched_count,
                             sizeof(uint32_t)));
    return sc_reserve_ahead(&watch->events, allocator, source->event_count, sizeof(sc_event));
}

static void watch_copy_eyes(const sc_watch *source, sc_watch *watch) {
    for (size_t i = 0; i < watch->eyes.count; i++) {
        sc_watch_leave_type(watch, sc_watch_eye_at(watch, i));
    }
    sc_slots_copy(&source->eyes, &watch->eyes);
    watch_type_copies copies = {0};
    for (size_t i = 0; i < watch->eyes.count; i++) {
        sc_watch_eye *eye = sc_watch_eye_at(watch, i);
        if (!eye->type) continue;
        sc_eye_type **copy = watch_recall_type(&copies, eye->type);
        if (!*copy) *copy = sc_watch_take_type(watch, eye->type);
        eye->type = *copy;
        eye->type->eyes++;
    }
}

static void watch_copy_memories(const sc_memories *from, sc_memories *memories) {
    sc_buffer index = memories->index, places = memories->places;
    sc_buffer_copy(&from->index, &index, from->count * sizeof(sc_memory));
    sc_buffer_copy(&from->places, &places, from->place_count * sizeof(sc_contact_record));
    *memories = *from;
    memories->index = index;
    memories->places = places;
}

/* It comes before the eyes are copied, since it empties the chunks that will go out of use. */
static void watch_copy_contacts(const sc_watch *source, sc_watch *watch) {
    const size_t count = sc_watch_chunk_count(source);
    for (size_t i = count; i < sc_watch_chunk_count(watch); i++) {
        sc_watch_chunk(watch, i)->records.count = 0;
        watch_copy_memories(&(sc_memories){.count = 0}, &sc_watch_chunk(watch, i)->memories);
    }
    for (size_t i = 0; i < count; i++) {
        const sc_chunk *from = sc_watch_chunk(source, i);
        sc_chunk *chunk = sc_watch_chunk(watch, i);
        sc_buffer_copy(&from->records.buffer, &chunk->records.buffer,
                       from->records.count * sizeof(sc_contact_record));
        chunk->records.count = from->records.count;
        chunk->records.due = from->records.due;
        watch_copy_memories(&from->memories, &chunk->memories);
        chunk->stirred = from->stirred;
    }
    watch->watcher_count = source->watcher_count;
    watch->joined_target = 0;
    watch->watched_count = source->watched_count;
    sc_buffer_copy(&source->watchers, &watch->watchers, watch->watcher_count * sizeof(sc_watcher));
    sc_buffer_copy(&source->first_watchers, &watch->first_watchers,
                   watch->watched_count * sizeof(uint32_t));
}

sc_status sc_watch_copy_into(const sc_watch *source, sc_watch *watch) {
    if (!source || !watch) return SC_ERROR_NULL;
    if (source == watch) return SC_OK;
    if (!sc_worlds_alike(&source->world, &watch->world) || !source->heed.map != !watch->heed.map) {
        return SC_ERROR_MISMATCH;
    }
    SC_TRY(watch_make_room(source, watch));
    watch_copy_contacts(source, watch);
    watch_copy_eyes(source, watch);
    sc_slots_copy(&source->targets, &watch->targets);
    watch->event_count = source->event_count;
    sc_buffer_copy(&source->events, &watch->events, watch->event_count * sizeof(sc_event));
    watch->time = source->time;
    watch->lack = source->lack;
    watch->sunken = source->sunken;
    watch->overhang = source->overhang;
    watch->unset = source->unset;
    watch->everyone_fresh = false;
    sc_roster_spoil(&watch->eye_roster);
    sc_roster_spoil(&watch->target_roster);
    sc_heed_copy(&source->heed, &watch->heed);
    watch->age = source->age;
    watch->adrift = source->adrift || !sc_world_same(&source->world, &watch->world);
    return SC_OK;
}
