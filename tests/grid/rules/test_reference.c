/* Every rule's field of view and line of sight, on every code path, against its definition. */
#include "reference/rules.h"
#include "grid/rules/maps.h"

#include <stdio.h>

static sc_view *view; /* one for all cases, so that whatever it keeps is put to the test */

static void report(const sc_grid *grid, sc_cell viewer, sc_cell target,
                   const sc_fov_options *options) {
    const sc_rect map = sc_grid_bounds(grid);
    printf("%s on %d x %d from %d,%d to %d,%d: radius %.17g %s, facing %.17g,%.17g, angle %.17g, "
           "step %.17g, walls %d\n",
           sc_rule_name(options->rule), map.width, map.height, viewer.x, viewer.y, target.x,
           target.y, options->radius, sc_shape_name(options->shape), options->facing.x,
           options->facing.y, options->angle, options->step, options->walls);
    for (int32_t y = 0; y < map.height && map.width <= 80 && map.height <= 80; y++) {
        for (int32_t x = 0; x < map.width; x++) putchar(".#"[sc_grid_get(grid, (sc_cell){x, y})]);
        putchar('\n');
    }
}

static void check_view(sc_grid *grid, sc_cell viewer, const sc_fov_options *options) {
    const sc_rect map = sc_grid_bounds(grid);
    const int32_t cells = map.width * map.height;
    uint8_t *expected = malloc((size_t)cells);
    CHECK(expected);
    reference_fov(grid, viewer, options, expected);
    FOR_EACH_CPU(cpu) {
        CHECK_OK(sc_grid_set_cpu(grid, cpu));
        CHECK_OK(sc_fov(grid, viewer, options, view));
        size_t count = 0;
        for (int32_t i = 0; i < cells; i++) {
            const sc_cell cell = {i % map.width, i / map.width};
            bool seen = expected[i];
            /* Lines cost more than the view, so large maps try a share of them. */
            if (cells < 2000 || (i + (int32_t)cpu) % 7 == 0) {
                CHECK_OK(sc_los(grid, viewer, cell, options, &seen));
            }
            count += expected[i];
            if (sc_view_has(view, cell) == expected[i] && seen == expected[i]) continue;
            report(grid, viewer, cell, options);
            FAIL("%s: fov says %d, los %d and the definition %d", sc_cpu_name(cpu),
                 sc_view_has(view, cell), seen, expected[i]);
        }
        CHECK_EQUAL(sc_view_count(view), count);
    }
    free(expected);
}

/* Every way to put walls on a map, the viewer's own cell included if `own` says so. */
static void check_all_walls(int32_t width, int32_t height, sc_cell viewer, bool own) {
    sc_grid *grid;
    CHECK_OK(sc_grid_create(width, height, NULL, &grid));
    for (uint32_t walls = 0; walls < 1u << (width * height); walls++) {
        if (!own && walls >> (viewer.y * width + viewer.x) & 1) continue;
        for (int32_t i = 0; i < width * height; i++) {
            CHECK_OK(sc_grid_set(grid, (sc_cell){i % width, i / width}, walls >> i & 1));
        }
        FOR_EACH_RULE(rule) {
            sc_fov_options options = plain_options(rule, SC_UNLIMITED);
            options.step = 5;
            check_view(grid, viewer, &options);
        }
    }
    sc_grid_destroy(grid);
}

static void all_walls_in_small_neighbourhoods(void) {
    check_all_walls(3, 3, (sc_cell){1, 1}, true);
    check_all_walls(4, 3, (sc_cell){0, 0}, false);
    check_all_walls(3, 4, (sc_cell){2, 3}, false);
    check_all_walls(2, 6, (sc_cell){1, 0}, false);
    check_all_walls(6, 2, (sc_cell){0, 1}, false);
    if (with_effort(1) > 1) check_all_walls(5, 4, (sc_cell){4, 0}, false);
}

static void small_maps_with_any_options(void) {
    rng random = {1};
    for (int i = 0; i < with_effort(250); i++) {
        const sc_cell size = random_cell(&random, (sc_rect){1, 1, 26, 26});
        sc_grid *grid = varied_grid(&random, size.x, size.y, 8);
        FOR_EACH_RULE(rule) {
            sc_fov_options options = random_options(&random, rule, 20);
            options.step = varied_step(&random);
            check_view(grid, random_cell(&random, sc_grid_bounds(grid)), &options);
        }
        sc_grid_destroy(grid);
    }
}

