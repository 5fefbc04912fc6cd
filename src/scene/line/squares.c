/* Laying out the squares, and keeping their walls in step with the records. */
#include "scene/line/squares.h"
#include "scene/tree/parts.h"
#include "scene/walls.h"

#include <string.h>

SC_SIZE_BEFORE_SPEED;

/* The tree is as quick for fewer walls, and for more it saves much memory. */
enum { SQUARES_FEWEST_WALLS = 48, SQUARES_MOST_WALLS = 1 << 17 };
enum { SQUARES_MOST_SIDE = 1024, SQUARES_MOST_LEAVES = 6 }; /* in a row; in one square */
enum { SQUARES_MOST_COPIES = 6 };                           /* of the average wall */
enum { SQUARES_WALLS_EACH = 8 };                            /* in the average square */

/* The squares of a wall, a row at a time. Lengths are in squares, from the first one. */
typedef struct squares_cover {
    sc_vec a, b;
    sc_box box;
    bool slanted; /* if not, it covers its box */
    bool strays;  /* whether a part of it is on the rim or beyond */
    int32_t first_row, last_row;
} squares_cover;

/* The first and the last of `count` rows or columns that a range meets, without the rim. */
static int32_t squares_first(double low, int32_t count) {
    return (int32_t)SC_MIN(SC_MAX(low - SC_SQUARE_DOUBT, 1), count);
}

static int32_t squares_last(double high, int32_t count) {
    return (int32_t)SC_MIN(SC_MAX(high + SC_SQUARE_DOUBT, 0), count - 2);
}

/* A wall of over 2^30 squares covers its box, since rounding could move it by more than the doubt.
 */
static squares_cover squares_cover_of(const sc_squares *squares, const sc_wall *wall) {
    const sc_vec a = sc_squares_place(squares, wall->a), b = sc_squares_place(squares, wall->b);
    const double radius = wall->radius * squares->per_side;
    const double reach = radius + 0x1p-48 * radius;
    const sc_box box = sc_wall_box(&(sc_wall){.a = a, .b = b, .radius = reach});
    const double rise = fabs(b.y - a.y);
    return (squares_cover){a,
                           b,
                           box,
                           rise > SC_SQUARE_DOUBT && rise + fabs(b.x - a.x) < 0x1p30,
                           SC_MIN(box.low.x, box.low.y) < 1 + SC_SQUARE_DOUBT ||
                               box.high.x > squares->width - 1 - SC_SQUARE_DOUBT ||
                               box.high.y > squares->height - 1 - SC_SQUARE_DOUBT,
                           squares_first(box.low.y, squares->height),
                           squares_last(box.high.y, squares->height)};
}

typedef struct squares_run {
    int32_t first, last;
} squares_run;

SC_INLINE squares_run squares_in_row(const sc_squares *squares, const squares_cover *cover,
                                     int32_t row) {
    double low = cover->box.low.x, high = cover->box.high.x;
    if (cover->slanted && cover->first_row != cover->last_row) {
        const sc_vec a = cover->a, b = cover->b;
        const double slope = (b.x - a.x) / (b.y - a.y);
        const double enter = a.x + slope * (row - SC_SQUARE_DOUBT - a.y);
        const double leave = a.x + slope * (row + 1 + SC_SQUARE_DOUBT - a.y);
        low = SC_MAX(low, SC_MIN(enter, leave));
        high = SC_MIN(high, SC_MAX(enter, leave));
    }
    return (squares_run){row * squares->width + squares_first(low, squares->width),
                         row * squares->width + squares_last(high, squares->width)};
}

/* ---- One square. Only the first of its leaves may have room, and none is empty. -------------- */

/* No line between whole numbers of usual size points at it. One that does is merely left open. */
static const sc_item squares_nowhere = {.ends = {0x1.921fb6p50f, 0x1.5bf0a8p49f, 0, 0}};

static void squares_clear_leaf(sc_squares *squares, uint32_t index, uint32_t next) {
    sc_leaf *leaf = &squares->leaves[index];
    *leaf = (sc_leaf){.size = (float)squares->side};
    for (uint32_t lane = 0; lane < SC_LEAF_SIZE; lane++) {
        leaf->ends[SC_MIDDLE_X][lane] = squares_nowhere.ends[SC_MIDDLE_X];
        leaf->ends[SC_MIDDLE_Y][lane] = squares_nowhere.ends[SC_MIDDLE_Y];
    }
    squares->links[index] = (sc_link){next, leaf->size};
}

