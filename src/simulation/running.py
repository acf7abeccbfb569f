"""`simulate`: cuts the games into tasks, and gathers what threads or an executor make of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ..core.arguments import seed_or_random, whole_number
from ..core.batch.seeds import child_seeds
from ..core.board import Board
from ..core.game import Game
from ..core.interrupts import ctrl_c_held
from .players import FunctionPlayer, Played, Player, Policy, SolverPlayer, Stop, player_for
from .result import Simulation
from .threads import MAX_THREADS, usable_cores

MAX_GAMES = 100_000_000  # 2 GB of results.
_TASKS = 1024  # Enough to fill a cluster and move a progress bar, few enough to queue all at once.


def simulate(
    games: SupportsIndex,
    policy: Policy = "random",
    *,
    seed: SupportsIndex | None = None,
    board: Board | None = None,
    threads: SupportsIndex | None = None,
    progress: bool = False,
    executor: Executor | None = None,
) -> Simulation:
    """Play `games` games to their end, from `board` if one is given, and return their results.

    `policy` is "random", a `Solver`, or a function from a `Board` to a legal `Direction`. The
    first two run on every core; a function runs in the calling thread, unless `threads` says
    otherwise. An `executor` takes the place of the threads, and is left open. `progress` draws a
    bar on standard error.

    The results depend on the seed alone, unless the policy goes by a clock or by chance of its own.
    """
    count = whole_number("the number of games", games, 1, MAX_GAMES)
    parent = seed_or_random(seed)
    Game(parent, board=board)  # Refuses a bad start here, and not in every worker.
    player = player_for(policy)
    if threads is None:
        # A function may keep state, and would hold the GIL anyway.
        threads = 1 if isinstance(player, FunctionPlayer) else usable_cores()
    workers = whole_number("threads", threads, 1, MAX_THREADS)
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be an Executor, not {type(executor).__name__}")

    with _progress_bar(count, shown=progress) as advance:
        run = _Run(player, child_seeds(parent, count), board, advance)
        if executor is not None:
            run.play_on(executor)
        elif min(workers, len(run.tasks)) == 1 and not isinstance(player, SolverPlayer):
            run.play_here()
        else:
            with ThreadPoolExecutor(workers, "slide2048") as pool:
                run.play_on(pool)
    return Simulation(parent, run.seeds, run.played, player, board)


class _Run:
    """A simulation under way."""

    def __init__(
        self,
        player: Player,
        seeds: NDArray[np.uint64],
        board: Board | None,
        advance: Callable[[int], object],
    ) -> None:
        self.player, self.seeds, self.board, self.advance = player, seeds, board, advance
        size = max(player.grain, -(-len(seeds) // _TASKS))
        self.tasks = [slice(first, first + size) for first in range(0, len(seeds), size)]
        self.played = Played(np.empty((3, len(seeds)), np.int32), {})
        self.stop = Stop()

    def play_here(self) -> None:
        for task in self.tasks:
            self._keep(task, self.player.play(self.seeds[task], self.board, self.stop))

    def play_on(self, executor: Executor) -> None:
        waiting: dict[Future[Played], slice] = {}
        finished: SimpleQueue[Future[Played]] = SimpleQueue()
        with ctrl_c_held() as obey_ctrl_c:
            try:
                for task in self.tasks:
                    obey_ctrl_c()
                    seeds = self.seeds[task]
                    future = executor.submit(self.player.play, seeds, self.board, self.stop)
                    waiting[future] = task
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

    def _keep(self, task: slice, played: Played) -> None:
        self.played.outcomes[:, task] = played.outcomes
        self.played.lines.update(played.lines)
        self.advance(played.outcomes.shape[1])


@contextmanager
def _progress_bar(games: int, *, shown: bool) -> Iterator[Callable[[int], object]]:
    if not shown:
        yield lambda done: None
        return
    from tqdm import tqdm

    with tqdm(total=games, unit="game", unit_scale=games > 9999, leave=False, miniters=1) as bar:
        yield bar.update
