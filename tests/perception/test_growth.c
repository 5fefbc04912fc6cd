/* Crowds, far sight and many edits: the work follows what is seen, and the answers stay exact. */
#include "perception/watch/watch.h"
#include "perception/fog/fog.h"
#include "perception/light/light.h"
#include "perception/worlds.h"
#include "support/heap.h"

enum { ROOM = 8 };
typedef enum town_kind { ON_GRID, ON_HEXES, OF_TILES, OF_WALLS, TOWN_KINDS } town_kind;

/* Square rooms. In a scene each holds a crate. */
typedef struct rooms {
    sc_grid *grid;
    sc_scene *scene;
    sc_world world;
    sc_workspace *workspace;
    int32_t side;
    sc_handle crates[64];
} rooms;

static void add_wall(rooms *town, town_kind kind, sc_cell from, sc_cell way, bool doorway) {
    for (int32_t i = 0; kind != OF_WALLS && i <= ROOM; i++) {
        const sc_cell cell = {from.x + i * way.x, from.y + i * way.y};
        if (cell.x < town->side && cell.y < town->side && !(doorway && i == 2))
            CHECK_OK(sc_grid_set(town->grid, cell, true));
    }
    if (kind != OF_WALLS) return;
    const double length = ROOM - 2 * doorway;
    CHECK_OK(sc_scene_add_segment(town->scene, (sc_vec){from.x, from.y},
                                  (sc_vec){from.x + length * way.x, from.y + length * way.y}, NULL,
                                  NULL));
}

static rooms rooms_create(town_kind kind, int32_t across, double doorways, rng *random) {
    rooms town = {.workspace = new_workspace(), .side = across * ROOM + 1};
    CHECK_OK(sc_grid_create(town.side, town.side, NULL, &town.grid));
    if (kind == ON_HEXES) {
        sc_grid *squares = town.grid;
        CHECK_OK(sc_grid_copy(squares, SC_LAYOUT_ODD_R, NULL, &town.grid));
        sc_grid_destroy(squares);
    }
    CHECK_OK(sc_scene_create(NULL, &town.scene));
    const sc_tiles tiles = sc_tiles_of(town.grid);
    if (kind >= OF_TILES) CHECK_OK(sc_scene_set_tiles(town.scene, &tiles));
    town.world = kind >= OF_TILES ? sc_world_of_scene(town.scene) : sc_world_of_grid(town.grid);
    const sc_rect all = {0, 0, across + 1, across + 1};
    FOR_EACH_CELL(room, all) {
        const sc_cell at = {room.x * ROOM, room.y * ROOM};
        add_wall(&town, kind, at, (sc_cell){1, 0}, random_chance(random, doorways));
        add_wall(&town, kind, at, (sc_cell){0, 1}, random_chance(random, doorways));
        CHECK_OK(sc_scene_add_circle(town.scene, (sc_vec){at.x + 2.3, at.y + 5.6}, 0.6, NULL,
                                     &town.crates[(room.y * across + room.x) % 64]));
    }
    return town;
}

static void rooms_destroy(rooms *town) {
    sc_workspace_destroy(town->workspace);
    sc_scene_destroy(town->scene);
    sc_grid_destroy(town->grid);
}

static sc_vec random_spot(rng *random, const rooms *town) {
    const double x = random_real(random, 0, town->side);
    const sc_vec spot = {x, random_real(random, 0, town->side)};
    return random_chance(random, 0.2) ? (sc_vec){(int)spot.x, (int)spot.y} : spot;
}

static void a_scene_view_takes_the_memory_of_its_room(void) {
    rng random = {41};
    for (town_kind kind = OF_TILES; kind <= OF_WALLS; kind++) {
        rooms town = rooms_create(kind, 64, 0, &random);
        heap used = {0};
        const sc_allocator allocator = heap_allocator(&used);
        sc_view *view;
        CHECK_OK(sc_view_create(&allocator, &view));
        CHECK_OK(sc_scene_fov(town.scene, (sc_cell){260, 260}, NULL, NULL, town.workspace, view));
        CHECK(sc_view_count(view) > 40 && view->window.height < 40);
        CHECK(used.peak < 65536);
        sc_view_destroy(view);
        rooms_destroy(&town);
    }
}

