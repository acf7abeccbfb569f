"""`slide2048 delete`."""

import argparse
import sys

from ....errors import InputError
from ....save.errors import DamagedGameError
from ....save.store.store import Store
from ...i18n import _, vocabulary
from ...lines import read_lines
from ..store import game_id, open_store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("id", type=game_id, metavar="ID", help="a game's id, from stats")
    parser.add_argument("-y", "--yes", action="store_true", help="do not ask first")


def run(args: argparse.Namespace) -> int:
    """Remove the game, if the player agrees."""
    with open_store() as store:
        if not (args.yes or _agrees(_question(store, args.id))):
            print(_("Game {id} is kept.").format(id=args.id))
            return 0
        store.delete(args.id)
    print(_("Deleted game {id}.").format(id=args.id))
    return 0


def _question(store: Store, stored_id: int) -> str:
    try:
        game = store.load(stored_id)
    except DamagedGameError:
        return _("Delete game {id}, which is damaged?").format(id=stored_id)
    question = _("Delete game {id} (score {score}, moves {moves})?")
    return question.format(id=stored_id, score=game.score, moves=game.moves)


def _agrees(question: str) -> bool:
    print(question, _("This cannot be undone. Your best scores stay."))
    print(_("Type yes or no."))
    for answer in read_lines(sys.stdin.fileno(), sys.stdout.flush):
        return vocabulary.meaning(answer or "") == "yes"
    raise InputError("there was no answer, so nothing was deleted; --yes deletes without asking")
