/* The options of eyes: their defaults, their checks, and when two eyes can share them. */
#include "perception/watch/watch.h"

#include <string.h>

SC_SIZE_BEFORE_SPEED;

sc_eye_options sc_eye_defaults(void) {
    sc_eye_options options = {
        .cone_count = 1, .teams = SC_ALL_TEAMS, .drain = 1, .memory = 10, .height = 1, .acuity = 1};
    for (int i = 0; i < SC_MAX_CONES; i++) {
        options.cones[i] = (sc_watch_cone){.radius = SC_UNLIMITED, .angle = 360};
    }
    return options;
}

sc_status sc_eye_type_make(const sc_world *world, const sc_eye_options *options,
                           sc_eye_type *type) {
    *type = (sc_eye_type){.narrowest = 360, .options = *options};
    type->options.self = type->options.user = 0;
    type->options.height = 0;
    if (options->cone_count < 1 || options->cone_count > SC_MAX_CONES) return SC_ERROR_CONES;
    if (!sc_is_rate(options->drain)) return SC_ERROR_RATE;
    if (!(options->memory >= 0)) return SC_ERROR_TIME;
    SC_TRY(sc_gaze_check(options->height, 0, options->acuity, sc_world_flat(world)));
    const sc_world_kind *kind = sc_world_kind_of(world);
    SC_TRY(sc_world_check_ignored(world, options->ignore_layers));
    SC_TRY(kind->check_cone(world, options->dark_radius, 360, &type->dark));
    double farthest = 0, widest = 0;
    for (int32_t i = 0; i < options->cone_count; i++) {
        const sc_watch_cone *cone = &options->cones[i];
        if (!(cone->lose_radius >= 0)) return SC_ERROR_RADIUS;
        if (!sc_is_rate(cone->near_rate) || !sc_is_rate(cone->far_rate)) return SC_ERROR_RATE;
        const double kept = SC_MAX(cone->radius, cone->lose_radius);
        SC_TRY(kind->check_cone(world, cone->radius, cone->angle, &type->spot[i]));
        SC_TRY(kind->check_cone(world, kept, cone->angle, &type->keep[i]));
        farthest = SC_MAX(farthest, kept);
        widest = SC_MAX(widest, cone->angle);
        type->narrowest = SC_MIN(type->narrowest, cone->angle);
    }
    type->plain = options->cone_count == 1 && farthest == options->cones[0].radius;
    return kind->check_cone(world, farthest, widest, &type->all);
}

/* Comparing bytes can overlook no option. Equal values in unequal bytes cost only a second type. */
bool sc_eye_type_same(const sc_eye_type *a, const sc_eye_type *b) {
    const void *first = &a->options, *second = &b->options;
    return memcmp(first, second, sizeof a->options) == 0;
}
