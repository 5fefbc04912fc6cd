/* A watch's saved form, inside the envelope of saved.h and from the parts of saving.h. Version 1:
 *
 *     the world, and the light that it heeds; the clock's form
 *     the table of targets: each record is its form, then that of its options
 *     the table of eyes: each is its form, and if it is live those of its options and its cones
 *     the number of contacts (4), and for each its eye and its target (4 each) and its form
 *     the number of events (4), and the form of each
 *
 * What follows from these is not saved: the checked cones, the indexes and the lists of watchers.
 */
#include "perception/saving.h"
#include "perception/watch/watch.h"

SC_SIZE_BEFORE_SPEED;

enum { WATCH_SAVE_VERSION = 1, WATCH_LEAST_CONTACT = 10, WATCH_LEAST_EVENT = 2 };

static const sc_member watch_clock_form[] = SC_FORM(sc_watch, time, lack);
static const sc_member watch_target_form[] = SC_FORM(sc_watch_target, position);
static const sc_member watch_target_options_form[] =
    SC_FORM(sc_target_options, radius, visibility, teams, obstacle, user, height);
static const sc_member watch_eye_form[] =
    SC_FORM(sc_watch_eye, position, facing, self, user, height);
static const sc_member watch_eye_options_form[] = SC_FORM(
    sc_eye_options, cone_count, teams, drain, memory, obstacle, acuity, dark_radius, ignore_layers);
static const sc_member watch_cone_form[] =
    SC_FORM(sc_watch_cone, radius, angle, lose_radius, near_rate, far_rate);
static const sc_member watch_contact_form[] =
    SC_FORM(sc_contact_record, seen, alerted, roused, since, awareness, rate, detail, position);
static const sc_member watch_event_form[] =
    SC_FORM(sc_event, eye, target, eye_user, target_user, position, kind);

static void watch_save_targets(sc_writer *writer, const sc_watch *watch) {
    const sc_watch_target first = {.options = sc_target_defaults()}, *before = &first;
    sc_write_slots(writer, &watch->targets);
    for (size_t i = 0; i < watch->targets.count; i++) {
        const sc_watch_target *target = sc_watch_target_at(watch, i);
        if (!sc_slot_held(&target->slot)) continue;
        sc_write_form(writer, watch_target_form, target, before);
        sc_write_form(writer, watch_target_options_form, &target->options, &before->options);
        before = target;
    }
    sc_write_changed_slots(writer, &watch->targets);
}

static sc_status watch_load_targets(sc_reader *reader, sc_watch *watch) {
    sc_watch_target read = {.options = sc_target_defaults()};
    SC_TRY(sc_read_slots(reader, &watch->targets, &watch->allocator));
    for (size_t i = 0; i < watch->targets.count; i++) {
        sc_watch_target *target = sc_watch_target_at(watch, i);
        if (!sc_slot_held(&target->slot)) continue;
        sc_read_form(reader, watch_target_form, &read);
        sc_read_form(reader, watch_target_options_form, &read.options);
        read.slot = target->slot;
        *target = read;
        if (!target->slot.live) continue;
        SC_TRY(sc_watch_set_target(watch, read.slot.handle, &read.options));
        SC_TRY(sc_watch_move_target(watch, read.slot.handle, read.position));
    }
    return sc_read_changed_slots(reader, &watch->targets);
}

static void watch_save_eyes(sc_writer *writer, const sc_watch *watch) {
    const sc_watch_eye first = {.height = 0}, *before = &first;
    const sc_eye_options defaults = sc_eye_defaults(), *usual = &defaults;
    sc_write_slots(writer, &watch->eyes);
    for (size_t i = 0; i < watch->eyes.count; i++) {
        const sc_watch_eye *eye = sc_watch_eye_at(watch, i);
        if (!sc_slot_held(&eye->slot)) continue;
        sc_write_form(writer, watch_eye_form, eye, before);
        before = eye;
        if (!eye->slot.live) continue;
        const sc_eye_options *options = &eye->type->options;
        sc_write_form(writer, watch_eye_options_form, options, usual);
        for (size_t cone = 0; cone < SC_MAX_CONES; cone++) {
            sc_write_form(writer, watch_cone_form, &options->cones[cone], &usual->cones[cone]);
        }
        usual = options;
    }
    sc_write_changed_slots(writer, &watch->eyes);
}

