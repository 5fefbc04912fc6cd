/* Describing where a ray stops: the distance, the point, the normal, and a safe point before it. */
#include "scene/checks.h"
#include "scene/line/cast/ray.h"
#include "scene/line/sight.h"

/* The roots of the circle's equation, each in the form that does not cancel. */
static double cast_circle_distance(const cast_ray *ray, sc_vec center, double radius, bool exit) {
    const sc_path *path = ray->path;
    const sc_vec offset = sc_vec_from(path->from, center);
    const double gap = sc_precise_gap(path->from, center, radius, 0);
    const double chord =
        sc_precise_chord_through(path->tail, path->head, path->from, center, radius);
    const double half = sqrt(chord) / ray->length;
    const double along = offset.x * ray->unit.x + offset.y * ray->unit.y;
    if (gap < 0 || exit) return along >= 0 ? along + half : gap / (along - half);
    return along + half > 0 ? gap / (along + half) : 0;
}

double sc_cast_distance(const cast_ray *ray, const sc_wall *wall, sc_touch_place place) {
    const sc_path *path = ray->path;
    if (place >= SC_AT_A) {
        return cast_length(sc_vec_from(path->from, cast_corner(ray, wall, place)));
    }
    if (wall->kind == SC_OBSTACLE_CIRCLE)
        return cast_circle_distance(ray, wall->a, wall->radius, place == SC_AT_EXIT);
    return cast_crossing_distance(
        path->from, ray->unit, wall->a, wall->b,
        ray->length * sc_precise_cross(path->from, wall->a, wall->b),
        sc_cross_within(path->tail, path->head, wall->a, wall->b, SC_PRECISE_SHARE));
}

SC_INLINE sc_vec cast_normal(const cast_ray *ray, const sc_wall *wall, sc_vec point, bool exit) {
    const sc_path *path = ray->path;
    sc_vec normal;
    if (wall->kind == SC_OBSTACLE_CIRCLE) {
        const bool inside = exit || sc_precise_gap(path->from, wall->a, wall->radius, 0) < 0;
        normal = inside ? sc_vec_from(point, wall->a) : sc_vec_from(wall->a, point);
    } else {
        const double turn = sc_cross_sign(path->tail, path->head, wall->a, wall->b);
        normal = (sc_vec){turn * (wall->a.y - wall->b.y), turn * (wall->b.x - wall->a.x)};
    }
    return normal.x == 0 && normal.y == 0 ? (sc_vec){0 - ray->unit.x, 0 - ray->unit.y}
                                          : cast_unit(normal);
}

static int32_t cast_side_of(const sc_wall *wall, sc_vec point) {
    if (wall->kind != SC_OBSTACLE_CIRCLE) return sc_orient(wall->a, wall->b, point);
    return sc_sign(sc_precise_gap(point, wall->a, wall->radius, 0));
}

/* A line to a point would ignore the point's own tile, which the ray does not. */
static bool cast_is_buried(const cast_ray *ray, sc_vec point) {
    const sc_filter *filter = ray->filter;
    return filter && filter->ignore_end_tiles && sc_scene_grid(ray->scene, filter) &&
           sc_tile_blocks(ray->scene, ray->path, filter, sc_end_tile(ray->scene, filter, point));
}

/* Whether the line to a point of the ray is clear, at the ray's own height there. That is rounded
 * up, so that a line which only touched a top still passes. */
static bool cast_is_clear_to(const cast_ray *ray, sc_vec point) {
    const sc_vec from = ray->path->from;
    if (!ray->haze) return sc_scene_clear(ray->scene, from, point, ray->filter);
    sc_profile profile = ray->haze->profile;
    const double rise = profile.target - profile.eye;
    const double share = cast_length(sc_vec_from(from, point)) / ray->length;
    profile.target = profile.eye + rise * share + 0x1p-30 * fabs(rise);
    return sc_scene_clear_along(ray->scene, from, point, ray->filter, &profile);
}

/* Whether a rounded point of the ray is off the wall and in sight. The traversal allowed for that
 * rounding and a step aside, so a ray that came near nothing but what it crossed needs no second
 * one. Which rays those are differs among CPU paths, so it must change nothing but the cost. */
static bool cast_is_safe(const cast_ray *ray, const sc_wall *wall, sc_vec point) {
    const sc_vec from = ray->path->from;
    if (ray->crossings == CAST_CROSSINGS) {
        return cast_side_of(wall, point) != 0 && !cast_is_buried(ray, point) &&
               cast_is_clear_to(ray, point);
    }
    bool safe = true;
    for (uint32_t i = 0; i < ray->crossings; i++) {
        const sc_vec a = ray->crossed[i][0], b = ray->crossed[i][1];
        safe &= sc_orient(a, b, point) == sc_orient(a, b, from);
    }
    return safe;
}

/* Backs off by ever more until the point is safe as the next query will read it, which is snapped.
 * Past a corner that the ray grazed, a point that rounds to the corner's side is hidden. So each
 * is also tried to the left and to the right, by a little more than its rounding. A shallow ray
 * is slow to leave the band in which points snap to the wall, so there it also steps off the wall.
 */
static SC_NOINLINE sc_vec cast_before(const cast_ray *ray, const sc_wall *wall, double distance,
                                      sc_vec normal) {
    const sc_vec from = ray->path->from;
    const double magnitude = cast_magnitude(from, distance);
    const double asides[3] = {0, 0x1p-50 * magnitude, -0x1p-50 * magnitude};
    double back = CAST_BACK * magnitude;
    if (ray->scene->lattice.snaps) {
        back += 2 * sc_lattice_band(&ray->scene->lattice, cast_point_at(ray, distance));
    }
    while (back < distance) {
        const sc_vec on_ray = cast_point_at(ray, distance - back);
        for (int32_t i = 0; i < 3; i++) {
            sc_vec point = {on_ray.x - asides[i] * ray->unit.y, on_ray.y + asides[i] * ray->unit.x};
            if (sc_place_check(ray->scene, &point) == SC_OK && cast_is_safe(ray, wall, point)) {
                return point;
            }
        }
        if (ray->scene->lattice.snaps) {
            sc_vec point = {on_ray.x + back * normal.x, on_ray.y + back * normal.y};
            if (sc_place_check(ray->scene, &point) == SC_OK && cast_is_safe(ray, wall, point)) {
                return point;
            }
        }
        back *= 4;
    }
    return from;
}

void sc_cast_describe(const cast_ray *ray, const cast_stop *stop, sc_hit *hit) {
    const sc_wall wall = cast_wall(ray, stop);
    sc_vec point;
    if (stop->place < SC_AT_A) {
        point = cast_point_within(cast_point_at(ray, stop->distance), sc_wall_box(&wall));
    } else {
        point = cast_corner(ray, &wall, stop->place);
    }
    hit->blocker = stop->blocker;
    hit->distance = stop->distance;
    hit->point = point;
    hit->normal = cast_normal(ray, &wall, point, stop->place == SC_AT_EXIT);
    hit->before = cast_before(ray, &wall, stop->distance, hit->normal);
}
