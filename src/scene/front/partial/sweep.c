/* The sweep round a front's pieces. Its events are their ends and crossings. Between two events the
 * same piece, the *stop*, ends sight throughout. Walls that cross before it or behind it change
 * nothing, so of the crossings of two walls only the stop's next one is an event. */
#include "base/heap.h"
#include "scene/front/curves.h"
#include "scene/front/partial/pieces.h"

SC_SIZE_BEFORE_SPEED;

/* How far through a range of directions a sloped circle is looked at. It is off the middle, where
 * a ray may only touch a top. */
#define SWEEP_SAMPLE 0.382

typedef struct sweep_event {
    sc_bearing at;
    const sc_front *front;  /* for the heap's order */
    const sc_piece *starts; /* or NULL */
} sweep_event;

typedef struct sweep_job {
    sc_front *front;
    const sc_slice *slice;
    sc_bearing at;
    size_t event_count;
    const sc_piece **active; /* those in the way just after `at`, as they were last sorted */
    size_t active_count;
} sweep_job;

static bool sweep_before(const void *a, const void *b) {
    const sweep_event *p = a, *q = b;
    return sc_bearing_compare(p->front, &p->at, &q->at) < 0;
}

static void sweep_push(sweep_job *job, const sc_bearing *at, const sc_piece *starts) {
    sc_front *front = job->front;
    const sweep_event event = {*at, front, starts};
    if (front->status != SC_OK) return;
    front->status =
        sc_buffer_reserve(&front->events, front->allocator, job->event_count + 1, sizeof event);
    if (front->status != SC_OK) return;
    sc_heap_push(front->events.data, job->event_count++, &event, sizeof event, sweep_before);
}

/* Notes a direction in which something changes, if it is still to come within a piece. */
static void sweep_expect(sweep_job *job, const sc_piece *piece, const sc_bearing *at) {
    if (sc_bearing_compare(job->front, &job->at, at) < 0 &&
        sc_bearing_compare(job->front, at, &piece->to) < 0) {
        sweep_push(job, at, NULL);
    }
}

static void sweep_expect_curves(sweep_job *job, const sc_piece *piece, int32_t other) {
    const sc_front *front = job->front;
    const sc_face *p = &front->faces[piece->face], *q = &front->faces[other];
    if (p->kind == SC_FACE_SHUT || q->kind == SC_FACE_SHUT) return;
    sc_bearing cuts[2];
    const int32_t count = p->kind != SC_FACE_WALL   ? sc_curve_cuts(front->eye, p, q, cuts)
                          : q->kind != SC_FACE_WALL ? sc_curve_cuts(front->eye, q, p, cuts)
                                                    : 0;
    for (int32_t i = 0; i < count; i++) sweep_expect(job, piece, &cuts[i]);
}

/* Of two walls that both lie in a direction, 1 if the first is surely the nearer there, -1 if the
 * second is, and 0 if rounding leaves a doubt. It spares most pairs their exact crossing. */
static int32_t sweep_lead(const sc_front *front, const sc_face *p, const sc_face *q,
                          const sc_bearing *at) {
    const sc_vec way = sc_bearing_vector(front, at);
    const sc_vec to_p = sc_vec_from(front->eye, p->side.a),
                 to_q = sc_vec_from(front->eye, q->side.a);
    const double lead = sc_vec_dot(q->normal, to_q) * sc_vec_dot(p->normal, way) -
                        sc_vec_dot(p->normal, to_p) * sc_vec_dot(q->normal, way);
    const double doubt = SC_FRONT_MARGIN * sc_vec_size(p->normal) * sc_vec_size(q->normal) *
                         (sc_vec_size(to_p) + sc_vec_size(to_q)) * sc_vec_size(way);
    return (lead > doubt) - (lead < -doubt);
}

