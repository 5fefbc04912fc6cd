/* Terrain at any distance, at a cost that follows the cells.
 *
 * A line's *slope* is its column over its depth, and its *elevation* is its rise over its depth. A
 * row stops the lines of one slope that are below some elevation, and the *horizon* is the greatest
 * of those over the rows so far. It is piecewise linear in the slope, with pieces of any size.
 *
 *     elevation
 *         |  ____-----    upper
 *         | /\  __/\_     horizon
 *         |/__\/______    lower
 *         +-----------    slope
 *
 * So the slopes are cut into equal *bins*, each narrower than a cell, and a bin keeps two straight
 * bounds. A cell above the upper one is seen, and a cell below the lower one is hidden. The few in
 * between get the exact line, and only over the rows that can be on this bin's horizon. Near rows
 * have fewer cells, so the bins start wide and are halved on the way out.
 *
 * The bounds are floats, moved apart by more than their rounding, so they never change an answer.
 * Haze goes the same way, with bounds on its sum. Carrying the horizon outward is van Kreveld's and
 * Haverkort and Toma's idea; they keep it exactly. */
#include "grid/terrain/rows.h"

/* Places along a row are in fixed point, with this many bits after the point. */
enum { HORIZON_BITS = 20, HORIZON_CELL = 1 << HORIZON_BITS };

/* No rounding moves a bound by this share of the heights that it came from. */
#define HORIZON_ERROR 0x1p-20f

/* How many rows ahead the cache is asked for. */
enum { HORIZON_AHEAD = 4 };

/* Wider bins than this allows leave more cells in doubt than they save. */
enum { HORIZON_HALVINGS = 2 };

/* A pass may spend this many steps of lines on each bin of each row, and none starts again whose
 * bins are narrower than that, which bounds their memory. */
enum { HORIZON_STEPS = 2, HORIZON_NARROWEST = 64 };

/* Sums of haze stop here, which is past any acuity. */
enum { HORIZON_MOST_HAZE = 1 << 25 };

/* Whether haze, cover and bare ground each have their own copy of the loop along a row. */
#if defined(SC_SMALL_MODULE)
#define HORIZON_COPIES false
#else
#define HORIZON_COPIES true
#endif

/* How many rows of cover a bin remembers one by one. */
enum { HORIZON_COVERS = 4 };

/* SC_MAX_LANES bins. Bin m holds the slopes from m up to m + 1 times the bins' width. */
typedef struct horizon_bins {
    union {
        struct {
            float upper[2][SC_MAX_LANES], lower[2][SC_MAX_LANES]; /* at its two edges */
        };
        struct {
            int32_t most[SC_MAX_LANES], least[SC_MAX_LANES]; /* of the sum of haze */
            float above[SC_MAX_LANES], within[SC_MAX_LANES]; /* elevations over all, and in all */
        };
    };
    int32_t first[SC_MAX_LANES], last[SC_MAX_LANES]; /* the rows that can matter */
    /* The edge of a shadow leaves a bin in doubt for good, though few rows are to blame. These are
     * an upper bound without the cover, and the rows whose cover can matter, latest first. */
    float bare[2][SC_MAX_LANES];
    int32_t covers[HORIZON_COVERS][SC_MAX_LANES];
} horizon_bins;

/* Bounds on haze drift apart by as much as the bins are wide. So once its doubts have cost more
 * than narrower bins would, a pass starts again with those. */
typedef struct horizon_doubts {
    int64_t budget;  /* the steps that lines may yet take */
    int32_t settled; /* the rows that have been clipped, by this pass or one before */
    /* The cells of this row that wait to have their haze summed together, and over which steps. */
    uint32_t waiting;
    int32_t first, last;
} horizon_doubts;

typedef struct horizon_pass {
    const sc_terrain_job *job;
    sc_outlook outlook;
    const sc_wedge *wedge, *original; /* a kernel reads its own copy, and hands on the original */
    horizon_bins *bins;
    int32_t width;       /* of a bin, in fixed point */
    int32_t before;      /* how many bins lie before bin 0, and as many from there on */
    int32_t first, last; /* the rows that these bins serve */
    sc_cell tilt;        /* taken off the heights, for each column and depth; see horizon_tilt */
    bool cover;          /* also set for a tilt, so that the loop for bare ground has neither */
    horizon_doubts *doubts;
} horizon_pass;

