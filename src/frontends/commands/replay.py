"""`slide2048 replay`: step through a game, or print it move by move."""

from __future__ import annotations

import argparse
import sys

from ...core.game import Game
from ...core.trace import trace
from ...session import Session
from .. import terminal
from ..messages import warn
from ..store import game_id, open_store
from .play import run_session, screen_reader_is_on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The game, and how to show it."""
    parser.add_argument(
        "id", nargs="?", type=game_id, metavar="ID", help="from `stats`; default: the current game"
    )
    parser.add_argument(
        "--plain", action="store_true", help="print every position, as when not on a terminal"
    )


def run(args: argparse.Namespace) -> int:
    """Replay the game, and play on from one of its positions if the player asks to."""
    with open_store() as store:
        game = store.load(args.id)
    title = "This game" if args.id is None else f"Game {args.id}"
    if not game.moves:
        print(f"{title} has no moves to replay.")
        return 0
    plain = args.plain or screen_reader_is_on()
    if plain or not (sys.stdin.isatty() and sys.stdout.isatty() and _show(game, title)):
        _print(game)
    return 0


def _show(game: Game, title: str) -> bool:
    with Session() as session:
        try:
            position = terminal.replay(session, game, title)
        except terminal.Unusable as reason:
            warn(f"replaying in plain text: {reason}")
            return False
        if position is not None:
            session.play_from(position)
            run_session(session)
    return True


def _print(game: Game) -> None:
    length = game.moves
    while game.undo():
        pass
    print(f"Start. Score {game.score}.\n{game.board}")
    while game.moves < length and game.redo() and (move := trace(game)):
        gain = f", +{move.points}" if move.points else ""
        played = f"Move {game.moves} of {length}: {move.direction.name.lower()}{gain}."
        print(f"\n{played} Score {game.score}.\n{game.board}")
    if game.over:
        print("\nGame over.")
