/* The list of each target's eyes, in the order of their slots.
 *
 * A pair joins its list as it is made, but stays there when it is forgotten, so a reader must look
 * for its contact. Once many have joined or stayed, all lists are made afresh. */
#include "perception/watch/watch.h"

#include <string.h>

SC_SIZE_BEFORE_SPEED;

/* The most entries that the lists keep for so many contacts. */
static size_t watchers_most(size_t contacts) { return contacts + contacts / 4; }

sc_status sc_watch_reserve_watchers(sc_watch *watch, size_t contacts) {
    if (contacts > INT32_MAX) return SC_ERROR_COUNT;
    SC_TRY(sc_reserve_ahead(&watch->watchers, &watch->allocator, watchers_most(contacts),
                            sizeof(sc_watcher)));
    return sc_buffer_reserve(&watch->first_watchers, &watch->allocator, watch->targets.count,
                             sizeof(uint32_t));
}

/* Until it is linked, an entry holds its target. */
SC_INLINE sc_watcher watchers_unlinked(size_t chunk, uint32_t key) {
    return (sc_watcher){(uint32_t)chunk * SC_CHUNK_SIZE + sc_key_eye(key), sc_key_target(key)};
}

/* Linking backward puts each list in order. */
void sc_watch_list_watchers(sc_watch *watch) {
    uint32_t *firsts = watch->first_watchers.data, count = 0;
    sc_watcher *watchers = watch->watchers.data;
    for (size_t number = 0; number < sc_watch_chunk_count(watch); number++) {
        const sc_chunk *chunk = sc_watch_chunk(watch, number);
        if (chunk->memories.count > 0) {
            sc_contact_walk walk = sc_watch_walk(watch, number, 0, UINT32_MAX);
            while (sc_contact_walk_step(&walk))
                watchers[count++] = watchers_unlinked(number, walk.key);
            continue;
        }
        const sc_contact_record *records = chunk->records.buffer.data;
        for (size_t i = 0; i < chunk->records.count; i++) {
            watchers[count++] = watchers_unlinked(number, records[i].key);
        }
    }
    watch->watcher_count = count;
    watch->joined_target = 0;
    watch->watched_count = watch->targets.count;
    if (!firsts) return; /* there has never been a target */
    memset(firsts, 0, watch->watched_count * sizeof *firsts);
    for (; count > 0; count--) {
        uint32_t *first = &firsts[watchers[count - 1].next];
        watchers[count - 1].next = *first;
        *first = count;
    }
}

size_t sc_watch_add_watcher(sc_watch *watch, uint32_t eye, uint32_t target) {
    uint32_t *firsts = watch->first_watchers.data, *link = &firsts[target];
    while (watch->watched_count <= target) firsts[watch->watched_count++] = 0;
    sc_watcher *watchers = watch->watchers.data;
    /* Eyes mostly come in order, so the search goes on from the last one if it can. */
    if (watch->joined_target == target + 1 && watchers[watch->joined_link - 1].eye <= eye) {
        if (watchers[watch->joined_link - 1].eye == eye) return 0;
        link = &watchers[watch->joined_link - 1].next;
    }
    size_t passed = 0;
    for (; *link && watchers[*link - 1].eye < eye; passed++) link = &watchers[*link - 1].next;
    if (!*link || watchers[*link - 1].eye != eye) {
        watchers[watch->watcher_count++] = (sc_watcher){eye, *link};
        *link = watch->watcher_count;
    }
    watch->joined_target = target + 1;
    watch->joined_link = *link;
    return passed;
}

/* Adds the new pairs, unless the walks along the lists pass more than `most` entries. */
static bool watchers_add_new(sc_watch *watch, size_t most) {
    size_t passed = 0;
    for (size_t number = 0; number < sc_watch_chunk_count(watch); number++) {
        const sc_chunk *chunk = sc_watch_chunk(watch, number);
        const uint32_t *keys = chunk->new_keys.data;
        for (size_t i = 0; i < chunk->new_count; i++) {
            const uint32_t eye = (uint32_t)number * SC_CHUNK_SIZE + sc_key_eye(keys[i]);
            passed += sc_watch_add_watcher(watch, eye, sc_key_target(keys[i]));
            if (passed > most) return false;
        }
    }
    return true;
}

void sc_watch_renew_watchers(sc_watch *watch, size_t contacts, size_t new_pairs) {
    if (new_pairs > contacts / 16 || watch->watcher_count + new_pairs > watchers_most(contacts) ||
        (new_pairs > 0 && !watchers_add_new(watch, contacts / 2))) {
        sc_watch_list_watchers(watch);
    }
}
