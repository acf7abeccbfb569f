from typing import NamedTuple

from .direction import Direction
from .game import Game

class Trace(NamedTuple):
    direction: Direction
    points: int
    slides: tuple[tuple[int, int, int], ...]
    merges: tuple[tuple[int, int], ...]
    spawn: tuple[int, int]

def trace(game: Game) -> Trace | None: ...
