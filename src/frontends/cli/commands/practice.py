"""`slide2048 practice`."""

import argparse

from ....coach.habits import LESSONS, Habit
from ....errors import InputError
from ....session import Session
from ....session.practice import unreviewed
from ...i18n import _
from ...plain.practice import PracticeDialogue
from ...practice import summary
from ...stderr import tell_notices
from ...terminal.screens.practice import PracticeScreen
from ...terminal.screens.screen import Stack
from ...wording.review import no_drills
from ..coaching import reviewed
from ..games import add_game_argument, find_game
from ..launcher import full_screen


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    add_game_argument(parser, default="the drills that are due")
    parser.add_argument(
        "--habit",
        type=lambda name: name.lower().replace("-", "_"),
        choices=list(map(str, Habit)),
        metavar="NAME",
        help=f"take a lesson on one habit: {', '.join(LESSONS)}",
    )
    parser.add_argument("--plain", action="store_true", help="read a move a line, in plain text")


def run(args: argparse.Namespace) -> int:
    """Set the player's mistakes again. No game and no best score changes."""
    found = None if args.game is None and args.game_number is None else find_game(args)
    if found and not found.game.moves:
        raise InputError("the game has no moves to practise")
    habit = args.habit and Habit(args.habit)
    with Session(look=True) as session:
        coaching = session.coaching()
        if found:
            practice = coaching.practice(reviewed(coaching, found.game, found.id), found.id, habit)
        else:
            latest = unreviewed(session).items()
            fresh = [(reviewed(coaching, game, game_id), game_id) for game_id, game in latest]
            practice = coaching.sitting(session.history(), habit, fresh)
        tell_notices(session)
        if practice.drill is None:
            nothing = _("Nothing is due. Play a game, or take a lesson: {command}")
            command = f"`slide2048 practice --habit {LESSONS[0]}`"
            print(no_drills() if found else nothing.format(command=command))
            return 0
        screen = PracticeScreen(Stack(session), practice)
        if not full_screen(screen, plain=args.plain):
            PracticeDialogue(session, practice).run()
    if any(practice.score):
        print(summary(practice))
    return 0
