# Merges small tuples into large ones. They speed up learning, but would slow down a search.

from array import array


cdef Tuples fold(Tuples tuples, int16_t *weights):
    # Only the last tuple is ever dropped, so that the others keep their places.
    kept, words = list(tuples.tables), str(tuples).split()
    while True:
        guest = kept.pop()
        hosts = [cells for cells in kept if set(guest) < set(cells)]
        if not hosts or len(guest) > 4:
            return Tuples(" ".join(words[:len(kept) + 1]))
        add_table(
            weights + <size_t>tuples.tables[guest].start, guest,
            weights + <size_t>tuples.tables[hosts[0]].start, hosts[0],
        )


cdef void add_table(const int16_t *source, tuple guest, int16_t *target, tuple host):
    # An index is a fine part in base 3 below a coarse part in base 5 (see tuples.pyx). Each of
    # the guest's blocks is spread to the host's size once, and then added many times.
    cdef int[::1] fine = guest_digits(guest, host, 3), coarse = guest_digits(guest, host, 5)
    cdef Py_ssize_t size = len(fine), guest_size = (<object>3) ** len(guest)
    cdef Py_ssize_t i, block, guest_blocks = (<object>5) ** len(guest)
    cdef int16_t[::1] spread = array("h", bytes(2 * size * guest_blocks))
    cdef const int16_t *addend
    for block in range(guest_blocks):
        for i in range(size):
            spread[block * size + i] = source[block * guest_size + fine[i]]
    for block in range(len(coarse)):
        addend = &spread[coarse[block] * size]
        for i in range(size):
            target[i] += addend[i]
        target += size


cdef object guest_digits(tuple guest, tuple host, object base):
    # For each number with a digit for every host cell, the number that the guest's cells make.
    numbers = [0]
    for cell in host:
        worth = base ** guest.index(cell) if cell in guest else 0
        numbers = [number + digit * worth for digit in range(base) for number in numbers]
    return array("i", numbers)