/* First all round with the whole radius on the map, then from anywhere with any options. */
static void check_radius(rng *random, int32_t radius, int32_t side) {
    sc_grid *grid = varied_grid(random, side, side + 1, radius);
    FOR_EACH_RULE(rule) {
        sc_fov_options options = plain_options(rule, radius);
        options.shape = random_chance(random, 0.5) ? SC_SHAPE_SQUARE : SC_SHAPE_CIRCLE;
        check_view(grid, (sc_cell){side / 2, side / 2}, &options);
        options = random_options(random, rule, 0);
        options.radius += radius;
        options.step = varied_step(random);
        check_view(grid, random_cell(random, sc_grid_bounds(grid)), &options);
    }
    sc_grid_destroy(grid);
}

static void radii_around_every_size_switch(void) {
    static const int32_t larger[] = {23, 30, 31, 32, 33, 47, 48, 62, 63, 64, 65};
    rng random = {2};
    for (int i = 0; i < with_effort(1); i++) {
        for (int32_t radius = 0; radius <= 17; radius++) {
            check_radius(&random, radius, 2 * radius + 3);
            check_radius(&random, radius, 2 * radius + 8);
        }
        for (size_t k = 0; k < COUNT_OF(larger); k++) {
            check_radius(&random, larger[k], 2 * larger[k] + 3);
        }
        check_radius(&random, 100 + i % 32, 150);
    }
}

/* A guard that turns on the spot and keeps its angle, as games have it. Whole facings put edges on
 * cells, and the larger radii end in a tip on each axis. */
static void cones_turning_round(void) {
    static const double radii[] = {7, 12, 16, 20, 32, 48}, angles[] = {0, 45, 90, 120, 180, 270};
    rng random = {7};
    for (size_t i = 0; i < (size_t)with_effort(COUNT_OF(radii) * COUNT_OF(angles)); i++) {
        sc_fov_options options = plain_options(SC_RULE_SYMMETRIC, radii[i % COUNT_OF(radii)]);
        options.angle = angles[i / COUNT_OF(radii) % COUNT_OF(angles)];
        const int32_t reach = (int32_t)options.radius, side = 2 * reach + 3;
        sc_grid *grid = varied_grid(&random, side, side, 2 * reach);
        for (int turn = 0; turn < 96 / reach; turn++) {
            const sc_cell way = random_cell(&random, (sc_rect){-2, -2, 5, 5});
            options.facing = turn % 2 && (way.x || way.y)
                                 ? (sc_vec){way.x, way.y}
                                 : sc_facing_from_degrees(random_real(&random, 0, 360));
            check_view(grid, random_cell(&random, (sc_rect){reach - 1, reach - 1, 5, 5}), &options);
        }
        sc_grid_destroy(grid);
    }
}

/* The wave folds a cone that stays between two opposite diagonals. These end on one, or just to
 * either side of it, and are seen from anywhere on maps that cut off tips and whole tiles. */
static void cones_that_end_at_a_diagonal(void) {
    static const double radii[] = {3, 15, 16, 31, 32, 40, 48, 63}, more[] = {0, 0, 0.05, -0.05, 2};
    rng random = {11};
    for (size_t i = 0; i < (size_t)with_effort(3 * COUNT_OF(radii)); i++) {
        sc_fov_options options = plain_options(SC_RULE_SYMMETRIC, radii[i % COUNT_OF(radii)]);
        options.shape = (sc_shape)(i % SC_SHAPE_COUNT);
        options.walls = i % 5 != 0;
        const int32_t reach = (int32_t)options.radius, side = reach + 8;
        sc_grid *grid = varied_grid(&random, side, side, 4 * reach);
        for (size_t turn = 0; turn < 8; turn++) {
            const double aside = i % 2 ? 0 : random_real(&random, 0, 45);
            options.facing = sc_facing_from_degrees(45.0 * (double)turn + aside);
            options.angle = 2 * (turn % 2 ? 90 - aside : 45 + aside) + more[(i + turn) % 5];
            /* Near the corner that it faces away from. */
            const sc_cell in = random_cell(&random, (sc_rect){0, 0, 10, 10});
            const sc_cell viewer = {options.facing.x > 0 ? in.x : side - 1 - in.x,
                                    options.facing.y > 0 ? in.y : side - 1 - in.y};
            check_view(grid, viewer, &options);
        }
        sc_grid_destroy(grid);
    }
}

