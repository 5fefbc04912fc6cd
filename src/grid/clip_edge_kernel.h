/* Where an edge that `fixes` crosses the rows of a near view. Each lane is one row. */

/* Not 0 for each row, `distance` above or below the viewer, whose crossing is in doubt. The true
 * one lies strictly between `low` and `distance` more. */
SC_KERNEL_INLINE sc_v SC_ON(sc_clip_doubts)(const sc_clip_edge *edge, sc_v distance) {
    const sc_v low = sc_v_mul(distance, sc_v_all(edge->fixed));
    const sc_v high = sc_v_add(low, sc_v_max(sc_v_sub(distance, sc_v_all(1)), sc_v_all(0)));
    return sc_v_right(sc_v_xor(low, high), SC_CLIP_FRACTION_BITS);
}

/* For the other rows `dy`, the first column that lies to the right of the edge, with the viewer in
 * column `own`. In the viewer's own row, that is the next. */
SC_KERNEL_INLINE sc_v SC_ON(sc_clip_crossings)(const sc_clip_edge *edge, sc_v dy, int32_t own) {
    const sc_v start =
        sc_v_add(sc_v_min(dy, sc_v_all(0)), sc_v_all((own + 1) * (1 << SC_CLIP_FRACTION_BITS)));
    const sc_v low = sc_v_add(sc_v_mul(dy, sc_v_all(edge->fixed)), start);
    return sc_v_right_signed(low, SC_CLIP_FRACTION_BITS);
}

/* Of the 32 cells from column x on, those on the cone's side of an edge that has these crossings.
 */
SC_KERNEL_INLINE sc_v SC_ON(sc_clip_inside)(const sc_clip_edge *edge, sc_v crossings, int32_t x) {
    const sc_v first = sc_v_sub(crossings, sc_v_all(x));
    return sc_v_xor(sc_v_bits_from(first), sc_v_all(edge->keep_left));
}
