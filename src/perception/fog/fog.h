/* A fog's insides.
 *
 * Each team counts the units that see each cell. The counts are bit-sliced: level k is a bitmap of
 * bit k of every count, so one operation adds a unit to 32 cells of each of many rows, and a team
 * has just the levels that its number of units needs. No count can wrap.
 *
 * Only the blocks of 32 x 32 cells that were touched are looked at again in an update.
 *
 * An update adds the visible cells to the known ones. A mark or a load changes only the known ones,
 * so a cell that it forgets comes back only if the next update sees it too. */
#ifndef SC_PERCEPTION_FOG_FOG_H
#define SC_PERCEPTION_FOG_FOG_H

#include "perception/light/heed.h"
#include "perception/sources.h"

typedef enum sc_fog_plane {
    SC_PLANE_VISIBLE,
    SC_PLANE_KNOWN,   /* explored; a visible cell need not be, between updates */
    SC_PLANE_SETTLED, /* known after the last update, whatever has been marked since */
    SC_PLANE_CHANGED,
    SC_PLANE_COUNTS /* the first of the levels */
} sc_fog_plane;

/* Block numbers, each at most once. */
typedef struct sc_fog_blocks {
    uint32_t *numbers;
    uint32_t count;
} sc_fog_blocks;

typedef struct sc_fog_team {
    uint32_t units;
    int32_t levels; /* that there is room for */
    int32_t depth;  /* that have ever been used */
    sc_buffer planes;
    sc_buffer lists;       /* the memory of the three below */
    sc_fog_blocks touched; /* since the last update */
    sc_fog_blocks changed; /* by the last update */
    bool *is_touched;
} sc_fog_team;

struct sc_fog {
    sc_sources sources;
    sc_heed heed;
    sc_buffer uncut;  /* belongs to dark.c; it changes no answer, and is neither saved nor copied */
    sc_roster roster; /* of the units' windows, for changes of light */
    int32_t team_count;
    /* A plane has a spare strip on either side, and spare rows below, which stay empty. */
    ptrdiff_t stride, plane_size;
    int32_t blocks_down; /* in a strip, the spare one included */
    sc_fog_team teams[SC_MAX_TEAMS];
};

SC_INLINE sc_bitmap sc_fog_plane_of(const sc_fog *fog, const sc_fog_team *team,
                                    sc_fog_plane plane) {
    uint32_t *words = team->planes.data;
    return (sc_bitmap){words + (ptrdiff_t)plane * fog->plane_size + fog->stride, fog->stride};
}

/* The cell may be in a spare strip or row. */
SC_INLINE uint32_t sc_fog_block_at(const sc_fog *fog, int32_t x, int32_t y) {
    return (uint32_t)(((x >> 5) + 1) * fog->blocks_down + (y >> 5));
}

SC_INLINE void sc_fog_touch(const sc_fog *fog, sc_fog_team *team, int32_t x, int32_t y) {
    const uint32_t block = sc_fog_block_at(fog, x, y);
    team->touched.numbers[team->touched.count] = block;
    team->touched.count += !team->is_touched[block];
    team->is_touched[block] = true;
}

SC_INLINE sc_cell sc_fog_block_corner(const sc_fog *fog, uint32_t block) {
    return (sc_cell){((int32_t)block / fog->blocks_down - 1) * 32,
                     (int32_t)block % fog->blocks_down * 32};
}

/* Gives a team at least this many levels. New ones are empty. */
sc_status sc_fog_reserve_levels(sc_fog *fog, sc_fog_team *team, int32_t levels);

/* Turns SC_ALL_TEAMS into the teams that exist, and refuses any other that does not. */
sc_status sc_fog_check_teams(const sc_fog *fog, uint32_t *teams);

/* ---- Heeding light: dark.c ------------------------------------------------------------------- */

/* Counts the units as changed whose sight the light map's changes alter. */
sc_status sc_fog_notice_light(sc_fog *fog, sc_workspace *workspace);

/* The `cut` of a unit, after that call. */
sc_status sc_fog_cut_dark(const void *owner, const sc_source *source, sc_view *view);

void sc_fog_release_uncut(sc_fog *fog);

#endif
