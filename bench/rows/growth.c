/* Whether cost follows what is seen. Each row does one thing with default options in a town of
 * small rooms, and its peer is the same in a smaller town, or with fewer edits or a shorter radius.
 */
#include "bench.h"

#include <stdlib.h>

enum { ROOM = 8, MOST_CRATES = 1 << 14 };
enum { ON_GRID, OF_TILES, OF_WALLS, KIND = 3, BODIES = 4, DOOR = 8, FOG = 16 };

typedef struct town {
    int32_t across;
    size_t count; /* of rooms */
    sc_grid *grid;
    sc_scene *scene;
    sc_world world;
    sc_workspace *workspace;
    sc_view *view;
    sc_cell *cells;    /* one in each room */
    sc_vec *places[2]; /* two in each room */
    sc_handle *handles[2];
    sc_watch *watch;
    sc_fog *fog;
    sc_lightmap *lights;
    sc_handle lamp;
    sc_handle crates[MOST_CRATES];
    size_t crate_count;
    bool turn;
} town;

/* Each room has a crate. Doorways do not line up, and the town has an outer wall. */
static void add_room(town *t, int kind, sc_cell room) {
    const sc_cell at = {room.x * ROOM, room.y * ROOM};
    for (int down = 0; down < 2; down++) {
        const int32_t line = down ? room.x : room.y;
        if ((down ? room.y : room.x) == t->across) continue;
        const int32_t gap =
            line % t->across == 0 ? ROOM + 1 : 1 + line * line % 7 % 3 * 2 + line % 2;
        for (int32_t i = 0; kind != OF_WALLS && i <= ROOM; i++) {
            BENCH_OK(sc_grid_set(t->grid, (sc_cell){at.x + i * !down, at.y + i * down}, i != gap));
        }
        const int32_t marks[4] = {0, gap < ROOM ? gap : 3, gap < ROOM ? gap + 1 : 3, ROOM};
        sc_vec ends[4];
        for (int i = 0; i < 4; i++)
            ends[i] = (sc_vec){at.x + marks[i] * !down, at.y + marks[i] * down};
        if (kind == OF_WALLS) BENCH_OK(sc_scene_add_segments(t->scene, ends, 2, NULL, NULL));
    }
    const sc_vec crate[4] = {{at.x + 2.2, at.y + 5.1},
                             {at.x + 3.1, at.y + 5.1},
                             {at.x + 3.1, at.y + 6.2},
                             {at.x + 2.2, at.y + 6.2}};
    if (kind != ON_GRID) BENCH_OK(sc_scene_add_polygon(t->scene, crate, 4, NULL, NULL));
}

static town *town_create(const bench_map *map, int kind, int32_t across) {
    town *t = bench_allocate(1, sizeof *t);
    t->across = across;
    t->count = (size_t)across * (size_t)across;
    BENCH_OK(sc_grid_create(across * ROOM + 1, across * ROOM + 1, NULL, &t->grid));
    BENCH_OK(sc_grid_set_cpu(t->grid, map->cpu));
    BENCH_OK(sc_scene_create(NULL, &t->scene));
    BENCH_OK(sc_scene_set_cpu(t->scene, map->cpu));
    BENCH_OK(sc_workspace_create(NULL, &t->workspace));
    BENCH_OK(sc_view_create(NULL, &t->view));
    const sc_tiles tiles = sc_tiles_of(t->grid);
    BENCH_OK(sc_scene_set_tiles(t->scene, &tiles));
    t->world = kind == ON_GRID ? sc_world_of_grid(t->grid) : sc_world_of_scene(t->scene);
    for (int32_t y = 0; y <= across; y++) {
        for (int32_t x = 0; x <= across; x++) add_room(t, kind, (sc_cell){x, y});
    }
    t->cells = bench_allocate(t->count, sizeof *t->cells);
    for (int k = 0; k < 2; k++) {
        t->places[k] = bench_allocate(t->count, sizeof(sc_vec));
        t->handles[k] = bench_allocate(t->count, sizeof(sc_handle));
        for (int32_t i = 0; i < across * across; i++) {
            t->cells[i] = (sc_cell){i % across * ROOM + 4 + i % 3, i / across * ROOM + 1 + i % 5};
            t->places[k][i] = (sc_vec){t->cells[i].x + 0.4, t->cells[i].y + 0.3 + k};
        }
    }
    return t;
}

