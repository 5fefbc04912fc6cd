/* What an eye makes of each target that a search found: the exact test of every cone.
 *
 * A target in view counts in a cone as far as its larger radius, even in the step that it is
 * spotted; or else the next step would find another rate. */
#include "perception/watch/watch.h"

#include <float.h>

typedef struct sight_pair {
    const sc_world *world;
    const sc_watch_eye *eye;
    const sc_watch_target *target;
    sc_vec from, place; /* the eye's and the target's */
} sight_pair;

/* Whether a point whose line is clear lies in a cone. */
SC_INLINE bool sight_covers(const sight_pair *pair, const sc_checked_cone *checked) {
    const sc_vec from = pair->from, to = pair->place;
    const sc_cone cone = sc_turned_cone(checked, pair->eye);
    const bool in_range =
        sc_world_in_range(pair->world, from, to, checked->radius, &checked->query);
    const sc_vec direction = sc_world_direction(pair->world, from, to);
    return in_range & sc_cone_has(&cone, direction.x, direction.y);
}

SC_INLINE double sight_rate(const sight_pair *pair, const sc_watch_cone *cone) {
    if (cone->near_rate == cone->far_rate) return cone->near_rate;
    const double distance = sc_world_distance(pair->world, pair->from, pair->place);
    if (distance == 0) return cone->near_rate;
    if (distance >= cone->radius) return cone->far_rate;
    return cone->near_rate + (cone->far_rate - cone->near_rate) * (distance / cone->radius);
}

/* Counts one cone in: the best share and the best rate may come from different ones. */
SC_INLINE void sight_add(const sight_pair *pair, int32_t cone, sc_shares shares,
                         sc_sighting *best) {
    const double rate = shares.kept * sight_rate(pair, &pair->eye->type->options.cones[cone]);
    *best = (sc_sighting){SC_MAX(best->fraction, shares.kept), SC_MAX(best->rate, rate),
                          best->spots || shares.spotted > 0};
}

/* A pair whose line is clear, and decides. */
static SC_NOINLINE void sight_by_line(sight_pair pair, sc_sighting *best) {
    const sc_eye_type *type = pair.eye->type;
    *best = (sc_sighting){0, 0, false};
    for (int32_t i = 0; i < type->options.cone_count; i++) {
        const sc_checked_cone *keep = &type->keep[i], *spot = &type->spot[i];
        if (!sight_covers(&pair, keep)) continue;
        const bool spotted = spot->radius == keep->radius || sight_covers(&pair, spot);
        sight_add(&pair, i, (sc_shares){1, spotted}, best);
    }
}

/* Any other pair. */
static SC_NOINLINE sc_status sight_by_shares(sight_pair pair, sc_workspace *workspace,
                                             int32_t worker, sc_sighting *best) {
    const sc_world_kind *kind = sc_world_kind_of(pair.world);
    *best = (sc_sighting){0, 0, false};
    for (int32_t i = 0; i < pair.eye->type->options.cone_count; i++) {
        sc_shares shares;
        SC_TRY(kind->shares(pair.world, pair.eye, pair.target, i, workspace, worker, &shares));
        sight_add(&pair, i, shares, best);
    }
    return SC_OK;
}

bool sc_watch_makes_out(const sc_watch *watch, const sc_watch_eye *eye, sc_vec position) {
    const sc_world *world = &watch->world;
    const sc_checked_cone *dark = &eye->type->dark;
    return sc_world_in_range(world, sc_world_origin(world, eye->position),
                             sc_world_place(world, position), dark->radius, &dark->query) ||
           sc_heed_lit(&watch->heed, eye->position, position);
}

/* A pair whose line is clear, and whose eye is of a plain type. */
SC_INLINE sc_sighting sight_plain(const sight_pair *pair) {
    const sc_eye_type *type = pair->eye->type;
    const bool seen = sight_covers(pair, &type->all);
    return (sc_sighting){seen, sight_rate(pair, type->options.cones), seen};
}

SC_INLINE sight_pair sight_pair_of(const sc_world *world, const sc_watch_eye *eye,
                                   const sc_watch_target *target) {
    return (sight_pair){world, eye, target, sc_world_origin(world, eye->position),
                        sc_world_place(world, target->position)};
}

SC_INLINE double sight_scaled(double rate, const sc_watch_target *target) {
    rate *= target->options.visibility;
    return SC_MIN(rate, DBL_MAX);
}

#if !defined(SC_SMALL_MODULE)
/* Assesses pairs on a grid for as long as they are plain, and returns how many. With no calls and
 * no scene to allow for, the loop keeps all in registers. */
static SC_NOINLINE size_t sight_plain_run(const sc_world *given, const sc_watch_eye *eyes,
                                          const sc_watch_target *targets, const uint32_t *keys,
                                          size_t count, sc_sighting *restrict sightings) {
    const sc_world world = {.grid = given->grid, .rule = given->rule, .shape = given->shape};
    if (!world.grid || sc_world_of_hexes(&world) || !sc_world_by_line(&world, 0)) return 0;
    size_t i = 0;
    for (; i < count; i++) {
        const sc_watch_eye *eye = &eyes[sc_key_eye(keys[i])];
        const sc_watch_target *target = &targets[sc_key_target(keys[i])];
        if (!eye->type->plain || sc_spreads_over_cells(target->options.radius)) break;
        const sight_pair pair = sight_pair_of(&world, eye, target);
        sc_sighting sighting = sight_plain(&pair);
        sighting.rate = sight_scaled(sighting.rate, target);
        sightings[i] = sighting;
    }
    return i;
}
#endif

sc_status sc_watch_assess(const sc_watch *watch, size_t chunk, const uint32_t *keys, size_t count,
                          sc_workspace *workspace, int32_t worker, sc_sighting *sightings) {
    const sc_world world = watch->world;
    const sc_watch_eye *eyes = sc_watch_eye_at(watch, chunk * SC_CHUNK_SIZE);
    const sc_watch_target *targets = sc_watch_target_at(watch, 0);
#if defined(SC_SMALL_MODULE) /* which has no room for a second loop */
    const size_t plain = 0;
#else
    const size_t plain = sight_plain_run(&world, eyes, targets, keys, count, sightings);
#endif
    for (size_t i = plain; i < count; i++) {
        const sc_watch_target *target = &targets[sc_key_target(keys[i])];
        const sight_pair pair = sight_pair_of(&world, &eyes[sc_key_eye(keys[i])], target);
        if (!sc_world_by_line(&world, target->options.radius)) {
            SC_TRY(sight_by_shares(pair, workspace, worker, &sightings[i]));
        } else if (pair.eye->type->plain) {
            sightings[i] = sight_plain(&pair);
        } else {
            sight_by_line(pair, &sightings[i]);
        }
        sightings[i].rate = sight_scaled(sightings[i].rate, target);
    }
    for (size_t i = 0; watch->heed.map && i < count; i++) {
        if (sightings[i].fraction > 0 &&
            !sc_watch_makes_out(watch, &eyes[sc_key_eye(keys[i])],
                                targets[sc_key_target(keys[i])].position)) {
            sightings[i] = (sc_sighting){0, 0, false};
        }
    }
    return SC_OK;
}
