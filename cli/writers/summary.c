/* The answer in words, under a map on the terminal or as a picture's caption. */
#include "writers.h"

#include <inttypes.h>

G_GNUC_PRINTF(2, 3)
static void say(GPtrArray *lines, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    g_autofree char *line = g_strdup_vprintf(pattern, arguments);
    va_end(arguments);
    g_ptr_array_add(lines, printable(line));
}

static numeral pair(numeral x, numeral y) {
    numeral shown;
    snprintf(shown.text, sizeof shown.text, "%.27s,%.27s", x.text, y.text);
    return shown;
}

/* For a point that was worked out. */
static numeral point_name(const sc_map *map, sc_vec point) {
    return pair(coordinate(map, point.x), coordinate(map, point.y));
}

/* For one that the user gave. */
static numeral given_name(sc_vec point) { return pair(exact(point.x), exact(point.y)); }

static numeral number_name(sc_map_cell number) {
    numeral shown;
    snprintf(shown.text, sizeof shown.text, "%" PRId64 ",%" PRId64, number.x, number.y);
    return shown;
}

static numeral cell_name(const sc_map *map, sc_cell cell) {
    return number_name(cell_number(map, cell));
}

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }

/* Such as " (symmetric rule, radius 8)", or nothing; for g_free. */
static char *conditions(const answer *found) {
    const sc_fov_options *sight = &found->asked->sight;
    g_autoptr(GString) list = g_string_new(NULL);
    if (sc_map_has_hexes(found->map))
        g_string_append_printf(list, ", %s hexes", sc_layout_name(found->map->layout));
    else if (!found->scene)
        g_string_append_printf(list, ", %s rule", sc_rule_name(sight->rule));
    if (isfinite(sight->radius)) {
        g_string_append_printf(list, ", radius %s", exact(sight->radius).text);
        if (sight->shape != SC_SHAPE_CIRCLE)
            g_string_append_printf(list, " as a %s", sc_shape_name(sight->shape));
    }
    if (sight->angle < 360)
        g_string_append_printf(list, ", %s degrees facing %s", exact(sight->angle).text,
                               given_name(sight->facing).text);
    for (option each = OPTION_EYE; each <= OPTION_ACUITY; each++)
        if (is_given(found->asked, each))
            g_string_append_printf(list, ", %s %s", option_table[each].name,
                                   typed_value(found->asked, each));
    return list->len ? g_strdup_printf(" (%s)", list->str + 2) : g_strdup("");
}

/* A long name is cut, between characters. */
static void append_name(GString *words, const char *before, const char *name) {
    enum { LONGEST_NAME = 60 };
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    bool cut = g_utf8_strlen(valid, -1) > LONGEST_NAME;
    if (cut) *g_utf8_offset_to_pointer(valid, LONGEST_NAME) = 0;
    g_string_append_printf(words, "%s\"%s%s\"", before, valid, cut ? "..." : "");
}

wall_options options_given(const sc_map_label *label) {
    wall_options given = {0};
    if (!label || !label->traits) return given;
    const sc_obstacle_options *wall = &label->options;
    const char *const names[] = {"bottom", "top", "haze", "open_within"};
    const double values[] = {wall->bottom, wall->top, wall->haze,
                             wall->open_within > 0 ? wall->open_within : SC_UNLIMITED};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (isinf(values[i])) continue;
        given.names[given.count] = names[i];
        given.values[given.count++] = values[i];
    }
    return given;
}

/* Such as: object 5 "pane" of layer "walls". For g_free. */
static char *describe(const sc_map_label *label) {
    if (!label) return g_strdup("a wall");
    GString *words = g_string_new(label->noun);
    if (label->id) g_string_append_printf(words, " %" PRId64, label->id);
    if (label->name) append_name(words, " ", label->name);
    if (label->layer) append_name(words, " of layer ", label->layer);
    wall_options given = options_given(label);
    for (size_t i = 0; i < given.count; i++)
        g_string_append_printf(words, "%s%s %s%s", i ? ", " : " (", given.names[i],
                               exact(given.values[i]).text, i + 1 == given.count ? ")" : "");
    return g_string_free(words, false);
}

static void say_terrain_stop(GPtrArray *lines, const answer *found) {
    const sc_grid *grid = found->map->grid;
    sc_cell cell = found->line.cell;
    numeral where = cell_name(found->map, cell);
    sc_terrain_layer layer = stopping_layer(found);
    if (layer == SC_TERRAIN_HAZE)
        say(lines, "The line is lost in haze at cell %s.", where.text);
    else
        say(lines, "The line is blocked by the %s at cell %s, which is %s high.", layer_name(layer),
            where.text, thousandths(sc_grid_get_terrain(grid, layer, cell)).text);
}