static void town_destroy(town *t) {
    sc_watch_destroy(t->watch);
    sc_fog_destroy(t->fog);
    sc_lightmap_destroy(t->lights);
    sc_view_destroy(t->view);
    sc_workspace_destroy(t->workspace);
    sc_scene_destroy(t->scene);
    sc_grid_destroy(t->grid);
    for (int k = 0; k < 2; k++) {
        free(t->places[k]);
        free(t->handles[k]);
    }
    free(t->cells);
    free(t);
}

static void compare(const bench_row *row, const bench_map *map, bench_work *run, size_t items,
                    double per_item, town *towns[2]) {
    bench_job job = {items, per_item, .ours = {.run = run, .context = towns[1]}};
    job.peers[0] = (bench_side){.name = "the smaller case", .run = run, .context = towns[0]};
    bench_compare(row, map, &job);
    town_destroy(towns[0]);
    town_destroy(towns[1]);
}

/* Both towns are seen from the same rooms. */
static void views(void *context, size_t begin, size_t end) {
    town *t = context;
    sc_fov_options options = sc_fov_defaults();
    options.rule = t->world.rule;
    for (size_t i = begin; i < end; i++) {
        const sc_cell viewer = {(int32_t)(i % 8 + 8) * ROOM + 5, (int32_t)(i / 8 + 8) * ROOM + 3};
        BENCH_OK(t->world.scene ? sc_scene_fov(t->scene, viewer, NULL, NULL, t->workspace, t->view)
                                : sc_fov(t->grid, viewer, &options, t->view));
    }
}

static void measure_views(const bench_row *row, const bench_map *map) {
    town *towns[2] = {town_create(map, row->variant, 25), town_create(map, row->variant, 255)};
    towns[0]->world.rule = towns[1]->world.rule = (sc_rule)row->size;
    compare(row, map, views, 64, 1, towns);
}

static void crate_frames(void *context, size_t begin, size_t end) {
    town *t = context;
    for (size_t frame = begin; frame < end; frame++) {
        t->turn = !t->turn;
        for (size_t i = 0; i < t->crate_count; i++)
            BENCH_OK(sc_scene_move_by(t->scene, t->crates[i],
                                      (sc_vec){t->turn ? 0.03125 : -0.03125, 0}));
        BENCH_OK(sc_fog_update(t->fog, t->workspace));
    }
}

static void measure_crates(const bench_row *row, const bench_map *map) {
    town *towns[2];
    for (int k = 0; k < 2; k++) {
        town *t = towns[k] = town_create(map, OF_TILES, 32);
        for (; t->crate_count < (size_t)row->size * (size_t)(k + 1) / 2; t->crate_count++) {
            const sc_cell at = {(int32_t)t->crate_count % 20, (int32_t)t->crate_count / 20};
            BENCH_OK(sc_scene_add_circle(
                t->scene, (sc_vec){129.5 + at.x * 0.1, 129.5 + at.y * 40 / row->size}, 0.05, NULL,
                &t->crates[t->crate_count]));
        }
        BENCH_OK(sc_fog_create(&t->world, 1, NULL, &t->fog));
        BENCH_OK(sc_fog_add_units(t->fog, t->cells, NULL, t->count, NULL, NULL));
        BENCH_OK(sc_fog_update(t->fog, t->workspace));
    }
    compare(row, map, crate_frames, 8, 1, towns);
}

/* An item is the same number of guards in both towns, and so more frames in the smaller. */
enum { MANY = 96 * 96 };

static void guard_frames(void *context, size_t begin, size_t end) {
    town *t = context;
    for (size_t i = 0; i < (end - begin) * (MANY / t->count); i++) {
        t->turn = !t->turn;
        BENCH_OK(sc_watch_move_eyes(t->watch, t->handles[0], t->places[t->turn], NULL, t->count));
        BENCH_OK(sc_watch_move_targets(t->watch, t->handles[1], t->places[t->turn], t->count));
        BENCH_OK(sc_watch_update(t->watch, 0.1, t->workspace));
    }
}

