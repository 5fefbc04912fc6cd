/* One line over terrain, straight from the definition in terrain.h. Heights are measured from the
 * eye and multiplied by the line's depth, which keeps every step a whole number. */
#include "grid/terrain/wedge.h"

/* A step of a line. It lies `share` / depth of the way from `column` to the next. */
typedef struct line_step {
    int32_t number, column, share;
} line_step;

SC_INLINE line_step line_step_at(sc_wedge_line line, int32_t number) {
    if (number == 1 && line.column != line.depth) {
        return (line_step){1, -(line.column < 0), line.column + (line.column < 0) * line.depth};
    }
    /* Starting a whole depth to the left keeps the division's result rounded down. */
    const int64_t across = (int64_t)(line.column + line.depth) * number;
    return (line_step){number, (int32_t)(across / line.depth) - number,
                       (int32_t)(across % line.depth)};
}

SC_INLINE line_step line_step_after(sc_wedge_line line, line_step step) {
    const int32_t share = step.share + line.column, carry = (share >= line.depth) - (share < 0);
    return (line_step){step.number + 1, step.column + carry, share - carry * line.depth};
}

/* Two cells of a row as places in the wedge's layers. They may be the same. */
typedef struct line_pair {
    ptrdiff_t left, right;
} line_pair;

/* A hex that is off the map is dropped, even beside a wall. */
static line_pair line_hex_pair(const sc_sextant *sextant, line_step step) {
    const sc_grid *grid = sextant->grid;
    sc_cell left = sc_sextant_cell(sextant, step.column, step.number);
    sc_cell right = sc_sextant_cell(sextant, step.column + (step.share > 0), step.number);
    const uint32_t opaque = sc_sextant_opaque(sextant, step.column, step.number) & 3;
    if (opaque == 1 || !sc_grid_holds(grid, left)) left = right;
    if (opaque == 2 || !sc_grid_holds(grid, right)) right = left;
    return (line_pair){(ptrdiff_t)left.y * grid->width + left.x,
                       (ptrdiff_t)right.y * grid->width + right.x};
}

SC_INLINE line_pair line_pair_of(const sc_wedge *wedge, line_step step) {
    if (SC_UNLIKELY(wedge->sextant)) return line_hex_pair(wedge->sextant, step);
    const ptrdiff_t left = step.number * wedge->stride + step.column * wedge->beside;
    const uint32_t opaque = sc_wedge_opaque(wedge, step.column, step.number) & 3;
    const ptrdiff_t right = step.share > 0 ? left + wedge->beside : left;
    return (line_pair){opaque == 1 ? right : left, opaque == 2 ? left : right};
}

/* The nearer cell twice, or both on a tie. */
SC_INLINE line_pair line_nearer(line_pair pair, line_step step, int32_t depth) {
    return (line_pair){2 * step.share > depth ? pair.right : pair.left,
                       2 * step.share < depth ? pair.left : pair.right};
}

SC_INLINE int64_t line_ground_of(const sc_wedge *wedge, const sc_outlook *outlook, ptrdiff_t at) {
    const int32_t *ground = wedge->layers[SC_TERRAIN_GROUND];
    return (ground ? ground[at] : 0) - outlook->eye;
}

SC_INLINE int64_t line_ground(const sc_wedge *wedge, const sc_outlook *outlook, line_pair pair,
                              line_step step, int32_t depth) {
    return line_ground_of(wedge, outlook, pair.left) * (depth - step.share) +
           line_ground_of(wedge, outlook, pair.right) * step.share;
}

#define LINE_NO_COVER INT64_MIN

SC_INLINE int64_t line_cover(const sc_wedge *wedge, const sc_outlook *outlook, line_pair cells,
                             int32_t depth) {
    const int32_t *cover = wedge->layers[SC_TERRAIN_COVER];
    if (!cover || cover[cells.left] == 0 || cover[cells.right] == 0) return LINE_NO_COVER;
    return depth * SC_MIN(line_ground_of(wedge, outlook, cells.left) + cover[cells.left],
                          line_ground_of(wedge, outlook, cells.right) + cover[cells.right]);
}

