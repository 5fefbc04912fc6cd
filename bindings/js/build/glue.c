/* What the JavaScript package needs beside the public API, which it calls directly. */
#include "sightcast.h"

#include <stdlib.h>
#include <wasm_simd128.h>

__attribute__((import_module("env"), import_name("progress"))) bool host_progress(double done);

static bool report_progress(void *context, double done) {
    (void)context;
    return host_progress(done);
}

void js_report_progress(sc_workspace *workspace, bool report) {
    sc_workspace_set_progress(workspace, report ? report_progress : NULL, NULL);
}

__attribute__((import_module("env"), import_name("charge"))) void host_charge(void *account,
                                                                              double bytes);

static void *allocate_charged(void *account, size_t size) {
    void *memory = malloc(size);
    if (memory) host_charge(account, (double)size);
    return memory;
}

static void release_charged(void *account, void *memory, size_t size) {
    free(memory);
    host_charge(account, -(double)size);
}

/* An allocator that tells the host what one object holds. It lasts until the next is asked for. */
const sc_allocator *js_allocator(void *account) {
    static sc_allocator allocator = {allocate_charged, release_charged, NULL};
    allocator.context = account;
    return &allocator;
}

static union {
    sc_fov_options options;
    volatile v128_t parts[sizeof(sc_fov_options) / sizeof(v128_t)];
} fov_defaults;
_Static_assert(sizeof fov_defaults.parts == sizeof(sc_fov_options), "the copy is of whole vectors");

__attribute__((constructor)) static void keep_fov_defaults(void) {
    fov_defaults.options = sc_fov_defaults();
}

/* sc_fov_defaults without `memory.copy`, for which engines make a slow call. */
void js_fov_defaults(v128_t *options) {
    for (size_t i = 0; i < sizeof fov_defaults / sizeof *options; i++) {
        wasm_v128_store(options + i, fov_defaults.parts[i]);
    }
}
