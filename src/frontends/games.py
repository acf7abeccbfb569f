"""The game that a command is to look at: one in the store, or one in a file."""

from __future__ import annotations

import argparse
import os

from ..core.errors import InputError
from ..core.game import Game
from ..save.errors import GameFileError
from ..save.files.gamefile import MAX_SIZE, loads
from .files import open_input
from .language import _
from .messages import warn
from .store import open_store

_PIECE = 2**20


def read_game_file(path: str) -> bytes:
    """The contents of a game file, or enough of them to tell that it is too large."""
    with open_input(path) as file:
        # One read of MAX_SIZE would reserve that much memory, however small the file.
        pieces = [file.read(_PIECE)]
        while len(pieces[-1]) == _PIECE and len(pieces) * _PIECE <= MAX_SIZE:
            pieces.append(file.read(_PIECE))
    return b"".join(pieces)


def add_game_argument(parser: argparse.ArgumentParser) -> None:
    """Declare the argument that `find_game` takes."""
    parser.add_argument(
        "game",
        nargs="?",
        metavar="ID|FILE",
        help="an id from `stats`, a game file, or - for stdin (default: the current game)",
    )


def find_game(name: str | None) -> tuple[Game, str]:
    """The game that `name` stands for, and a title for it. Nothing is written or created.

    A number is an id, unless no game has it and a file does.
    """
    if name is None:
        return _stored(None), _("This game")
    if name.isdecimal() and len(name) <= 30:
        try:
            game = _stored(int(name))
        except InputError:
            if not os.path.isfile(name):
                raise
        else:
            if os.path.isfile(name):
                warn(f"this is the saved game {name}; for the file, write .{os.sep}{name}")
            return game, _("Game {id}").format(id=int(name))
    if name != "-" and not os.path.lexists(name):
        raise InputError(
            f"cannot read {name}: no such file, and it is not a game id from `slide2048 stats`"
        )
    try:
        game = loads(read_game_file(name))
    except GameFileError as error:
        raise GameFileError(f"cannot read {name}: {error}") from None
    title = os.path.basename(name)
    return game, title if name != "-" and title.isprintable() else _("This game")


def _stored(game_id: int | None) -> Game:
    with open_store() as store:
        return store.load(game_id)
