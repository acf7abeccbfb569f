"""Sampling and searching on arrays, each beside its yardstick in the same process."""

from functools import partial

from .report import row
from .timing import in_turns, nanoseconds, on_one_core
from .yardstick import batch_step

LANES = 4096
GAMES_A_MOVE = 256
timed = partial(nanoseconds, seconds=0.1)


def positions(policy, count):
    """Boards spread evenly over a game."""
    from slide2048 import simulate

    boards = simulate(1, policy, seed=0).positions().boards
    return boards[:: len(boards) // count][:count]


def spawn_and_step():
    from slide2048 import arrays, simulate

    boards = simulate(LANES, seed=0, max_moves=60).final_boards
    spawn = partial(timed, partial(arrays.spawn, boards, 0), LANES)
    return in_turns({"spawn": spawn, "step": partial(batch_step, LANES)}, 2)


def rollouts_and_simulate():
    """The ns for a random move. Rollouts are for one board at a time, of a Monte Carlo game."""
    import numpy as np

    from slide2048 import arrays, simulate

    rng = np.random.default_rng(0)
    boards = positions(lambda board: arrays.rollouts(board, 50, rng).argmax(), 64)
    after, _, legal = arrays.afterstates(boards)
    starts = arrays.spawn(after[legal].repeat(GAMES_A_MOVE, 0), 0)
    # As many as the rollouts play, within their sampling error.
    moves = len(starts) + int(simulate(len(starts), seed=0, boards=starts).moves.sum())
    bulk = partial(simulate, 20_000, seed=0, threads=1)

    def one_by_one():
        for board in boards:
            arrays.rollouts(board, GAMES_A_MOVE, rng)

    return in_turns(
        {
            "rollouts": partial(timed, one_by_one, moves),
            "simulate": partial(timed, bulk, int(bulk().moves.sum())),
        }
    )


def leaves(boards, depth):
    """How many leaves a plain expectimax would value."""
    from slide2048 import arrays

    after, _, legal = arrays.afterstates(boards)
    if depth == 1:
        return int(legal.sum())
    outcomes, odds = arrays.spawns(after[legal])
    return leaves(outcomes[odds > 0], depth - 1)


def expectimax_costs():
    """For each search, with a function that is free: its leaves, the distinct ones, and its ns."""
    import numpy as np

    from slide2048 import arrays, simulate

    boards, zeros = simulate(LANES, seed=0, max_moves=60).final_boards, np.zeros(32_768)
    sizes, found = [], {}

    def value(afterstates):
        sizes.append(len(afterstates))
        return zeros[: len(afterstates)]

    for count, depth in (4096, 1), (256, 2), (256, 3), (1, 4):
        search = partial(arrays.expectimax, boards[:count], value, depth)
        sizes.clear()
        search()
        found[f"{count:,} at depth {depth}"] = (
            leaves(boards[:count], depth),
            sum(sizes),
            timed(search, 1),
        )
    return found


def main():
    from slide2048 import cpu_paths

    for path in cpu_paths():
        run = partial(on_one_core, "search", SLIDE2048_CPU=path)
        spawn, step = run("spawn_and_step").values()
        row(f"spawn, {path}", spawn, "ns/board")
        row("  against a step", spawn / step, "x", at_most=1)
        rollouts, bulk = run("rollouts_and_simulate").values()
        row(f"rollouts, one board and {GAMES_A_MOVE} games a move, {path}", rollouts, "ns/move")
        row("  against random simulate", rollouts / bulk, "x", at_most=1.5)
        for name, (all_leaves, distinct, time) in run("expectimax_costs").items():
            row(f"expectimax, {name}, {path}", time / all_leaves, "ns/leaf", at_most=30)
            row("  for each that the function is asked about", time / distinct, "ns/board")


if __name__ == "__main__":
    main()
