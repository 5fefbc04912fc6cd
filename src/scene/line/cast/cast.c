/* Finding where a ray stops. Whether a wall blocks a bow is decided exactly; where, and so which
 * wall is first, is rounded, but depends on nothing except the ray and that wall. */
#include "base/bits.h"
#include "scene/line/cast/ray.h"
#include "scene/line/sight.h"
#include "scene/checks.h"

#include <string.h>

/* The distance to a crossing is good to this share of itself. */
#define CAST_ERROR 0x1p-40

/* Of things at one distance, tiles come first, then lower handles and edges. */
static bool cast_is_before(const cast_stop *a, const cast_stop *b) {
    if (a->distance != b->distance) return a->distance < b->distance;
    if (a->blocker.handle != b->blocker.handle) return a->blocker.handle < b->blocker.handle;
    if (a->blocker.edge != b->blocker.edge) return a->blocker.edge < b->blocker.edge;
    return a->place < b->place;
}

SC_INLINE void cast_stop_bows(cast_ray *ray, uint32_t bows, const cast_stop *stop) {
    if (bows & SC_BOW_LEFT && cast_is_before(stop, &ray->stops[0])) ray->stops[0] = *stop;
    if (bows & SC_BOW_RIGHT && cast_is_before(stop, &ray->stops[1])) ray->stops[1] = *stop;
}

SC_INLINE cast_stop cast_stop_at(const cast_ray *ray, const sc_wall *wall, sc_touch_place place) {
    return (cast_stop){sc_cast_distance(ray, wall, place),
                       {SC_HIT_OBSTACLE, wall->edge, wall->handle, {0, 0}},
                       place,
                       0};
}

/* Adds up the crossings that are known. Those still to be found can only bring a stop nearer. */
static void cast_sum_haze(cast_ray *ray, int64_t sums[2]) {
    const cast_haze *haze = ray->haze;
    for (const cast_veil *veil = haze->veils; veil < haze->veils + haze->count; veil++) {
        for (uint32_t i = 0; i < 2; i++) {
            sums[i] += veil->bows >> i & 1 ? veil->haze : 0;
            if (sums[i] >= haze->profile.acuity) cast_stop_bows(ray, 1u << i, &veil->stop);
        }
    }
}

/* The same crossing may be offered again. */
static void cast_add_veil(cast_ray *ray, const cast_veil *veil) {
    cast_haze *haze = ray->haze;
    if (!cast_is_before(&haze->done, &veil->stop)) return;
    uint32_t at = haze->count;
    while (at > 0 && cast_is_before(&veil->stop, &haze->veils[at - 1].stop)) at--;
    if (at == CAST_VEILS || (at > 0 && !cast_is_before(&haze->veils[at - 1].stop, &veil->stop)))
        return;
    haze->count += haze->count < CAST_VEILS;
    memmove(&haze->veils[at + 1], &haze->veils[at], (haze->count - 1 - at) * sizeof *veil);
    haze->veils[at] = *veil;
    cast_sum_haze(ray, (int64_t[]){haze->sums[0], haze->sums[1]});
}

static SC_NOINLINE void cast_resolve_partial(cast_ray *ray, const sc_leaf *leaf, uint32_t lane) {
    const sc_profile *profile = &ray->haze->profile;
    const int32_t haze =
        sc_partial_haze(sc_scene_partial(ray->scene, leaf->records[lane]), profile->acuity);
    if (haze == 0) return;
    const sc_wall wall = sc_leaf_wall(ray->scene, leaf, lane);
    sc_touch touches[2];
    sc_partial_touch(ray->scene, ray->path, profile, &wall, touches);
    ray->crossings = CAST_CROSSINGS;
    for (int32_t i = 0; i < 2; i++) {
        if (touches[i].bows == 0) continue;
        cast_add_veil(
            ray, &(cast_veil){cast_stop_at(ray, &wall, touches[i].place), touches[i].bows, haze});
    }
}

