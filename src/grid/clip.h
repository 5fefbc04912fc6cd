/* A cone's edges as lines across the rows of a view, for the kernels that cut a row at a time. */
#ifndef SC_GRID_CLIP_H
#define SC_GRID_CLIP_H

#include "base/bits.h"
#include "base/cone.h"
#include "base/simd/vector.h"

/* In a view of at most SC_CLIP_NEAR cells a side, a fixed slope times a row is below 2^31. */
enum { SC_CLIP_FRACTION_BITS = 16, SC_CLIP_NEAR = 128 };

/* The line dx = slope * dy. Rounding, here and in sc_cone_has together, is worth less than
 * 2e-15 * (1 + slope^2). Where slopes that far to either side agree on a cell, sc_cone_has does. */
typedef struct sc_clip_edge {
    double slope;
    int32_t fixed;      /* rounded down to SC_CLIP_FRACTION_BITS */
    bool fixes;         /* in a near view, all those slopes round down to the same */
    bool level;         /* it may tilt either way from the viewer's row */
    uint32_t keep_left; /* all ones if the cone is on the left of the line */
} sc_clip_edge;

/* No cell of the view is more than `width` columns from the viewer. Slopes stop just past that,
 * which keeps their products with a row below 2^31. */
SC_INLINE sc_clip_edge sc_clip_edge_of(const sc_cone *cone, double side, int32_t width) {
    /* The doubt, 2^-34, covers the rounding of a near slope, and is less than the cone's slack. */
    enum { FINE_BITS = 40, DOUBT = 64, SPARE_BITS = FINE_BITS - SC_CLIP_FRACTION_BITS };
    /* The fraction, of the golden ratio, keeps every multiple away from whole numbers. */
    const double past = width + 0.6180339887;
    const sc_vec edge = sc_cone_edge(cone, side);
    const bool level = fabs(edge.y) < 1e-14;
    const double least = fabs(edge.x) * (1 / past), rise = SC_MAX(fabs(edge.y), least);
    const double slope = edge.x / copysign(rise, edge.y);
    const int64_t fine = (int64_t)(slope * (double)(1ll << FINE_BITS));
    const int64_t fixed = (fine - DOUBT) >> SPARE_BITS;
    return (sc_clip_edge){slope, (int32_t)fixed, !level & (fixed == (fine + DOUBT) >> SPARE_BITS),
                          level, 0u - (side * edge.y < 0)};
}

#define SC_KERNEL "grid/clip_edge_kernel.h"
#include "base/simd/each_cpu.h"

#endif
