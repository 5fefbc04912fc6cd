/* Who sees whom among many points.
 *
 * Viewers are taken in the point index's order, and neighbours share one sorted list of the points
 * near them. Each picks those in its own range. A few are tested as lines, queued with other
 * viewers' to fill the vectors; many are looked up in one field of view. The targets go to one
 * shared array in any order of viewers, and a last pass lays them out as sorted pairs.
 *
 * A far-sighted viewer among many points probes first, and if walls enclose it, looks up only the
 * points within those. */
#include "base/threads/lock.h"
#include "grid/batch/batch.h"
#include "grid/batch/picks.h"
#include "grid/probe.h"
#include "points/lookup.h"
#include "points/sort.h"

#include <string.h>

enum { PAIRS_QUEUE = 1024 }; /* lines, and viewers, that wait before they are tested */

/* Where a viewer's targets are: first in its worker's queue, then in `found`. */
typedef struct pairs_list {
    size_t start;
    uint32_t count;
} pairs_list;

typedef struct pairs_shared {
    sc_point_index index;
    sc_buffer lists; /* pairs_list for each point */
    sc_buffer found; /* uint32_t: every viewer's targets */
    sc_buffer pairs; /* sc_pair */
} pairs_shared;

/* The points near a group of viewers, in order of index. All lie in a worker's `memory`. */
typedef struct pairs_near {
    size_t count;
    uint32_t *indices;
    int32_t *x, *y;
    uint64_t *picks; /* those that one viewer may see */
} pairs_near;

typedef struct pairs_worker {
    sc_buffer memory;
    sc_buffer hits; /* sc_lookup_hits */
    pairs_near near;
    uint32_t *targets; /* on their way to `found`; has room for all points, and a queue */

    size_t line_count, viewer_count; /* in the queue */
    uint32_t viewers[PAIRS_QUEUE], queued[2 * PAIRS_QUEUE];
    sc_cell from[2 * PAIRS_QUEUE], to[2 * PAIRS_QUEUE];
    bool seen[2 * PAIRS_QUEUE];
} pairs_worker;

#define SC_KERNEL "grid/batch/pairs_kernel.h"
#include "base/simd/each_cpu.h"

static void pairs_release_shared(void *scratch, const sc_allocator *allocator) {
    pairs_shared *shared = scratch;
    sc_point_index_release(&shared->index, allocator);
    sc_buffer_release(&shared->lists, allocator);
    sc_buffer_release(&shared->found, allocator);
    sc_buffer_release(&shared->pairs, allocator);
}

static void pairs_release_worker(void *scratch, const sc_allocator *allocator) {
    pairs_worker *own = scratch;
    sc_buffer_release(&own->memory, allocator);
    sc_buffer_release(&own->hits, allocator);
}

typedef struct pairs_job {
    sc_batch batch;
    pairs_shared *shared;
    size_t most_lines; /* more targets than this are worth a field of view */
    int32_t probe;     /* the reach of probes, or 0 for none */
    sc_lock lock;      /* guards `found` and `total` */
    size_t total;
} pairs_job;

/* Adds the first `count` of the worker's targets to `found`, and says where. */
static sc_status pairs_store(pairs_job *job, const pairs_worker *own, size_t count, size_t *start) {
    *start = 0;
    if (count == 0) return SC_OK;
    sc_buffer *found = &job->shared->found;
    sc_lock_take(&job->lock);
    const sc_status status = sc_buffer_reserve(found, &job->batch.workspace->allocator,
                                               job->total + count, sizeof(uint32_t));
    if (status == SC_OK) {
        *start = job->total;
        memcpy((uint32_t *)found->data + job->total, own->targets, count * sizeof(uint32_t));
        job->total += count;
    }
    sc_lock_give(&job->lock);
    return status;
}

/* Tests the queued lines under the radius of `given`, and empties the queue. */
static sc_status pairs_test_lines(pairs_job *job, pairs_worker *own, const sc_query *given) {
    sc_query query = *given;
    query.cone.all_round = true;
    /* Whole vectors are faster than a few single lines, so the rest are lines of no length. */
    size_t count = own->line_count;
    for (; count % SC_MAX_LANES != 0; count++) own->from[count] = own->to[count] = (sc_cell){0, 0};
    sc_query_lines(job->batch.grid, own->from, own->to, count, &query, own->seen);

    uint16_t before[2 * PAIRS_QUEUE + 1]; /* how many lines before each are clear */
    uint16_t total = 0;
    for (size_t i = 0; i < own->line_count; i++) {
        before[i] = total;
        total = (uint16_t)(total + own->seen[i]);
    }
    before[own->line_count] = total;
    /* A blocked line's target is overwritten by the next, so this takes no branch. */
    for (size_t i = 0; i < own->line_count; i++) own->targets[before[i]] = own->queued[i];
    size_t start;
    SC_TRY(pairs_store(job, own, total, &start));
    for (size_t i = 0; i < own->viewer_count; i++) {
        pairs_list *list = (pairs_list *)job->shared->lists.data + own->viewers[i];
        const uint32_t first = before[list->start], end = before[list->start + list->count];
        *list = (pairs_list){start + first, end - first};
    }
    own->line_count = own->viewer_count = 0;
    return SC_OK;
}

