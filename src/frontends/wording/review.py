"""A review in words and a chart, for every frontend."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...coach.habits import Habit, lesson_for, lesson_of, share_cornered
from ...coach.level import Level
from ...coach.principles import Principle, principle_of
from ...coach.rating import Grade, Rating
from ...coach.review import Mistake, Review
from ...core.game import WIN, Game
from ..blocks import Bar, Block, Chart, Table, Text
from ..i18n import N_, _, ngettext
from . import directions, reasons
from .hint import level, percent
from .stats import habit_name

GRADES: dict[Grade, str] = {
    "best": N_("Best move"),
    "good": N_("Good move"),
    "inaccuracy": N_("Inaccuracy"),
    "mistake": N_("Mistake"),
    "blunder": N_("Blunder"),
}
"""The word for each `Rating.grade`, through `_`."""

_ADVICE = {
    Habit.LEFT_CORNER: N_(
        "Keep the largest tile in a corner, guard it with a full row, and get it back."
    ),
    Habit.GREEDY_MERGE: N_("A merge can wait: keep each big tile beside the next larger one."),
    Habit.WALLED_IN: N_("Leave each small tile a neighbour that it can grow into."),
    Habit.HURRY: N_("With three cells free or fewer, stop and look before you move."),
}
_PRINCIPLES = {
    Principle.KEEP_CORNER: N_(
        "Keep the largest tile in its corner: check whether each move would shift it."
    ),
    Principle.ANCHOR: N_(
        "A full row from the corner is an anchor: move along it, and it stays put."
    ),
    Principle.FILL_ANCHOR: N_(
        "Fill the corner's row and keep a spare move, or a new tile can force you out."
    ),
    Principle.FOURTH_DIRECTION: N_(
        "The fourth direction is safe when the line from the corner that way is full."
    ),
    Principle.REGAIN_CORNER: N_(
        "Get the largest tile back into a corner now, before a small tile settles there."
    ),
    Principle.ORDER: N_("Keep tiles in order: each big tile belongs beside the next larger one."),
    Principle.LARGEST_PAIR: N_("Line up or merge your largest pair first. Small merges can wait."),
    Principle.NEIGHBOUR: _ADVICE[Habit.WALLED_IN],
    Principle.LOOK_AHEAD: N_("Check where the next tile could land, and what you could play then."),
}
_SHOWN = 3


def verdict(review: Review) -> str:
    """The closing sentence, on the habit that cost most."""
    if review.habit:
        return _("The habit that cost most: {habit}.").format(habit=habit_name(review.habit))
    if review.highlights:
        return _("No habit stands out in this game.")
    return _("No move was a mistake at this level.")


def advice(habit: Habit) -> str:
    """What the lesson on a habit is about."""
    return _(_ADVICE[habit])


def principle(taught: Principle) -> str:
    """What to keep in mind."""
    return _(_PRINCIPLES[taught])


def takeaway(review: Review) -> list[str]:
    """What to do in the next game. Most games show no habit, and still have something to teach."""
    if lesson_for(review.ratings, review.habit) is not review.habit:
        text = _("Your largest tile was in a corner for only {share} of the game.")
        share = f"{share_cornered(review.ratings):.0%}"
        return [text.format(share=share), principle(Principle.KEEP_CORNER)]
    shown = review.examples[review.habit] if review.habit else review.highlights
    taught = Counter(principle_of(m.board, m.played, m.best, m.reason) for m in shown)
    return [principle(commonest) for commonest, _count in taught.most_common(1)]


def no_drills() -> str:
    """Why a game cannot be practised."""
    return _("Nothing to practise: no mistake came while this game could still be saved.")


def habit_counts(review: Review) -> list[tuple[str, str]]:
    """For each habit that is named, costliest first, its name and its number of moves."""
    return [
        (habit_name(habit), ngettext("{n} move", "{n} moves", moves).format(n=moves))
        for habit, moves in review.habits.items()
    ]


def cause(review: Review) -> str:
    """Whether luck or play lost the game, or else how it was won, if it was."""
    if not review.decided_by:
        return _win(review)
    if review.decided_by == "luck":
        return _("Luck decided this game: no lasting mistake explains the loss.")
    return _("Play decided this game, not luck.")


def _win(review: Review) -> str:
    way = [rating for rating in review.ratings if rating.board.max_tile < WIN]
    if not way or way[-1].board.slide(way[-1].played)[0].max_tile < WIN:
        return ""
    at, lowest = min(enumerate(way, 1), key=lambda each: each[1].after)
    text = _("You made 2048 on move {n}. Your chance was lowest on move {at}: {chance} for {goal}.")
    return text.format(n=len(way), at=at, goal=lowest.goal, chance=percent(lowest.after))


def to_show(review: Review, highlights: int | None = None) -> list[Mistake]:
    """So many highlights, or all, and then the clearest example of the costliest habit."""
    example = review.examples[review.habit][:1] if review.habit else ()
    return list(dict.fromkeys((*review.highlights[:highlights], *example)))


def heading(review: Review, mistake: Mistake) -> str:
    """What part a mistake had in the game."""
    if mistake == review.turning_point:
        return _("The turning point")
    if review.habit and mistake == review.examples[review.habit][0]:
        return _("Your habit: {habit}").format(habit=habit_name(review.habit))
    if mistake.recovered:
        return _("You got away with this")
    return _("You have not recovered from this")  # The game may still be under way.


def chances(rating: Rating) -> Table:
    """Each move's chance and grade on the board that was rated."""
    rows = [
        (directions.name(move), percent(chance), _(GRADES[rating.grade_of(move)]), Bar(chance))
        for move, chance in rating.chances.items()
    ]
    return Table(rows, "<><<", _("Your chance of {goal}").format(goal=rating.goal), spare=(3, 2))


