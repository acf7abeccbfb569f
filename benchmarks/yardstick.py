"""The time of a batched step, which other work on boards is measured against."""

from .timing import nanoseconds


def batch_step(lanes, big_tiles=False):
    import numpy as np

    from slide2048 import Batch, Board

    batch = Batch(lanes, seed=0)
    # A few arrays in a long random order: fresh actions are in the cache, as a policy's would be.
    rng = np.random.default_rng(0)
    arrays = list(rng.integers(0, 4, (8, lanes)))
    steps = [arrays[i] for i in rng.integers(0, 8, min(512, (1 << 22) // lanes))]
    giants = Board.parse("131072 65536 0 0/0 0 0 0/0 0 0 0/0 0 0 2")

    def work():
        if big_tiles:
            batch.reset(np.arange(0, lanes, 8), boards=giants)
        for actions in steps:
            _ = batch.step(actions)  # Held until the next, as a loop's variables hold it.

    for i in rng.integers(0, 8, 300):  # Until games end at a steady rate.
        batch.step(arrays[i])
    return nanoseconds(work, lanes * len(steps))
