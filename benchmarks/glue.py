"""What a learner does between steps, on 4,096 boards, each beside its yardstick."""

from functools import partial

from .report import row
from .timing import in_turns, nanoseconds, on_one_core
from .yardstick import batch_step

LANES = 4096
REPEATS = 32


def times():
    """The ns for a board that each piece of work takes. One process times them all."""
    import numpy as np

    from slide2048 import Batch, arrays

    batch, other = Batch(LANES, seed=0), Batch(LANES, seed=1)
    for _ in range(300):
        batch.step(batch.random_actions())
    boards = batch.boards
    works = {
        "afterstates": lambda: arrays.afterstates(boards),
        "random_actions": batch.random_actions,
        "reset(boards=...)": lambda: other.reset(boards=boards),
        "one_hot": lambda: arrays.one_hot(boards),
        "copy of one_hot": arrays.one_hot(boards).copy,
        "one_hot, float32": lambda: arrays.one_hot(boards, np.float32),
        "copy of one_hot, float32": arrays.one_hot(boards, np.float32).copy,
    }

    def time(work):
        def repeated():
            for _ in range(REPEATS):
                work()

        return nanoseconds(repeated, REPEATS * LANES, seconds=0.1)

    timings = {name: partial(time, work) for name, work in works.items()}
    return in_turns({"step": partial(batch_step, LANES)} | timings)


def rows(path):
    """Print the figures of one kernel."""
    found = on_one_core("glue", "times", SLIDE2048_CPU=path)
    for name, target in ("afterstates", 2), ("random_actions", 0.5), ("reset(boards=...)", 5):
        row(f"  {name}", found[name], "ns/board")
        row("    against a step", found[name] / found["step"], "x", at_most=target)
    for name in "one_hot", "one_hot, float32":
        row(f"  {name}", found[name], "ns/board")
        ratio = found[name] / found[f"copy of {name}"]
        row("    against copying its output", ratio, "x", at_most=1.3)