/* Queues a line to each picked point that is in the cone. */
static sc_status pairs_queue(pairs_job *job, pairs_worker *own, uint32_t viewer,
                             const sc_query *query) {
    const sc_cone *cone = &query->cone;
    const pairs_near near = own->near;
    const sc_cell from = job->batch.viewers[viewer];
    if (!cone->all_round) {
        SC_EACH_PICK(i, near.picks, near.count) {
            const bool outside =
                !sc_cone_has_cell(cone, query->layout, from, (sc_cell){near.x[i], near.y[i]});
            near.picks[i / 64] ^= (uint64_t)outside << i % 64;
        }
    }
    const size_t start = own->line_count;
    size_t end = start;
    SC_EACH_PICK(i, near.picks, near.count) {
        own->queued[end] = near.indices[i];
        own->from[end] = from;
        own->to[end++] = (sc_cell){near.x[i], near.y[i]};
    }
    ((pairs_list *)job->shared->lists.data)[viewer] = (pairs_list){start, (uint32_t)(end - start)};
    own->viewers[own->viewer_count++] = viewer;
    own->line_count = end;
    /* Lines that wait together must share a radius. */
    const bool may_wait = !job->batch.radii && SC_MAX(end, own->viewer_count) < PAIRS_QUEUE;
    return may_wait ? SC_OK : pairs_test_lines(job, own, query);
}

/* Looks the picked points up in the viewer's field of view. */
static sc_status pairs_look(pairs_job *job, pairs_worker *own, uint32_t viewer,
                            const sc_query *query, sc_view *view) {
    const pairs_near near = own->near;
    SC_TRY(sc_query_fov(job->batch.grid, job->batch.viewers[viewer], query, view));
    pairs_list *list = (pairs_list *)job->shared->lists.data + viewer;
    list->count = SC_DISPATCH(job->batch.grid->cpu, pairs_in_view)(&near, view, own->targets);
    return pairs_store(job, own, list->count, &list->start);
}

/* Shares out the worker's memory: for every 64 points, a word of picks and four arrays. */
static sc_status pairs_prepare(const sc_batch *batch, pairs_worker *own) {
    const size_t room = (batch->count + 2 * (size_t)PAIRS_QUEUE) / 64 * 64;
    SC_TRY(sc_buffer_reserve(&own->memory, &batch->workspace->allocator, room / 64,
                             sizeof(uint64_t) + sizeof(uint32_t[4][64])));
    own->near.picks = own->memory.data;
    own->near.indices = (uint32_t *)(own->near.picks + room / 64);
    own->near.x = (int32_t *)own->near.indices + room;
    own->near.y = own->near.x + room;
    own->targets = (uint32_t *)own->near.y + room;
    own->line_count = own->viewer_count = 0;
    return SC_OK;
}

/* How far a viewer sees along x or y. */
SC_INLINE int32_t pairs_reach(const sc_batch *batch, size_t viewer) {
    return batch->radii ? (int32_t)SC_MIN(batch->radii[viewer], batch->query.reach)
                        : batch->query.reach;
}

/* Takes the index's entries from `begin` on while they stay close together and see about as far as
 * the first. Returns where this group ends, and sets `lookup` to the box that it can see. */
static size_t pairs_group(const pairs_job *job, size_t begin, size_t end, sc_lookup *lookup) {
    const sc_point_index *index = &job->shared->index;
    const int32_t reach = pairs_reach(&job->batch, index->ids[begin]);
    sc_cell low = sc_point_index_cell(index, begin), high = low;
    while (++begin < end) {
        const sc_cell at = sc_point_index_cell(index, begin);
        const sc_cell lower = {SC_MIN(low.x, at.x), SC_MIN(low.y, at.y)};
        const sc_cell higher = {SC_MAX(high.x, at.x), SC_MAX(high.y, at.y)};
        if (higher.x - lower.x > 2 * reach || higher.y - lower.y > reach) break;
        const int32_t own_reach = pairs_reach(&job->batch, index->ids[begin]);
        if (own_reach > reach || 2 * own_reach < reach) break;
        low = lower;
        high = higher;
    }
    sc_lookup_box(index, (sc_vec){low.x - reach, low.y - reach},
                  (sc_vec){high.x + reach, high.y + reach}, lookup);
    return begin;
}

