/* The list of spans, and the contest between a new wall and each face that it overlaps. */
#include "scene/front/front.h"

#include "base/bits.h"

#include <string.h>

static SC_NOINLINE bool front_grow(sc_front *front, sc_buffer *buffer, int32_t count, size_t size) {
    if (front->status == SC_OK) {
        front->status = count > INT32_MAX / 2
                            ? SC_ERROR_MEMORY
                            : sc_buffer_reserve(buffer, front->allocator, (size_t)count, size);
    }
    front->spans = front->span_memory.data;
    front->faces = front->face_memory.data;
    return front->status == SC_OK;
}

SC_INLINE bool front_room_for_spans(sc_front *front, int32_t more) {
    const int32_t count = front->span_count + more;
    return SC_LIKELY((size_t)count * sizeof(sc_front_span) <= front->span_memory.size) ||
           front_grow(front, &front->span_memory, count, sizeof(sc_front_span));
}

SC_INLINE bool front_room_for_faces(sc_front *front, int32_t more) {
    const int32_t count = front->face_count + more;
    return SC_LIKELY((size_t)count * sizeof(sc_face) <= front->face_memory.size) ||
           front_grow(front, &front->face_memory, count, sizeof(sc_face));
}

sc_status sc_front_begin(sc_front *front, const sc_allocator *allocator, sc_vec eye, double reach) {
    front->allocator = allocator;
    front->status = SC_OK;
    front->span_count = front->face_count = front->finger = 0;
    front->circle_count = front->piece_count = front->arc_count = front->edge_on_count = 0;
    front->pieced = front->undecided = false;
    if (!front_room_for_spans(front, 64) || !front_room_for_faces(front, 64)) return front->status;
    front->eye = eye;
    front->reach = reach;
    front->slack = SC_CIRCLE_SLACK;
    front->reach_squared = reach * reach * (1 + SC_FRONT_MARGIN);
    memset(front->bins, 0, sizeof front->bins);
    front->bins[0] = front->bin_words = 1;
    front->last_in_bin[0] = SC_SPAN_FIRST;
    front->faces[SC_FACE_OPEN] = (sc_face){.kind = SC_FACE_OPEN, .farthest = HUGE_VAL};
    front->faces[SC_FACE_SHUT] = (sc_face){.kind = SC_FACE_SHUT, .farthest = -1, .height = -1};
    front->spans[SC_SPAN_FIRST] =
        (sc_front_span){.start = {0, {1, 0}, SC_BEARING_VECTOR, 0}, .next = SC_SPAN_END};
    front->spans[SC_SPAN_END] =
        (sc_front_span){.start = {4, {1, 0}, SC_BEARING_VECTOR, 0}, .bin = SC_FRONT_BINS};
    front->span_count = front->face_count = 2;
    return SC_OK;
}

void sc_front_release(sc_front *front, const sc_allocator *allocator) {
    sc_buffer_release(&front->span_memory, allocator);
    sc_buffer_release(&front->face_memory, allocator);
    sc_buffer_release(&front->circles, allocator);
    sc_buffer_release(&front->pieces, allocator);
    sc_buffer_release(&front->arcs, allocator);
    sc_buffer_release(&front->edge_on, allocator);
    sc_buffer_release(&front->events, allocator);
    sc_buffer_release(&front->active, allocator);
    sc_buffer_release(&front->heap, allocator);
    sc_buffer_release(&front->waiting, allocator);
}

int32_t sc_front_keep_face(sc_front *front, const sc_face *face) {
    if (!front_room_for_faces(front, 1)) return 0;
    front->faces[front->face_count] = *face;
    return front->face_count++;
}

/* ---- The list ------------------------------------------------------------------------------ */

SC_INLINE uint32_t front_bin(double key) {
    const int32_t bin = (int32_t)(key * (SC_FRONT_BINS / 4.0));
    return (uint32_t)SC_MIN(bin, SC_FRONT_BINS - 1);
}

/* Whichever of two spans starts nearer to `key`; the second may be gone. */
SC_INLINE int32_t front_nearer(const sc_front_span *spans, int32_t span, int32_t other,
                               double key) {
    const bool nearer = fabs(spans[other].start.key - key) < fabs(spans[span].start.key - key);
    return (nearer & (spans[other].face != SC_SPAN_GONE) & (other != SC_SPAN_END)) ? other : span;
}

