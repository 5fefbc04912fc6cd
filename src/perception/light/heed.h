/* How a fog or a watch heeds a light map: what is lit for a viewer, and where that has changed. */
#ifndef SC_PERCEPTION_LIGHT_HEED_H
#define SC_PERCEPTION_LIGHT_HEED_H

#include "perception/roster.h"
#include "perception/world/world.h"

/* All zeros heeds none. */
typedef struct sc_heed {
    const sc_lightmap *map;
    double threshold;
    uint64_t revision; /* of the map, up to which changes have been noticed */
    bool replaced;     /* the map or the threshold has been, since then */
} sc_heed;

/* The public calls' work, for one who is in `world` and may need the map to have its cells. */
sc_status sc_heed_set(sc_heed *heed, const sc_world *world, bool same_cells, const sc_lightmap *map,
                      double threshold);

/* Fails if the map's cells have gone or changed their size. */
sc_status sc_heed_check(const sc_heed *heed);

/* If any light has changed since the last call, it fills `before` and returns true. */
bool sc_heed_take(sc_heed *heed, sc_heed *before);

/* Around the cells of `rect` in which it may have changed, unless the map was replaced. */
sc_rect sc_heed_changes(const sc_heed *before, sc_rect rect);

/* Searches a roster of `slots` for all that may be where it has changed. `place` is given no
 * owner, and answers in cells if `in_cells` is set, and otherwise in positions. */
void sc_heed_find_changes(const sc_heed *before, sc_roster *roster, const sc_slots *slots,
                          const sc_allocator *allocator, sc_roster_place *place, bool in_cells);

/* Whether it may have changed at a position. */
bool sc_heed_changed_at(const sc_heed *before, sc_vec position);

/* Whether a position is lit for a viewer at another. There is a map. */
bool sc_heed_lit(const sc_heed *heed, sc_vec viewer, sc_vec position);

/* sc_lightmap_limit on the calling thread. `position` counts only in scene units. */
sc_status sc_heed_cut(const sc_heed *heed, sc_cell viewer, sc_vec position, double dark_radius,
                      sc_view *view);

#endif
