/* Ray casts and the lidar. */
#include "reference/scene.h"
#include "support/check.h"
#include "support/grids.h"
#include "support/partial.h"
#include "support/scenes.h"

static bool same(sc_vec a, double x, double y) { return a.x == x && a.y == y; }

static bool near(sc_vec a, double x, double y) { return hypot(a.x - x, a.y - y) < 1e-12; }

static sc_hit cast(const sc_scene *scene, sc_vec from, sc_vec direction, double reach) {
    sc_hit hit;
    CHECK_OK(sc_cast(scene, from, direction, reach, NULL, &hit));
    return hit;
}

static void a_hit_describes_a_wall(void) {
    sc_scene *scene = new_scene();
    sc_handle chain;
    CHECK_OK(sc_scene_add_chain(scene, (sc_vec[]){{0, 9}, {6, 9}, {6, -9}}, 3, NULL, &chain));
    static const double lengths[] = {1, 0x1p-1070, 0x1p1000};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        const sc_hit hit = cast(scene, (sc_vec){2, 1}, (sc_vec){4 * lengths[i], 3 * lengths[i]}, 5);
        CHECK(hit.blocker.kind == SC_HIT_OBSTACLE && hit.blocker.handle == chain);
        CHECK(hit.blocker.edge == 1 && hit.distance == 5);
        CHECK(same(hit.point, 6, 4) && same(hit.normal, -1, 0));
        CHECK(hit.before.x < 6 && near(hit.before, 6, 4));
    }
    CHECK(same(cast(scene, (sc_vec){8, 1}, (sc_vec){-1, 0}, 9).normal, 1, 0));
    sc_hit miss = cast(scene, (sc_vec){2, 1}, (sc_vec){1, 0}, 3.5);
    CHECK(miss.blocker.kind == SC_HIT_NOTHING && miss.distance == 3.5 && same(miss.point, 5.5, 1));
    miss = cast(scene, (sc_vec){2, 1}, (sc_vec){-1, 0}, SC_UNLIMITED);
    CHECK(miss.distance == HUGE_VAL && same(miss.point, -HUGE_VAL, 1) && same(miss.normal, 0, 0));
    CHECK(same(cast(scene, (sc_vec){2, 1}, (sc_vec){1, 0}, 0).point, 2, 1));
    sc_scene_destroy(scene);
}

static void a_hit_describes_a_circle(void) {
    sc_scene *scene = new_scene();
    CHECK_OK(sc_scene_add_circle(scene, (sc_vec){10, 0}, 5, NULL, NULL));
    sc_hit hit = cast(scene, (sc_vec){0, 3}, (sc_vec){1, 0}, SC_UNLIMITED);
    CHECK(hit.distance == 6 && same(hit.point, 6, 3) && near(hit.normal, -0.8, 0.6));
    hit = cast(scene, (sc_vec){12, 3}, (sc_vec){1, 0}, SC_UNLIMITED);
    CHECK(hit.distance == 2 && same(hit.point, 14, 3) && near(hit.normal, -0.8, -0.6));
    hit = cast(scene, (sc_vec){6, 3}, (sc_vec){1, 0}, SC_UNLIMITED);
    CHECK(hit.blocker.kind == SC_HIT_OBSTACLE && hit.distance == 0 && same(hit.before, 6, 3));
    CHECK(cast(scene, (sc_vec){0, 5}, (sc_vec){1, 0}, 99).blocker.kind == SC_HIT_NOTHING);
    sc_scene_destroy(scene);
}