/* `height` is the line's own at this step. */
SC_INLINE int32_t line_haze(const sc_wedge *wedge, const sc_outlook *outlook, line_pair cells,
                            int32_t depth, int64_t height) {
    const int32_t *haze = wedge->layers[SC_TERRAIN_HAZE];
    if (!haze) return 0;
    if (outlook->haze_height != SC_NO_LIMIT) {
        const int64_t lower = SC_MIN(line_ground_of(wedge, outlook, cells.left),
                                     line_ground_of(wedge, outlook, cells.right));
        if (height >= (lower + outlook->haze_height) * depth) return 0;
    }
    return SC_MIN(haze[cells.left], haze[cells.right]);
}

/* The far end of a line. */
typedef struct line_end {
    int64_t ground, rise; /* the heights of its ground and of itself */
    bool towers;          /* it is a wall of unlimited height, which only haze can hide */
} line_end;

SC_INLINE line_end line_end_of(const sc_wedge *wedge, const sc_outlook *outlook,
                               sc_wedge_line line) {
    const bool opaque = 1 & (SC_UNLIKELY(wedge->sextant)
                                 ? sc_sextant_opaque(wedge->sextant, line.column, line.depth)
                                 : sc_wedge_opaque(wedge, line.column, line.depth));
    const bool limited = outlook->wall_height != SC_NO_LIMIT;
    const int64_t ground = line_ground_of(
        wedge, outlook, line_pair_of(wedge, (line_step){line.depth, line.column, 0}).left);
    return (line_end){ground, ground + (opaque && limited ? outlook->wall_height : outlook->target),
                      opaque && !limited};
}

/* Whether sum * distance / depth reaches the acuity. */
SC_INLINE bool line_haze_blinds(const sc_outlook *outlook, sc_wedge_line line, int64_t sum) {
    const int64_t acuity = outlook->acuity, depth = line.depth, aside = abs(line.column);
    if (acuity == SC_NO_LIMIT || 2 * sum < acuity) return false;
    if (sum >= acuity || outlook->shape == SC_SHAPE_SQUARE) return sum >= acuity;
    if (outlook->shape == SC_SHAPE_DIAMOND) return sum * (depth + aside) >= acuity * depth;
    /* Squared, that is (sum * aside)^2 >= depth^2 * (acuity^2 - sum^2), with up to 82 bits. Where
     * doubles cannot tell the sides apart, their difference is small enough to survive wrapping. */
    const int64_t left = sum * aside, less = depth * (acuity - sum), more = depth * (acuity + sum);
    const double rough = (double)left * (double)left - (double)less * (double)more;
    if (fabs(rough) > 0x1p60) return rough > 0;
    return ((uint64_t)left * (uint64_t)left - (uint64_t)less * (uint64_t)more) >> 63 == 0;
}

SC_NOINLINE static bool line_step_is_stopped(const sc_wedge *wedge, const sc_outlook *outlook,
                                             line_step step, int32_t depth, int64_t rise) {
    const line_pair pair = line_pair_of(wedge, step);
    return line_ground(wedge, outlook, pair, step, depth) > rise * step.number ||
           line_cover(wedge, outlook, line_nearer(pair, step, depth), depth) > rise * step.number;
}

/* Whether the strips that a line passes through are clear along it. A wide line is not worth it. */
SC_INLINE bool line_is_in_the_open(const sc_wedge *wedge, sc_wedge_line line) {
    if (abs(line.column) > 128 || wedge->spoke) return false;
    const int32_t x = wedge->viewer.x, rows = line.last - line.first + 1;
    const int32_t y = wedge->viewer.y + (wedge->depth_step < 0 ? -line.last : line.first);
    uint32_t walls = 0;
    for (int32_t strip = (x + SC_MIN(line.column, 0)) & -32; strip <= x + SC_MAX(line.column, 0);
         strip += 32) {
        const uint32_t *words = sc_bitmap_word(&wedge->opaque, strip, y);
        const uint32_t columns =
            sc_bit_range(x + SC_MIN(line.column, 0) - strip, x + SC_MAX(line.column, 0) - strip);
        uint32_t any = 0;
        for (int32_t i = 0; i < rows; i++) any |= words[i];
        walls |= any & columns;
    }
    return walls == 0;
}