static void door_frames(void *context, size_t begin, size_t end) {
    town *t = context;
    for (size_t frame = begin; frame < end; frame++) {
        t->turn = !t->turn;
        BENCH_OK(sc_grid_set(t->grid, (sc_cell){15 * ROOM, 15 * ROOM + 7}, !t->turn));
        if (t->watch) BENCH_OK(sc_watch_update(t->watch, 0.1, t->workspace));
        if (t->fog) BENCH_OK(sc_fog_update(t->fog, t->workspace));
        if (t->lights) BENCH_OK(sc_lightmap_update(t->lights, t->workspace));
    }
}

/* The same 400 rooms around the door have a unit and a light in both towns. */
static void measure_lit_door(const bench_row *row, const bench_map *map) {
    enum { FIRST = 5, ACROSS = 20 };
    town *towns[2];
    for (int k = 0; k < 2; k++) {
        town *t = towns[k] = town_create(map, ON_GRID, k ? 255 : 25);
        t->world.rule = (sc_rule)row->size;
        sc_light_options light = sc_light_defaults();
        light.radius = SC_UNLIMITED;
        BENCH_OK(sc_fog_create(&t->world, 1, NULL, &t->fog));
        BENCH_OK(sc_lightmap_create(&t->world, NULL, &t->lights));
        for (int32_t i = 0; i < ACROSS * ACROSS; i++) {
            const sc_cell cell = {(FIRST + i % ACROSS) * ROOM + 5, (FIRST + i / ACROSS) * ROOM + 3};
            BENCH_OK(sc_fog_add_unit(t->fog, cell, NULL, NULL));
            BENCH_OK(sc_lightmap_add_light(t->lights, cell, &light, NULL));
        }
        door_frames(t, 0, 2);
    }
    compare(row, map, door_frames, 8, 1, towns);
}

static void measure_guards(const bench_row *row, const bench_map *map) {
    town *towns[2];
    for (int k = 0; k < 2; k++) {
        town *t = towns[k] = town_create(map, row->variant & KIND, k ? 96 : 30);
        t->world.rule = (sc_rule)row->size;
        sc_target_options body = sc_target_defaults();
        body.radius = row->variant & BODIES ? 0.6 : 0;
        BENCH_OK(sc_watch_create(&t->world, NULL, &t->watch));
        BENCH_OK(sc_watch_add_targets(t->watch, t->places[0], t->count, &body, t->handles[1]));
        BENCH_OK(sc_watch_add_eyes(t->watch, t->places[0], NULL, t->handles[1], t->count, NULL,
                                   t->handles[0]));
        BENCH_OK(sc_watch_update(t->watch, 0.1, t->workspace));
    }
    const bool door = row->variant & DOOR;
    compare(row, map, door ? door_frames : guard_frames, door ? 8 : 1, door ? 1 : MANY, towns);
}

static bool refuse(void *context, double done) {
    (void)context, (void)done;
    return false;
}

static void cancelled_updates(void *context, size_t begin, size_t end) {
    town *t = context;
    for (size_t i = begin; i < end; i++)
        BENCH_CHECK(sc_watch_update(t->watch, 0.1, t->workspace) == SC_ERROR_CANCELLED);
}

/* How long a watch takes to its first report, when its guards all see each other's bodies. */
static void measure_cancel(const bench_row *row, const bench_map *map) {
    town *towns[2];
    for (int k = 0; k < 2; k++) {
        town *t = towns[k] = town_create(map, OF_WALLS, k ? 96 : 30);
        t->world.layers = 0;
        sc_target_options body = sc_target_defaults();
        body.radius = 0.6;
        BENCH_OK(sc_watch_create(&t->world, NULL, &t->watch));
        BENCH_OK(sc_watch_add_targets(t->watch, t->places[0], t->count, &body, NULL));
        BENCH_OK(sc_watch_add_eyes(t->watch, t->places[1], NULL, NULL, t->count, NULL, NULL));
        sc_workspace_set_progress(t->workspace, refuse, NULL);
    }
    compare(row, map, cancelled_updates, 1, 1, towns);
}

