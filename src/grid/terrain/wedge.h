/* A wedge: the cells on one side of a viewer, as rows of ever greater depth. The row at depth n has
 * the columns -n to n, and each layer's numbers for it lie side by side in memory.
 *
 *     -2 -1  0  1  2     depth 2
 *        -1  0  1        depth 1
 *            @
 *
 * Four wedges make a view. Those that lie to the west and east read the transposed planes. */
#ifndef SC_GRID_TERRAIN_WEDGE_H
#define SC_GRID_TERRAIN_WEDGE_H

#include "grid/hex/sextant.h"
#include "grid/terrain/terrain.h"

enum { SC_WEDGES = 4 };

/* What all lines from one viewer share. */
typedef struct sc_outlook {
    int64_t eye; /* its height, ground included */
    int32_t target, wall_height, haze_height, acuity;
    sc_shape shape;
    bool heights; /* whether ground or cover can stop a line */
    bool haze;    /* and whether haze can */
} sc_outlook;

typedef struct sc_columns {
    int32_t first, last;
} sc_columns;

typedef struct sc_spoke_row {
    sc_columns cells, lines; /* the spoke's own hexes, and the columns that its lines lie between */
} sc_spoke_row;

/* Where the wedge lies that is a copy of some hexes; see spokes.c. */
typedef struct sc_spoke {
    sc_sextant sextant;
    sc_spoke_row *rows; /* by depth */
} sc_spoke;

/* Takes those of the 32 hexes from a column on that are the spoke's own out of the view. */
void sc_spoke_hide(const sc_spoke *spoke, sc_view *view, int32_t column, int32_t depth,
                   uint32_t cells);

typedef struct sc_wedge {
    const int32_t *layers[SC_TERRAIN_COUNT]; /* at the viewer's cell; NULL if absent */
    ptrdiff_t stride;                        /* from one depth to the next */
    ptrdiff_t beside; /* and from one column to the next: 1, except for a single line */
    sc_bitmap opaque;
    sc_cell viewer;     /* in the axes of the plane */
    int32_t depth_step; /* in rows of the plane: 1 or -1, except for a spoke */
    bool turned;        /* the plane is the transposed one */
    /* How far the cells that matter reach: the first and last column, and the last depth. */
    int32_t left, right, depth;
    const sc_spoke *spoke; /* if it is one, whose rows then stand in for `left` and `right` */
    /* For a single line on hexes: it stands in for all but the layers, which start at cell (0, 0).
     */
    const sc_sextant *sextant;
} sc_wedge;

SC_INLINE sc_outlook sc_outlook_of(const sc_grid *grid, sc_cell viewer, const sc_query *query) {
    const sc_terrain *terrain = &grid->terrain;
    const int32_t *ground = terrain->layers[SC_TERRAIN_GROUND].planes[0];
    const sc_gaze gaze = query->gaze;
    const int64_t below = ground ? ground[(ptrdiff_t)viewer.y * grid->width + viewer.x] : 0;
    const bool haze = terrain->present >> SC_TERRAIN_HAZE & 1;
    return (sc_outlook){.eye = below + gaze.eye,
                        .target = gaze.target,
                        .wall_height = terrain->wall_height,
                        .haze_height = terrain->haze_height,
                        .acuity = gaze.acuity,
                        .shape = query->haze_shape,
                        .heights = ground || terrain->layers[SC_TERRAIN_COVER].planes[0] ||
                                   (gaze.eye | gaze.target) < 0,
                        .haze = haze && gaze.acuity != SC_NO_LIMIT};
}

/* The wedge that covers the part of `rect`, which holds the viewer, on one side. */
SC_INLINE sc_wedge sc_wedge_of(const sc_grid *grid, sc_cell viewer, bool turned, bool backward,
                               sc_rect rect) {
    if (turned) {
        viewer = (sc_cell){viewer.y, viewer.x};
        rect = (sc_rect){rect.y, rect.x, rect.height, rect.width};
    }
    const ptrdiff_t length = turned ? grid->height : grid->width;
    sc_wedge wedge = {.stride = backward ? -length : length,
                      .beside = 1,
                      .opaque = *sc_grid_plane(grid, turned),
                      .viewer = viewer,
                      .depth_step = backward ? -1 : 1,
                      .turned = turned,
                      .left = rect.x - viewer.x,
                      .right = rect.x + rect.width - 1 - viewer.x,
                      .depth = backward ? viewer.y - rect.y : rect.y + rect.height - 1 - viewer.y};
    for (int32_t i = 0; i < SC_TERRAIN_COUNT; i++) {
        const int32_t *plane = grid->terrain.layers[i].planes[turned];
        wedge.layers[i] = plane ? plane + viewer.y * length + viewer.x : NULL;
    }
    return wedge;
}

/* The cell of the map at a column and depth. */
SC_INLINE sc_cell sc_wedge_cell(const sc_wedge *wedge, int32_t column, int32_t depth) {
    const int32_t x = wedge->viewer.x + column, y = wedge->viewer.y + wedge->depth_step * depth;
    return wedge->turned ? (sc_cell){y, x} : (sc_cell){x, y};
}

/* Which of the 32 cells from a column on are opaque. */
SC_INLINE uint32_t sc_wedge_opaque(const sc_wedge *wedge, int32_t column, int32_t depth) {
    return sc_bitmap_bits(&wedge->opaque, wedge->viewer.x + column,
                          wedge->viewer.y + wedge->depth_step * depth);
}

/* ---- One line, exactly: line.c --------------------------------------------------------------- */

/* The line to a column and depth. Only its steps `first` to `last` are looked at. */
typedef struct sc_wedge_line {
    int32_t column, depth, first, last;
} sc_wedge_line;

bool sc_heights_let_pass(const sc_wedge *wedge, const sc_outlook *outlook, sc_wedge_line line);
bool sc_haze_lets_pass(const sc_wedge *wedge, const sc_outlook *outlook, sc_wedge_line line);

/* Whether the steps' sum of haze, scaled to the length of the line, reaches the acuity. */
bool sc_haze_blinds(const sc_outlook *outlook, int32_t column, int32_t depth, int64_t sum);

/* Both tests of a line, over all the steps. */
SC_INLINE bool sc_wedge_lets_pass(const sc_wedge *wedge, const sc_outlook *outlook, int32_t column,
                                  int32_t depth) {
    const sc_wedge_line line = {column, depth, 1, depth - 1};
    return (!outlook->heights || sc_heights_let_pass(wedge, outlook, line)) &&
           (!outlook->haze || sc_haze_lets_pass(wedge, outlook, line));
}

/* ---- A whole view: nearby.c and horizon.c ---------------------------------------------------- */

typedef struct sc_terrain_job {
    sc_outlook outlook;
    sc_wedge wedges[SC_WEDGES];
    const sc_query *query;
    sc_view *view;
    sc_cpu cpu;
    bool through_walls; /* whether a seen clear cell's line can cross the centre of an opaque one */
} sc_terrain_job;

/* No wedge is deeper than SC_NEARBY_DEPTH, and no height in one differs from the eye's by as much
 * as SC_NEARBY_RELIEF, so that twice their product fits 32 bits. */
enum { SC_NEARBY_DEPTH = 64, SC_NEARBY_RELIEF = 1 << 24 };
sc_status sc_clip_nearby(const sc_terrain_job *job);

/* At any depth. No height differs from the eye's by as much as SC_HORIZON_RELIEF. */
enum { SC_HORIZON_RELIEF = 1 << 30 };
sc_status sc_clip_by_horizon(const sc_terrain_job *job);

#endif
