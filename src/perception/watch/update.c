/* A watch's update: it notices edits, advances the chunks, and then makes their work the answer. */
#include "perception/watch/watch.h"

#include <string.h>

static sc_status watch_check_acuities(sc_watch *watch) {
    if (!watch->unset || sc_world_flat(&watch->world)) return SC_OK;
    for (size_t i = 0; i < watch->eyes.count; i++) {
        const sc_watch_eye *eye = sc_watch_eye_at(watch, i);
        if (eye->slot.live) SC_TRY(sc_watch_check_acuity(watch, eye));
    }
    watch->unset = false;
    return SC_OK;
}

/* Eyes that were judged in another world must all look again. */
static void watch_notice_drift(sc_watch *watch) {
    if (!watch->adrift) return;
    for (size_t i = 0; i < watch->eyes.count; i++) {
        sc_watch_eye *eye = sc_watch_eye_at(watch, i);
        if (eye->slot.live || eye->slot.changed) sc_watch_stir(watch, eye);
    }
    watch->age = sc_world_now(&watch->world);
    watch->adrift = false;
}

/* Counts the eyes near edits as changed, and the targets that an edit beyond those can hide. */
static void watch_notice_edits(sc_watch *watch) {
    sc_edits edits;
    if (!sc_edits_take(&watch->world, &watch->age, &edits)) return;
    if (edits.resnapped) {
        watch->everyone_fresh = false;
        sc_roster_spoil(&watch->eye_roster);
    }
    const sc_world_kind *kind = sc_world_kind_of(&watch->world);
    for (size_t i = 0; i < watch->eyes.count; i++) {
        sc_watch_eye *eye = sc_watch_eye_at(watch, i);
        if (!eye->slot.live || eye->slot.changed) continue;
        if (kind->eye_edited(&edits, eye, watch->overhang)) {
            sc_watch_stir(watch, eye);
        }
    }
    for (size_t i = 0; edits.reshaped && kind->body_edited && i < watch->targets.count; i++) {
        sc_watch_target *target = sc_watch_target_at(watch, i);
        if (target->slot.live && target->options.radius > 0 && kind->body_edited(&edits, target)) {
            sc_slots_touch(&watch->targets, &target->slot);
        }
    }
}

static sc_indexed_point watch_place_target(const void *owner, const void *record) {
    (void)owner;
    return (sc_indexed_point){.place = ((const sc_watch_target *)record)->position};
}

/* Counts the targets as changed on which the light has. */
static void watch_notice_light(sc_watch *watch) {
    sc_heed before;
    if (!sc_heed_take(&watch->heed, &before)) return;
    sc_roster *roster = &watch->target_roster;
    sc_heed_find_changes(&before, roster, &watch->targets, &watch->allocator, watch_place_target,
                         false);
    for (uint32_t i = 0; i < sc_roster_count(roster, &watch->targets); i++) {
        sc_watch_target *target = sc_watch_target_at(watch, sc_roster_slot(roster, i));
        if (target->slot.live && sc_heed_changed_at(&before, target->position))
            sc_slots_touch(&watch->targets, &target->slot);
    }
}

/* Stirs the chunks that know of a target which has changed. If many have, that is all of them. */
static void watch_notice_movers(sc_watch *watch) {
    const sc_slots *targets = &watch->targets;
    if (sc_watch_many_moved(watch)) {
        for (size_t i = 0; i < sc_watch_chunk_count(watch); i++) {
            sc_watch_chunk(watch, i)->stirred = true;
        }
        return;
    }
    for (size_t i = 0; i < targets->changed_count; i++) {
        const sc_slot *target = sc_slots_changed(targets, i);
        for (const sc_watcher *watcher = sc_watch_first_watcher(watch, sc_slot_of(target->handle));
             watcher; watcher = sc_watch_watcher(watch, watcher->next)) {
            sc_watch_chunk(watch, watcher->eye / SC_CHUNK_SIZE)->stirred = true;
        }
    }
}

typedef struct watch_job {
    const sc_watch *watch;
    sc_workspace *workspace;
    double now;
    size_t first; /* of the chunks in hand */
} watch_job;