static void a_ray_stops_at_the_second_of_two_grazes(void) {
    sc_grid *grid = text_grid(".#....\n"
                              "....#.");
    sc_scene *scene = new_scene();
    const sc_tiles tiles = sc_tiles_of(grid);
    CHECK_OK(sc_scene_set_tiles(scene, &tiles));
    sc_hit hit = cast(scene, (sc_vec){-100, 1}, (sc_vec){1, 0}, SC_UNLIMITED);
    CHECK(hit.blocker.kind == SC_HIT_TILE && hit.blocker.tile.x == 4 && hit.blocker.tile.y == 1);
    CHECK(hit.distance == 104 && same(hit.point, 4, 1) && same(hit.normal, -1, 0));
    CHECK_OK(sc_scene_add_segment(scene, (sc_vec){3, 1}, (sc_vec){3, 7}, NULL, NULL));
    hit = cast(scene, (sc_vec){-100, 1}, (sc_vec){1, 0}, SC_UNLIMITED);
    CHECK(hit.blocker.kind == SC_HIT_OBSTACLE && same(hit.point, 3, 1));
    hit = cast(scene, (sc_vec){1.5, 0.5}, (sc_vec){0, 1}, SC_UNLIMITED);
    CHECK(hit.blocker.kind == SC_HIT_TILE && hit.distance == 0 && same(hit.normal, 0, -1));
    sc_scene_destroy(scene);
    sc_grid_destroy(grid);
}

static void before_is_by_the_hit_after_a_graze(void) {
    for (int32_t mirror = -1; mirror <= 1; mirror += 2) {
        sc_scene *scene = new_scene();
        const sc_vec ends[] = {{3, 5 * mirror}, {3, 10 * mirror}, {7, -100}, {7, 100}};
        CHECK_OK(sc_scene_add_segments(scene, ends, 2, NULL, NULL));
        const sc_hit hit = cast(scene, (sc_vec){1, 0}, (sc_vec){2, 5 * mirror}, SC_UNLIMITED);
        CHECK(hit.before.x < 7 && near(hit.before, 7, 15 * mirror));
        CHECK(reference_clear(scene, (sc_vec){1, 0}, hit.before, NULL));
        sc_scene_destroy(scene);
    }
}

/* At a shallow hit, the first step back may round onto the wall. The next try must not depend on
 * whether the wall was found cleanly, which differs among CPU paths. Thin haze makes it unclean. */
static void before_ignores_what_the_ray_passes(void) {
    rng random = {1};
    sc_obstacle_options thin = sc_obstacle_defaults();
    thin.haze = 0.25;
    for (int i = 0; i < 200; i++) {
        const sc_vec from = {100, 100}, way = {1, random_real(&random, 0.5, 2)};
        const double off = ldexp(1, -3 - i % 8);
        const sc_vec a = {102, 100 + 2 * way.y + off}, b = {110, 100 + 10 * way.y - off};
        sc_scene *scene = new_scene();
        CHECK_OK(sc_scene_add_segment(scene, a, b, NULL, NULL));
        const sc_hit alone = cast(scene, from, way, 99);
        CHECK_OK(sc_scene_add_segment(scene, (sc_vec){101, 0}, (sc_vec){101, 200}, &thin, NULL));
        const sc_hit behind = cast(scene, from, way, 99);
        CHECK(alone.blocker.kind == SC_HIT_OBSTACLE && alone.distance == behind.distance);
        CHECK(same(alone.before, behind.before.x, behind.before.y));
        sc_scene_destroy(scene);
    }
}

/* On whole numbers a ray can be followed by exact lines: it is clear to just short of its hit, and
 * blocked just past it. */
static void check_ray(const sc_scene *scene, sc_vec from, sc_vec way) {
    const sc_hit hit = cast(scene, from, way, SC_UNLIMITED);
    const double steps = fmin(hit.distance / hypot(way.x, way.y), 64);
    const double middle = round(steps * 0x1p20) * 0x1p-20, tiny = 0x1p-18;
    for (int sign = middle < tiny ? 1 : -1; sign <= 1; sign += 2) {
        const double length = middle + sign * tiny;
        const sc_vec to = {from.x + length * way.x, from.y + length * way.y};
        CHECK_EQUAL(reference_clear(scene, from, to, NULL), sign < 0 || hit.distance == HUGE_VAL);
    }
}

