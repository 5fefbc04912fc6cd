/* Clear lines: the tiles, the squares and the tree each give a quick verdict or leave the line
 * open, and the exact tests settle what is left. */
#include "base/simd/vector_real.h"
#include "grid/storage/grid.h"
#include "scene/line/sight.h"
#include "scene/line/trace.h"
#include "scene/checks.h"
#include "scene/tiles.h"
#include "scene/line/square_walk.h"

#include <stdlib.h>

enum { TILE_BITS = 15, TILE_SLOPE_BITS = 30, TILE_LANE_BITS = 24, TILE_DOUBT = 1 << 5 };
#define TILE_ONE ((int64_t)1 << TILE_BITS)

/* Leaves in a round. */
#define SIGHT_ROUND (SC_LANES < 8 ? 1 : 4)

enum { SIGHT_OFFERS = 32 };

/* A line that starts this many times the tree's spread from its origin is too far for floats. */
#define SIGHT_FAR 256

/* A verdict that is not open is also the set of bows that are blocked. */
typedef enum sight_verdict {
    SIGHT_CLEAR = 0,
    SIGHT_OPEN = 1,
    SIGHT_BLOCKED = SC_BOW_BOTH
} sight_verdict;

SC_INLINE uint64_t tile_fixed(double value, double origin, double per_tile) {
    return sc_fixed((value - origin) * per_tile, 0, TILE_ONE);
}

/* `mask` is all ones or all zeros. */
SC_INLINE void tile_swap_if(int64_t mask, int64_t *a, int64_t *b) {
    const int64_t difference = (*a ^ *b) & mask;
    *a ^= difference;
    *b ^= difference;
}

/* Whether a point, in fixed point on the grid, may be inside an opaque tile. One within
 * rounding of an edge may belong to either side. */
SC_INLINE bool tile_may_hold(const sc_grid *grid, uint64_t x, uint64_t y) {
    return ((x + 1) % TILE_ONE <= 2) | ((y + 1) % TILE_ONE <= 2) |
           sc_grid_opaque(grid, (int32_t)(x >> TILE_BITS), (int32_t)(y >> TILE_BITS));
}

typedef struct sight_line {
    const sc_scene *scene;
    const sc_filter *filter;
    sc_path path;
    uint32_t bows;             /* that are known to be blocked */
    const sc_profile *profile; /* if the scene has partial walls */
    int64_t haze[2];           /* that each bow has crossed */
} sight_line;

static void sight_add_haze(sight_line *line, uint32_t bows, int32_t haze) {
    for (uint32_t i = 0; i < 2; i++) {
        line->haze[i] += bows >> i & 1 ? haze : 0;
        line->bows |= (uint32_t)(line->haze[i] >= line->profile->acuity) << i;
    }
}

/* Most partial walls are settled by their heights, or are cleanly crossed. */
static SC_NOINLINE void sight_resolve_partial(sight_line *line, const sc_leaf *leaf, uint32_t lane,
                                              bool crossed) {
    const sc_profile *profile = line->profile;
    const sc_partial *partial = sc_scene_partial(line->scene, leaf->records[lane]);
    const int32_t haze = sc_partial_haze(partial, profile->acuity);
    const sc_counts counts = sc_partial_counts(partial, profile->eye, profile->target);
    if (haze == 0 || counts == SC_COUNTS_NOWHERE) return;
    if (crossed && partial->open_within == 0 && counts == SC_COUNTS_EVERYWHERE) {
        sight_add_haze(line, SC_BOW_BOTH, haze);
        return;
    }
    const sc_wall wall = sc_leaf_wall(line->scene, leaf, lane);
    sc_touch touches[2];
    sc_partial_touch(line->scene, &line->path, profile, &wall, touches);
    for (int32_t i = 0; i < 2; i++) sight_add_haze(line, touches[i].bows, haze);
}

static bool sight_resolve(void *context, const sc_leaf *leaf, uint32_t lanes, uint32_t crossed) {
    sight_line *line = context;
    for (; lanes && line->bows != SC_BOW_BOTH; lanes &= lanes - 1) {
        const uint32_t lane = (uint32_t)sc_lowest_bit(lanes);
        if (!sc_leaf_heeds(line->scene, leaf, lane, line->filter)) continue;
        if (SC_UNLIKELY(leaf->partial >> lane & 1)) {
            sight_resolve_partial(line, leaf, lane, crossed >> lane & 1);
            continue;
        }
        if (crossed >> lane & 1) {
            line->bows = SC_BOW_BOTH;
            break;
        }
        const sc_wall wall = sc_leaf_wall(line->scene, leaf, lane);
        line->bows |= sc_wall_touch(line->scene, &line->path, &wall).bows;
    }
    return line->bows == SC_BOW_BOTH;
}

