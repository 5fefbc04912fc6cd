/* Whether a line is clear, after its checks, and which walls it may touch. */
#ifndef SC_SCENE_LINE_SIGHT_H
#define SC_SCENE_LINE_SIGHT_H

#include "scene/profile.h"

/* Whether sc_clear and sc_cast_to have their own copies of the usual cases, which saves a few
 * nanoseconds. */
#if defined(SC_SMALL_MODULE)
#define SIGHT_SHORTCUT false
#else
#define SIGHT_SHORTCUT true
#endif

/* sc_clear after its checks. */
bool sc_scene_clear(const sc_scene *scene, sc_vec from, sc_vec to, const sc_filter *filter);

/* The same at the heights of a profile rather than the filter's, and without the terrain. */
bool sc_scene_clear_along(const sc_scene *scene, sc_vec from, sc_vec to, const sc_filter *filter,
                          const sc_profile *profile);

/* The bows of trace.h that the obstacles block, whatever the tiles do. The ends differ. */
uint32_t sc_scene_bows_blocked(const sc_scene *scene, sc_vec from, sc_vec to,
                               const sc_filter *filter);

/* Told the lanes of a leaf that may touch the line, and those of them that surely cross it and
 * count from both sides. Returns true to end the traversal. */
typedef bool sc_lanes_visitor(void *context, const sc_leaf *leaf, uint32_t lanes, uint32_t crossed);

/* Offers every wall on `layers` that comes within `slack` of the line from `start` to `start` plus
 * `way`, and few others. `start` is measured from the tree's origin, and the tree is not empty.
 * In a scene with partial walls, none is offered twice. */
bool sc_scene_traverse(const sc_scene *scene, sc_vec start, sc_vec way, double slack,
                       uint32_t layers, sc_lanes_visitor *visit, void *context);

#endif
