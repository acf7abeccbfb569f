"""`slide2048 replay`: step through a game, or print it move by move."""

from __future__ import annotations

import argparse
import sys

from ....core.game import Game
from ....core.trace import trace
from ....session import Session
from ... import terminal
from ...i18n import _
from ...messages import warn
from ...wording import directions
from ...wording.board import picture
from ..games import add_game_argument, find_game
from ..launcher import run_session, screen_reader_is_on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The game, and how to show it."""
    add_game_argument(parser)
    parser.add_argument(
        "--plain", action="store_true", help="print every position, as when not on a terminal"
    )


def run(args: argparse.Namespace) -> int:
    """Replay the game, and play on from one of its positions if the player asks to."""
    game, title, _id = find_game(args)
    if not game.moves:
        print(_("{game} has no moves to replay.").format(game=title))
        return 0
    plain = args.plain or screen_reader_is_on()
    if not plain and sys.stdin.isatty() and sys.stdout.isatty():
        try:
            return _show(game, title)
        except terminal.Unusable as reason:
            warn(f"replaying in plain text: {reason}")
    _print(game)
    return 0


def _show(game: Game, title: str) -> int:
    with Session(look=True) as session:
        position = terminal.replay(session, game, title)
        if position is not None:
            session.play_from(position)
            run_session(session)
    return int(session.busy_at_exit)


def _print(game: Game) -> None:
    length, aloud = game.moves, screen_reader_is_on()
    game.seek(0)
    print(_("Start. Score {score}.").format(score=game.score))
    print(picture(game.board, read_aloud=aloud))
    line = _("Move {number} of {length}: {move}. Score {score}.")
    while game.moves < length and game.redo() and (move := trace(game)):
        played = directions.name(move.direction) + (f", +{move.points}" if move.points else "")
        heading = line.format(number=game.moves, length=length, move=played, score=game.score)
        print(f"\n{heading}\n{picture(game.board, read_aloud=aloud)}")
    if game.over:
        print("", _("Game over."), sep="\n")
