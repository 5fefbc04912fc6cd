/* Finds the pairs that an update must look at: those roughly within the cones, with a clear line.
 * An eye that has changed searches all targets, and any other only the movers, if it is near one.
 *
 * Eyes with few targets near them wait in a queue, so that their lines are tested together and
 * fill the vectors. An eye with many is dealt with alone, from one field of view if that is
 * cheaper than its lines. An eye with a crowd in its radius first asks the world how far the walls
 * let it see, and keeps those confines until it changes. */
#include "base/simd/vector.h"
#include "points/sort.h"
#include "perception/watch/watch.h"

#include <string.h>

enum {
    SEARCH_FEW = 32,       /* the most targets with which an eye waits in the queue */
    SEARCH_FEW_BODIES = 2, /* or bodies, each of which costs about as much as a view */
    SEARCH_CROWD = 16,     /* the fewest with which it asks for its confines */
    SEARCH_WORK = 1 << 16, /* lines, after which a search gives way to a report of progress */
    SEARCH_OPEN = 8,       /* or eyes that it has found to be unconfined */
    SEARCH_BODY_WORK = 32, /* lines that a body counts as */
    SEARCH_MARGIN = SEARCH_FEW + SC_MAX_LANES /* keys that the sort may read beyond either end */
};

#define SC_KERNEL "perception/watch/search_kernel.h"
#include "base/simd/each_cpu.h"

/* The middle one of a few eyes' radii. */
static double search_usual_radius(const sc_watch *watch) {
    enum { SAMPLES = 15 };
    double radii[SAMPLES + 1] = {0};
    size_t count = 0;
    const size_t step = watch->eyes.count / SAMPLES + 1;
    for (size_t slot = 0; slot < watch->eyes.count; slot++) {
        const sc_watch_eye *eye = sc_watch_eye_at(watch, slot);
        if (!eye->slot.live) continue;
        size_t i = count++;
        for (; i > 0 && radii[i - 1] > eye->type->all.radius; i--) radii[i] = radii[i - 1];
        radii[i] = eye->type->all.radius;
        slot += step - 1;
    }
    return radii[count / 2];
}

static sc_status search_index_targets(sc_watch *watch, sc_point_index *index, bool only_movers) {
    const size_t most = only_movers ? watch->targets.changed_count : watch->targets.count;
    SC_TRY(sc_reserve_ahead(&index->points, &watch->allocator, most, sizeof(sc_indexed_point)));
    sc_indexed_point *points = index->points.data;
    uint32_t count = 0;
    const sc_world_kind *kind = sc_world_kind_of(&watch->world);
    double overhang = only_movers ? watch->overhang : 0;
    for (size_t i = 0; i < most; i++) {
        const sc_watch_target *target =
            only_movers ? sc_slots_changed(&watch->targets, i) : sc_watch_target_at(watch, i);
        if (!target->slot.live) continue;
        points[count++] =
            (sc_indexed_point){sc_world_place(&watch->world, target->position),
                               sc_world_extent(&watch->world, target->options.radius),
                               sc_slot_of(target->slot.handle), target->options.teams};
        if (kind->overhang) {
            const double own = kind->overhang(&watch->world, target);
            overhang = SC_MAX(overhang, own);
        }
    }
    watch->overhang = overhang;
    return sc_point_index_build(index, &watch->allocator, count, search_usual_radius(watch));
}

/* Whether the movers are so many that they are best found among everyone. */
static bool search_most_moved(const sc_watch *watch) {
    return watch->targets.changed_count > watch->targets.count / 2;
}

static sc_status search_index_all(sc_watch *watch) {
    if (watch->targets.changed_count > 0) watch->everyone_fresh = false;
    if (!watch->everyone_fresh && (watch->eyes.changed_count > 0 || search_most_moved(watch))) {
        SC_TRY(search_index_targets(watch, &watch->everyone, false));
        watch->everyone_fresh = true;
    }
    if (watch->targets.changed_count == 0 || search_most_moved(watch)) return SC_OK;
    return search_index_targets(watch, &watch->movers, true);
}

static sc_indexed_point search_place_eye(const void *owner, const void *record) {
    const sc_world *world = owner;
    const sc_watch_eye *eye = record;
    const double radius = sc_world_length(world, eye->type->all.radius);
    return (sc_indexed_point){.place = sc_world_origin(world, eye->position),
                              .radius = sc_confined(radius, eye->confines.range, 0)};
}

