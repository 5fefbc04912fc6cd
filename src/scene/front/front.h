/* The front: for each direction from an eye, the nearest thing that blocks it.
 *
 *          b ______ a         A span is a range of directions with one face. Spans form a list that
 *     ____  \ face /          starts at +x and turns toward +y. A wall that is added takes the
 *         \  \    /           directions in which it is nearer, and all of that is decided exactly,
 *          \  \  /            so the front does not depend on the order of the walls or on how many
 *           `- eye            hidden ones were offered. Whatever lies behind it can be skipped.
 *
 * Spans are open ranges, which is the nudge rule: a line that is only clear when bowed belongs to
 * the edge of a span, and two walls that touch it from both sides leave no span between them.
 * Circles and the radius come last, in rounded arithmetic: see curves.h. */
#ifndef SC_SCENE_FRONT_FRONT_H
#define SC_SCENE_FRONT_FRONT_H

#include "base/bits.h"
#include "base/cone.h"
#include "scene/exact/exact.h"
#include "scene/walls.h"

SC_INLINE double sc_vec_cross(sc_vec a, sc_vec b) { return a.x * b.y - a.y * b.x; }
SC_INLINE double sc_vec_dot(sc_vec a, sc_vec b) { return a.x * b.x + a.y * b.y; }
SC_INLINE double sc_vec_size(sc_vec a) { return fabs(a.x) + fabs(a.y); }
SC_INLINE bool sc_vec_equal(sc_vec a, sc_vec b) { return (a.x == b.x) & (a.y == b.y); }
SC_INLINE bool sc_vec_before(sc_vec a, sc_vec b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }

/* The offset of a box's nearest point, from those of its corners. */
SC_INLINE sc_vec sc_vec_nearest(sc_vec low, sc_vec high) {
    return (sc_vec){((low.x + fabs(low.x)) + (high.x - fabs(high.x))) / 2,
                    ((low.y + fabs(low.y)) + (high.y - fabs(high.y))) / 2};
}

/* A wall as the eye sees it: from a to b it turns from +x toward +y. */
typedef struct sc_side {
    sc_vec a, b;
    sc_blocker blocker;
} sc_side;

typedef enum sc_face_kind {
    SC_FACE_OPEN,     /* nothing blocks */
    SC_FACE_SHUT,     /* blocked at the eye: outside the cone, or into a shape that it touches */
    SC_FACE_DISC,     /* a circle from outside */
    SC_FACE_RING,     /* a circle from inside, such as the radius; or the far side of a hazy one */
    SC_FACE_STAND_IN, /* a wall inside a disc, which hides things until the disc is added */
    SC_FACE_WALL
} sc_face_kind;

/* The first two faces of every front are numbered as their kinds. */
typedef struct sc_face {
    sc_side side; /* of a circle, `a` is the centre */
    sc_face_kind kind;
    bool shortened;  /* whether `limits` is set */
    double farthest; /* no part of it has a greater squared distance */
    union {
        struct {
            sc_vec normal; /* an offset p is surely behind a wall if dot(normal, p) > height */
            double height;
        };
        struct {
            double radius, power; /* of a circle: its centre's squared distance less radius^2 */
        };
    };
    double limits[2]; /* the squared distances at which circles cut a wall off, toward a and b */
} sc_face;

enum { SC_BEARING_POINT = -1, SC_BEARING_VECTOR = -2 };

/* An exact direction: toward the point `at`, along the vector `at`, or toward where two walls
 * cross, in which case `at` is a rounded vector. */
typedef struct sc_bearing {
    double key; /* grows with the angle, from 0 to 4, and is good to well within SC_KEY_DOUBT */
    sc_vec at;
    int32_t before, after; /* the nearer wall on each side; or `before` is an SC_BEARING_ value */
} sc_bearing;

#define SC_KEY_DOUBT 1e-11

typedef struct sc_front_span {
    sc_bearing start;
    int32_t face; /* SC_SPAN_GONE once it has merged into `previous` */
    int32_t previous, next;
    uint16_t bin; /* of its key */
    bool pinned;  /* `start` is the edge of a shut range */
} sc_front_span;

/* A face in some directions, which do not pass +x: see partial/pieces.h. */
typedef struct sc_piece {
    sc_bearing from, to;
    int32_t face, haze;
    const sc_partial *partial; /* of a circle that sloped rays may pass over or under; or NULL */
} sc_piece;

/* The list runs from span 0 to span 1, which has no directions and only closes it. */
enum { SC_SPAN_FIRST, SC_SPAN_END, SC_SPAN_GONE = -1 };

/* Keys fall into equal bins, so that a span is found without a search. */
enum { SC_FRONT_BINS = 64 * 64 };

