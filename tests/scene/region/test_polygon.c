/* The visibility polygon: worked examples, and agreement with sight on seeded scenes. */
#include "scene/region/angles.h"
#include "support/heap.h"

static double area_seen(const sc_scene *scene, sc_eye eye, sc_polygon *polygon) {
    CHECK_OK(sc_visibility_polygon(scene, &eye, NULL, polygon));
    return sc_polygon_area(polygon);
}

/* The walls stand in a room of 20 x 20, and are seen from its middle in all four turns of it. */
static void check_room(const sc_vec *ends, size_t count, double area) {
    sc_polygon *polygon = new_polygon();
    sc_vec turned[16];
    for (size_t i = 0; i < count; i++) turned[i] = ends[i];
    for (int turn = 0; turn < 4; turn++) {
        for (size_t i = 0; i < count; i++) turned[i] = (sc_vec){-turned[i].y, turned[i].x};
        sc_scene *scene = scene_of_walls(turned, count);
        CHECK_OK(sc_scene_add_box(scene, (sc_vec){-10, -10}, (sc_vec){10, 10}, NULL, NULL));
        CHECK_NEAR(area_seen(scene, sc_eye_at((sc_vec){0, 0}), polygon), area, 1e-12);
        CHECK_OK(sc_scene_prepare(scene));
        CHECK_NEAR(area_seen(scene, sc_eye_at((sc_vec){0, 0}), polygon), area, 1e-12);
        sc_scene_destroy(scene);
    }
    sc_polygon_destroy(polygon);
}

static void walls_in_line_with_the_eye(void) {
    const sc_vec ends[] = {{-2, 0}, {-2, 1}, {-5, 0}, {-5, 4}, {3, 0}, {6, 0}};
    check_room(ends, COUNT_OF(ends), 364.75);
}

static void repeated_and_zero_length_walls(void) {
    const sc_vec ends[] = {{4, -2}, {4, 2}, {4, 2}, {4, -2}, {4, -1},
                           {4, 1},  {2, 0}, {2, 0}, {4, 2},  {4, 2}};
    check_room(ends, COUNT_OF(ends), 358);
}

static void crossing_walls(void) {
    const sc_vec ends[] = {{2, -2}, {6, 2}, {2, 2}, {6, -2}};
    check_room(ends, COUNT_OF(ends), 308);
}

static void a_room_of_tiles_has_four_edges(void) {
    sc_grid *grid = text_grid("######################\n"
                              "#....................#\n"
                              "#....................#\n"
                              "######################\n");
    sc_scene *scene = scene_of_walls(NULL, 0);
    const sc_tiles tiles = sc_tiles_of(grid);
    CHECK_OK(sc_scene_set_tiles(scene, &tiles));
    sc_polygon *polygon = new_polygon();
    CHECK_NEAR(area_seen(scene, sc_eye_at((sc_vec){3.5, 1.5}), polygon), 40, 0);
    const sc_vec corners[4] = {{21, 1}, {21, 3}, {1, 3}, {1, 1}};
    const sc_cell behind[4] = {{21, 2}, {11, 3}, {0, 2}, {11, 0}};
    CHECK_EQUAL(sc_polygon_count(polygon), 4);
    for (size_t i = 0; i < 4; i++) {
        const sc_vec point = sc_polygon_points(polygon)[i];
        const sc_blocker blocker = sc_polygon_blockers(polygon)[i];
        CHECK(point.x == corners[i].x && point.y == corners[i].y);
        CHECK(blocker.kind == SC_HIT_TILE && blocker.tile.x == behind[i].x &&
              blocker.tile.y == behind[i].y);
    }
    CHECK_NEAR(area_seen(scene, sc_eye_at((sc_vec){0.5, 0.5}), polygon), 0, 0);
    CHECK_EQUAL(sc_polygon_count(polygon), 1);
    sc_polygon_destroy(polygon);
    sc_scene_destroy(scene);
    sc_grid_destroy(grid);
}

