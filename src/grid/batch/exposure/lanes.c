/* Plans the rays or steps of exposure with viewers as bits, and runs them tile by tile. */
#include "grid/batch/exposure/lanes.h"
#include "base/simd/vector_bits.h"
#include "grid/rules/shadowcast/beams.h"
#include "bits/rows.h"

#include <string.h>

enum {
    LANES_DIGITS = 16,            /* of the largest count */
    LANES_ROWS = 32,              /* in a tile, which is one strip wide */
    LANES_LEAST_BYTES = 72 * 1024 /* that a worker may take on any map; enough for radius 32 */
};

/* As many viewers' steps as are tested in one pass over the map. */
typedef struct lanes_shadow_plan {
    int32_t viewer_count;
    struct lanes_shadow_viewer {
        sc_lanes_cell cell;
        uint16_t end; /* of its steps */
    } viewers[512];
    sc_lanes_step steps[6144];
} lanes_shadow_plan;

typedef struct lanes_job {
    const sc_batch *batch;
    const sc_lanes_ray *rays;
    size_t ray_count;
    const lanes_shadow_plan *shadow; /* instead of rays */
    bool adding;                     /* the counts hold the sums of earlier passes */
    int32_t reach;                   /* how deep the lanes go */
    bool partial;                    /* the radius goes deeper */
    int32_t digits;                  /* that a count can need; at least 4 */
    int32_t stride;                  /* words in one shifted copy of a tile and its surroundings */
    uint32_t *counts;
} lanes_job;

#define SC_KERNEL "grid/batch/exposure/lanes_kernel.h"
#include "base/simd/each_cpu.h"

/* Whether the rule's beams light any part of a cell, and not just its centre. */
static bool lanes_by_shadows(const sc_query *query) {
    return sc_rules[query->rule].shadowcast && !sc_query_rule(query)->nudged_line;
}

static void lanes_release(void *buffer, const sc_allocator *allocator) {
    sc_buffer_release(buffer, allocator);
}

/* Makes `path`, which is `*known` deep, follow one side of the ray; returns where it parted. */
static uint8_t lanes_follow(uint8_t *path, int32_t *known, const sc_lanes_ray *ray, int32_t thick,
                            int32_t side) {
    int32_t parts = 1;
    while (parts <= SC_MIN(*known, ray->length) &&
           path[parts] == sc_lanes_column(ray->slope, parts, thick, side)) {
        parts++;
    }
    for (int32_t depth = parts; depth <= ray->length; depth++) {
        path[depth] = (uint8_t)sc_lanes_column(ray->slope, depth, thick, side);
        *known = depth;
    }
    return (uint8_t)parts;
}

/* The slopes from 0 to 1 come in order as the Farey sequence, each from the two before. To know
 * that a viewer is walled in, every path must be tried: those part at half cells, so the sequence
 * is then twice as fine, and each ray goes to the full depth. */
static void lanes_plan(lanes_job *job, sc_lanes_ray *rays) {
    const sc_query *query = &job->batch->query;
    const int32_t reach = job->reach, thick = sc_wall_thickness(query->rule);
    const int32_t order = job->partial ? 2 * reach : reach;
    uint8_t path[SC_LANES_REACH + 1];
    int32_t known = 0, cells = 1;
    /* A slope is the fraction y / x. */
    for (sc_cell at = {1, 0}, next = {order, 1}; at.y <= at.x;) {
        int32_t steps = reach / at.x;
        while (sc_measure(query->shape, steps * at.x, steps * at.y) > query->limit) steps--;
        sc_lanes_ray ray = {(at.y << SC_LANES_SHIFT) / at.x, (uint8_t)at.x,
                            .last = (uint8_t)(steps * at.x)};
        ray.length = job->partial ? (uint8_t)reach : ray.last;
        ray.parts[0] = lanes_follow(path, &known, &ray, thick, 0);
        /* The two sides differ only if the line is somewhere tested exactly on a cell's edge. */
        const bool ties = thick ? at.x & at.y & 1 : at.x % 2 == 0;
        ray.parts[1] = ties ? lanes_follow(path, &known, &ray, thick, 1) : UINT8_MAX;
        if (steps > 0 || SC_MIN(ray.parts[0], ray.parts[1]) <= ray.length)
            rays[job->ray_count++] = ray;
        cells += steps * (at.x == 1 ? 4 : 8); /* two octants share an axis or a diagonal */
        const int32_t times = (order + at.x) / next.x;
        const sc_cell after = {times * next.x - at.x, times * next.y - at.y};
        at = next;
        next = after;
    }
    job->rays = rays;
    job->digits = SC_MAX(sc_highest_bit((uint32_t)cells) + 1, 4);
}