/* The search within a bin of many spans. A long walk also tries spans at random, and jumps to any
 * that is nearer, so it takes about the square root of their number. */
static SC_NOINLINE int32_t front_walk(sc_front *front, int32_t span, double key) {
    const sc_front_span *spans = front->spans;
    span = front_nearer(spans, span, front->finger, key);
    for (uint32_t dice = 1, steps = 0;
         spans[span].start.key > key || spans[spans[span].next].start.key <= key; steps++) {
        const int32_t next = spans[span].start.key > key ? spans[span].previous : spans[span].next;
        if (next == SC_SPAN_END) break;
        span = next;
        if (steps < 16 || steps > (uint32_t)front->span_count) continue;
        dice = dice * 1664525u + 1013904223u;
        span = front_nearer(spans, span,
                            (int32_t)((uint64_t)dice * (uint32_t)front->span_count >> 32), key);
    }
    return front->finger = span;
}

/* The last span whose key is at most `key`. Keys that are in doubt may be out of order. */
SC_INLINE int32_t front_find(sc_front *front, double key) {
    const uint32_t bin = front_bin(key), own = bin / 64;
    /* The last bin in use up to this one is among `near`, in its own word, or else it is the
     * highest of an earlier word. Bin 0 is always in use. */
    const uint64_t near = front->bins[own] & ~(uint64_t)0 >> (63 - bin % 64);
    const uint64_t words = front->bin_words & (((uint64_t)1 << own << (near != 0)) - 1);
    const int32_t word = sc_highest_bit64(words);
    const uint64_t bits = near | (front->bins[word] & (0 - (uint64_t)(near == 0)));
    const int32_t span = front->last_in_bin[64 * word + sc_highest_bit64(bits)];
    const sc_front_span *found = &front->spans[span];
    if (SC_LIKELY((found->start.key <= key) & (front->spans[found->next].start.key > key)))
        return span;
    return front_walk(front, span, key);
}

int32_t sc_front_find(sc_front *front, double key) { return front_find(front, key + SC_KEY_DOUBT); }

/* The span that holds the directions just after `bearing`, which is not the end's. *exact is
 * whether it starts right there. */
SC_INLINE int32_t front_find_exactly(sc_front *front, const sc_bearing *bearing, bool *exact) {
    for (int32_t span = front_find(front, bearing->key + SC_KEY_DOUBT);;) {
        const int32_t order = sc_bearing_compare(front, &front->spans[span].start, bearing);
        *exact = order == 0;
        if (SC_LIKELY(order <= 0)) return span;
        span = front->spans[span].previous;
    }
}

/* There is room for it. */
SC_INLINE int32_t front_split(sc_front *front, int32_t span, const sc_bearing *bearing) {
    sc_front_span *spans = front->spans;
    const int32_t added = front->span_count++, next = spans[span].next;
    const uint32_t bin = front_bin(bearing->key);
    spans[added] = (sc_front_span){*bearing, spans[span].face, span, next, (uint16_t)bin, false};
    spans[span].next = spans[next].previous = added;
    if (SC_LIKELY(spans[next].bin != bin)) {
        front->last_in_bin[bin] = added;
        front->bins[bin / 64] |= (uint64_t)1 << bin % 64;
        front->bin_words |= (uint64_t)1 << bin / 64;
    }
    return added;
}

/* Merges a span into the one before, if they have the same face. */
SC_INLINE void front_join(sc_front *front, int32_t span) {
    sc_front_span *spans = front->spans;
    const int32_t previous = spans[span].previous, next = spans[span].next;
    if (span <= SC_SPAN_END || spans[previous].face != spans[span].face) return;
    spans[previous].next = next;
    spans[next].previous = previous;
    spans[span].face = SC_SPAN_GONE;
    const uint32_t bin = spans[span].bin;
    if (front->last_in_bin[bin] != span) return;
    const bool shared = spans[previous].bin == bin;
    front->last_in_bin[bin] = shared ? previous : SC_SPAN_FIRST;
    front->bins[bin / 64] &= ~((uint64_t)(!shared & (bin != 0)) << bin % 64);
    front->bin_words &= ~((uint64_t)(front->bins[bin / 64] == 0) << bin / 64);
}