static void a_far_scene_view_agrees_with_its_lines(void) {
    rng random = {42};
    sc_view *view = new_view();
    for (int round = 0; round < 12; round++) {
        rooms town = rooms_create(round % 2 ? OF_TILES : OF_WALLS, 18, round / 12.0, &random);
        const sc_rect map = sc_grid_bounds(town.grid);
        for (int i = 0; i < 900; i++)
            CHECK_OK(sc_grid_set(town.grid, random_cell(&random, map), true));
        const sc_cell viewer = random_cell(&random, map);
        CHECK_OK(sc_scene_fov(town.scene, viewer, NULL, NULL, town.workspace, view));
        FOR_EACH_CELL(cell, map) {
            bool seen;
            CHECK_OK(sc_scene_los(town.scene, viewer, cell, NULL, NULL, town.workspace, &seen));
            CHECK_EQUAL(sc_view_has(view, cell), seen);
        }
        rooms_destroy(&town);
    }
    sc_view_destroy(view);
}

static void the_log_tells_of_every_edit(void) {
    enum { EDITS = 6000 };
    static sc_log log;
    static sc_box boxes[EDITS + 1];
    rng random = {43};
    for (uint64_t now = 1; now <= EDITS; now++) {
        const double scale = now % 97 ? 1 : pow(10, random_int(&random, -60, 40));
        const double x = scale * random_real(&random, -900, 900),
                     y = random_real(&random, -900, 900);
        boxes[now] = (sc_box){{x, y}, {x + scale * (double)(now % 3), y + 1}};
        if (now == 700) boxes[now] = (sc_box){{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}};
        sc_log_add(&log, boxes[now], now);
        const uint64_t then = (uint64_t)random_int(&random, 1, (int32_t)now);
        CHECK(sc_log_meets(&log, then - 1, (sc_box){boxes[then].high, boxes[then].high}));
        CHECK(!sc_log_meets(&log, now, boxes[then]));
    }
}

static void any_number_of_edits_leave_other_rooms_alone(void) {
    rng random = {44};
    rooms town = rooms_create(OF_WALLS, 30, 0, &random);
    heap used = {0};
    const sc_allocator allocator = heap_allocator(&used);
    sc_fog *fog;
    CHECK_OK(sc_fog_create(&town.world, 1, &allocator, &fog));
    const sc_rect all = {0, 0, 30, 30};
    FOR_EACH_CELL(room, all) {
        CHECK_OK(sc_fog_add_unit(fog, (sc_cell){ROOM * room.x + 4, ROOM * room.y + 4}, NULL, NULL));
    }
    sc_handle crates[2];
    for (int i = 0; i < 2; i++)
        CHECK_OK(sc_scene_add_circle(town.scene, (sc_vec){3 + 208 * i, 3 + 208 * i}, 0.2, NULL,
                                     &crates[i]));
    CHECK_OK(sc_fog_update(fog, town.workspace));
    used.allocations = 0;
    for (int i = 0; i < 20000; i++)
        CHECK_OK(sc_scene_move_by(town.scene, crates[i % 2], (sc_vec){i % 4 < 2 ? 1 : -1, 0}));
    CHECK_OK(sc_fog_update(fog, town.workspace));
    /* A unit takes its second buffer when it is first recomputed. */
    CHECK(used.allocations >= 2 && used.allocations < 50);
    sc_fog_destroy(fog);
    rooms_destroy(&town);
}

/* Whether an eye sees a target, by the world's own test of that pair. */
static bool pair_is_seen(const rooms *town, sc_vec eye, sc_vec place, sc_target_options target) {
    const sc_filter filter = {.layers = SC_ALL_LAYERS,
                              .ignore = {target.obstacle},
                              .ignore_end_tiles = true,
                              .eye_height = 1,
                              .target_height = target.height,
                              .acuity = 1};
    bool seen = false;
    if (town->world.scene) {
        double share;
        const sc_eye all_round = sc_eye_at(eye);
        CHECK_OK(sc_sees_body(town->scene, &all_round, place, target.radius, &filter,
                              town->workspace, &share));
        return share > 0;
    }
    const sc_cell own = sc_cell_holding(place);
    const sc_rect near =
        sc_rect_overlap(sc_cells_near(own, 2 * target.radius), sc_grid_bounds(town->grid));
    FOR_EACH_CELL(cell, near) {
        const bool covered =
            sc_world_of_hexes(&town->world)
                ? sc_hex_steps(SC_LAYOUT_ODD_R, own, cell) <= target.radius
                : hypot(cell.x + 0.5 - place.x, cell.y + 0.5 - place.y) <= target.radius;
        if (seen || !(covered || (cell.x == own.x && cell.y == own.y))) continue;
        CHECK_OK(sc_los(town->grid, sc_cell_holding(eye), cell, NULL, &seen));
    }
    return seen;
}