/* Whether the roster has found the eyes that may see a mover, and those are not simply all. */
static bool search_find_near_eyes(sc_watch *watch) {
    const sc_world *world = &watch->world;
    sc_roster *roster = &watch->eye_roster;
    if (watch->targets.changed_count == 0 || watch->targets.changed_count > watch->eyes.count / 16)
        return false;
    sc_roster_open(roster, &watch->eyes, &watch->allocator, sc_world_cpu(world), watch->overhang,
                   search_place_eye, world);
    for (size_t i = 0; i < watch->targets.changed_count && roster->narrow; i++) {
        const sc_watch_target *target = sc_slots_changed(&watch->targets, i);
        if (!target->slot.live) continue;
        const sc_vec at = sc_world_place(world, target->position);
        const double reach = sc_world_extent(world, target->options.radius) + watch->overhang;
        sc_roster_add_near(roster, (sc_vec){at.x - reach, at.y - reach},
                           (sc_vec){at.x + reach, at.y + reach});
    }
    return roster->narrow;
}

static void search_call_eye(sc_watch *watch, uint32_t slot) {
    sc_watch_chunk(watch, slot / SC_CHUNK_SIZE)->seeking[slot % SC_CHUNK_SIZE / 32] |= 1u
                                                                                       << slot % 32;
}

sc_status sc_watch_prepare_search(sc_watch *watch) {
    SC_TRY(search_index_all(watch));
    const bool narrow = search_find_near_eyes(watch);
    for (size_t i = 0; i < sc_watch_chunk_count(watch); i++) {
        sc_chunk *chunk = sc_watch_chunk(watch, i);
        const bool all = !narrow && (chunk->stirred || watch->targets.changed_count > 0);
        memset(chunk->seeking, all ? 0xff : 0, sizeof chunk->seeking);
    }
    if (!narrow) return SC_OK;
    const uint32_t *changed = watch->eyes.changed.data;
    for (uint32_t i = 0; i < watch->eyes.changed_count; i++) search_call_eye(watch, changed[i]);
    for (uint32_t i = 0; i < sc_roster_count(&watch->eye_roster, &watch->eyes); i++) {
        search_call_eye(watch, sc_roster_slot(&watch->eye_roster, i));
    }
    return SC_OK;
}

/* An eye that is searching. */
typedef struct search_seeker {
    sc_lookup lookup;
    const sc_point_index *index;
    sc_cell cell;
    uint32_t place; /* in its chunk */
} search_seeker;

typedef struct search_scratch {
    sc_buffer hits, lines, sorted;
    search_seeker seekers[SC_CHUNK_SIZE];
    sc_lookup_cones cones;
} search_scratch;

static void search_release_scratch(void *memory, const sc_allocator *allocator) {
    search_scratch *scratch = memory;
    sc_buffer_release(&scratch->hits, allocator);
    sc_buffer_release(&scratch->lines, allocator);
    sc_buffer_release(&scratch->sorted, allocator);
}

typedef struct search_run {
    const sc_watch *watch;
    sc_watch_eye *eyes; /* the chunk's */
    const uint32_t *seeking;
    sc_workspace *workspace;
    int32_t worker;
    search_scratch *scratch;
    size_t total; /* keys sorted so far */
} search_run;

SC_INLINE bool search_seeks(const search_run *run, uint32_t place) {
    const sc_slot *slot = &run->eyes[place].slot;
    return run->seeking[place / 32] >> place % 32 & 1 && slot->live &&
           (slot->changed || run->watch->targets.changed_count > 0);
}

/* Makes a line of each of the hits' `count` bits. Until its ends are known, a key holds the numbers
 * of the seeker and of the index's entry. The keys have SEARCH_MARGIN spare on either side. */
