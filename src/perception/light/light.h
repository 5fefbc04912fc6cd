/* A light map's insides.
 *
 * The sums hold all light that reaches each cell, in whole numbers. What a light adds follows from
 * its footprint and its glow alone, so taking it away leaves nothing. Which sides of a wall are lit
 * is not stored: a reader takes off the lights that its viewer cannot see there. */
#ifndef SC_PERCEPTION_LIGHT_LIGHT_H
#define SC_PERCEPTION_LIGHT_LIGHT_H

#include "perception/sources.h"

enum {
    SC_LIGHT_ONE = 1024, /* a full channel */
    SC_WEIGHT_BITS = 15, /* a weight is a share of 2^15 */
    SC_LIGHT_TIERS = 6,  /* the blocks of the last are larger than half of any map */
    SC_LIGHT_STRIP = 16,
    SC_WEIGHT_BLOCKS = 8
};

/* How a light shines. */
typedef struct sc_glow {
    sc_cell cell;
    int32_t parity; /* of its row of hexes; 0 on squares */
    float fade;     /* 1 / (radius + 1), in cells */
    float shift[2]; /* from the centre of its cell to where it stands, in cells */
    sc_falloff falloff;
    uint32_t color[3];
} sc_glow;

SC_INLINE int32_t sc_glow_parity(const sc_world *world, sc_cell cell) {
    const sc_layout layout = sc_world_layout(world);
    return sc_hex_turn(layout, cell).y & sc_is_hex(layout);
}

typedef struct sc_light {
    sc_source source;
    sc_light_options options;
    sc_glow shown;           /* at the last update */
    uint32_t list;           /* the one that it is in, while it has a footprint */
    uint32_t previous, next; /* 1 + a slot, or 0 */
} sc_light;

/* All that a block's weights depend on, but the map's shape. */
typedef struct sc_weight_key {
    sc_cell offset; /* of its first cell from the light */
    int32_t parity;
    float fade, shift[2];
    sc_falloff falloff;
} sc_weight_key;

/* The weights of a block of cells, kept for the next light that needs the same. */
typedef struct sc_weight_block {
    uint32_t weights[SC_LIGHT_STRIP + 32 * 32 + SC_LIGHT_STRIP]; /* the ends are only read over */
    sc_weight_key key;
    uint32_t rows;    /* a bit for each that is filled */
    char padding[32]; /* to whole cache lines */
} sc_weight_block;

/* Lights with footprints of like size, listed by the block that they stand in. The blocks of the
 * first tier are 32 cells wide, and those of each next one four times as wide. */
typedef struct sc_light_tier {
    uint32_t first;  /* of its lists */
    int32_t across;  /* blocks */
    sc_rect offsets; /* around those from a light to its footprint, of all that it has ever had */
} sc_light_tier;

SC_INLINE int32_t sc_light_tier_shift(int32_t tier) { return 5 + 2 * tier; }

struct sc_lightmap {
    sc_sources sources;
    uint32_t ambient[3];
    /* Upright strips, 16 cells wide. A strip's row is a cache line of red, one of green and one of
     * blue, and its rows follow one another, so a light streams through memory. */
    uint32_t *sums;
    ptrdiff_t stride;            /* words from one strip to the next */
    uint32_t *lists, list_count; /* the first light of each block of each tier */
    sc_light_tier tiers[SC_LIGHT_TIERS];
    int32_t blocks_across; /* of 32 x 32 cells */
    sc_weight_block *kept; /* the latest few, as most lights share a radius with others */
    uint32_t oldest_kept;
    /* For those who heed it: the revisions at which each block, and the ambient light, changed. */
    uint64_t revision, ambient_stamp, *stamps;
    sc_buffer memory;
};

/* A cell's red. Green and blue each lie SC_LIGHT_STRIP words further. */
SC_INLINE uint32_t *sc_light_sums(const sc_lightmap *map, int32_t x, int32_t y) {
    return map->sums + (x >> 4) * map->stride + (ptrdiff_t)y * 3 * SC_LIGHT_STRIP + (x & 15);
}

/* The share of a light that is left at a distance. Each step is one rounding of IEEE arithmetic, so
 * vectors and other platforms agree to the bit. */
SC_INLINE uint32_t sc_light_weight_at(sc_falloff falloff, float fade, float distance) {
    const float t = distance * fade;
    /* Every falloff is 1 - a t + b t^2, with a and b in the order of sc_falloff. */
    static const float a[SC_FALLOFF_COUNT] = {1, 2, 0, 0}, b[SC_FALLOFF_COUNT] = {0, 1, -1, 0};
    const float share = 1 - t * (a[falloff] - b[falloff] * t);
    /* A block reaches past the radius. There the share is still below 2^15 in size. */
    return (uint32_t)(int32_t)(share * (1 << SC_WEIGHT_BITS) + 0.5f);
}

/* The same at an offset on squares. */
SC_INLINE uint32_t sc_light_weight(sc_shape shape, sc_falloff falloff, float fade, float dx,
                                   float dy) {
    const float x = fabsf(dx), y = fabsf(dy);
    const float distance = shape == SC_SHAPE_CIRCLE   ? sqrtf(x * x + y * y)
                           : shape == SC_SHAPE_SQUARE ? SC_MAX(x, y)
                                                      : x + y;
    return sc_light_weight_at(falloff, fade, distance);
}

/* And on hexes. */
SC_INLINE uint32_t sc_light_hex_weight(sc_layout layout, sc_falloff falloff, float fade,
                                       sc_cell light, sc_cell cell) {
    return sc_light_weight_at(falloff, fade, (float)sc_hex_steps(layout, light, cell));
}

/* Rounds up, so that a light's whole field of view is lit. */
SC_INLINE uint32_t sc_light_amount(uint32_t weight, uint32_t channel) {
    return (weight * channel + (1u << SC_WEIGHT_BITS) - 1) >> SC_WEIGHT_BITS;
}

/* For a load or a copy: adds what a light shows to the sums, or takes it away. The light may be
 * another map's. */
void sc_light_paint(sc_lightmap *map, const sc_light *light, bool add);

/* Lists a light that has a footprint, by the cell of its glow. */
void sc_light_list(sc_lightmap *map, sc_light *light);

void sc_light_set_ambient(sc_lightmap *map, const uint32_t ambient[3]);

/* The light of up to 32 x 32 cells: channel, row, column. Each row has a strip to spare. */
typedef uint32_t sc_light_block[3][32][32 + SC_LIGHT_STRIP];

/* Takes from `block`, which holds `rect` of the map, what falls on the sides of walls that are not
 * turned to the viewer. */
void sc_light_hide_sides(const sc_lightmap *map, sc_cell viewer, sc_rect rect,
                         sc_light_block block);

/* Whether that may take anything from `rect`. */
bool sc_light_has_sides(const sc_lightmap *map, sc_rect rect);

#endif