static void confined_eyes_miss_nothing(void) {
    enum { EYES = 24, TARGETS = 300 };
    rng random = {45};
    for (int round = 0; round < 16; round++) {
        rooms town =
            rooms_create((town_kind)(round % TOWN_KINDS), round % 4 < 2 ? 20 : 9, 0.3, &random);
        sc_watch *watch;
        CHECK_OK(sc_watch_create(&town.world, NULL, &watch));
        sc_handle eyes[EYES], targets[TARGETS];
        sc_vec posts[EYES], places[TARGETS];
        sc_target_options options[TARGETS];
        for (int t = 0; t < TARGETS; t++) {
            options[t] = sc_target_defaults();
            places[t] = random_spot(&random, &town);
            if (round & 4 && t % 3 == 0) options[t].radius = 1.1;
            if (round & 8 && town.world.scene && t % 50 == 0) {
                options[t].height = 9;
                CHECK_OK(sc_scene_add_circle(town.scene, places[t], 7, NULL, &options[t].obstacle));
            }
            CHECK_OK(sc_watch_add_target(watch, places[t], &options[t], &targets[t]));
        }
        for (int e = 0; e < EYES; e++) {
            posts[e] = random_spot(&random, &town);
            CHECK_OK(sc_watch_add_eye(watch, posts[e], (sc_vec){1, 0}, NULL, &eyes[e]));
        }
        for (int frame = 0; frame < 5; frame++) {
            CHECK_OK(sc_watch_update(watch, 1, town.workspace));
            int confined = 0;
            for (int e = 0; e < EYES; e++) {
                const float range = sc_watch_eye_at(watch, (size_t)e)->confines.range;
                confined += range > 0 && range < 40;
                for (int t = 0; t < TARGETS; t++) {
                    sc_contact contact;
                    CHECK_OK(sc_watch_contact(watch, eyes[e], targets[t], &contact));
                    CHECK_EQUAL(contact.seen, pair_is_seen(&town, posts[e], places[t], options[t]));
                }
            }
            CHECK(confined > EYES / 2);
            for (int i = 0; i < 20; i++) {
                const int t = random_int(&random, 0, TARGETS - 1);
                CHECK_OK(sc_watch_move_target(watch, targets[t],
                                              places[t] = random_spot(&random, &town)));
            }
            const sc_rect gap = sc_rect_overlap(sc_cells_within(sc_cell_holding(posts[frame]), 5),
                                                sc_grid_bounds(town.grid));
            FOR_EACH_CELL(cell, gap) CHECK_OK(sc_grid_set(town.grid, cell, false));
            CHECK_OK(sc_scene_move_by(town.scene, town.crates[frame], (sc_vec){2, -2}));
        }
        sc_watch_destroy(watch);
        rooms_destroy(&town);
    }
}

static void far_pairs_agree_with_their_lines(void) {
    enum { POINTS = 400 };
    rng random = {46};
    for (int round = 0; round < 8; round++) {
        rooms town = rooms_create(round % 2 ? ON_HEXES : ON_GRID, 50, round / 7.0, &random);
        const sc_rect map = sc_grid_bounds(town.grid);
        sc_cell points[POINTS];
        for (int i = 0; i < POINTS; i++)
            points[i] = random_cell(&random, i % 2 ? map : (sc_rect){0, 0, 50, 50});
        for (int i = 0; round > 4 && i < 9000; i++)
            CHECK_OK(
                sc_grid_set_terrain(town.grid, SC_TERRAIN_GROUND, random_cell(&random, map), 3));
        const sc_pair *pairs;
        size_t count, next = 0;
        CHECK_OK(
            sc_los_pairs(town.grid, points, NULL, POINTS, NULL, town.workspace, &pairs, &count));
        for (uint32_t a = 0; a < POINTS; a++) {
            for (uint32_t b = 0; b < POINTS; b++) {
                bool seen;
                CHECK_OK(sc_los(town.grid, points[a], points[b], NULL, &seen));
                if (!seen || a == b) continue;
                CHECK(next < count && pairs[next].viewer == a && pairs[next].target == b);
                next++;
            }
        }
        CHECK_EQUAL(next, count);
        rooms_destroy(&town);
    }
}