/* The place among the bins of the one that holds the centre of a cell. */
SC_INLINE int32_t horizon_bin_of(const horizon_pass *pass, int32_t column, int32_t depth) {
    const int64_t width = (int64_t)pass->width * depth;
    return (int32_t)(((int64_t)column * HORIZON_CELL + pass->before * width) / width);
}

/* Whether a cell is the wedge's own, and still in the view. */
static bool horizon_is_in_view(const sc_wedge *wedge, const sc_view *view, int32_t column,
                               int32_t depth) {
    const sc_spoke *spoke = wedge->spoke;
    const sc_columns own = spoke ? spoke->rows[depth].cells : (sc_columns){-depth, depth};
    return column >= own.first && column <= own.last &&
           sc_view_has(view, spoke ? sc_sextant_cell(&spoke->sextant, column, depth)
                                   : sc_wedge_cell(wedge, column, depth));
}

/* Whether a line passes that is known to be above all ground. */
static bool horizon_covers_let_pass(const sc_wedge *wedge, const sc_outlook *outlook,
                                    sc_wedge_line line, const horizon_bins *bins, int32_t lane) {
    const int32_t first = line.first;
    for (int32_t i = 0; i < HORIZON_COVERS && bins->covers[i][lane] >= first; i++) {
        line.last = bins->covers[i][lane];
        line.first = i + 1 < HORIZON_COVERS ? line.last : first;
        if (!sc_heights_let_pass(wedge, outlook, line)) return false;
    }
    return true;
}

#define SC_KERNEL "grid/terrain/horizon_kernel.h"
#include "base/simd/each_cpu.h"

static void horizon_reset(horizon_bins *bins, bool haze, bool cover) {
    if (cover) memset(bins->covers, 0, sizeof bins->covers);
    for (int32_t i = 0; i < SC_MAX_LANES; i++) {
        if (cover) bins->bare[0][i] = bins->bare[1][i] = -0x1p40f;
        if (haze) {
            bins->most[i] = bins->least[i] = 0;
            bins->above[i] = -0x1p40f;
            bins->within[i] = 0x1p40f;
        } else {
            bins->upper[0][i] = bins->upper[1][i] = bins->lower[0][i] = bins->lower[1][i] =
                -0x1p40f;
        }
        bins->first[i] = SC_MAX_SIDE;
        bins->last[i] = 0;
    }
}

/* Gives lane i the left (0) or right (1) half of lane k's upper (1) or lower (-1) bound. */
SC_INLINE void horizon_halve_bound(float part[2][SC_MAX_LANES], uint32_t i,
                                   float whole[2][SC_MAX_LANES], uint32_t k, uint32_t half,
                                   float way) {
    const float middle = (whole[0][k] + whole[1][k]) / 2;
    const float size = fabsf(whole[0][k]) + fabsf(whole[1][k]);
    part[half][i] = whole[half][k];
    part[!half][i] = middle + size * (way * HORIZON_ERROR / 8);
}

/* Makes bin `to` the left (0) or right (1) half of bin `from`. They may be the same. */
SC_INLINE void horizon_halve_bin(horizon_bins *bins, uint32_t to, uint32_t from, uint32_t half,
                                 bool haze, bool cover) {
    horizon_bins *part = bins + to / SC_MAX_LANES;
    horizon_bins *whole = bins + from / SC_MAX_LANES;
    const uint32_t i = to % SC_MAX_LANES, k = from % SC_MAX_LANES;
    part->first[i] = whole->first[k];
    part->last[i] = whole->last[k];
    if (haze) {
        part->most[i] = whole->most[k];
        part->least[i] = whole->least[k];
        part->above[i] = whole->above[k];
        part->within[i] = whole->within[k];
        return;
    }
    horizon_halve_bound(part->upper, i, whole->upper, k, half, 1);
    horizon_halve_bound(part->lower, i, whole->lower, k, half, -1);
    if (!cover) return;
    horizon_halve_bound(part->bare, i, whole->bare, k, half, 1);
    for (int32_t n = 0; n < HORIZON_COVERS; n++) part->covers[n][i] = whole->covers[n][k];
}

/* Going from the last bin to the first, none is written before it has been read. */
static void horizon_halve(horizon_pass *pass, bool haze, bool cover) {
    const int32_t before = HORIZON_CELL / (pass->width / 2) + 1;
    const uint32_t dropped = (uint32_t)(2 * pass->before - before); /* halves, 0 or 1 */
    for (uint32_t bin = 2 * (uint32_t)before; bin-- > 0;) {
        horizon_halve_bin(pass->bins, bin, (bin + dropped) / 2, (bin + dropped) % 2, haze, cover);
    }
    pass->width /= 2;
    pass->before = before;
}

