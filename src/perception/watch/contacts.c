/* One chunk's step through time: it merges the pairs that a search found with the old records.
 *
 * Positions hold for the whole step, so a target is spotted or lost at its start, and awareness
 * runs in a straight line from there. */
#include "perception/watch/watch.h"

#include <string.h>

enum { CHUNK_BATCH = SC_MEMORIES_BATCH }; /* pairs that are assessed together */

typedef struct chunk_step {
    double before, now;
    sc_event *events;
    size_t event_count;
} chunk_step;

SC_INLINE void chunk_report(chunk_step *step, const sc_watch_eye *eye,
                            const sc_watch_target *target, const sc_contact_record *record,
                            sc_event_kind kind) {
    step->events[step->event_count++] =
        (sc_event){eye->slot.handle,     target->slot.handle, eye->user,
                   target->options.user, record->position,    kind};
}

/* The start of the line moves only when its rate does, so a split step rounds like a whole one. */
SC_INLINE void chunk_set_rate(const chunk_step *step, sc_contact_record *record, double rate) {
    if (rate == record->rate) return;
    record->awareness = sc_record_awareness(record, step->before);
    record->since = step->before;
    record->rate = rate;
}

/* Lets time pass for a contact, and returns its awareness, not held to 0 and 1. */
SC_INLINE double chunk_wait(chunk_step *step, const sc_watch_eye *eye,
                            const sc_watch_target *target, sc_contact_record *record,
                            bool present) {
    const double awareness = present ? sc_record_line(record, step->now) : 0;
    if (SC_UNLIKELY(record->roused)) {
        record->roused = false;
        record->alerted = true;
        chunk_report(step, eye, target, record, SC_EVENT_ALERTED);
    }
    if (SC_UNLIKELY((record->alerted & (awareness <= 0)) |
                    (!record->alerted & record->seen & (awareness >= 1)))) {
        record->alerted = !record->alerted;
        chunk_report(step, eye, target, record,
                     record->alerted ? SC_EVENT_ALERTED : SC_EVENT_CALMED);
    }
    return awareness;
}

/* When awareness, which is on its way there, will reach 1 or 0. Being early costs only a look, so
 * the way left is cut by a share and by an amount that are each far above any rounding. */
SC_INLINE double chunk_arrival(const sc_contact_record *record, double goal) {
    const double left = (goal - record->awareness) * (1 - 0x1p-20);
    return record->since + (left - copysign(0x1p-40, record->rate)) / record->rate;
}

/* Says what becomes of a contact that is out of view. It fades if it is calm, and will have no
 * awareness left when the eye's memory runs out. */
SC_INLINE void chunk_leave(const chunk_step *step, const sc_watch_eye *eye, double awareness,
                           sc_leaver *leaver) {
    const sc_contact_record *record = &leaver->record;
    const double forgotten = record->detail + eye->type->options.memory;
    const bool aware = awareness > 0;
    leaver->fades = !record->alerted && (!aware || sc_record_line(record, forgotten) <= 0);
    if (leaver->fades) {
        leaver->due = aware || step->now < forgotten ? forgotten : 0;
    } else {
        const double drained = record->rate < 0 ? chunk_arrival(record, 0) : HUGE_VAL;
        leaver->due = SC_MAX(drained, 0);
    }
}

SC_INLINE void chunk_see(chunk_step *step, const sc_watch_eye *eye, const sc_watch_target *target,
                         const sc_sighting *sighting, sc_contact_record *record) {
    record->position = target->position;
    record->detail = sighting->fraction;
    chunk_set_rate(step, record, sighting->rate);
    if (!record->seen) chunk_report(step, eye, target, record, SC_EVENT_SPOTTED);
    record->seen = true;
}

SC_INLINE void chunk_miss(chunk_step *step, const sc_watch_eye *eye, const sc_watch_target *target,
                          sc_contact_record *record) {
    if (eye->slot.live) chunk_set_rate(step, record, -eye->type->options.drain);
    if (!record->seen) return;
    record->seen = false;
    record->detail = step->before;
    chunk_report(step, eye, target, record, SC_EVENT_LOST);
}

/* A merge in progress. */
typedef struct chunk_merge {
    chunk_step step;
    const sc_watch_eye *eyes;
    const sc_watch_target *targets;
    const sc_contact_record *old, *old_end;
    sc_contact_record *next;
    const sc_memories *memories;
    sc_leaver *leaver;
    uint32_t *new_key;
} chunk_merge;

