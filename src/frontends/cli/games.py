"""The game that a command is to look at: one in the store, or one in a file."""

from __future__ import annotations

import argparse
import os
from typing import NamedTuple

from ...core.game import Game
from ...errors import InputError
from ...save.errors import GameFileError
from ...save.formats.gamefile import MAX_SIZE, loads
from ..i18n import _
from ..messages import warn
from .files import open_input
from .store import open_store

_PIECE = 2**20


class Found(NamedTuple):
    """A game, a title for it, and its id if it is in the store."""

    game: Game
    title: str
    id: int | None = None


def read_game_file(path: str) -> bytes:
    """The contents of a game file, or enough of them to tell that it is too large."""
    with open_input(path) as file:
        # One read of MAX_SIZE would reserve that much memory, however small the file.
        pieces = [file.read(_PIECE)]
        while len(pieces[-1]) == _PIECE and len(pieces) * _PIECE <= MAX_SIZE:
            pieces.append(file.read(_PIECE))
    return b"".join(pieces)


def add_game_argument(parser: argparse.ArgumentParser, default: str = "the current game") -> None:
    """Declare the argument that `find_game` takes."""
    parser.add_argument(
        "game",
        nargs="?",
        metavar="ID|FILE",
        help=f"an id from `stats`, a game file, or - for stdin (default: {default})",
    )


def find_game(name: str | None) -> Found:
    """The game that `name` stands for. Nothing is written or created.

    A number is an id, unless no game has it and a file does.
    """
    if name is None:
        return _stored(None)._replace(title=_("This game"))
    if name.isdecimal() and len(name) <= 30:
        try:
            found = _stored(int(name))
        except InputError:
            if not os.path.isfile(name):
                raise
        else:
            if os.path.isfile(name):
                warn(f"this is the saved game {name}; for the file, write .{os.sep}{name}")
            return found
    if name != "-" and not os.path.lexists(name):
        raise InputError(
            f"cannot read {name}: no such file, and it is not a game id from `slide2048 stats`"
        )
    try:
        game = loads(read_game_file(name))
    except GameFileError as error:
        raise GameFileError(f"cannot read {name}: {error}") from None
    title = os.path.basename(name)
    return Found(game, title if name != "-" and title.isprintable() else _("This game"))


def _stored(game_id: int | None) -> Found:
    with open_store() as store:
        game_id = store.current() if game_id is None else game_id
        return Found(store.load(game_id), _("Game {id}").format(id=game_id), game_id)