static void casts_agree_with_lines(void) {
    rng random = {1};
    for (int32_t turn = 0; turn < with_effort(540); turn++) {
        const lattice space = lattice_for(turn, 8);
        sc_scene *scene = new_scene();
        for (int32_t i = 0; i < turn % 7; i++) add_random_obstacle(&random, space, 2, scene);
        if (turn / 6 % 3 == 0) make_partial(&random, scene, space.scale, 0.9);
        sc_grid *grid = turn % 5 < 2 ? add_random_tiles(&random, space, 0.1, scene) : NULL;
        for (int32_t i = 0; i < 40; i++) {
            const sc_vec from = random_lattice_point(&random, space);
            const sc_vec to = random_lattice_point(&random, space);
            const sc_vec way = {to.x - from.x, to.y - from.y};
            bool clear = reference_clear(scene, from, to, NULL);
            sc_hit hit = {0}, first = {0};
            FOR_EACH_CPU(cpu) {
                CHECK_OK(sc_scene_set_cpu(scene, cpu));
                CHECK_OK(sc_cast_to(scene, from, to, NULL, &hit));
                if (cpu == SC_CPU_PORTABLE) first = hit;
                CHECK(hit.distance == first.distance && hit.blocker.handle == first.blocker.handle);
            }
            CHECK_EQUAL(hit.blocker.kind == SC_HIT_NOTHING, clear);
            if (space.scale == 1 && !same(way, 0, 0)) check_ray(scene, from, way);
            if (clear) continue;
            const double slack = (grid ? 1e-10 : 1e-12) * space.scale + 2e-15 * fabs(space.offset);
            CHECK(fabs(hypot(hit.point.x - from.x, hit.point.y - from.y) - hit.distance) <= slack);
            CHECK(fabs(hypot(hit.normal.x, hit.normal.y) - 1) < 1e-15);
            CHECK(hit.normal.x * way.x + hit.normal.y * way.y <= 100 * slack);
            CHECK_OK(sc_clear(scene, from, hit.before, NULL, &clear));
            CHECK(clear);
            if (!grid || space.scale == 1) CHECK(reference_clear(scene, from, hit.before, NULL));
            /* Without tiles, other scales have near misses, and no double fits between two. */
            if (space.scale == 1 || (grid && space.scale == 0.1)) {
                const double gap = hypot(hit.before.x - hit.point.x, hit.before.y - hit.point.y);
                CHECK_THAT(gap <= (space.offset > 0   ? 0.01
                                   : space.scale == 1 ? 1e-10
                                                      : 1e-4),
                           "turn %d, ray %d: %g short", turn, i, gap);
            }
        }
        sc_scene_destroy(scene);
        sc_grid_destroy(grid);
    }
}

static void rays_cross_wide_fields_of_tiles(void) {
    rng random = {2};
    for (int32_t turn = 0; turn < 12; turn++) {
        const lattice space = lattice_for(turn, 200);
        sc_scene *scene = new_scene();
        sc_grid *grid = add_random_tiles(&random, space, 0.01, scene);
        for (int32_t i = 0; i < 2000; i++) {
            const sc_vec from = random_lattice_point(&random, space);
            sc_vec to = random_lattice_point(&random, space);
            to.x += i % 2 * random_real(&random, 0, space.scale);
            sc_hit hit;
            bool clear;
            CHECK_OK(sc_clear(scene, from, to, NULL, &clear));
            CHECK_OK(sc_cast_to(scene, from, to, NULL, &hit));
            CHECK_EQUAL(hit.blocker.kind, clear ? SC_HIT_NOTHING : SC_HIT_TILE);
            CHECK(clear || sc_grid_get(grid, hit.blocker.tile));
            if (turn % 6 == 0 && i % 100 == 0) {
                const sc_cell way = random_cell(&random, (sc_rect){4, -9, 9, 19});
                check_ray(scene, from, (sc_vec){way.x, way.y});
            }
        }
        sc_scene_destroy(scene);
        sc_grid_destroy(grid);
    }
}