static void arcs_keep_to_the_tolerance(void) {
    sc_scene *scene = scene_of_walls(NULL, 0);
    sc_polygon *polygon = new_polygon();
    const double tolerances[] = {0.5, 0.05, SC_DEFAULT_TOLERANCE, 1e-7};
    const double radii[] = {1e-20, 7, 1e100};
    for (size_t i = 0; i < COUNT_OF(tolerances) * COUNT_OF(radii) * 4; i++) {
        const double tolerance = tolerances[i % 4], radius = radii[i / 4 % 3];
        const size_t quarters = i / 12 + 1;
        const sc_eye eye = {{0, 0}, {1, 2}, 90 * (double)quarters, radius};
        CHECK_OK(sc_polygon_set_tolerance(polygon, tolerance));
        const double share =
            area_seen(scene, eye, polygon) / (PI * radius * radius * eye.angle / 360);
        CHECK(share < 1 && share > 1 - 1.5 * tolerance);
        const sc_vec *points = sc_polygon_points(polygon);
        const size_t first = eye.angle < 360;
        CHECK(!first || (points[0].x == 0 && points[0].y == 0));
        for (size_t k = first; k + 1 < sc_polygon_count(polygon); k++) {
            const sc_vec middle = along(points[k], minus(points[k + 1], points[k]), 0.5);
            CHECK_NEAR(hypot(points[k].x, points[k].y) / radius, 1, 1e-11);
            CHECK(hypot(middle.x, middle.y) / radius > 1 - tolerance - 1e-11);
        }
    }
    CHECK_NEAR(area_seen(scene, (sc_eye){{3, 4}, {1, 0}, 360, 0}, polygon), 0, 0);
    CHECK_EQUAL(sc_polygon_count(polygon), 1);
    CHECK_NEAR(area_seen(scene, sc_eye_at((sc_vec){3, 4}), polygon), 0, 0);
    sc_polygon_destroy(polygon);
    sc_scene_destroy(scene);
}

static void the_box_holds_the_eye_and_the_scene(void) {
    const sc_vec ends[] = {{4, -1}, {4, 1}, {8, 4}, {8, 4}, {8, -4}, {8, -4}};
    sc_scene *scene = scene_of_walls(ends, COUNT_OF(ends));
    sc_polygon *polygon = new_polygon();
    CHECK_NEAR(area_seen(scene, sc_eye_at((sc_vec){0, 0}), polygon), 64 - 12, 1e-12);
    sc_polygon_destroy(polygon);
    sc_scene_destroy(scene);
}

/* ---- Seeded scenes --------------------------------------------------------------------------- */

static double distance_to_segment(sc_vec point, sc_vec p, sc_vec q) {
    const sc_vec way = minus(q, p), off = minus(point, p);
    const double share = dot(way, way) > 0 ? fmin(fmax(dot(off, way) / dot(way, way), 0), 1) : 0;
    return hypot(off.x - share * way.x, off.y - share * way.y);
}

/* 1 inside, 0 outside, and -1 within `margin` of the edge. */
static int place_in(const sc_polygon *polygon, sc_vec point, double margin) {
    const sc_vec *points = sc_polygon_points(polygon);
    const size_t count = sc_polygon_count(polygon);
    int inside = 0;
    for (size_t i = 0; i < count; i++) {
        const sc_vec p = minus(points[i], point), q = minus(points[(i + 1) % count], point);
        const bool near = fmin(p.y, q.y) < margin && fmax(p.y, q.y) > -margin;
        if (near && distance_to_segment((sc_vec){0, 0}, p, q) < margin) return -1;
        if ((p.y > 0) != (q.y > 0)) inside ^= (cross(p, q) > 0) == (q.y > 0);
    }
    return inside;
}

static double distance_to_blocker(const world *w, sc_blocker blocker, sc_vec point) {
    if (blocker.kind == SC_HIT_TILE) {
        CHECK(sc_grid_get(w->grid, blocker.tile));
        const sc_vec off = minus(point, placed(w, blocker.tile.x + 0.5, blocker.tile.y + 0.5));
        return fabs(fmax(fabs(off.x), fabs(off.y)) - w->scale / 2);
    }
    sc_obstacle it;
    CHECK_OK(sc_scene_get(w->scene, blocker.handle, &it));
    CHECK(it.options.enabled && (it.options.layers & w->filter.layers));
    const sc_vec p = it.points[0], q = it.points[it.count > 1];
    const sc_vec corners[4] = {p, {q.x, p.y}, q, {p.x, q.y}};
    const sc_vec *points = it.kind == SC_OBSTACLE_BOX ? corners : it.points;
    const size_t next = (blocker.edge + 1) % (it.kind == SC_OBSTACLE_BOX ? 4 : it.count);
    return fabs(distance_to_segment(point, points[blocker.edge], points[next]) - it.radius);
}

/* The fan turns one way, its triangles add up to the area, and each edge lies on its blocker. */
static void check_outline(const world *w, const sc_eye *eye, const sc_polygon *polygon,
                          double margin) {
    const sc_vec *points = sc_polygon_points(polygon);
    const size_t count = sc_polygon_count(polygon);
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        const sc_vec p = points[i], q = points[(i + 1) % count];
        const double twice = cross(minus(p, eye->position), minus(q, eye->position));
        CHECK(twice > -30 * w->rounding);
        CHECK(hypot(p.x - eye->position.x, p.y - eye->position.y) <=
              eye->radius + 1e-8 + 2 * w->rounding);
        area += twice / 2;
        const sc_blocker blocker = sc_polygon_blockers(polygon)[i];
        if (blocker.kind == SC_HIT_NOTHING) continue;
        CHECK(distance_to_blocker(w, blocker, along(p, minus(q, p), 0.5)) < margin);
    }
    CHECK_NEAR(sc_polygon_area(polygon), area, 100 * w->rounding);
}