/* The two figures that come with a line over terrain, where they tell something. */
static void say_terrain_figures(GPtrArray *lines, const answer *found) {
    const sc_line_report *line = &found->line;
    if (line->lowest > 0 && isfinite(line->lowest))
        say(lines, "Terrain hides what stands there up to a height of %s.",
            thousandths(line->lowest).text);
    if (line->haze > 0)
        say(lines, "The whole line crosses a haze of %s.", thousandths(line->haze).text);
}

static void say_blocker(GPtrArray *lines, const answer *found, const char *line) {
    const sc_hit *hit = &found->hit;
    g_autofree char *where =
        found->scene ? g_strdup_printf(" at %s", point_name(found->map, hit->point).text)
                     : g_strdup("");
    sc_vec ends[2];
    const sc_map_outline *outline = outline_hit(found, ends);
    g_autofree char *what = outline ? describe(outline->label) : NULL;
    if (stopped_by_terrain(found))
        say_terrain_stop(lines, found);
    else if (outline)
        say(lines, "%s is blocked%s by %s, whose edge runs from %s to %s.", line, where, what,
            point_name(found->map, ends[0]).text, point_name(found->map, ends[1]).text);
    else if (hit->blocker.kind == SC_HIT_TILE && !is_on_map(found->map, hit->blocker.tile))
        say(lines, "%s is blocked%s by the edge of the map.", line, where);
    else if (hit->blocker.kind == SC_HIT_TILE)
        say(lines, "%s is blocked%s by the opaque cell %s.", line, where,
            cell_name(found->map, hit->blocker.tile).text);
    else
        say(lines, "%s is blocked.", line);
}

static void say_sight(GPtrArray *lines, const answer *found, const char *under) {
    const sc_sight *sight = &found->sight;
    const sc_map *map = found->map;
    bool cells = found->asked->command == LOS, body = is_given(found->asked, OPTION_BODY);
    numeral from = cells ? cell_name(map, found->viewer) : given_name(found->eye.position);
    numeral to = cells ? cell_name(map, found->target) : given_name(found->to);
    if (body && sight->seen)
        say(lines, "Seen: %.4g%% of the body at %s, from %s%s.", 100 * found->fraction, to.text,
            from.text, under);
    else
        say(lines, "%s: %s%s from %s%s.", sight->seen ? "Seen" : "Not seen",
            body ? "the body at " : "", to.text, from.text, under);
    const char *subject = body ? "Its centre" : "It";
    if (!sight->in_range) say(lines, "%s is out of range.", subject);
    if (!sight->in_angle) say(lines, "%s is outside the cone.", subject);
    bool left_out = cells && !sight->clear && !found->asked->sight.walls &&
                    sc_grid_get(map->grid, found->target);
    if (!sight->clear && !(left_out && found->hit.blocker.kind == SC_HIT_NOTHING))
        say_blocker(lines, found, body ? "The line to its centre" : "The line");
    if (left_out) say(lines, "It is opaque, and --no-walls leaves it out.");
    if (has_terrain(found)) say_terrain_figures(lines, found);
}

static void say_exposure(GPtrArray *lines, const answer *found, const char *under) {
    say(lines, "Exposure of %s clear cell%s%s.", grouped(found->clear_count).text,
        plural(found->clear_count), under);
    if (found->clear_count)
        say(lines, "Least %s, mean %s, most %s (at %s).", grouped(found->least).text,
            found->mean < 100 ? exact(round(10 * found->mean) / 10).text
                              : grouped((uint64_t)round(found->mean)).text,
            grouped(found->most).text, cell_name(found->map, found->most_exposed).text);
}

static void say_grid(GPtrArray *lines, const sc_map *map) {
    sc_rect bounds = sc_grid_bounds(map->grid);
    sc_map_cell size = sc_map_size(map);
    size_t opaque = sc_map_count_opaque(map);
    say(lines, "Cells:  %d x %d, from %s to %s%s", (int)size.x, (int)size.y,
        number_name(map->first).text, number_name(last_number(map)).text,
        sc_map_is_staggered(map) ? ", staggered" : "");
    say(lines, "Opaque: %s (%.1f%%)", grouped(opaque).text,
        100.0 * (double)opaque / (double)(size.x * size.y));
    if (sc_map_has_hexes(map)) {
        say(lines, "Hexes:  %s", sc_layout_name(map->layout));
        return;
    }
    say(lines, "Scene:  %s to %s, with cells of %s x %s", point_name(map, map->origin).text,
        point_name(map, cell_place(map, bounds.width, bounds.height)).text,
        rounded(map->cell_size.x).text, rounded(map->cell_size.y).text);
}

