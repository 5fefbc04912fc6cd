/* Paints a sketch into its view. Each plane's strokes are rows of a bitmap of their own, and the
 * turned one is then transposed onto the other. */
#include "grid/rules/sketch.h"

SC_SIZE_BEFORE_SPEED;

bool sc_sketch_grow(sc_sketch *sketch, bool turned) {
    if (sketch->status != SC_OK) return false;
    sc_buffer *strokes = &sketch->view->beams[turned];
    sketch->status = sc_reserve_ahead(strokes, &sketch->view->allocator, sketch->counts[turned] + 1,
                                      sizeof(sc_stroke));
    sketch->room[turned] = strokes->size / sizeof(sc_stroke);
    return sketch->status == SC_OK;
}

/* The rectangle around a plane's strokes and the viewer, in that plane's axes. */
static sc_rect sketch_bounds(const sc_sketch *sketch, bool turned) {
    const sc_stroke *strokes = sketch->view->beams[turned].data;
    int32_t start = 0, end = 1, top = 0, bottom = 0;
    for (size_t i = 0; i < sketch->counts[turned]; i++) {
        start = SC_MIN(start, strokes[i].start);
        end = SC_MAX(end, strokes[i].end);
        top = SC_MIN(top, strokes[i].row);
        bottom = SC_MAX(bottom, strokes[i].row);
    }
    return (sc_rect){start, top, end - start, bottom - top + 1};
}

/* The bitmap's first cell is at `corner` from the viewer. */
static void sketch_paint(const sc_sketch *sketch, bool turned, sc_bitmap map, sc_cell corner) {
    const sc_stroke *strokes = sketch->view->beams[turned].data;
    for (size_t i = 0; i < sketch->counts[turned]; i++) {
        const sc_stroke stroke = strokes[i];
        const int32_t x = stroke.start - corner.x, y = stroke.row - corner.y;
        const int32_t length = stroke.end - stroke.start;
        if (SC_LIKELY(length <= 32)) {
            /* The second word may lie in the spare strip, but then gets no cell. */
            const uint64_t cells = (((uint64_t)1 << length) - 1) << (x & 31);
            uint32_t *word = sc_bitmap_word(&map, x, y);
            word[0] |= (uint32_t)cells;
            word[map.stride] |= (uint32_t)(cells >> 32);
        } else {
            sc_bitmap_add_run(&map, x, x + length - 1, y);
        }
    }
}

sc_status sc_sketch_finish(const sc_sketch *sketch, const sc_grid *grid, sc_cell viewer,
                           const sc_query *query) {
    sc_view *view = sketch->view;
    SC_TRY(sketch->status);
    const sc_rect turned = sketch_bounds(sketch, true);
    const sc_rect rect = sc_rect_around(sc_rect_around(sketch_bounds(sketch, false), sketch->met),
                                        (sc_rect){turned.y, turned.x, turned.height, turned.width});
    SC_TRY(sc_view_begin(view,
                         (sc_rect){viewer.x + rect.x, viewer.y + rect.y, rect.width, rect.height}));
    sketch_paint(sketch, false, view->bits, (sc_cell){rect.x, rect.y});
    if (sketch->counts[true] > 0) {
        sc_bitmap columns;
        SC_TRY(
            sc_bitmap_lay_out(&columns, &view->spare, &view->allocator, rect.height, rect.width));
        sketch_paint(sketch, true, columns, (sc_cell){rect.y, rect.x});
        sc_bitmap_add_transposed(grid->cpu, &columns, rect.height, rect.width, &view->bits);
    }
    return sc_view_cut(view, grid, viewer, query);
}
