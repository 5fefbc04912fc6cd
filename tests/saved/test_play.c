/* A game that is saved or copied at any moment goes on as if nothing had happened. */
#include "support/check.h"
#include "support/game.h"
#include "support/grids.h"
#include "support/heap.h"
#include "support/seal.h"

#include <stdlib.h>
#include <string.h>

enum { SEEDS = 2 * GAME_KINDS, FRAMES = 200 };

static sc_workspace *workspace;

/* A frame ends with changes that no update has seen. Some have none, so that only time passes. */
static uint64_t play_frame(game *play) {
    game_update(play, workspace);
    const uint64_t answers = game_answers(play, workspace);
    const int changes = random_chance(&play->random, 0.3) ? 0 : random_int(&play->random, 1, 8);
    return answers ^ game_change(play, changes);
}

static game game_in_progress(int seed) {
    game play = game_start((uint64_t)seed);
    for (int32_t left = random_int(&play.random, 0, 40); left > 0; left--) play_frame(&play);
    game_change(&play, 20);
    return play;
}

static void check_same_part(const game *a, const game *b, game_part part) {
    size_t size, other_size;
    uint8_t *bytes = game_save_part(a, part, &size), *other = game_save_part(b, part, &other_size);
    CHECK_THAT(size == other_size && memcmp(bytes, other, size) == 0, "part %d of kind %d differs",
               (int)part, (int)a->kind);
    free(bytes);
    free(other);
}

static void check_same(const game *a, const game *b) {
    CHECK_EQUAL(game_answers(a, workspace), game_answers(b, workspace));
    for (game_part part = GAME_GRID; part < GAME_PARTS; part++) check_same_part(a, b, part);
}

static void check_same_future(game *a, game *b, int frames) {
    check_same(a, b);
    for (int frame = 0; frame < frames; frame++) {
        CHECK_THAT(play_frame(a) == play_frame(b), "frame %d of kind %d differs", frame,
                   (int)a->kind);
    }
    check_same(a, b);
}

/* Loads the parts of `source` from `first` on. */
static sc_status load_from(const game *source, game_part first, const sc_allocator *allocator,
                           game *play) {
    sc_status status = SC_OK;
    for (game_part part = first; part < GAME_PARTS && status == SC_OK; part++) {
        size_t size;
        uint8_t *bytes = game_save_part(source, part, &size);
        status = game_load_part(play, part, bytes, size, allocator);
        free(bytes);
    }
    return status;
}

static game unloaded(const game *like) {
    return (game){.kind = like->kind, .dark = like->dark, .random = like->random};
}

static game loaded(const game *source) {
    game play = unloaded(source);
    CHECK_OK(load_from(source, GAME_GRID, NULL, &play));
    return play;
}

static void copy_from(const game *source, game_part first, game *play) {
    for (game_part part = first; part < GAME_PARTS; part++)
        CHECK_OK(game_copy_part(source, part, play));
}

static void a_loaded_game_goes_on(void) {
    for (int seed = 0; seed < with_effort(2 * SEEDS); seed++) {
        game play = game_in_progress(seed), again = loaded(&play);
        check_same_future(&play, &again, FRAMES);
        game_end(&play, false);
        game_end(&again, false);
    }
}

/* The copy has played a game of its own before, and so has more of some things and fewer of others.
 */
static void a_copy_goes_on_in_its_own_world(void) {
    for (int seed = 0; seed < with_effort(2 * SEEDS); seed++) {
        game play = game_in_progress(seed), copy = game_blank(&play, false, NULL);
        for (int round = 0; round < 4; round++) {
            copy_from(&play, GAME_GRID, &copy);
            check_same_future(&play, &copy, FRAMES / 4);
            copy.random.state++;
            game_change(&copy, 150);
            play_frame(&copy);
        }
        game_end(&play, false);
        game_end(&copy, false);
    }
}

/* What is kept borrows the world that goes on being played in, or else the kept world. */
static void a_rollback_plays_the_same_frames_again(void) {
    for (int seed = 0; seed < with_effort(3 * SEEDS); seed++) {
        game play = game_in_progress(seed), twin = game_in_progress(seed);
        game kept = game_blank(&play, false, NULL), sharing = game_blank(&play, true, NULL);
        if (seed % 3 == 2 && play.dark) {
            CHECK_OK(sc_fog_heed_light(sharing.fog, play.light, 0));
            CHECK_OK(sc_watch_heed_light(sharing.watch, play.light, 0));
        }
        for (int round = 0; round < 8; round++) {
            copy_from(&play, GAME_GRID, &kept);
            copy_from(&play, GAME_LIGHT, &sharing);
            play.random.state++;
            for (int frame = 0; frame < round; frame++) play_frame(&play);
            game_change(&play, round % 2 * 100);
            for (game_part part = GAME_GRID; part < GAME_PARTS; part++) {
                CHECK_OK(
                    game_copy_part(seed % 3 && part >= GAME_LIGHT ? &sharing : &kept, part, &play));
            }
            check_same_future(&play, &twin, 8);
        }
        game_end(&sharing, true);
        game_end(&kept, false);
        game_end(&play, false);
        game_end(&twin, false);
    }
}

