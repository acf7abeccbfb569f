"""`slide2048 review`."""

from __future__ import annotations

import argparse
import json
import locale
import sys
from contextlib import suppress

from ....coach.review import DEPTH, Mistake, Review, review
from ....coach.summary import file_review
from ....errors import InputError
from ....save.errors import StoreError
from ....solver import Solver
from ...i18n import _
from ...messages import warn
from ...settings import screen_reader_is_on
from ...wording import directions
from ...wording.review import ASCII_BLOCKS, BLOCKS, report
from .. import progress as waiting
from ..games import add_game_argument, find_game
from ..store import open_store

_UNRATED: dict[str, object] = {
    "accuracy": None,
    "mistakes": [],
    "habit": None,
    "habits": {},
    "values": [],
    "losses": [],
    "turning_point": None,
    "decided_by": None,
    "highlights": [],
    "chances": [],
    "ratings": [],
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    add_game_argument(parser)
    add = parser.add_argument
    add("--depth", type=int, default=DEPTH, metavar="N", help=f"moves ahead (default: {DEPTH})")
    add("--weights", metavar="FILE", help="use weights from `slide2048 train`")
    add("--json", action="store_true", help="print JSON, with up to ten mistakes")


def run(args: argparse.Namespace) -> int:
    """Print the review of a game. A stored one stays unassisted if it was."""
    solver = Solver(args.depth, weights=args.weights)
    game, title, game_id = find_game(args)
    if not game.moves:
        title = _("The current game") if args.game is None else title
        message = _("{game} has no moves to review. `slide2048 stats` lists the others.")
        message = message.format(game=title)
        if args.json:
            warn(message)
        print(json.dumps(_UNRATED) if args.json else message)
        return 0
    with waiting.reviewing() as progress:
        found = review(game, solver=solver, progress=progress)
    # The stats compare reviews, so they must all come from the same judge.
    if game_id is not None and (args.depth, args.weights) == (DEPTH, None):
        with suppress(StoreError, InputError), open_store() as store:
            file_review(store.notebook(), game_id, found)
    print(json.dumps(_fields(found)) if args.json else "\n\n".join(report(game, found, _blocks())))
    return 0


def _blocks() -> str | None:
    """What to draw the chart with, or None if it would only be read aloud."""
    if screen_reader_is_on():
        return None
    try:
        BLOCKS.encode(sys.stdout.encoding or "ascii")
        if sys.platform != "win32":  # Under LC_ALL=C, Python writes UTF-8 all the same.
            BLOCKS.encode(locale.getencoding())
    except (UnicodeEncodeError, LookupError):
        return ASCII_BLOCKS
    return BLOCKS


def _fields(found: Review) -> dict[str, object]:
    return {
        "accuracy": found.accuracy,
        "mistakes": [_mistake_fields(mistake) for mistake in found.mistakes],
        "habit": found.habit,
        "habits": found.habits,
        "values": found.values,
        "losses": found.losses,
        "turning_point": found.turning_point and _mistake_fields(found.turning_point),
        "decided_by": found.decided_by,
        "highlights": [_mistake_fields(mistake) for mistake in found.highlights],
        "chances": found.chances,
        "ratings": [
            vars(rating) | {"best": directions.IN_JSON[rating.best]} for rating in found.ratings
        ],
    }


def _mistake_fields(mistake: Mistake) -> dict[str, object]:
    return {
        "move": mistake.move,
        "played": directions.IN_JSON[mistake.played],
        "best": directions.IN_JSON[mistake.best],
        "loss": mistake.loss,
        "habit": mistake.habit,
        "board": mistake.board.rows,
        "recovered": mistake.recovered,
    }
