# The random stream. It is a promise: saved games are only seeds and moves, so nothing here may
# ever change. docs/architecture.md specifies it and tests/core/test_stream.py pins it.
#
# A seed is mixed into a key, and draw n is a hash of the key and n. Draws 0 and 1 deal the first
# two tiles, and draw n + 2 follows move n. The hash needs only 32-bit adds, shifts and multiplies,
# which every vector unit has; lanewise.pxd repeats it lane-wise.

from libc.stdint cimport uint32_t, uint64_t

cdef extern from *:
    """
    #define STREAM_STRIDE 0x9E3779B9u
    #define STREAM_ROUND_1 0x85EBCA6Bu
    #define STREAM_ROUND_2 0xC2B2AE35u
    #define STREAM_ROUND_3 0x27D4EB2Fu
    #define STREAM_ROUND_POLICY 0x165667B1u
    """
    const uint32_t STRIDE "STREAM_STRIDE"  # 2^32 / golden ratio
    const uint32_t ROUND_1 "STREAM_ROUND_1"
    const uint32_t ROUND_2 "STREAM_ROUND_2"
    const uint32_t ROUND_3 "STREAM_ROUND_3"
    const uint32_t ROUND_POLICY "STREAM_ROUND_POLICY"

cdef enum:
    DEALT = 2  # The draws that the start takes, even if a board was given.
    TENTH = 26843546  # 2^28 / 10, rounded


cdef inline uint64_t mix(uint64_t x) noexcept nogil:
    # A bijection in which every input bit reaches every output bit.
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL
    return x ^ (x >> 31)


cdef inline uint64_t key_of(uint64_t seed) noexcept nogil:
    return mix(seed + 0x9E3779B97F4A7C15ULL)


cdef inline uint64_t child_seed(uint64_t seed, uint64_t index) noexcept nogil:
    # The seed of game `index` in a batch or simulation.
    return mix(mix(seed ^ 0x6A09E667F3BCC908ULL) + (index + 1) * 0x9E3779B97F4A7C15ULL)


cdef inline uint64_t next_seed(uint64_t seed) noexcept nogil:
    # The seed of the game that an automatic reset starts after this one.
    return mix(seed + 0xBB67AE8584CAA73BULL)


cdef inline uint32_t counter_of(uint64_t key, uint32_t n) noexcept nogil:
    return <uint32_t>key + n * STRIDE


cdef inline uint32_t draw(uint64_t key, uint32_t n) noexcept nogil:
    cdef uint32_t x = counter_of(key, n)
    x = (x ^ (x >> 16)) * ROUND_1 + <uint32_t>(key >> 32)
    x = (x ^ (x >> 15)) * ROUND_2
    return (x ^ (x >> 15)) * ROUND_3


cdef inline uint32_t scale(uint32_t x, uint32_t count) noexcept nogil:
    # Spreads a draw over count <= 16 choices, as a fixed-point number with 28 fraction bits.
    # The whole part picks the choice.
    return (x >> 4) * count


cdef inline bint is_four(uint32_t scaled) noexcept nogil:
    return (scaled & 0xFFFFFFFU) < TENTH


cdef inline uint32_t policy_draw(uint32_t x) noexcept nogil:
    # The random policy's draw for a move, from the draw of the spawn that will follow it.
    return (x ^ (x >> 15)) * ROUND_POLICY
