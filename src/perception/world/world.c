/* Making and checking a world, of any kind. */
#include "perception/world/world.h"

SC_SIZE_BEFORE_SPEED;

sc_world sc_world_of_grid(const sc_grid *grid) {
    return (sc_world){.grid = grid,
                      .rule = sc_default_options.rule,
                      .shape = sc_default_options.shape,
                      .step = sc_default_options.step,
                      .layers = SC_ALL_LAYERS};
}

sc_world sc_world_of_scene(const sc_scene *scene) {
    sc_world world = sc_world_of_grid(NULL);
    world.scene = scene;
    return world;
}

static sc_fov_options world_options(const sc_world *world, double radius, double angle) {
    sc_fov_options options = sc_default_options;
    options.radius = radius;
    options.angle = angle;
    options.step = world->step;
    options.rule = world->rule;
    options.shape = world->shape;
    return options;
}

SC_INLINE bool world_is_zero(sc_vec vec) { return vec.x == 0 && vec.y == 0; }

/* Checks the cells of its own, and lays them over the tiles if they have no extent. */
static sc_status world_lay_cells(sc_world *world) {
    const bool over_tiles = world_is_zero(world->extent);
    if (over_tiles && !world_is_zero(world->origin)) return SC_ERROR_AREA;
    if (world->cell_size == 0) return over_tiles ? SC_OK : SC_ERROR_AREA;
    if (!world->scene) return SC_ERROR_NEEDS_SCENE;
    if (over_tiles) {
        const sc_tiles tiles = world->scene->given_tiles;
        const sc_rect map = sc_grid_bounds(tiles.grid);
        world->origin = tiles.origin;
        world->extent = (sc_vec){map.width * tiles.size.x, map.height * tiles.size.y};
    }
    if (!(world->cell_size > 0 && world->cell_size < HUGE_VAL && world->extent.x > 0 &&
          world->extent.y > 0) ||
        world->shape != SC_SHAPE_CIRCLE) {
        return SC_ERROR_AREA;
    }
    sc_raster raster = sc_world_raster(world);
    const sc_status status = sc_raster_check(&raster);
    world->origin = raster.origin;
    return status == SC_ERROR_RECT ? SC_ERROR_GRID_SIZE : status;
}

sc_status sc_world_check(const sc_world *world, sc_world *kept) {
    if (!world) return SC_ERROR_NULL;
    if (!world->grid == !world->scene) return SC_ERROR_WORLD;
    *kept = *world;
    SC_TRY(world_lay_cells(kept));
    const sc_fov_options options = world_options(world, 0, 360);
    SC_TRY(sc_options_check(&options));
    return sc_layout_check(sc_world_layout(world), world->rule, world->shape);
}

sc_status sc_world_query(const sc_world *world, double radius, double angle, sc_query *query) {
    const sc_fov_options options = world_options(world, radius, angle);
    return sc_query_make(sc_world_grid(world), &options, query);
}
