from array import array
from typing import Any, final

from ..core.board import Board

WEIGHT_COUNT: int
KNOT_COUNT: int
TERM_COUNT: int

@final
class Player:
    noise: float
    def __init__(self, weights: Any, noise: float) -> None: ...
    @staticmethod
    def of_planes(low: bytes, high: memoryview, unit: float, noise: float) -> Player: ...
    @property
    def weights(self) -> Any: ...
    def log_odds(self, board: Board) -> dict[int, float]: ...
    def terms(self, board: Board, direction: int, goal: int) -> list[float]: ...
    def chances(
        self, board: Board, goal: int, curve: array[float], effort: float
    ) -> dict[int, float]: ...
