"""Fills the tables of features.pxd."""

from libc.stdint cimport uint8_t


cdef void fill_tables() noexcept:
    cdef uint8_t[16] seen
    cdef int bits, exponent, rank, byte, held, left
    for byte in range(256):
        BYTE_SUMS[byte] = (1 << (byte & 15) & ~1) + (1 << (byte >> 4) & ~1)
        RANKED_BITS[byte] = (1 << (byte & 15) | 1 << (byte >> 4)) >> FIRST_RANKED
        BIT_COUNTS[byte] = BIT_COUNTS[byte >> 1] + (byte & 1)
        held, left = min(BIT_COUNTS[byte], 7), min(BIT_COUNTS[byte & byte + 1], 7)
        CHAINS[byte] = held * (held + 1) // 2 + left
        STAGE_EXPERTS[byte] = 3 if BIT_COUNTS[byte >> 1] >= 6 else max(BIT_COUNTS[byte] - 4, 0)
    for bits in range(64):
        rank = FIRST_RANKED
        for exponent in range(16):
            seen[exponent] = min(exponent, rank)
            rank += bits << FIRST_RANKED >> exponent & 1
        for byte in range(256):
            RANKED[bits][byte] = seen[byte & 15] | seen[byte >> 4] << 4


fill_tables()
