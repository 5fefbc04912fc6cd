/* Moves contacts into a chunk's memories, and out again. See memories.h. */
#include "perception/contact/memories.h"

#include <string.h>

/* A few searches take each step together, so that the processor need not wait for each load. */
void sc_memories_find_each(const sc_memories *memories, const uint32_t *keys, size_t count,
                           sc_memory **found) {
    enum { SIDE_BY_SIDE = 4 };
    sc_memory *index = memories->index.data;
    if (memories->count == 0) {
        for (size_t i = 0; i < count; i++) found[i] = NULL;
        return;
    }
    for (size_t first = 0; first < count; first += SIDE_BY_SIDE) {
        uint32_t wanted[SIDE_BY_SIDE];
        sc_memory *lows[SIDE_BY_SIDE];
        SC_UNROLL
        for (size_t i = 0; i < SIDE_BY_SIDE; i++) {
            wanted[i] = keys[SC_MIN(first + i, count - 1)];
            lows[i] = index;
        }
        for (size_t left = memories->count; left > 1; left -= left / 2) {
            SC_UNROLL
            for (size_t i = 0; i < SIDE_BY_SIDE; i++) {
                sc_memory *middle = lows[i] + left / 2;
                lows[i] = middle->key <= wanted[i] ? middle : lows[i];
            }
        }
        SC_UNROLL
        for (size_t i = 0; i < SIDE_BY_SIDE; i++) {
            found[first + i] = lows[i]->key == wanted[i] ? lows[i] : NULL;
        }
    }
}

const sc_contact_record *sc_memories_record_of(const sc_memories *memories, uint32_t key,
                                               double time) {
    const size_t at = sc_memories_find(memories, key);
    if (at == memories->count) return NULL;
    const sc_memory *memory = (const sc_memory *)memories->index.data + at;
    return memory->key == key && !sc_memory_faded(memory, time) ? sc_memory_record(memories, memory)
                                                                : NULL;
}

static void memories_sweep(sc_memories *memories, double time) {
    sc_memory *index = memories->index.data;
    uint32_t kept = 0;
    for (size_t i = 0, count = memories->count; i < count; i++) {
        if (sc_memory_faded(&index[i], time)) {
            sc_memory_record(memories, &index[i])->key = memories->first_free;
            memories->first_free = index[i].place + 1u;
        } else {
            index[kept++] = index[i];
        }
    }
    memories->count = memories->swept_count = kept;
}

/* Merges from the back, so each entry of the index moves once. */
static sc_status memories_add(sc_memories *memories, const sc_allocator *allocator,
                              const sc_leaver *leavers, size_t count) {
    const size_t total = memories->count + count;
    if (total > INT32_MAX) return SC_ERROR_COUNT;
    SC_TRY(sc_reserve_ahead(&memories->index, allocator, total, sizeof(sc_memory)));
    SC_TRY(sc_reserve_ahead(&memories->places, allocator, total, sizeof(sc_contact_record)));
    sc_memory *index = memories->index.data;
    for (size_t old = memories->count; count-- > 0;) {
        const sc_leaver *leaver = &leavers[count];
        for (; old > 0 && index[old - 1].key > leaver->record.key; old--) {
            index[old + count] = index[old - 1];
        }
        const uint32_t vacant = memories->first_free;
        const uint32_t place = vacant ? vacant - 1 : memories->place_count++;
        index[old + count] =
            (sc_memory){leaver->record.key, place & INT32_MAX, leaver->fades, leaver->due};
        sc_contact_record *record = sc_memory_record(memories, &index[old + count]);
        if (vacant) memories->first_free = record->key;
        *record = leaver->record;
    }
    memories->count = (uint32_t)total;
    return SC_OK;
}