static void a_reader_finds_wide_lights_by_their_blocks(void) {
    rng random = {47};
    rooms town = rooms_create(ON_GRID, 64, 0, &random);
    sc_lightmap *map;
    CHECK_OK(sc_lightmap_create(&town.world, NULL, &map));
    sc_light_options options = sc_light_defaults();
    for (int32_t i = 0; i < 16; i++) {
        options.radius = i % 2 ? 40 : SC_UNLIMITED;
        CHECK_OK(sc_lightmap_add_light(map, (sc_cell){32 * i + 4, 32 * i + 4}, &options, NULL));
    }
    CHECK_OK(sc_lightmap_update(map, town.workspace));
    for (int32_t i = 0; i < 16; i++) {
        const sc_light *light = sc_slots_at(&map->sources.slots, (uint32_t)i);
        CHECK(!light->next && !light->previous);
        const sc_cell wall = {32 * i + 8, 32 * i + 4}, inside = {wall.x - 1, wall.y},
                      outside = {wall.x + 1, wall.y};
        CHECK(sc_lightmap_at(map, &inside, wall).r > 0);
        CHECK(sc_lightmap_at(map, &outside, wall).r == 0);
    }
    sc_lightmap_destroy(map);
    rooms_destroy(&town);
}

enum { CROWD = 700 };

/* A watch and a fog of the same crowd. */
typedef struct heeders {
    sc_watch *watch;
    sc_fog *fog;
    sc_handle eyes[CROWD], targets[CROWD], units[CROWD];
} heeders;

/* Adds one of each, or puts new ones in the place of those that are there. */
static void heeders_put(heeders *h, const rooms *town, int i, rng random) {
    if (h->eyes[i]) {
        CHECK_OK(sc_watch_remove(h->watch, h->eyes[i]));
        CHECK_OK(sc_watch_remove(h->watch, h->targets[i]));
        CHECK_OK(sc_fog_remove(h->fog, h->units[i]));
    }
    sc_eye_options eye = sc_eye_defaults();
    sc_unit_options unit = sc_unit_defaults();
    sc_target_options target = sc_target_defaults();
    if (i % 50) eye.cones[0].radius = unit.radius = random_int(&random, 2, 12);
    eye.memory = i % 3;
    if (i % 40 == 1) target.radius = 2.5;
    const sc_vec post = random_spot(&random, town), place = random_spot(&random, town);
    CHECK_OK(sc_watch_add_eye(h->watch, post, (sc_vec){1, 0}, &eye, &h->eyes[i]));
    CHECK_OK(sc_watch_add_target(h->watch, place, &target, &h->targets[i]));
    CHECK_OK(sc_fog_add_unit(h->fog, sc_cell_holding(post), &unit, &h->units[i]));
}

/* Returns the number of events. */
static size_t check_heeders_agree(const heeders *a, const heeders *b, sc_rect map) {
    const size_t count = sc_watch_event_count(a->watch);
    CHECK_EQUAL(count, sc_watch_event_count(b->watch));
    for (size_t i = 0; i < count; i++) {
        const sc_event one = sc_watch_events(a->watch)[i], other = sc_watch_events(b->watch)[i];
        CHECK(one.eye == other.eye && one.target == other.target && one.kind == other.kind);
    }
    FOR_EACH_CELL(cell, map) CHECK_EQUAL(sc_fog_at(a->fog, 0, cell), sc_fog_at(b->fog, 0, cell));
    return count;
}