int32_t sc_front_cut(sc_front *front, const sc_bearing *bearing) {
    if (!front_room_for_spans(front, 1)) return SC_SPAN_END;
    if (sc_bearing_compare(front, bearing, &front->spans[SC_SPAN_END].start) == 0)
        return SC_SPAN_END;
    bool exact;
    const int32_t span = front_find_exactly(front, bearing, &exact);
    return exact ? span : front_split(front, span, bearing);
}

void sc_front_merge(sc_front *front, int32_t first, int32_t last) {
    for (int32_t span = first; span != SC_SPAN_END;) {
        const int32_t next = front->spans[span].next;
        front_join(front, span);
        if (span == last) break;
        span = next;
    }
}

int32_t sc_front_cut_range(sc_front *front, const sc_bearing *from, const sc_bearing *to,
                           int32_t parts[2][2]) {
    const bool wraps = sc_bearing_compare(front, from, to) > 0;
    parts[0][0] = sc_front_cut(front, from);
    parts[wraps][1] = sc_front_cut(front, to);
    if (wraps) {
        parts[0][1] = SC_SPAN_END;
        parts[1][0] = SC_SPAN_FIRST;
    }
    return front->status == SC_OK ? 1 + wraps : 0;
}

sc_front_border sc_front_border_of(const sc_front *front, int32_t before, int32_t after) {
    const int32_t faces[2] = {front->spans[before].face, front->spans[after].face};
    const sc_face *left = &front->faces[faces[0]], *right = &front->faces[faces[1]];
    const bool walls[2] = {left->kind >= SC_FACE_STAND_IN, right->kind >= SC_FACE_STAND_IN};
    const sc_bearing *start = &front->spans[after].start;
    sc_front_border border = {*start, walls[0] && sc_bearing_meets(front, start, left->side.b),
                              walls[1] && sc_bearing_meets(front, start, right->side.a), false};
    if (border.ends || border.starts) {
        const sc_vec end = border.ends ? left->side.b : right->side.a;
        if (start->before != SC_BEARING_POINT || !sc_vec_equal(start->at, end)) {
            border.bearing = sc_bearing_to(front, end);
        }
    } else if (walls[0] && walls[1] && !front->pieced) {
        border.bearing = sc_bearing_of_crossing(front, faces[0], faces[1]);
        border.crosses = true;
    } else if (walls[0] && walls[1]) {
        sc_bearing crossing;
        border.crosses = sc_front_crossing(front, faces[0], faces[1], &crossing) &&
                         sc_bearing_compare(front, &crossing, start) == 0;
        if (border.crosses) border.bearing = crossing;
    }
    return border;
}

/* ---- Walls --------------------------------------------------------------------------------- */

/* Of two walls on one line, obstacles beat tiles and tiles beat the closing box. After that the
 * ends decide, so that the order in which walls were added cannot change the contour. */
bool sc_side_wins_tie(const sc_side *fresh, const sc_side *old) {
    const sc_blocker *p = &fresh->blocker, *q = &old->blocker;
    if (p->kind != q->kind) return p->kind > q->kind;
    if (p->kind == SC_HIT_TILE && p->edge != q->edge) return p->edge > q->edge;
    if (!sc_vec_equal(fresh->a, old->a)) return sc_vec_before(fresh->a, old->a);
    if (!sc_vec_equal(fresh->b, old->b)) return sc_vec_before(fresh->b, old->b);
    return p->handle != q->handle ? p->handle < q->handle : p->edge < q->edge;
}

/* 1 if the point is on the eye's side of the wall, 0 on its line, and -1 behind. */
SC_INLINE int32_t front_side_of(const sc_side *wall, sc_vec point) {
    const double left = (wall->b.x - wall->a.x) * (point.y - wall->a.y);
    const double right = (wall->b.y - wall->a.y) * (point.x - wall->a.x);
    const bool doubtful = fabs(left - right) < 0x1p-49 * fabs(left);
    /* At b the two products are the same, so their tie is exact. */
    if (SC_UNLIKELY(doubtful & !sc_vec_equal(point, wall->b)))
        return sc_orient(wall->a, wall->b, point);
    return sc_sign(left - right);
}

