/* Field of view: checks the call, and hands it to the rule. */
#include "base/simd/cpu.h"
#include "grid/disc.h"
#include "grid/sight.h"
#include "grid/rules/shadowcast/wave.h"

static SC_NOINLINE sc_status any_fov(const sc_grid *grid, sc_cell viewer,
                                     const sc_fov_options *options, sc_view *view) {
    if (!view) return SC_ERROR_NULL;
    sc_view_clear(view);
    if (!grid) return SC_ERROR_NULL;
    sc_query query;
    SC_TRY(sc_query_make(grid, options, &query));
    if (!sc_grid_holds(grid, viewer)) return SC_ERROR_VIEWER;
    return sc_query_fov(grid, viewer, &query, view);
}

#ifdef SC_DISPATCH_VECTORS
/* The usual call, a small radius that the view has had before, skips all set-up. */
SC_INLINE bool fov_is_usual(const sc_grid *grid, sc_cell viewer, const sc_fov_options *options,
                            const sc_view *view) {
    return sc_options_plain(options, SC_RULE_SYMMETRIC) && options->walls &&
           !grid->terrain.present && sc_grid_holds(grid, viewer) && grid->cpu != SC_CPU_PORTABLE &&
           view->memory.size >= sc_bitmap_size(32, 32);
}

SC_INLINE bool fov_has_disc(const sc_view *view, const sc_fov_options *options) {
    const sc_disc *disc = view->disc.data;
    return disc && disc->block_radius == options->radius && disc->shape == options->shape;
}

/* Keeps the sine of a cone's angle in the view. Returns false if it is no cone's. */
static SC_NOINLINE bool fov_keep_angle(sc_view *view, double angle) {
    const sc_vec facing = {1, 0};
    if (sc_cone_check(facing, angle) != SC_OK) return false;
    const sc_cone cone = sc_cone_make(facing, angle);
    if (cone.all_round) return false;
    view->cone_angle = angle;
    view->cone_half = cone.half;
    return true;
}

/* So does one that is usual but for its cone, at any radius of the wave. */
static SC_NOINLINE sc_status cone_fov(const sc_grid *grid, sc_cell viewer,
                                      const sc_fov_options *options, sc_view *view) {
    sc_fov_options all_round = *options;
    all_round.angle = 360;
    all_round.facing = (sc_vec){1, 0};
    const sc_disc *disc = view->disc.data;
    const double length = fabs(options->facing.x) + fabs(options->facing.y);
    if (SC_UNLIKELY(!disc || sc_double_bits(disc->radius) != sc_double_bits(options->radius) ||
                    disc->shape != options->shape || disc->band_depths[0] > SC_WAVE_REACH ||
                    sc_is_hex(grid->layout) || !fov_is_usual(grid, viewer, &all_round, view) ||
                    !(length > 0 && length < HUGE_VAL))) {
        return any_fov(grid, viewer, options, view);
    }
    const bool kept = sc_double_bits(view->cone_angle) == sc_double_bits(options->angle) &&
                      sc_double_bits(view->cone_half.y) != 0;
    if (SC_UNLIKELY(!kept) && !fov_keep_angle(view, options->angle)) {
        return options->angle == 360 && fov_has_disc(view, options)
                   ? sc_wave_again(grid, viewer, disc, view)
                   : any_fov(grid, viewer, options, view);
    }
    const sc_cone cone = sc_cone_turned((sc_cone){.half = view->cone_half}, options->facing);
#ifdef SC_HAS_FOLDED_WAVE
    if (sc_wave_folds(&cone)) {
        return sc_folded_wave(grid, viewer, disc->band_depths[0], &cone, view);
    }
#endif
    if (!fov_has_disc(view, options)) return any_fov(grid, viewer, options, view);
    sc_wave_again(grid, viewer, disc, view);
    sc_view_cut_to_cone(view, grid, viewer, &cone);
    return SC_OK;
}
#endif

sc_status sc_fov(const sc_grid *grid, sc_cell viewer, const sc_fov_options *options,
                 sc_view *view) {
#ifdef SC_DISPATCH_VECTORS
    if (SC_LIKELY(grid && options && view)) {
        if (SC_UNLIKELY(!fov_is_usual(grid, viewer, options, view))) {
            return cone_fov(grid, viewer, options, view);
        }
        if (SC_UNLIKELY(sc_is_hex(grid->layout))) {
            if (options->radius >= 0 && options->radius < 16 && options->shape == SC_SHAPE_CIRCLE) {
                return sc_hex_wave(grid, viewer, (int32_t)options->radius, view);
            }
        } else if (SC_LIKELY(fov_has_disc(view, options))) {
            return sc_wave_again(grid, viewer, view->disc.data, view);
        }
    }
#endif
    return any_fov(grid, viewer, options, view);
}