/* The walls that squares have offered to a line. Haze must not count twice. */
typedef struct sight_offers {
    uint32_t count;
    uint64_t walls[SIGHT_OFFERS];
} sight_offers;

/* Takes the partial walls that were offered before out of `lanes`. Returns false if there are too
 * many. */
static bool sight_drop_repeats(sight_offers *offers, const sc_leaf *leaf, uint32_t *lanes) {
    for (uint32_t partial = *lanes & leaf->partial; partial; partial &= partial - 1) {
        const int32_t lane = sc_lowest_bit(partial);
        const uint64_t wall = (uint64_t)leaf->records[lane] << 32 | leaf->edges[lane];
        if (offers->count == SIGHT_OFFERS) return false;
        for (uint32_t i = 0; i < offers->count; i++)
            *lanes &= ~((uint32_t)(offers->walls[i] == wall) << lane);
        offers->walls[offers->count++] = wall;
    }
    return true;
}

static bool sight_resolve_by_squares(sight_line *line);

SC_INLINE uint32_t sight_walls_along(const sc_scene *scene, sc_vec from, sc_vec to,
                                     const sc_filter *filter, const sc_profile *profile,
                                     uint32_t bows) {
    if (from.x == to.x && from.y == to.y) return 0;
    sight_line line = {scene, filter, sc_path_between(from, to), bows, profile, {0, 0}};
    if (scene->squares.width != 0) {
        if (sight_resolve_by_squares(&line)) return line.bows;
        line.haze[0] = line.haze[1] = 0;
    }
    sc_scene_traverse(scene, sc_vec_from(scene->tree.frame.origin, from), sc_vec_from(from, to), 0,
                      sc_filter_layers(filter), sight_resolve, &line);
    return line.bows;
}

static SC_NOINLINE uint32_t sight_walls_exactly(const sc_scene *scene, double from_x, double from_y,
                                                double to_x, double to_y, const sc_filter *filter,
                                                uint32_t bows) {
    const sc_vec from = {from_x, from_y}, to = {to_x, to_y};
    if (scene->partial_count == 0) return sight_walls_along(scene, from, to, filter, NULL, bows);
    const sc_profile profile = sc_profile_between(scene, from, to, filter);
    return sight_walls_along(scene, from, to, filter, &profile, bows);
}

static SC_NOINLINE uint32_t sight_tiles_exactly(const sc_scene *scene, double from_x, double from_y,
                                                double to_x, double to_y, const sc_filter *filter) {
    if (from_x == to_x && from_y == to_y) return 0;
    const sc_path path = sc_path_between((sc_vec){from_x, from_y}, (sc_vec){to_x, to_y});
    sc_tile_stop stop;
    const bool left = sc_tiles_walk(scene, &path, filter, 1, &stop);
    const bool right = stop.tied ? sc_tiles_walk(scene, &path, filter, -1, &stop) : left;
    return (left ? SC_BOW_LEFT : 0u) | (right ? SC_BOW_RIGHT : 0u);
}

/* The arguments of sc_scene_traverse, with `start` measured from the current node's origin. */
typedef struct traverse_job {
    const sc_scene *scene;
    sc_vec start, way;
    double slack;
    uint32_t layers;
    sc_lanes_visitor *visit;
    void *context;
} traverse_job;

static bool traverse_foreign(const traverse_job *job, const sc_node *node, uint32_t slots);
static sc_status sight_clear_slowly(const sc_scene *scene, double from_x, double from_y,
                                    double to_x, double to_y, bool touches, bool *clear);

#define SC_KERNEL "scene/line/sight_kernel.h"
#include "base/simd/each_cpu.h"

static bool sight_resolve_by_squares(sight_line *line) {
    return SC_DISPATCH(line->scene->cpu, squares_resolve)(line);
}

/* A far line is followed both ways from its point nearest the origin, where floats are finest.
 * That may offer a wall twice, which haze does not allow. */
