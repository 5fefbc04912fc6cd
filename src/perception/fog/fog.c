/* A fog's life, its units and its update. See fog.h. */
#include "perception/fog/fog.h"
#include "base/simd/vector.h"

#include <string.h>

typedef struct fog_unit {
    sc_source source;
    sc_unit_options options;
    uint32_t teams, shown_teams; /* those that it sees for now, and at the last update */
} fog_unit;

#define SC_KERNEL "perception/fog/fog_kernel.h"
#include "base/simd/each_cpu.h"

static sc_status fog_check_unit(const void *fog, const void *options, sc_source_sight *sight) {
    sc_unit_options given = *(const sc_unit_options *)options;
    *sight = (sc_source_sight){given.radius,        given.angle,  given.height,
                               given.target_height, given.acuity, given.ignore_layers};
    if (!(given.dark_radius >= 0)) return SC_ERROR_RADIUS;
    return sc_fog_check_teams(fog, &given.teams);
}

/* Moves a unit from its old teams to those of its options, or to none if it was removed. */
static void fog_enlist(void *owner, sc_source *source) {
    sc_fog *fog = owner;
    fog_unit *unit = (fog_unit *)source;
    for (uint32_t old = unit->teams; old; old &= old - 1) fog->teams[sc_lowest_bit(old)].units--;
    unit->teams = source->slot.live ? unit->options.teams & sc_low_bits(fog->team_count) : 0;
    for (uint32_t now = unit->teams; now; now &= now - 1) fog->teams[sc_lowest_bit(now)].units++;
}

static const sc_source_type fog_unit_type = {.kind = SC_KIND_UNIT,
                                             .most = SC_MOST_SLOTS,
                                             .packs = true,
                                             .owner_size = sizeof(sc_fog),
                                             .record_size = sizeof(fog_unit),
                                             .options_offset = offsetof(fog_unit, options),
                                             .options_size = sizeof(sc_unit_options),
                                             .check = fog_check_unit,
                                             .notify = fog_enlist,
                                             .cut = sc_fog_cut_dark};

sc_status sc_fog_reserve_levels(sc_fog *fog, sc_fog_team *team, int32_t levels) {
    if (levels <= team->levels) return SC_OK;
    const size_t plane_bytes = (size_t)fog->plane_size * sizeof(uint32_t), held = team->planes.size;
    SC_TRY(sc_buffer_reserve(&team->planes, &fog->sources.allocator,
                             (size_t)(SC_PLANE_COUNTS + levels), plane_bytes));
    memset((char *)team->planes.data + held, 0, team->planes.size - held);
    team->levels = levels;
    return SC_OK;
}

/* Gives a team the planes that its units need. */
static sc_status fog_reserve_planes(sc_fog *fog, sc_fog_team *team) {
    return sc_fog_reserve_levels(fog, team, sc_highest_bit(team->units | 1) + 1);
}

static sc_status fog_make_team(sc_fog *fog, sc_fog_team *team) {
    /* One more than all blocks, since a list's next entry is written before it is counted. */
    const size_t room = (size_t)(fog->plane_size / fog->stride * fog->blocks_down) + 1;
    SC_TRY(sc_buffer_reserve(&team->lists, &fog->sources.allocator, room,
                             2 * sizeof(uint32_t) + sizeof(bool)));
    team->touched.numbers = team->lists.data;
    team->changed.numbers = team->touched.numbers + room;
    team->is_touched = memset(team->changed.numbers + room, 0, room * sizeof(bool));
    return fog_reserve_planes(fog, team);
}

sc_status sc_fog_create(const sc_world *world, int32_t team_count, const sc_allocator *allocator,
                        sc_fog **fog) {
    if (!fog) return SC_ERROR_NULL;
    *fog = NULL;
    if (team_count < 1 || team_count > SC_MAX_TEAMS) return SC_ERROR_TEAM;
    sc_status status;
    sc_fog *made = sc_sources_create(&fog_unit_type, world, allocator, &status);
    if (!made) return status;
    made->team_count = team_count;
    made->blocks_down = (made->sources.map.height + 31) / 32 + 1;
    /* An odd number of cache lines in a strip and in a plane spreads them over the cache. */
    made->stride = made->blocks_down * 32 + 16;
    made->plane_size = made->stride * (((made->sources.map.width + 31) / 32 + 2) | 1);
    for (int32_t i = 0; i < team_count && status == SC_OK; i++) {
        status = fog_make_team(made, &made->teams[i]);
    }
    if (status == SC_OK) *fog = made;
    if (status != SC_OK) sc_fog_destroy(made);
    return status;
}

