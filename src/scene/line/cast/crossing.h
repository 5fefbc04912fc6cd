/* The arithmetic of a hit, and all of the usual one: a plain wall that is cleanly crossed. */
#ifndef SC_SCENE_LINE_CAST_CROSSING_H
#define SC_SCENE_LINE_CAST_CROSSING_H

#include "scene/checks.h"
#include "scene/line/cast/first_wall.h"
#include "scene/walls.h"

/* The first step back from a hit, as a share of its coordinates. */
#define CAST_BACK 0x1p-46

SC_INLINE double cast_magnitude(sc_vec from, double distance) {
    return fabs(from.x) + fabs(from.y) + distance;
}

SC_INLINE double cast_length(sc_vec vector) {
    return sqrt(vector.x * vector.x + vector.y * vector.y);
}

SC_INLINE sc_vec cast_unit(sc_vec vector) {
    const double length = cast_length(vector);
    return (sc_vec){vector.x / length + 0, vector.y / length + 0};
}

/* Safe for an infinite distance. */
SC_INLINE sc_vec cast_point_along(sc_vec from, sc_vec unit, double distance) {
    return (sc_vec){unit.x == 0 ? from.x : from.x + unit.x * distance,
                    unit.y == 0 ? from.y : from.y + unit.y * distance};
}

SC_INLINE sc_vec cast_point_within(sc_vec point, sc_box box) {
    point = (sc_vec){SC_MAX(point.x, box.low.x), SC_MAX(point.y, box.low.y)};
    return (sc_vec){SC_MIN(point.x, box.high.x), SC_MIN(point.y, box.high.y)};
}

/* The distance to a straight wall is `top` / `bottom`, or a plainer quotient if the wall runs along
 * an axis. */
SC_INLINE double cast_crossing_distance(sc_vec from, sc_vec unit, sc_vec a, sc_vec b, double top,
                                        double bottom) {
    if (a.x == b.x) return fabs((a.x - from.x) / unit.x);
    if (a.y == b.y) return fabs((a.y - from.y) / unit.y);
    return top / bottom;
}

/* cross(u, v), rounded, and whether sc_cross_within would let that serve. */
typedef struct cast_cross {
    double value;
    bool serves;
} cast_cross;

SC_INLINE cast_cross cast_cross_of(sc_vec u, sc_vec v, double share) {
    const double left = u.x * v.y, right = u.y * v.x;
    return (cast_cross){left - right, fabs(left - right) >= share * (fabs(left) + fabs(right))};
}

/* Describes the hit on a wall from sc_scene_first_wall as sc_cast_describe would, where no tile is
 * in the way and no point snaps. One cross product gives the distance and the side of both the
 * start and the normal. Returns false, and leaves the hit alone, unless rounded arithmetic and the
 * first step back serve. */
SC_INLINE bool cast_describe_crossing(const sc_scene *scene, sc_first_wall first, sc_vec from,
                                      sc_vec direction, sc_hit *hit) {
    const double length = cast_length(direction);
    const sc_vec unit = cast_unit(direction);
    const sc_wall wall = sc_record_wall(sc_scene_record(scene, first.record), first.edge);
    const sc_vec a = wall.a, b = wall.b, along = sc_vec_from(a, b);
    const cast_cross turn = cast_cross_of(direction, along, SC_PRECISE_SHARE);
    const cast_cross span =
        cast_cross_of(sc_vec_from(from, a), sc_vec_from(from, b), SC_PRECISE_SHARE);
    const double distance =
        cast_crossing_distance(from, unit, a, b, length * span.value, turn.value);
    const double side = copysign(1, turn.value);
    const double short_of = distance - CAST_BACK * cast_magnitude(from, distance);
    const sc_vec before = cast_point_along(from, unit, short_of);
    const cast_cross off = cast_cross_of(along, sc_vec_from(a, before), 0x1p-50);
    if (SC_UNLIKELY(!turn.serves || !span.serves || !off.serves || side * off.value <= 0 ||
                    short_of <= 0 || !sc_point_is_plain(before))) {
        return false;
    }
    hit->blocker = (sc_blocker){SC_HIT_OBSTACLE, wall.edge, wall.handle, {0, 0}};
    hit->distance = distance;
    hit->point = cast_point_within(cast_point_along(from, unit, distance),
                                   sc_wall_box(&(sc_wall){.a = a, .b = b}));
    hit->normal = cast_unit((sc_vec){-side * along.y, side * along.x});
    hit->before = before;
    return true;
}

#endif
