/* The thin layer under every kernel: one macro for each operation, which lists its form on each
 * code path. See cpu.h. The order is portable, AVX2, AVX-512, NEON, WebAssembly.
 *
 * sc_v holds SC_LANES 32-bit words, and sc_mask one truth for each. The portable path has one
 * lane. These are macros, so an argument must have no side effects. */
#ifndef SC_BASE_SIMD_VECTOR_H
#define SC_BASE_SIMD_VECTOR_H

#include "base/simd/cpu.h"

/* clang-format off */
#define SC_LANES SC_PICK(1, 8, 16, 4, 4)
#define SC_MAX_LANES 16
#define sc_v SC_PICK(uint32_t, __m256i, __m512i, uint32x4_t, v128_t)
#define sc_mask SC_PICK(uint32_t, __m256i, __mmask16, uint32x4_t, v128_t)

/* Loads and stores need no alignment beyond a word's. */
#define sc_v_load(p) SC_PICK((*(const uint32_t *)(p)), _mm256_loadu_si256((const __m256i *)(p)), \
    _mm512_loadu_si512(p), vld1q_u32((const uint32_t *)(p)), wasm_v128_load(p))
#define sc_v_store(p, a) SC_PICK((*(uint32_t *)(p) = (a)), _mm256_storeu_si256((__m256i *)(p), a), \
    _mm512_storeu_si512(p, a), vst1q_u32((uint32_t *)(p), a), wasm_v128_store(p, a))
#define sc_v_all(n) SC_PICK(((uint32_t)(n)), _mm256_set1_epi32((int32_t)(n)), \
    _mm512_set1_epi32((int32_t)(n)), vdupq_n_u32((uint32_t)(n)), wasm_i32x4_splat((int32_t)(n)))
/* 0, 1, 2, ... */
#define sc_v_index() SC_PICK(0u, _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), \
    _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), \
    vld1q_u32(((const uint32_t[]){0, 1, 2, 3})), wasm_i32x4_make(0, 1, 2, 3))

#define sc_v_and(a, b) SC_PICK(((a) & (b)), _mm256_and_si256(a, b), _mm512_and_si512(a, b), \
    vandq_u32(a, b), wasm_v128_and(a, b))
#define sc_v_or(a, b) SC_PICK(((a) | (b)), _mm256_or_si256(a, b), _mm512_or_si512(a, b), \
    vorrq_u32(a, b), wasm_v128_or(a, b))
#define sc_v_xor(a, b) SC_PICK(((a) ^ (b)), _mm256_xor_si256(a, b), _mm512_xor_si512(a, b), \
    veorq_u32(a, b), wasm_v128_xor(a, b))
/* a & ~b */
#define sc_v_without(a, b) SC_PICK(((a) & ~(b)), _mm256_andnot_si256(b, a), \
    _mm512_andnot_si512(b, a), vbicq_u32(a, b), wasm_v128_andnot(a, b))
/* Whether any bit is set. */
#define sc_v_any(a) SC_PICK(((a) != 0), (!_mm256_testz_si256(a, a)), \
    (_mm512_test_epi32_mask(a, a) != 0), (vmaxvq_u32(a) != 0), wasm_v128_any_true(a))

/* Arithmetic wraps; min, max and abs are signed. */
#define sc_v_add(a, b) SC_PICK(((a) + (b)), _mm256_add_epi32(a, b), _mm512_add_epi32(a, b), \
    vaddq_u32(a, b), wasm_i32x4_add(a, b))
#define sc_v_sub(a, b) SC_PICK(((a) - (b)), _mm256_sub_epi32(a, b), _mm512_sub_epi32(a, b), \
    vsubq_u32(a, b), wasm_i32x4_sub(a, b))
#define sc_v_mul(a, b) SC_PICK(((a) * (b)), _mm256_mullo_epi32(a, b), _mm512_mullo_epi32(a, b), \
    vmulq_u32(a, b), wasm_i32x4_mul(a, b))
#define SC_NEON_SIGNED(op, a, b) \
    vreinterpretq_u32_s32(op(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b)))
#define sc_v_min(a, b) SC_PICK(((int32_t)(a) < (int32_t)(b) ? (a) : (b)), _mm256_min_epi32(a, b), \
    _mm512_min_epi32(a, b), SC_NEON_SIGNED(vminq_s32, a, b), wasm_i32x4_min(a, b))
