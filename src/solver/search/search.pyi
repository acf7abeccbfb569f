from threading import Event
from typing import final

from ...core.board import Board
from ...core.game import Game
from ..network.network import Network

DISCOUNT_PER_MOVE: float

@final
class Search:
    def __new__(cls, network: Network, max_depth: int, seconds: float) -> Search: ...
    def risks(self, board: Board) -> list[float | None]: ...
    def best_move(self, board: Board) -> int: ...
    def play(self, game: Game, stop: Event | None) -> None: ...