static sc_status watch_load_eyes(sc_reader *reader, sc_watch *watch) {
    sc_watch_eye read = {.height = 0};
    sc_eye_options options = sc_eye_defaults();
    SC_TRY(sc_read_slots(reader, &watch->eyes, &watch->allocator));
    SC_TRY(sc_watch_reserve_chunks(watch, watch->eyes.count));
    for (size_t i = 0; i < watch->eyes.count; i++) {
        sc_watch_eye *eye = sc_watch_eye_at(watch, i);
        if (!sc_slot_held(&eye->slot)) continue;
        sc_read_form(reader, watch_eye_form, &read);
        read.slot = eye->slot;
        *eye = read;
        if (!eye->slot.live) continue;
        bool differs = sc_read_form(reader, watch_eye_options_form, &options);
        for (size_t cone = 0; cone < SC_MAX_CONES; cone++) {
            differs |= sc_read_form(reader, watch_cone_form, &options.cones[cone]);
        }
        SC_TRY(sc_watch_restore_eye(watch, eye, differs || !watch->latest ? &options : NULL));
    }
    return sc_read_changed_slots(reader, &watch->eyes);
}

static void watch_save_contacts(sc_writer *writer, const sc_watch *watch) {
    const sc_contact_record first = {0}, *before = &first;
    size_t count = 0;
    for (size_t number = 0; number < sc_watch_chunk_count(watch); number++) {
        sc_contact_walk walk = sc_watch_walk(watch, number, 0, UINT32_MAX);
        while (sc_contact_walk_next(&walk)) count++;
    }
    sc_write(writer, count, 4);
    for (size_t number = 0; number < sc_watch_chunk_count(watch); number++) {
        sc_contact_walk walk = sc_watch_walk(watch, number, 0, UINT32_MAX);
        /* The walk reads the places in no order, so they are fetched in theirs. */
        const sc_contact_record *places = walk.memories.places.data;
        for (size_t i = 0; i < walk.memories.place_count; i++) SC_PREFETCH(&places[i]);
        for (const sc_contact_record *record; (record = sc_contact_walk_next(&walk));
             before = record) {
            sc_write(writer, number * SC_CHUNK_SIZE + sc_key_eye(record->key), 4);
            sc_write(writer, sc_key_target(record->key), 4);
            sc_write_form(writer, watch_contact_form, record, before);
        }
    }
}

static bool watch_holds(const sc_slots *slots, uint32_t slot) {
    return slot < slots->count && sc_slot_held(sc_slots_at(slots, slot));
}

static bool watch_is_contact(const sc_contact_record *record) {
    return record->awareness >= 0 && record->awareness <= 1 && sc_is_rate(fabs(record->since)) &&
           sc_is_rate(fabs(record->rate)) &&
           (record->seen ? record->detail >= 0 && record->detail <= 1
                         : sc_is_rate(fabs(record->detail)));
}

static sc_status watch_load_contacts(sc_reader *reader, sc_watch *watch) {
    const uint32_t count = sc_read_count(reader, WATCH_LEAST_CONTACT);
    SC_TRY(sc_watch_reserve_watchers(watch, count));
    sc_contact_record read = {0};
    uint64_t least = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t eye = (uint32_t)sc_read(reader, 4);
        const uint32_t target = (uint32_t)sc_read(reader, 4);
        const uint64_t pair = (uint64_t)eye << 32 | target;
        sc_read_form(reader, watch_contact_form, &read);
        if (pair < least || !watch_holds(&watch->eyes, eye) ||
            !watch_holds(&watch->targets, target) || !watch_is_contact(&read)) {
            return SC_ERROR_SAVE;
        }
        SC_TRY(sc_position_check(sc_world_limits(&watch->world), read.position, SC_ERROR_SAVE));
        least = pair + 1;
        read.key = sc_watch_key(eye, target);
        sc_contact_records *list = &sc_watch_chunk(watch, eye / SC_CHUNK_SIZE)->records;
        SC_TRY(sc_reserve_ahead(&list->buffer, &watch->allocator, list->count + 1, sizeof read));
        ((sc_contact_record *)list->buffer.data)[list->count++] = read;
    }
    if (count > 0) sc_watch_list_watchers(watch);
    return SC_OK;
}

