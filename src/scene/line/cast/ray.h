/* A ray while it is cast. cast.c finds where it stops, and hit.c describes that place. */
#ifndef SC_SCENE_LINE_CAST_RAY_H
#define SC_SCENE_LINE_CAST_RAY_H

#include "scene/line/cast/crossing.h"
#include "scene/line/trace.h"
#include "scene/tiles.h"

/* Where one bow is first blocked. */
typedef struct cast_stop {
    double distance; /* infinite if it is not */
    sc_blocker blocker;
    sc_touch_place place;
    int32_t axis; /* of a tile: as in sc_tile_stop */
} cast_stop;

/* Where some bows cross a hazy wall. */
typedef struct cast_veil {
    cast_stop stop;
    uint32_t bows;
    int32_t haze;
} cast_veil;

enum { CAST_CROSSINGS = 16, CAST_VEILS = 32 };

/* The nearest hazy crossings after `done`, in order. A ray that crosses more goes on in rounds. */
typedef struct cast_haze {
    sc_profile profile;
    cast_stop done;
    int64_t sums[2]; /* of each bow, up to there */
    uint32_t count;
    cast_veil veils[CAST_VEILS];
} cast_haze;

typedef struct cast_ray {
    const sc_scene *scene;
    const sc_filter *filter;
    const sc_path *path;
    sc_vec unit;
    double length;          /* of head - tail */
    double reach, farthest; /* as asked; as far as there may be anything */
    cast_stop stops[2];
    /* The walls that it crossed cleanly, unless it came near anything else, they are too many, or
     * snapping may move a point off the ray. */
    uint32_t crossings;
    sc_vec crossed[CAST_CROSSINGS][2];
    cast_haze *haze; /* NULL unless the scene has partial walls */
} cast_ray;

SC_INLINE sc_vec cast_point_at(const cast_ray *ray, double distance) {
    return cast_point_along(ray->path->from, ray->unit, distance);
}

SC_INLINE sc_vec cast_corner(const cast_ray *ray, const sc_wall *wall, sc_touch_place place) {
    if (place >= SC_AT_FROM) return place == SC_AT_FROM ? ray->path->from : ray->path->to;
    return place == SC_AT_B ? wall->b : wall->a;
}

/* The wall that stopped a bow; of a tile, the edge that was crossed, or a point if none was. */
SC_INLINE sc_wall cast_wall(const cast_ray *ray, const cast_stop *stop) {
    const sc_blocker *blocker = &stop->blocker;
    if (blocker->kind == SC_HIT_OBSTACLE)
        return sc_scene_wall(ray->scene, sc_slot_of(blocker->handle), blocker->edge);
    if (stop->axis < 0) return (sc_wall){.edge = 0};
    const int32_t x = blocker->tile.x + (stop->axis == 0 && ray->unit.x < 0);
    const int32_t y = blocker->tile.y + (stop->axis == 1 && ray->unit.y < 0);
    return (sc_wall){.a = sc_tile_corner(&ray->scene->tiles, x, y),
                     .b = sc_tile_corner(&ray->scene->tiles, x + stop->axis, y + !stop->axis)};
}

/* How far along the ray a place on a wall is. It depends on nothing except those. */
double sc_cast_distance(const cast_ray *ray, const sc_wall *wall, sc_touch_place place);

/* Fills in a hit, with its points still snapped. */
void sc_cast_describe(const cast_ray *ray, const cast_stop *stop, sc_hit *hit);

#endif