static void pair_calls(void *context, size_t begin, size_t end) {
    town *t = context;
    for (size_t i = 0; i < (end - begin) * (MANY / t->count); i++) {
        const sc_pair *pairs;
        size_t count;
        BENCH_OK(
            sc_los_pairs(t->grid, t->cells, NULL, t->count, NULL, t->workspace, &pairs, &count));
    }
}

static void measure_pairs(const bench_row *row, const bench_map *map) {
    town *towns[2] = {town_create(map, ON_GRID, 30), town_create(map, ON_GRID, 96)};
    compare(row, map, pair_calls, 1, MANY, towns);
}

static void light_reads(void *context, size_t begin, size_t end) {
    const town *t = context;
    for (size_t i = begin; i < end; i++) {
        const sc_cell viewer = t->cells[i * 37 % t->count];
        const sc_cell wall = {viewer.x / ROOM * ROOM, viewer.y};
        bench_keep(sc_lightmap_at(t->lights, &viewer, wall).r > 0);
    }
}

static void measure_lights(const bench_row *row, const bench_map *map) {
    town *towns[2];
    for (int k = 0; k < 2; k++) {
        town *t = towns[k] = town_create(map, ON_GRID, 64);
        sc_light_options options = sc_light_defaults();
        options.radius = k ? 40 : 30;
        BENCH_OK(sc_lightmap_create(&t->world, NULL, &t->lights));
        BENCH_OK(sc_lightmap_add_lights(t->lights, t->cells, NULL, t->count, &options, NULL));
        BENCH_OK(sc_lightmap_update(t->lights, t->workspace));
    }
    compare(row, map, light_reads, 4096, 1, towns);
}

static void lamp_frames(void *context, size_t begin, size_t end) {
    town *t = context;
    for (size_t frame = begin; frame < end; frame++) {
        t->turn = !t->turn;
        const sc_cell cell = {14 * ROOM + (t->turn ? 1 : 6), 14 * ROOM + 3};
        BENCH_OK(sc_lightmap_move_light(t->lights, t->lamp, cell));
        BENCH_OK(sc_lightmap_update(t->lights, t->workspace));
        BENCH_OK(t->fog ? sc_fog_update(t->fog, t->workspace)
                        : sc_watch_update(t->watch, 0.1, t->workspace));
    }
}

/* One lamp moves in one room, and a fog or a watch of resting units heeds it. */
static void measure_lamp(const bench_row *row, const bench_map *map) {
    town *towns[2];
    for (int k = 0; k < 2; k++) {
        town *t = towns[k] = town_create(map, ON_GRID, k ? 100 : 32);
        BENCH_OK(sc_lightmap_create(&t->world, NULL, &t->lights));
        BENCH_OK(sc_lightmap_add_light(t->lights, t->cells[0], NULL, &t->lamp));
        if (row->variant & FOG) {
            BENCH_OK(sc_fog_create(&t->world, 1, NULL, &t->fog));
            BENCH_OK(sc_fog_add_units(t->fog, t->cells, NULL, t->count, NULL, NULL));
            BENCH_OK(sc_fog_heed_light(t->fog, t->lights, 0.5));
        } else {
            BENCH_OK(sc_watch_create(&t->world, NULL, &t->watch));
            BENCH_OK(sc_watch_add_targets(t->watch, t->places[0], t->count, NULL, NULL));
            BENCH_OK(sc_watch_add_eyes(t->watch, t->places[1], NULL, NULL, t->count, NULL, NULL));
            BENCH_OK(sc_watch_heed_light(t->watch, t->lights, 0.5));
        }
        lamp_frames(t, 0, 4);
    }
    compare(row, map, lamp_frames, 64, 1, towns);
}

static void unit_frames(void *context, size_t begin, size_t end) {
    town *t = context;
    for (size_t frame = begin; frame < end; frame++) {
        t->turn = !t->turn;
        for (size_t i = 0; i < t->count; i++) t->cells[i].y += t->turn ? 1 : -1;
        BENCH_OK(sc_fog_move_units(t->fog, t->handles[0], t->cells, NULL, t->count));
        BENCH_OK(sc_fog_update(t->fog, t->workspace));
    }
}

