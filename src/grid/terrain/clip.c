/* Clips a view to what the terrain lets pass: lays out the wedges, and picks the algorithm. */
#include "grid/rules/rules.h"
#include "grid/terrain/hexes.h"

SC_SIZE_BEFORE_SPEED;

/* Following every line costs the cube of the depth, and the horizon its square. At these depths the
 * two take about as long. Cover leaves the horizon in doubt along the edge of every shadow. */
static int32_t terrain_even_depth(const sc_grid *grid) {
    if (grid->terrain.layers[SC_TERRAIN_COVER].planes[0] && grid->cpu != SC_CPU_PORTABLE)
        return SC_NEARBY_DEPTH;
    return grid->cpu == SC_CPU_AVX512 ? 44 : grid->cpu == SC_CPU_AVX2 ? 36 : 28;
}

typedef struct terrain_range {
    int32_t least, most;
} terrain_range;

/* Bounds on a layer's numbers in `rect`: measured there, or else those of the whole map. */
SC_INLINE terrain_range terrain_range_of(const sc_grid *grid, sc_terrain_layer which,
                                         const sc_rect *rect) {
    const sc_layer *layer = &grid->terrain.layers[which];
    if (!rect || !layer->planes[0]) return (terrain_range){layer->least, layer->most};
    terrain_range range = {INT32_MAX, INT32_MIN};
    for (int32_t y = rect->y; y < rect->y + rect->height; y++) {
        const int32_t *row = layer->planes[0] + (ptrdiff_t)y * grid->width + rect->x;
        for (int32_t x = 0; x < rect->width; x++) {
            range = (terrain_range){SC_MIN(range.least, row[x]), SC_MAX(range.most, row[x])};
        }
    }
    return range;
}

/* A bound on how far any height that a line uses lies from the eye's. */
SC_INLINE int64_t terrain_relief(const sc_grid *grid, const sc_outlook *outlook,
                                 const sc_rect *rect) {
    const terrain_range ground = terrain_range_of(grid, SC_TERRAIN_GROUND, rect);
    const terrain_range cover = terrain_range_of(grid, SC_TERRAIN_COVER, rect);
    int64_t above = SC_MAX(cover.most, abs(outlook->target));
    if (outlook->wall_height != SC_NO_LIMIT) above = SC_MAX(above, outlook->wall_height);
    if (outlook->haze_height != SC_NO_LIMIT) above = SC_MAX(above, outlook->haze_height);
    return above + SC_MAX(llabs(ground.most - outlook->eye), llabs(ground.least - outlook->eye));
}

/* For heights that span half of their whole range, which no vector of 32 bits can hold. */
static void terrain_clip_by_lines(const sc_grid *grid, sc_cell viewer, const sc_query *query,
                                  sc_view *view) {
    sc_cursor cursor = {0};
    for (sc_cell cell; sc_view_next_cell(view, &cursor, &cell);) {
        if (sc_terrain_passes(grid, viewer, cell, query)) continue;
        const int32_t x = cell.x - view->window.x;
        *sc_bitmap_word(&view->bits, x, cell.y - view->window.y) &= ~(1u << (x & 31));
    }
}

typedef sc_status terrain_method(const sc_terrain_job *job);

/* The best for wedges that lie in `rect` and reach to `depth`, or NULL if only lines will do. */
SC_INLINE terrain_method *terrain_method_for(const sc_terrain_job *job, const sc_grid *grid,
                                             sc_rect rect, int32_t depth) {
    const int64_t relief = terrain_relief(grid, &job->outlook, NULL);
    /* One far peak or pit must not slow every view of the map. */
    if (depth <= terrain_even_depth(grid) &&
        (relief < SC_NEARBY_RELIEF ||
         terrain_relief(grid, &job->outlook, &rect) < SC_NEARBY_RELIEF)) {
        return sc_clip_nearby;
    }
    return relief < SC_HORIZON_RELIEF ? sc_clip_by_horizon : NULL;
}

