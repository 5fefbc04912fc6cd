/* The squares change no answer, follow every edit, and are there only where they pay. */
#include "scene/scene.h"
#include "support/check.h"
#include "support/heap.h"
#include "support/scenes.h"

#include <math.h>

enum { SIDE = 64, WALLS = 512 };

static bool has_squares(const sc_scene *scene) { return scene->squares.width != 0; }

static sc_vec anywhere(rng *random, lattice space) {
    const double x = random_real(random, 0, space.side);
    return lattice_point(space, x, random_real(random, 0, space.side));
}

/* Segments up to `reach` steps along each axis. A quarter join points of the lattice. */
static sc_status add_sticks(sc_scene *scene, lattice space, double reach,
                            const sc_obstacle_options *options, sc_handle *handles) {
    sc_vec ends[2 * WALLS];
    rng random = {1};
    for (size_t i = 0; i < WALLS; i++) {
        double x = random_real(&random, 0, space.side), y = random_real(&random, 0, space.side);
        double dx = random_real(&random, -reach, reach), dy = random_real(&random, -reach, reach);
        if (i % 4 == 0) x = floor(x), y = floor(y), dx = floor(dx), dy = floor(dy);
        ends[2 * i] = lattice_point(space, x, y);
        ends[2 * i + 1] = lattice_point(space, x + dx, y + dy);
    }
    return sc_scene_add_segments(scene, ends, WALLS, options, handles);
}

static bool same(sc_vec a, sc_vec b) { return a.x == b.x && a.y == b.y; }

static void check_same_hit(sc_hit a, sc_hit b) {
    CHECK(a.blocker.kind == b.blocker.kind && a.blocker.handle == b.blocker.handle);
    CHECK(a.blocker.edge == b.blocker.edge && a.distance == b.distance);
    CHECK(same(a.point, b.point) && same(a.normal, b.normal));
    CHECK(same(a.before, b.before));
}

typedef struct answers {
    bool clear;
    sc_hit hits[2];
} answers;

static answers ask(const sc_scene *scene, sc_vec from, sc_vec to, const sc_filter *filter) {
    answers found = {0};
    CHECK_OK(sc_clear(scene, from, to, filter, &found.clear));
    CHECK_OK(sc_cast_to(scene, from, to, filter, &found.hits[0]));
    const sc_vec way = {to.x - from.x, to.y - from.y};
    if (!same(from, to)) CHECK_OK(sc_cast(scene, from, way, SC_UNLIMITED, filter, &found.hits[1]));
    return found;
}

/* Every path must answer as the tree alone does. */
static void check_line(sc_scene *scene, sc_vec from, sc_vec to, const sc_filter *filter) {
    const int32_t width = scene->squares.width;
    scene->squares.width = 0;
    const answers wanted = ask(scene, from, to, filter);
    scene->squares.width = width;
    FOR_EACH_CPU(cpu) {
        CHECK_OK(sc_scene_set_cpu(scene, cpu));
        const answers found = ask(scene, from, to, filter);
        CHECK_EQUAL(found.clear, wanted.clear);
        for (int i = 0; i < 2; i++) check_same_hit(found.hits[i], wanted.hits[i]);
    }
}

/* So must a lidar, whose rays pass the squares together if they are close. Some eyes look along
 * an axis or a diagonal, so that rays meet the lattice's points. */
static void check_lidar(rng *random, sc_scene *scene, sc_vec from, sc_vec to,
                        const sc_filter *filter) {
    enum { MOST = 360 };
    const double angles[] = {360, 360, 359, 90, 45, 3, 0};
    const size_t counts[] = {MOST, 120, 109, 56, 37, 16, 5};
    sc_eye eye = {from, {to.x - from.x, to.y - from.y}, angles[random_int(random, 0, 6)], 0};
    eye.radius = random_int(random, 0, 2) ? hypot(eye.facing.x, eye.facing.y) : SC_UNLIMITED;
    if (same(from, to) || random_int(random, 0, 1)) eye.facing = (sc_vec){1, 0};
    const size_t count = counts[random_int(random, 0, 6)];
    sc_hit wanted[MOST], found[MOST];
    const int32_t width = scene->squares.width;
    scene->squares.width = 0;
    CHECK_OK(sc_cast_fan(scene, &eye, count, filter, wanted));
    scene->squares.width = width;
    FOR_EACH_CPU(cpu) {
        CHECK_OK(sc_scene_set_cpu(scene, cpu));
        CHECK_OK(sc_cast_fan(scene, &eye, count, filter, found));
        for (size_t i = 0; i < count; i++) check_same_hit(found[i], wanted[i]);
    }
}

