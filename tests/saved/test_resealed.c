/* Saves that were changed and then given the right hash, so that only their contents can tell. */
#include "support/check.h"
#include "support/grids.h"
#include "support/seal.h"

#include <math.h>
#include <string.h>

static sc_workspace *workspace;

/* Replaces the first `old` in a watch's save, and loads that. */
static sc_status load_with_number(const sc_watch *watch, const sc_grid *grid, double old,
                                  double replacement) {
    uint8_t bytes[512], numbers[2][8];
    size_t size, at = 0;
    CHECK_OK(sc_watch_save(watch, bytes, sizeof bytes, &size));
    uint64_t bits[2];
    memcpy(bits, (double[]){old, replacement}, sizeof bits);
    for (int i = 0; i < 16; i++) numbers[i / 8][i % 8] = (uint8_t)(bits[i / 8] >> i % 8 * 8);
    while (at + 8 < size && memcmp(bytes + at, numbers[0], 8) != 0) at++;
    CHECK(at + 8 < size);
    memcpy(bytes + at, numbers[1], 8);
    reseal(bytes, size);
    sc_watch *loaded;
    const sc_status status = sc_watch_load(bytes, size, grid, NULL, NULL, NULL, &loaded);
    sc_watch_destroy(loaded);
    return status;
}

static void a_contact_that_no_call_could_set_is_refused(void) {
    sc_grid *grid = text_grid("..#..");
    const sc_world world = sc_world_of_grid(grid);
    const double awareness = 0.375, x = 3.25;
    sc_watch *watch;
    sc_handle guard, thief;
    CHECK_OK(sc_watch_create(&world, NULL, &watch));
    CHECK_OK(sc_watch_add_eye(watch, (sc_vec){0, 0}, (sc_vec){1, 0}, NULL, &guard));
    CHECK_OK(sc_watch_add_target(watch, (sc_vec){4, 0}, NULL, &thief));
    CHECK_OK(sc_watch_set_contact(watch, guard, thief, awareness, (sc_vec){x, 0}));
    CHECK_OK(load_with_number(watch, grid, awareness, 1));
    CHECK_OK(load_with_number(watch, grid, x, 4));
    CHECK_STATUS(load_with_number(watch, grid, awareness, (double)NAN), SC_ERROR_SAVE);
    CHECK_STATUS(load_with_number(watch, grid, x, (double)NAN), SC_ERROR_SAVE);
    CHECK_STATUS(load_with_number(watch, grid, x, 5), SC_ERROR_SAVE);
    sc_watch_destroy(watch);
    sc_grid_destroy(grid);
}

/* A viewer's reading takes light off the far side of a wall, which must be what was put on. */
static void no_changed_bit_loads_as_less_than_no_light(void) {
    sc_grid *grid = laid_out(text_grid("...#...\n...#...\n...#...\n...#..."), SC_LAYOUT_ODD_R);
    const sc_world world = sc_world_of_grid(grid);
    sc_lightmap *map, *loaded;
    sc_handle lamp;
    CHECK_OK(sc_lightmap_create(&world, NULL, &map));
    CHECK_OK(sc_lightmap_add_light(map, (sc_cell){1, 1}, NULL, &lamp));
    CHECK_OK(sc_lightmap_update(map, workspace));
    uint8_t bytes[512];
    size_t size;
    CHECK_OK(sc_lightmap_save(map, bytes, sizeof bytes, &size));
    for (size_t at = 0; at < size; at++) {
        bytes[at] ^= 1;
        reseal(bytes, size);
        if (sc_lightmap_load(bytes, size, grid, NULL, NULL, &loaded) == SC_OK) {
            float light[7 * 4 * 3];
            CHECK_OK(sc_lightmap_write_floats(loaded, &(sc_cell){5, 1}, sc_grid_bounds(grid),
                                              workspace, light, COUNT_OF(light)));
            for (size_t i = 0; i < COUNT_OF(light); i++) CHECK(light[i] >= 0);
        }
        sc_lightmap_destroy(loaded);
        bytes[at] ^= 1;
    }
    sc_lightmap_destroy(map);
    sc_grid_destroy(grid);
}

