/* A second index of the walls, for lines and rays: equal squares, each with the walls that touch
 * it.
 *
 *     x x x x x x x      A line steps from square to square and tests a leaf of walls
 *     x . o o . . x      in each, with no stack and few branches. A wall is copied into
 *     x . o x o . x      all of its squares, and an edit changes only those.
 *     x x x x x x x
 *
 * A closed square (x) lists nothing: it lies on the rim, or too many walls crowd into it. A line
 * that meets one goes to the tree, so clustered, long and far walls cost about what they cost
 * there. */
#ifndef SC_SCENE_LINE_SQUARES_H
#define SC_SCENE_LINE_SQUARES_H

#include "scene/scene.h"

/* The first leaves have no walls, and stand for all squares of their kind. A closed one links to
 * itself. */
enum { SC_SQUARE_EMPTY, SC_SQUARE_CROWDED, SC_SQUARE_RIM, SC_SQUARE_FIRST_LEAF };

/* In place of a wall's ends, these leaves hold its middle and the way from there to its second end.
 * A lane that is empty or switched off holds a far point, so a line with no filter reads nothing
 * else. */
enum { SC_MIDDLE_X, SC_MIDDLE_Y, SC_HALF_X, SC_HALF_Y };

/* The lanes whose walls are not plain. */
SC_INLINE uint32_t sc_odd_lanes(const sc_leaf *leaf) {
    return leaf->round | leaf->one_sided | leaf->partial;
}

/* A wall is in each square that it comes this near to, as a share of a side. That covers all
 * rounding, here and in the walk. */
#define SC_SQUARE_DOUBT 0x1p-7

/* A point in squares, from the corner of the first one. */
SC_INLINE sc_vec sc_squares_place(const sc_squares *squares, sc_vec point) {
    return (sc_vec){(point.x - squares->corner.x) * squares->per_side,
                    (point.y - squares->corner.y) * squares->per_side};
}

/* Follow one record, whose points must be the same for both calls. Neither allocates: a square that
 * finds no spare leaf is closed. */
void sc_squares_add(sc_scene *scene, uint32_t record);
void sc_squares_remove(sc_scene *scene, uint32_t record);
/* Reads all walls again, into the same squares. */
void sc_squares_refill(sc_scene *scene);

/* Whether the squares no longer suit the scene, if it has `walls` walls. That takes edits in
 * proportion to their number, so the cost of laying them out again is bounded for each edit. */
bool sc_squares_are_worn(const sc_squares *squares, size_t walls);
/* Lays out new squares for all records, which are in the tree and have `walls` walls within
 * `bounds`. There may be none, if they would not pay. A failure changes nothing. */
sc_status sc_squares_lay_out(sc_scene *scene, sc_box bounds, size_t walls);
void sc_squares_release(sc_scene *scene);

/* Makes room for a copy, and changes nothing else. */
sc_status sc_squares_reserve_like(sc_scene *scene, const sc_scene *source);
void sc_squares_copy(const sc_scene *source, sc_scene *scene);

#endif