/* All zeros but the allocator is ready for sc_front_begin. */
typedef struct sc_front {
    const sc_allocator *allocator;
    sc_status status; /* after a failure, additions do nothing */
    sc_vec eye;
    double reach;         /* the eye's radius */
    double reach_squared; /* nothing matters past this squared distance */
    double slack;         /* how far the tangents of obstacles move out, in radians */
    sc_front_span *spans;
    sc_face *faces;
    int32_t span_count, face_count;
    int32_t finger; /* the span that a search within a bin of many spans last found */
    sc_buffer span_memory, face_memory;
    sc_buffer circles; /* that wait to be added */
    size_t circle_count;
    sc_buffer pieces, arcs; /* all pieces, and the stretches of circles that they hide behind */
    size_t piece_count, arc_count;
    sc_buffer edge_on; /* the two ends of each edge of a hazy shape that is in line with the eye */
    size_t edge_on_count;
    sc_buffer events, active; /* for the sweep */
    bool pieced;    /* whether there were any, so that a face may stop short of its ends */
    bool undecided; /* whether a wall was met that counts at only some of the slice's heights */
    sc_buffer heap, waiting; /* what sc_front_gather has yet to look at */
    /* A bit for each bin in which a span starts, a bit for each word of those that is not 0, and
     * the last span of each such bin. */
    uint64_t bins[SC_FRONT_BINS / 64], bin_words;
    int32_t last_in_bin[SC_FRONT_BINS];
} sc_front;

/* An obstacle's tangents move out by this many radians, and a body's move in, so that rounding
 * opens no slit beside a circle that touches something. */
#define SC_CIRCLE_SLACK 1e-14

/* Only things hidden by this share of their distance are skipped, so ties are always contested. */
#define SC_FRONT_MARGIN 1e-9

/* Every direction is open. */
sc_status sc_front_begin(sc_front *front, const sc_allocator *allocator, sc_vec eye, double reach);
void sc_front_release(sc_front *front, const sc_allocator *allocator);

/* The diamond angle: how far round the unit diamond a non-zero vector points. */
SC_INLINE double sc_key_of(sc_vec vector) {
    static const double base[4] = {0, 2, 4, 2}, sign[2] = {1, -1};
    const int32_t behind = vector.x < 0, below = vector.y < 0;
    return base[behind + 2 * below] + sign[behind] * (vector.y / sc_vec_size(vector));
}

SC_INLINE sc_bearing sc_bearing_to(const sc_front *front, sc_vec point) {
    return (sc_bearing){sc_key_of(sc_vec_from(front->eye, point)), point, SC_BEARING_POINT, 0};
}

sc_bearing sc_bearing_along(sc_vec vector);

/* Toward where the walls cross; `before` is the nearer one before that. */
sc_bearing sc_bearing_of_crossing(const sc_front *front, int32_t before, int32_t after);

SC_INLINE sc_vec sc_bearing_vector(const sc_front *front, const sc_bearing *bearing) {
    const double point = bearing->before == SC_BEARING_POINT;
    return sc_vec_from((sc_vec){point * front->eye.x, point * front->eye.y}, bearing->at);
}

/* The exact sign of cross(p, q). */
int32_t sc_bearing_turn(const sc_front *front, const sc_bearing *p, const sc_bearing *q);

/* Negative, zero or positive as p comes before, with or after q. */
SC_INLINE int32_t sc_bearing_compare(const sc_front *front, const sc_bearing *p,
                                     const sc_bearing *q) {
    const double gap = p->key - q->key;
    const bool same = (p->before < 0) & (p->before == q->before) & sc_vec_equal(p->at, q->at);
    const bool doubtful = fabs(gap) <= SC_KEY_DOUBT;
    if (SC_UNLIKELY(doubtful & !same)) return -sc_bearing_turn(front, p, q);
    return (gap > SC_KEY_DOUBT) - (gap < -SC_KEY_DOUBT);
}

/* Whether a point that is less than half a turn from the bearing lies exactly on it. */
SC_INLINE bool sc_bearing_meets(const sc_front *front, const sc_bearing *bearing, sc_vec point) {
    if ((bearing->before == SC_BEARING_POINT) & sc_vec_equal(bearing->at, point)) return true;
    const sc_vec p = sc_bearing_vector(front, bearing), q = sc_vec_from(front->eye, point);
    if (fabs(sc_vec_cross(p, q)) > SC_KEY_DOUBT * sc_vec_size(p) * sc_vec_size(q)) return false;
    return sc_bearing_turn(front, bearing, &(sc_bearing){0, point, SC_BEARING_POINT, 0}) == 0;
}