/* Fills the worker's hits, and says how many points they hold. */
static sc_status pairs_look_up(const pairs_job *job, pairs_worker *own, const sc_lookup *lookup,
                               size_t *count, sc_lookup_hits **end) {
    const sc_batch *batch = &job->batch;
    const sc_point_index *index = &job->shared->index;
    SC_TRY(sc_reserve_ahead(&own->hits, &batch->workspace->allocator, sc_lookup_room(index, lookup),
                            sizeof(sc_lookup_hits)));
    *end = own->hits.data;
    *count = sc_lookup_run(index, batch->grid->cpu, lookup, 0, end);
    return SC_OK;
}

/* Makes the points that the lookup finds the worker's near ones. */
static sc_status pairs_find_near(const pairs_job *job, pairs_worker *own, const sc_lookup *lookup) {
    const sc_batch *batch = &job->batch;
    const sc_point_index *index = &job->shared->index;
    sc_lookup_hits *end;
    SC_TRY(pairs_look_up(job, own, lookup, &own->near.count, &end));
    uint32_t *next = own->targets;
    for (const sc_lookup_hits *hits = own->hits.data; hits < end; hits++) {
        const uint32_t *ids = index->ids + hits->first;
        for (uint32_t bits = hits->bits; bits; bits &= bits - 1) *next++ = ids[sc_lowest_bit(bits)];
    }
    const pairs_near near = own->near;
    sc_sort_indices(batch->grid->cpu, own->targets, near.count, (uint32_t)batch->count,
                    near.indices);
    for (size_t i = 0; i < near.count; i++) {
        near.x[i] = batch->viewers[near.indices[i]].x;
        near.y[i] = batch->viewers[near.indices[i]].y;
    }
    return SC_OK;
}

/* Settles a viewer if its probe is whole, and under half of the points are around that. */
static sc_status pairs_probe(pairs_job *job, pairs_worker *own, uint32_t viewer, sc_query query,
                             sc_view *view, bool *settled) {
    const sc_batch *batch = &job->batch;
    const sc_point_index *index = &job->shared->index;
    const sc_cell from = batch->viewers[viewer];
    SC_TRY(sc_probe(batch->grid, from, job->probe, &query, view, settled));
    if (!*settled) return SC_OK;
    if (sc_query_rule(&query)->stepped) SC_TRY(sc_flat_fov(batch->grid, from, &query, view));
    const sc_rect rect = view->window;
    sc_lookup lookup;
    sc_lookup_box(index, (sc_vec){rect.x, rect.y},
                  (sc_vec){rect.x + rect.width, rect.y + rect.height}, &lookup);
    size_t near;
    sc_lookup_hits *end;
    SC_TRY(pairs_look_up(job, own, &lookup, &near, &end));
    *settled = near <= batch->count / 2;
    if (!*settled) return SC_OK;
    if (sc_terrain_matters(batch->grid, &query))
        SC_TRY(sc_terrain_clip(batch->grid, from, &query, view));
    uint32_t *seen = own->targets + near + SC_MAX_LANES, count = 0;
    for (const sc_lookup_hits *hits = own->hits.data; hits < end; hits++) {
        for (uint32_t bits = hits->bits; bits; bits &= bits - 1) {
            const size_t at = hits->first + (size_t)sc_lowest_bit(bits);
            const sc_cell to = sc_point_index_cell(index, at);
            seen[count] = index->ids[at];
            count += (sc_view_bits(view, to.x, to.y) & 1) && index->ids[at] != viewer;
        }
    }
    sc_sort_indices(batch->grid->cpu, seen, count, (uint32_t)batch->count, own->targets);
    pairs_list *list = (pairs_list *)job->shared->lists.data + viewer;
    list->count = count;
    return pairs_store(job, own, count, &list->start);
}