/* Sets `needs` and `skip`, by which all rays behind a wall are passed over in a few jumps. */
static void lanes_link(sc_lanes_ray *rays, size_t count) {
    for (size_t i = count; i-- > 0;) {
        sc_lanes_ray *ray = &rays[i];
        ray->needs = (uint8_t)SC_MIN(SC_MIN(ray->parts[0], ray->parts[1]), ray->depth);
        size_t next = i + 1;
        while (next < count && rays[next].needs >= ray->needs) next += rays[next].skip;
        ray->skip = (uint16_t)(next - i);
    }
}

/* An odd number of cache lines, so that the copies spread over the cache's sets. */
static int32_t lanes_stride(int32_t reach) { return ((LANES_ROWS + 2 * reach + 15) / 16 | 1) * 16; }

/* The bytes that a worker needs: for the copies, the path and the left line, and to align them. */
static size_t lanes_room(int32_t reach, bool shadow) {
    const size_t words = 2 * (size_t)lanes_stride(reach) + (shadow ? 0 : 2 * 8 * SC_MAX_LANES);
    return ((size_t)reach + 1) * words * sizeof(uint32_t) + 64;
}

/* Each cell of the octant adds at most one ray by its edge, and one through its centre unless both
 * its coordinates are even. */
static size_t lanes_plan_size(int32_t reach, bool partial, bool shadow) {
    if (shadow) return sizeof(lanes_shadow_plan);
    const size_t octant = (size_t)(reach + 1) * (size_t)(reach + 2) / 2;
    return ((partial ? octant : 0) + octant * 3 / 4 + 2) * sizeof(sc_lanes_ray);
}

/* Whether lanes this deep keep to 2 bytes a cell, or to half of that if views must follow. */
static bool lanes_fit(const sc_batch *batch, int32_t reach) {
    const bool shadow = lanes_by_shadows(&batch->query), partial = reach < batch->query.reach;
    const size_t cells = (size_t)batch->grid->width * (size_t)batch->grid->height;
    const size_t share = (partial ? 1 : 2) * cells / (size_t)batch->workspace->threads.workers;
    const size_t least = partial ? LANES_LEAST_BYTES / 2 : LANES_LEAST_BYTES;
    return lanes_room(reach, shadow) + lanes_plan_size(reach, partial, shadow) <=
           SC_MAX(share, least);
}

bool sc_lanes_suit(const sc_batch *batch) {
    /* On each code path, the reach past which views are as fast. */
    static const int32_t shadow_reaches[SC_CPU_COUNT] = {20, 48, SC_LANES_SHADOW_REACH, 32, 32};
    const sc_query *query = &batch->query;
    if (!query->cone.all_round || query->reach < 1 || sc_is_hex(query->layout)) return false;
    if (!lanes_by_shadows(query)) return sc_query_rule(query)->nudged_line;
    return query->reach <= shadow_reaches[batch->grid->cpu] && lanes_fit(batch, query->reach);
}