static sc_status search_list(const search_run *run, const sc_lookup_hits *hits, size_t count,
                             sc_world_lines *lines) {
    const size_t room = count + 2 * (size_t)SEARCH_MARGIN;
    SC_TRY(sc_reserve_ahead(&run->scratch->lines, &run->workspace->allocator, room,
                            2 * sizeof(sc_cell) + sizeof(uint32_t) + sizeof(bool)));
    sc_cell *from = run->scratch->lines.data, *to = from + room;
    uint32_t *keys = (uint32_t *)(to + room) + SEARCH_MARGIN;
    /* Writing a few too many saves a branch that nothing could predict. */
    for (size_t listed = 0; listed < count; hits++) {
        const uint32_t base = (hits->owner << SC_SLOT_BITS) + hits->first;
        uint32_t bits = hits->bits, *out = keys + listed;
        listed += hits->count;
        do {
            for (int i = 0; i < 6; i++, bits &= bits - 1) {
                *out++ = base + (uint32_t)sc_lowest_bit(bits | 1u << 31);
            }
        } while (bits);
    }
    const search_seeker *seekers = run->scratch->seekers;
    for (size_t i = 0; i < count; i++) {
        const search_seeker *seeker = &seekers[keys[i] >> SC_SLOT_BITS];
        const uint32_t at = sc_slot_of(keys[i]);
        from[i] = seeker->cell;
        to[i] = sc_point_index_cell(seeker->index, at);
        keys[i] = sc_pair_key(seeker->place, seeker->index->ids[at]);
    }
    const sc_watch *watch = run->watch;
    *lines = (sc_world_lines){.eyes = run->eyes,
                              .targets = sc_watch_target_at(watch, 0),
                              .count = count,
                              .keys = keys,
                              .from = from,
                              .to = to,
                              .clear = (bool *)(keys - SEARCH_MARGIN + room),
                              .bodies = sc_point_index_has_bodies(&watch->everyone) ||
                                        sc_point_index_has_bodies(&watch->movers),
                              .sunken = watch->sunken,
                              .anywhere = &watch->anywhere};
    return SC_OK;
}

/* Moves the keys of clear lines to the start. Flags are read ahead, since on some processors a load
 * waits for the address of every store before it. */
static size_t search_keep_clear(const sc_world_lines *lines) {
    uint32_t *keys = lines->keys;
    memset(lines->clear + lines->count, 0, 8);
    size_t kept = 0;
    for (size_t first = 0; first < lines->count; first += 8) {
        uint32_t some[8];
        bool clear[8];
        for (size_t i = 0; i < 8; i++) {
            some[i] = keys[first + i];
            clear[i] = lines->clear[first + i];
        }
        for (size_t i = 0; i < 8; i++) {
            keys[kept] = some[i];
            kept += clear[i];
        }
    }
    return kept;
}

/* Appends the keys of those hits whose lines are clear. No eye has more than `most` of them. */
static sc_status search_finish(search_run *run, const sc_lookup_hits *hits, size_t count,
                               size_t most, bool one_eye) {
    sc_world_lines lines;
    SC_TRY(search_list(run, hits, count, &lines));
    lines.one_eye = one_eye;
    const sc_world *world = &run->watch->world;
    SC_TRY(sc_world_kind_of(world)->lines(world, &lines, run->workspace, run->worker));
    const size_t kept = search_keep_clear(&lines);
    SC_TRY(sc_reserve_ahead(&run->scratch->sorted, &run->workspace->allocator,
                            run->total + kept + SEARCH_MARGIN, sizeof(uint32_t)));
    uint32_t *sorted = (uint32_t *)run->scratch->sorted.data + run->total;
    run->total += kept;
    /* The merge will read these targets, which lie anywhere in memory. */
    for (size_t i = 0; !lines.one_eye && i < kept; i++) {
        sc_target_prefetch(&lines.targets[sc_key_target(lines.keys[i])]);
    }
    const sc_cpu cpu = sc_world_cpu(world);
    if (lines.one_eye) {
        /* The keys differ only in their targets, and the sort reads no higher. */
        sc_sort_indices(cpu, lines.keys, kept, run->watch->targets.count, sorted);
        return SC_OK;
    }
    for (size_t i = 0; i < SEARCH_MARGIN; i++) {
        *(lines.keys - 1 - i) = 0;
        lines.keys[kept + i] = INT32_MAX;
    }

    SC_DISPATCH(cpu, search_sort_near)(lines.keys, kept, (int32_t)most - 1, sorted);
    return SC_OK;
}