/* Most steps have only bare ground, which takes a few sums. The rest get the whole definition.
 * It goes backward, since a horizon is made by its latest rows. Columns are found in fixed point.
 * Over 2^16 steps the slope's rounding adds up to less than the bias, and the two together are less
 * than one part in the depth. */
SC_INLINE bool line_heights_pass(const sc_wedge *wedge, const sc_outlook *outlook,
                                 sc_wedge_line line, int64_t rise, bool open, bool covered) {
    enum { BITS = 40, BIAS = 1 << 20 };
    const int32_t *ground = wedge->layers[SC_TERRAIN_GROUND];
    const int32_t *cover = wedge->layers[SC_TERRAIN_COVER];
    /* A straight line has no second cell, which might be off the map. */
    const ptrdiff_t beside = line.column ? wedge->beside : 0, stride = wedge->stride;
    const int64_t depth = line.depth, slope = line.column * ((int64_t)1 << BITS) / depth;
    int64_t place = slope * line.last + BIAS, height = rise * line.last + outlook->eye * depth;
    ptrdiff_t row = line.last * stride;
    for (int32_t k = line.last; k >= line.first;
         k--, place -= slope, height -= rise, row -= stride) {
        const int32_t column = (int32_t)(place >> BITS);
        const int64_t share = (place & (((int64_t)1 << BITS) - 1)) * depth >> BITS;
        const ptrdiff_t at = row + column * beside;
        if ((!open && sc_wedge_opaque(wedge, column, k) & 3) ||
            (covered && cover[at] | cover[at + beside])) {
            const line_step step = {k, column, (int32_t)share};
            if (line_step_is_stopped(wedge, outlook, step, line.depth, rise)) return false;
            continue;
        }
        const bool level = covered && !ground;
        const int64_t left = level ? 0 : ground[at], right = level ? 0 : ground[at + beside];
        if (left * depth + (right - left) * share > height) return false;
    }
    return true;
}

bool sc_heights_let_pass(const sc_wedge *wedge, const sc_outlook *outlook, sc_wedge_line line) {
    const line_end end = line_end_of(wedge, outlook, line);
    if (end.towers || line.first > line.last) return true;
    if (SC_UNLIKELY(wedge->sextant)) {
        for (line_step step = line_step_at(line, line.first); step.number <= line.last;
             step = line_step_after(line, step)) {
            if (line_step_is_stopped(wedge, outlook, step, line.depth, end.rise)) return false;
        }
        return true;
    }
    if (wedge->layers[SC_TERRAIN_COVER]) {
        return line_heights_pass(wedge, outlook, line, end.rise, false, true);
    }
    if (!wedge->layers[SC_TERRAIN_GROUND]) {
        /* Over level ground a line is lowest at its first step or its last. */
        return SC_MIN(end.rise * line.first, end.rise * line.last) >= -outlook->eye * line.depth;
    }
    if (line.last - line.first >= 8 && line_is_in_the_open(wedge, line)) {
        return line_heights_pass(wedge, outlook, line, end.rise, true, false);
    }
    return line_heights_pass(wedge, outlook, line, end.rise, false, false);
}

bool sc_haze_blinds(const sc_outlook *outlook, int32_t column, int32_t depth, int64_t sum) {
    return line_haze_blinds(outlook, (sc_wedge_line){.column = column, .depth = depth}, sum);
}

bool sc_haze_lets_pass(const sc_wedge *wedge, const sc_outlook *outlook, sc_wedge_line line) {
    if (line.first > line.last) return true;
    const line_end end = line_end_of(wedge, outlook, line);
    int64_t sum = 0;
    for (line_step step = line_step_at(line, line.first);
         step.number <= line.last && sum < outlook->acuity; step = line_step_after(line, step)) {
        const line_pair cells = line_nearer(line_pair_of(wedge, step), step, line.depth);
        sum += line_haze(wedge, outlook, cells, line.depth, end.rise * step.number);
    }
    return !line_haze_blinds(outlook, line, sum);
}

