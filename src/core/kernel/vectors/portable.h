/* Plain loops for any other little-endian CPU, left for the compiler to vectorise: 16 lanes. */
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "slide2048 needs a little-endian CPU"
#endif

#define WIDTH 16
typedef union { uint8_t b[16]; uint32_t w[4]; } vec;

#define BYTES(value) { vec r; for (int i = 0; i < 16; i++) r.b[i] = (uint8_t)(value); return r; }
#define WORDS(value) { vec r; for (int i = 0; i < 4; i++) r.w[i] = (value); return r; }

static inline vec load(const void *p) BYTES(((const uint8_t *)p)[i])
static inline void store(void *p, vec a) { memcpy(p, &a, sizeof a); }
static inline vec splat(uint8_t x) BYTES(x)
static inline vec splat32(uint32_t x) WORDS(x)
static inline vec bit_and(vec a, vec b) WORDS(a.w[i] & b.w[i])
static inline vec bit_or(vec a, vec b) WORDS(a.w[i] | b.w[i])
static inline vec bit_xor(vec a, vec b) WORDS(a.w[i] ^ b.w[i])
static inline vec add(vec a, vec b) BYTES(a.b[i] + b.b[i])
static inline vec sub(vec a, vec b) BYTES(a.b[i] - b.b[i])
static inline vec least(vec a, vec b) BYTES(a.b[i] < b.b[i] ? a.b[i] : b.b[i])
static inline vec add32(vec a, vec b) WORDS(a.w[i] + b.w[i])
static inline vec mul32(vec a, vec b) WORDS(a.w[i] * b.w[i])
static inline vec shift_down32(vec a, int n) WORDS(a.w[i] >> n)
static inline vec zip_low(vec a, vec b) BYTES(i % 2 ? b.b[i / 2] : a.b[i / 2])
static inline vec zip_high(vec a, vec b) BYTES(i % 2 ? b.b[8 + i / 2] : a.b[8 + i / 2])
static inline vec zip_low32(vec a, vec b) WORDS(i % 2 ? b.w[i / 2] : a.w[i / 2])
static inline vec zip_high32(vec a, vec b) WORDS(i % 2 ? b.w[2 + i / 2] : a.w[2 + i / 2])
static inline vec narrow(const vec *w) BYTES(w[i / 4].w[i % 4])

static inline vec equal(vec a, vec b) BYTES(a.b[i] == b.b[i] ? 0xFF : 0)
static inline vec clear(vec m, vec a) WORDS(~m.w[i] & a.w[i])
static inline vec pick(vec m, vec a, vec b) WORDS((m.w[i] & a.w[i]) | (~m.w[i] & b.w[i]))
static inline uint64_t lane_bits(vec m) {
    uint64_t bits = 0;
    for (int i = 0; i < 16; i++) bits |= (uint64_t)(m.b[i] & 1) << i;
    return bits;
}

static inline void merge_points(const vec *merged, vec *words) {
    for (int lane = 0; lane < 16; lane++) {
        uint32_t points = 0;
        for (int i = 0; i < 8; i++) points += (2u << merged[i].b[lane]) & ~2u;
        words[lane / 4].w[lane % 4] = points;
    }
}