/* The twin is given its light map anew in each frame, and so looks at everyone again. */
static void a_lamp_troubles_only_those_near_it(void) {
    enum { FRAMES = 16 };
    rng random = {49};
    for (town_kind kind = 0; kind < TOWN_KINDS; kind++) {
        rooms town = rooms_create(kind, 50, 0.3, &random);
        sc_lightmap *light;
        sc_handle lamp;
        CHECK_OK(sc_lightmap_create(&town.world, NULL, &light));
        CHECK_OK(sc_lightmap_add_light(light, (sc_cell){4, 4}, NULL, &lamp));
        static heeders twins[2];
        for (heeders *h = twins; h < twins + 2; h++) {
            *h = (heeders){0};
            CHECK_OK(sc_watch_create(&town.world, NULL, &h->watch));
            CHECK_OK(sc_fog_create(&town.world, 1, NULL, &h->fog));
            for (int i = 0; i < CROWD; i++) heeders_put(h, &town, i, (rng){(uint64_t)i});
        }
        size_t events = 0;
        int narrow = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            /* The lamp goes to an eye that rests, or to one that is new or has just moved. */
            const int i = random_int(&random, 0, 3) * 100 + 7;
            const sc_vec spot = random_spot(&random, &town);
            sc_vec post;
            CHECK_OK(sc_watch_places(twins[0].watch, &twins[0].eyes[frame % 2 ? i : frame], 1,
                                     &post, NULL));
            CHECK_OK(sc_lightmap_move_light(light, lamp, sc_cell_holding(post)));
            CHECK_OK(sc_lightmap_update(light, town.workspace));
            for (heeders *h = twins; h < twins + 2; h++) {
                if (frame % 4 == 0) heeders_put(h, &town, i, random);
                if (frame % 4 == 2) {
                    CHECK_OK(sc_watch_move_eye(h->watch, h->eyes[i], spot, (sc_vec){1, 0}));
                    CHECK_OK(sc_fog_move_unit(h->fog, h->units[i], sc_cell_holding(spot)));
                    CHECK_OK(sc_watch_move_target(h->watch, h->targets[i], spot));
                }
                if (frame % 3 == 0) CHECK_OK(sc_watch_move_target(h->watch, h->targets[1], post));
                if (frame == 0 || h != twins) {
                    CHECK_OK(sc_watch_heed_light(h->watch, light, 0));
                    CHECK_OK(sc_fog_heed_light(h->fog, light, 0));
                }
                CHECK_OK(sc_watch_update(h->watch, 0.5, town.workspace));
                CHECK_OK(sc_fog_update(h->fog, town.workspace));
            }
            events += check_heeders_agree(&twins[0], &twins[1], sc_grid_bounds(town.grid));
            const sc_watch *watch = twins[0].watch;
            narrow +=
                sc_roster_count(&watch->target_roster, &watch->targets) < CROWD / 4 &&
                sc_roster_count(&watch->eye_roster, &watch->eyes) < CROWD / 2 &&
                sc_roster_count(&twins[0].fog->roster, &twins[0].fog->sources.slots) < CROWD / 2;
        }
        CHECK(events > FRAMES / 2);
        CHECK(narrow > FRAMES / 2);
        for (heeders *h = twins; h < twins + 2; h++) {
            sc_watch_destroy(h->watch);
            sc_fog_destroy(h->fog);
        }
        sc_lightmap_destroy(light);
        rooms_destroy(&town);
    }
}