/* A hundred units that see far among pillars. This row is for their memory, and has no peer. */
static void measure_pillars(const bench_row *row, const bench_map *map) {
    town *t = town_create(map, ON_GRID, 10);
    sc_grid *grid;
    BENCH_OK(sc_grid_create(1024, 1024, NULL, &grid));
    BENCH_OK(sc_grid_set_cpu(grid, map->cpu));
    for (int32_t i = 0; i < 171 * 171; i++)
        BENCH_OK(sc_grid_set(grid, (sc_cell){3 + i % 171 * 6, 3 + i / 171 * 6}, true));
    for (int32_t i = 0; i < 100; i++) t->cells[i] = (sc_cell){i * 389 % 1021, i * 631 % 1019};
    const sc_world world = sc_world_of_grid(grid);
    BENCH_OK(sc_fog_create(&world, 1, NULL, &t->fog));
    const size_t bytes = bench_heap_bytes();
    BENCH_OK(sc_fog_add_units(t->fog, t->cells, NULL, t->count, NULL, t->handles[0]));
    unit_frames(t, 0, 4);
    bench_job job = {2, 100, .ours = {.run = unit_frames, .context = t}};
    job.ours.bytes = bench_heap_bytes() - bytes;
    bench_compare(row, map, &job);
    town_destroy(t);
    sc_grid_destroy(grid);
}

/* The size of a row of views, guards or doors is its rule. */
static const bench_row rows[] = {
    {"growth/view-tiles", BENCH_NO_MAP, measure_views, 0, OF_TILES},
    {"growth/view-walls", BENCH_NO_MAP, measure_views, 0, OF_WALLS},
    {"growth/view-permissive", BENCH_NO_MAP, measure_views, SC_RULE_PERMISSIVE, ON_GRID},
    {"growth/view-ray", BENCH_NO_MAP, measure_views, SC_RULE_RAY, ON_GRID},
    {"growth/view-fan", BENCH_NO_MAP, measure_views, SC_RULE_FAN, ON_GRID},
    {"growth/crates-400", BENCH_NO_MAP, measure_crates, 400, 0},
    {"growth/crates-4000", BENCH_NO_MAP, measure_crates, 4000, 0},
    {"growth/guards", BENCH_NO_MAP, measure_guards, 0, ON_GRID},
    {"growth/guards-bodies", BENCH_NO_MAP, measure_guards, 0, ON_GRID | BODIES},
    {"growth/guards-walls", BENCH_NO_MAP, measure_guards, 0, OF_WALLS | BODIES},
    {"growth/guards-permissive", BENCH_NO_MAP, measure_guards, SC_RULE_PERMISSIVE, ON_GRID},
    {"growth/guards-ray", BENCH_NO_MAP, measure_guards, SC_RULE_RAY, ON_GRID},
    {"growth/guards-fan", BENCH_NO_MAP, measure_guards, SC_RULE_FAN, ON_GRID},
    {"growth/lit-door-permissive", BENCH_NO_MAP, measure_lit_door, SC_RULE_PERMISSIVE, 0},
    {"growth/lit-door-ray", BENCH_NO_MAP, measure_lit_door, SC_RULE_RAY, 0},
    {"growth/lit-door-fan", BENCH_NO_MAP, measure_lit_door, SC_RULE_FAN, 0},
    {"growth/door", BENCH_NO_MAP, measure_guards, 0, ON_GRID | DOOR},
    {"growth/cancel", BENCH_NO_MAP, measure_cancel, 0, 0},
    {"growth/pairs", BENCH_NO_MAP, measure_pairs, 0, 0},
    {"growth/light-at", BENCH_NO_MAP, measure_lights, 0, 0},
    {"growth/lamp-fog", BENCH_NO_MAP, measure_lamp, 0, FOG},
    {"growth/lamp-watch", BENCH_NO_MAP, measure_lamp, 0, 0},
    {"growth/pillars", BENCH_NO_MAP, measure_pillars, 0, 0},
};
BENCH_ROWS(rows)
