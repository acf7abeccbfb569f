from collections.abc import Callable
from threading import Event
from typing import final

from ...core.board import Board
from ...core.game import Game
from ..network.network import Network

@final
class Search:
    def __new__(cls, network: Network, max_depth: int, seconds: float) -> Search: ...
    def risks(
        self, board: Board, stop: Event | None, progress: Callable[[int, int], object] | None
    ) -> list[float | None]: ...
    def best_move(self, board: Board) -> int: ...
    def play(self, game: Game, stop: Event | None) -> None: ...