/* Lines of every length, on and off the lattice, past its edges and through the squares' corners.
 * Some are also put to the reference. */
static void check_lines(rng *random, lattice space, sc_scene *scene, const sc_filter *filter,
                        int count) {
    for (int i = 0; i < with_effort(count); i++) {
        const double reach = ldexp(SIDE, 1 - i % 9), side = scene->squares.side;
        double x = random_real(random, -9, SIDE + 9), y = random_real(random, -9, SIDE + 9);
        double dx = random_real(random, -reach, reach), dy = random_real(random, -reach, reach);
        if (i % 4 == 0) x = floor(x), y = floor(y), dx = floor(dx), dy = floor(dy);
        sc_vec from = lattice_point(space, x, y), to = lattice_point(space, x + dx, y + dy);
        if (i % 8 == 1 && has_squares(scene)) {
            const sc_vec corner = scene->squares.corner;
            from = (sc_vec){corner.x + side * floor(x / 6), corner.y + side * floor(y / 6)};
            to = (sc_vec){from.x + side * floor(dx / 6), from.y + side * floor(dy / 6)};
        }
        check_line(scene, from, to, filter);
        if (i % 61 == 0) check_lidar(random, scene, from, to, filter);
        if (i % 499 == 0) check_clear(scene, from, to, filter);
    }
}

static void every_kind_of_obstacle_keeps_its_answers(void) {
    rng random = {2};
    const lattice spaces[] = {{1, 0, SIDE},      {0.1, 0, SIDE},  {1, 1e8, SIDE},
                              {0.1, -1e7, SIDE}, {1e-7, 0, SIDE}, {1e5, 0, SIDE}};
    for (int32_t turn = 0; turn < 12; turn++) {
        const lattice space = spaces[turn % 6];
        sc_scene *scene = new_scene();
        sc_filter filter = sc_filter_defaults();
        for (int i = 0; i < 30; i++)
            filter.ignore[i % 2] = add_random_obstacle(&random, space, 9, scene);
        CHECK_OK(add_sticks(scene, space, 2, NULL, NULL));
        sc_grid *grid = turn % 5 > 1 ? NULL : add_random_tiles(&random, space, 0.02, scene);
        check_lines(&random, space, scene, NULL, 4000);
        check_lines(&random, space, scene, &filter, 2000);
        filter.layers = turn % 2 ? 1u : ~1u;
        check_lines(&random, space, scene, &filter, 2000);
        CHECK(has_squares(scene));
        sc_scene_destroy(scene);
        sc_grid_destroy(grid);
    }
}

/* Long hazy walls are in many squares, and some lines cross more of them than are remembered. */
static void haze_counts_once(void) {
    const lattice space = {1, 0, SIDE};
    rng random = {6};
    sc_scene *scene = new_scene();
    sc_obstacle_options options = sc_obstacle_defaults();
    options.haze = 0.25;
    for (int i = 0; i < 60; i++) {
        const sc_vec from = anywhere(&random, space);
        CHECK_OK(sc_scene_add_segment(scene, from, anywhere(&random, space), &options, NULL));
    }
    CHECK_OK(add_sticks(scene, space, 0.2, NULL, NULL));
    CHECK(has_squares(scene));
    for (int power = 0; power < 4; power++) {
        sc_filter filter = sc_filter_defaults();
        filter.acuity = ldexp(0.5, power);
        check_lines(&random, space, scene, &filter, 1000);
    }
    sc_scene_destroy(scene);
}