/* A copy into a world or a light map is an edit. A load into that world has no old answers to keep,
 * so it is the reference. */
static void borrowers_notice_a_copy(void) {
    for (int seed = 0; seed < with_effort(2 * SEEDS); seed++) {
        game play = game_in_progress(seed), other = loaded(&play);
        other.random.state++;
        for (int round = 0; round < 10; round++) {
            play_frame(&play);
            game_update(&play, workspace);
            game_change(&other, 12);
            game_update(&other, workspace);
            const game_part last = (game_part)(round % (GAME_LIGHT + 1));
            CHECK_OK(game_copy_part(&other, last, &play));
            game again = loaded(&play);
            check_same_future(&play, &again, 2);
            game_end(&again, false);
        }
        game_end(&play, false);
        game_end(&other, false);
    }
}

/* The reference is the original, after its world has been edited into the other. */
static void another_world_is_answered_as_it_is(void) {
    for (int seed = 0; seed < with_effort(SEEDS); seed++) {
        game play = game_in_progress(seed), other = loaded(&play), again = unloaded(&play);
        game_change(&other, 400);
        again.grid = other.grid;
        again.scene = other.scene;
        CHECK_OK(load_from(&play, GAME_LIGHT, NULL, &again));
        CHECK_OK(game_copy_part(&again, GAME_GRID, &play));
        CHECK_OK(game_copy_part(&again, GAME_SCENE, &play));
        check_same_future(&play, &again, 10);
        game_end(&again, true);
        game_end(&other, false);
        game_end(&play, false);
    }
}

static void a_grown_copy_allocates_nothing(void) {
    for (int seed = 0; seed < SEEDS; seed++) {
        heap counts = {0};
        const sc_allocator allocator = heap_allocator(&counts);
        game early = game_in_progress(seed), late = loaded(&early);
        for (int frame = 0; frame < 30; frame++) play_frame(&late);
        game copy = game_blank(&early, false, &allocator);
        copy_from(&early, GAME_GRID, &copy);
        copy_from(&late, GAME_GRID, &copy);
        for (int round = 0; round < 4; round++) {
            for (game_part part = GAME_GRID; part < GAME_PARTS; part++) {
                const game *source = round % 2 ? &late : &early;
                /* The two scenes have other polygons. */
                if (part == GAME_SCENE) CHECK_OK(game_copy_part(source, part, &copy));
                const size_t before = counts.allocations;
                CHECK_OK(game_copy_part(source, part, &copy));
                CHECK_EQUAL(counts.allocations, before);
            }
        }
        game_end(&copy, false);
        CHECK_EQUAL(counts.bytes, 0);
        game_end(&early, false);
        game_end(&late, false);
    }
}

static game original;

static sc_status load_all(const sc_allocator *allocator) {
    game play = unloaded(&original);
    const sc_status status = load_from(&original, GAME_GRID, allocator, &play);
    game_end(&play, false);
    return status;
}

static void each_allocation_can_fail(void) {
    for (int seed = SEEDS - GAME_KINDS; seed < SEEDS; seed++) {
        original = game_in_progress(seed);
        fail_each_allocation(load_all);
        heap counts = {0};
        const sc_allocator allocator = heap_allocator(&counts);
        game copy = game_blank(&original, false, &allocator),
             twin = game_blank(&original, false, NULL);
        game_change(&copy, 30);
        game_change(&twin, 30);
        for (game_part part = GAME_GRID; part < GAME_PARTS; part++) {
            /* Room that was made stays, but for the points of a scene. */
            for (size_t tries = 0;; tries++) {
                counts.fail_at = counts.allocations + 1 + (part == GAME_SCENE ? tries : tries > 0);
                const sc_status status = game_copy_part(&original, part, &copy);
                if (status == SC_OK) break;
                CHECK_STATUS(status, SC_ERROR_MEMORY);
                check_same_part(&copy, &twin, part);
            }
        }
        counts.fail_at = 0;
        check_same_future(&original, &copy, 10);
        game_end(&copy, false);
        CHECK_EQUAL(counts.bytes, 0);
        game_end(&twin, false);
        game_end(&original, false);
    }
}

static void check_load(const game *into, game_part part, const uint8_t *bytes, size_t size,
                       sc_status expected) {
    game play = *into;
    CHECK_STATUS(game_load_part(&play, part, bytes, size, NULL), expected);
    CHECK(part == GAME_LIGHT ? !play.light : part == GAME_FOG ? !play.fog : !play.watch);
}

