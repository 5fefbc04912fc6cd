/* Compiles the search for a ray's first wall for each path. */
#include "scene/line/cast/crossing.h"
#include "scene/line/square_walk.h"

/* See first_wall_kernel.h. */
#define FIRST_ERROR 0x1p-20f

/* The widest angle between the rays in one vector, in degrees, and the fewest rays that pay. */
enum { BUNDLE_WIDEST = 50, BUNDLE_FEWEST = 4 };

SC_INLINE float first_span(const sc_squares *squares) {
    return (float)((squares->width + squares->height) * squares->side);
}

/* A direction scaled so that its parts add up to 1, and the place on it of the direction's end. */
typedef struct first_way {
    double x, y, end;
} first_way;

SC_INLINE first_way first_way_of(double x, double y) {
    const double scale = 1 / (fabs(x) + fabs(y));
    return (first_way){x * scale, y * scale, (x * x + y * y) * scale};
}

#define SC_KERNEL "scene/line/cast/first_wall_kernel.h"
#include "base/simd/each_cpu.h"

#define SC_KERNEL "scene/line/cast/bundle_kernel.h"
#include "base/simd/each_cpu.h"

sc_first_wall sc_scene_first_wall(const sc_scene *scene, double from_x, double from_y,
                                  double direction_x, double direction_y, double times,
                                  const sc_filter *filter, sc_hit *hit) {
    return SC_DISPATCH(scene->cpu, first_wall)(scene, from_x, from_y, direction_x, direction_y,
                                               times, filter, hit);
}

bool sc_squares_settle_cast(const sc_scene *scene, double from_x, double from_y, double to_x,
                            double to_y, sc_hit *hit) {
    return SC_DISPATCH(scene->cpu, first_settles)(scene, from_x, from_y, to_x, to_y, hit);
}

void sc_bundle_first_walls(const sc_scene *scene, sc_bundle *bundle, const sc_filter *filter,
                           sc_hit *hits) {
    SC_DISPATCH(scene->cpu, bundle_first_walls)(scene, bundle, filter, hits);
}
