/* Inputs that defeat simple bounds. The peer of each is a like input that does not. */
#include "bench.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>

enum { ITEMS = 4, SIDE = 1024, TANGLE_POINTS = 2000 };
typedef enum land_kind { HILLS, HEXES, THIN_HEXES, SLOPE, COVER, HAZE, LOW_HAZE } land_kind;

/* ---- Views of a whole map of terrain --------------------------------------------------------- */

typedef struct land {
    sc_grid *grid;
    sc_view *view;
    sc_fov_options options;
} land;

static double number_at(land_kind kind, rng *random, sc_cell cell) {
    switch (kind) {
    case SLOPE: return cell.x / 4.0 + cell.y / 8.0;
    case COVER: return random_chance(random, 0.002) ? random_real(random, 0.5, 2) : 0;
    case HAZE:
    case LOW_HAZE: return random_real(random, 0, 4.0 / SIDE);
    default: return 8 * sin(cell.x / 37.0) * cos(cell.y / 29.0);
    }
}

static land land_of(const bench_map *map, land_kind kind, sc_cell size) {
    land made = {.options = sc_fov_defaults()};
    sc_grid *squares;
    BENCH_OK(sc_grid_create(size.x, size.y, NULL, &squares));
    const bool hexes = kind == HEXES || kind == THIN_HEXES;
    BENCH_OK(sc_grid_copy(squares, hexes ? SC_LAYOUT_ODD_R : SC_LAYOUT_SQUARE, NULL, &made.grid));
    sc_grid_destroy(squares);
    BENCH_OK(sc_grid_set_cpu(made.grid, map->cpu));
    const sc_terrain_layer layer = kind >= HAZE    ? SC_TERRAIN_HAZE
                                   : kind == COVER ? SC_TERRAIN_COVER
                                                   : SC_TERRAIN_GROUND;
    rng random = {1};
    for (int32_t i = 0; i < size.x * size.y; i++) {
        const sc_cell cell = {i % size.x, i / size.x};
        BENCH_OK(sc_grid_set_terrain(made.grid, layer, cell, number_at(kind, &random, cell)));
    }
    sc_terrain_options heights = sc_terrain_defaults();
    if (kind == LOW_HAZE) heights.haze_height = 3;
    BENCH_OK(sc_grid_set_terrain_options(made.grid, &heights));
    made.options.eye_height = kind == SLOPE ? 0 : 2;
    made.options.target_height = 0;
    BENCH_OK(sc_view_create(NULL, &made.view));
    return made;
}

static sc_cell viewer_of(const land *on, size_t item) {
    const sc_rect map = sc_grid_bounds(on->grid);
    return (sc_cell){map.width * (3 + (int32_t)item) / 9, map.height / 2};
}

static void views(void *context, size_t begin, size_t end) {
    const land *on = context;
    for (size_t i = begin; i < end; i++)
        BENCH_OK(sc_fov(on->grid, viewer_of(on, i), &on->options, on->view));
}

static void measure_land(const bench_row *row, const bench_map *map) {
    const land_kind kind = (land_kind)row->variant;
    const sc_cell size = kind == THIN_HEXES ? (sc_cell){20000, 4} : (sc_cell){SIDE, SIDE};
    land lands[2] = {land_of(map, kind, size), land_of(map, HILLS, size)};
    views(lands, 0, 1);
    rng random = {2};
    for (int i = 0; i < 256; i++) {
        const sc_cell cell = random_cell(&random, sc_grid_bounds(lands->grid));
        bool seen;
        BENCH_OK(sc_los(lands->grid, viewer_of(lands, 0), cell, &lands->options, &seen));
        BENCH_CHECK(seen == sc_view_has(lands->view, cell));
    }
    bench_job job = {.items = ITEMS, .ours = {.run = views, .context = &lands[0]}};
    job.peers[0] = (bench_side){.name = "hills on squares", .run = views, .context = &lands[1]};
    bench_compare(row, map, &job);
    for (int i = 0; i < 2; i++) {
        sc_view_destroy(lands[i].view);
        sc_grid_destroy(lands[i].grid);
    }
}

/* ---- Polygons inside a random chain ---------------------------------------------------------- */

typedef struct tangle {
    sc_scene *scene;
    sc_polygon *polygon;
} tangle;

static tangle tangle_of(const bench_map *map, const sc_obstacle_options *options) {
    sc_vec *points = bench_allocate(TANGLE_POINTS, sizeof *points);
    rng random = {1};
    for (size_t i = 0; i < TANGLE_POINTS; i++) {
        points[i].x = random_real(&random, 0, 100);
        points[i].y = random_real(&random, 0, 100);
    }
    tangle made;
    sc_handle chain;
    BENCH_OK(sc_scene_create(NULL, &made.scene));
    BENCH_OK(sc_scene_set_cpu(made.scene, map->cpu));
    BENCH_OK(sc_scene_add_chain(made.scene, points, TANGLE_POINTS, options, &chain));
    BENCH_OK(sc_polygon_create(NULL, &made.polygon));
    free(points);
    return made;
}

static void polygons(void *context, size_t begin, size_t end) {
    const tangle *in = context;
    for (size_t i = begin; i < end; i++) {
        const sc_eye eye = sc_eye_at((sc_vec){20 + 20 * (double)i, 50});
        BENCH_OK(sc_visibility_polygon(in->scene, &eye, NULL, in->polygon));
    }
}

static void measure_tangle(const bench_row *row, const bench_map *map) {
    sc_obstacle_options hazy = sc_obstacle_defaults();
    hazy.haze = row->size;
    tangle tangles[2] = {tangle_of(map, &hazy), tangle_of(map, NULL)};
    bench_job job = {.items = ITEMS, .ours = {.run = polygons, .context = &tangles[0]}};
    job.peers[0] = (bench_side){.name = "solid walls", .run = polygons, .context = &tangles[1]};
    bench_compare(row, map, &job);
    for (int i = 0; i < 2; i++) {
        sc_polygon_destroy(tangles[i].polygon);
        sc_scene_destroy(tangles[i].scene);
    }
}

static const bench_row rows[] = {
    {"awkward/hexes", BENCH_NO_MAP, measure_land, 0, HEXES},
    {"awkward/thin-hexes", BENCH_NO_MAP, measure_land, 0, THIN_HEXES},
    {"awkward/slope", BENCH_NO_MAP, measure_land, 0, SLOPE},
    {"awkward/cover", BENCH_NO_MAP, measure_land, 0, COVER},
    {"awkward/haze", BENCH_NO_MAP, measure_land, 0, HAZE},
    {"awkward/low-haze", BENCH_NO_MAP, measure_land, 0, LOW_HAZE},
    {"awkward/tangle", BENCH_NO_MAP, measure_tangle, 0.25, 0},
};
BENCH_ROWS(rows)
