"""Rounds trained weights into a weights file of a given size."""

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ..evaluator.tuples import Tuples
from ..evaluator.weights import encode

FINEST_UNIT = 1 / 2048
_INT16_ROOM = 32_000


def compress(
    tuples: Tuples, weights: NDArray[np.float32], use: NDArray[np.float32], max_bytes: int
) -> bytes:
    """Return the most exact weights file that fits in `max_bytes`.

    `use` says how much each weight matters. Rounding a weight to a step s costs about use * s^2,
    so the step is chosen to make that cost the same for all: busy weights stay exact, rare ones
    get coarse, and the rarest become zero and drop out.
    """
    # Sixteen bits must hold a weight that rounding doubled, with every small tuple folded into it.
    peaks = {cells: float(np.abs(weights[table]).max()) for cells, table in tuples.tables.items()}
    peak = max(peaks.values()) + sum(peaks[cells] for cells in peaks if len(cells) <= 4)
    unit = max(FINEST_UNIT, 2 * peak / _INT16_ROOM)
    where = np.flatnonzero(weights)
    exact, log_use = weights[where] / np.float32(unit), np.log2(use[where] + np.float32(1e-9))

    def file_for(log_cost: float) -> bytes:
        step = np.exp2(np.rint((log_cost - log_use) / 2).clip(0, 20))
        rounded = (np.rint(exact / step) * step).astype(np.int16)
        kept = rounded != 0
        marks = np.zeros(tuples.size, np.bool_)
        marks[where[kept]] = True
        values = (rounded[kept] + 128).astype("<i2").view(np.uint8).reshape(-1, 2).T.tobytes()
        return encode(tuples, unit, np.packbits(marks, bitorder="little").tobytes(), values)

    low, high = -24.0, 40.0
    best = file_for(low)
    if len(best) <= max_bytes:
        return best
    best = file_for(high)
    if len(best) > max_bytes:
        raise InputError(f"this pattern needs a file of at least {len(best)} bytes")
    for _ in range(9):
        middle = (low + high) / 2
        file = file_for(middle)
        if len(file) <= max_bytes:
            best, high = file, middle
        else:
            low = middle
    return best
