"""`slide2048 watch`: a user's bot plays, on the full screen or in print."""

import argparse
import sys
from contextlib import redirect_stdout
from functools import partial

from ....core.board import Board
from ....core.game import Game
from ....session import Session
from ...bot_thread import WatchedBot
from ...i18n import _
from ...plain.transcript import print_game
from ...terminal.screens.screen import Stack
from ...terminal.screens.watch import WatchScreen
from ..launcher import full_screen


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The bot, its game, and how to show it."""
    add = parser.add_argument
    add("bot", metavar="MODULE:FUNCTION", help="a function from a Board to a move, like bot:policy")
    add("--batched", action="store_true", help="the bot takes (boards, legal) arrays")
    add("--seed", type=int, metavar="N", help="play the game of this seed first")
    add("--board", metavar="TEXT", help="start from a board, like '2 2 0 0/0 0 0 0/...'")
    add("--plain", action="store_true", help="print every position, as when not on a terminal")


def run(args: argparse.Namespace) -> int:
    """Let the bot play. Nothing is saved."""
    new_game = partial(Game, board=None if args.board is None else Board.parse(args.board))
    game = new_game(args.seed)
    with redirect_stdout(sys.stderr):
        bot = WatchedBot(args.bot, batched=args.batched)
    screen = WatchScreen(Stack(Session(save=False)), bot, game, new_game)
    with bot.held_back():
        shown = full_screen(screen, plain=args.plain)
    if not shown:
        _print(bot, game)
    elif screen.fault:
        raise screen.fault
    return 0


def _print(bot: WatchedBot, game: Game) -> None:
    def play_move() -> bool:
        with redirect_stdout(sys.stderr):
            longer, fault = bot.ask(game).result()
        if fault:
            raise fault
        return game.move(longer.history[-1])

    print_game(_("Seed") + f" {game.seed}", game, play_move)
