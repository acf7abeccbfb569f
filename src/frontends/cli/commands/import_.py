"""`slide2048 import`."""

import argparse

from ....save.errors import GameFileError
from ...i18n import _
from ..games import read_game_file
from ..store import open_store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("file", metavar="FILE", help="the file to read, or - for stdin")


def run(args: argparse.Namespace) -> int:
    """Add the file's game to the store, unless it is there already, and make it current."""
    data = read_game_file(args.file)
    with open_store() as store:
        try:
            game_id, is_new = store.import_once(data)
        except GameFileError as error:
            raise GameFileError(f"cannot import {args.file}: {error}") from None
        game = store.load(game_id)
    if is_new:
        done = _("Imported game {id} (score {score}, moves {moves}).")
    else:
        done = _("This is already game {id} (score {score}, moves {moves}).")
    if game.over and game.moves:
        advice = _("Run slide2048 replay or slide2048 review to see it.")
    else:
        advice = _("Run slide2048 to play it.")
    print(done.format(id=game_id, score=game.score, moves=game.moves), advice)
    return 0
