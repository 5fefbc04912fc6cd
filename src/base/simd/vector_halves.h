/* More of vector.h: a vector as signed 16-bit halves, and as quads of four words. The portable path
 * has none of these, so its form is empty. */
#ifndef SC_BASE_SIMD_VECTOR_HALVES_H
#define SC_BASE_SIMD_VECTOR_HALVES_H

#include "base/simd/vector.h"

/* clang-format off */
#define sc_hmask SC_PICK(, __m256i, __mmask32, uint32x4_t, v128_t)
#define SC_NEON_HALVES(op, back, a, b) \
    vreinterpretq_u32_##back(op(vreinterpretq_s16_u32(a), vreinterpretq_s16_u32(b)))
#define sc_h_min(a, b) SC_PICK(, _mm256_min_epi16(a, b), _mm512_min_epi16(a, b), \
    SC_NEON_HALVES(vminq_s16, s16, a, b), wasm_i16x8_min(a, b))
#define sc_h_max(a, b) SC_PICK(, _mm256_max_epi16(a, b), _mm512_max_epi16(a, b), \
    SC_NEON_HALVES(vmaxq_s16, s16, a, b), wasm_i16x8_max(a, b))
#define sc_h_less(a, b) SC_PICK(, _mm256_cmpgt_epi16(b, a), _mm512_cmplt_epi16_mask(a, b), \
    SC_NEON_HALVES(vcltq_s16, u16, a, b), wasm_i16x8_lt(a, b))
/* a where the mask holds, and b elsewhere. */
#define sc_h_select(m, a, b) SC_PICK(, _mm256_blendv_epi8(b, a, m), \
    _mm512_mask_blend_epi16(m, b, a), vbslq_u32(m, a, b), wasm_v128_bitselect(a, b, m))
/* x where a < b, and y elsewhere; a and b are not negative. AVX-512 takes the sign of a - b, which
 * is one more operation than a mask, but is ready three cycles sooner. */
#define sc_h_select_soon(a, b, x, y) SC_PICK(, sc_h_select(sc_h_less(a, b), x, y), \
    _mm512_ternarylogic_epi32(_mm512_srai_epi16(_mm512_sub_epi16(a, b), 15), x, y, 0xca), \
    sc_h_select(sc_h_less(a, b), x, y), sc_h_select(sc_h_less(a, b), x, y))
#define sc_hmask_and(a, b) SC_PICK(, sc_v_and(a, b), ((a) & (b)), sc_v_and(a, b), sc_v_and(a, b))
/* a with `bit`, which it lacks, added where the mask holds. */
#define sc_h_add_bit(m, a, bit) SC_PICK(, sc_v_or(a, sc_v_and(m, bit)), \
    _mm512_mask_add_epi16(a, m, a, bit), sc_v_or(a, sc_v_and(m, bit)), \
    sc_v_or(a, sc_v_and(m, bit)))

/* A guard stands in each half where a has the one bit that `bit` has there. It is an sc_hmask, but
 * only the next three operations can read it. Their a and b are not negative. */
#define sc_h_guard(a, bit) SC_PICK(, _mm256_cmpeq_epi16(sc_v_and(a, bit), bit), \
    _mm512_testn_epi16_mask(a, bit), SC_NEON_HALVES(vtstq_s16, u16, a, bit), \
    wasm_i16x8_eq(sc_v_and(a, bit), bit))
/* 0 at a guard, and a elsewhere. */
#define sc_h_unguarded(g, a) SC_PICK(, sc_v_without(a, g), _mm512_maskz_mov_epi16(g, a), \
    sc_v_without(a, g), sc_v_without(a, g))
/* a at a guard, and the minimum or maximum elsewhere. All ones is the largest unsigned number, and
 * as a signed one is below a. */
#define sc_h_guarded_min(g, a, b) SC_PICK(, _mm256_min_epu16(a, sc_v_or(b, g)), \
    _mm512_mask_min_epi16(a, g, a, b), \
    vreinterpretq_u32_u16(vminq_u16(vreinterpretq_u16_u32(a), \
        vreinterpretq_u16_u32(sc_v_or(b, g)))), wasm_u16x8_min(a, sc_v_or(b, g)))
#define sc_h_guarded_max(g, a, b) SC_PICK(, sc_h_max(a, sc_v_or(b, g)), \
    _mm512_mask_max_epi16(a, g, a, b), sc_h_max(a, sc_v_or(b, g)), sc_h_max(a, sc_v_or(b, g)))

#define SC_QUADS (SC_LANES / 4)
/* The four words at p, in every quad. */
#define sc_q_all(p) SC_PICK(, _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(p))), \
    _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)(p))), sc_v_load(p), sc_v_load(p))
/* Each quad moves up a word, and takes in the last word of the same quad of `before`. */
#define sc_q_advance(a, before) SC_PICK(, _mm256_alignr_epi8(a, before, 12), \
    _mm512_alignr_epi8(a, before, 12), vextq_u32(before, a, 3), \
    wasm_i32x4_shuffle(before, a, 3, 4, 5, 6))
/* Reverses the odd quads of the i-th vector in an array. */
#define sc_q_flip_odd(a, i) SC_PICK(, \
    _mm256_shuffle_epi8(a, _mm256_setr_epi32(0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c, \
        0x0f0e0d0c, 0x0b0a0908, 0x07060504, 0x03020100)), \
    _mm512_mask_shuffle_epi32(a, 0xf0f0, a, _MM_PERM_ABCD), \
    ((i) % 2 ? vrev64q_u32(vextq_u32(a, a, 2)) : (a)), \
    ((i) % 2 ? wasm_i32x4_shuffle(a, a, 3, 2, 1, 0) : (a)))