static sc_status lanes_run(void *context, size_t begin, size_t end, int32_t worker) {
    static const sc_scratch_kind kind = {sizeof(sc_buffer), lanes_release};
    const lanes_job *job = context;
    const sc_grid *grid = job->batch->grid;
    sc_workspace *workspace = job->batch->workspace;
    sc_buffer *memory = sc_workspace_scratch(workspace, worker, &kind);
    if (!memory) return SC_ERROR_MEMORY;
    SC_TRY(
        sc_buffer_reserve(memory, &workspace->allocator, lanes_room(job->reach, job->shadow), 1));
    const size_t strips = (size_t)(grid->width + 31) / 32;
    for (size_t tile = begin; tile < end; tile++) {
        const sc_cell corner = {(int32_t)(tile % strips) * 32,
                                (int32_t)(tile / strips) * LANES_ROWS};
        SC_DISPATCH(grid->cpu, lanes_tile)(job, corner, sc_cache_aligned(memory->data));
    }
    return SC_OK;
}

/* Runs every tile, each of which costs about `cost` nanoseconds, as this share of the progress. */
static sc_status lanes_pass(lanes_job *job, double cost, double from, double to) {
    const sc_grid *grid = job->batch->grid;
    const size_t tiles =
        (size_t)(grid->width + 31) / 32 * (size_t)((grid->height + LANES_ROWS - 1) / LANES_ROWS);
    return sc_workspace_stage(job->batch->workspace, tiles, sc_grain_for(500 + cost), lanes_run,
                              job, from, to);
}

/* Goes through the octant's viewers row by row, with one pass over the map for each full plan. */
static sc_status lanes_shadow_passes(lanes_job *job, lanes_shadow_plan *plan) {
    const sc_query *query = &job->batch->query;
    job->shadow = plan;
    double done = 0;
    for (sc_cell at = {0, 1}; at.y <= job->reach; job->adding = true) {
        int32_t steps = 0;
        plan->viewer_count = 0;
        while (at.y <= job->reach && plan->viewer_count < (int32_t)SC_COUNT_OF(plan->viewers) &&
               steps + 4 * at.y <= (int32_t)SC_COUNT_OF(plan->steps)) {
            steps += sc_lanes_shadow_steps(at.y, at.x, plan->steps + steps);
            plan->viewers[plan->viewer_count++] =
                (struct lanes_shadow_viewer){{(uint8_t)at.y, (uint8_t)at.x}, (uint16_t)steps};
            if (++at.x > SC_MIN(at.y, sc_query_half_width(query, at.y)))
                at = (sc_cell){0, at.y + 1};
        }
        job->digits = sc_highest_bit(8 * (uint32_t)plan->viewer_count) + 1;
        const double share = (at.y - 1.0) / job->reach, before = done;
        done = share * share * share; /* the work grows with the cube of the depth */
        SC_TRY(lanes_pass(job, 10.0 * steps, before, done));
    }
    return SC_OK;
}

sc_status sc_lanes_exposure(const sc_batch *batch, uint32_t *counts, double *done) {
    static const sc_scratch_kind kind = {sizeof(sc_buffer), lanes_release};
    const bool shadow = lanes_by_shadows(&batch->query);
    /* Without vectors, views of an empty map win sooner. */
    const int32_t deepest = batch->grid->cpu == SC_CPU_PORTABLE ? 64 : SC_LANES_REACH;
    lanes_job job = {batch, .reach = batch->query.reach, .counts = counts};
    job.partial = job.reach > deepest || !lanes_fit(batch, job.reach);
    if (job.partial) job.reach = SC_MIN(job.reach - 1, deepest / 2);
    while (!lanes_fit(batch, job.reach)) job.reach--;
    job.stride = lanes_stride(job.reach);
    *done = job.partial ? 0.125 : 1;

    sc_buffer *plan = sc_workspace_scratch(batch->workspace, 0, &kind);
    if (!plan) return SC_ERROR_MEMORY;
    SC_TRY(sc_buffer_reserve(plan, &batch->workspace->allocator,
                             lanes_plan_size(job.reach, job.partial, shadow), 1));
    if (shadow) return lanes_shadow_passes(&job, plan->data);
    lanes_plan(&job, plan->data);
    lanes_link(plan->data, job.ray_count);
    return lanes_pass(&job, 3.0 * job.reach * job.reach * job.reach, 0, *done);
}
