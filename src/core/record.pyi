from typing import NamedTuple

from .board import Board
from .game import Game

class Record(NamedTuple):
    seed: int
    board: Board | None
    score: int
    line: bytes
    cursor: int

def record(game: Game) -> Record: ...
def restore(saved: Record) -> Game: ...