typedef enum front_verdict {
    FRONT_LOSES,
    FRONT_WINS,
    FRONT_WINS_FIRST, /* they cross, and the new wall is nearer before that */
    FRONT_WINS_LAST
} front_verdict;

/* Two walls that do not cross have an order that holds in every direction they share. */
SC_INLINE front_verdict front_compare(const sc_side *fresh, const sc_face *face) {
    const sc_side *old = &face->side;
    const int32_t a = front_side_of(old, fresh->a), b = front_side_of(old, fresh->b);
    /* The two faces that are no walls have no length, so both ends are on their line. */
    const int32_t lead = a + b + (face->kind == SC_FACE_OPEN) - (face->kind == SC_FACE_SHUT);
    if (SC_LIKELY(lead != 0)) return lead > 0 ? FRONT_WINS : FRONT_LOSES;
    if (a == 0) return sc_side_wins_tie(fresh, old) ? FRONT_WINS : FRONT_LOSES;
    const int32_t other = front_side_of(fresh, old->a) + front_side_of(fresh, old->b);
    if (other != 0) return other < 0 ? FRONT_WINS : FRONT_LOSES;
    return a > 0 ? FRONT_WINS_FIRST : FRONT_WINS_LAST;
}

/* Gives `face` a span's directions from one bearing to the other; NULL is the span's own edge. */
SC_INLINE void front_take(sc_front *front, int32_t span, const sc_bearing *from,
                          const sc_bearing *to, int32_t face) {
    if (to) front_split(front, span, to);
    if (from) span = front_split(front, span, from);
    front->spans[span].face = face;
    front_join(front, span);
}

static SC_NOINLINE void front_take_crossed(sc_front *front, int32_t span, const sc_bearing *from,
                                           const sc_bearing *to, int32_t face, bool first) {
    const sc_front_span *held = &front->spans[span];
    const sc_bearing crossing =
        sc_bearing_of_crossing(front, first ? face : held->face, first ? held->face : face);
    /* The crossing may lie across +x, but the walls keep it within half a turn of the span. */
    const bool late = sc_bearing_turn(front, from ? from : &held->start, &crossing) > 0;
    const sc_bearing *end = to ? to : &front->spans[held->next].start;
    const bool early = sc_bearing_turn(front, &crossing, end) > 0;
    if (first && late) front_take(front, span, from, early ? &crossing : to, face);
    if (!first && early) front_take(front, span, late ? &crossing : from, to, face);
}

/* Contests the directions from one bearing to the other, which do not pass +x. Returns whether the
 * face may have taken any. */
SC_INLINE bool front_contest(sc_front *front, const sc_bearing *from, const sc_bearing *to,
                             int32_t face) {
    bool exact, took = false;
    int32_t span = front_find_exactly(front, from, &exact);
    for (from = exact ? NULL : from; front_room_for_spans(front, 2); from = NULL) {
        const int32_t next = front->spans[span].next;
        const int32_t beyond = sc_bearing_compare(front, to, &front->spans[next].start);
        const front_verdict verdict =
            front_compare(&front->faces[face].side, &front->faces[front->spans[span].face]);
        if (verdict != FRONT_LOSES) {
            const sc_bearing *end = beyond < 0 ? to : NULL;
            took = true;
            if (SC_LIKELY(verdict == FRONT_WINS)) {
                front_take(front, span, from, end, face);
            } else {
                front_take_crossed(front, span, from, end, face, verdict == FRONT_WINS_FIRST);
            }
        }
        if (beyond <= 0) break;
        span = next;
    }
    return took;
}

SC_INLINE void front_set_side(const sc_front *front, sc_face *face, const sc_side *side,
                              sc_face_kind kind) {
    const sc_vec a = sc_vec_from(front->eye, side->a), b = sc_vec_from(front->eye, side->b);
    const sc_vec normal = {side->b.y - side->a.y, side->a.x - side->b.x};
    face->side = *side;
    face->kind = kind;
    face->shortened = false;
    face->farthest = SC_MAX(sc_vec_dot(a, a), sc_vec_dot(b, b)) * (1 + SC_FRONT_MARGIN);
    face->normal = normal;
    face->height =
        sc_vec_dot(normal, a) + SC_FRONT_MARGIN * (fabs(normal.x * a.x) + fabs(normal.y * a.y));
}

