"""`slide2048 practice`."""

from __future__ import annotations

import argparse
from contextlib import suppress

from ....coach.practice import Practice
from ....coach.review import Review
from ....core.game import Game
from ....errors import InputError
from ....save.errors import StoreError
from ....save.store.stats import Group
from ....session import Session
from ...messages import tell_notices
from ...plain.practice import practise
from ...settings import screen_reader_is_on
from ...terminal.screens.practice import PracticeScreen
from ...terminal.screens.screen import Stack
from ...wording import practice as practice_text
from .. import progress as waiting
from ..games import add_game_argument, find_game
from ..launcher import full_screen

_RECENT = 3  # So many of the latest games are reviewed first, if they have not been.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    add_game_argument(parser, default="the drills that are due")
    parser.add_argument("--plain", action="store_true", help="read a move a line, in plain text")


def run(args: argparse.Namespace) -> int:
    """Set the player's mistakes again. No game and no best score changes."""
    found = None if args.game is None and args.game_number is None else find_game(args)
    with Session(look=True) as session:
        if found is None:
            practice = _due(session)
        elif found.game.moves:
            practice = session.practice(_reviewed(session, found.game, found.id), found.id)
        else:
            raise InputError("the game has no moves to practise")
        tell_notices(session)
        if practice.drill:
            screen = PracticeScreen(Stack(session), practice, practice.drill)
            if not full_screen(screen, plain=args.plain):
                practise(session, practice, screen_reader=screen_reader_is_on())
    if any(practice.score) or not practice.total:
        print(practice_text.summary(practice))
    return 0


def _due(session: Session) -> Practice:
    history, unfiled = session.history(), None
    own = [g for g in history.stats.games if g.moves and history.group(g) is not Group.AUTOPLAY]
    for game in sorted(own, key=lambda game: (game.played, game.id))[-_RECENT:]:
        if game.id not in history.reviews or history.reviews[game.id].moves != game.moves:
            with suppress(StoreError, InputError):  # A damaged game need not stop the others.
                unfiled = _reviewed(session, session.load(game.id), game.id), game.id
    practice = session.practice()
    # A store that cannot be written has kept none of those drills.
    return session.practice(*unfiled) if unfiled and not practice.total else practice


def _reviewed(session: Session, game: Game, game_id: int | None) -> Review:
    with waiting.reviewing() as progress:
        review = session.review(game, progress)
    session.file_review(game_id, review)
    return review
