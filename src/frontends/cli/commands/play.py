"""`slide2048 play`, which is also plain `slide2048`."""

import argparse

from ....core.board import Board
from ....core.game import Game
from ....session import Session
from .. import launcher


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("--plain", action="store_true", help="read a command a line, and print plain text")
    add("--screen-reader", action="store_true", help="plain, with the board read row by row")
    add("--json", action="store_true", help="plain for programs: a line of JSON for each line")
    add("--new", action="store_true", help="start a new game; the old one is kept")
    add("--seed", type=int, metavar="N", help="start a new game from this seed")
    add("--board", metavar="TEXT", help="start a new game from a board, like '2 2 0 0/0 0 0 0/...'")
    add("--weights", metavar="FILE", help="give the solver weights from `slide2048 train`")
    saving = parser.add_mutually_exclusive_group()
    saving.add_argument("--no-save", action="store_true", help="neither read nor write the saves")
    saving.add_argument("--save", action="store_true", help="resume and save with --json too")


def run(args: argparse.Namespace) -> int:
    """Resume or start a game, and play it."""
    game = None
    if args.new or args.seed is not None or args.board is not None:
        game = Game(args.seed, board=None if args.board is None else Board.parse(args.board))
    save = args.save if args.json else not args.no_save
    session = Session(game, save=save, weights=args.weights)
    return launcher.play(session, plain=args.plain, json=args.json)