static sc_status watch_advance_chunks(void *context, size_t begin, size_t end, int32_t worker) {
    const watch_job *job = context;
    for (size_t i = begin; i < end; i++) {
        SC_TRY(sc_chunk_advance(job->watch, job->first + i, job->now, job->workspace, worker));
    }
    return SC_OK;
}

/* Advances the chunks, in groups if progress is wanted. A group goes round again while any of its
 * chunks has eyes left, so that reports are never far apart. */
static sc_status watch_advance(watch_job *job) {
    const sc_watch *watch = job->watch;
    sc_workspace *workspace = job->workspace;
    const size_t chunks = sc_watch_chunk_count(watch);
    const bool still = watch->eyes.changed_count == 0 && watch->targets.changed_count == 0;
    const size_t grain = still ? 64 : 1;
    const size_t group = sc_workspace_items_between_reports(workspace, chunks, grain);
    for (size_t i = 0; i < chunks; i++) sc_watch_chunk(watch, i)->done = 0;
    while (job->first < chunks) {
        const size_t count = SC_MIN(group, chunks - job->first);
        SC_TRY(sc_workspace_round(workspace, count, grain, watch_advance_chunks, job));
        double done = 0;
        while (job->first < chunks &&
               (done = sc_watch_chunk(watch, job->first)->done) == SC_CHUNK_SIZE) {
            job->first++;
            done = 0;
        }
        SC_TRY(sc_workspace_report(workspace,
                                   ((double)job->first + done / SC_CHUNK_SIZE) / (double)chunks));
    }
    return SC_OK;
}

static sc_status watch_commit(sc_watch *watch) {
    const size_t chunk_count = sc_watch_chunk_count(watch);
    size_t events = 0, contacts = 0, new_pairs = 0;
    for (size_t i = 0; i < chunk_count; i++) {
        const sc_chunk *chunk = sc_watch_chunk(watch, i);
        events += chunk->event_count;
        contacts += chunk->renewed ? chunk->next.count : chunk->records.count;
        contacts += chunk->memories.count;
        new_pairs += chunk->new_count;
    }
    SC_TRY(sc_watch_reserve_watchers(watch, contacts));
    SC_TRY(sc_reserve_ahead(&watch->events, &watch->allocator, events, sizeof(sc_event)));

    watch->event_count = 0;
    for (size_t i = 0; i < chunk_count; i++) {
        sc_chunk *chunk = sc_watch_chunk(watch, i);
        chunk->stirred = false;
        if (!chunk->renewed) continue;
        const sc_contact_records old = chunk->records;
        chunk->records = chunk->next;
        chunk->next = old;
        if (chunk->event_count == 0) continue;
        memcpy((sc_event *)watch->events.data + watch->event_count, chunk->events.data,
               chunk->event_count * sizeof(sc_event));
        watch->event_count += chunk->event_count;
    }
    sc_watch_renew_watchers(watch, contacts, new_pairs);
    sc_roster_note(&watch->eye_roster, &watch->eyes);
    sc_roster_note(&watch->target_roster, &watch->targets);
    sc_slots_settle(&watch->eyes);
    sc_slots_settle(&watch->targets);
    return SC_OK;
}

sc_status sc_watch_update(sc_watch *watch, double seconds, sc_workspace *workspace) {
    if (!watch || !workspace) return SC_ERROR_NULL;
    /* The clock carries its rounding errors along (Knuth's two-sum), so ten steps of 0.1 make 1. */
    const double sum = watch->time + seconds, share = sum - watch->time;
    const double lack = watch->lack + ((watch->time - (sum - share)) + (seconds - share));
    watch_job job = {watch, workspace, SC_MAX(sum + lack, watch->time), 0};
    if (!(seconds >= 0 && sum + lack < HUGE_VAL)) return SC_ERROR_TIME;

    SC_TRY(watch_check_acuities(watch));
    SC_TRY(sc_heed_check(&watch->heed));
    watch_notice_drift(watch);
    watch_notice_edits(watch);
    watch_notice_light(watch);
    watch_notice_movers(watch);
    SC_TRY(sc_watch_prepare_search(watch));
    SC_TRY(watch_advance(&job));
    SC_TRY(watch_commit(watch));
    watch->lack = lack - (job.now - sum);
    watch->time = job.now;
    return SC_OK;
}
