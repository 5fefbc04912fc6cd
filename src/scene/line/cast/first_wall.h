/* The wall that a ray meets first, where the squares can tell it in floats. */
#ifndef SC_SCENE_LINE_CAST_FIRST_WALL_H
#define SC_SCENE_LINE_CAST_FIRST_WALL_H

#include "scene/scene.h"

enum { SC_FIRST_NONE = INT32_MAX, SC_FIRST_OPEN = INT32_MAX - 1 };

typedef struct sc_first_wall {
    uint32_t record, edge; /* the record may be either of the above */
} sc_first_wall;

/* The first heeded wall on the line from `from` along `times` the direction, which is not zero. It
 * is plain and cleanly crossed, and nothing else comes within rounding of the line until there. If
 * there is none, all walls are that far from the line. If it is open, the tree must decide.
 *
 * The scene has squares. If it is bare, there may be a `hit`, which is then nearly always filled in
 * for a wall, and is otherwise left alone. */
sc_first_wall sc_scene_first_wall(const sc_scene *scene, double from_x, double from_y,
                                  double direction_x, double direction_y, double times,
                                  const sc_filter *filter, sc_hit *hit);

/* All of sc_cast_to for a bare scene with squares and no filter, whatever the ends are. Returns
 * false if the tree must decide, or the ends are not plain. */
bool sc_squares_settle_cast(const sc_scene *scene, double from_x, double from_y, double to_x,
                            double to_y, sc_hit *hit);

enum { SC_BUNDLE_SIZE = 16 };

/* Neighbouring rays of a lidar. */
typedef struct sc_bundle {
    sc_vec from;
    double reach;
    double gap; /* in degrees, by which each turns from the last, from +x toward +y */
    size_t count;
    sc_vec directions[SC_BUNDLE_SIZE];
    sc_first_wall firsts[SC_BUNDLE_SIZE];
} sc_bundle;

/* The same with hits, for each ray. `firsts` start as open, and stay so where the rays lie too far
 * apart to gain by passing the squares together. */
void sc_bundle_first_walls(const sc_scene *scene, sc_bundle *bundle, const sc_filter *filter,
                           sc_hit *hits);

#endif
