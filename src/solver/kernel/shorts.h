/* Vectors of SHORTS 16-bit numbers, or of half as many 32-bit sums. All sums wrap, so every
 * instruction set gives the same bits. forward.pxi says what each operation does. */
#include <stdint.h>
#include <string.h>

#if !defined(SLIDE2048_NO_VECTORS) && (defined(__SSE2__) || defined(_M_X64))
#include <immintrin.h>
#if defined(__AVX512BW__)
#define SHORTS 32
#define X86(name) _mm512_##name
typedef __m512i shorts;
#define live_pairs(a) ((uint64_t)_mm512_cmpgt_epi32_mask(a, _mm512_set1_epi32(0)))
#elif defined(__AVX2__)
#define SHORTS 16
#define X86(name) _mm256_##name
typedef __m256i shorts;
#define as_floats _mm256_castsi256_ps
#else
#define SHORTS 8
#define X86(name) _mm_##name
typedef __m128i shorts;
#define as_floats _mm_castsi128_ps
#endif
#if SHORTS < 32
#define live_pairs(a) ((uint64_t)X86(movemask_ps)(as_floats(X86(cmpgt_epi32)(a, X86(set1_epi32)(0)))))
#endif
#define add_shorts X86(add_epi16)
#define positive(a) X86(max_epi16)(a, X86(set1_epi16)(0))
#define add_products(sums, pair, a) X86(add_epi32)(sums, X86(madd_epi16)(X86(set1_epi32)(pair), a))

#elif !defined(SLIDE2048_NO_VECTORS) && (defined(__AARCH64EL__) || defined(_M_ARM64))
#include <arm_neon.h>
#define SHORTS 8
typedef int16x8_t shorts;
#define add_shorts vaddq_s16
#define positive(a) vmaxq_s16(a, vdupq_n_s16(0))
static inline uint64_t live_pairs(shorts a) {
    static const uint32_t bits[4] = {1, 2, 4, 8};
    uint32x4_t pairs = vreinterpretq_u32_s16(a);
    return vaddvq_u32(vandq_u32(vtstq_u32(pairs, pairs), vld1q_u32(bits)));
}
static inline shorts add_products(shorts sums, int32_t pair, shorts a) {
    shorts b = vreinterpretq_s16_s32(vdupq_n_s32(pair));
    int32x4_t low = vmull_s16(vget_low_s16(a), vget_low_s16(b)), high = vmull_high_s16(a, b);
    return vreinterpretq_s16_s32(vaddq_s32(vreinterpretq_s32_s16(sums), vpaddq_s32(low, high)));
}

#else
#define SHORTS 8
typedef union { int16_t s[8]; uint32_t w[4]; } shorts;
static inline shorts add_shorts(shorts a, shorts b) {
    for (int i = 0; i < 8; i++) a.s[i] = (int16_t)(a.s[i] + b.s[i]);
    return a;
}
static inline shorts positive(shorts a) {
    for (int i = 0; i < 8; i++) a.s[i] = a.s[i] > 0 ? a.s[i] : 0;
    return a;
}
static inline uint64_t live_pairs(shorts a) {
    uint64_t bits = 0;
    for (int i = 0; i < 4; i++) bits |= (uint64_t)(a.w[i] != 0) << i;
    return bits;
}
static inline shorts add_products(shorts sums, int32_t pair, shorts a) {
    int16_t low = (int16_t)pair, high = (int16_t)(pair >> 16);
    for (int i = 0; i < 4; i++)
        sums.w[i] += (uint32_t)(a.s[2 * i] * low) + (uint32_t)(a.s[2 * i + 1] * high);
    return sums;
}
#endif

static inline shorts load_shorts(const void *source) {
    shorts a;
    memcpy(&a, source, sizeof a);
    return a;
}

static inline void store_shorts(void *target, shorts a) { memcpy(target, &a, sizeof a); }
