/* The calls that add, move and change a watch's eyes. */
#include "perception/watch/watch.h"

#include <string.h>

SC_SIZE_BEFORE_SPEED;

/* Scaled once, so that turning a cone to it is a copy. */
SC_INLINE sc_vec watch_facing(sc_vec given) {
    if (given.x == 0 && given.y == 0) return given;
    return sc_cone_turned((sc_cone){.all_round = false}, given).facing;
}

static sc_status watch_check_self(const sc_watch *watch, sc_handle self) {
    return self == SC_NO_HANDLE || sc_slots_find(&watch->targets, self) ? SC_OK : SC_ERROR_HANDLE;
}

void sc_watch_leave_type(sc_watch *watch, sc_watch_eye *eye) {
    sc_eye_type *type = eye->type;
    eye->type = NULL;
    if (!type || --type->eyes > 0) return;
    if (watch->latest == type) watch->latest = NULL;
    type->next_spare = watch->spare;
    watch->spare = type;
}

static sc_status watch_add_spare_type(sc_watch *watch) {
    sc_eye_type *type = sc_allocate(&watch->allocator, 1, sizeof *type);
    if (!type) return SC_ERROR_MEMORY;
    type->next_spare = watch->spare;
    watch->spare = type;
    watch->type_count++;
    return SC_OK;
}

sc_status sc_watch_reserve_types(sc_watch *watch, size_t count) {
    while (watch->type_count < count) SC_TRY(watch_add_spare_type(watch));
    return SC_OK;
}

sc_eye_type *sc_watch_take_type(sc_watch *watch, const sc_eye_type *type) {
    sc_eye_type *taken = watch->latest = watch->spare;
    watch->spare = taken->next_spare;
    *taken = *type;
    taken->eyes = 0;
    return taken;
}

/* Makes watch->latest a type like this one. At least one eye must then join it. */
static sc_status watch_keep_type(sc_watch *watch, const sc_eye_type *type) {
    if (watch->latest && sc_eye_type_same(watch->latest, type)) return SC_OK;
    if (!watch->spare) SC_TRY(watch_add_spare_type(watch));
    sc_watch_take_type(watch, type);
    return SC_OK;
}

static void watch_join_type(sc_watch *watch, sc_watch_eye *eye) {
    sc_eye_type *type = watch->latest;
    type->eyes++;
    sc_watch_leave_type(watch, eye);
    eye->type = type;
}

static void watch_give_gaze(sc_watch *watch, sc_watch_eye *eye, const sc_eye_options *options) {
    eye->height = options->height;
    watch->sunken |= options->height < 0;
    watch->unset |= options->acuity == 0;
}

/* An eye that sees all round may have no facing. */
SC_INLINE sc_status watch_check_facing(const sc_eye_type *type, sc_vec facing) {
    return sc_cone_check(facing, type->narrowest);
}

sc_status sc_watch_reserve_chunks(sc_watch *watch, size_t eyes) {
    const size_t held = watch->chunks.size;
    SC_TRY(sc_buffer_reserve(&watch->chunks, &watch->allocator, eyes / SC_CHUNK_SIZE + 1,
                             sizeof(sc_chunk)));
    memset((char *)watch->chunks.data + held, 0, watch->chunks.size - held);
    return SC_OK;
}

sc_status sc_watch_restore_eye(sc_watch *watch, sc_watch_eye *eye, const sc_eye_options *options) {
    if (options) {
        /* Whether no acuity will do is for each update to say. */
        sc_eye_options checked = *options;
        if (options->acuity == 0) checked.acuity = 1;
        sc_eye_type type;
        SC_TRY(sc_eye_type_make(&watch->world, &checked, &type));
        type.options.acuity = options->acuity;
        SC_TRY(watch_keep_type(watch, &type));
    }
    watch_join_type(watch, eye);
    watch->sunken |= eye->height < 0;
    watch->unset |= eye->type->options.acuity == 0;
    if (!sc_is_height(eye->height)) return SC_ERROR_HEIGHT;
    return sc_watch_move_eye(watch, eye->slot.handle, eye->position, eye->facing);
}

