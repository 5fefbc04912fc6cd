/* Creating and destroying a scene. */
#include "base/simd/cpu.h"
#include "scene/obstacles.h"
#include "scene/line/squares.h"

SC_SIZE_BEFORE_SPEED;

sc_status sc_scene_create(const sc_allocator *allocator, sc_scene **scene) {
    if (!scene) return SC_ERROR_NULL;
    sc_status status;
    *scene = sc_object_create(allocator, sizeof **scene, &status);
    if (!*scene) return status;
    (*scene)->cpu = sc_cpu_best();
    (*scene)->tiles = (*scene)->given_tiles = sc_tiles_of(NULL);
    (*scene)->slots = (sc_slots){.kind = SC_KIND_OBSTACLE, .record_size = sizeof(sc_record)};
    (*scene)->tree.source = sc_scene_tree_source(*scene);
    (*scene)->bounds = SC_EMPTY_BOX;
    return SC_OK;
}

void sc_scene_destroy(sc_scene *scene) {
    if (!scene) return;
    if (scene->release_prepared) scene->release_prepared(scene);
    for (uint32_t i = 0; i < scene->slots.count; i++) {
        sc_record_close(scene, sc_scene_record(scene, i));
    }
    sc_squares_release(scene);
    sc_tree_release(&scene->tree);
    sc_slots_release(&scene->slots, &scene->allocator);
    sc_buffer_release(&scene->partials, &scene->allocator);
    sc_buffer_release(&scene->undo, &scene->allocator);
    sc_object_destroy(scene, sizeof *scene);
}

sc_status sc_scene_set_cpu(sc_scene *scene, sc_cpu cpu) {
    if (!scene) return SC_ERROR_NULL;
    if (!sc_cpu_supported(cpu)) return SC_ERROR_CPU;
    scene->cpu = cpu;
    return SC_OK;
}