/* Lines from an eye on the ground lie in any plane that it stands on, and far lines from a higher
 * eye graze a plane that goes on and on. Rounded bounds cannot tell such ties. Taking a plane off
 * all heights changes no answer, and taking that one off leaves level ground, which hardly rounds.
 */
static sc_cell horizon_tilt(const sc_terrain_job *job, const sc_wedge *wedge) {
    const int32_t *ground = wedge->layers[SC_TERRAIN_GROUND];
    if (!ground) return (sc_cell){0, 0};
    const int32_t *ahead = ground + wedge->stride, side = wedge->left < 0 ? -1 : 1;
    const int32_t eye = job->query->gaze.eye, depth = wedge->depth;
    const int64_t foot = job->outlook.eye - eye;
    const int64_t across = side * ((int64_t)ahead[side] - *ahead), along = *ahead - foot;
    const int32_t column = wedge->spoke ? wedge->spoke->rows[depth].lines.first : 0;
    const bool goes_on =
        ground[depth * wedge->stride + column] == foot + along * depth + across * column;
    const bool fits = (llabs(across) + llabs(along)) * (depth + 32) < SC_HORIZON_RELIEF / 2;
    return fits && (eye == 0 || goes_on) ? (sc_cell){(int32_t)across, (int32_t)along}
                                         : (sc_cell){0, 0};
}

/* One pass, whose bins end up `finest` wide. It stops early if its doubts use up their budget. */
static sc_status horizon_run(horizon_pass *pass, int32_t finest, bool haze) {
    const bool cover = pass->cover;
    const size_t count = 2 * (size_t)(HORIZON_CELL / finest + 1) / SC_MAX_LANES + 1;
    sc_view *view = pass->job->view;
    SC_TRY(sc_buffer_reserve(&view->scratch, &view->allocator, count + 1, sizeof(horizon_bins)));
    pass->bins = sc_cache_aligned(view->scratch.data);
    pass->width = finest << HORIZON_HALVINGS;
    pass->before = HORIZON_CELL / pass->width + 1;
    pass->last = 0;
    for (size_t i = 0; i < count; i++) horizon_reset(&pass->bins[i], haze, cover);
    for (int32_t halvings = HORIZON_HALVINGS; halvings >= 0; halvings--) {
        pass->first = pass->last + 1;
        pass->last = pass->wedge->depth >> halvings;
        SC_DISPATCH(pass->job->cpu, horizon_clip)(pass, haze);
        if (halvings) horizon_halve(pass, haze, cover);
    }
    return SC_OK;
}

static sc_status horizon_clip_wedge(const sc_terrain_job *job, const sc_wedge *wedge, bool haze) {
    horizon_doubts doubts = {.settled = 0};
    horizon_pass pass = {.job = job,
                         .outlook = job->outlook,
                         .wedge = wedge,
                         .original = wedge,
                         .tilt = horizon_tilt(job, wedge),
                         .doubts = &doubts};
    pass.cover = !haze && (wedge->layers[SC_TERRAIN_COVER] || pass.tilt.x || pass.tilt.y);
    const int64_t width = wedge->spoke ? wedge->stride : wedge->right - wedge->left + 1;
    const int64_t cells = wedge->depth * SC_MIN(width, wedge->depth);
    for (int32_t split = 1; doubts.settled < wedge->depth; split *= 4) {
        const int32_t finest = (HORIZON_CELL - 1) / wedge->depth / split;
        doubts.budget = finest < HORIZON_NARROWEST ? INT64_MAX : HORIZON_STEPS * cells * split;
        SC_TRY(horizon_run(&pass, finest, haze));
    }
    return SC_OK;
}

sc_status sc_clip_by_horizon(const sc_terrain_job *job) {
    for (const sc_wedge *wedge = job->wedges; wedge < job->wedges + SC_WEDGES; wedge++) {
        if (wedge->depth < 2) continue;
        if (job->outlook.heights) SC_TRY(horizon_clip_wedge(job, wedge, false));
        if (job->outlook.haze) SC_TRY(horizon_clip_wedge(job, wedge, true));
    }
    return SC_OK;
}
