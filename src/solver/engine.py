"""The engine: all that the rest of the package asks of the search."""

from __future__ import annotations

from collections.abc import Callable
from math import inf, log
from threading import Event, local

from ..core.board import Board
from ..core.direction import Direction
from ..core.game import Game
from ..errors import InputError
from .analysis import Analysis, next_goal
from .evaluator import weights
from .search.search import Search

MAX_DEPTH = 12


class Engine:
    """An evaluator, and limits on the search over it. It never changes, and threads can share it.

    `path` is that of a weights file, or None for the built-in weights.
    """

    def __init__(
        self, depth: int | None, time_ms: float | None = None, path: str | None = None
    ) -> None:
        self.depth, self.time_ms, self.path = depth, time_ms, path
        self._weights = weights.built_in() if path is None else weights.load(path)
        self._by_thread = local()

    @property
    def reach(self) -> int:
        """About how deep it searches. Depth 4 takes a millisecond, and each more six times that."""
        in_time = MAX_DEPTH if self.time_ms is None else round(4 + log(self.time_ms, 6))
        return max(1, min(self.depth or MAX_DEPTH, in_time))

    def analysis(
        self,
        board: Board,
        goal: int | None = None,
        stop: Event | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> Analysis:
        """Rate every move. Once `stop` is set, the answer comes at once, and may be rough.

        A long search calls `progress(done, total)` often, with the passes that it has made.
        """
        found = zip(Direction, self.search().risks(board, stop, progress), strict=True)
        risks = {direction: risk for direction, risk in found if risk is not None}
        return Analysis(board, goal or next_goal(board), risks, self.reach)

    def play(
        self, game: Game, stop: Event | None = None, until: int = 0, max_moves: int = -1
    ) -> None:
        """Play on without the GIL until the game ends or `stop` is set. No one else may use it.

        It stops sooner at a tile of `until`, unless that is 0, or at `max_moves`, unless -1.
        """
        self.search().play(game, stop, until, max_moves)

    def search(self) -> Search:
        """The calling thread's own search."""
        search: Search | None = getattr(self._by_thread, "search", None)
        if search is None:
            seconds = inf if self.time_ms is None else float(self.time_ms) / 1000
            search = Search(self._weights.evaluator, self.depth or MAX_DEPTH, seconds)
            self._by_thread.search = search
        return search

    def __deepcopy__(self, memo: object) -> Engine:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return Engine, (self.depth, self.time_ms, self.path), {"checksum": self._weights.checksum}

    def __setstate__(self, state: dict[str, int]) -> None:
        if state["checksum"] != self._weights.checksum:
            source = (
                "the built-in weights" if self.path is None else f"the weights in {self.path!r}"
            )
            raise InputError(f"{source} have changed since this solver was pickled")