#define sc_v_max(a, b) SC_PICK(((int32_t)(a) > (int32_t)(b) ? (a) : (b)), _mm256_max_epi32(a, b), \
    _mm512_max_epi32(a, b), SC_NEON_SIGNED(vmaxq_s32, a, b), wasm_i32x4_max(a, b))
#define sc_v_abs(a) SC_PICK(((int32_t)(a) < 0 ? 0u - (a) : (a)), _mm256_abs_epi32(a), \
    _mm512_abs_epi32(a), vreinterpretq_u32_s32(vabsq_s32(vreinterpretq_s32_u32(a))), \
    wasm_i32x4_abs(a))

/* Signed lanes times a double, rounded toward 0. The product fits. */
#define SC_AVX2_SCALE(a, i, s) \
    _mm256_cvttpd_epi32(_mm256_mul_pd(_mm256_cvtepi32_pd(_mm256_extracti128_si256(a, i)), \
        _mm256_set1_pd(s)))
#define SC_AVX512_SCALE(a, i, s) \
    _mm512_cvttpd_epi32(_mm512_mul_pd(_mm512_cvtepi32_pd(_mm512_extracti64x4_epi64(a, i)), \
        _mm512_set1_pd(s)))
#define SC_NEON_SCALE(a, half, s) \
    vmovn_s64(vcvtq_s64_f64(vmulq_n_f64(vcvtq_f64_s64(vmovl_s32(half(vreinterpretq_s32_u32( \
        a)))), s)))
#define SC_WASM_SCALE(a, s) \
    wasm_i32x4_trunc_sat_f64x2_zero(wasm_f64x2_mul(wasm_f64x2_convert_low_i32x4(a), \
        wasm_f64x2_splat(s)))
#define sc_v_scale(a, s) SC_PICK(((uint32_t)(int32_t)((int32_t)(a) * (s))), \
    _mm256_set_m128i(SC_AVX2_SCALE(a, 1, s), SC_AVX2_SCALE(a, 0, s)), \
    _mm512_inserti64x4(_mm512_castsi256_si512(SC_AVX512_SCALE(a, 0, s)), \
        SC_AVX512_SCALE(a, 1, s), 1), \
    vreinterpretq_u32_s32(vcombine_s32(SC_NEON_SCALE(a, vget_low_s32, s), \
        SC_NEON_SCALE(a, vget_high_s32, s))), \
    wasm_i64x2_shuffle(SC_WASM_SCALE(a, s), SC_WASM_SCALE(wasm_i64x2_shuffle(a, a, 1, 1), s), 0, \
        2))

/* Shifts of every lane by one count, 0 to 31. `right` brings in zeros, `right_signed` the sign. */
#define sc_v_left(a, n) SC_PICK(((a) << (n)), _mm256_slli_epi32(a, n), \
    _mm512_slli_epi32(a, (unsigned)(n)), vshlq_u32(a, vdupq_n_s32(n)), \
    wasm_i32x4_shl(a, (uint32_t)(n)))
#define sc_v_right(a, n) SC_PICK(((a) >> (n)), _mm256_srli_epi32(a, n), \
    _mm512_srli_epi32(a, (unsigned)(n)), vshlq_u32(a, vdupq_n_s32(-(n))), \
    wasm_u32x4_shr(a, (uint32_t)(n)))
#define sc_v_right_signed(a, n) SC_PICK(((uint32_t)((int32_t)(a) >> (n))), \
    _mm256_srai_epi32(a, n), _mm512_srai_epi32(a, (unsigned)(n)), \
    vreinterpretq_u32_s32(vshlq_s32(vreinterpretq_s32_u32(a), vdupq_n_s32(-(n)))), \
    wasm_i32x4_shr(a, (uint32_t)(n)))
/* 1 << n, with its own n from 0 to 31 in each lane. WebAssembly has no such shift, so each byte
 * looks up its share, which is 0 outside the table. */
#define SC_WASM_BIT(n) wasm_i8x16_swizzle(wasm_u64x2_const(0x8040201008040201u, 0), \
    wasm_i8x16_sub(sc_v_mul(n, sc_v_all(0x01010101)), sc_v_all(0x18100800)))
