/* What lines and casts share as they pass the squares in floats, with a wall in each lane. */

/* A point, a way from it, and a filter. */
typedef struct SC_ON(squares_probe) {
    sc_f x, y, dx, dy;
    bool filters;                /* whether the rest matters */
    uint32_t layers, ignored[2]; /* the latter are records */
} SC_ON(squares_probe);

SC_KERNEL_INLINE SC_ON(squares_probe)
    SC_ON(squares_aim)(const sc_scene *scene, double at_x, double at_y, double way_x, double way_y,
                       const sc_filter *filter) {
    SC_ON(squares_probe) probe;
    probe.x = sc_f_all((float)(at_x - scene->squares.origin.x));
    probe.y = sc_f_all((float)(at_y - scene->squares.origin.y));
    probe.dx = sc_f_all((float)way_x);
    probe.dy = sc_f_all((float)way_y);
    probe.layers = sc_filter_layers(filter);
    probe.filters = probe.layers != SC_ALL_LAYERS || sc_filter_ignores(filter);
    for (int i = 0; i < 2; i++) {
        const bool held = probe.filters && sc_scene_holds(scene, filter->ignore[i]);
        probe.ignored[i] = held ? sc_slot_of(filter->ignore[i]) : UINT32_MAX;
    }
    return probe;
}

SC_KERNEL_INLINE sc_mask SC_ON(squares_heeded)(const SC_ON(squares_probe) * probe,
                                               const sc_leaf *leaf, uint32_t lane) {
    const sc_v records = sc_v_load(leaf->records + lane);
    return sc_mask_without(sc_v_meets(sc_v_load(leaf->layers + lane), sc_v_all(probe->layers)),
                           sc_mask_or(sc_v_equal(records, sc_v_all(probe->ignored[0])),
                                      sc_v_equal(records, sc_v_all(probe->ignored[1]))));
}

/* Puts the walls that the filter leaves out infinitely far apart from the line. */
SC_KERNEL_INLINE sc_f SC_ON(squares_filter)(const SC_ON(squares_probe) * probe, const sc_leaf *leaf,
                                            uint32_t lane, sc_f apart) {
    if (SC_LIKELY(!probe->filters)) return apart;
    return sc_f_select(SC_ON(squares_heeded)(probe, leaf, lane), apart, sc_f_all(SQUARES_NEVER));
}

/* The middles of walls from the probe's point, and their halves. */
typedef struct SC_ON(squares_walls) {
    sc_f x, y, half_x, half_y;
} SC_ON(squares_walls);

SC_KERNEL_INLINE SC_ON(squares_walls) SC_ON(squares_walls_at)(const SC_ON(squares_probe) * probe,
                                                              const sc_leaf *leaf, uint32_t lane) {
    return (SC_ON(squares_walls)){sc_f_sub(sc_f_load(leaf->ends[SC_MIDDLE_X] + lane), probe->x),
                                  sc_f_sub(sc_f_load(leaf->ends[SC_MIDDLE_Y] + lane), probe->y),
                                  sc_f_load(leaf->ends[SC_HALF_X] + lane),
                                  sc_f_load(leaf->ends[SC_HALF_Y] + lane)};
}

/* How far the walls' boxes reach from their middles along (x, y), times the length of that. */
SC_KERNEL_INLINE sc_f SC_ON(squares_box_reach)(const SC_ON(squares_walls) * walls, sc_f x, sc_f y) {
    return sc_f_add(sc_f_abs(sc_f_mul(x, walls->half_x)), sc_f_abs(sc_f_mul(y, walls->half_y)));
}

/* Above the error where the endless line along the way surely misses a wall's box. */
SC_KERNEL_INLINE sc_f SC_ON(squares_box_aside)(const SC_ON(squares_probe) * probe,
                                               const SC_ON(squares_walls) * walls) {
    return sc_f_sub(sc_f_abs(sc_f_cross(probe->dx, probe->dy, walls->x, walls->y)),
                    SC_ON(squares_box_reach)(walls, probe->dy, probe->dx));
}