/* The first loop has no branch, so the divisions of all the walls overlap. */
void sc_front_add(sc_front *front, const sc_side *sides, int32_t count, sc_face_kind kind) {
    if (!front_room_for_faces(front, count)) return;
    sc_bearing ends[SC_FRONT_BATCH][2];
    const int32_t first = front->face_count;
    for (int32_t i = 0; i < count; i++) {
        const sc_side *side = &sides[i];
        front_set_side(front, &front->faces[first + i], side, kind);
        ends[i][0] = sc_bearing_to(front, side->a);
        ends[i][1] = sc_bearing_to(front, side->b);
    }
    /* A wall that passes +x is contested in two parts: up to the seam there, and on from it. */
    const sc_bearing seam[2] = {front->spans[SC_SPAN_FIRST].start, front->spans[SC_SPAN_END].start};
    for (int32_t i = 0; i < count; i++) {
        const bool wraps = (sides[i].a.y < front->eye.y) & (sides[i].b.y >= front->eye.y);
        const sc_bearing *from = &ends[i][0], *to = wraps ? &seam[1] : &ends[i][1];
        for (;; from = &seam[0], to = &ends[i][1]) {
            /* Faces after the last that shows are let go. */
            if (front_contest(front, from, to, first + i)) front->face_count = first + i + 1;
            if (SC_LIKELY(to != &seam[1]) || sides[i].b.y == front->eye.y) break;
        }
    }
}

void sc_front_add_box(sc_front *front, sc_box box) {
    const sc_vec corners[4] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    sc_side sides[4];
    int32_t count = 0;
    for (int32_t i = 0; i < 4; i++) {
        sides[count] = (sc_side){.a = corners[i], .b = corners[(i + 1) % 4]};
        count += sc_orient(front->eye, sides[count].a, sides[count].b) > 0;
    }
    sc_front_add(front, sides, count, SC_FACE_WALL);
}

/* ---- Pieces ---------------------------------------------------------------------------------- */

int32_t sc_front_keep_side(sc_front *front, const sc_side *side) {
    if (!front_room_for_faces(front, 1)) return 0;
    front_set_side(front, &front->faces[front->face_count], side, SC_FACE_WALL);
    return front->face_count++;
}

/* No face says where a stretch ends, so the borders there take its own bearings, whatever hidden
 * wall ended in line with them. */
void sc_front_add_stretch(sc_front *front, const sc_piece *stretch) {
    front_contest(front, &stretch->from, &stretch->to, stretch->face);
    for (int32_t i = 0; i < 2; i++) {
        const sc_bearing *end = i ? &stretch->to : &stretch->from;
        if (end->before != SC_BEARING_POINT) continue;
        bool exact;
        const int32_t span = front_find_exactly(front, end, &exact);
        if (exact && span > SC_SPAN_END && !front->spans[span].pinned)
            front->spans[span].start = *end;
    }
}

bool sc_front_crossing(const sc_front *front, int32_t face, int32_t other, sc_bearing *crossing) {
    const front_verdict verdict = front_compare(&front->faces[face].side, &front->faces[other]);
    if (verdict <= FRONT_WINS) return false;
    const bool first = verdict == FRONT_WINS_FIRST;
    *crossing = sc_bearing_of_crossing(front, first ? face : other, first ? other : face);
    return true;
}

bool sc_front_is_nearer(const sc_front *front, int32_t face, int32_t other, const sc_bearing *at) {
    const front_verdict verdict = front_compare(&front->faces[face].side, &front->faces[other]);
    sc_bearing crossing;
    if (verdict <= FRONT_WINS || !sc_front_crossing(front, face, other, &crossing))
        return verdict == FRONT_WINS;
    return (sc_bearing_turn(front, at, &crossing) > 0) == (verdict == FRONT_WINS_FIRST);
}

/* ---- Culling ------------------------------------------------------------------------------- */

