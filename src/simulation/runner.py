"""`simulate`: cuts the games into tasks, and gathers what threads or an executor make of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from .._util.arguments import seed_or_random, whole_number
from .._util.interrupts import ctrl_c_held
from .._util.threads import MAX_THREADS, usable_cores
from ..core.batch.aliases import BoardsLike, Seeds
from ..core.batch.games import as_seeds, as_starts, child_seeds, next_seed
from ..core.board import Board
from ..core.game import Game
from ..errors import InputError
from .batched import BatchedPolicy
from .games import Games, checked_limits
from .players import Played, Player, RandomPlayer, SolverPlayer, Stop
from .policies import Policy, player_for
from .result import Simulation

MAX_GAMES = 100_000_000  # 2 GB of results.


@overload
def simulate(
    games: SupportsIndex,
    policy: Policy = "random",
    *,
    batched: Literal[False] = False,
    seed: SupportsIndex | None = None,
    board: Board | None = None,
    seeds: Seeds | None = None,
    boards: BoardsLike | None = None,
    until: SupportsIndex | None = None,
    max_moves: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    progress: bool = False,
    executor: Executor | None = None,
) -> Simulation: ...
@overload
def simulate(
    games: SupportsIndex,
    policy: BatchedPolicy | Callable[[BoardsLike], NDArray[np.int8]],
    *,
    batched: Literal[True],
    seed: SupportsIndex | None = None,
    board: Board | None = None,
    seeds: Seeds | None = None,
    boards: BoardsLike | None = None,
    until: SupportsIndex | None = None,
    max_moves: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    progress: bool = False,
    executor: Executor | None = None,
) -> Simulation: ...
def simulate(
    games: SupportsIndex,
    policy: Any = "random",
    *,
    batched: bool = False,
    seed: SupportsIndex | None = None,
    board: Board | None = None,
    seeds: Seeds | None = None,
    boards: BoardsLike | None = None,
    until: SupportsIndex | None = None,
    max_moves: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    progress: bool = False,
    executor: Executor | None = None,
) -> Simulation:
    """Play `games` games and return their results.

    They start from a deal, from `board`, or each from its own of `boards`. `seeds` gives each its
    seed, in place of those that `seed` derives. A game stops when it is over, when it holds the
    tile `until`, or after `max_moves` moves.

    `policy` is "random", a `Solver`, or a function from a `Board` to a legal `Direction`. The
    first two run on every core; a function runs in the calling thread, unless `threads` says
    otherwise. An `executor` takes the place of the threads, and is left open. `progress` draws a
    bar on standard error.

    With `batched`, the function is `f(boards, legal) -> actions`. It gets the exponents (n, 4, 4)
    and bool legal moves (n, 4) of games that are not over, and returns a direction for each.

    The results depend on the seed alone, unless the policy goes by a clock or by chance of its own.
    """
    count = whole_number("the number of games", games, 1, MAX_GAMES)
    limits = checked_limits(until, max_moves)
    parent, seeds = _seeds(count, seed, seeds)
    planned = Games(seeds, _starts(count, board, boards), *limits)
    player = player_for(policy, batched=batched)
    if threads is None:
        # A function may keep state, and would hold the GIL anyway.
        spread = executor is not None or isinstance(player, RandomPlayer | SolverPlayer)
        threads = usable_cores() if spread else 1
    workers = whole_number("threads", threads, 1, MAX_THREADS)
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be an Executor, not {type(executor).__name__}")

    if isinstance(player, SolverPlayer):
        player.warn_if_slow(planned, workers)

    with _progress_bar(count, shown=progress) as show:
        run = _Run(player, planned, workers, show)
        if executor is not None:
            run.play_on(executor)
        elif min(workers, len(run.tasks)) == 1 and not isinstance(player, SolverPlayer):
            run.play_here()
        else:
            with ThreadPoolExecutor(workers, "slide2048") as pool:
                run.play_on(pool)
    lines = None if isinstance(player, RandomPlayer) else b"".join(run.lines)
    return Simulation(parent, planned, run.outcomes, lines)


def _seeds(
    count: int, seed: SupportsIndex | None, seeds: Seeds | None
) -> tuple[int | None, NDArray[np.uint64]]:
    """The seed of the run, if it has one, and that of each game."""
    if seeds is None:
        parent = seed_or_random(seed)
        return parent, child_seeds(parent, count)
    if seed is not None:
        raise InputError("give seed, for the whole run, or seeds, with one for each game: not both")
    checked = as_seeds(seeds)
    if len(checked) != count:
        raise InputError(f"{count} games need {count} seeds, not {len(checked)}")
    return None, checked


def _starts(count: int, board: Board | None, boards: BoardsLike | None) -> NDArray[np.uint8] | None:
    if board is None:
        return None if boards is None else as_starts(boards, count)
    if boards is not None:
        raise InputError("give board, for every game, or boards, with one for each: not both")
    return as_starts(Game(0, board=board).board)  # Game names what is wrong with a Board.


class _Run:
    """A simulation under way."""

    def __init__(
        self, player: Player, games: Games, workers: int, show: Callable[[int], object]
    ) -> None:
        self.player, self.games, self.show = player, games, show
        size = player.task_size(len(games), workers)
        self.tasks = [slice(first, first + size) for first in range(0, len(games), size)]
        self.outcomes = np.empty((3, len(games)), np.int32)
        self.lines = [b""] * len(self.tasks)
        self.ended = 0
        self.stop = Stop()

    def play_here(self) -> None:
        for number, task in enumerate(self.tasks):
            played = self.player.play(self.games[task], self.stop, self._report)
            self._keep(number, played)

    def play_on(self, executor: Executor) -> None:
        waiting: dict[Future[Played], int] = {}
        finished: SimpleQueue[Future[Played]] = SimpleQueue()
        with ctrl_c_held() as obey_ctrl_c:
            try:
                for number, task in enumerate(self.tasks):
                    obey_ctrl_c()
                    # Mixed with its number, since games that were given their seeds may share one.
                    salt = next_seed(next_seed(int(self.games.seeds[task.start])) ^ number)
                    future = executor.submit(
                        self.player.run_task, self.games[task], self.stop, salt
                    )
                    waiting[future] = number
                    future.add_done_callback(finished.put)
                while waiting:
                    obey_ctrl_c()
                    try:
                        future = finished.get(timeout=0.05)
                    except Empty:
                        continue
                    self._keep(waiting.pop(future), future.result())
            finally:
                for future in reversed(waiting):
                    future.cancel()
                self.stop.set()

    def _keep(self, number: int, played: Played) -> None:
        self.outcomes[:, self.tasks[number]], self.lines[number] = played
        self.ended += played.outcomes.shape[1]
        self.show(self.ended)

    def _report(self, ended_in_task: int) -> None:
        self.show(self.ended + ended_in_task)


@contextmanager
def _progress_bar(games: int, *, shown: bool) -> Iterator[Callable[[int], object]]:
    if not shown:
        yield lambda ended: None
        return
    from tqdm import tqdm

    with tqdm(total=games, unit="game", unit_scale=games > 9999, leave=False, miniters=1) as bar:
        yield lambda ended: bar.update(ended - bar.n)
