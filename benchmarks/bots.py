"""`simulate` and the Gymnasium environments, beside their peers.

gymnasium-2048 needs an environment of its own: PEER_GYM_PYTHON names its interpreter.
"""

import os
import tracemalloc
from functools import partial

from .report import row
from .timing import in_turns, nanoseconds, on_one_core

NAME = "slide2048.gym:Slide2048-v0"
LANES = 4096


def million_moves_a_second(threads, games=250_000):
    from slide2048 import simulate

    def work():
        return simulate(games, seed=0, threads=threads)

    return 1000 / nanoseconds(work, int(work().moves.sum()))


def bytes_a_game(games=1_000_000):
    from slide2048 import simulate

    tracemalloc.start()
    str(simulate(games, seed=0))
    return tracemalloc.get_traced_memory()[1] / games


def batched_and_by_hand(games=10_000):
    """The ns for a move of a cheap policy, through `simulate` and in a loop written by hand."""
    import numpy as np

    from slide2048 import Batch, simulate
    from slide2048.arrays import afterstates

    def greedy(boards, legal):
        return np.where(legal, afterstates(boards)[1], -1).argmax(1)

    def by_hand():
        batch, actions = Batch(games, 0, auto_reset=False), np.zeros(games, np.uint8)
        live = np.arange(games)
        while len(live):
            actions[live] = greedy(batch.boards.take(live, 0), batch.legal.take(live, 0))
            live = np.flatnonzero(~batch.step(actions).done)
        return batch.scores

    def batched():
        return simulate(games, greedy, batched=True, seed=0)

    result = batched()
    assert np.array_equal(result.scores, by_hand())
    time = partial(nanoseconds, units=int(result.moves.sum()), seconds=0)
    return in_turns({"batched": partial(time, batched), "by hand": partial(time, by_hand)})


def single(settings):
    from .stepping import single_step

    return single_step(NAME, **settings)


def vector(settings):
    from .stepping import vector_step

    return vector_step(NAME, LANES, **settings)


def simulation():
    from slide2048 import cpu_paths
    from slide2048._util.threads import usable_cores

    for path in cpu_paths():
        speed = on_one_core("bots", "million_moves_a_second", 1, 50_000, SLIDE2048_CPU=path)
        target = 150 if path == "avx512" else None
        row(f"simulate, random, {path}", speed, "M moves/s", at_least=target)
    if usable_cores() > 1:
        one, two = million_moves_a_second(1), million_moves_a_second(2)
        row("simulate, random, two threads", two, "M moves/s")
        row("  against one thread", two / one, "x", at_least=1.8)
    else:
        print("simulate, random, two threads: not measured, as there is one core")
    row("simulate, peak memory (the results are 20)", bytes_a_game(), "B/game", at_most=24)
    batched, by_hand = on_one_core("bots", "batched_and_by_hand").values()
    row("simulate, a batched greedy policy", batched, "ns/move")
    row("  against a loop written by hand", batched / by_hand, "x", at_most=1.1)


def beside(label, ours, peer, theirs, target):
    times = in_turns({"ours": ours, "theirs": theirs})
    row(label, times["ours"], "ns/step")
    row(f"  {peer}", times["theirs"], "ns/step")
    row(f"  against {peer}", times["theirs"] / times["ours"], "x", at_least=target)


def one_hot_environments():
    if not (python := os.environ.get("PEER_GYM_PYTHON")):
        print("one-hot envs beside gymnasium-2048: not measured, as PEER_GYM_PYTHON is not set")
        return
    for kind, lanes, target in ("single", None, 45), ("vector", LANES, 500):
        ours = partial(on_one_core, "bots", kind, {"observation": "one_hot"})
        theirs = partial(on_one_core, "peers", "gymnasium_2048_step", lanes, python=python)
        beside(f"{kind} env, one-hot", ours, "gymnasium-2048", theirs, target)


def environments():
    """gymnasium-2048 returns one-hot boards and jumanji exponents: like goes beside like."""
    row("single env through gym.make", on_one_core("bots", "single", {}), "ns/step")
    one_hot_environments()
    ours = partial(on_one_core, "bots", "vector", {})
    theirs = partial(on_one_core, "peers", "jumanji_step")
    beside("vector env, 4,096 games", ours, "jumanji", theirs, 50)
    for label, settings in (
        ("copy=False", {"copy": False}),
        ("same-step reset", {"autoreset_mode": "SameStep"}),
    ):
        row(f"vector env, {label}", on_one_core("bots", "vector", settings), "ns/step")


def main():
    simulation()
    environments()


if __name__ == "__main__":
    main()