/* Notes where another wall first crosses the stop, if that comes before the next event. */
static void sweep_expect_change(sweep_job *job, const sc_piece *stop) {
    const sc_front *front = job->front;
    const sc_face *p = &front->faces[stop->face];
    if (p->kind != SC_FACE_WALL) return;
    sc_bearing next = ((const sweep_event *)front->events.data)->at, crossing;
    bool found = false;
    for (size_t i = 0; i < job->active_count; i++) {
        const int32_t other = job->active[i]->face;
        const sc_face *q = &front->faces[other];
        if (q->kind == SC_FACE_WALL &&
            sweep_lead(front, p, q, &job->at) * sweep_lead(front, p, q, &next) <= 0 &&
            sc_front_crossing(front, stop->face, other, &crossing) &&
            sc_bearing_compare(front, &job->at, &crossing) < 0 &&
            sc_bearing_compare(front, &crossing, &next) < 0) {
            next = crossing;
            found = true;
        }
    }
    if (found) sweep_push(job, &next, NULL);
}

/* Sloped rays are at one height all along a line square to the way to the centre. */
static void sweep_expect_height(sweep_job *job, const sc_piece *piece, double height) {
    const sc_profile *profile = &job->slice->profile;
    const sc_face *circle = &job->front->faces[piece->face];
    const sc_vec way = sc_vec_from(job->front->eye, job->slice->center), unit = sc_vec_unit(way);
    const sc_vec middle = sc_vec_from(job->front->eye, circle->side.a);
    const double along =
        (height - profile->eye) / (profile->target - profile->eye) * sc_vec_dot(way, unit);
    const double off = along - sc_vec_dot(middle, unit);
    const double square = (circle->radius - off) * (circle->radius + off);
    for (int32_t side = -1; side <= 1 && square > 0; side += 2) {
        const double across = sc_vec_cross(unit, middle) + side * sqrt(square);
        const sc_vec offset = {along * unit.x - across * unit.y, along * unit.y + across * unit.x};
        sc_bearing cut;
        if (sc_cut_toward(offset, &cut)) sweep_expect(job, piece, &cut);
    }
}

static void sweep_start(sweep_job *job, const sc_piece *piece) {
    for (size_t i = 0; i < job->active_count; i++)
        sweep_expect_curves(job, piece, job->active[i]->face);
    if (piece->partial) {
        sweep_expect_height(job, piece, piece->partial->bottom);
        sweep_expect_height(job, piece, piece->partial->top);
    }
    sweep_push(job, &piece->to, NULL);
    job->active[job->active_count++] = piece;
}

/* One direction can be written in many ways, which round differently. The nearest point is the one
 * that does not depend on which hidden walls were offered. */
static bool sweep_names_better(const sc_front *front, const sc_bearing *p, const sc_bearing *q) {
    if (p->before >= 0 || q->before >= 0) return p->before < 0;
    if (p->before != q->before) return p->before == SC_BEARING_POINT;
    return p->before == SC_BEARING_POINT && sc_dot_sign(front->eye, p->at, p->at, q->at) > 0;
}

/* Moves on to the next direction, and takes all of its events. */
static void sweep_advance(sweep_job *job) {
    sc_front *front = job->front;
    job->at = ((const sweep_event *)front->events.data)->at;
    size_t kept = 0;
    for (size_t i = 0; i < job->active_count; i++) {
        job->active[kept] = job->active[i];
        kept += sc_bearing_compare(front, &job->active[i]->to, &job->at) > 0;
    }
    job->active_count = kept;
    while (job->event_count > 0) {
        const sweep_event event = *(const sweep_event *)front->events.data;
        if (sc_bearing_compare(front, &event.at, &job->at) > 0) return;
        sc_heap_pop(front->events.data, --job->event_count, sizeof event, sweep_before);
        if (sweep_names_better(front, &event.at, &job->at)) job->at = event.at;
        if (event.starts) sweep_start(job, event.starts);
    }
}

/* Whether one face comes before another, from the present direction up to the key `until`. */
static bool sweep_is_nearer(const sweep_job *job, int32_t face, int32_t other, double until) {
    const sc_front *front = job->front;
    const sc_face *p = &front->faces[face], *q = &front->faces[other];
    if (p->kind == SC_FACE_SHUT || q->kind == SC_FACE_SHUT) return q->kind != SC_FACE_SHUT;
    if (p->kind == SC_FACE_WALL && q->kind == SC_FACE_WALL) {
        const int32_t sure = sweep_lead(front, p, q, &job->at);
        return sure ? sure > 0 : sc_front_is_nearer(front, face, other, &job->at);
    }
    const double lead = sc_face_lead(front->eye, p, q, job->at.key, until);
    return lead > 0 || (lead == 0 && sc_side_wins_tie(&p->side, &q->side));
}