static void squares_set(sc_squares *squares, uint32_t index, uint32_t lane, const sc_item *item,
                        float size) {
    sc_leaf *leaf = &squares->leaves[index];
    sc_leaf_set(leaf, lane, item);
    leaf->size = SC_MAX(leaf->size, size);
    squares->links[index].size = sc_odd_lanes(leaf) ? HUGE_VALF : leaf->size;
}

static void squares_pop_leaf(sc_squares *squares, uint32_t *head) {
    const uint32_t next = squares->links[*head].next;
    squares->links[*head].next = squares->first_spare;
    squares->first_spare = *head;
    *head = next;
}

/* Returns false if the square must be closed instead. */
static bool squares_push_leaf(sc_squares *squares, uint32_t *head) {
    uint32_t length = 0, fresh = squares->first_spare;
    for (uint32_t at = *head; at; at = squares->links[at].next) length++;
    if (length == SQUARES_MOST_LEAVES || (!fresh && squares->used == squares->capacity))
        return false;
    if (fresh) {
        squares->first_spare = squares->links[fresh].next;
    } else {
        fresh = squares->used++;
    }
    squares_clear_leaf(squares, fresh, *head);
    *head = fresh;
    return true;
}

static void squares_put(sc_squares *squares, uint32_t *head, const sc_item *item, float size) {
    if (*head == SC_SQUARE_CROWDED) return;
    if (squares->leaves[*head].count % SC_LEAF_SIZE == 0 && !squares_push_leaf(squares, head)) {
        while (*head) squares_pop_leaf(squares, head);
        *head = SC_SQUARE_CROWDED;
        squares->wear += SC_LEAF_SIZE;
        return;
    }
    squares_set(squares, *head, squares->leaves[*head].count++, item, size);
}

/* The square's newest wall takes the lane. */
static void squares_take(sc_squares *squares, uint32_t *head, const sc_item *item) {
    if (*head == SC_SQUARE_CROWDED) return;
    sc_leaf *first = &squares->leaves[*head];
    for (uint32_t at = *head; at; at = squares->links[at].next) {
        sc_leaf *leaf = &squares->leaves[at];
        for (uint32_t lane = 0; lane < leaf->count; lane++) {
            if (leaf->records[lane] != item->record || leaf->edges[lane] != item->edge) continue;
            const sc_item newest = sc_leaf_item(first, --first->count);
            squares_set(squares, at, lane, &newest, first->size);
            squares_set(squares, *head, first->count, &squares_nowhere, 0);
            if (first->count == 0) squares_pop_leaf(squares, head);
            return;
        }
    }
}

/* ---- Records --------------------------------------------------------------------------------- */

/* Fills in an item as the squares keep it. */
static void squares_read(const sc_scene *scene, sc_item *item) {
    sc_tree_read(&scene->tree, scene->squares.origin, item, 1);
    for (int axis = 0; axis < 2; axis++) {
        const float a = item->ends[SC_AX + axis], b = item->ends[SC_BX + axis];
        item->ends[SC_MIDDLE_X + axis] = (a + b) / 2;
        item->ends[SC_HALF_X + axis] = (b - a) / 2;
    }
    if (item->layers == 0) memcpy(item->ends, squares_nowhere.ends, sizeof item->ends);
}

/* `change` is 1 to add the record's walls, or -1 to remove them. */
static void squares_follow(sc_scene *scene, uint32_t record, int32_t change) {
    sc_squares *squares = &scene->squares;
    if (squares->width == 0) return;
    const uint32_t walls = sc_record_walls(sc_scene_record(scene, record));
    for (uint32_t edge = 0; edge < walls; edge++) {
        const sc_wall wall = sc_scene_wall(scene, record, edge);
        const squares_cover cover = squares_cover_of(squares, &wall);
        sc_item item = {.record = record, .edge = edge};
        if (change > 0) squares_read(scene, &item);
        /* The wall's box and the square, with room for the doubt and for rounding. */
        const sc_vec extent = sc_vec_from(cover.box.low, cover.box.high);
        const float size = (float)((extent.x + extent.y + 3) * 1.001 * squares->side) + 0x1p-30f;
        squares->strays += cover.strays ? change : 0;
        squares->wear += cover.strays ? change : 0;
        for (int32_t row = cover.first_row; row <= cover.last_row; row++) {
            const squares_run run = squares_in_row(squares, &cover, row);
            for (int32_t at = run.first; at <= run.last; at++) {
                if (change > 0) {
                    squares_put(squares, squares->heads + at, &item, size);
                } else {
                    squares_take(squares, squares->heads + at, &item);
                }
            }
        }
    }
}