/* Whatever one bit of it is changed, the contact is refused or stays within its ranges. */
static void no_changed_bit_loads_as_an_impossible_contact(void) {
    sc_grid *grid = text_grid(".....");
    const sc_world world = sc_world_of_grid(grid);
    sc_watch *watch, *loaded;
    sc_handle guard, thief;
    CHECK_OK(sc_watch_create(&world, NULL, &watch));
    CHECK_OK(sc_watch_add_eye(watch, (sc_vec){0, 0}, (sc_vec){1, 0}, NULL, &guard));
    CHECK_OK(sc_watch_add_target(watch, (sc_vec){3, 0}, NULL, &thief));
    CHECK_OK(sc_watch_update(watch, 0.25, workspace));
    uint8_t bytes[512];
    size_t size, contacts = 0;
    CHECK_OK(sc_watch_save(watch, bytes, sizeof bytes, &size));
    for (size_t bit = 0; bit < 8 * size; bit++) {
        bytes[bit / 8] ^= (uint8_t)(1u << bit % 8);
        reseal(bytes, size);
        sc_contact contact;
        size_t count = 0;
        if (sc_watch_load(bytes, size, grid, NULL, NULL, NULL, &loaded) == SC_OK)
            CHECK_OK(sc_watch_contacts(loaded, SC_NO_HANDLE, true, &contact, 1, &count));
        if (count > 0) {
            CHECK(contact.fraction >= 0 && contact.fraction <= 1 && fabs(contact.time) < HUGE_VAL);
            CHECK(contact.awareness >= 0 && contact.awareness <= 1);
        }
        contacts += count;
        sc_watch_destroy(loaded);
        bytes[bit / 8] ^= (uint8_t)(1u << bit % 8);
    }
    CHECK(contacts > 0);
    sc_watch_destroy(watch);
    sc_grid_destroy(grid);
}

/* Only a light in scene units stands off its cell's centre. The glow's form opens with a bit for
 * each member that follows: here the cell, the fade and the colour. A shift goes after the fade. */
static void a_shifted_light_on_a_grid_is_refused(void) {
    enum { BITS_TO_FADE = 10, SHIFT_BIT = 8 };
    sc_grid *grid = text_grid("...\n...");
    const sc_world world = sc_world_of_grid(grid);
    sc_lightmap *map, *loaded;
    sc_handle lamp;
    sc_light_options options = sc_light_defaults();
    options.radius = 7;
    CHECK_OK(sc_lightmap_create(&world, NULL, &map));
    CHECK_OK(sc_lightmap_add_light(map, (sc_cell){1, 1}, &options, &lamp));
    CHECK_OK(sc_lightmap_update(map, workspace));
    const uint8_t an_eighth[4] = {0, 0, 0, 0x3e}; /* the fade, as a float */
    for (int shifted = 0; shifted < 2; shifted++) {
        uint8_t bytes[512];
        size_t size, fade = BITS_TO_FADE;
        CHECK_OK(sc_lightmap_save(map, bytes, sizeof bytes - 4, &size));
        while (fade + 4 < size && memcmp(bytes + fade, an_eighth, 4) != 0) fade++;
        bytes[fade - BITS_TO_FADE] |= SHIFT_BIT;
        memmove(bytes + fade + 4, bytes + fade, size - fade);
        if (!shifted) memset(bytes + fade + 4, 0, 4);
        reseal(bytes, size + 4);
        CHECK_STATUS(sc_lightmap_load(bytes, size + 4, grid, NULL, NULL, &loaded),
                     shifted ? SC_ERROR_SAVE : SC_OK);
        sc_lightmap_destroy(loaded);
    }
    sc_lightmap_destroy(map);
    sc_grid_destroy(grid);
}

int main(void) {
    workspace = new_workspace();
    RUN(a_contact_that_no_call_could_set_is_refused);
    RUN(no_changed_bit_loads_as_an_impossible_contact);
    RUN(no_changed_bit_loads_as_less_than_no_light);
    RUN(a_shifted_light_on_a_grid_is_refused);
    sc_workspace_destroy(workspace);
    return finish();
}