static const sc_point_index *search_index_for(const sc_watch *watch, const sc_watch_eye *eye) {
    return eye->slot.changed || search_most_moved(watch) ? &watch->everyone : &watch->movers;
}

/* Finds the confines that are missing and worth having, from eye `first` up to `end`. Those of an
 * eye in the open can take long, so after a few such it brings `end` forward. */
static sc_status search_confine(const search_run *run, uint32_t first, uint32_t *end) {
    uint32_t open = 0;
    for (uint32_t place = 0; first == 0 && place < *end; place++) {
        if (run->eyes[place].slot.changed) run->eyes[place].confines = (sc_confines){0, 0};
    }
    const sc_watch *watch = run->watch;
    const sc_world *world = &watch->world;
    for (uint32_t place = first; place < *end; place++) {
        sc_watch_eye *eye = &run->eyes[place];
        if (!search_seeks(run, place)) continue;
        const sc_point_index *index = search_index_for(watch, eye);
        const double radius = eye->type->all.radius;
        if (eye->confines.range > 0 || radius < sc_world_least_confined(world)) continue;
        const double crowd = sc_point_index_crowd(index, radius);
        if (crowd < SEARCH_CROWD) continue;
        SC_TRY(sc_world_kind_of(world)->confine(world, eye, crowd, sc_point_index_has_bodies(index),
                                                run->workspace, run->worker, &eye->confines));
        if (eye->confines.range == INFINITY && ++open == SEARCH_OPEN) *end = place + 1;
    }
    return SC_OK;
}

/* Fills the seekers from the eyes from `first` up to `count`. Returns how many there are. */
static uint32_t search_take_aim(const search_run *run, uint32_t first, uint32_t count) {
    const sc_watch *watch = run->watch;
    const sc_world *world = &watch->world;
    search_seeker *seekers = run->scratch->seekers;
    sc_lookup_cones *cones = &run->scratch->cones;
    uint32_t found = 0, cone_count = 0;
    for (uint32_t place = first; place < count; place++) {
        const sc_watch_eye *eye = &run->eyes[place];
        if (!search_seeks(run, place)) continue;
        const sc_point_index *index = search_index_for(watch, eye);
        const sc_eye_type *type = eye->type;
        if (!sc_point_index_near(index, sc_world_origin(world, eye->position),
                                 sc_world_length(world, type->all.radius))) {
            continue;
        }
        search_seeker *seeker = &seekers[found++];
        seeker->index = index;
        seeker->cell = sc_world_origin_cell(world, eye->position);
        seeker->place = place;
        const bool has_body = eye->self && sc_slots_find(&watch->targets, eye->self);
        seeker->lookup.self = has_body ? sc_slot_of(eye->self) : UINT32_MAX;
        seeker->lookup.teams = type->options.teams;
        seeker->lookup.first_cone = cone_count;
        seeker->lookup.cone_count = (uint32_t)type->options.cone_count;
        for (int32_t i = 0; i < type->options.cone_count; i++) {
            /* The index has columns and rows, where a cone on hexes is no cone. */
            const sc_cone cone = sc_world_of_hexes(world) ? sc_cone_make(eye->facing, 360)
                                                          : sc_turned_cone(&type->keep[i], eye);
            const double radius = sc_world_length(world, type->keep[i].radius);
            sc_lookup_set_cone(cones, cone_count++, &cone,
                               sc_confined(radius, eye->confines.range, watch->overhang));
        }
    }
    sc_lookup_turn_cones(cones, cone_count, sc_world_cpu(&watch->world));
    const bool square = sc_world_range_shape(world) == SC_SHAPE_SQUARE;
    for (search_seeker *seeker = seekers; seeker < seekers + found; seeker++) {
        sc_lookup_aim(seeker->index, sc_world_origin(world, run->eyes[seeker->place].position),
                      cones, square, &seeker->lookup);
    }
    return found;
}

/* Asks for the three cache lines of `memory`, which may be NULL, that come in this turn. */
SC_INLINE void search_fetch(const void *memory, size_t size, size_t turn) {
    enum { LINE = 64, TURN = 3 * LINE };
    for (size_t at = TURN * turn; memory && at < SC_MIN(size, TURN * turn + TURN); at += LINE) {
        SC_PREFETCH((const char *)memory + at);
    }
}

