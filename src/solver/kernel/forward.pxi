# From boards to risks.

cdef extern from "shorts.h" nogil:
    enum: SHORTS

    ctypedef struct shorts:
        pass

    shorts load_shorts(const void *source)
    void store_shorts(void *target, shorts a)
    shorts add_shorts(shorts a, shorts b)
    shorts positive(shorts a)  # Negative numbers become 0.
    uint64_t live_pairs(shorts a)  # A bit for each pair that is not zero. None is negative.
    # Each 32-bit sum, plus its two numbers of `a` times the two halves of `pair`.
    shorts add_products(shorts sums, int32_t pair, shorts a)

cdef extern from "intrinsics.h" nogil:
    int lowest_bit(uint64_t bits)

cdef enum:
    GROUP = 16  # Boards that pass each layer together, so that one's waits overlap another's work.

ctypedef struct Activations:
    int16_t[<int>WIDE] first
    int16_t[<int>UNITS] second, third
    uint16_t[<int>FEATURES + 6] features  # Padded to a whole cache line.


cdef void judge(
    const Layers *layers, const uint64_t *boards, int count, float *risks
) noexcept nogil:
    cdef Activations[<int>GROUP] seen
    cdef int first = 0
    while first < count:
        forward(layers, boards + first, min(count - first, <int>GROUP), seen, risks + first)
        first += GROUP


cdef void forward(
    const Layers *layers, const uint64_t *boards, int count, Activations *seen, float *risks
) noexcept nogil:
    cdef uint32_t total
    cdef int i, j
    for i in range(count):
        find_features(boards[i], seen[i].features)
    for i in range(count):
        sum_rows(layers, seen[i].features, seen[i].first)
    for i in range(count):
        dense(seen[i].first, WIDE, layers.second, layers.second_bias, seen[i].second)
    for i in range(count):
        dense(seen[i].second, UNITS, layers.third, layers.third_bias, seen[i].third)
    for i in range(count):
        total = layers.last_bias
        for j in range(UNITS):
            total += seen[i].third[j] * layers.last[j]
        risks[i] = <int32_t>total * (ONE / (1 << ACTIVATION_BITS + WEIGHT_BITS))
    for i in range(count):
        risks[i] = risk_of(risks[i])


cdef inline void sum_rows(
    const Layers *layers, const uint16_t *features, int16_t *outputs
) noexcept nogil:
    cdef shorts[16] sums
    cdef const int16_t *row = layers.rows[features[0]]
    cdef size_t i, j
    for j in range(WIDE // SHORTS):
        sums[j] = load_shorts(row + j * SHORTS)
    for i in range(1, FEATURES):
        row = layers.rows[features[i]]
        for j in range(WIDE // SHORTS):
            sums[j] = add_shorts(sums[j], load_shorts(row + j * SHORTS))
    for j in range(WIDE // SHORTS):
        store_shorts(outputs + j * SHORTS, positive(sums[j]))


cdef inline void dense(
    const int16_t *inputs, size_t count, const int16_t *weights, const int32_t *biases,
    int16_t *outputs,
) noexcept nogil:
    cdef shorts[8] sums
    cdef int32_t[<int>UNITS] totals
    cdef int32_t pair
    cdef uint64_t live = 0
    cdef size_t i, j
    for j in range(2 * UNITS // SHORTS):
        sums[j] = load_shorts(biases + j * SHORTS // 2)
    for i in range(count // SHORTS):
        live |= live_pairs(load_shorts(inputs + i * SHORTS)) << i * SHORTS // 2
    while live:  # Most inputs are zero.
        i = lowest_bit(live)
        live &= live - 1
        memcpy(&pair, inputs + 2 * i, 4)
        for j in range(2 * UNITS // SHORTS):
            sums[j] = add_products(sums[j], pair, load_shorts(weights + 2 * UNITS * i + j * SHORTS))
    for j in range(2 * UNITS // SHORTS):
        store_shorts(totals + j * SHORTS // 2, sums[j])
    for j in range(UNITS):
        outputs[j] = min(max(totals[j] >> WEIGHT_BITS, <int32_t>0), <int32_t>32767)