/* A copy costs as much as the hexes of `rect`, which a sparse view is not worth. */
static SC_NOINLINE sc_status terrain_clip_hexes(sc_terrain_job *job, const sc_grid *grid,
                                                sc_cell viewer, sc_rect rect) {
    sc_query near = *job->query;
    near.reach = 0;
    for (int32_t i = 0; i < 4; i++) {
        const sc_cell corner = {rect.x + i % 2 * (rect.width - 1),
                                rect.y + i / 2 * (rect.height - 1)};
        near.reach = SC_MAX(near.reach, sc_hex_steps(grid->layout, viewer, corner));
    }
    const int32_t depth = near.reach = SC_MIN(near.reach, job->query->reach);
    terrain_method *method =
        terrain_method_for(job, grid, sc_query_rect(grid, viewer, &near), depth);
    const bool distant = method == sc_clip_by_horizon;
    const int32_t across = distant ? SC_MIN(rect.width, rect.height) : 8 * depth;
    if (!method || sc_view_count(job->view) < (size_t)across) {
        terrain_clip_by_lines(grid, viewer, job->query, job->view);
        return SC_OK;
    }
    if (distant) return sc_clip_by_spokes(job, grid, viewer, rect, depth);
    sc_hex_wedges hexes;
    SC_TRY(sc_hex_wedges_open(&hexes, job, grid, viewer, depth));
    const sc_status status = method(job);
    sc_hex_wedges_close(&hexes, job);
    return status;
}

SC_INLINE sc_status terrain_clip(const sc_grid *grid, sc_cell viewer, const sc_query *query,
                                 sc_view *view) {
    sc_terrain_job job;
    job.outlook = sc_outlook_of(grid, viewer, query);
    job.query = query;
    job.view = view;
    job.cpu = grid->cpu;
    job.through_walls = !sc_rules[query->rule].nudged_line;
    if (!job.outlook.heights && !job.outlook.haze) return SC_OK;
    /* Walls may have left far less than the radius, which is worth finding out if that is large. */
    const sc_rect rect = query->reach < 16 ? sc_query_rect(grid, viewer, query)
                                           : sc_rect_around(sc_view_bounds(view),
                                                            (sc_rect){viewer.x, viewer.y, 1, 1});
    if (SC_UNLIKELY(sc_is_hex(grid->layout))) return terrain_clip_hexes(&job, grid, viewer, rect);
    int32_t depth = 0;
    SC_UNROLL
    for (int32_t i = 0; i < SC_WEDGES; i++) {
        job.wedges[i] = sc_wedge_of(grid, viewer, i / 2, i % 2, rect);
        depth = SC_MAX(depth, job.wedges[i].depth);
    }
    terrain_method *method = terrain_method_for(&job, grid, rect, depth);
    if (method) return method(&job);
    terrain_clip_by_lines(grid, viewer, query, view);
    return SC_OK;
}

void sc_terrain_prefetch(const sc_grid *grid, sc_cell viewer, const sc_query *query) {
    enum { FARTHEST = 24, LINE = 16 }; /* more would only queue up; numbers in a cache line */
    if (query->reach > FARTHEST) return;
    const sc_rect rect = sc_query_rect(grid, viewer, query);
    const int32_t widest = query->reach * 3 / 4;
    SC_UNROLL
    for (int32_t turned = 0; turned < 2; turned++) {
        const sc_wedge ahead = sc_wedge_of(grid, viewer, turned, false, rect);
        const int32_t behind = turned ? viewer.x - rect.x : viewer.y - rect.y;
        for (int32_t which = 0; which < SC_TERRAIN_COUNT; which++) {
            if (!ahead.layers[which]) continue;
            for (int32_t column = -widest; column <= widest + LINE; column += LINE) {
                const int32_t *middle = ahead.layers[which] + column;
                for (int32_t k = -behind; k <= ahead.depth; k++)
                    SC_PREFETCH(middle + k * ahead.stride);
            }
        }
    }
}

sc_status sc_terrain_clip(const sc_grid *grid, sc_cell viewer, const sc_query *query,
                          sc_view *view) {
    const sc_status status = terrain_clip(grid, viewer, query, view);
    if (status != SC_OK) sc_view_clear(view);
    return status;
}
