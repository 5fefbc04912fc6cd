/* The beam rules near the viewer, with no branch on the map: a wave that crosses all eight octants
 * at once, a row at a time. See beams.h for the rules.
 *
 * A nearer wall's shadow is wider than a cell, so it never falls strictly inside one. The light on
 * a cell is therefore a single range of slopes, low to high. It comes from two cells of the row
 * before, and is whatever their ranges leave of its own:
 *
 *     depth d - 1     |  inner  |  straight |        inner: one column nearer the axis
 *     depth d              |  cell  |
 *
 * That is a few minima and comparisons on 16-bit slopes, the same for every cell, so each lane of a
 * vector takes one cell. A dark cell has low > high. */
#ifndef SC_GRID_RULES_SHADOWCAST_WAVE_H
#define SC_GRID_RULES_SHADOWCAST_WAVE_H

#include "grid/rules/shadowcast/beams.h"

enum {
    SC_WAVE_REACH = 63, /* the deepest row */
    SC_WAVE_TILE = 16,  /* cells along a tile; one tile around the viewer fills a 32 x 32 block */
    SC_WAVE_TILES = (SC_WAVE_REACH + 1) / SC_WAVE_TILE,
    SC_WAVE_BLOCK_ROWS = 2 * SC_WAVE_TILE - 1,
    SC_WAVE_COLUMNS = 68,
    /* A slope is rounded down to a multiple of 1 / SC_WAVE_UNIT. Two slopes of cell edges or
     * centres differ by 1 / 127^2 or more, so the rounded ones compare exactly as the true ones do.
     */
    SC_WAVE_UNIT = 32000,
    SC_WAVE_ZERO = 1,    /* slope 0, so that the number 0 is below every slope */
    SC_WAVE_PAST = 32767 /* any slope above 1 */
};

#if defined(SC_SMALL_MODULE)
#define SC_WAVE_CONST /* filled as the module starts, which saves 22 KB of its download */
#else
#define SC_WAVE_CONST const
#endif

/* Slopes by depth and column, each in both halves of a word: of the cell's centre; of its inner
 * edge on its midline (thickness 0); and of that edge on its far side (thickness 1). */
extern SC_WAVE_CONST uint32_t sc_wave_centres[SC_WAVE_REACH + 1][SC_WAVE_COLUMNS];
extern SC_WAVE_CONST uint32_t sc_wave_edges[2][SC_WAVE_REACH + 1][SC_WAVE_COLUMNS];

/* In the JavaScript package only: writes 32 rows with the `symmetric` view of one tile. */
sc_status sc_wave_bytes(const sc_grid *grid, int32_t x, int32_t y, const sc_disc *disc,
                        uint32_t *block);

#endif