/* Scaled by 0.1, lattice points miss their ties by a last place. */
static void slivers_beside_circles_are_kept(void) {
    const world w = {.scale = 0.1};
    const struct {
        sc_vec eye, ends[2], center, target;
        double radius;
    } cases[] = {{{2, 2}, {{2, 6}, {-1, 10}}, {3, 3}, {2, 6.5}, 1},          /* a slit */
                 {{7, 5}, {{7.5, 5}, {7, 4.5}}, {9, 6}, {9.5, 5}, 1},        /* a slit along +x */
                 {{0.5, 8.5}, {{1, 8}, {4, 5}}, {5, 3}, {1.5, 7.5}, 5},      /* a needle */
                 {{6.5, 3.5}, {{0, 0}, {9, 9}}, {6.5, 5}, {6.5, 4.5}, 1.5}}; /* just inside a rim */
    sc_polygon *polygon = new_polygon();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const sc_vec *ends = cases[i].ends,
                     target = placed(&w, cases[i].target.x, cases[i].target.y);
        sc_scene *scene = scene_of_walls(
            (sc_vec[]){placed(&w, ends[0].x, ends[0].y), placed(&w, ends[1].x, ends[1].y)}, 2);
        CHECK_OK(sc_scene_add_circle(scene, placed(&w, cases[i].center.x, cases[i].center.y),
                                     cases[i].radius * w.scale, NULL, NULL));
        const sc_eye eye = sc_eye_at(placed(&w, cases[i].eye.x, cases[i].eye.y));
        CHECK_OK(sc_visibility_polygon(scene, &eye, NULL, polygon));
        CHECK_EQUAL(place_in(polygon, target, 1e-9), i < 3 ? -1 : 1);
        sc_scene_destroy(scene);
    }
    sc_polygon_destroy(polygon);
}

static void inside_exactly_when_seen(void) {
    sc_polygon *polygon = new_polygon();
    size_t seen_count = 0, hidden_count = 0;
    for (int32_t seed = 0; seed < with_effort(3200); seed++) {
        rng random = {(uint64_t)seed};
        const int32_t with = seed / WORLD_PLACINGS % 16;
        world w = random_world(&random, seed % WORLD_PLACINGS, with,
                               random_int(&random, 0, seed % 5 ? 12 : 60));
        sc_filter level = w.filter;
        level.target_height = level.eye_height;
        /* Two specks stretch the closing box over every point that is tried. */
        const sc_vec specks[4] = {placed(&w, -1, -1), placed(&w, -1, -1), placed(&w, 11, 11),
                                  placed(&w, 11, 11)};
        CHECK_OK(sc_scene_add_segments(w.scene, specks, 2, NULL, NULL));
        for (int32_t i = 0; i < 4; i++) {
            const sc_eye eye = random_eye(&w, &random);
            const bool arcs = eye.radius < SC_UNLIMITED || (with & WITH_CIRCLES);
            const double margin = (arcs ? 0.009 : 1e-9) * w.scale + w.rounding;
            CHECK_OK(sc_visibility_polygon(w.scene, &eye, &w.filter, polygon));
            check_outline(&w, &eye, polygon, margin);
            for (int32_t k = 0; k < 40; k++) {
                const sc_vec point = lattice_point(&w, &random, k % 2 ? 2 : 1000);
                const int place = place_in(polygon, point, margin);
                if (place < 0) continue;
                bool seen;
                CHECK_OK(sc_can_see(w.scene, &eye, point, &level, &seen));
                CHECK_THAT(seen == place, "seed %d, eye %d, point %d: seen is %d", seed, i, k,
                           seen);
                *(seen ? &seen_count : &hidden_count) += 1;
            }
        }
        destroy_world(&w);
    }
    CHECK(seen_count > (size_t)with_effort(20000) && hidden_count > (size_t)with_effort(20000));
    sc_polygon_destroy(polygon);
}

