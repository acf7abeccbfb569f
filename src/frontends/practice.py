"""Practice and lessons, for both frontends: their actions and their scene."""

from collections.abc import Callable

from ..coach.habits import Habit
from ..coach.practice import Answer, Practice
from ..core.direction import Direction
from .actions import CONTINUE, MOVE, NEXT, Effects
from .blocks import Block, Text
from .i18n import N_, _
from .scenes import Card, Scene
from .wording import directions, reasons, review
from .wording.stats import habit_name

_ANSWER = MOVE.called(MOVE.label, N_("Play the move that you think is best."))
_NEXT = NEXT.called(
    N_("next"), N_("Go to the next board. One that you missed or skipped comes back.")
)
_SKIP = NEXT.called(N_("skip"), _NEXT.help)
_PLAY_ON = CONTINUE.called(
    N_("play on from here"),
    N_("Play on from this board, with fresh tiles. That game is not saved."),
)


def effects(practice: Practice, say: Callable[[str], None], play_on: Callable[[], None]) -> Effects:
    """Answer, go on, or play the position out. A move that is blocked is answered through `say`."""

    def answer(direction: Direction) -> None:
        if practice.answer(direction) is None:
            say(directions.blocked(direction))

    if practice.answered:
        return {_ANSWER: None, _NEXT: practice.advance, _PLAY_ON: play_on}
    return {_ANSWER: answer, _SKIP: practice.advance, _PLAY_ON: play_on}


def scene(practice: Practice) -> Scene:
    """The board, and the question or what came of the answer."""
    answer = practice.answered
    figures = (
        (_("To go"), f"{practice.left}/{practice.total}"),
        (_("Right at first try"), "{}/{}".format(*practice.score)),
    )
    below: Block = Text(_("Picture the board after each move."))
    if answer and not practice.showing_example:
        below = review.chances(answer.rating)
    elif practice.habit and practice.drill:
        below = Text(review.principle(practice.principle))
    best = answer.rating.best if answer else None
    return Scene(practice.board, figures, card=_card(practice), below=[below], arrow=best)


def summary(practice: Practice) -> str:
    """The close of a sitting."""
    right, tried = practice.score
    return _("Right at the first try: {right} of {tried}.").format(right=right, tried=tried)


def _card(practice: Practice) -> Card:
    title, habit, answer = _("Practice"), practice.habit, practice.answered
    if habit:
        title = _("Lesson: {habit}").format(habit=habit_name(habit))
    if answer is None:
        text = _question(practice) if practice.drill else summary(practice)
        return Card(title, [Text(text)], [text])
    example = f"{title}. " + _("Here is an example.")
    title = example if practice.showing_example else _outcome(answer)
    why, boards = reasons.explanation(answer.fault, answer.reason)
    text = f"{_lead_in(practice, answer)} {why.text}"
    return Card(title, [Text(text), boards], [f"{title} {why.text}", title])


def _question(practice: Practice) -> str:
    """Naming the move that was played would give half of the answer away."""
    if practice.dealt:
        return _("There is a trap here. Find a good move.")
    return _("You went wrong here. Find the better move.")


def _outcome(answer: Answer) -> str:
    """Whether the try was right, and which move is best."""
    tried, best = directions.name(answer.rating.played), directions.name(answer.rating.best)
    if answer.rating.played == answer.rating.best:
        text = _("Yes: {best} is best.")
    elif answer.right:
        text = _("Yes: {tried} is nearly as good as {best}.")
    elif answer.rating.grade == "inaccuracy":
        text = _("Close, but {best} is better than {tried}.")
    else:
        text = _("No: {best} is better than {tried}.")
    return text.format(tried=tried, best=best)


def _lead_in(practice: Practice, answer: Answer) -> str:
    """Which move is about to be explained."""
    if not (answer.right or practice.showing_example):
        return _("This one will come back.")
    if answer.drill.habit != Habit.GREEDY_MERGE:
        dealt, own = _("The trap is to move {move}."), _("In your game, you played {move}.")
    else:  # The reason may say nothing of what made it tempting.
        dealt, own = _("The trap is the merge: {move}."), _("In your game, you merged: {move}.")
    text = dealt if practice.dealt else own
    return text.format(move=directions.name(answer.fault.played))
