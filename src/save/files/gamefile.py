"""Game files in and out. The readers load on first use, as starting a game needs none of them."""

from __future__ import annotations

from ...core.board import Board
from ...core.errors import InputError
from ...core.game import Game
from ..entry import Entry
from ..errors import GameFileError

MAX_SIZE = 16 * 2**20


def dumps(game: Game) -> str:
    """`game` as JSON, from which `loads` gives the same game with the same coming spawns."""
    return write(Entry.begin(game))


def loads(data: str | bytes) -> Game:
    """The game in a file's contents: ours, the web game's `gameState`, or a typed board.

    Anything else raises GameFileError, which names the cause.
    """
    return read(data).game


def write(entry: Entry) -> str:
    """`dumps`, for a game with its answer to the win banner."""
    from .native import to_text

    return to_text(entry)


def read(data: str | bytes) -> Entry:
    """`loads`, for a game with its answer to the win banner."""
    from .encoding import decode

    if not isinstance(data, (str, bytes, bytearray)):
        raise TypeError(f"a game file's contents must be str or bytes, not {type(data).__name__}")
    if len(data) > MAX_SIZE:
        raise GameFileError("the file is larger than the limit of 16 MiB")
    text = data if isinstance(data, str) else decode(data)
    try:
        return _read_text(text.lstrip("\ufeff").rstrip("\x1a"))
    except InputError as error:
        raise GameFileError(str(error)) from None


def _read_text(text: str) -> Entry:
    from . import jsontext

    if not text.strip():
        raise GameFileError("the file is empty")
    if text.strip() in ("null", "undefined"):
        raise GameFileError("the browser had no game saved: the web game forgets one that is over")
    if text.lstrip().startswith("["):
        jsontext.check_limits(text)
    elif found := jsontext.find_object(text):
        return _from_fields(jsontext.read_object(found))
    return Entry.begin(Game(board=Board.parse(text)))


def _from_fields(fields: dict[str, object]) -> Entry:
    from . import jsontext, native, web

    if "format" in fields:
        return native.from_fields(fields)
    state = fields.get("gameState", fields)  # The whole of local storage will do as well.
    if isinstance(state, str):
        state = jsontext.read_object(state)
    if isinstance(state, dict) and "grid" in state:
        return web.from_web(state)
    raise GameFileError(
        'this is no game file: it has neither our "format" nor a web game\'s "grid"'
    )