/* Sight reaches just before each edge that is not in line with the eye, and not just behind it. */
static int32_t check_edges_end_sight(const sc_scene *scene, const sc_eye *eye,
                                     const sc_polygon *polygon) {
    const sc_vec *points = sc_polygon_points(polygon);
    const size_t count = sc_polygon_count(polygon);
    int32_t checked = 0;
    for (size_t i = 0; i < count; i++) {
        const sc_vec edge = minus(points[(i + 1) % count], points[i]);
        const sc_vec way = minus(along(points[i], edge, 0.4), eye->position);
        if (cross(way, edge) < 1e-9 * dot(way, way)) continue;
        const bool blocks = sc_polygon_blockers(polygon)[i].kind != SC_HIT_NOTHING;
        for (int32_t behind = 0; behind <= blocks; behind++) {
            const sc_vec point = along(eye->position, way, behind ? 1 + 1e-9 : 1 - 1e-9);
            bool seen;
            CHECK_OK(sc_can_see(scene, eye, point, NULL, &seen));
            CHECK_THAT(seen == !behind, "edge %zu: seen is %d", i, seen);
        }
        checked++;
    }
    return checked;
}

/* Half a million pairs of these walls cross. On a lattice, many cross in one point or overlap. */
static void a_tangle_of_hazy_walls_agrees_with_sight(void) {
    enum { POINTS = 2000 };
    static const double hazes[] = {0.5, 0.1, 0.02, 0.0005};
    static sc_vec points[POINTS];
    for (int32_t seed = 0; seed < with_effort(8); seed++) {
        rng random = {(uint64_t)seed};
        world w = random_world(&random, 0, 0, 0);
        for (int32_t i = 0; i < POINTS; i++)
            points[i] = lattice_point(&w, &random, seed / 4 % 2 ? 1 : 1000);
        sc_obstacle_options options = sc_obstacle_defaults();
        options.haze = hazes[seed % 4];
        sc_handle chain;
        CHECK_OK(sc_scene_add_chain(w.scene, points, POINTS, &options, &chain));
        heap counts = {0};
        const sc_allocator allocator = heap_allocator(&counts);
        sc_polygon *polygon;
        CHECK_OK(sc_polygon_create(&allocator, &polygon));
        sc_eye eye = sc_eye_at((sc_vec){random_real(&random, 2, 8), 0});
        eye.position.y = random_real(&random, 2, 8);
        CHECK_OK(sc_visibility_polygon(w.scene, &eye, NULL, polygon));
        CHECK(counts.peak < (size_t)1000 * POINTS);
        CHECK(check_edges_end_sight(w.scene, &eye, polygon) >= 3);
        sc_polygon_destroy(polygon);
        destroy_world(&w);
    }
}

/* Many blocks of tiles, of a size that is not square, seen from on and off the grid. */
static void large_grids_agree_with_sight(void) {
    sc_polygon *polygon = new_polygon();
    for (int32_t seed = 0; seed < with_effort(60); seed++) {
        rng random = {(uint64_t)seed};
        const sc_cell size = random_cell(&random, (sc_rect){1, 1, 150, 150});
        sc_grid *grid = noise_grid(&random, size.x, size.y, seed % 2 ? 0.001 : 0.03);
        sc_scene *scene = scene_of_walls(NULL, 0);
        CHECK_OK(sc_scene_set_tiles(scene, &(sc_tiles){grid, {-3, 5}, {0.3, 2}, 1}));
        for (int32_t i = 0; i < 5; i++) {
            const sc_cell at = random_cell(&random, (sc_rect){-9, -9, size.x + 18, size.y + 18});
            sc_eye eye = sc_eye_at((sc_vec){-3 + at.x * 0.3, 5 + at.y * 2.0});
            if (i % 2) eye.radius = random_real(&random, 1, 30);
            CHECK_OK(sc_visibility_polygon(scene, &eye, NULL, polygon));
            for (int32_t k = 0; k < 50; k++) {
                const double x = -3 + random_real(&random, 0, size.x * 0.3);
                const sc_vec point = {x, 5 + random_real(&random, 0, size.y * 2)};
                const int place = place_in(polygon, point, i % 2 ? 0.031 : 1e-9);
                bool seen;
                CHECK_OK(sc_can_see(scene, &eye, point, NULL, &seen));
                CHECK_THAT(place < 0 || seen == place, "seed %d, eye %d, point %d", seed, i, k);
            }
        }
        sc_scene_destroy(scene);
        sc_grid_destroy(grid);
    }
    sc_polygon_destroy(polygon);
}

int main(void) {
    RUN(walls_in_line_with_the_eye);
    RUN(repeated_and_zero_length_walls);
    RUN(crossing_walls);
    RUN(a_room_of_tiles_has_four_edges);
    RUN(arcs_keep_to_the_tolerance);
    RUN(the_box_holds_the_eye_and_the_scene);
    RUN(slivers_beside_circles_are_kept);
    RUN(inside_exactly_when_seen);
    RUN(a_tangle_of_hazy_walls_agrees_with_sight);
    RUN(large_grids_agree_with_sight);
    return finish();
}