void sc_fog_destroy(sc_fog *fog) {
    if (!fog) return;
    for (int32_t i = 0; i < fog->team_count; i++) {
        sc_buffer_release(&fog->teams[i].planes, &fog->sources.allocator);
        sc_buffer_release(&fog->teams[i].lists, &fog->sources.allocator);
    }
    sc_fog_release_uncut(fog);
    sc_roster_release(&fog->roster, &fog->sources.allocator);
    sc_sources_destroy(&fog->sources);
}

sc_rect sc_fog_bounds(const sc_fog *fog) { return fog ? fog->sources.map : (sc_rect){0, 0, 0, 0}; }

sc_world sc_fog_world(const sc_fog *fog) { return fog ? fog->sources.world : (sc_world){0}; }

int32_t sc_fog_team_count(const sc_fog *fog) { return fog ? fog->team_count : 0; }

sc_status sc_fog_check_teams(const sc_fog *fog, uint32_t *teams) {
    const uint32_t all = sc_low_bits(fog->team_count);
    if (*teams == SC_ALL_TEAMS) *teams = all;
    return *teams & ~all ? SC_ERROR_TEAM : SC_OK;
}

sc_unit_options sc_unit_defaults(void) {
    return (sc_unit_options){.radius = SC_UNLIMITED,
                             .angle = 360,
                             .teams = 1,
                             .height = 1,
                             .target_height = 1,
                             .acuity = 1};
}

sc_status sc_fog_add_units(sc_fog *fog, const sc_cell *cells, const sc_vec *facings, size_t count,
                           const sc_unit_options *options, sc_handle *units) {
    const sc_unit_options given = options ? *options : sc_unit_defaults();
    return sc_sources_add(fog, cells, facings, count, &given, units);
}

sc_status sc_fog_add_unit(sc_fog *fog, sc_cell cell, const sc_unit_options *options,
                          sc_handle *unit) {
    return sc_fog_add_units(fog, &cell, NULL, 1, options, unit);
}

sc_status sc_fog_move_units(sc_fog *fog, const sc_handle *units, const sc_cell *cells,
                            const sc_vec *facings, size_t count) {
    return sc_sources_move(fog, units, cells, facings, count);
}

sc_status sc_fog_move_unit(sc_fog *fog, sc_handle unit, sc_cell cell) {
    return sc_fog_move_units(fog, &unit, &cell, NULL, 1);
}

sc_status sc_fog_add_units_at(sc_fog *fog, const sc_vec *positions, const sc_vec *facings,
                              size_t count, const sc_unit_options *options, sc_handle *units) {
    const sc_unit_options given = options ? *options : sc_unit_defaults();
    return sc_sources_add_at(fog, positions, facings, count, &given, units);
}

sc_status sc_fog_add_unit_at(sc_fog *fog, sc_vec position, const sc_unit_options *options,
                             sc_handle *unit) {
    return sc_fog_add_units_at(fog, &position, NULL, 1, options, unit);
}

sc_status sc_fog_move_units_at(sc_fog *fog, const sc_handle *units, const sc_vec *positions,
                               const sc_vec *facings, size_t count) {
    return sc_sources_move_to(fog, units, positions, facings, count);
}

sc_status sc_fog_move_unit_at(sc_fog *fog, sc_handle unit, sc_vec position) {
    return sc_fog_move_units_at(fog, &unit, &position, NULL, 1);
}

sc_status sc_fog_get_unit(const sc_fog *fog, sc_handle unit, sc_unit_options *options) {
    return sc_sources_get(fog, unit, options, sizeof *options);
}

sc_status sc_fog_set_unit(sc_fog *fog, sc_handle unit, const sc_unit_options *options) {
    const sc_unit_options given = options ? *options : sc_unit_defaults();
    return sc_sources_set(fog, unit, &given);
}

sc_status sc_fog_units(const sc_fog *fog, sc_handle *units, size_t capacity, size_t *count) {
    return sc_slots_list(fog ? &fog->sources.slots : NULL, units, capacity, count);
}

sc_status sc_fog_places(const sc_fog *fog, const sc_handle *units, size_t count, sc_vec *positions,
                        sc_vec *facings) {
    return sc_sources_places(fog, units, count, positions, facings);
}

sc_status sc_fog_remove(sc_fog *fog, sc_handle unit) { return sc_sources_remove(fog, unit); }

sc_status sc_fog_update(sc_fog *fog, sc_workspace *workspace) {
    if (!fog || !workspace) return SC_ERROR_NULL;
    SC_TRY(sc_fog_notice_light(fog, workspace));
    for (int32_t i = 0; i < fog->team_count; i++) SC_TRY(fog_reserve_planes(fog, &fog->teams[i]));
    SC_TRY(sc_sources_look(&fog->sources, workspace));
    const sc_cpu cpu = sc_world_cpu(&fog->sources.world);
    SC_DISPATCH(cpu, fog_commit)(fog);
    sc_roster_note(&fog->roster, &fog->sources.slots);
    sc_slots_settle(&fog->sources.slots);
    return SC_OK;
}
