/* The three rules that follow beams from the viewer's centre: symmetric, solid and shadow.
 *
 * A beam is an open range of slopes. Each looks at a row of cells at some depth along the major
 * axis, where slope s is at column s * depth. The rules differ only in two things:
 *
 *                a wall blocks          a clear cell is seen if      symmetric   solid, shadow
 *   symmetric    along its midline      a beam holds its centre        . . .         +---+
 *   solid        as a full square       a beam holds its centre        -----         |   |
 *   shadow       as a full square       a beam enters it               . . .         +---+
 *
 * A beam holds a centre on its very edge too: that is the nudge rule. An opaque cell is seen if a
 * beam meets what blocks. `symmetric` is Albert Ford's symmetric shadowcasting.
 *
 * Square walls also show inside corners, so that rooms have them: an opaque cell whose diagonal
 * neighbour toward the viewer is seen and clear, while both cells beside those two are seen walls.
 */
#ifndef SC_GRID_RULES_SHADOWCAST_BEAMS_H
#define SC_GRID_RULES_SHADOWCAST_BEAMS_H

#include "base/simd/cpu.h"
#include "grid/disc.h"
#include "grid/rules/line/line.h"

/* The whole `symmetric` view, with walls and all round, on a path with vectors. The disc fits
 * its block, and the view has the memory for one. It cannot fail. */
sc_status sc_wave_again(const sc_grid *grid, sc_cell viewer, const sc_disc *disc, sc_view *view);

/* Whether a cone keeps to the quarter that it faces, and the octant on either side. The diagonals
 * that end those are seen alike from both of their sides, and the next cell is 1/128 rad farther.
 */
SC_INLINE bool sc_wave_folds(const sc_cone *cone) {
    const double x = fabs(cone->facing.x), y = fabs(cone->facing.y);
    return !cone->all_round && cone->half.x > 0 &&
           fabs(x - y) * cone->half.y < (x + y) * cone->half.x + 1e-3;
}

#if defined(SC_DISPATCH_VECTORS) && !defined(SC_SMALL_MODULE)
#define SC_HAS_FOLDED_WAVE 1
/* The whole `symmetric` view, with walls, in such a cone and on a path with vectors. The view has
 * the disc, and the reach is below 64. On failure the view is empty. */
sc_status sc_folded_wave(const sc_grid *grid, sc_cell viewer, int32_t reach, const sc_cone *cone,
                         sc_view *view);
#endif

/* The whole view on hexes, to a reach below 16. */
sc_status sc_hex_wave(const sc_grid *grid, sc_cell viewer, int32_t reach, sc_view *view);

/* Any radius, at a cost that follows what is seen. It leaves out inside corners. */
sc_rule_fov sc_beam_scan;

/* The same on hexes. It may add cells just off the map. */
sc_rule_fov sc_hex_scan;

/* Adds the inside corners to a view that holds every cell which a beam reached around them. */
void sc_view_add_corners(sc_view *view, const sc_grid *grid, sc_cell viewer);

/* Line of sight to a cell that is seen if any beam reaches it, or as an inside corner. */
bool sc_beam_touches(const sc_grid *grid, sc_cell viewer, sc_cell target, sc_rule rule);

/* Line of sight to any cell but the viewer's own. */
SC_INLINE bool sc_beam_sees(const sc_grid *grid, sc_cell viewer, sc_cell target, sc_rule rule) {
    return rule == SC_RULE_SHADOW || sc_grid_opaque(grid, target.x, target.y)
               ? sc_beam_touches(grid, viewer, target, rule)
               : sc_line_clear(grid, viewer, target, rule);
}

#endif
