/* A scene's obstacles as they are kept, in records, and as queries read them, wall by wall. */
#ifndef SC_SCENE_WALLS_H
#define SC_SCENE_WALLS_H

#include "scene/exact/exact.h"
#include "scene/scene.h"

/* An obstacle, or a free slot. Points are kept as given, and snapped as they are read. */
typedef struct sc_record {
    sc_handle handle;
    union {
        sc_vec own[2]; /* up to two points; a circle's radius is own[1].x */
        sc_vec *held;  /* more points, and after them each wall's place */
    };
    uint64_t user;
    uint32_t places[4]; /* where the tree keeps each wall, for up to two points */
    uint32_t layers;
    uint32_t kind : 5, partial : 1, one_sided : 1, enabled : 1;
    uint32_t count : 24; /* of points; 0 if the record is free */
} sc_record;

/* An obstacle is partial if it has a bottom, a top, haze or an opening. Few are, so these numbers
 * are kept apart from the records, in the units of base/heights.h. */
typedef struct sc_partial {
    int32_t bottom, top, haze; /* unlimited is SC_NO_LIMIT, or its negative */
    double open_within;
} sc_partial;

/* The record is partial. */
SC_INLINE sc_partial *sc_scene_partial(const sc_scene *scene, uint32_t index) {
    return (sc_partial *)scene->partials.data + index;
}

SC_INLINE sc_record *sc_scene_record(const sc_scene *scene, uint32_t index) {
    return (sc_record *)scene->slots.records.data + index;
}

SC_INLINE sc_handle sc_scene_handle(const sc_scene *scene, uint32_t index) {
    return sc_scene_record(scene, index)->handle;
}

SC_INLINE bool sc_scene_holds(const sc_scene *scene, sc_handle handle) {
    const uint32_t index = sc_slot_of(handle);
    return index < scene->slots.count && sc_scene_record(scene, index)->count != 0 &&
           sc_scene_handle(scene, index) == handle;
}

/* A segment of an obstacle, or a circle. A box's edges run from its first point along x. */
typedef struct sc_wall {
    sc_vec a, b;   /* both are a circle's centre */
    double radius; /* 0 unless it is a circle */
    sc_handle handle;
    uint32_t edge;
    sc_obstacle_kind kind;
    bool one_sided; /* it blocks only eyes with sc_orient(a, b, eye) > 0; never set on a shape */
} sc_wall;

SC_INLINE const sc_vec *sc_record_points(const sc_record *record) {
    return record->count > 2 ? record->held : record->own;
}

SC_INLINE uint32_t sc_record_walls(const sc_record *record) {
    if (record->kind == SC_OBSTACLE_BOX) return 4;
    return record->kind <= SC_OBSTACLE_CHAIN ? record->count - 1u : record->count;
}

/* As it was given, without snapping. */
SC_INLINE sc_wall sc_record_wall(const sc_record *record, uint32_t edge) {
    const sc_vec *points = sc_record_points(record);
    sc_wall wall = {.handle = record->handle,
                    .edge = edge,
                    .kind = (sc_obstacle_kind)record->kind,
                    .one_sided = record->one_sided && record->kind <= SC_OBSTACLE_CHAIN};
    if (wall.kind == SC_OBSTACLE_BOX) {
        wall.a = (sc_vec){points[(edge + 1) >> 1 & 1].x, points[edge >> 1].y};
        wall.b = (sc_vec){points[edge < 2].x, points[(edge + 1) >> 1 & 1].y};
    } else {
        wall.a = points[edge];
        wall.b = points[edge + 1 < record->count ? edge + 1 : 0];
        if (wall.kind == SC_OBSTACLE_CIRCLE) wall.radius = record->own[1].x;
    }
    return wall;
}

SC_INLINE sc_wall sc_scene_wall(const sc_scene *scene, uint32_t index, uint32_t edge) {
    sc_wall wall = sc_record_wall(sc_scene_record(scene, index), edge);
    if (SC_UNLIKELY(scene->lattice.snaps)) {
        wall.a = sc_snap(&scene->lattice, wall.a);
        wall.b = sc_snap(&scene->lattice, wall.b);
        if (wall.radius > 0) wall.radius = sc_snap_length(&scene->lattice, wall.radius);
    }
    return wall;
}

SC_INLINE sc_box sc_wall_box(const sc_wall *wall) {
    const sc_box box = sc_box_of(wall->a, wall->b);
    return (sc_box){{box.low.x - wall->radius, box.low.y - wall->radius},
                    {box.high.x + wall->radius, box.high.y + wall->radius}};
}

/* Whether a point is on a straight wall. */
SC_INLINE bool sc_wall_holds(const sc_wall *wall, sc_vec point) {
    return sc_box_meets(sc_box_of(wall->a, wall->b), (sc_box){point, point}) &&
           sc_orient(point, wall->a, wall->b) == 0;
}

/* The wall in a lane below leaf->count. */
SC_INLINE sc_wall sc_leaf_wall(const sc_scene *scene, const sc_leaf *leaf, uint32_t lane) {
    return sc_scene_wall(scene, leaf->records[lane], leaf->edges[lane]);
}

/* Whether that wall is switched on and the filter heeds it. */
SC_INLINE bool sc_leaf_heeds(const sc_scene *scene, const sc_leaf *leaf, uint32_t lane,
                             const sc_filter *filter) {
    if (!(leaf->layers[lane] & sc_filter_layers(filter))) return false;
    if (!filter || (filter->ignore[0] | filter->ignore[1]) == SC_NO_HANDLE) return true;
    const sc_handle handle = sc_scene_handle(scene, leaf->records[lane]);
    return handle != filter->ignore[0] && handle != filter->ignore[1];
}

/* Returns false to end the visit. */
typedef bool sc_wall_visitor(void *context, const sc_wall *wall);

/* Calls `visit` once, in no set order, for each heeded wall whose box meets `box`. Returns false if
 * the visitor ended it. For another order, walk scene->tree. */
bool sc_scene_visit(const sc_scene *scene, sc_box box, const sc_filter *filter,
                    sc_wall_visitor *visit, void *context);

/* Makes the bounds exact again after walls have left `box`. */
void sc_scene_shrink_bounds(sc_scene *scene, sc_box box);

/* Lets the scene's tree read its walls. */
sc_tree_source sc_scene_tree_source(sc_scene *scene);

#endif