sc_status sc_memories_take(sc_memories *memories, const sc_allocator *allocator, double time,
                           sc_leaver *leavers, size_t count) {
    size_t added = 0;
    uint32_t keys[SC_MEMORIES_BATCH];
    sc_memory *found[SC_MEMORIES_BATCH];
    for (size_t i = 0; i < count; i++) {
        if (i % SC_MEMORIES_BATCH == 0) {
            const size_t batch = SC_MIN(count - i, SC_MEMORIES_BATCH);
            for (size_t k = 0; k < batch; k++) keys[k] = leavers[i + k].record.key;
            sc_memories_find_each(memories, keys, batch, found);
        }
        const sc_leaver *leaver = &leavers[i];
        if (!leaver->fades) memories->due = SC_MIN(memories->due, leaver->due);
        sc_memory *memory = found[i % SC_MEMORIES_BATCH];
        if (memory) {
            *sc_memory_record(memories, memory) = leaver->record;
            memory->fades = leaver->fades;
            memory->due = leaver->due;
        } else if (!leaver->fades || leaver->due > time) {
            leavers[added++] = *leaver;
        }
    }
    if (added == 0) return SC_OK;
    if (memories->count > memories->swept_count + memories->swept_count / 4)
        memories_sweep(memories, time);
    return memories_add(memories, allocator, leavers, added);
}

void sc_memories_hasten(sc_memories *memories, uint32_t first, uint32_t end, double time) {
    sc_memory *index = memories->index.data;
    for (size_t i = sc_memories_find(memories, first); i < memories->count && index[i].key < end;
         i++) {
        if (sc_memory_faded(&index[i], time)) continue;
        index[i].fades = false;
        memories->due = index[i].due = 0;
    }
}

static bool memories_hidden(const sc_contact_records *records, uint32_t key) {
    const size_t at = sc_records_find(records, key);
    return at < records->count && ((const sc_contact_record *)records->buffer.data)[at].key == key;
}

/* Puts the memories at some `places` of the index among the records, merging from the back. Each
 * stays where it was, hidden and never due. */
static sc_status memories_restore(sc_memories *memories, const sc_allocator *allocator,
                                  const uint32_t *places, size_t count,
                                  sc_contact_records *records) {
    SC_TRY(sc_reserve_ahead(&records->buffer, allocator, records->count + count,
                            sizeof(sc_contact_record)));
    sc_contact_record *list = records->buffer.data;
    size_t old = records->count;
    records->count += count;
    records->due = 0;
    while (count-- > 0) {
        sc_memory *memory = (sc_memory *)memories->index.data + places[count];
        const size_t at = sc_keys_below(list, old, sizeof *list, memory->key);
        memmove(&list[at + count + 1], &list[at], (old - at) * sizeof *list);
        list[at + count] = *sc_memory_record(memories, memory);
        memory->due = HUGE_VAL;
        old = at;
    }
    return SC_OK;
}

sc_status sc_memories_wake(sc_memories *memories, const sc_allocator *allocator, double now,
                           sc_contact_records *records) {
    sc_memory *index = memories->index.data;
    uint32_t waking[SC_MEMORIES_BATCH];
    size_t count = 0;
    double due = HUGE_VAL;
    for (uint32_t i = 0, end = memories->count; i < end; i++) {
        /* No time is negative, so bits order as times do, and one test rules out all that fade. */
        const uint64_t bits = sc_double_bits(index[i].due) | (0 - (uint64_t)index[i].fades);
        if (SC_LIKELY(bits >= sc_double_bits(due))) continue;
        if (index[i].due > now) {
            due = index[i].due;
        } else if (memories_hidden(records, index[i].key)) {
            index[i].due = HUGE_VAL;
        } else {
            waking[count++] = i;
            if (count < SC_MEMORIES_BATCH) continue;
            SC_TRY(memories_restore(memories, allocator, waking, count, records));
            count = 0;
        }
    }
    if (count > 0) SC_TRY(memories_restore(memories, allocator, waking, count, records));
    memories->due = due;
    return SC_OK;
}