/* Walls wander, pile up in one place, leave the map, come and go. A copy follows. */
static void edits_keep_them(void) {
    const lattice space = {1, 0, SIDE};
    rng random = {3};
    sc_scene *scene = new_scene(), *copy = new_scene();
    sc_handle handles[WALLS];
    CHECK_OK(add_sticks(scene, space, 2, NULL, handles));
    for (int round = 0; round < 24; round++) {
        for (int i = 0; i < 160; i++) {
            sc_handle *handle = &handles[random_int(&random, 0, WALLS - 1)];
            const lattice places[] = {space, {0.02, 20, SIDE}, {1.5, -16, SIDE}, space};
            const sc_vec at = anywhere(&random, places[round % 4]);
            sc_obstacle obstacle;
            CHECK_OK(sc_scene_get(scene, *handle, &obstacle));
            const sc_vec offset = {at.x - obstacle.points[0].x, at.y - obstacle.points[0].y};
            CHECK_OK(sc_scene_move_by(scene, *handle, offset));
            if (i % 16 == 0) CHECK_OK(sc_scene_set_enabled(scene, *handle, round % 2));
            if (i % 16 == 1) CHECK_OK(sc_scene_set_layers(scene, *handle, 1u << round % 2));
            if (i % 16 == 2)
                CHECK_STATUS(sc_scene_move_by(scene, *handle, (sc_vec){NAN, 0}),
                             SC_ERROR_COORDINATE);
            if (i % 32 != 3) continue;
            CHECK_OK(sc_scene_remove(scene, *handle));
            *handle = add_random_obstacle(&random, space, 4, scene);
        }
        CHECK_OK(sc_scene_copy_into(scene, copy));
        CHECK(has_squares(scene) && has_squares(copy));
        sc_filter filter = sc_filter_defaults();
        filter.layers = 1;
        check_lines(&random, space, scene, NULL, 1000);
        check_lines(&random, space, copy, &filter, 1000);
    }
    sc_scene_destroy(scene);
    sc_scene_destroy(copy);
}

static void they_grow_with_single_walls_and_go_with_the_last(void) {
    const lattice space = {1, 0, SIDE};
    rng random = {4};
    sc_scene *scene = new_scene();
    for (int i = 0; i < SIDE * SIDE / 4; i++) {
        const int x = i % (SIDE / 2) * 2, y = i / (SIDE / 2) * 2;
        CHECK_OK(
            sc_scene_add_segment(scene, (sc_vec){x, y}, (sc_vec){x + 0.7, y + 0.3}, NULL, NULL));
    }
    CHECK(has_squares(scene) && scene->squares.strays < SIDE * SIDE / 4 / 6);
    check_lines(&random, space, scene, NULL, 4000);
    CHECK_OK(sc_scene_add_circle(scene, (sc_vec){-9, 0}, 1, NULL, NULL));
    CHECK_OK(sc_scene_prepare(scene));
    CHECK_EQUAL(scene->squares.strays, 0);
    for (sc_handle handle; (handle = sc_scene_next(scene, SC_NO_HANDLE)) != SC_NO_HANDLE;) {
        CHECK_OK(sc_scene_remove(scene, handle));
    }
    CHECK(!scene->squares.memory.data);
    sc_scene_destroy(scene);
}

static void far_and_huge_walls_do_not_stretch_them(void) {
    const lattice space = {1, 0, SIDE};
    rng random = {5};
    sc_scene *scene = new_scene();
    CHECK_OK(sc_scene_add_segment(scene, (sc_vec){1e11, 1e11}, (sc_vec){1e11, 2e11}, NULL, NULL));
    CHECK_OK(sc_scene_add_segment(scene, (sc_vec){-1e11, -1e11}, (sc_vec){1e11, 1e11}, NULL, NULL));
    CHECK_OK(sc_scene_add_segment(scene, (sc_vec){-1e8, 9}, (sc_vec){1e8, 40}, NULL, NULL));
    CHECK_OK(sc_scene_add_circle(scene, (sc_vec){-1e9, 0}, 1e9 + 5, NULL, NULL));
    CHECK_OK(add_sticks(scene, space, 2, NULL, NULL));
    CHECK(has_squares(scene) && scene->squares.side < SIDE / 3.0);
    check_lines(&random, space, scene, NULL, 4000);
    sc_scene_destroy(scene);
}

