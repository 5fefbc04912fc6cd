/* Turning partial walls into pieces. */
#include "scene/front/partial/pieces.h"

#include "scene/front/curves.h"

SC_SIZE_BEFORE_SPEED;

/* A rounded sum serves if it is at least this share of its terms. */
#define PIECES_SHARE 0x1p-4

sc_slice sc_slice_toward(const sc_scene *scene, sc_vec eye, sc_vec center,
                         const sc_filter *filter) {
    const sc_profile profile = sc_profile_between(scene, eye, center, filter);
    return (sc_slice){profile,
                      SC_MIN(profile.eye, profile.target),
                      SC_MAX(profile.eye, profile.target),
                      SC_COUNTS_SOMEWHERE,
                      profile.eye != profile.target,
                      center};
}

sc_slice sc_slice_around(const sc_scene *scene, sc_vec eye, const sc_filter *filter,
                         sc_counts least) {
    sc_slice slice = sc_slice_level(scene, eye, filter);
    const double target = sc_filter_gaze(filter).target;
    const double relief = sc_scene_has_ground(scene) ? SC_MOST_HEIGHT : 0;
    slice.low = SC_MIN(slice.low, target - relief);
    slice.high = SC_MAX(slice.high, target + relief);
    slice.least = least;
    return slice;
}

/* Keeps a piece, in two parts if it passes +x. */
static void pieces_keep(sc_front *front, sc_piece piece) {
    if (front->status != SC_OK) return;
    front->status =
        sc_buffer_reserve(&front->pieces, front->allocator, front->piece_count + 2, sizeof piece);
    if (front->status != SC_OK) return;
    sc_piece parts[2] = {piece, piece};
    const bool wraps = sc_bearing_compare(front, &piece.from, &piece.to) > 0;
    if (wraps) {
        parts[0].to = front->spans[SC_SPAN_END].start;
        parts[1].from = front->spans[SC_SPAN_FIRST].start;
    }
    for (int32_t i = 0; i <= wraps; i++) {
        if (sc_bearing_compare(front, &parts[i].from, &parts[i].to) >= 0) continue;
        if (!sc_front_piece_may_show(front, &parts[i])) continue;
        ((sc_piece *)front->pieces.data)[front->piece_count++] = parts[i];
    }
    front->pieced = true;
}

/* ---- Straight walls -------------------------------------------------------------------------- */

/* How far a sloped ray is above `height` at a point, times the squared distance of the centre. It
 * has the right sign, and is good to 1e-14 of itself. */
static double pieces_rise(sc_vec eye, const sc_slice *slice, sc_vec point, double height) {
    const sc_vec way = sc_vec_from(eye, slice->center), offset = sc_vec_from(eye, point);
    const double start = slice->profile.eye - height,
                 rise = slice->profile.target - slice->profile.eye;
    const double level = start * sc_vec_dot(way, way), sum = level + rise * sc_vec_dot(way, offset);
    if (fabs(sum) >=
        PIECES_SHARE * (fabs(level) + fabs(rise) * sc_vec_size(way) * sc_vec_size(offset))) {
        return sum;
    }
    sc_exact first, second;
    sc_exact_dot(&first, eye, slice->center, slice->center);
    sc_exact_scale(&first, start, 0);
    sc_exact_dot(&second, eye, slice->center, point);
    sc_exact_scale(&second, rise, 0);
    sc_exact_add(&first, &first, &second);
    return sc_exact_value(&first);
}

/* Narrows a piece to where sloped rays are at or above a bottom (side 1), or below a top (side -1).
 * Returns whether any is left. A cut moves out by its rounding, so storeys leave no slit. */
static bool pieces_clip(const sc_front *front, const sc_slice *slice, const sc_side *wall,
                        double height, int32_t side, sc_piece *piece) {
    const double at_a = side * pieces_rise(front->eye, slice, wall->a, height);
    const double at_b = side * pieces_rise(front->eye, slice, wall->b, height);
    if (at_a == 0 && at_b == 0) return side > 0;
    if (sc_sign(at_a) * sc_sign(at_b) >= 0) return at_a + at_b > 0;
    const sc_vec a = sc_vec_from(front->eye, wall->a), b = sc_vec_from(front->eye, wall->b);
    const double of_a = at_b / (at_b - at_a), of_b = at_a / (at_a - at_b);
    const sc_vec way = {of_a * a.x + of_b * b.x, of_a * a.y + of_b * b.y};
    const double blur = 2 * SC_CIRCLE_SLACK * (of_a * sc_vec_size(a) + of_b * sc_vec_size(b));
    if (sc_vec_size(way) <= blur) return true; /* the eye all but touches the wall there */
    const double turn = sc_sign(at_a) * blur / sc_vec_size(way);
    const sc_bearing cut =
        sc_bearing_along(sc_vec_unit((sc_vec){way.x - turn * way.y, way.y + turn * way.x}));
    if (sc_bearing_turn(front, &piece->from, &cut) > 0 &&
        sc_bearing_turn(front, &cut, &piece->to) > 0) {
        *(at_a > 0 ? &piece->to : &piece->from) = cut;
    }
    return true;
}

