/* Views, lines and reports over terrain against the slow reference, on every code path. */
#include "reference/hexes.h"
#include "reference/terrain.h"
#include "support/check.h"
#include "support/grids.h"
#include "support/heap.h"
#include "support/terrain.h"

#include <stdlib.h>

static void check_report(const sc_grid *grid, sc_cell from, sc_cell to,
                         const sc_fov_options *options, bool flat, reference_passage passage) {
    bool seen;
    sc_line_report report;
    CHECK_OK(sc_los(grid, from, to, options, &seen));
    CHECK_OK(sc_trace(grid, from, to, options, &report));
    CHECK_EQUAL(seen, flat && passage.stop == SC_STOP_NOTHING);
    CHECK_EQUAL(report.seen, seen);
    CHECK(fabs(report.haze - passage.haze) <= 1e-12 * passage.haze);
    CHECK(report.lowest == (flat ? passage.lowest : SC_UNLIMITED));
    if (!flat) return;
    CHECK_EQUAL(report.stop, passage.stop);
    const sc_layout layout = sc_grid_layout(grid);
    CHECK_EQUAL(layout == SC_LAYOUT_SQUARE
                    ? fmax(abs(report.cell.x - from.x), abs(report.cell.y - from.y))
                    : (double)reference_steps(layout, from, report.cell),
                passage.steps);
}

static int64_t shown, hidden;
static bool hexes;

static void check_viewer(sc_grid *grid, const sc_grid *flat, sc_cell viewer,
                         const sc_fov_options *options, int32_t seed) {
    sc_view *views[SC_CPU_COUNT] = {0}, *plain = new_view();
    sc_fov_options level = *options;
    level.eye_height = level.target_height = 1;
    CHECK_OK(sc_fov(flat, viewer, &level, plain));
    FOR_EACH_CPU(cpu) {
        CHECK_OK(sc_grid_set_cpu(grid, cpu));
        CHECK_OK(sc_fov(grid, viewer, options, views[cpu] = new_view()));
    }
    const sc_rect map = sc_grid_bounds(grid);
    size_t count = 0;
    for (int32_t i = 0; i < map.width * map.height; i++) {
        const sc_cell cell = {i % map.width, i / map.width};
        const bool in_plain = sc_view_has(plain, cell), sample = (i + seed) % 13 == 0;
        if (!in_plain && !sample) continue;
        const reference_passage passage = reference_terrain(grid, viewer, cell, options);
        const bool seen = in_plain && passage.stop == SC_STOP_NOTHING;
        FOR_EACH_CPU(cpu) {
            CHECK_THAT(sc_view_has(views[cpu], cell) == seen,
                       "seed %d, %s: %d,%d should %ssee %d,%d", seed, sc_cpu_name(cpu), viewer.x,
                       viewer.y, seen ? "" : "not ", cell.x, cell.y);
        }
        if (sample) check_report(grid, viewer, cell, options, in_plain, passage);
        count += seen;
        hidden += in_plain && !seen;
    }
    shown += (int64_t)count;
    FOR_EACH_CPU(cpu) {
        CHECK_EQUAL(sc_view_count(views[cpu]), count);
        sc_view_destroy(views[cpu]);
    }
    sc_view_destroy(plain);
}

static void check_maps(int32_t count, sc_rect sizes, double density, int32_t reach) {
    shown = hidden = 0;
    for (int32_t seed = 0; seed < with_effort(count); seed++) {
        rng random = {(uint64_t)seed + 1000 * (uint64_t)reach};
        const sc_cell size = random_cell(&random, sizes);
        sc_grid *grid = noise_grid(&random, size.x, size.y, seed % 3 * density);
        sc_grid *flat;
        if (hexes) grid = laid_out(grid, hex_layout(seed / 3));
        CHECK_OK(sc_grid_copy(grid, sc_grid_layout(grid), NULL, &flat));
        add_random_terrain(&random, grid);
        for (int32_t i = 0; i < 3; i++) {
            const sc_rule rule = (sc_rule)random_int(&random, 0, SC_RULE_COUNT - 1);
            sc_fov_options options = i == 0  ? sc_fov_defaults()
                                     : hexes ? random_hex_options(&random, reach)
                                             : random_options(&random, rule, reach);
            pick_random_gaze(&random, &options);
            check_viewer(grid, flat, random_cell(&random, sc_grid_bounds(grid)), &options, seed);
        }
        sc_grid_destroy(grid);
        sc_grid_destroy(flat);
    }
    CHECK(hidden > shown / 20 && shown > hidden / 20);
}