/* Deals with the old records whose keys are below `limit`. The search did not find them. */
SC_INLINE void chunk_pass_over(chunk_merge *merge, uint32_t limit) {
    for (; merge->old != merge->old_end && merge->old->key < limit; merge->old++) {
        sc_leaver *leaver = merge->leaver;
        sc_contact_record *record = &leaver->record;
        const sc_watch_eye *eye = &merge->eyes[sc_key_eye(merge->old->key)];
        const sc_watch_target *target = &merge->targets[sc_key_target(merge->old->key)];
        *record = *merge->old;
        if (eye->slot.changed || target->slot.changed)
            chunk_miss(&merge->step, eye, target, record);
        const bool present = eye->slot.live & target->slot.live;
        const double awareness = chunk_wait(&merge->step, eye, target, record, present);
        if (record->seen) {
            *merge->next++ = *record;
            continue;
        }
        leaver->due = 0;
        leaver->fades = true;
        if (present) chunk_leave(&merge->step, eye, awareness, leaver);
        /* One that is forgotten matters only if it may hide a memory. */
        merge->leaver += merge->memories->count > 0 || !leaver->fades || leaver->due > 0;
    }
}

/* A pair that is found but not seen is left for the next chunk_pass_over. `memory` is NULL unless
 * it was found ahead. */
SC_INLINE void chunk_take_in(chunk_merge *merge, uint32_t key, const sc_sighting *sighting,
                             const sc_contact_record *memory) {
    chunk_pass_over(merge, key);
    const bool known = merge->old != merge->old_end && merge->old->key == key;
    if (!sighting->spots && !(known && merge->old->seen && sighting->fraction > 0)) return;
    sc_contact_record *record = merge->next++;
    if (known) {
        *record = *merge->old++;
    } else if (memory ||
               (memory = sc_memories_record_of(merge->memories, key, merge->step.before))) {
        *record = *memory;
    } else {
        *record = (sc_contact_record){.key = key, .since = merge->step.before};
        *merge->new_key++ = key;
    }
    const sc_watch_eye *eye = &merge->eyes[sc_key_eye(key)];
    const sc_watch_target *target = &merge->targets[sc_key_target(key)];
    chunk_see(&merge->step, eye, target, sighting, record);
    chunk_wait(&merge->step, eye, target, record, true);
}

/* For each eye, a bit for the target of each record, modulo 64. */
typedef uint64_t chunk_sieve[SC_CHUNK_SIZE];

/* It also starts to fetch their targets, which the search has done only for those it found. */
static void chunk_fill_sieve(const chunk_merge *merge, chunk_sieve sieve) {
    memset(sieve, 0, sizeof(chunk_sieve));
    for (const sc_contact_record *record = merge->old; record != merge->old_end; record++) {
        sieve[sc_key_eye(record->key)] |= (uint64_t)1 << record->key % 64;
        sc_target_prefetch(&merge->targets[sc_key_target(record->key)]);
    }
}

/* Finds ahead the memories of those keys that surely have no record, and starts to fetch them. The
 * rest get NULL. */
static void chunk_recall(const chunk_merge *merge, const chunk_sieve sieve, const uint32_t *keys,
                         size_t count, const sc_contact_record **found) {
    const sc_memories *memories = merge->memories;
    uint64_t unknown = 0;
    for (size_t i = 0; i < count; i++) {
        unknown |= (~sieve[sc_key_eye(keys[i])] >> keys[i] % 64 & 1) << i;
        found[i] = NULL;
    }
    if (!unknown) return;
    uint32_t wanted[CHUNK_BATCH];
    sc_memory *entries[CHUNK_BATCH];
    size_t total = 0;
    for (uint64_t rest = unknown; rest; rest &= rest - 1)
        wanted[total++] = keys[sc_lowest_bit64(rest)];
    sc_memories_find_each(memories, wanted, total, entries);
    for (size_t i = 0; i < total; i++, unknown &= unknown - 1) {
        if (!entries[i] || sc_memory_faded(entries[i], merge->step.before)) continue;
        const sc_contact_record *record = sc_memory_record(memories, entries[i]);
        SC_PREFETCH(record);
        SC_PREFETCH(&record->position.y);
        found[sc_lowest_bit64(unknown)] = record;
    }
}

/* When the first of some records that are in view will be alerted. */
static double chunk_records_due(const sc_contact_records *list) {
    const sc_contact_record *records = list->buffer.data;
    double due = HUGE_VAL;
    for (size_t i = 0; i < list->count; i++) {
        if (records[i].alerted || !(records[i].rate > 0)) continue;
        const double alerted = chunk_arrival(&records[i], 1);
        due = SC_MIN(due, alerted);
    }
    return due;
}

/* A merge needs room for far more than it mostly writes, so that room is the worker's. */
typedef struct chunk_scratch {
    sc_buffer records, events, leavers, new_keys;
} chunk_scratch;

static void chunk_release_scratch(void *memory, const sc_allocator *allocator) {
    chunk_scratch *scratch = memory;
    sc_buffer_release(&scratch->records, allocator);
    sc_buffer_release(&scratch->events, allocator);
    sc_buffer_release(&scratch->leavers, allocator);
    sc_buffer_release(&scratch->new_keys, allocator);
}

/* Appends `count` items to the `kept` ones. */
static sc_status chunk_keep(const sc_watch *watch, sc_buffer *buffer, size_t *kept,
                            const sc_buffer *scratch, size_t count, size_t size) {
    SC_TRY(sc_reserve_ahead(buffer, &watch->allocator, *kept + count, size));
    if (count > 0) memcpy((char *)buffer->data + *kept * size, scratch->data, count * size);
    *kept += count;
    return SC_OK;
}

