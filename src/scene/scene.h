/* What a scene holds. Its parts are read through tiles.h and walls.h.
 * Only the calls of checks.h check their arguments, and points must have passed those. */
#ifndef SC_SCENE_SCENE_H
#define SC_SCENE_SCENE_H

#include "base/handles.h"
#include "scene/exact/lattice.h"
#include "scene/log.h"
#include "scene/tree/tree.h"

/* All that a walk needs of a square's leaf, other than its walls. */
typedef struct sc_link {
    uint32_t next; /* leaf of its square or of the spare ones, or 0 */
    float size;    /* the leaf's, or infinite if a wall in it is not plain */
} sc_link;

/* See line/squares.h. All zeros is a scene without them. */
typedef struct sc_squares {
    int32_t width, height; /* with the rim */
    sc_vec corner, origin; /* of the first square; of the leaves' floats */
    double side, per_side;
    sc_buffer memory; /* of the next three */
    sc_leaf *leaves;
    sc_link *links;  /* one for each leaf */
    uint32_t *heads; /* the first leaf of each square, row by row */
    uint32_t capacity, used, first_spare;
    int32_t strays; /* walls that reach the rim or lie beyond it */
    size_t walls;   /* that the scene had when they were laid out */
    int64_t wear;   /* walls that have strayed or been crowded out since */
} sc_squares;

struct sc_scene {
    sc_allocator allocator;
    sc_cpu cpu;
    sc_tree tree;
    sc_squares squares;
    sc_tiles tiles;  /* as placed on the lattice; `grid` is NULL if there are none */
    sc_vec per_tile; /* 1 / tiles.size */
    bool coarse;     /* whether rounding moves no tile's edge by a noticeable share of a tile */
    sc_lattice lattice;
    sc_tiles given_tiles;
    sc_slots slots; /* of sc_record */
    size_t wall_count;
    size_t partial_count; /* of records */
    sc_buffer partials;   /* an sc_partial at the slot of each of those */
    sc_box bounds;        /* exactly around all obstacles, switched on or not, without tiles */
    uint64_t revision;    /* goes up with each edit of an obstacle, and with new tiles */
    sc_buffer undo;       /* the points of an obstacle that is being moved */
    void *prepared;       /* belongs to sc_scene_prepare */
    void (*release_prepared)(sc_scene *scene); /* if set, called when the scene is destroyed */
    sc_log log;                                /* a grid has its own stamps for its cells */
};

/* After the checks, `filter` may still be NULL, and a stale handle in it is harmless. */
SC_INLINE uint32_t sc_filter_layers(const sc_filter *filter) {
    return filter ? filter->layers : SC_ALL_LAYERS;
}

/* Whether it has no tiles, and reads every point as it is. */
SC_INLINE bool sc_scene_is_bare(const sc_scene *scene) {
    return !scene->tiles.grid && !scene->lattice.snaps;
}

/* Counts an edit of what lies in `box`. */
SC_INLINE void sc_scene_note_change(sc_scene *scene, sc_box box) {
    sc_log_add(&scene->log, box, ++scene->revision);
}

#endif