static void bad_data_is_refused_by_name(void) {
    game play = game_in_progress(GAME_KINDS), hexes = game_start(GAME_KINDS + GAME_ON_HEXES);
    game scene = game_start(GAME_KINDS + GAME_ON_TILES), small = play, bright = play,
         foreign = play;
    CHECK_OK(sc_grid_create(GAME_WIDTH, GAME_HEIGHT - 1, NULL, &small.grid));
    bright.dark = false;
    foreign.light = hexes.light;
    for (game_part part = GAME_LIGHT; part < GAME_PARTS; part++) {
        size_t size;
        uint8_t *bytes = game_save_part(&play, part, &size);
        check_load(&hexes, part, bytes, size, SC_ERROR_MISMATCH);
        check_load(&scene, part, bytes, size, SC_ERROR_MISMATCH);
        check_load(&small, part, bytes, size, SC_ERROR_MISMATCH);
        check_load(&(game){0}, part, bytes, size, SC_ERROR_WORLD);
        if (part != GAME_LIGHT) check_load(&bright, part, bytes, size, SC_ERROR_MISMATCH);
        if (part != GAME_LIGHT) check_load(&foreign, part, bytes, size, SC_ERROR_LIGHTMAP);
        check_load(&play, part == GAME_FOG ? GAME_WATCH : GAME_FOG, bytes, size, SC_ERROR_SAVE);
        check_load(&play, part, NULL, size, SC_ERROR_NULL);
        bytes[size / 2] ^= 1;
        check_load(&play, part, bytes, size, SC_ERROR_SAVE);
        bytes[size / 2] ^= 1;
        bytes[4]++;
        reseal(bytes, size);
        check_load(&play, part, bytes, size, SC_ERROR_VERSION);
        bytes[4]--;
        for (size_t cut = size - 1; cut >= 16; cut -= cut / 16) {
            check_load(&play, part, bytes, cut, SC_ERROR_SAVE);
            reseal(bytes, cut);
            check_load(&play, part, bytes, cut, SC_ERROR_SAVE);
        }
        free(bytes);
    }
    sc_grid_destroy(small.grid);
    game_end(&play, false);
    game_end(&hexes, false);
    game_end(&scene, false);
}

static void unlike_objects_are_not_copied(void) {
    game play = game_start(GAME_ON_TERRAIN), twin = game_start(GAME_ON_TERRAIN);
    game others[] = {game_start(GAME_ON_HEXES), game_start(GAME_ON_TILES),
                     game_start(GAME_IN_SCENE_UNITS), game_start(GAME_KINDS + GAME_ON_TERRAIN)};
    for (game_part part = GAME_LIGHT; part < GAME_PARTS; part++) {
        CHECK_STATUS(game_copy_part(&others[0], part, &play), SC_ERROR_MISMATCH);
        CHECK_STATUS(game_copy_part(&others[1], part, &play), SC_ERROR_MISMATCH);
        CHECK_STATUS(game_copy_part(&others[1], part, &others[2]), SC_ERROR_MISMATCH);
        if (part != GAME_LIGHT)
            CHECK_STATUS(game_copy_part(&others[3], part, &play), SC_ERROR_MISMATCH);
        CHECK_STATUS(game_copy_part(&(game){0}, part, &play), SC_ERROR_NULL);
    }
    CHECK_STATUS(sc_grid_copy_into(others[0].grid, play.grid), SC_ERROR_MISMATCH);
    sc_scene *bare;
    sc_fog *alone;
    const sc_world world = sc_fog_world(play.fog);
    CHECK_OK(sc_scene_create(NULL, &bare));
    CHECK_OK(sc_fog_create(&world, 1, NULL, &alone));
    CHECK_STATUS(sc_scene_copy_into(others[1].scene, bare), SC_ERROR_MISMATCH);
    CHECK_STATUS(sc_fog_copy_into(alone, play.fog), SC_ERROR_MISMATCH);
    copy_from(&play, GAME_GRID, &play);
    check_same(&play, &twin);
    sc_scene_destroy(bare);
    sc_fog_destroy(alone);
    for (size_t i = 0; i < COUNT_OF(others); i++) game_end(&others[i], false);
    game_end(&play, false);
    game_end(&twin, false);
}

int main(void) {
    workspace = new_workspace();
    RUN(a_loaded_game_goes_on);
    RUN(a_copy_goes_on_in_its_own_world);
    RUN(a_rollback_plays_the_same_frames_again);
    RUN(borrowers_notice_a_copy);
    RUN(another_world_is_answered_as_it_is);
    RUN(a_grown_copy_allocates_nothing);
    RUN(each_allocation_can_fail);
    RUN(bad_data_is_refused_by_name);
    RUN(unlike_objects_are_not_copied);
    sc_workspace_destroy(workspace);
    return finish();
}