/* A large watch outgrows the cache. While a chunk searches, which needs little memory, it fetches
 * what its merge will need, and the next chunk's eyes. */
SC_INLINE void search_fetch_ahead(const sc_watch *watch, size_t number, size_t turn) {
    const sc_chunk *chunk = sc_watch_chunk(watch, number);
    search_fetch(chunk->records.buffer.data, chunk->records.count * sizeof(sc_contact_record),
                 turn);
    search_fetch(chunk->next.buffer.data, chunk->next.count * sizeof(sc_contact_record), turn);
    search_fetch(chunk->memories.index.data, chunk->memories.count * sizeof(sc_memory), turn);
    search_fetch(chunk->events.data, chunk->events.size / 2, turn);
    const size_t next = (number + 1) * SC_CHUNK_SIZE;
    if (next + SC_CHUNK_SIZE > watch->eyes.count) return;
    search_fetch(sc_watch_eye_at(watch, next), SC_CHUNK_SIZE * sizeof(sc_watch_eye), turn);
}

sc_status sc_watch_search(const sc_watch *watch, size_t chunk, sc_workspace *workspace,
                          int32_t worker, const uint32_t **keys, size_t *count) {
    static const sc_scratch_kind kind = {sizeof(search_scratch), search_release_scratch};
    search_scratch *scratch = sc_workspace_scratch(workspace, worker, &kind);
    if (!scratch) return SC_ERROR_MEMORY;
    const size_t first = chunk * SC_CHUNK_SIZE;
    search_run run = {watch,
                      sc_watch_eye_at(watch, first),
                      sc_watch_chunk(watch, chunk)->seeking,
                      workspace,
                      worker,
                      scratch,
                      0};
    const uint32_t eyes = (uint32_t)SC_MIN(watch->eyes.count - first, SC_CHUNK_SIZE);
    uint32_t *done = &sc_watch_chunk(watch, chunk)->done;
    uint32_t until = eyes;
    SC_TRY(search_confine(&run, *done, &until));
    const uint32_t seekers = search_take_aim(&run, *done, until);
    *done = until < eyes ? until : SC_CHUNK_SIZE;
    const sc_cpu cpu = sc_world_cpu(&watch->world);
    size_t queued_hits = 0, queued = 0, most = 0, work = 0;
    for (uint32_t i = 0; i < seekers; i++) {
        const search_seeker *seeker = &scratch->seekers[i];
        if (SC_UNLIKELY(work > SEARCH_WORK)) {
            *done = seeker->place;
            break;
        }
        search_fetch_ahead(watch, chunk, i);
        SC_TRY(sc_reserve_ahead(&scratch->hits, &workspace->allocator,
                                queued_hits + sc_lookup_room(seeker->index, &seeker->lookup),
                                sizeof(sc_lookup_hits)));
        sc_lookup_hits *queue = scratch->hits.data, *end = queue + queued_hits;
        size_t found = sc_lookup_run(seeker->index, cpu, &seeker->lookup, i, &end);
        if (SC_UNLIKELY(seeker->index->giants > 0)) {
            const sc_watch_eye *eye = &run.eyes[seeker->place];
            found += sc_lookup_giants(seeker->index, sc_world_origin(&watch->world, eye->position),
                                      sc_world_length(&watch->world, eye->type->all.radius),
                                      &seeker->lookup, i, &end);
        }
        const bool many_bodies = seeker->index->bodies > seeker->index->count / 4;
        if (found > (many_bodies ? SEARCH_FEW_BODIES : SEARCH_FEW)) {
            const bool by_line =
                sc_world_by_line(&watch->world, 0) && !sc_point_index_has_bodies(seeker->index);
            work += found * (by_line ? 1 : SEARCH_BODY_WORK);
            if (queued > 0) SC_TRY(search_finish(&run, queue, queued, most, false));
            SC_TRY(search_finish(&run, queue + queued_hits, found, found, true));
            queued_hits = queued = most = 0;
            continue;
        }
        queued_hits = (size_t)(end - queue);
        queued += found;
        most = SC_MAX(most, found);
    }
    if (queued > 0) SC_TRY(search_finish(&run, scratch->hits.data, queued, most, false));

    *keys = scratch->sorted.data;
    *count = run.total;
    return SC_OK;
}
