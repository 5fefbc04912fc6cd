/* A watch's life, and the removal of its eyes and targets. */
#include "perception/watch/watch.h"

SC_SIZE_BEFORE_SPEED;

sc_status sc_watch_create(const sc_world *world, const sc_allocator *allocator, sc_watch **watch) {
    if (!watch) return SC_ERROR_NULL;
    *watch = NULL;
    sc_world kept;
    SC_TRY(sc_world_check(world, &kept));
    sc_status status;
    sc_watch *made = sc_object_create(allocator, sizeof *made, &status);
    if (!made) return status;
    made->world = kept;
    made->age = sc_world_now(world);
    made->eyes = (sc_slots){.kind = SC_KIND_EYE, .record_size = sizeof(sc_watch_eye)};
    made->targets = (sc_slots){.kind = SC_KIND_TARGET, .record_size = sizeof(sc_watch_target)};
    *watch = made;
    return sc_world_kind_of(world)->check_cone(world, SC_UNLIMITED, 360, &made->anywhere);
}

void sc_watch_destroy(sc_watch *watch) {
    if (!watch) return;
    const sc_allocator *allocator = &watch->allocator;
    for (size_t i = 0; i < watch->eyes.count; i++) {
        sc_watch_leave_type(watch, sc_watch_eye_at(watch, i));
    }
    while (watch->spare) {
        sc_eye_type *type = watch->spare;
        watch->spare = type->next_spare;
        sc_release(allocator, type, 1, sizeof *type);
    }
    for (size_t i = 0; i < watch->chunks.size / sizeof(sc_chunk); i++) {
        sc_chunk *chunk = sc_watch_chunk(watch, i);
        sc_buffer_release(&chunk->records.buffer, allocator);
        sc_buffer_release(&chunk->next.buffer, allocator);
        sc_buffer_release(&chunk->memories.index, allocator);
        sc_buffer_release(&chunk->memories.places, allocator);
        sc_buffer_release(&chunk->events, allocator);
        sc_buffer_release(&chunk->new_keys, allocator);
    }
    sc_slots_release(&watch->eyes, allocator);
    sc_slots_release(&watch->targets, allocator);
    sc_point_index_release(&watch->everyone, allocator);
    sc_point_index_release(&watch->movers, allocator);
    sc_roster_release(&watch->eye_roster, allocator);
    sc_roster_release(&watch->target_roster, allocator);
    sc_buffer_release(&watch->chunks, allocator);
    sc_buffer_release(&watch->events, allocator);
    sc_buffer_release(&watch->watchers, allocator);
    sc_buffer_release(&watch->first_watchers, allocator);
    sc_object_destroy(watch, sizeof *watch);
}

sc_status sc_watch_heed_light(sc_watch *watch, const sc_lightmap *map, double threshold) {
    return watch ? sc_heed_set(&watch->heed, &watch->world, false, map, threshold) : SC_ERROR_NULL;
}

/* Makes the next update look at the memories of a target. */
static void watch_hasten_target(sc_watch *watch, uint32_t target) {
    for (const sc_watcher *watcher = sc_watch_first_watcher(watch, target); watcher;
         watcher = sc_watch_watcher(watch, watcher->next)) {
        const uint32_t key = sc_watch_key(watcher->eye, target);
        sc_memories_hasten(&sc_watch_chunk(watch, watcher->eye / SC_CHUNK_SIZE)->memories, key,
                           key + 1, watch->time);
    }
}

sc_status sc_watch_remove(sc_watch *watch, sc_handle handle) {
    if (!watch) return SC_ERROR_NULL;
    sc_watch_eye *eye = sc_slots_find(&watch->eyes, handle);
    sc_slot *target = sc_slots_find(&watch->targets, handle);
    if (eye) {
        sc_watch_leave_type(watch, eye);
        sc_slots_remove(&watch->eyes, &eye->slot);
        sc_watch_stir(watch, eye);
        sc_watch_hasten_eye(watch, handle);
    }
    if (target) {
        sc_slots_remove(&watch->targets, target);
        watch_hasten_target(watch, sc_slot_of(handle));
    }
    return eye || target ? SC_OK : SC_ERROR_HANDLE;
}

sc_status sc_watch_set_heights(sc_watch *watch, const sc_handle *handles, const double *heights,
                               size_t count) {
    if (!watch || (count > 0 && (!handles || !heights))) return SC_ERROR_NULL;
    for (size_t i = 0; i < count; i++) {
        if (!sc_slots_find(&watch->eyes, handles[i]) &&
            !sc_slots_find(&watch->targets, handles[i])) {
            return SC_ERROR_HANDLE;
        }
        if (!sc_is_height(heights[i])) return SC_ERROR_HEIGHT;
    }
    for (size_t i = 0; i < count; i++) {
        sc_watch_eye *eye = sc_slots_find(&watch->eyes, handles[i]);
        sc_watch_target *target = sc_slots_find(&watch->targets, handles[i]);
        double *held = eye ? &eye->height : &target->options.height;
        if (*held == heights[i]) continue;
        *held = heights[i];
        watch->sunken |= heights[i] < 0;
        if (eye) sc_watch_stir(watch, eye);
        if (target) sc_slots_touch(&watch->targets, &target->slot);
    }
    return SC_OK;
}
