from collections.abc import Iterable, Sequence
from typing import NamedTuple, SupportsIndex

from .board import Board
from .game import Game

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
def recorded(
    board: Board,
    spawns: bytes = b"",
    times: bytes = b"",
    *,
    seed: SupportsIndex | None = None,
    score: SupportsIndex = 0,
) -> Game: ...
def from_boards(
    boards: Iterable[Board | Sequence[Sequence[SupportsIndex]]],
    seed: SupportsIndex | None,
    score: SupportsIndex,
) -> Game: ...
def note_time(game: Game, milliseconds: int) -> None: ...
def move_times(game: Game) -> tuple[int | None, ...]: ...
def pack_times(times: Iterable[int | None]) -> bytes: ...
def unpack_times(times: bytes) -> list[int | None]: ...