sc_status sc_watch_add_eyes(sc_watch *watch, const sc_vec *positions, const sc_vec *facings,
                            const sc_handle *selves, size_t count, const sc_eye_options *options,
                            sc_handle *eyes) {
    sc_clear_handles(eyes, count);
    if (!watch || (count > 0 && !positions)) return SC_ERROR_NULL;
    if (count > SC_MOST_SLOTS) return SC_ERROR_COUNT;
    const sc_world *world = &watch->world;
    const sc_eye_options given = options ? *options : sc_eye_defaults();
    sc_eye_type type;
    SC_TRY(sc_eye_type_make(world, &given, &type));
    SC_TRY(sc_watch_check_obstacle(watch, given.obstacle, SC_NO_HANDLE));
    for (size_t i = 0; i < count; i++) {
        SC_TRY(sc_position_check(sc_world_limits(world), positions[i], SC_ERROR_VIEWER));
        if (facings) SC_TRY(watch_check_facing(&type, facings[i]));
        SC_TRY(watch_check_self(watch, selves ? selves[i] : given.self));
    }
    if (count == 0) return SC_OK;
    SC_TRY(sc_slots_reserve(&watch->eyes, &watch->allocator, count));
    SC_TRY(sc_watch_reserve_chunks(watch, watch->eyes.count + count));
    SC_TRY(watch_keep_type(watch, &type));
    for (size_t i = 0; i < count; i++) {
        sc_watch_eye *eye = sc_slots_take(&watch->eyes);
        eye->position = sc_world_keep_eye(world, positions[i]);
        eye->facing = facings ? watch_facing(facings[i]) : (sc_vec){1, 0};
        eye->self = selves ? selves[i] : given.self;
        eye->user = given.user + i;
        watch_give_gaze(watch, eye, &given);
        watch_join_type(watch, eye);
        sc_watch_stir(watch, eye);
        if (eyes) eyes[i] = eye->slot.handle;
    }
    return SC_OK;
}

sc_status sc_watch_add_eye(sc_watch *watch, sc_vec position, sc_vec facing,
                           const sc_eye_options *options, sc_handle *eye) {
    return sc_watch_add_eyes(watch, &position, &facing, NULL, 1, options, eye);
}

sc_status sc_watch_move_eyes(sc_watch *watch, const sc_handle *eyes, const sc_vec *positions,
                             const sc_vec *facings, size_t count) {
    if (!watch || (count > 0 && (!eyes || !positions))) return SC_ERROR_NULL;
    /* Copies can stay in registers. */
    const sc_world world = watch->world;
    const sc_vec limits = sc_world_limits(&world);
    sc_slots slots = watch->eyes;
    sc_chunk *chunks = watch->chunks.data;
    for (size_t i = 0; i < count; i++) {
        const sc_watch_eye *eye = sc_slots_find(&slots, eyes[i]);
        if (!eye) return SC_ERROR_HANDLE;
        SC_TRY(sc_position_check(limits, positions[i], SC_ERROR_VIEWER));
        if (facings) SC_TRY(watch_check_facing(eye->type, facings[i]));
    }
    for (size_t i = 0; i < count; i++) {
        sc_watch_eye *eye = sc_slots_at(&slots, sc_slot_of(eyes[i]));
        const sc_vec position = sc_world_keep_eye(&world, positions[i]);
        const sc_vec facing = facings ? watch_facing(facings[i]) : eye->facing;
        if (!sc_vec_same(position, eye->position) || !sc_vec_same(facing, eye->facing)) {
            sc_slots_touch(&slots, &eye->slot);
            chunks[sc_slot_of(eyes[i]) / SC_CHUNK_SIZE].stirred = true;
        }
        eye->position = position;
        eye->facing = facing;
    }
    watch->eyes.changed_count = slots.changed_count;
    return SC_OK;
}

sc_status sc_watch_move_eye(sc_watch *watch, sc_handle eye, sc_vec position, sc_vec facing) {
    return sc_watch_move_eyes(watch, &eye, &position, &facing, 1);
}

sc_status sc_watch_get_eye(const sc_watch *watch, sc_handle eye, sc_eye_options *options) {
    if (options) *options = (sc_eye_options){0};
    if (!watch || !options) return SC_ERROR_NULL;
    const sc_watch_eye *found = sc_slots_find(&watch->eyes, eye);
    if (!found) return SC_ERROR_HANDLE;
    *options = found->type->options;
    options->self = found->self;
    options->user = found->user;
    options->height = found->height;
    return SC_OK;
}

sc_status sc_watch_set_eye(sc_watch *watch, sc_handle eye, const sc_eye_options *options) {
    if (!watch) return SC_ERROR_NULL;
    sc_watch_eye *found = sc_slots_find(&watch->eyes, eye);
    if (!found) return SC_ERROR_HANDLE;
    const sc_eye_options given = options ? *options : sc_eye_defaults();
    sc_eye_type type;
    SC_TRY(sc_eye_type_make(&watch->world, &given, &type));
    SC_TRY(sc_watch_check_obstacle(watch, given.obstacle, found->type->options.obstacle));
    SC_TRY(watch_check_facing(&type, found->facing));
    if (given.self != found->self) SC_TRY(watch_check_self(watch, given.self));
    const bool fades_alike =
        given.drain == found->type->options.drain && given.memory == found->type->options.memory;
    if (!fades_alike) sc_watch_hasten_eye(watch, eye);
    if (found->type->eyes == 1) {
        /* An eye that is tuned in every frame allocates nothing. */
        type.eyes = 1;
        *found->type = type;
    } else if (!sc_eye_type_same(found->type, &type)) {
        SC_TRY(watch_keep_type(watch, &type));
        watch_join_type(watch, found);
    }
    found->self = given.self;
    found->user = given.user;
    watch_give_gaze(watch, found, &given);
    sc_watch_stir(watch, found);
    return SC_OK;
}