static void small_maps(void) { check_maps(900, (sc_rect){1, 1, 24, 24}, 0.08, 12); }

static void middling_maps(void) { check_maps(150, (sc_rect){30, 30, 50, 50}, 0.01, 50); }

static void far_views(void) { check_maps(60, (sc_rect){80, 30, 90, 90}, 0.002, 120); }

static void long_thin_maps(void) { check_maps(12, (sc_rect){600, 1, 300, 5}, 0.001, 1000); }

/* A pit out of range leaves a view to 32 bits, and radius 64 is the most that those take. */
static void beside_a_deep_pit(void) {
    for (int32_t seed = 0; seed < with_effort(24); seed++) {
        rng random = {(uint64_t)seed};
        sc_grid *grid = noise_grid(&random, 72, 68, seed % 2 * 0.002), *flat;
        CHECK_OK(sc_grid_copy(grid, SC_LAYOUT_SQUARE, NULL, &flat));
        add_random_terrain(&random, grid);
        CHECK_OK(sc_grid_set_terrain(grid, SC_TERRAIN_GROUND, (sc_cell){71, 0}, -SC_MAX_HEIGHT));
        sc_fov_options options = sc_fov_defaults();
        options.radius = seed % 3 ? 64 : 20;
        options.shape = seed % 4 < 2 ? SC_SHAPE_SQUARE : SC_SHAPE_CIRCLE;
        pick_random_gaze(&random, &options);
        check_viewer(grid, flat, random_cell(&random, (sc_rect){0, 0, 6, 3}), &options, seed);
        sc_grid_destroy(grid);
        sc_grid_destroy(flat);
    }
}

static void maps_of_hexes(void) {
    hexes = true;
    check_maps(540, (sc_rect){1, 1, 24, 24}, 0.08, 12);
    check_maps(72, (sc_rect){30, 30, 50, 50}, 0.01, 50);
    check_maps(18, (sc_rect){80, 30, 90, 90}, 0.002, 120);
    check_maps(18, (sc_rect){200, 1, 100, 12}, 0.001, 1000);
    hexes = false;
}

/* Gives each cell, with this chance, one of four steps up to `most`. */
static void scatter(rng *random, sc_grid *grid, sc_terrain_layer layer, double chance,
                    double most) {
    const sc_rect map = sc_grid_bounds(grid);
    for (int32_t i = 0; i < map.width * map.height; i++) {
        if (!random_chance(random, chance)) continue;
        CHECK_OK(sc_grid_set_terrain(grid, layer, (sc_cell){i % map.width, i / map.width},
                                     most * random_int(random, 1, 4) / 4));
    }
}

/* An eye on or above a sloping plane, the edges of many shadows of cover, and haze that blinds by
 * degrees. */
