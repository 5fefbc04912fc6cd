/* Under every rule, a far view's window follows what its beams met. Probes, and the fogs and
 * watches that skip edits and targets, rely on that. */
#include "grid/probe.h"
#include "grid/rules/maps.h"
#include "perception/world/edits.h"
#include "perception/worlds.h"
#include "support/heap.h"

enum { SIDE = 200 };

/* Scattered walls, so that sight ends after tens of cells, in thin beams. */
static sc_grid *thicket(rng *random) {
    return noise_grid(random, SIDE, SIDE, random_real(random, 0.1, 0.45));
}

static void check_same(const sc_view *view, const sc_view *other) {
    CHECK_EQUAL(sc_view_count(view), sc_view_count(other));
    sc_cursor cursor = {0};
    for (sc_cell cell; sc_view_next_cell(view, &cursor, &cell);) CHECK(sc_view_has(other, cell));
}

static void a_view_takes_the_memory_of_its_room(void) {
    sc_grid *grid;
    CHECK_OK(sc_grid_create(4096, 4096, NULL, &grid));
    CHECK_OK(sc_grid_update(grid, (sc_rect){2000, 2000, 50, 50}, &(uint8_t){1}, 0, 0));
    CHECK_OK(sc_grid_update(grid, (sc_rect){2001, 2001, 48, 48}, &(uint8_t){0}, 0, 0));
    FOR_EACH_RULE(rule) {
        heap counts = {0};
        const sc_allocator allocator = heap_allocator(&counts);
        const sc_fov_options options = plain_options(rule, SC_UNLIMITED);
        sc_view *view;
        CHECK_OK(sc_view_create(&allocator, &view));
        for (int32_t i = 0; i < 48; i++) {
            CHECK_OK(sc_fov(grid, (sc_cell){2001 + i, 2001 + i * 7 % 48}, &options, view));
            CHECK(sc_view_count(view) > (size_t)48 * 48);
            CHECK(view->window.width <= 64 && view->window.height <= 52);
        }
        CHECK(counts.peak < 100000);
        sc_view_destroy(view);
    }
    sc_grid_destroy(grid);
}

static void cells_away_from_the_window_do_not_matter(void) {
    rng random = {1};
    sc_view *view = new_view(), *after = new_view();
    for (int i = 0; i < with_effort(120); i++) {
        sc_grid *grid = thicket(&random);
        const sc_cell viewer = random_cell(&random, sc_grid_bounds(grid));
        sc_fov_options options = random_options(&random, (sc_rule)(i % SC_RULE_COUNT), 0);
        options.radius = random_chance(&random, 0.7) ? SC_UNLIMITED : random_real(&random, 32, 99);
        options.step = varied_step(&random);
        CHECK_OK(sc_fov(grid, viewer, &options, view));
        const sc_rect met = sc_cells_met_by_beams(viewer, options.radius, view->window);
        for (int opaque = 0; opaque < 2; opaque++) {
            FOR_EACH_CELL(cell, sc_grid_bounds(grid)) {
                if (!sc_rect_has(met, cell)) CHECK_OK(sc_grid_set(grid, cell, opaque));
            }
            CHECK_OK(sc_fov(grid, viewer, &options, after));
            check_same(view, after);
        }
        sc_grid_destroy(grid);
    }
    sc_view_destroy(view);
    sc_view_destroy(after);
}

static void a_whole_probe_misses_nothing(void) {
    rng random = {2};
    sc_view *probe = new_view(), *view = new_view();
    int wholes = 0, parts = 0;
    for (int i = 0; i < with_effort(24); i++) {
        sc_grid *grid = thicket(&random);
        sc_fov_options options = plain_options((sc_rule)(i % SC_RULE_COUNT), SC_UNLIMITED);
        for (int k = 0; k < 100; k++) {
            const sc_cell viewer = random_cell(&random, sc_grid_bounds(grid));
            options.step = varied_step(&random);
            sc_query query;
            bool whole = false;
            CHECK_OK(sc_query_make(grid, &options, &query));
            CHECK_OK(sc_probe(grid, viewer, SC_PROBE_REACH, &query, probe, &whole));
            wholes += whole;
            parts += !whole;
            if (!whole) continue;
            CHECK_OK(sc_fov(grid, viewer, &options, view));
            CHECK(sc_rect_within(sc_view_bounds(view), sc_view_bounds(probe)));
            if (options.rule != SC_RULE_FAN) check_same(view, probe);
        }
        sc_grid_destroy(grid);
    }
    CHECK(wholes > with_effort(500) && parts > 0);
    sc_view_destroy(probe);
    sc_view_destroy(view);
}