/* A wall that is not partial, and may be known to be cleanly crossed. */
SC_INLINE void cast_meet(cast_ray *ray, sc_wall wall, bool crossed) {
    sc_touch touch = {SC_BOW_BOTH, SC_AT_CROSSING};
    if (crossed && ray->crossings < CAST_CROSSINGS) {
        ray->crossed[ray->crossings][0] = wall.a;
        ray->crossed[ray->crossings++][1] = wall.b;
    } else {
        const sc_wall copy = wall; /* so that `wall` can stay in registers */
        ray->crossings = CAST_CROSSINGS;
        touch = sc_wall_touch(ray->scene, ray->path, &copy);
        if (touch.bows == 0) return;
    }
    const cast_stop stop = cast_stop_at(ray, &wall, touch.place);
    cast_stop_bows(ray, touch.bows, &stop);
}

static bool cast_resolve(void *context, const sc_leaf *leaf, uint32_t lanes, uint32_t crossed) {
    cast_ray *ray = context;
    for (; lanes; lanes &= lanes - 1) {
        const uint32_t lane = (uint32_t)sc_lowest_bit(lanes);
        if (!sc_leaf_heeds(ray->scene, leaf, lane, ray->filter)) continue;
        if (SC_UNLIKELY(leaf->partial >> lane & 1)) {
            cast_resolve_partial(ray, leaf, lane);
            continue;
        }
        cast_meet(ray, sc_leaf_wall(ray->scene, leaf, lane), crossed >> lane & 1);
    }
    return false;
}

static void cast_tiles(cast_ray *ray) {
    ray->crossings = CAST_CROSSINGS;
    for (int bow = 0; bow < 2; bow++) {
        sc_tile_stop met;
        if (sc_tiles_walk(ray->scene, ray->path, ray->filter, 1 - 2 * bow, &met)) {
            cast_stop *stop = &ray->stops[bow];
            *stop = (cast_stop){0,
                                {SC_HIT_TILE, 0, SC_NO_HANDLE, met.tile},
                                met.axis < 0 ? SC_AT_FROM : SC_AT_CROSSING,
                                met.axis};
            const sc_wall edge = cast_wall(ray, stop);
            stop->distance = sc_cast_distance(ray, &edge, stop->place);
        }
        if (bow == 0 && !met.tied) {
            ray->stops[1] = ray->stops[0];
            return;
        }
    }
}

/* Traverses ever longer stretches, so that the cost follows the distance to the hit. */
static SC_NOINLINE void cast_walls(cast_ray *ray, double reach) {
    const sc_tree *tree = &ray->scene->tree;
    const sc_vec from = sc_vec_from(tree->frame.origin, ray->path->from), unit = ray->unit;
    const double stride = 8 * tree->frame.spread / sqrt(sc_tree_node(tree, 0)->walls);
    const double rounding = 0x1p-49 * (fabs(from.x) + fabs(from.y) + fabs(tree->frame.origin.x) +
                                       fabs(tree->frame.origin.y));
    const double least = SC_MAX(reach * 0x1p-40, SC_LEAST_COORDINATE); /* 0 would never grow */
    double done = 0, end = SC_MAX(stride, least);
    for (;; done = end, end *= 3) {
        const double hit = SC_MAX(ray->stops[0].distance, ray->stops[1].distance);
        const double limit = SC_MIN(hit, reach) * (1 + 0x1p-36);
        if (done > 0 && done >= limit) return;
        const double stretch = SC_MIN(end, limit) - done;
        sc_scene_traverse(ray->scene, (sc_vec){from.x + done * unit.x, from.y + done * unit.y},
                          (sc_vec){stretch * unit.x, stretch * unit.y},
                          rounding + 0x1p-35 * (done + stretch), sc_filter_layers(ray->filter),
                          cast_resolve, ray);
        if (end >= limit) return;
    }
}