static bool traverse_node(const traverse_job *job, const sc_node *node) {
    const sc_vec start = job->start, way = job->way;
    const double magnitude = fabs(start.x) + fabs(start.y), square = way.x * way.x + way.y * way.y;
    if (SC_LIKELY(magnitude <= SIGHT_FAR * node->frame.spread) || square == 0 ||
        job->scene->partial_count > 0) {
        return SC_DISPATCH(job->scene->cpu, traverse)(job, node);
    }
    const double foot = -(start.x * way.x + start.y * way.y) / square;
    const double share = SC_MIN(SC_MAX(foot, 0), 1), parts[2] = {-share, 1 - share};
    traverse_job part = *job;
    part.start = (sc_vec){start.x + share * way.x, start.y + share * way.y};
    part.slack += 0x1p-49 * magnitude;
    for (int i = 0; i < 2; i++) {
        part.way = (sc_vec){parts[i] * way.x, parts[i] * way.y};
        if (parts[i] != 0 && SC_DISPATCH(job->scene->cpu, traverse)(&part, node)) return true;
    }
    return false;
}

/* Traverses children that have origins of their own. Calls nest at most SC_TREE_DEPTH deep. */
static SC_NOINLINE bool traverse_foreign(const traverse_job *job, const sc_node *node,
                                         uint32_t slots) {
    for (; slots; slots &= slots - 1) {
        const sc_node *child =
            sc_tree_node(&job->scene->tree, node->children[sc_lowest_bit(slots)]);
        const sc_vec shift = {child->frame.origin.x - node->frame.origin.x,
                              child->frame.origin.y - node->frame.origin.y};
        traverse_job shifted = *job;
        shifted.start = (sc_vec){job->start.x - shift.x, job->start.y - shift.y};
        shifted.slack +=
            0x1p-51 * (fabs(job->start.x) + fabs(job->start.y) + fabs(shift.x) + fabs(shift.y));
        if (traverse_node(&shifted, child)) return true;
    }
    return false;
}

bool sc_scene_traverse(const sc_scene *scene, sc_vec start, sc_vec way, double slack,
                       uint32_t layers, sc_lanes_visitor *visit, void *context) {
    return traverse_node(&(traverse_job){scene, start, way, slack, layers, visit, context},
                         sc_tree_node(&scene->tree, 0));
}

SC_INLINE uint32_t sight_tree(const sc_scene *scene, sc_vec from, sc_vec to,
                              const sc_filter *filter, uint32_t bows) {
    return SC_DISPATCH(scene->cpu, tree_bows)(scene, from.x, from.y, to.x, to.y, filter, bows);
}

/* Adds to `bows` those that the obstacles block. There is at least one obstacle. */
SC_INLINE uint32_t sight_walls(const sc_scene *scene, sc_vec from, sc_vec to,
                               const sc_filter *filter, uint32_t bows) {
    if (scene->squares.width == 0) return sight_tree(scene, from, to, filter, bows);
    return SC_DISPATCH(scene->cpu, squares_bows)(scene, from.x, from.y, to.x, to.y, filter, bows);
}

uint32_t sc_scene_bows_blocked(const sc_scene *scene, sc_vec from, sc_vec to,
                               const sc_filter *filter) {
    return sc_tree_is_empty(&scene->tree) ? 0 : sight_walls(scene, from, to, filter, 0);
}

SC_INLINE uint32_t sight_tiles(const sc_scene *scene, sc_vec from, sc_vec to,
                               const sc_filter *filter) {
    return SC_DISPATCH(scene->cpu, tiles_bows)(scene, from.x, from.y, to.x, to.y, filter);
}

bool sc_scene_clear_along(const sc_scene *scene, sc_vec from, sc_vec to, const sc_filter *filter,
                          const sc_profile *profile) {
    const uint32_t bows = sc_scene_grid(scene, filter) ? sight_tiles(scene, from, to, filter) : 0;
    return bows != SC_BOW_BOTH &&
           (sc_tree_is_empty(&scene->tree) ||
            sight_walls_along(scene, from, to, filter, profile, bows) != SC_BOW_BOTH);
}

static SC_NOINLINE bool sight_clear_over_terrain(const sc_scene *scene, double from_x,
                                                 double from_y, double to_x, double to_y,
                                                 const sc_filter *filter) {
    const sc_vec from = {from_x, from_y}, to = {to_x, to_y};
    const sc_profile profile = sc_profile_between(scene, from, to, filter);
    return sc_scene_clear_along(scene, from, to, filter, &profile) &&
           sc_scene_terrain_passes(scene, from, to, filter);
}

