/* The records of a watch's chunk, and its memories: the contacts that are out of view, and that no
 * step changes until they are due. They are most of a crowd's contacts, so they are kept out of the
 * merge, each in a place of its own that a small sorted index names.
 *
 * A chunk's records come first: a memory with the key of a record is hidden, and may hold anything.
 * So moving a contact from either to the other changes no answer, and an update that may yet fail
 * can do it in place. Whoever drops a record must replace the memory that it hid.
 *
 * Most memories are only waiting to be forgotten. Those fade: once the watch's clock has come to
 * their time, readers pass over them, and they are swept out when their room is wanted. */
#ifndef SC_PERCEPTION_CONTACT_MEMORIES_H
#define SC_PERCEPTION_CONTACT_MEMORIES_H

#include "base/bits.h"
#include "base/memory.h"

/* What is kept of a contact. */
typedef struct sc_contact_record {
    uint32_t key;
    bool seen, alerted;
    bool roused; /* it was told an awareness of 1, which the next update reports */
    double since, awareness, rate; /* the awareness at that time, and its change per second */
    double detail;                 /* while seen, the fraction; else, when it was last seen */
    sc_vec position;
} sc_contact_record;

/* The awareness at a time, before it is held to 0 and 1. */
SC_INLINE double sc_record_line(const sc_contact_record *record, double now) {
    return record->awareness + record->rate * (now - record->since);
}

/* By masks, since compilers would branch, and in a crowd either end is as likely as neither. */
SC_INLINE double sc_record_awareness(const sc_contact_record *record, double now) {
    double awareness = sc_record_line(record, now);
    const uint64_t own = 0 - (uint64_t)(awareness < 1), kept = (uint64_t)(awareness < 0) - 1;
    const uint64_t bits = ((sc_double_bits(awareness) & own) | (sc_double_bits(1) & ~own)) & kept;
    memcpy(&awareness, &bits, sizeof awareness);
    return awareness;
}

/* Sorted by key. */
typedef struct sc_contact_records {
    sc_buffer buffer;
    size_t count;
    double due; /* before this time, nothing happens by itself */
} sc_contact_records;

typedef struct sc_memory {
    uint32_t key;
    unsigned place : 31, fades : 1;
    double due; /* when it fades, or else when a step must look at it */
} sc_memory;

SC_INLINE bool sc_memory_faded(const sc_memory *memory, double time) {
    return memory->fades & (memory->due <= time);
}

/* All zeros is none. */
typedef struct sc_memories {
    sc_buffer index;  /* sc_memory, sorted by key */
    sc_buffer places; /* sc_contact_record; in a free one, the key is 1 + the next, or 0 */
    uint32_t count, place_count;
    uint32_t swept_count; /* that the last sweep left */
    uint32_t first_free;  /* 1 + a place, or 0 */
    double due;           /* no later than any that does not fade */
} sc_memories;

/* How many of some sorted items, which start with their keys, are below `key`. */
SC_INLINE size_t sc_keys_below(const void *items, size_t count, size_t size, uint32_t key) {
    if (count == 0) return 0;
    const char *low = items;
    for (; count > 1; count -= count / 2) {
        const char *middle = low + count / 2 * size;
        low = *(const uint32_t *)(const void *)middle < key ? middle : low;
    }
    return (size_t)(low - (const char *)items) / size +
           (*(const uint32_t *)(const void *)low < key);
}

SC_INLINE size_t sc_records_find(const sc_contact_records *list, uint32_t key) {
    return sc_keys_below(list->buffer.data, list->count, sizeof(sc_contact_record), key);
}

SC_INLINE size_t sc_memories_find(const sc_memories *memories, uint32_t key) {
    return sc_keys_below(memories->index.data, memories->count, sizeof(sc_memory), key);
}

enum { SC_MEMORIES_BATCH = 64 };

/* The memory, faded or not, of each of up to that many keys, or NULL. `found` has room for that
 * many. */
void sc_memories_find_each(const sc_memories *memories, const uint32_t *keys, size_t count,
                           sc_memory **found);

SC_INLINE sc_contact_record *sc_memory_record(const sc_memories *memories,
                                              const sc_memory *memory) {
    return (sc_contact_record *)memories->places.data + memory->place;
}

/* What is remembered under a key at a time, or NULL. */
const sc_contact_record *sc_memories_record_of(const sc_memories *memories, uint32_t key,
                                               double time);

/* A record that a step drops, and what its memory is to say. One that is forgotten fades at 0. */
typedef struct sc_leaver {
    sc_contact_record record;
    double due;
    bool fades;
} sc_leaver;

/* Takes in the leavers of a step from `time`, which are sorted by key, and spoils them. */
sc_status sc_memories_take(sc_memories *memories, const sc_allocator *allocator, double time,
                           sc_leaver *leavers, size_t count);

/* Makes those due at once whose keys are from `first` up to `end`, unless they have faded. */
void sc_memories_hasten(sc_memories *memories, uint32_t first, uint32_t end, double time);

/* Moves those that a step to `now` must look at into the records, which are then due. */
sc_status sc_memories_wake(sc_memories *memories, const sc_allocator *allocator, double now,
                           sc_contact_records *records);

/* A walk through some records and memories together, in the order of keys. */
typedef struct sc_contact_walk {
    sc_contact_records records;
    sc_memories memories;
    size_t record, memory; /* the next of each */
    double time;
    uint32_t end; /* the first key that is not wanted */
    uint32_t key; /* of the contact that was given last */
} sc_contact_walk;

/* Moves to the next key, even that of a memory which has faded. Returns whether there was one. */
SC_INLINE bool sc_contact_walk_step(sc_contact_walk *walk) {
    const sc_contact_record *records = walk->records.buffer.data;
    const sc_memory *index = walk->memories.index.data;
    const size_t record = walk->record, memory = walk->memory;
    const uint32_t own = record < walk->records.count ? records[record].key : UINT32_MAX;
    const uint32_t other = memory < walk->memories.count ? index[memory].key : UINT32_MAX;
    walk->key = SC_MIN(own, other);
    if (walk->key >= walk->end) return false;
    walk->record += own <= other;
    walk->memory += other <= own;
    return true;
}

/* The next contact, or NULL. */
SC_INLINE const sc_contact_record *sc_contact_walk_next(sc_contact_walk *walk) {
    for (const size_t record = walk->record; sc_contact_walk_step(walk);) {
        if (walk->record > record)
            return (const sc_contact_record *)walk->records.buffer.data + record;
        const sc_memory *memory = (const sc_memory *)walk->memories.index.data + walk->memory - 1;
        if (!sc_memory_faded(memory, walk->time)) return sc_memory_record(&walk->memories, memory);
    }
    return NULL;
}

#endif
