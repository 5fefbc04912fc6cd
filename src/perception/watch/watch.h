/* A watch's insides.
 *
 * Eyes are dealt with in chunks of neighbouring slots. A chunk owns its eyes' contacts, as sorted
 * records and memories, and is one item of work for a thread; so the order of events never depends
 * on the threads. An update writes each chunk's next records beside the old ones, and swaps them in
 * only when nothing can fail any more.
 *
 * A contact holds its awareness at some past moment and the rate since, so time alone changes none
 * of its fields, and a chunk where nothing moved is skipped until something is due. */
#ifndef SC_PERCEPTION_WATCH_WATCH_H
#define SC_PERCEPTION_WATCH_WATCH_H

#include "points/lookup.h"
#include "perception/light/heed.h"
#include "perception/contact/memories.h"
#include "perception/world/world.h"

enum { SC_CHUNK_SIZE = SC_LOOKUP_CONES / SC_MAX_CONES };

SC_INLINE uint32_t sc_watch_key(size_t eye, uint32_t target) {
    return sc_pair_key((uint32_t)(eye % SC_CHUNK_SIZE), target);
}

typedef struct sc_chunk {
    sc_contact_records records, next;
    sc_memories memories;
    sc_buffer events, new_keys; /* of the running update; the keys are of the pairs that it made */
    size_t event_count, new_count;
    uint32_t seeking[SC_CHUNK_SIZE / 32]; /* a bit for each eye that may have to search in it */
    uint32_t done;                        /* eyes that the running update has dealt with */
    bool stirred; /* one of its eyes has changed, or a target of one of its contacts */
    bool renewed; /* the running update has written `next` */
} sc_chunk;

/* An entry in the list of a target's eyes. */
typedef struct sc_watcher {
    uint32_t eye;  /* its slot */
    uint32_t next; /* 1 + an entry, or 0 */
} sc_watcher;

struct sc_watch {
    sc_allocator allocator;
    sc_world world;
    sc_world_age age; /* up to which edits have been noticed */
    bool adrift; /* its contacts come from another world, so all of this one counts as edited */
    double time, lack;        /* the clock, and what rounding has left out of it */
    sc_checked_cone anywhere; /* all round, with no limit */
    sc_heed heed;
    sc_slots eyes, targets;
    sc_eye_type *latest; /* the last type made, while it has eyes */
    sc_eye_type *spare;  /* the first of those that have no eyes */
    size_t type_count;   /* with eyes or without */
    sc_buffer chunks;
    sc_point_index everyone, movers; /* all targets, and those that have changed */
    bool everyone_fresh;
    sc_roster eye_roster;    /* by how far they see, for the movers */
    sc_roster target_roster; /* for changes of light */
    double overhang;         /* the most of any target; see sc_world_kind */
    bool sunken;             /* an eye or a target has been below its ground */
    bool unset;              /* an eye may have no acuity, since its options were filled by hand */
    sc_buffer events;
    size_t event_count;
    sc_buffer watchers, first_watchers;  /* sc_watcher; and for each target, 1 + an entry or 0 */
    uint32_t watcher_count;              /* at least one for each contact */
    uint32_t watched_count;              /* the targets that the second covers */
    uint32_t joined_target, joined_link; /* of the entry added last: 1 + each, or a target of 0 */
};

SC_INLINE sc_watch_eye *sc_watch_eye_at(const sc_watch *watch, size_t slot) {
    return (sc_watch_eye *)watch->eyes.records.data + slot;
}

SC_INLINE sc_watch_target *sc_watch_target_at(const sc_watch *watch, size_t slot) {
    return (sc_watch_target *)watch->targets.records.data + slot;
}

SC_INLINE void sc_target_prefetch(const sc_watch_target *target) {
    SC_PREFETCH(target);
    SC_PREFETCH(&target->options.user);
}

SC_INLINE sc_chunk *sc_watch_chunk(const sc_watch *watch, size_t number) {
    return (sc_chunk *)watch->chunks.data + number;
}

SC_INLINE size_t sc_watch_chunk_count(const sc_watch *watch) {
    return ((size_t)watch->eyes.count + SC_CHUNK_SIZE - 1) / SC_CHUNK_SIZE;
}

/* A walk through a chunk's contacts whose keys are from `first` up to `end`. */
SC_INLINE sc_contact_walk sc_watch_walk(const sc_watch *watch, size_t chunk, uint32_t first,
                                        uint32_t end) {
    const sc_contact_records *records = &sc_watch_chunk(watch, chunk)->records;
    const sc_memories *memories = &sc_watch_chunk(watch, chunk)->memories;
    return (sc_contact_walk){*records,
                             *memories,
                             sc_records_find(records, first),
                             sc_memories_find(memories, first),
                             watch->time,
                             end,
                             0};
}

SC_INLINE const sc_watcher *sc_watch_watcher(const sc_watch *watch, uint32_t link) {
    return link ? (const sc_watcher *)watch->watchers.data + link - 1 : NULL;
}

/* The start of a target's list of eyes, or NULL. */
SC_INLINE const sc_watcher *sc_watch_first_watcher(const sc_watch *watch, uint32_t target) {
    const uint32_t *firsts = watch->first_watchers.data;
    return sc_watch_watcher(watch, target < watch->watched_count ? firsts[target] : 0);
}

