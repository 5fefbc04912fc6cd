/* A roster finds which records of a table are near a few boxes, without a look at the others. It
 * changes no answer, and is neither saved nor copied.
 *
 * It is a point index of the records as they once stood. Those that have changed since are strays,
 * and are always found; when they have cost as much as a new index, it makes one. Where that would
 * not pay, in a small table or a restless one, it finds everyone. */
#ifndef SC_PERCEPTION_ROSTER_H
#define SC_PERCEPTION_ROSTER_H

#include "base/handles.h"
#include "points/index.h"

/* All zeros is an empty one. */
typedef struct sc_roster {
    sc_point_index index;
    sc_buffer found; /* uint32_t slots, the strays first */
    sc_buffer is_found, hits;
    uint32_t count, strays; /* of those found */
    uint32_t unbounded;     /* the first strays, which no index could hold */
    uint32_t lookups;       /* that are left before everyone is found */
    size_t debt;            /* looks at strays that a new index would have saved */
    bool fresh;             /* the index and the strays hold every live record */
    bool calm;              /* it has not been spoilt since it was last opened */
    bool narrow;            /* it has not found everyone */
    sc_cpu cpu;
} sc_roster;

/* Gives a live record's place, and as its radius how far it extends along each axis. That may be
 * infinite, and may not grow until the record changes. */
typedef sc_indexed_point sc_roster_place(const void *owner, const void *record);

/* Starts a search, whose boxes are about `side` wide. If memory runs out, it finds everyone. */
void sc_roster_open(sc_roster *roster, const sc_slots *slots, const sc_allocator *allocator,
                    sc_cpu cpu, double side, sc_roster_place *place, const void *owner);

/* Finds at least those that meet a box, but for any that the table lists as changed. */
void sc_roster_add_near(sc_roster *roster, sc_vec low, sc_vec high);

/* Must be called before each sc_slots_settle. */
void sc_roster_note(sc_roster *roster, const sc_slots *slots);

void sc_roster_release(sc_roster *roster, const sc_allocator *allocator);

/* For when records may be elsewhere although they are not listed as changed. */
SC_INLINE void sc_roster_spoil(sc_roster *roster) {
    roster->fresh = roster->calm = roster->narrow = false;
}

/* How many records the search has found, each once, and their slots. They need not be live. */
SC_INLINE uint32_t sc_roster_count(const sc_roster *roster, const sc_slots *slots) {
    return roster->narrow ? roster->count : slots->count;
}

SC_INLINE uint32_t sc_roster_slot(const sc_roster *roster, uint32_t i) {
    return roster->narrow ? ((const uint32_t *)roster->found.data)[i] : i;
}

#endif