/* Quad i from address p[i]. */
#define SC_X86_QUAD(p) _mm_loadu_si128((const __m128i *)(p))
#define SC_X86_PAIR(p) \
    _mm256_inserti128_si256(_mm256_castsi128_si256(SC_X86_QUAD((p)[0])), SC_X86_QUAD((p)[1]), 1)
#define sc_q_load(p) SC_PICK(, SC_X86_PAIR(p), \
    _mm512_inserti32x4(_mm512_inserti32x4(_mm512_castsi256_si512(SC_X86_PAIR(p)), \
        SC_X86_QUAD((p)[2]), 2), SC_X86_QUAD((p)[3]), 3), sc_v_load((p)[0]), sc_v_load((p)[0]))
/* The same four on *sides*: the two halves of a vector, or the whole of one that is a quad. */
#define SC_SIDES SC_PICK(, 2, 2, 1, 1)
#define SC_SIDE_LANES (SC_LANES / SC_SIDES)
#define SC_X86_EIGHT(p) _mm256_loadu_si256((const __m256i *)(p))
#define sc_s_all(p) SC_PICK(, sc_q_all(p), _mm512_broadcast_i32x8(SC_X86_EIGHT(p)), sc_q_all(p), \
    sc_q_all(p))
#define sc_s_advance(a, before) SC_PICK(, sc_q_advance(a, before), _mm512_permutex2var_epi32(before, \
    _mm512_setr_epi32(7, 16, 17, 18, 19, 20, 21, 22, 15, 24, 25, 26, 27, 28, 29, 30), a), \
    sc_q_advance(a, before), sc_q_advance(a, before))
#define sc_s_flip_odd(a, i) SC_PICK(, sc_q_flip_odd(a, i), _mm512_permutexvar_epi32( \
    _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 15, 14, 13, 12, 11, 10, 9, 8), a), \
    sc_q_flip_odd(a, i), sc_q_flip_odd(a, i))
#define sc_s_load(p) SC_PICK(, sc_q_load(p), \
    _mm512_inserti32x8(_mm512_castsi256_si512(SC_X86_EIGHT((p)[0])), SC_X86_EIGHT((p)[1]), 1), \
    sc_q_load(p), sc_q_load(p))
/* Quad i to address p[i]. These three have no use for 512 bits. */
#define sc_q_store(p, a) SC_PICK(, (_mm_storeu_si128((__m128i *)(p)[0], _mm256_castsi256_si128(a)), \
    _mm_storeu_si128((__m128i *)(p)[1], _mm256_extracti128_si256(a, 1))), , \
    vst1q_u8((p)[0], vreinterpretq_u8_u32(a)), wasm_v128_store((p)[0], a))
/* Each byte takes byte n of its quad of a, with its own n from 0 to 15. */
#define SC_NEON_BYTES(op, a, b) \
    vreinterpretq_u32_u8(op(vreinterpretq_u8_u32(a), vreinterpretq_u8_u32(b)))
#define sc_q_pick_bytes(a, n) SC_PICK(, _mm256_shuffle_epi8(a, n), , \
    SC_NEON_BYTES(vqtbl1q_u8, a, n), wasm_i8x16_swizzle(a, n))
/* The lesser of unsigned bytes. */
#define sc_b_min(a, b) SC_PICK(, _mm256_min_epu8(a, b), , SC_NEON_BYTES(vminq_u8, a, b), \
    wasm_u8x16_min(a, b))
/* Bits n to n + 31 of high:low, with n[i], from 0 to 31, for quads 2i and 2i + 1. */
#define SC_FUNNEL(low, high, n) sc_v_or(sc_v_right(low, n), sc_v_left(sc_v_left(high, 1), 31 - (n)))
#define sc_q_funnel(low, high, n) SC_PICK(, SC_FUNNEL(low, high, (n)[0]), \
    _mm512_shrdv_epi32(low, high, _mm512_mask_set1_epi32(sc_v_all((n)[0]), 0xff00, (n)[1])), \
    SC_FUNNEL(low, high, (n)[0]), SC_FUNNEL(low, high, (n)[0]))

/* A shift with a count of its own, 0 to 31, in each lane. */
#define sc_v_left_by(a, n) SC_PICK(, _mm256_sllv_epi32(a, n), _mm512_sllv_epi32(a, n), \
    vshlq_u32(a, vreinterpretq_s32_u32(n)), sc_v_mul(a, sc_v_bit(n)))
/* sc_q_funnel with n[i] for quad i, but n[2] for quad 3 too. */
#define SC_AVX2_PAIR(n) _mm256_blend_epi32(sc_v_all((n)[0]), sc_v_all((n)[1]), 0xf0)
#define sc_q_funnel_each(low, high, n) SC_PICK(, \
    sc_v_or(_mm256_srlv_epi32(low, SC_AVX2_PAIR(n)), \
        sc_v_left_by(high, sc_v_sub(sc_v_all(32), SC_AVX2_PAIR(n)))), \
    _mm512_shrdv_epi32(low, high, _mm512_mask_set1_epi32(_mm512_mask_set1_epi32( \
        sc_v_all((n)[0]), 0x00f0, (n)[1]), 0xff00, (n)[2])), \
    SC_FUNNEL(low, high, (n)[0]), SC_FUNNEL(low, high, (n)[0]))
/* clang-format on */

#endif