#define sc_v_bit(n) SC_PICK((1u << (n)), _mm256_sllv_epi32(sc_v_all(1), n), \
    _mm512_sllv_epi32(sc_v_all(1), n), vshlq_u32(sc_v_all(1), vreinterpretq_s32_u32(n)), \
    SC_WASM_BIT(n))

/* The bits from n up, with its own n in each lane; any n is allowed. */
#define SC_CLAMP_32(n) sc_v_min(sc_v_max(n, sc_v_all(0)), sc_v_all(32))
#define sc_v_bits_from(n) SC_PICK((~sc_low_bits((int32_t)(n))), \
    _mm256_sllv_epi32(sc_v_all(-1), sc_v_max(n, sc_v_all(0))), \
    _mm512_sllv_epi32(sc_v_all(-1), sc_v_max(n, sc_v_all(0))), \
    vshlq_u32(sc_v_all(-1), vreinterpretq_s32_u32(SC_CLAMP_32(n))), \
    wasm_i32x4_neg(SC_WASM_BIT(SC_CLAMP_32(n))))

/* Comparisons; `less` is signed, and `meets` is whether a & b has a bit. */
#define sc_v_equal(a, b) SC_PICK((0u - ((a) == (b))), _mm256_cmpeq_epi32(a, b), \
    _mm512_cmpeq_epi32_mask(a, b), vceqq_u32(a, b), wasm_i32x4_eq(a, b))
#define sc_v_less(a, b) SC_PICK((0u - ((int32_t)(a) < (int32_t)(b))), _mm256_cmpgt_epi32(b, a), \
    _mm512_cmplt_epi32_mask(a, b), vcltq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b)), \
    wasm_i32x4_lt(a, b))
#define sc_v_meets(a, b) SC_PICK((0u - (((a) & (b)) != 0)), \
    sc_v_xor(sc_v_equal(sc_v_and(a, b), sc_v_all(0)), sc_v_all(-1)), _mm512_test_epi32_mask(a, b), \
    vtstq_u32(a, b), wasm_i32x4_ne(sc_v_and(a, b), sc_v_all(0)))
/* a where the mask holds; elsewhere b, or 0. */
#define sc_v_select(m, a, b) SC_PICK(((m) ? (a) : (b)), _mm256_blendv_epi8(b, a, m), \
    _mm512_mask_blend_epi32(m, b, a), vbslq_u32(m, a, b), wasm_v128_bitselect(a, b, m))
#define sc_v_where(m, a) SC_PICK(sc_v_and(m, a), sc_v_and(m, a), _mm512_maskz_mov_epi32(m, a), \
    sc_v_and(m, a), sc_v_and(m, a))

#define sc_mask_and(a, b) SC_PICK(sc_v_and(a, b), sc_v_and(a, b), ((__mmask16)((a) & (b))), \
    sc_v_and(a, b), sc_v_and(a, b))
#define sc_mask_or(a, b) SC_PICK(sc_v_or(a, b), sc_v_or(a, b), ((__mmask16)((a) | (b))), \
    sc_v_or(a, b), sc_v_or(a, b))
#define sc_mask_without(a, b) SC_PICK(sc_v_without(a, b), sc_v_without(a, b), \
    ((__mmask16)((a) & ~(b))), sc_v_without(a, b), sc_v_without(a, b))
/* Lane i as bit i, and back; higher bits are ignored. */
#define sc_mask_bits(m) SC_PICK(((m) & 1u), \
    ((uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(m))), ((uint32_t)(m)), \
    vaddvq_u32(sc_v_and(m, sc_v_bit(sc_v_index()))), ((uint32_t)wasm_i32x4_bitmask(m)))
#define sc_mask_of_bits(n) SC_PICK((0u - ((n) & 1u)), \
    sc_v_equal(sc_v_and(sc_v_all(n), sc_v_bit(sc_v_index())), sc_v_bit(sc_v_index())), \
    ((__mmask16)(n)), sc_v_meets(sc_v_all(n), sc_v_bit(sc_v_index())), \
    sc_v_meets(sc_v_all(n), wasm_i32x4_make(1, 2, 4, 8)))
/* clang-format on */

#endif
