/* Makes a grid from UTF-8 text. */
#include "grid/storage/grid.h"

#include <string.h>

SC_SIZE_BEFORE_SPEED;

/* The bytes in the character that `text` starts with, or 0 if that is not well-formed UTF-8. */
static size_t character_length(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0x80) return 1;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4) return 0;
    const size_t length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    const uint32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    return code >= least && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
}

/* UTF-8 never holds one character inside another, so a plain search finds whole ones only. */
static bool lists_character(const char *list, const char *character, size_t length) {
    char alone[5] = {0};
    memcpy(alone, character, length);
    return strstr(list, alone) != NULL;
}

/* Finds the size of the text in cells, and sets its opaque ones if there is a grid. */
static sc_status walk_text(const char *text, const char *opaque, sc_grid *grid, sc_cell *size) {
    bool opaque_byte[256] = {false};
    for (const char *c = opaque; *c; c++) opaque_byte[(uint8_t)*c] = true;
    *size = (sc_cell){0, 0};
    for (int32_t y = 0; *text; y = SC_MIN(y + 1, SC_MAX_SIDE)) {
        int32_t x = 0;
        for (size_t length; *text && *text != '\n' && *text != '\r'; text += length, x++) {
            length = character_length(text);
            if (length == 0) return SC_ERROR_TEXT;
            if (x == SC_MAX_SIDE) return SC_ERROR_GRID_SIZE;
            if (!grid) continue;
            const uint32_t bit =
                length == 1 ? opaque_byte[(uint8_t)*text] : lists_character(opaque, text, length);
            *sc_bitmap_word(&grid->planes[0], x, y) |= bit << (x & 31);
        }
        if (x > 0) *size = (sc_cell){SC_MAX(size->x, x), y + 1};
        text += *text == '\r';
        text += *text == '\n';
    }
    return SC_OK;
}

sc_status sc_grid_from_text(const char *text, const char *opaque, const sc_allocator *allocator,
                            sc_grid **grid) {
    if (!grid) return SC_ERROR_NULL;
    *grid = NULL;
    if (!text) return SC_ERROR_NULL;
    if (!opaque) opaque = "#";
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0) text += 3;
    sc_cell size;
    SC_TRY(walk_text(opaque, "", NULL, &size));
    SC_TRY(walk_text(text, opaque, NULL, &size));
    SC_TRY(sc_grid_create(size.x, size.y, allocator, grid));
    walk_text(text, opaque, *grid, &size);
    sc_grid_mirror(*grid, 0, sc_grid_bounds(*grid));
    return SC_OK;
}