static void watch_save_events(sc_writer *writer, const sc_watch *watch) {
    const sc_event first = {0}, *events = watch->events.data;
    sc_write(writer, watch->event_count, 4);
    for (size_t i = 0; i < watch->event_count; i++) {
        sc_write_form(writer, watch_event_form, &events[i], i > 0 ? &events[i - 1] : &first);
    }
}

static sc_status watch_load_events(sc_reader *reader, sc_watch *watch) {
    const uint32_t count = sc_read_count(reader, WATCH_LEAST_EVENT);
    SC_TRY(sc_buffer_reserve(&watch->events, &watch->allocator, count, sizeof(sc_event)));
    sc_event read = {0};
    while (watch->event_count < count) {
        sc_read_form(reader, watch_event_form, &read);
        if ((unsigned)read.kind > SC_EVENT_CALMED) return SC_ERROR_SAVE;
        ((sc_event *)watch->events.data)[watch->event_count++] = read;
    }
    return SC_OK;
}

sc_status sc_watch_save(const sc_watch *watch, uint8_t *bytes, size_t capacity, size_t *size) {
    if (size) *size = 0;
    if (!watch || !size) return SC_ERROR_NULL;
    sc_writer writer = sc_writer_start(bytes, capacity, "SCWA", WATCH_SAVE_VERSION);
    sc_write_world(&writer, &watch->world, sc_world_cells(&watch->world));
    sc_write_heed(&writer, &watch->heed);
    sc_write_form(&writer, watch_clock_form, watch, &(sc_watch){.time = 0});
    watch_save_targets(&writer, watch);
    watch_save_eyes(&writer, watch);
    watch_save_contacts(&writer, watch);
    watch_save_events(&writer, watch);
    return sc_writer_finish(&writer, size);
}

static sc_status watch_load_contents(sc_reader *reader, const sc_lightmap *light, sc_watch *watch) {
    double threshold;
    SC_TRY(sc_read_heed(reader, light, &threshold));
    SC_TRY(sc_watch_heed_light(watch, light, threshold));
    sc_read_form(reader, watch_clock_form, watch);
    if (!sc_is_rate(watch->time) || !sc_is_rate(fabs(watch->lack))) return SC_ERROR_SAVE;
    watch->adrift = true;
    SC_TRY(watch_load_targets(reader, watch));
    SC_TRY(watch_load_eyes(reader, watch));
    SC_TRY(watch_load_contacts(reader, watch));
    return watch_load_events(reader, watch);
}

sc_status sc_watch_load(const uint8_t *bytes, size_t size, const sc_grid *grid,
                        const sc_scene *scene, const sc_lightmap *light,
                        const sc_allocator *allocator, sc_watch **watch) {
    if (!watch) return SC_ERROR_NULL;
    *watch = NULL;
    sc_reader reader;
    sc_world world;
    SC_TRY(sc_reader_start(&reader, bytes, size, "SCWA", WATCH_SAVE_VERSION));
    SC_TRY(sc_read_world(&reader, grid, scene, &world));
    sc_status status = sc_watch_create(&world, allocator, watch);
    if (status == SC_OK) status = watch_load_contents(&reader, light, *watch);
    status = sc_load_status(&reader, status);
    if (status == SC_OK) return SC_OK;
    sc_watch_destroy(*watch);
    *watch = NULL;
    return status;
}