enum { POINTS = 150, EYES = 20 };

static bool sees(const sc_grid *grid, sc_cell viewer, sc_cell target, sc_rule rule, double radius) {
    const sc_fov_options options = plain_options(rule, radius);
    bool seen;
    CHECK_OK(sc_los(grid, viewer, target, &options, &seen));
    return seen;
}

static void check_pairs(const sc_grid *grid, const sc_cell *cells, sc_rule rule,
                        sc_workspace *workspace) {
    const sc_fov_options options = plain_options(rule, SC_UNLIMITED);
    const sc_pair *pairs;
    size_t count, next = 0;
    CHECK_OK(sc_los_pairs(grid, cells, NULL, POINTS, &options, workspace, &pairs, &count));
    for (uint32_t a = 0; a < POINTS; a++) {
        for (uint32_t b = 0; b < POINTS; b++) {
            if (a == b || !sees(grid, cells[a], cells[b], rule, SC_UNLIMITED)) continue;
            CHECK(next < count && pairs[next].viewer == a && pairs[next].target == b);
            next++;
        }
    }
    CHECK(count > 0 && next == count);
}

/* The eyes have a second cone, whose radius gives a fan other rays. */
static void pairs_and_watches_agree_with_their_lines(void) {
    rng random = {3};
    sc_workspace *workspace = new_workspace();
    FOR_EACH_RULE(rule) {
        sc_grid *grid = noise_grid(&random, 2 * SIDE, 2 * SIDE, 0.2);
        sc_world world = sc_world_of_grid(grid);
        world.rule = rule;
        sc_cell cells[POINTS];
        sc_vec places[POINTS];
        for (int i = 0; i < POINTS; i++) {
            cells[i] = random_cell(&random, i % 3 ? sc_grid_bounds(grid) : (sc_rect){0, 0, 40, 40});
            places[i] = (sc_vec){cells[i].x + 0.5, cells[i].y + 0.5};
        }
        check_pairs(grid, cells, rule, workspace);

        sc_eye_options options = sc_eye_defaults();
        options.cone_count = 2;
        options.cones[1] = options.cones[0];
        options.cones[1].radius = 30;
        sc_watch *watch;
        sc_handle eyes[EYES], targets[POINTS];
        CHECK_OK(sc_watch_create(&world, NULL, &watch));
        CHECK_OK(sc_watch_add_targets(watch, places, POINTS, NULL, targets));
        CHECK_OK(sc_watch_add_eyes(watch, places, NULL, NULL, EYES, &options, eyes));
        for (int frame = 0; frame < 4; frame++) {
            CHECK_OK(sc_watch_update(watch, 0, workspace));
            for (int i = 0; i < EYES * POINTS; i++) {
                const sc_cell eye = cells[i % EYES], target = cells[i / EYES];
                sc_contact contact;
                CHECK_OK(sc_watch_contact(watch, eyes[i % EYES], targets[i / EYES], &contact));
                CHECK_EQUAL(contact.seen, sees(grid, eye, target, rule, SC_UNLIMITED) ||
                                              sees(grid, eye, target, rule, 30));
            }
            const sc_rect glade =
                sc_rect_overlap(sc_cells_near(cells[frame], 40), sc_grid_bounds(grid));
            CHECK_OK(sc_grid_update(grid, glade, &(uint8_t){0}, 0, 0));
        }
        sc_watch_destroy(watch);
        sc_grid_destroy(grid);
    }
    sc_workspace_destroy(workspace);
}

static sc_status look_far(const sc_allocator *allocator) {
    rng random = {4};
    sc_grid *grid = noise_grid(&random, 80, 80, 0.03);
    sc_status status = SC_OK;
    for (sc_rule rule = SC_RULE_PERMISSIVE; rule < SC_RULE_COUNT && status == SC_OK; rule++) {
        const sc_fov_options options = plain_options(rule, 70);
        sc_view *view;
        status = sc_view_create(allocator, &view);
        if (status != SC_OK) break;
        status = sc_fov(grid, (sc_cell){30, 40}, &options, view);
        CHECK_EQUAL(sc_view_count(view) > 0, status == SC_OK);
        sc_view_destroy(view);
    }
    sc_grid_destroy(grid);
    return status;
}

static void a_sketch_reports_a_lack_of_memory(void) { fail_each_allocation(look_far); }

int main(void) {
    RUN(a_view_takes_the_memory_of_its_room);
    RUN(cells_away_from_the_window_do_not_matter);
    RUN(a_whole_probe_misses_nothing);
    RUN(pairs_and_watches_agree_with_their_lines);
    RUN(a_sketch_reports_a_lack_of_memory);
    return finish();
}