static void a_bouncing_ray_never_leaves_its_room(void) {
    for (int32_t turn = 0; turn < 4; turn++) {
        const lattice space = lattice_for(turn, 0);
        const sc_vec room[] = {lattice_point(space, 0, 1), lattice_point(space, 9, 0),
                               lattice_point(space, 7, 8), lattice_point(space, 0, 1)};
        sc_scene *scene = new_scene();
        CHECK_OK(sc_scene_add_chain(scene, room, 4, NULL, NULL));
        sc_vec at = lattice_point(space, 5, 3), way = {3, 1};
        for (int32_t bounce = 0; bounce < 2000; bounce++) {
            const sc_hit hit = cast(scene, at, way, SC_UNLIMITED);
            CHECK(hit.blocker.kind == SC_HIT_OBSTACLE && hit.distance > 0);
            CHECK(hypot(hit.before.x - hit.point.x, hit.before.y - hit.point.y) <
                  0.01 * space.scale);
            const double into = 2 * (way.x * hit.normal.x + way.y * hit.normal.y);
            way = (sc_vec){way.x - into * hit.normal.x, way.y - into * hit.normal.y};
            at = hit.before;
        }
        sc_scene_destroy(scene);
    }
}

static void a_lidar_spreads_its_rays(void) {
    sc_scene *scene = new_scene();
    CHECK_OK(sc_scene_add_box(scene, (sc_vec){-1, -2}, (sc_vec){3, 4}, NULL, NULL));
    sc_eye eye = sc_eye_at((sc_vec){0, 0});
    sc_hit hits[4];
    eye.facing = (sc_vec){0, 7};
    CHECK_OK(sc_cast_fan(scene, &eye, 4, NULL, hits));
    CHECK(hits[0].distance == 4 && hits[1].distance == 1 && hits[2].distance == 2 &&
          hits[3].distance == 3);
    eye.facing = (sc_vec){0, 0};
    CHECK_OK(sc_cast_fan(scene, &eye, 2, NULL, hits));
    CHECK(hits[0].distance == 3 && hits[1].distance == 1);
    eye = (sc_eye){{0, 0}, {1, 1}, 90, 4};
    CHECK_OK(sc_cast_fan(scene, &eye, 3, NULL, hits));
    CHECK(same(hits[0].point, 3, 0) && same(hits[2].point, 0, 4));
    CHECK(hits[1].blocker.kind == SC_HIT_NOTHING && hits[1].distance == 4);
    CHECK_OK(sc_cast_fan(scene, &eye, 1, NULL, hits));
    CHECK(near(hits[0].point, sqrt(8), sqrt(8)));
    CHECK_OK(sc_cast_fan(scene, &eye, 0, NULL, NULL));
    sc_scene_destroy(scene);
}

static void the_shortest_rays_end(void) {
    sc_scene *scene = new_scene();
    CHECK_OK(sc_scene_add_segment(scene, (sc_vec){1, 1}, (sc_vec){1, 1}, NULL, NULL));
    for (int power = -1074; power < 0; power += 7) {
        sc_hit hit;
        CHECK_OK(sc_cast(scene, (sc_vec){0, 0}, (sc_vec){1, 0}, ldexp(1, power), NULL, &hit));
        CHECK_EQUAL(hit.blocker.kind, SC_HIT_NOTHING);
    }
    sc_scene_destroy(scene);
}

int main(void) {
    RUN(the_shortest_rays_end);
    RUN(a_hit_describes_a_wall);
    RUN(a_hit_describes_a_circle);
    RUN(a_ray_stops_at_the_second_of_two_grazes);
    RUN(before_is_by_the_hit_after_a_graze);
    RUN(before_ignores_what_the_ray_passes);
    RUN(casts_agree_with_lines);
    RUN(rays_cross_wide_fields_of_tiles);
    RUN(a_bouncing_ray_never_leaves_its_room);
    RUN(a_lidar_spreads_its_rays);
    return finish();
}