sc_status sc_chunk_advance(const sc_watch *watch, size_t number, double now,
                           sc_workspace *workspace, int32_t worker) {
    sc_chunk *chunk = sc_watch_chunk(watch, number);
    const uint32_t begin = chunk->done;
    if (begin == SC_CHUNK_SIZE) return SC_OK;
    if (begin == 0) {
        chunk->renewed = false;
        chunk->event_count = chunk->new_count = 0;
        if (now >= chunk->memories.due) {
            SC_TRY(sc_memories_wake(&chunk->memories, &watch->allocator, now, &chunk->records));
        }
    }
    const uint32_t *keys = NULL;
    size_t count = 0;
    uint32_t seeking = 0;
    for (size_t i = 0; i < SC_COUNT_OF(chunk->seeking); i++) seeking |= chunk->seeking[i];
    if (seeking) {
        SC_TRY(sc_watch_search(watch, number, workspace, worker, &keys, &count));
    } else {
        chunk->done = SC_CHUNK_SIZE;
    }
    if (count == 0 && chunk->done - begin == SC_CHUNK_SIZE &&
        (chunk->records.count == 0 || (!chunk->stirred && now < chunk->records.due))) {
        return SC_OK;
    }

    static const sc_scratch_kind kind = {sizeof(chunk_scratch), chunk_release_scratch};
    chunk_scratch *scratch = sc_workspace_scratch(workspace, worker, &kind);
    if (!scratch) return SC_ERROR_MEMORY;
    const size_t most = chunk->records.count + count;
    SC_TRY(sc_reserve_ahead(&scratch->events, &workspace->allocator, most, 3 * sizeof(sc_event)));
    SC_TRY(sc_reserve_ahead(&scratch->records, &workspace->allocator, most,
                            sizeof(sc_contact_record)));
    SC_TRY(sc_reserve_ahead(&scratch->leavers, &workspace->allocator, most, sizeof(sc_leaver)));
    SC_TRY(sc_reserve_ahead(&scratch->new_keys, &workspace->allocator, most, sizeof(uint32_t)));
    sc_leaver *const leavers = scratch->leavers.data;
    uint32_t *const new_keys = scratch->new_keys.data;
    sc_contact_record *const first = scratch->records.data;
    const sc_contact_record *old = chunk->records.count ? chunk->records.buffer.data : first;
    const size_t skipped = begin ? sc_records_find(&chunk->records, sc_pair_key(begin, 0)) : 0;
    chunk_merge merge = {.step = {watch->time, now, scratch->events.data, 0},
                         .eyes = sc_watch_eye_at(watch, number * SC_CHUNK_SIZE),
                         .targets = sc_watch_target_at(watch, 0),
                         .old = old + skipped,
                         .old_end = old + chunk->records.count,
                         .next = first,
                         .memories = &chunk->memories,
                         .leaver = leavers,
                         .new_key = new_keys};
    const bool recalls = count > 0 && chunk->memories.count > 0;
    chunk_sieve sieve;
    if (recalls) chunk_fill_sieve(&merge, sieve);
    for (size_t done = 0; done < count; done += CHUNK_BATCH) {
        sc_sighting sightings[CHUNK_BATCH];
        const size_t batch = SC_MIN(count - done, CHUNK_BATCH);
        const sc_contact_record *memories[CHUNK_BATCH];
        if (recalls) chunk_recall(&merge, sieve, keys + done, batch, memories);
        SC_TRY(sc_watch_assess(watch, number, keys + done, batch, workspace, worker, sightings));
        for (size_t i = 0; i < batch; i++)
            chunk_take_in(&merge, keys[done + i], &sightings[i], recalls ? memories[i] : NULL);
    }
    chunk_pass_over(&merge, sc_pair_key(chunk->done, 0));

    if (begin == 0) chunk->next.count = 0;
    SC_TRY(chunk_keep(watch, &chunk->events, &chunk->event_count, &scratch->events,
                      merge.step.event_count, sizeof(sc_event)));
    SC_TRY(chunk_keep(watch, &chunk->next.buffer, &chunk->next.count, &scratch->records,
                      (size_t)(merge.next - first), sizeof(sc_contact_record)));
    SC_TRY(chunk_keep(watch, &chunk->new_keys, &chunk->new_count, &scratch->new_keys,
                      (size_t)(merge.new_key - new_keys), sizeof(uint32_t)));
    SC_TRY(sc_memories_take(&chunk->memories, &watch->allocator, watch->time, leavers,
                            (size_t)(merge.leaver - leavers)));
    /* In a crowd on the move the next step stirs the chunk anyway, so it is simply due. */
    chunk->next.due = sc_watch_many_moved(watch) ? 0 : chunk_records_due(&chunk->next);
    chunk->renewed = true;
    return SC_OK;
}