static void edges_and_corners_of_the_map(void) {
    rng random = {3};
    for (int i = 0; i < with_effort(16); i++) {
        const sc_cell size = random_cell(&random, (sc_rect){30, 30, 38, 38});
        sc_grid *grid = varied_grid(&random, size.x, size.y, 30);
        const sc_cell viewer = {i % 3 * (size.x - 1) / 2, i / 3 % 3 * (size.y - 1) / 2};
        FOR_EACH_RULE(rule) {
            const sc_fov_options options = random_options(&random, rule, 70);
            check_view(grid, viewer, &options);
        }
        sc_grid_destroy(grid);
    }
}

static void thin_maps(void) {
    rng random = {4};
    for (int i = 0; i < with_effort(12); i++) {
        const int32_t thin = 1 + i / 2 % 6, length = random_int(&random, 130, 500);
        sc_grid *grid = noise_grid(&random, i % 2 ? thin : length, i % 2 ? length : thin,
                                   random_real(&random, 0, 0.015));
        FOR_EACH_RULE(rule) {
            const sc_fov_options options = plain_options(rule, SC_UNLIMITED);
            check_view(grid, random_cell(&random, sc_grid_bounds(grid)), &options);
        }
        sc_grid_destroy(grid);
    }
}

/* Too far for a table: fine steps, coarse ones, and ones that thin out on the way. */
static void fans_at_long_range(void) {
    static const double steps[] = {SC_STEP_AUTO, SC_STEP_AUTO, 0.05, 0.3, 0.37, 1};
    rng random = {6};
    for (int i = 0; i < with_effort(18); i++) {
        const sc_cell size = random_cell(&random, (sc_rect){20, 20, 90, 90});
        sc_grid *grid = varied_grid(&random, size.x, size.y, 40);
        sc_fov_options options =
            i % 4 ? plain_options(SC_RULE_FAN, 0) : random_options(&random, SC_RULE_FAN, 0);
        options.radius = random_real(&random, 64, 120);
        options.step = steps[(size_t)i % COUNT_OF(steps)];
        check_view(grid, random_cell(&random, sc_grid_bounds(grid)), &options);
        sc_grid_destroy(grid);
    }
}

/* Slopes are finest at the far end of the longest map. */
static void the_longest_map(void) {
    enum { WIDTH = 40, TARGETS = 12 };
    rng random = {5};
    for (int i = 0; i < with_effort(1); i++) {
        sc_grid *grid = noise_grid(&random, WIDTH, SC_MAX_SIDE, 1.5 / SC_MAX_SIDE);
        const sc_cell viewer = {random_int(&random, 0, WIDTH - 1), 0};
        FOR_EACH_RULE(rule) {
            if (rule == SC_RULE_FAN) continue;
            const sc_fov_options options = plain_options(rule, SC_UNLIMITED);
            CHECK_OK(sc_fov(grid, viewer, &options, view));
            for (int k = 0; k < TARGETS; k++) {
                const sc_cell cell = random_cell(&random, (sc_rect){0, 50000, WIDTH, 15536});
                const bool expected = reference_rule_sees(grid, viewer, cell, rule);
                bool seen;
                CHECK_OK(sc_los(grid, viewer, cell, &options, &seen));
                if (seen == expected && sc_view_has(view, cell) == expected) continue;
                report(grid, viewer, cell, &options);
                FAIL("los says %d and the definition %d", seen, expected);
            }
        }
        sc_grid_destroy(grid);
    }
}

int main(void) {
    view = new_view();
    RUN(all_walls_in_small_neighbourhoods);
    RUN(small_maps_with_any_options);
    RUN(radii_around_every_size_switch);
    RUN(cones_turning_round);
    RUN(cones_that_end_at_a_diagonal);
    RUN(edges_and_corners_of_the_map);
    RUN(thin_maps);
    RUN(fans_at_long_range);
    RUN(the_longest_map);
    sc_view_destroy(view);
    return finish();
}