void sc_squares_add(sc_scene *scene, uint32_t record) { squares_follow(scene, record, 1); }

void sc_squares_remove(sc_scene *scene, uint32_t record) { squares_follow(scene, record, -1); }

static bool squares_is_rim(const sc_squares *squares, int32_t x, int32_t y) {
    return x == 0 || y == 0 || x == squares->width - 1 || y == squares->height - 1;
}

/* Crowded squares stay so. */
void sc_squares_refill(sc_scene *scene) {
    sc_squares *squares = &scene->squares;
    if (squares->width == 0) return;
    uint32_t *head = squares->heads;
    for (int32_t y = 0; y < squares->height; y++) {
        for (int32_t x = 0; x < squares->width; x++, head++) {
            if (*head != SC_SQUARE_CROWDED) *head = SC_SQUARE_EMPTY;
            if (squares_is_rim(squares, x, y)) *head = SC_SQUARE_RIM;
        }
    }
    for (uint32_t leaf = 0; leaf < SC_SQUARE_FIRST_LEAF; leaf++)
        squares_clear_leaf(squares, leaf, leaf);
    squares->used = SC_SQUARE_FIRST_LEAF;
    squares->first_spare = 0;
    squares->strays = 0;
    for (uint32_t record = 0; record < scene->slots.count; record++) {
        if (sc_scene_record(scene, record)->count != 0) sc_squares_add(scene, record);
    }
    squares->wear = 0;
}

/* ---- Laying out ------------------------------------------------------------------------------ */

bool sc_squares_are_worn(const sc_squares *squares, size_t walls) {
    const size_t before = squares->walls;
    return walls > before + before / 2 + 16 || walls < before / 4 ||
           squares->wear > (int64_t)before / 8 + 8;
}

/* The part of the bounds that has most walls, so that far ones do not stretch the squares. */
static sc_box squares_region(sc_frame frame, sc_box bounds) {
    const sc_vec at = frame.origin;
    const double near = 2 * frame.spread, far = 8 * frame.spread;
    return (sc_box){{bounds.low.x < at.x - far ? at.x - near : bounds.low.x,
                     bounds.low.y < at.y - far ? at.y - near : bounds.low.y},
                    {bounds.high.x > at.x + far ? at.x + near : bounds.high.x,
                     bounds.high.y > at.y + far ? at.y + near : bounds.high.y}};
}

/* Leaves the width at 0 if doubles are too coarse there, or a line in range could end at a point
 * that is not valid. Half a square lies between the region and the rim, so that walls at its edge
 * may move a little. */
static void squares_measure(sc_squares *squares, sc_box region) {
    const sc_vec extent = sc_vec_from(region.low, region.high);
    if (!(extent.x >= 0 && extent.y >= 0)) return;
    const double share = SQUARES_WALLS_EACH / (double)squares->walls;
    const double least = SC_MAX(extent.x, extent.y) * SC_MAX(share, 1.0 / SQUARES_MOST_SIDE);
    const double side = SC_MAX(sqrt(extent.x * extent.y * share), least);
    const double magnitude = fabs(region.low.x) + fabs(region.low.y);
    if (side <= 0x1p-26 * (magnitude + 1) || magnitude + 0x1p15 * side > SC_MAX_COORDINATE) return;
    squares->origin = (sc_vec){region.low.x + extent.x / 2, region.low.y + extent.y / 2};
    squares->corner = (sc_vec){region.low.x - 1.5 * side, region.low.y - 1.5 * side};
    squares->side = side;
    squares->per_side = 1 / side;
    squares->width = (int32_t)(extent.x / side) + 4;
    squares->height = (int32_t)(extent.y / side) + 4;
}

static size_t squares_count(const sc_squares *squares) {
    return (size_t)squares->width * (size_t)squares->height;
}

/* Marks the crowded squares in `counts`, and returns how many leaves the others need. That is 0 if
 * the squares would not pay: the walls are long, or many are crowded or are not plain. */