/* One-sided walls, long ones, tight clusters, and a place where doubles are coarse. */
static void other_scenes_are_left_to_the_tree(void) {
    for (int kind = 0; kind < 4; kind++) {
        sc_scene *scene = new_scene();
        sc_obstacle_options options = sc_obstacle_defaults();
        options.one_sided = kind == 0;
        for (int i = 0; i < 4; i++) {
            const lattice spaces[] = {
                {1, 0, SIDE}, {1, 0, 1}, {1, 1e4 * i, SIDE}, {0x1p-8, 1e11, SIDE}};
            CHECK_OK(add_sticks(scene, spaces[kind], kind == 1 ? SIDE : 2, &options, NULL));
        }
        CHECK(!has_squares(scene));
        sc_scene_destroy(scene);
    }
}

static void bad_ends_are_still_refused(void) {
    const double bad[] = {NAN, -NAN, HUGE_VAL, -HUGE_VAL, 1.01 * SC_MAX_COORDINATE};
    for (int power = 1; power < 24; power += 2) {
        const lattice space = {ldexp(SC_MAX_COORDINATE / SIDE, -power), 0, SIDE};
        sc_scene *scene = new_scene();
        CHECK_OK(add_sticks(scene, space, 2, NULL, NULL));
        for (size_t i = 0; i < 4 * COUNT_OF(bad); i++) {
            double ends[4] = {4 * space.scale, 4 * space.scale, 4 * space.scale, 4 * space.scale};
            bool clear = true;
            ends[i % 4] = bad[i / 4];
            CHECK_STATUS(sc_clear(scene, (sc_vec){ends[0], ends[1]}, (sc_vec){ends[2], ends[3]},
                                  NULL, &clear),
                         SC_ERROR_COORDINATE);
            CHECK(!clear);
            sc_hit hit = {.distance = 1};
            CHECK_STATUS(sc_cast_to(scene, (sc_vec){ends[0], ends[1]}, (sc_vec){ends[2], ends[3]},
                                    NULL, &hit),
                         SC_ERROR_COORDINATE);
            CHECK(hit.distance == 0);
        }
        sc_scene_destroy(scene);
    }
}

/* A tiny coordinate reads as zero, and a line may have no length. */
static void tiny_lines_keep_their_answers(void) {
    const lattice space = {1, -SIDE / 2.0, SIDE};
    const double places[] = {0, 1e-31, -1e-300, 1e-30, 3, -20.5};
    sc_scene *scene = new_scene();
    CHECK_OK(add_sticks(scene, space, 2, NULL, NULL));
    CHECK(has_squares(scene));
    for (size_t i = 0; i < 6 * 6 * 6 * 6; i++) {
        check_line(scene, (sc_vec){places[i % 6], places[i / 6 % 6]},
                   (sc_vec){places[i / 36 % 6], places[i / 216]}, NULL);
    }
    sc_scene_destroy(scene);
}

static sc_status add_twice(const sc_allocator *allocator) {
    const lattice space = {1, 0, SIDE};
    rng random = {7};
    sc_scene *scene;
    sc_status status = sc_scene_create(allocator, &scene);
    if (status != SC_OK) return status;
    for (int i = 1; i <= 2 && status == SC_OK; i++)
        status = add_sticks(scene, space, i, NULL, NULL);
    check_lines(&random, space, scene, NULL, 100);
    sc_scene_destroy(scene);
    return status;
}

static void a_failed_edit_leaves_them_true(void) { fail_each_allocation(add_twice); }

int main(void) {
    RUN(every_kind_of_obstacle_keeps_its_answers);
    RUN(haze_counts_once);
    RUN(edits_keep_them);
    RUN(they_grow_with_single_walls_and_go_with_the_last);
    RUN(far_and_huge_walls_do_not_stretch_them);
    RUN(other_scenes_are_left_to_the_tree);
    RUN(bad_ends_are_still_refused);
    RUN(tiny_lines_keep_their_answers);
    RUN(a_failed_edit_leaves_them_true);
    return finish();
}
