/* The calls that add, move and change a watch's targets. */
#include "perception/watch/watch.h"

SC_SIZE_BEFORE_SPEED;

sc_target_options sc_target_defaults(void) {
    return (sc_target_options){.visibility = 1, .teams = 1, .height = 1};
}

static sc_status watch_check_target(const sc_watch *watch, const sc_target_options *options,
                                    sc_handle held_obstacle) {
    if (!(options->radius >= 0)) return SC_ERROR_RADIUS;
    if (options->radius > SC_MAX_COORDINATE) return SC_ERROR_COORDINATE;
    if (!sc_is_rate(options->visibility)) return SC_ERROR_RATE;
    if (!sc_is_height(options->height)) return SC_ERROR_HEIGHT;
    return sc_watch_check_obstacle(watch, options->obstacle, held_obstacle);
}

sc_status sc_watch_add_targets(sc_watch *watch, const sc_vec *positions, size_t count,
                               const sc_target_options *options, sc_handle *targets) {
    sc_clear_handles(targets, count);
    if (!watch || (count > 0 && !positions)) return SC_ERROR_NULL;
    if (count > SC_MOST_SLOTS) return SC_ERROR_COUNT;
    const sc_target_options given = options ? *options : sc_target_defaults();
    SC_TRY(watch_check_target(watch, &given, SC_NO_HANDLE));
    for (size_t i = 0; i < count; i++) {
        SC_TRY(sc_position_check(sc_world_limits(&watch->world), positions[i], SC_ERROR_TARGET));
    }
    SC_TRY(sc_slots_reserve(&watch->targets, &watch->allocator, count));
    watch->sunken |= given.height < 0;
    for (size_t i = 0; i < count; i++) {
        sc_watch_target *target = sc_slots_take(&watch->targets);
        target->position = sc_world_keep_target(&watch->world, positions[i]);
        target->options = given;
        target->options.user += i;
        if (targets) targets[i] = target->slot.handle;
    }
    return SC_OK;
}

sc_status sc_watch_add_target(sc_watch *watch, sc_vec position, const sc_target_options *options,
                              sc_handle *target) {
    return sc_watch_add_targets(watch, &position, 1, options, target);
}

sc_status sc_watch_move_targets(sc_watch *watch, const sc_handle *targets, const sc_vec *positions,
                                size_t count) {
    if (!watch || (count > 0 && (!targets || !positions))) return SC_ERROR_NULL;
    const sc_world world = watch->world;
    const sc_vec limits = sc_world_limits(&world);
    sc_slots slots = watch->targets;
    for (size_t i = 0; i < count; i++) {
        if (!sc_slots_find(&slots, targets[i])) return SC_ERROR_HANDLE;
        SC_TRY(sc_position_check(limits, positions[i], SC_ERROR_TARGET));
    }
    for (size_t i = 0; i < count; i++) {
        sc_watch_target *target = sc_slots_at(&slots, sc_slot_of(targets[i]));
        const sc_vec position = sc_world_keep_target(&world, positions[i]);
        if (!sc_vec_same(position, target->position)) sc_slots_touch(&slots, &target->slot);
        target->position = position;
    }
    watch->targets.changed_count = slots.changed_count;
    return SC_OK;
}

sc_status sc_watch_move_target(sc_watch *watch, sc_handle target, sc_vec position) {
    return sc_watch_move_targets(watch, &target, &position, 1);
}

sc_status sc_watch_set_visibility(sc_watch *watch, const sc_handle *targets,
                                  const double *visibilities, size_t count) {
    if (!watch || (count > 0 && (!targets || !visibilities))) return SC_ERROR_NULL;
    for (size_t i = 0; i < count; i++) {
        if (!sc_slots_find(&watch->targets, targets[i])) return SC_ERROR_HANDLE;
        if (!sc_is_rate(visibilities[i])) return SC_ERROR_RATE;
    }
    for (size_t i = 0; i < count; i++) {
        sc_watch_target *target = sc_watch_target_at(watch, sc_slot_of(targets[i]));
        if (target->options.visibility == visibilities[i]) continue;
        target->options.visibility = visibilities[i];
        sc_slots_touch(&watch->targets, &target->slot);
    }
    return SC_OK;
}

sc_status sc_watch_get_target(const sc_watch *watch, sc_handle target, sc_target_options *options) {
    if (options) *options = (sc_target_options){0};
    if (!watch || !options) return SC_ERROR_NULL;
    const sc_watch_target *found = sc_slots_find(&watch->targets, target);
    if (!found) return SC_ERROR_HANDLE;
    *options = found->options;
    return SC_OK;
}

sc_status sc_watch_set_target(sc_watch *watch, sc_handle target, const sc_target_options *options) {
    if (!watch) return SC_ERROR_NULL;
    sc_watch_target *found = sc_slots_find(&watch->targets, target);
    if (!found) return SC_ERROR_HANDLE;
    const sc_target_options given = options ? *options : sc_target_defaults();
    SC_TRY(watch_check_target(watch, &given, found->options.obstacle));
    found->options = given;
    watch->sunken |= given.height < 0;
    sc_slots_touch(&watch->targets, &found->slot);
    return SC_OK;
}