static void wide_footprints_are_packed(void) {
    enum { SIDE = 700, UNITS = 20 };
    rng random = {48};
    sc_grid *grid;
    CHECK_OK(sc_grid_create(SIDE, SIDE, NULL, &grid));
    FOR_EACH_CELL(cell, sc_grid_bounds(grid)) {
        if (cell.x % 6 == 3 && cell.y % 6 == 3 && cell.x < 600)
            CHECK_OK(sc_grid_set(grid, cell, true));
    }
    sc_workspace *workspace = new_workspace();
    sc_view *expected = new_view(), *got = new_view();
    const sc_world world = sc_world_of_grid(grid);
    sc_fog *fog, *copy;
    CHECK_OK(sc_fog_create(&world, 1, NULL, &fog));
    CHECK_OK(sc_fog_create(&world, 1, NULL, &copy));
    sc_handle unit;
    CHECK_OK(sc_fog_add_unit(fog, (sc_cell){0, 0}, NULL, &unit));
    size_t bytes = 0;
    for (int i = 0; i < UNITS; i++) {
        sc_fog *used = i % 2 ? copy : fog;
        const sc_cell cell = random_cell(&random, sc_grid_bounds(grid));
        CHECK_OK(sc_fog_move_unit(used, unit, cell));
        CHECK_OK(sc_fog_update(used, workspace));
        CHECK_OK(sc_fov(grid, cell, NULL, expected));
        CHECK_OK(sc_fog_view(used, 0, SC_FOG_VISIBLE, got));
        CHECK_EQUAL(sc_view_count(got), sc_view_count(expected));
        const sc_source *source = sc_slots_at(&((const sc_sources *)used)->slots, 0);
        for (int k = 0; k < 2000; k++) {
            const sc_cell at = random_cell(&random, (sc_rect){-40, -9, SIDE + 50, SIDE + 20});
            CHECK_EQUAL(sc_footprint_bits(&source->shown, at.x, at.y),
                        sc_view_bits(expected, at.x, at.y));
        }
        bytes += sc_footprint_size(&source->shown);
        CHECK_OK(sc_fog_copy_into(used, i % 2 ? fog : copy));
    }
    CHECK(bytes < UNITS * SIDE * SIDE / 8 / 2);
    sc_fog_destroy(fog);
    sc_fog_destroy(copy);
    sc_view_destroy(expected);
    sc_view_destroy(got);
    sc_workspace_destroy(workspace);
    sc_grid_destroy(grid);
}

typedef struct reports {
    int count, stop_at;
    double done;
} reports;

static bool count_report(void *context, double done) {
    reports *heard = context;
    CHECK(done >= heard->done && done <= 1);
    heard->done = done;
    return ++heard->count != heard->stop_at;
}

static void a_few_busy_eyes_report_often_and_can_be_stopped(void) {
    enum { EYES = 40, TARGETS = 1100 };
    sc_scene *scene;
    sc_watch *watch;
    sc_workspace *workspace = new_workspace();
    CHECK_OK(sc_scene_create(NULL, &scene));
    const sc_world world = sc_world_of_scene(scene);
    CHECK_OK(sc_watch_create(&world, NULL, &watch));
    sc_target_options body = sc_target_defaults();
    body.radius = 0.3;
    sc_handle eye, target;
    for (int i = 0; i < TARGETS; i++)
        CHECK_OK(sc_watch_add_target(watch, (sc_vec){i, 9}, &body, &target));
    for (int i = 0; i < EYES; i++)
        CHECK_OK(sc_watch_add_eye(watch, (sc_vec){i, 0}, (sc_vec){1, 0}, NULL, &eye));
    reports heard = {.stop_at = 3};
    sc_workspace_set_progress(workspace, count_report, &heard);
    CHECK_EQUAL(sc_watch_update(watch, 0, workspace), SC_ERROR_CANCELLED);
    CHECK_EQUAL(watch->watcher_count, 0);
    for (int frame = 0; frame < 2; frame++) {
        heard = (reports){0};
        CHECK_OK(sc_watch_update(watch, 0, workspace));
        CHECK(heard.count >= EYES / 2 - 1 && heard.done == 1);
        CHECK_EQUAL(watch->watcher_count, EYES * TARGETS);
        CHECK_EQUAL(watch->event_count, frame == 0 ? EYES * TARGETS : 0);
        for (size_t i = 1; i < EYES; i++)
            CHECK_OK(sc_watch_move_eye(watch, sc_watch_eye_at(watch, i)->slot.handle,
                                       (sc_vec){(double)i, 1}, (sc_vec){1, 0}));
    }
    sc_watch_destroy(watch);
    sc_workspace_destroy(workspace);
    sc_scene_destroy(scene);
}

int main(void) {
    RUN(a_scene_view_takes_the_memory_of_its_room);
    RUN(a_far_scene_view_agrees_with_its_lines);
    RUN(the_log_tells_of_every_edit);
    RUN(any_number_of_edits_leave_other_rooms_alone);
    RUN(confined_eyes_miss_nothing);
    RUN(far_pairs_agree_with_their_lines);
    RUN(a_reader_finds_wide_lights_by_their_blocks);
    RUN(a_lamp_troubles_only_those_near_it);
    RUN(wide_footprints_are_packed);
    RUN(a_few_busy_eyes_report_often_and_can_be_stopped);
    return finish();
}