static void far_views_full_of_doubts(void) {
    for (int32_t seed = 0; seed < with_effort(36); seed++) {
        rng random = {(uint64_t)seed};
        const sc_layout layout = seed % 4 == 3 ? hex_layout(seed / 4) : SC_LAYOUT_SQUARE;
        sc_grid *grid = laid_out(noise_grid(&random, 140, 60, seed / 3 % 2 * 0.002), layout), *flat;
        CHECK_OK(sc_grid_copy(grid, layout, NULL, &flat));
        sc_fov_options options = sc_fov_defaults();
        if (seed % 3 == 0) {
            const sc_cell tilt = random_cell(&random, (sc_rect){-3, -3, 7, 7});
            for (int32_t i = 0; i < 140 * 60; i++) {
                const sc_cell cell = {i % 140, i / 140};
                CHECK_OK(sc_grid_set_terrain(grid, SC_TERRAIN_GROUND, cell,
                                             (cell.x * tilt.x + cell.y * tilt.y) / 4.0));
            }
            if (seed % 9 == 0) scatter(&random, grid, SC_TERRAIN_COVER, 0.005, 0.5);
            if (seed % 15 == 0) scatter(&random, grid, SC_TERRAIN_GROUND, 0.002, 3);
            options.eye_height = random_int(&random, 0, 1) * random_int(&random, 1, 8) / 4.0;
            options.target_height = 0;
        } else if (seed % 3 == 1) {
            scatter(&random, grid, SC_TERRAIN_COVER, 0.03, 2);
            options.eye_height = random_int(&random, 2, 6) / 2.0;
        } else {
            scatter(&random, grid, SC_TERRAIN_HAZE, 0.5, 0.04);
            sc_terrain_options heights = sc_terrain_defaults();
            if (random_chance(&random, 0.5)) heights.haze_height = 1.5;
            CHECK_OK(sc_grid_set_terrain_options(grid, &heights));
            options.target_height = 2;
        }
        check_viewer(grid, flat, random_cell(&random, (sc_rect){0, 0, 20, 60}), &options, seed);
        sc_grid_destroy(grid);
        sc_grid_destroy(flat);
    }
}

/* A view from one hex, in how many bytes. Some of its cells are checked, spread over the map. */
static size_t check_wide_view(rng *random, sc_cell size, sc_layout layout, int32_t samples) {
    sc_grid *grid = laid_out(noise_grid(random, size.x, size.y, 0.00001), layout), *flat;
    CHECK_OK(sc_grid_copy(grid, layout, NULL, &flat));
    /* Humps that each hide a few hexes, from an eye that is higher on a longer map. */
    const double length = size.x + size.y;
    scatter(random, grid, SC_TERRAIN_GROUND, 0.1, 1);
    sc_fov_options options = sc_fov_defaults();
    options.eye_height = length / 16;
    options.target_height = 0;
    const sc_cell viewer = random_cell(random, sc_grid_bounds(grid));
    heap counts = {0};
    const sc_allocator allocator = heap_allocator(&counts);
    sc_view *view, *plain = new_view();
    CHECK_OK(sc_view_create(&allocator, &view));
    CHECK_OK(sc_fov(flat, viewer, NULL, plain));
    CHECK_OK(sc_fov(grid, viewer, &options, view));
    CHECK(sc_view_count(view) < sc_view_count(plain));
    for (int32_t i = 0; i < samples; i++) {
        const sc_cell cell = random_cell(random, sc_grid_bounds(grid));
        const bool seen = sc_view_has(plain, cell) &&
                          reference_terrain(grid, viewer, cell, &options).stop == SC_STOP_NOTHING;
        CHECK_THAT(sc_view_has(view, cell) == seen, "%d x %d: %d,%d should %ssee %d,%d", size.x,
                   size.y, viewer.x, viewer.y, seen ? "" : "not ", cell.x, cell.y);
    }
    sc_view_destroy(view);
    sc_view_destroy(plain);
    sc_grid_destroy(grid);
    sc_grid_destroy(flat);
    return counts.peak;
}

/* These take several spokes to a sextant, or are as long as a map can be. */
static void memory_on_hexes_follows_the_depth(void) {
    for (int32_t seed = 0; seed < with_effort(12); seed++) {
        rng random = {(uint64_t)seed};
        const sc_layout layout = hex_layout(seed);
        const sc_cell thin = seed / 6 % 2 ? (sc_cell){3, SC_MAX_SIDE} : (sc_cell){SC_MAX_SIDE, 3};
        CHECK(check_wide_view(&random, (sc_cell){700, 600}, layout, 2000) < 2 << 20);
        CHECK(check_wide_view(&random, thin, layout, 40) < 24 << 20);
    }
}

int main(void) {
    RUN(small_maps);
    RUN(middling_maps);
    RUN(far_views);
    RUN(long_thin_maps);
    RUN(beside_a_deep_pit);
    RUN(maps_of_hexes);
    RUN(far_views_full_of_doubts);
    RUN(memory_on_hexes_follows_the_depth);
    return finish();
}