/* Tiles alone, or walls alone, are one call with nothing to keep across it. */
SC_INLINE bool sight_clear(const sc_scene *scene, sc_vec from, sc_vec to, const sc_filter *filter) {
    if (!sc_scene_grid(scene, filter))
        return sc_scene_bows_blocked(scene, from, to, filter) != SC_BOW_BOTH;
    if (SC_UNLIKELY(scene->tiles.grid->terrain.present)) {
        return sight_clear_over_terrain(scene, from.x, from.y, to.x, to.y, filter);
    }
    if (sc_tree_is_empty(&scene->tree)) return sight_tiles(scene, from, to, filter) != SC_BOW_BOTH;
    const uint32_t bows = sight_tiles(scene, from, to, filter);
    return bows != SC_BOW_BOTH && sight_walls(scene, from, to, filter, bows) != SC_BOW_BOTH;
}

static SC_NOINLINE bool sight_clear_between(const sc_scene *scene, double from_x, double from_y,
                                            double to_x, double to_y, const sc_filter *filter) {
    return sight_clear(scene, (sc_vec){from_x, from_y}, (sc_vec){to_x, to_y}, filter);
}

/* This and sc_clear only hand the numbers on. Otherwise GCC joins each point through memory, which
 * stalls. */
bool sc_scene_clear(const sc_scene *scene, sc_vec from, sc_vec to, const sc_filter *filter) {
    return sight_clear_between(scene, from.x, from.y, to.x, to.y, filter);
}

sc_filter sc_filter_defaults(void) {
    return (sc_filter){.layers = SC_ALL_LAYERS, .eye_height = 1, .target_height = 1, .acuity = 1};
}

/* The rest of sc_clear, for a line that the squares have left open, since it `touches` a wall or
 * they do not reach. */
static SC_NOINLINE sc_status sight_clear_slowly(const sc_scene *scene, double from_x, double from_y,
                                                double to_x, double to_y, bool touches,
                                                bool *clear) {
    sc_vec from = {from_x, from_y}, to = {to_x, to_y};
    *clear = false;
    SC_TRY(sc_point_check(&from));
    SC_TRY(sc_point_check(&to));
    *clear = (touches ? sight_walls_exactly(scene, from.x, from.y, to.x, to.y, NULL, 0)
                      : sight_tree(scene, from, to, NULL, 0)) != SC_BOW_BOTH;
    return SC_OK;
}

static SC_NOINLINE sc_status sight_clear_checked(const sc_scene *scene, double from_x,
                                                 double from_y, double to_x, double to_y,
                                                 const sc_filter *filter, bool *clear) {
    sc_vec from = {from_x, from_y}, to = {to_x, to_y};
    if (clear) *clear = false;
    if (!scene || !clear) return SC_ERROR_NULL;
    SC_TRY(sc_place_check(scene, &from));
    SC_TRY(sc_place_check(scene, &to));
    SC_TRY(sc_filter_check(scene, filter));
    *clear = sight_clear(scene, from, to, filter);
    return SC_OK;
}

/* The same with no filter and no snapping. */
static SC_NOINLINE sc_status sight_clear_plainly(const sc_scene *scene, double from_x,
                                                 double from_y, double to_x, double to_y,
                                                 bool *clear) {
    const sc_vec from = {from_x, from_y}, to = {to_x, to_y};
    if (SC_UNLIKELY(!sc_point_is_plain(from) || !sc_point_is_plain(to))) {
        return sight_clear_checked(scene, from_x, from_y, to_x, to_y, NULL, clear);
    }
    *clear = sight_clear(scene, from, to, NULL);
    return SC_OK;
}

sc_status sc_clear(const sc_scene *scene, sc_vec from, sc_vec to, const sc_filter *filter,
                   bool *clear) {
    if (!SIGHT_SHORTCUT || filter || !scene || !clear || scene->lattice.snaps) {
        return sight_clear_checked(scene, from.x, from.y, to.x, to.y, filter, clear);
    }
    if (scene->tiles.grid || scene->squares.width == 0) {
        return sight_clear_plainly(scene, from.x, from.y, to.x, to.y, clear);
    }
    return SC_DISPATCH(scene->cpu, squares_clear)(scene, from.x, from.y, to.x, to.y, clear);
}
