"""`slide2048 review`."""

from __future__ import annotations

import argparse
import json
import locale
import sys

from tqdm import tqdm

from ...coach.review import DEPTH, Mistake, Review, review
from ...core.game import Game
from ...solver import Solver
from ..games import add_game_argument, find_game
from ..language import _
from ..launch import screen_reader_is_on
from ..messages import warn
from ..review_text import ASCII_BLOCKS, BLOCKS, report

_QUIET_SECONDS = 0.5  # Most reviews are done before a progress bar would help.
_BAR = "Reviewing {percentage:3.0f}% |{bar:20}| {remaining} left (Ctrl-C stops)"
_UNRATED: dict[str, object] = {
    "accuracy": None,
    "mistakes": [],
    "habit": None,
    "habits": {},
    "values": [],
    "losses": [],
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
    game, title = find_game(args.game)
    if not game.moves:
        title = _("The current game") if args.game is None else title
        message = _("{game} has no moves to review. `slide2048 stats` lists the others.")
        message = message.format(game=title)
        if args.json:
            warn(message)
        print(json.dumps(_UNRATED) if args.json else message)
    elif args.json:
        print(json.dumps(_fields(_with_progress(game, solver))))
    else:
        print(*report(game, _with_progress(game, solver), _blocks()), sep="\n\n")
    return 0


def _with_progress(game: Game, solver: Solver) -> Review:
    with tqdm(
        total=game.moves, bar_format=_BAR, delay=_QUIET_SECONDS, leave=False, disable=None
    ) as bar:
        return review(game, solver=solver, progress=lambda done, total: bar.update())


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
    }


def _mistake_fields(mistake: Mistake) -> dict[str, object]:
    return {
        "move": mistake.move,
        "played": mistake.played.name.lower(),
        "best": mistake.best.name.lower(),
        "loss": mistake.loss,
        "habit": mistake.habit,
        "board": mistake.board.rows,
    }