/* Whether a box, given as offsets from the eye, is beyond a face's distance or behind its line. */
SC_INLINE bool front_face_hides(const sc_face *face, sc_vec low, sc_vec high, double nearest) {
    const double x = SC_MIN(face->normal.x * low.x, face->normal.x * high.x);
    const double y = SC_MIN(face->normal.y * low.y, face->normal.y * high.y);
    return (face->farthest < nearest) |
           (x + y - SC_FRONT_MARGIN * (fabs(x) + fabs(y)) > face->height);
}

/* The spans toward a box and its nearest point, given as offsets from an eye that is outside it. */
SC_INLINE sc_front_range front_range_of(sc_front *front, sc_vec low, sc_vec high, sc_vec near) {
    /* Two corners bound its directions, and which they are depends only on where the box lies. With
     * y up, `first` is where a ray that turns anticlockwise meets the box, and `last` where it
     * leaves:
     *
     *     last +---+                  last +---+
     *          |   |             eye       |   |
     *          +---+ first           first +---+
     *     eye
     *
     * Each coordinate is picked by indexing, since a branch here cannot be predicted. */
    const double x[2] = {low.x, high.x}, y[2] = {low.y, high.y};
    const bool right = (near.x > 0), above = (near.y > 0);
    const bool left = (near.x < 0), below = (near.y < 0);
    const bool first_has_high_x = above | (left & !below),
               first_has_high_y = left | (below & !right);
    const bool last_has_high_x = below | (left & !above), last_has_high_y = right | (below & !left);
    const sc_vec first = {x[first_has_high_x], y[first_has_high_y]};
    const sc_vec last = {x[last_has_high_x], y[last_has_high_y]};
    const double from = sc_key_of(first), to = sc_key_of(last) + SC_KEY_DOUBT;
    return (sc_front_range){front_find(front, SC_MAX(from - SC_KEY_DOUBT, 0)),
                            to + 4 * (to < from)};
}

bool sc_front_may_show(sc_front *front, sc_box box, double at_least, sc_front_range *range) {
    const sc_vec low = box.low, high = box.high;
    const sc_vec near = sc_vec_nearest(low, high);
    const double own = sc_vec_dot(near, near), nearest = SC_MAX(own, at_least);
    if (nearest > front->reach_squared) return false;
    sc_front_range spans = SC_ALL_SPANS;
    if (own > 0) spans = front_range_of(front, low, high, near);
    /* What touches the eye may shut directions, whatever they hold. */
    while (nearest > 0 &&
           front_face_hides(&front->faces[front->spans[spans.span].face], low, high, nearest)) {
        if (!sc_front_range_next(front, &spans)) return false;
    }
    *range = spans;
    return true;
}

bool sc_front_face_may_show(sc_front *front, const sc_face *face) {
    const sc_vec a = sc_vec_from(front->eye, face->side.a);
    sc_box box = sc_box_of(a, sc_vec_from(front->eye, face->side.b));
    if (face->kind < SC_FACE_STAND_IN) {
        box = sc_box_grown((sc_box){a, a}, face->radius + 1e-15 * (face->radius + sc_vec_size(a)));
    }
    return sc_front_may_show(front, box, 0, &(sc_front_range){0});
}

bool sc_front_piece_may_show(sc_front *front, const sc_piece *piece) {
    const sc_face *face = &front->faces[piece->face];
    if (face->kind == SC_FACE_SHUT) return true;
    if (!sc_front_face_may_show(front, face)) return false;
    if (face->kind != SC_FACE_WALL) return true;
    bool exact;
    const sc_bearing *from = &piece->from;
    for (int32_t span = front_find_exactly(front, from, &exact);;) {
        const int32_t held = front->spans[span].face;
        if (held == piece->face || sc_front_is_nearer(front, piece->face, held, from)) return true;
        span = front->spans[span].next;
        from = &front->spans[span].start;
        const bool ends = sc_bearing_compare(front, &piece->to, from) <= 0;
        /* Two walls cross at most once, so one that is behind at both edges is so throughout. */
        if (sc_front_is_nearer(front, piece->face, held, ends ? &piece->to : from)) return true;
        if (ends) return false;
    }
}