SC_INLINE void sc_watch_stir(sc_watch *watch, sc_watch_eye *eye) {
    sc_slots_touch(&watch->eyes, &eye->slot);
    sc_watch_chunk(watch, sc_slot_of(eye->slot.handle) / SC_CHUNK_SIZE)->stirred = true;
}

/* Whether so many targets have changed that every chunk counts as stirred. */
SC_INLINE bool sc_watch_many_moved(const sc_watch *watch) {
    return watch->targets.changed_count > watch->targets.count / 8;
}

/* Takes an eye from its type, if it has one. The last eye to leave makes the type a spare. */
void sc_watch_leave_type(sc_watch *watch, sc_watch_eye *eye);

/* Adds spares until it has `count` types in all. */
sc_status sc_watch_reserve_types(sc_watch *watch, size_t count);

/* Makes a spare the latest type, like this one but with no eyes. At least one must then join it. */
sc_eye_type *sc_watch_take_type(sc_watch *watch, const sc_eye_type *type);

/* Makes sure that the first `eyes` slots have chunks. */
sc_status sc_watch_reserve_chunks(sc_watch *watch, size_t eyes);

/* Checks a loaded eye and gives it a type: one with these options, or for NULL the latest. */
sc_status sc_watch_restore_eye(sc_watch *watch, sc_watch_eye *eye, const sc_eye_options *options);

/* Makes the next update look at an eye's memories. */
SC_INLINE void sc_watch_hasten_eye(sc_watch *watch, sc_handle eye) {
    const uint32_t first = sc_watch_key(sc_slot_of(eye), 0);
    sc_memories_hasten(&sc_watch_chunk(watch, sc_slot_of(eye) / SC_CHUNK_SIZE)->memories, first,
                       first + SC_MOST_SLOTS, watch->time);
}

SC_INLINE bool sc_is_rate(double rate) { return rate >= 0 && rate < HUGE_VAL; }

/* A shape that has left the scene may stay in the options that already name it. */
SC_INLINE sc_status sc_watch_check_obstacle(const sc_watch *watch, sc_handle obstacle,
                                            sc_handle held) {
    if (obstacle == SC_NO_HANDLE || obstacle == held) return SC_OK;
    return sc_world_holds(&watch->world, obstacle) ? SC_OK : SC_ERROR_HANDLE;
}

/* Options that were sound in a flat world are not once it has terrain. */
SC_INLINE sc_status sc_watch_check_acuity(const sc_watch *watch, const sc_watch_eye *eye) {
    return eye->type->options.acuity > 0 || sc_world_flat(&watch->world) ? SC_OK : SC_ERROR_ACUITY;
}

/* ---- Each target's eyes: watchers.c ---------------------------------------------------------- */

/* Makes the room that the three calls below need. */
sc_status sc_watch_reserve_watchers(sc_watch *watch, size_t contacts);

/* Makes all lists afresh. */
void sc_watch_list_watchers(sc_watch *watch);

/* Lists a pair, unless it is listed. Returns how many entries it passed on the way. */
size_t sc_watch_add_watcher(sc_watch *watch, uint32_t eye, uint32_t target);

/* Lists the chunks' new pairs, after an update that has left at most so many contacts. */
void sc_watch_renew_watchers(sc_watch *watch, size_t contacts, size_t new_pairs);

/* ---- Eye types: eye_type.c ------------------------------------------------------------------- */

/* Checks the options. Those cones that are not in use are kept as they are. */
sc_status sc_eye_type_make(const sc_world *world, const sc_eye_options *options, sc_eye_type *type);

bool sc_eye_type_same(const sc_eye_type *a, const sc_eye_type *b);

/* ---- Finding pairs: search.c ----------------------------------------------------------------- */

/* Indexes the targets for this update's searches, and picks the eyes that are `seeking`. */
sc_status sc_watch_prepare_search(sc_watch *watch);

/* The sorted keys of a chunk's pairs in which the eye may see the target: all in which one side has
 * changed, and perhaps more; where sc_world_by_line, only those whose line is clear. They are the
 * worker's own until its next search. It takes the eyes that are not `done`, as many as make a few
 * milliseconds of work, and counts those as done. */
sc_status sc_watch_search(const sc_watch *watch, size_t chunk, sc_workspace *workspace,
                          int32_t worker, const uint32_t **keys, size_t *count);

/* ---- Judging them: sight.c ------------------------------------------------------------------- */

/* An eye that already sees the target keeps it if the fraction is above 0. */
typedef struct sc_sighting {
    double fraction, rate;
    bool spots; /* it would be seen afresh */
} sc_sighting;

/* Whether an eye can make out what is at a position, for all that light matters. */
bool sc_watch_makes_out(const sc_watch *watch, const sc_watch_eye *eye, sc_vec position);

/* One sighting for each of a search's keys. */
sc_status sc_watch_assess(const sc_watch *watch, size_t chunk, const uint32_t *keys, size_t count,
                          sc_workspace *workspace, int32_t worker, sc_sighting *sightings);

/* ---- The update: contacts.c ------------------------------------------------------------------ */

/* Writes a chunk's next contacts and its events, for the step from the watch's time to `now`. A
 * chunk with much to do takes several calls, until all of its eyes are `done`. */
sc_status sc_chunk_advance(const sc_watch *watch, size_t number, double now,
                           sc_workspace *workspace, int32_t worker);

#endif