def chart(review: Review, marked: Sequence[Mistake]) -> Chart:
    """The chance that each move left, with a last bar for the final board and `marked` numbered."""
    ratings = review.ratings
    left = [rating.after for rating in ratings]
    firsts = {rating.goal: index for index, rating in reversed(list(enumerate(ratings)))}
    return Chart(
        _("Your chance of each goal"),
        [*left, 0.0 if review.decided_by else left[-1]],
        sorted((index, str(goal)) for goal, index in firsts.items()),
        list(zip((mistake.move - 1 for mistake in marked), "123456789", strict=False)),
    )


def chart_at(review: Review, whole: Chart, at: int) -> Chart:
    """The `whole` chart of a review, turned to one move and titled with that move's goal."""
    goal = review.ratings[min(at, len(review.ratings) - 1)].goal
    labels = whole.labels if len(whole.labels) > 1 else ()  # The title names the only goal.
    title = _("Your chance of {goal}").format(goal=goal)
    return whole._replace(title=title, labels=labels, chosen=at)


def report(game: Game, review: Review) -> Iterator[Block]:
    """The whole review, to be printed."""
    if game.over:
        state = ngettext("Game over after {n} move.", "Game over after {n} moves.", game.moves)
    else:
        state = ngettext("Unfinished after {n} move.", "Unfinished after {n} moves.", game.moves)
    result = _("Score {score}, largest tile {tile}.")
    result = result.format(score=game.score, tile=game.board.max_tile)
    yield Text(f"{state.format(n=game.moves)} {result}")
    yield Text(f"{level(Level(review.level, review.level_source))}. {accuracy(review)}.")
    shown = to_show(review, _SHOWN)
    yield chart(review, shown)
    for rank, mistake in enumerate(shown, 1):
        rating = review.ratings[mistake.move - 1]
        yield Text(f"{rank}. {heading(review, mistake)}", "strong")
        yield Text(_cost(mistake, rating))
        yield from reasons.explanation(rating, mistake.reason, with_board=True)
    yield Table(habit_counts(review), "*>", _("The habits that cost you most"))
    closing = [cause(review), "" if review.habit else verdict(review), *takeaway(review)]
    if lesson := lesson_of(lesson_for(review.ratings, review.habit)):
        command = f"`slide2048 practice --habit {lesson}`"
        closing.append(_("For a lesson: {command}").format(command=command))
    for index, sentence in enumerate(filter(None, closing)):
        yield Text(sentence, "plain" if index else "strong")


def accuracy(review: Review) -> str:
    """The accuracy, with its label."""
    return _("Accuracy {percent}").format(percent=f"{review.accuracy:.1f}%")


def _cost(mistake: Mistake, rating: Rating) -> str:
    return _("Move {n}: {played} cut the chance of {goal} from {before} to {after}.").format(
        n=mistake.move,
        played=directions.name(mistake.played),
        goal=rating.goal,
        before=percent(rating.before),
        after=percent(rating.after),
    )