static SC_NOINLINE void cast_partial_walls(cast_ray *ray, double reach) {
    cast_haze *haze = ray->haze;
    const sc_path *path = ray->path;
    haze->profile = path->endless
                        ? sc_profile_level(ray->scene, path->from, ray->filter)
                        : sc_profile_between(ray->scene, path->from, path->to, ray->filter);
    haze->done = (cast_stop){.distance = -HUGE_VAL};
    haze->sums[0] = haze->sums[1] = 0;
    do {
        haze->count = 0;
        cast_walls(ray, reach);
        if (haze->count < CAST_VEILS) return;
        cast_sum_haze(ray, haze->sums);
        haze->done = haze->veils[CAST_VEILS - 1].stop;
    } while (cast_is_before(&haze->done, &ray->stops[0]) ||
             cast_is_before(&haze->done, &ray->stops[1]));
}

/* The reach is included, so a distance that may only have been rounded past it counts. That of a
 * corner is decided exactly, and that of a wall met head-on along an axis is a plain difference. */
static bool cast_is_in_reach(const cast_ray *ray, const cast_stop *stop, double reach) {
    if (stop->distance <= reach) return true;
    if (stop->distance > reach * (1 + CAST_ERROR)) return false;
    const sc_wall wall = cast_wall(ray, stop);
    if (stop->place >= SC_AT_A) {
        return sc_in_range(ray->path->from, cast_corner(ray, &wall, stop->place), reach);
    }
    if (wall.kind == SC_OBSTACLE_CIRCLE) return true;
    return !(ray->unit.y == 0 && wall.a.x == wall.b.x) &&
           !(ray->unit.x == 0 && wall.a.y == wall.b.y);
}

SC_INLINE void cast_miss(const cast_ray *ray, sc_hit *hit) {
    hit->distance = ray->reach;
    hit->point = hit->before = ray->path->endless ? cast_point_at(ray, ray->reach) : ray->path->to;
}

/* Follows both bows, through all that a scene may hold. `first` is open unless it is bare. */
static SC_NOINLINE void cast_bows(cast_ray *ray, sc_first_wall first, sc_hit *hit) {
    const sc_scene *scene = ray->scene;
    const double reach = ray->reach, farthest = ray->farthest;
    cast_stop *stops = ray->stops;
    stops[0] = stops[1] = (cast_stop){.distance = HUGE_VAL};
    ray->crossings = scene->lattice.snaps ? CAST_CROSSINGS : 0;
    if (sc_scene_grid(scene, ray->filter)) cast_tiles(ray);
    const double tile = SC_MAX(stops[0].distance, stops[1].distance);
    if (scene->squares.width != 0 && !sc_scene_is_bare(scene) && scene->partial_count == 0) {
        first = sc_scene_first_wall(scene, ray->path->from.x, ray->path->from.y, ray->unit.x,
                                    ray->unit.y, SC_MIN(tile, farthest), ray->filter, NULL);
    }
    cast_haze haze;
    if (SC_UNLIKELY(scene->partial_count > 0) && first.record == SC_FIRST_OPEN) {
        ray->haze = &haze;
        cast_partial_walls(ray, farthest);
    } else if (first.record < SC_FIRST_OPEN) {
        cast_meet(ray, sc_scene_wall(scene, first.record, first.edge), true);
    } else if (first.record == SC_FIRST_OPEN && !sc_tree_is_empty(&scene->tree)) {
        cast_walls(ray, farthest);
    }
    const bool same = stops[0].distance == stops[1].distance;
    cast_stop *stop = &stops[cast_is_before(&stops[0], &stops[1]) != same];
    if (stop->distance == HUGE_VAL || (ray->path->endless && !cast_is_in_reach(ray, stop, reach))) {
        cast_miss(ray, hit);
    } else {
        stop->distance = SC_MIN(stop->distance, reach);
        sc_cast_describe(ray, stop, hit);
    }
    ray->haze = NULL;
    hit->point = sc_unsnap(&scene->lattice, hit->point);
    hit->before = sc_unsnap(&scene->lattice, hit->before);
}

/* As much of a reach as may hold anything. */
SC_INLINE double cast_farthest(const sc_scene *scene, sc_vec from, double reach) {
    const sc_box bounds = sc_box_around(sc_scene_bounds(scene), (sc_box){from, from});
    return SC_MIN(reach, 2 * ((bounds.high.x - bounds.low.x) + (bounds.high.y - bounds.low.y)));
}

