from collections.abc import Iterable
from typing import NamedTuple

from .board import Board
from .game import Game

REPEAT: int
BREAK: int

class Record(NamedTuple):
    seed: int
    board: Board | None
    score: int
    line: bytes
    cursor: int
    spawns: bytes = b""
    times: bytes = b""

def record(game: Game) -> Record: ...
def restore(saved: Record) -> Game: ...
def steps_between(cells: bytes, wishes: bytes = b"") -> bytes: ...
def note_time(game: Game, milliseconds: int) -> None: ...
def move_times(game: Game) -> tuple[int | None, ...]: ...
def pack_times(times: Iterable[int | None]) -> bytes: ...
def unpack_times(times: bytes) -> list[int | None]: ...