static bool sweep_counts(const sweep_job *job, const sc_piece *piece, double until) {
    if (!piece->partial) return true;
    const sc_profile *profile = &job->slice->profile;
    const sc_vec eye = job->front->eye, way = sc_vec_from(eye, job->slice->center);
    const sc_vec unit = sc_unit_of_key(job->at.key + SWEEP_SAMPLE * (until - job->at.key));
    const double progress = sc_face_distance(eye, &job->front->faces[piece->face], unit) *
                            sc_vec_dot(unit, way) / sc_vec_dot(way, way);
    return sc_partial_spans(piece->partial,
                            profile->eye + (profile->target - profile->eye) * progress);
}

/* The piece that ends sight from the present direction to the next, or NULL. */
static const sc_piece *sweep_stop(sweep_job *job) {
    const sc_piece **active = job->active;
    int64_t sum = 0;
    for (size_t i = 0; i < job->active_count; i++) sum += active[i]->haze;
    if (sum < job->slice->profile.acuity || job->event_count == 0) return NULL;
    const double until = ((const sweep_event *)job->front->events.data)->at.key;
    for (size_t i = 1; i < job->active_count; i++) {
        const sc_piece *piece = active[i];
        size_t at = i;
        for (; at > 0 && sweep_is_nearer(job, piece->face, active[at - 1]->face, until); at--) {
            active[at] = active[at - 1];
        }
        active[at] = piece;
    }
    sum = 0;
    for (size_t i = 0; i < job->active_count; i++) {
        sum += sweep_counts(job, active[i], until) ? active[i]->haze : 0;
        if (sum >= job->slice->profile.acuity) return active[i];
    }
    return NULL;
}

/* An arc waits for sc_front_finish. */
static void sweep_add(sc_front *front, const sc_piece *stretch) {
    if (front->status != SC_OK) return;
    const sc_face_kind kind = front->faces[stretch->face].kind;
    if (kind == SC_FACE_SHUT) {
        sc_front_shut(front, stretch->from, stretch->to);
    } else if (kind == SC_FACE_WALL) {
        sc_front_add_stretch(front, stretch);
    } else {
        front->status = sc_buffer_reserve(&front->arcs, front->allocator, front->arc_count + 1,
                                          sizeof *stretch);
        if (front->status == SC_OK) ((sc_piece *)front->arcs.data)[front->arc_count++] = *stretch;
    }
}

/* Drops the pieces that the front hides by now. */
static void sweep_cull(sc_front *front) {
    sc_piece *pieces = front->pieces.data;
    size_t kept = 0;
    for (size_t i = 0; i < front->piece_count; i++) {
        pieces[kept] = pieces[i];
        kept += sc_front_piece_may_show(front, &pieces[i]);
    }
    front->piece_count = kept;
}

void sc_front_sweep(sc_front *front, const sc_slice *slice) {
    if (front->status != SC_OK) return;
    sweep_cull(front);
    front->arc_count = 0;
    front->status =
        sc_buffer_reserve(&front->active, front->allocator, front->piece_count, sizeof(sc_piece *));
    sweep_job job = {.front = front, .slice = slice, .active = front->active.data};
    for (size_t i = 0; i < front->piece_count; i++) {
        const sc_piece *piece = (const sc_piece *)front->pieces.data + i;
        sweep_push(&job, &piece->from, piece);
    }
    const sc_piece *stop = NULL;
    sc_piece stretch = {.haze = 0};
    bool added = false;
    while (job.event_count > 0 && front->status == SC_OK) {
        sweep_advance(&job);
        const sc_piece *next = sweep_stop(&job);
        if (next) sweep_expect_change(&job, next);
        if (next == stop) continue;
        stretch.to = job.at;
        if (stop) sweep_add(front, &stretch);
        stretch = (sc_piece){.from = job.at, .face = next ? next->face : 0};
        stop = next;
        added = true;
    }
    if (added) sc_front_merge(front, SC_SPAN_FIRST, SC_SPAN_END);
}