static uint32_t squares_survey(const sc_scene *scene, const sc_squares *squares, uint32_t *counts) {
    memset(counts, 0, squares_count(squares) * sizeof *counts);
    size_t copies = 0, kept = 0, odd = 0;
    for (uint32_t index = 0; index < scene->slots.count; index++) {
        const sc_record *record = sc_scene_record(scene, index);
        for (uint32_t edge = 0; record->count != 0 && edge < sc_record_walls(record); edge++) {
            const sc_wall wall = sc_scene_wall(scene, index, edge);
            const squares_cover cover = squares_cover_of(squares, &wall);
            for (int32_t row = cover.first_row; row <= cover.last_row; row++) {
                const squares_run run = squares_in_row(squares, &cover, row);
                for (int32_t at = run.first; at <= run.last; at++, copies++) counts[at]++;
            }
            odd += wall.kind == SC_OBSTACLE_CIRCLE || wall.one_sided || record->partial;
            if (copies > SQUARES_MOST_COPIES * squares->walls || odd > squares->walls / 4) return 0;
        }
    }
    uint32_t leaves = 0;
    for (uint32_t *count = counts; count < counts + squares_count(squares); count++) {
        const bool crowded = *count > SQUARES_MOST_LEAVES * SC_LEAF_SIZE;
        leaves += crowded ? 0 : sc_leaves_for(*count);
        kept += crowded ? 0 : *count;
        *count = crowded ? SC_SQUARE_CROWDED : SC_SQUARE_EMPTY;
    }
    return 2 * kept < copies ? 0 : leaves;
}

/* In cache lines, with one more for their alignment. */
static size_t squares_memory(const sc_squares *squares) {
    const size_t words = 2 * (size_t)squares->capacity + squares_count(squares);
    return squares->capacity * (sizeof(sc_leaf) / 64) + words * sizeof(uint32_t) / 64 + 2;
}

/* Takes all but the memory from `like`, and its first leaves from `heads`. There is room. */
static void squares_adopt(sc_squares *squares, const sc_squares *like, const uint32_t *heads) {
    const sc_buffer memory = squares->memory;
    *squares = *like;
    squares->memory = memory;
    if (squares->width == 0) return;
    squares->leaves = sc_cache_aligned(memory.data);
    squares->links = (sc_link *)(squares->leaves + squares->capacity);
    squares->heads = (uint32_t *)(squares->links + squares->capacity);
    memcpy(squares->heads, heads, squares_count(squares) * sizeof *heads);
}

sc_status sc_squares_lay_out(sc_scene *scene, sc_box bounds, size_t walls) {
    const sc_allocator *allocator = &scene->allocator;
    sc_squares plan = {.walls = walls};
    if (walls >= SQUARES_FEWEST_WALLS && walls <= SQUARES_MOST_WALLS) {
        squares_measure(&plan, squares_region(scene->tree.frame, bounds));
    }
    sc_buffer counts = {0}, memory = {0};
    SC_TRY(sc_buffer_reserve(&counts, allocator, squares_count(&plan), sizeof(uint32_t)));
    const uint32_t leaves = counts.data ? squares_survey(scene, &plan, counts.data) : 0;
    plan.capacity = leaves + leaves / 4 + 16;
    if (leaves == 0) plan = (sc_squares){.walls = walls};
    const sc_status status =
        leaves ? sc_buffer_grow(&memory, allocator, squares_memory(&plan), 64) : SC_OK;
    if (status == SC_OK) {
        sc_squares_release(scene);
        scene->squares.memory = memory;
        squares_adopt(&scene->squares, &plan, counts.data);
        sc_squares_refill(scene);
    }
    sc_buffer_release(&counts, allocator);
    return status;
}

void sc_squares_release(sc_scene *scene) {
    sc_buffer_release(&scene->squares.memory, &scene->allocator);
    scene->squares = (sc_squares){0};
}

/* ---- Copies ---------------------------------------------------------------------------------- */

static void squares_copy(const sc_squares *from, sc_squares *to) {
    squares_adopt(to, from, from->heads);
    if (from->width == 0) return;
    memcpy(to->leaves, from->leaves, from->used * sizeof *to->leaves);
    memcpy(to->links, from->links, from->used * sizeof *to->links);
}

sc_status sc_squares_reserve_like(sc_scene *scene, const sc_scene *source) {
    const size_t lines = source->squares.width ? squares_memory(&source->squares) : 0;
    if (lines <= scene->squares.memory.size / 64) return SC_OK;
    sc_squares larger = {0};
    SC_TRY(sc_buffer_grow(&larger.memory, &scene->allocator, lines, 64));
    squares_copy(&scene->squares, &larger);
    sc_squares_release(scene);
    scene->squares = larger;
    return SC_OK;
}

void sc_squares_copy(const sc_scene *source, sc_scene *scene) {
    squares_copy(&source->squares, &scene->squares);
}