/* Does what the squares have left undone. `reach` is the length of a path that is not endless, and
 * `hit` starts as zeros. */
SC_INLINE void cast_finish(const sc_scene *scene, sc_path *path, double reach,
                           const sc_filter *filter, sc_first_wall first, sc_hit *hit) {
    if (reach == 0) {
        hit->point = hit->before = sc_unsnap(&scene->lattice, path->from);
        return;
    }
    const sc_vec way = sc_vec_from(path->tail, path->head);
    cast_ray ray;
    ray.scene = scene;
    ray.filter = filter;
    ray.path = path;
    ray.unit = cast_unit(way);
    ray.length = cast_length(way);
    ray.reach = ray.farthest = reach;
    ray.haze = NULL;
    if (first.record == SC_FIRST_NONE) {
        cast_miss(&ray, hit);
        return;
    }
    if (path->endless) {
        ray.farthest = cast_farthest(scene, path->from, reach);
        path->to = cast_point_at(&ray, ray.farthest * (1 + 0x1p-36));
    }
    cast_bows(&ray, first, hit);
}

/* Whether the squares alone can settle a cast. */
SC_INLINE bool cast_is_quick(const sc_scene *scene) {
    return scene->squares.width != 0 && sc_scene_is_bare(scene);
}

/* Casts an endless ray, of which `first` is known so far. */
static void cast_endless(const sc_scene *scene, double from_x, double from_y, double way_x,
                         double way_y, double reach, const sc_filter *filter, sc_first_wall first,
                         sc_hit *hit) {
    const sc_vec from = {from_x, from_y}, direction = {way_x, way_y};
    if (first.record == SC_FIRST_OPEN && reach > 0 && cast_is_quick(scene)) {
        const double times = cast_farthest(scene, from, reach) / cast_length(direction);
        first = sc_scene_first_wall(scene, from.x, from.y, direction.x, direction.y, times, filter,
                                    hit);
        if (hit->blocker.kind != SC_HIT_NOTHING) return;
    }
    cast_finish(scene, &(sc_path){from, from, {0, 0}, direction, true}, reach, filter, first, hit);
}

/* Scales by a power of two, which keeps the direction exact and its products in range. */
static sc_vec cast_scaled(sc_vec direction) {
    const double size = SC_MAX(fabs(direction.x), fabs(direction.y));
    if (SC_LIKELY(sc_between(size, 0x1p-1000, 0x1p1000))) {
        /* Negating the bits of the exponent spares three calls. */
        const uint64_t bits = (2045 - (sc_double_bits(size) >> 52)) << 52;
        double scale;
        memcpy(&scale, &bits, sizeof scale);
        return sc_precise_point((sc_vec){direction.x * scale, direction.y * scale});
    }
    int exponent;
    (void)frexp(size, &exponent);
    return sc_precise_point((sc_vec){ldexp(direction.x, -exponent), ldexp(direction.y, -exponent)});
}

SC_INLINE sc_status cast_check(const sc_scene *scene, sc_vec *from, const sc_filter *filter,
                               sc_hit *hit) {
    if (hit) *hit = (sc_hit){.distance = 0};
    if (!scene || !hit) return SC_ERROR_NULL;
    SC_TRY(sc_place_check(scene, from));
    return sc_level_filter_check(scene, filter);
}

static SC_NOINLINE sc_status cast_along(const sc_scene *scene, double from_x, double from_y,
                                        double way_x, double way_y, double reach,
                                        const sc_filter *filter, sc_hit *hit) {
    sc_vec from = {from_x, from_y}, direction = {way_x, way_y};
    SC_TRY(cast_check(scene, &from, filter, hit));
    if (sc_cone_check(direction, 0) != SC_OK) return SC_ERROR_DIRECTION;
    SC_TRY(sc_length_check(scene, &reach));
    direction = cast_scaled(sc_snap_direction(&scene->lattice, from, direction));
    cast_endless(scene, from.x, from.y, direction.x, direction.y, reach, filter,
                 (sc_first_wall){SC_FIRST_OPEN, 0}, hit);
    return SC_OK;
}