/* The wedge that holds the target, and the whole line to it. */
SC_INLINE sc_wedge_line line_between(const sc_grid *grid, sc_cell viewer, sc_cell target,
                                     sc_wedge *wedge, sc_sextant *sextant) {
    if (SC_UNLIKELY(sc_is_hex(grid->layout))) {
        sc_cell to;
        *sextant = sc_sextant_toward(grid, viewer, target, &to);
        *wedge = sc_wedge_of(grid, (sc_cell){0, 0}, false, false, (sc_rect){0, 0, 0, 0});
        wedge->sextant = sextant;
        return (sc_wedge_line){to.x, to.y, 1, to.y - 1};
    }
    const int32_t dx = target.x - viewer.x, dy = target.y - viewer.y;
    const bool turned = abs(dx) > abs(dy);
    const int32_t ahead = turned ? dx : dy;
    *wedge = sc_wedge_of(grid, viewer, turned, ahead < 0, (sc_rect){viewer.x, viewer.y, 1, 1});
    /* In the other plane its steps lie side by side, and share cache lines. */
    const sc_wedge other = sc_wedge_of(grid, viewer, !turned, false, (sc_rect){0, 0, 0, 0});
    memcpy(wedge->layers, other.layers, sizeof other.layers);
    wedge->stride = wedge->depth_step;
    wedge->beside = other.stride;
    return (sc_wedge_line){turned ? dy : dx, abs(ahead), 1, abs(ahead) - 1};
}

bool sc_terrain_passes(const sc_grid *grid, sc_cell viewer, sc_cell target, const sc_query *query) {
    const sc_outlook outlook = sc_outlook_of(grid, viewer, query);
    sc_wedge wedge;
    sc_sextant sextant;
    const sc_wedge_line line = line_between(grid, viewer, target, &wedge, &sextant);
    return sc_wedge_lets_pass(&wedge, &outlook, line.column, line.depth);
}

/* The least whole number that is at least a / b, for a positive b. */
static int64_t line_divide_up(int64_t a, int64_t b) { return a / b + (a % b > 0); }

sc_terrain_report sc_terrain_trace(const sc_grid *grid, sc_cell viewer, sc_cell target,
                                   const sc_query *query) {
    const sc_outlook outlook = sc_outlook_of(grid, viewer, query);
    sc_wedge wedge;
    sc_sextant sextant;
    const sc_wedge_line line = line_between(grid, viewer, target, &wedge, &sextant);
    sc_terrain_report report = {.stop = SC_STOP_NOTHING, .steps = line.depth, .cell = target};
    if (line.depth < 2) return report;
    const line_end end = line_end_of(&wedge, &outlook, line);
    int64_t sum = 0, least_rise = end.ground;
    for (line_step step = line_step_at(line, 1); step.number < line.depth;
         step = line_step_after(line, step)) {
        const line_pair pair = line_pair_of(&wedge, step);
        const line_pair cells = line_nearer(pair, step, line.depth);
        const int64_t height = end.rise * step.number;
        const int64_t ground = line_ground(&wedge, &outlook, pair, step, line.depth);
        const int64_t cover = line_cover(&wedge, &outlook, cells, line.depth);
        sum += line_haze(&wedge, &outlook, cells, line.depth, height);
        least_rise = SC_MAX(least_rise, line_divide_up(SC_MAX(ground, cover), step.number));
        if (report.stop != SC_STOP_NOTHING) continue;
        report.stop = !end.towers && ground > height          ? SC_STOP_GROUND
                      : !end.towers && cover > height         ? SC_STOP_COVER
                      : line_haze_blinds(&outlook, line, sum) ? SC_STOP_HAZE
                                                              : SC_STOP_NOTHING;
        if (report.stop == SC_STOP_NOTHING) continue;
        report.steps = step.number;
        const ptrdiff_t column = (cells.left - step.number * wedge.stride) / wedge.beside;
        report.cell = wedge.sextant ? (sc_cell){(int32_t)(cells.left % grid->width),
                                                (int32_t)(cells.left / grid->width)}
                                    : sc_wedge_cell(&wedge, (int32_t)column, step.number);
    }
    const double measure = (double)sc_measure(outlook.shape, line.column, line.depth);
    const double distance = outlook.shape == SC_SHAPE_CIRCLE ? sqrt(measure) : measure;
    report.lowest = (double)(least_rise - end.ground) / SC_HEIGHT_UNITS;
    report.haze = (double)sum * distance / line.depth / SC_HAZE_UNITS;
    return report;
}
