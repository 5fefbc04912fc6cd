/* A view of hexes as wedges, so that the kernels for squares can clip it. */
#ifndef SC_GRID_TERRAIN_HEXES_H
#define SC_GRID_TERRAIN_HEXES_H

#include "grid/terrain/wedge.h"

/* A nearby view as it was, while the job's holds its cells in the places of the wedges. */
typedef struct sc_hex_wedges {
    sc_rect window;
    sc_bitmap bits;
    sc_cell viewer;
} sc_hex_wedges;

/* Gives the job its wedges, which reach to `depth`, and moves the cells of its view into them. */
sc_status sc_hex_wedges_open(sc_hex_wedges *hexes, sc_terrain_job *job, const sc_grid *grid,
                             sc_cell viewer, int32_t depth);

/* Gives the view back, less the cells that have been taken out of the wedges. */
void sc_hex_wedges_close(const sc_hex_wedges *hexes, sc_terrain_job *job);

/* Clips a view of any depth by the horizon; see spokes.c. Its cells and the viewer lie in `rect`.
 */
sc_status sc_clip_by_spokes(const sc_terrain_job *whole, const sc_grid *grid, sc_cell viewer,
                            sc_rect rect, int32_t depth);

#endif
