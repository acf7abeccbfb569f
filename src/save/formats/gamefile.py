"""Game files in and out. The readers load on first use, as starting a game needs none of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...errors import InputError
from ..entry import Entry
from ..errors import GameFileError

if TYPE_CHECKING:
    from ...core.game import Game

MAX_SIZE = 128 * 2**20  # The Android app would take half of this for the longest possible game.


def dumps(game: Game) -> str:
    """`game` as JSON, from which `loads` gives the same game with the same coming spawns."""
    return write(Entry.begin(game))


def loads(data: str | bytes) -> Game:
    """The game in a file's contents, whose format is told from the contents alone.

    It may be ours, a 2048verse replay, a table of positions, a game of the Android app, a save of
    GNOME's or the web game's, or a typed board. Anything else raises GameFileError with its cause.
    """
    return read(data).game


def loads_all(data: str | bytes) -> list[Game]:
    """Every game in a file's contents, in order."""
    return [entry.game for entry in read_all(data)]


def read_all(data: str | bytes) -> list[Entry]:
    """`loads_all`, for games with their answers to the win banner."""
    return [read(data)]


def write(entry: Entry) -> str:
    """`dumps`, for a game with its answer to the win banner."""
    from .native import to_text

    return to_text(entry)


def read(data: str | bytes) -> Entry:
    """`loads`, for a game with its answer to the win banner."""
    from .detection import read_any

    if not isinstance(data, (str, bytes, bytearray)):
        raise TypeError(f"a game file's contents must be str or bytes, not {type(data).__name__}")
    if len(data) > MAX_SIZE:
        raise GameFileError(f"the file is larger than the limit of {MAX_SIZE >> 20} MiB")
    try:
        return read_any(data)
    except InputError as error:
        raise GameFileError(str(error)) from None