static void say_terrain(GPtrArray *lines, const answer *found) {
    static const char *const headings[SC_TERRAIN_COUNT] = {"Ground:", "Cover: ", "Haze:  "};
    for (sc_terrain_layer layer = 0; layer < SC_TERRAIN_COUNT; layer++)
        if (has_layer(found, layer))
            say(lines, "%s %s to %s", headings[layer], thousandths(found->ranges[layer].least).text,
                thousandths(found->ranges[layer].most).text);
}

static void say_info(GPtrArray *lines, const answer *found) {
    const sc_map *map = found->map;
    const size_t *roles = map->role_counts;
    say(lines, "Format: %s", map->format);
    if (map->grid) say_grid(lines, map);
    say_terrain(lines, found);
    if (map->start_count == 1)
        say(lines, "Viewer: @ at %" PRId64 ",%" PRId64, map->start.x, map->start.y);
    if (map->point_count)
        say(lines, "Walls:  %s, within %s to %s", grouped(map->wall_count).text,
            point_name(map, map->wall_bounds[0]).text, point_name(map, map->wall_bounds[1]).text);
    else if (map->holds_walls)
        say(lines, "Walls:  0");
    if (roles[SC_MAP_SHAPE]) say(lines, "Shapes: %s", grouped(roles[SC_MAP_SHAPE]).text);
    if (roles[SC_MAP_DOOR] || roles[SC_MAP_OPEN_DOOR])
        say(lines, "Doors:  %zu closed, %zu open", roles[SC_MAP_DOOR], roles[SC_MAP_OPEN_DOOR]);
    if (map->light_count) say(lines, "Lights: %s", grouped(map->light_count).text);
    if (map->level_count) say(lines, "Levels: %s", grouped(map->level_count).text);
    if (map->layer_count) say(lines, "Layers:");
    for (size_t i = 0; i < map->layer_count; i++) {
        const sc_map_layer *layer = &map->layers[i];
        say(lines, "%*s\"%s\" (%s%s)", 2 + 2 * layer->depth, "", layer->name, layer->kind,
            layer->blocks ? ", blocks sight" : "");
    }
}

static void say_saved(GPtrArray *lines, const answer *found) {
    const char *file = found->asked->file;
    say_info(lines, found);
    say(lines, "Saved:  the %s in %s", found->scene ? "scene" : "grid", file);
    if (saves_tiles(found)) say(lines, "        its grid in %s" TILES_SUFFIX, file);
}

/* Most often a slip, such as cell numbers where pixels are due. */
static void say_if_walled_in(GPtrArray *lines, const answer *found) {
    const sc_map *map = found->map;
    sc_rect bounds = sc_grid_bounds(map->grid);
    double x = (found->eye.position.x - map->origin.x) / map->cell_size.x;
    double y = (found->eye.position.y - map->origin.y) / map->cell_size.y;
    sc_cell cell = found->viewer;
    if (!sc_map_has_hexes(map)) {
        if (!(x > 0 && y > 0 && x < bounds.width && y < bounds.height)) return;
        cell = (sc_cell){(int32_t)x, (int32_t)y};
        if (x == cell.x || y == cell.y) return;
    }
    if (!is_on_map(map, cell))
        say(lines, "The viewer is off the map.");
    else if (sc_grid_get(map->grid, cell))
        say(lines, "The viewer is inside the opaque cell %s.", cell_name(map, cell).text);
}

GPtrArray *summarize(const answer *found) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *under = conditions(found);
    size_t cells = sc_view_count(found->view), corners = found->corner_count;
    switch (found->asked->command) {
    case FOV:
        say(lines, "%s cell%s seen from %s%s.", grouped(cells).text, plural(cells),
            cell_name(found->map, found->viewer).text, under);
        break;
    case POLYGON:
        say(lines, "An area of %s, with %s corner%s, is seen from %s%s.", rounded(found->area).text,
            grouped(corners).text, plural(corners), given_name(found->eye.position).text, under);
        break;
    case EXPOSURE: say_exposure(lines, found, under); break;
    case CONVERT: say_saved(lines, found); break;
    case INFO: say_info(lines, found); break;
    default: say_sight(lines, found, under);
    }
    if (sc_map_is_staggered(found->map))
        say(lines, "A staggered map is drawn turned, with its top at the upper left.");
    if (takes_option(found->asked->command, OPTION_AT)) say_if_walled_in(lines, found);
    return lines;
}

void write_summary(const answer *found, FILE *stream) {
    g_autoptr(GPtrArray) lines = summarize(found);
    for (guint i = 0; i < lines->len; i++) fprintf(stream, "%s\n", (char *)lines->pdata[i]);
}