/* It only hands the numbers on, as sc_clear does. */
sc_status sc_cast(const sc_scene *scene, sc_vec from, sc_vec direction, double reach,
                  const sc_filter *filter, sc_hit *hit) {
    return cast_along(scene, from.x, from.y, direction.x, direction.y, reach, filter, hit);
}

/* `tried` says that the squares could not settle it. */
static SC_NOINLINE sc_status cast_line(const sc_scene *scene, double from_x, double from_y,
                                       double to_x, double to_y, const sc_filter *filter,
                                       bool tried, sc_hit *hit) {
    sc_vec from = {from_x, from_y}, to = {to_x, to_y};
    SC_TRY(cast_check(scene, &from, filter, hit));
    SC_TRY(sc_place_check(scene, &to));
    const sc_vec way = sc_vec_from(from, to);
    sc_first_wall first = {SC_FIRST_OPEN, 0};
    if (!tried && fabs(way.x) + fabs(way.y) > 0 && cast_is_quick(scene)) {
        first = sc_scene_first_wall(scene, from.x, from.y, way.x, way.y, 1, filter, hit);
        if (hit->blocker.kind != SC_HIT_NOTHING) return SC_OK;
    }
    sc_path path = sc_path_between(from, to);
    cast_finish(scene, &path, cast_length(way), filter, first, hit);
    return SC_OK;
}

sc_status sc_cast_to(const sc_scene *scene, sc_vec from, sc_vec to, const sc_filter *filter,
                     sc_hit *hit) {
    const bool usual = SIGHT_SHORTCUT && !filter && scene && hit && cast_is_quick(scene);
    if (usual && sc_squares_settle_cast(scene, from.x, from.y, to.x, to.y, hit)) return SC_OK;
    return cast_line(scene, from.x, from.y, to.x, to.y, filter, usual, hit);
}

sc_status sc_cast_fan(const sc_scene *scene, const sc_eye *given, size_t count,
                      const sc_filter *filter, sc_hit *hits) {
    for (size_t i = 0; hits && i < count; i++) hits[i] = (sc_hit){.distance = 0};
    if (!scene || (!hits && count > 0)) return SC_ERROR_NULL;
    sc_eye eye;
    SC_TRY(sc_eye_check(scene, given, &eye));
    SC_TRY(sc_level_filter_check(scene, filter));
    const bool aimless = eye.facing.x == 0 && eye.facing.y == 0;
    const sc_vec facing = aimless ? (sc_vec){1, 0} : cast_scaled(eye.facing);
    const double gaps = (double)count - (eye.angle < 360);
    sc_bundle bundle = {.from = eye.position,
                        .reach = cast_farthest(scene, eye.position, eye.radius),
                        .gap = gaps > 0 ? eye.angle / gaps : 0};
    for (size_t done = 0; done < count; done += SC_BUNDLE_SIZE) {
        bundle.count = SC_MIN(count - done, SC_BUNDLE_SIZE);
        for (size_t i = 0; i < bundle.count; i++) {
            const double steps = (double)(done + i) - (eye.angle < 360 ? gaps / 2 : 0);
            const sc_vec turn = sc_facing_from_degrees(steps == 0 ? 0 : eye.angle * steps / gaps);
            bundle.directions[i] = sc_precise_point((sc_vec){
                facing.x * turn.x - facing.y * turn.y, facing.y * turn.x + facing.x * turn.y});
            bundle.firsts[i] = (sc_first_wall){SC_FIRST_OPEN, 0};
        }
        if (eye.radius > 0 && cast_is_quick(scene))
            sc_bundle_first_walls(scene, &bundle, filter, hits + done);
        for (size_t i = 0; i < bundle.count; i++) {
            if (hits[done + i].blocker.kind != SC_HIT_NOTHING) continue;
            cast_endless(scene, eye.position.x, eye.position.y, bundle.directions[i].x,
                         bundle.directions[i].y, eye.radius, filter, bundle.firsts[i],
                         hits + done + i);
        }
    }
    return SC_OK;
}