/* An eye on a shape's outline crosses it at once in the directions that start inside. */
static void pieces_at_eye(sc_front *front, const sc_scene *scene, const sc_wall *edge,
                          sc_piece piece) {
    piece.face = SC_FACE_SHUT;
    for (int32_t i = 0; i < 2; i++) {
        const sc_vec end = i ? edge->b : edge->a;
        if (sc_front_shape_wedge(front, scene, edge, end, &piece.from, &piece.to))
            pieces_keep(front, piece);
    }
}

/* Such an edge is in no span, but a line that ends on it leaves the shape there. */
static void pieces_keep_edge_on(sc_front *front, const sc_wall *edge) {
    if (front->status != SC_OK) return;
    front->status = sc_buffer_reserve(&front->edge_on, front->allocator, front->edge_on_count + 1,
                                      sizeof(sc_vec[2]));
    if (front->status != SC_OK) return;
    sc_vec *ends = (sc_vec *)front->edge_on.data + 2 * front->edge_on_count++;
    ends[0] = edge->a;
    ends[1] = edge->b;
}

/* ---- Circles --------------------------------------------------------------------------------- */

/* A ray crosses the near side of a circle and then the far one, or from inside only the far one. */
static void pieces_of_circle(sc_front *front, const sc_slice *slice, const sc_wall *wall,
                             const sc_blocker *blocker, sc_piece piece) {
    sc_face circle = sc_circle_face(front->eye, wall->a, wall->radius);
    circle.side.blocker = *blocker;
    piece.from = front->spans[SC_SPAN_FIRST].start;
    piece.to = front->spans[SC_SPAN_END].start;
    if (circle.kind == SC_FACE_DISC) {
        if (wall->radius == 0 || sc_disc_is_speck(front, &circle)) return;
        piece.from = sc_front_disc_edge(front, &circle, -1);
        piece.to = sc_front_disc_edge(front, &circle, 1);
        sc_piece near = piece;
        near.face = circle.power > 0 ? sc_front_keep_face(front, &circle) : SC_FACE_SHUT;
        if (circle.power == 0) near.partial = NULL;
        if (near.partial == piece.partial || sc_partial_spans(piece.partial, slice->profile.eye)) {
            pieces_keep(front, near);
        }
        circle.kind = SC_FACE_RING;
        circle.farthest = 4 * (circle.power + wall->radius * wall->radius);
    }
    piece.face = sc_front_keep_face(front, &circle);
    pieces_keep(front, piece);
}

bool sc_front_sift(sc_front *front, const sc_scene *scene, const sc_slice *slice,
                   const sc_wall *wall) {
    const sc_partial *partial = sc_scene_partial(scene, sc_slot_of(wall->handle));
    const sc_counts counts = sc_partial_counts(partial, slice->low, slice->high);
    sc_piece piece = {.haze = sc_partial_haze(partial, slice->profile.acuity)};
    if (piece.haze == 0 || counts == SC_COUNTS_NOWHERE ||
        sc_partial_is_open(scene, partial, wall->a, wall->b, front->eye)) {
        return false;
    }
    front->undecided |= counts == SC_COUNTS_SOMEWHERE;
    if (counts < slice->least) return false;
    const bool clipped = slice->sloped && counts == SC_COUNTS_SOMEWHERE;
    if (piece.haze == slice->profile.acuity && !clipped) return true;

    const sc_blocker blocker = {SC_HIT_OBSTACLE, wall->edge, wall->handle, {0, 0}};
    const int32_t turn = sc_orient(front->eye, wall->a, wall->b);
    if (wall->kind == SC_OBSTACLE_CIRCLE) {
        piece.partial = clipped ? partial : NULL;
        pieces_of_circle(front, slice, wall, &blocker, piece);
    } else if (turn == 0) {
        if (wall->kind > SC_OBSTACLE_CHAIN) pieces_keep_edge_on(front, wall);
        if (!clipped || sc_partial_spans(partial, slice->profile.eye))
            pieces_at_eye(front, scene, wall, piece);
    } else if (turn > 0 || !wall->one_sided) {
        const sc_side side = {turn > 0 ? wall->a : wall->b, turn > 0 ? wall->b : wall->a, blocker};
        piece.from = sc_bearing_to(front, side.a);
        piece.to = sc_bearing_to(front, side.b);
        if (clipped && !(pieces_clip(front, slice, &side, partial->bottom, 1, &piece) &&
                         pieces_clip(front, slice, &side, partial->top, -1, &piece))) {
            return false;
        }
        piece.face = sc_front_keep_side(front, &side);
        pieces_keep(front, piece);
    }
    return false;
}
