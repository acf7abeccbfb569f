"""`slide2048 resume`."""

import argparse

from ...i18n import _
from ..store import game_id, open_store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("id", type=game_id, metavar="ID", help="a game's id, from stats")


def run(args: argparse.Namespace) -> int:
    """Make the game the current one."""
    with open_store() as store:
        resumed = store.resume(args.id)
        game = store.load(resumed)
    done = _("Back to game {id} (score {score}, moves {moves}).")
    print(done.format(id=resumed, score=game.score, moves=game.moves), end=" ")
    print(_("Run slide2048 to play it."))
    return 0
