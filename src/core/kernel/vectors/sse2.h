/* SSE2, which every x86-64 CPU has: 16 lanes. */
#include <emmintrin.h>

#define WIDTH 16
typedef __m128i vec;

OP vec load(const void *p) { return _mm_loadu_si128((const vec *)p); }
OP void store(void *p, vec a) { _mm_storeu_si128((vec *)p, a); }
OP vec splat(uint8_t x) { return _mm_set1_epi8((char)x); }
OP vec splat32(uint32_t x) { return _mm_set1_epi32((int)x); }
#define bit_and _mm_and_si128
#define bit_or _mm_or_si128
#define bit_xor _mm_xor_si128
#define add _mm_add_epi8
#define sub _mm_sub_epi8
#define least _mm_min_epu8
#define add32 _mm_add_epi32
#define shift_down32 _mm_srli_epi32
#define zip_low _mm_unpacklo_epi8
#define zip_high _mm_unpackhi_epi8
#define zip_low32 _mm_unpacklo_epi32
#define zip_high32 _mm_unpackhi_epi32
OP vec mul32(vec a, vec b) {
    vec even = _mm_mul_epu32(a, b);
    vec odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    __m128 both = _mm_shuffle_ps(_mm_castsi128_ps(even), _mm_castsi128_ps(odd), 0x88);
    return _mm_shuffle_epi32(_mm_castps_si128(both), 0xD8);
}
OP vec narrow(const vec *w) {
    return _mm_packus_epi16(_mm_packs_epi32(w[0], w[1]), _mm_packs_epi32(w[2], w[3]));
}

#define equal _mm_cmpeq_epi8
#define clear _mm_andnot_si128
OP vec pick(vec m, vec a, vec b) { return bit_or(bit_and(m, a), clear(m, b)); }
OP uint64_t lane_bits(vec m) { return (uint32_t)_mm_movemask_epi8(m); }

/* SSE2 has no byte look-up, but a float whose exponent field is 128 + e is worth 2^(e + 1). */
OP void merge_points(const vec *merged, vec *words) {
    vec zero = splat(0);
    __m128 sums[4];
    for (int k = 0; k < 4; k++) sums[k] = _mm_setzero_ps();
    for (int i = 0; i < 8; i++) {
        vec field = clear(equal(merged[i], zero), bit_or(merged[i], splat(128)));
        vec low = _mm_slli_epi16(zip_low(field, zero), 7);
        vec high = _mm_slli_epi16(zip_high(field, zero), 7);
        sums[0] = _mm_add_ps(sums[0], _mm_castsi128_ps(_mm_unpacklo_epi16(zero, low)));
        sums[1] = _mm_add_ps(sums[1], _mm_castsi128_ps(_mm_unpackhi_epi16(zero, low)));
        sums[2] = _mm_add_ps(sums[2], _mm_castsi128_ps(_mm_unpacklo_epi16(zero, high)));
        sums[3] = _mm_add_ps(sums[3], _mm_castsi128_ps(_mm_unpackhi_epi16(zero, high)));
    }
    for (int k = 0; k < 4; k++) words[k] = _mm_cvttps_epi32(sums[k]);
}