static sc_status pairs_run(void *context, size_t begin, size_t end, int32_t worker) {
    static const sc_scratch_kind kind = {sizeof(pairs_worker), pairs_release_worker};
    pairs_job *job = context;
    const sc_batch *batch = &job->batch;
    pairs_worker *own = sc_workspace_scratch(batch->workspace, worker, &kind);
    sc_view *view = sc_workspace_view(batch->workspace, worker);
    if (!own || !view) return SC_ERROR_MEMORY;
    SC_TRY(pairs_prepare(batch, own));
    sc_query query = batch->query;
    for (size_t i = begin, group_end = begin; i < end; i++) {
        const uint32_t viewer = job->shared->index.ids[i];
        sc_batch_fit(batch, viewer, &query);
        bool settled = false;
        if (job->probe) SC_TRY(pairs_probe(job, own, viewer, query, view, &settled));
        if (settled) continue;
        if (i >= group_end) {
            sc_lookup lookup;
            group_end = pairs_group(job, i, end, &lookup);
            SC_TRY(pairs_find_near(job, own, &lookup));
        }
        const size_t count = SC_DISPATCH(batch->grid->cpu, pairs_pick)(
            &own->near, viewer, batch->viewers[viewer], &query);
        SC_TRY(count > job->most_lines ? pairs_look(job, own, viewer, &query, view)
                                       : pairs_queue(job, own, viewer, &query));
    }
    return pairs_test_lines(job, own, &query);
}

static sc_status pairs_index_points(pairs_job *job) {
    const sc_batch *batch = &job->batch;
    const sc_allocator *allocator = &batch->workspace->allocator;
    pairs_shared *shared = job->shared;
    SC_TRY(sc_buffer_reserve(&shared->lists, allocator, batch->count, sizeof(pairs_list)));
    SC_TRY(sc_buffer_reserve(&shared->index.points, allocator, batch->count,
                             sizeof(sc_indexed_point)));
    sc_indexed_point *points = shared->index.points.data;
    const uint32_t count = (uint32_t)batch->count;
    int64_t reaches = 0;
    for (uint32_t i = 0; i < count; i++) {
        points[i] = (sc_indexed_point){{batch->viewers[i].x, batch->viewers[i].y}, .id = i};
        reaches += pairs_reach(batch, i);
    }
    const double mean_reach = (double)reaches / SC_MAX(count, 1);
    return sc_point_index_build(&shared->index, allocator, count, SC_MAX(mean_reach, 1));
}

static sc_status pairs_lay_out(const pairs_job *job) {
    pairs_shared *shared = job->shared;
    SC_TRY(sc_buffer_reserve(&shared->pairs, &job->batch.workspace->allocator,
                             SC_MAX(job->total, 1), sizeof(sc_pair)));
    const pairs_list *lists = shared->lists.data;
    const uint32_t *found = shared->found.data;
    sc_pair *pair = shared->pairs.data;
    for (uint32_t viewer = 0; viewer < job->batch.count; viewer++) {
        const pairs_list list = lists[viewer];
        for (uint32_t i = 0; i < list.count; i++)
            *pair++ = (sc_pair){viewer, found[list.start + i]};
    }
    return SC_OK;
}

sc_status sc_los_pairs(const sc_grid *grid, const sc_cell *points, const sc_vec *facings,
                       size_t count, const sc_fov_options *options, sc_workspace *workspace,
                       const sc_pair **pairs, size_t *pair_count) {
    static const sc_scratch_kind kind = {sizeof(pairs_shared), pairs_release_shared};
    if (pairs) *pairs = NULL;
    if (pair_count) *pair_count = 0;
    pairs_job job = {.batch = {grid, workspace, points, NULL, facings, .count = count}};
    SC_TRY(sc_batch_begin(&job.batch, options));
    if (!pairs || !pair_count) return SC_ERROR_NULL;
    if (count > SC_MOST_INDEXED_POINTS) return SC_ERROR_COUNT;
    SC_TRY(sc_batch_check(&job.batch));
    job.shared = sc_workspace_scratch(workspace, 0, &kind);
    if (!job.shared) return SC_ERROR_MEMORY;
    SC_TRY(pairs_index_points(&job));

    const sc_query *query = &job.batch.query;
    const double view_cost = sc_view_cost(grid, query), line_cost = sc_line_cost(grid, query);
    job.most_lines = (size_t)SC_MIN(view_cost / line_cost, (double)PAIRS_QUEUE);
    /* What a viewer costs if the points are spread evenly, for the grain. */
    const double side = 2.0 * query->reach + 1;
    const double near = (double)count * SC_MIN(side * side / grid->width / grid->height, 1);
    if (query->reach >= SC_PROBE_REACH && near >= 64) {
        job.probe = sc_probe_reach_for(near);
    }
    const double cost = 50 + SC_MIN(near * line_cost, view_cost) + 3 * near;
    SC_TRY(sc_workspace_loop(workspace, count, SC_MAX(sc_grain_for(cost), 32), pairs_run, &job));
    SC_TRY(pairs_lay_out(&job));
    *pairs = job.shared->pairs.data;
    *pair_count = job.total;
    return SC_OK;
}