/* The border between two neighbouring spans, described by their faces alone where it can be. */
typedef struct sc_front_border {
    sc_bearing bearing;
    bool ends, starts; /* whether the wall before it ends there, and the wall after it starts */
    bool crosses;      /* or whether the two cross there */
} sc_front_border;

sc_front_border sc_front_border_of(const sc_front *front, int32_t before, int32_t after);

SC_INLINE bool sc_front_has_face(const sc_front *front, int32_t face) {
    int32_t span = SC_SPAN_FIRST;
    while (span != SC_SPAN_END && front->spans[span].face != face) span = front->spans[span].next;
    return span != SC_SPAN_END;
}

/* Some spans in a row, which may pass +x: from `span` on, those that start by the key `last`. */
typedef struct sc_front_range {
    int32_t span;
    double last;
} sc_front_range;

#define SC_ALL_SPANS ((sc_front_range){SC_SPAN_FIRST, 4})

/* Moves on to the next span, if there is one. */
SC_INLINE bool sc_front_range_next(const sc_front *front, sc_front_range *range) {
    range->span = front->spans[range->span].next;
    if (front->spans[range->span].start.key > range->last) return false;
    if (SC_LIKELY(range->span != SC_SPAN_END)) return true;
    *range = (sc_front_range){SC_SPAN_FIRST, range->last - 4};
    return range->last > 0;
}

/* Whether something in a box of offsets from the eye may show, and if so a range that holds the
 * spans where. It cannot if it is out of reach, or strictly behind the front. What the box holds is
 * known to have a squared distance of `at_least`. */
bool sc_front_may_show(sc_front *front, sc_box box, double at_least, sc_front_range *range);

/* The same for a wall's or a circle's face. */
bool sc_front_face_may_show(sc_front *front, const sc_face *face);

/* The same for a piece. A straight one is tested exactly, since a long wall's box hides little. */
bool sc_front_piece_may_show(sc_front *front, const sc_piece *piece);

/* Of two walls on one line, whether the first is the one that shows. */
bool sc_side_wins_tie(const sc_side *fresh, const sc_side *old);

/* Adds walls or stand-ins, at most a batch. The eye is strictly to the left of the way from each
 * one's a to its b. */
enum { SC_FRONT_BATCH = 32 };
void sc_front_add(sc_front *front, const sc_side *sides, int32_t count, sc_face_kind kind);

/* For pieces. These number a face without adding it, and give face 0 on failure. */
int32_t sc_front_keep_face(sc_front *front, const sc_face *face);
int32_t sc_front_keep_side(sc_front *front, const sc_side *side);
/* Adds a wall's face in some of its directions. */
void sc_front_add_stretch(sc_front *front, const sc_piece *stretch);
/* Whether two walls' faces cross, and where. */
bool sc_front_crossing(const sc_front *front, int32_t face, int32_t other, sc_bearing *crossing);
/* Whether the first of two is the nearer just after a bearing, where both lie. */
bool sc_front_is_nearer(const sc_front *front, int32_t face, int32_t other, const sc_bearing *at);

/* Adds the sides of a box that holds the eye, with no blocker. */
void sc_front_add_box(sc_front *front, sc_box box);

/* Shuts the directions from one bearing round to the other. */
void sc_front_shut(sc_front *front, sc_bearing from, sc_bearing to);
void sc_front_shut_all(sc_front *front);
void sc_front_shut_outside(sc_front *front, const sc_cone *cone);
/* If the eye is on this edge of a shape, and the inside lies just after the way to this end of it,
 * gives the directions from there to the next edge. One shape gives each such range once. */
bool sc_front_shape_wedge(const sc_front *front, const sc_scene *scene, const sc_wall *edge,
                          sc_vec end, sc_bearing *from, sc_bearing *to);
/* If the eye is on this edge of a shape, shuts the directions that start inside, next to it. */
void sc_front_shut_shape(sc_front *front, const sc_scene *scene, const sc_wall *edge);

/* For curves.c, which edits spans itself. Each returns SC_SPAN_END on failure. */
/* The last span that may start at or before `key`. */
int32_t sc_front_find(sc_front *front, double key);
/* The span that starts at `bearing`, which is split off if need be. */
int32_t sc_front_cut(sc_front *front, const sc_bearing *bearing);
/* Merges equal neighbours, from the start of span `first` to the start of span `last`. */
void sc_front_merge(sc_front *front, int32_t first, int32_t last);

/* Splits the directions from one bearing round to the other at +x, and cuts the spans at both.
 * Writes the first span and the one after the last for each part, and returns their number. */
int32_t sc_front_cut_range(sc_front *front, const sc_bearing *from, const sc_bearing *to,
                           int32_t parts[2][2]);

#endif
