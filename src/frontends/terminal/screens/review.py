"""The review: every move rated, from the turning point to the verdict."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...i18n import _, ngettext
from ...wording.hint import percent
from ...wording.stats import habit_name
from ..bindings import DOWN, UP, Key
from ..job import FAILURES, Job, reason
from ..render.chart import Chart
from ..render.footer import Message
from ..render.scene import GAP, Card, draw_scene, progress_bar
from ..render.tiles import name_of, point
from .help import help_key
from .screen import Stack
from .tape import PlayFrom, TapeScreen

if TYPE_CHECKING:
    from threading import Event

    from ....coach.review import Review
    from ....core.direction import Direction
    from ....core.game import Game
    from ..render.canvas import Canvas, Rect

_PROGRESS_FRAME = 0.05


class _Stopped(Exception):
    """The player left before the review was done."""


class ReviewScreen(TapeScreen):
    """Shows the board before a move, with what the solver makes of that move.

    The words of a review need the solver, so they are imported only once there is one.
    """

    def __init__(self, stack: Stack, game: Game, play_from: PlayFrom, game_id: int | None) -> None:
        """With a `game_id`, the review is kept for the stats and for practice."""
        super().__init__(stack, game, play_from, game_id)
        self._review: Review | None = None
        self._chances: list[float] = []
        self._played = game.history
        self._stop = 0
        self._share_done = 0.0
        self._job: Job[Review] | None = Job(partial(self._work, game.copy()))

    def _work(self, game: Game, stop: Event) -> Review:
        # Slow to load, and memory may run out, so it is not first loaded on the screen's thread.
        from ...wording import review as review_text  # noqa: F401

        def progress(done: int, total: int) -> None:
            if stop.is_set():
                raise _Stopped
            self._share_done = done / max(1, total)

        return self.session.review(game, progress)

    def bindings(self) -> list[Key]:
        """Go to another mistake or move, practise, or leave."""
        if (review := self._review) is None:
            return [self.back_key()]
        before, after = (partial(self._go_to, review, self._stop + by) for by in (-1, 1))
        return [
            Key(
                {UP: before, f"{DOWN} v space enter": after},
                _("mistakes"),
                _("Go from the turning point through the other mistakes to the verdict."),
            ),
            self.step_key(),
            Key(
                {"p": partial(self._practise, review)},
                _("practise"),
                _("Practise: find the better move where you went wrong."),
                when=bool(review.highlights),
            ),
            self.play_on_key(),
            *self.jump_keys(),
            self.back_key(),
            help_key(self),
        ]

    def leave(self) -> None:
        """Stop the solver, if it is still at work."""
        if self._job:
            self._job.cancel()

    def advance(self) -> float | None:
        """Take in the review when it is ready."""
        if self._job is None:
            return self.tape.motion.wait(self.stack.now)
        if not self._job.done:
            return _PROGRESS_FRAME
        job, self._job = self._job, None
        try:
            self._review = review = job.result()
        except FAILURES as error:
            text = _("There is no review: {reason}").format(reason=reason(error))
            self.message = Message(text, warning=True)
        else:
            self.session.file_review(self.game_id, review)
            # A bar has the chance that its move left, and a last one stands for the final board.
            left = [rating.after for rating in review.ratings]
            self._chances = [*left, 0.0 if review.decided_by else left[-1]]
            self._go_to(review, 0)
        return None

    def draw(self, canvas: Canvas) -> None:
        """Draw the position and its rating over a chart of the game, or the progress so far."""
        review, at = self._review, self.tape.game.moves
        if review is None:
            card = self._progress_card()
        elif at < self.tape.length:
            card = _move_card(review, at, self._played[at])
        else:
            card = _verdict_card(review)
        headings = _("The solver's chance of your next goal"), _("Chance of the goal")
        scene = self.scene(card)._replace(chart=headings)
        if review:
            score, move, _top_tile = scene.figures
            accuracy = _("Accuracy"), f"{review.accuracy:.1f}%"
            scene = scene._replace(figures=(score, accuracy, move))
        layout = draw_scene(canvas, scene)
        if review is None:
            return
        if at < self.tape.length and review.ratings[at].grade not in ("best", "good"):
            point(canvas, layout, review.ratings[at].best)
        if layout.chart:
            self._draw_chart(canvas, layout.chart.inset(1, 2), review)

    def _progress_card(self) -> Card:
        if not self._job:
            return Card(_("Review"), [], [""])
        done = f"{self._share_done:.0%}"
        rows = [(_("Rating each move"), done), (progress_bar(self._share_done), "")]
        return Card(_("Review"), rows, [_("Reviewing: {percent}").format(percent=done)])

    def _draw_chart(self, canvas: Canvas, area: Rect, review: Review) -> None:
        """The axis has the number of each mistake, and an arrow at the move on show."""
        at, plot = self.tape.game.moves, area._replace(top=area.top + 1, height=area.height - 1)
        chart = Chart(canvas, plot, self._chances)
        chart.draw(at)
        ranks = zip((mistake.move - 1 for mistake in review.highlights), "123456789", strict=False)
        chart.mark([(at, "▲"), *ranks])

    def _go_to(self, review: Review, stop: int) -> None:
        moves = [*(mistake.move - 1 for mistake in review.highlights), self.tape.length]
        self._stop = stop % len(moves)
        self.tape.wind(moves[self._stop])

    def _practise(self, review: Review) -> None:
        from .practice import PracticeScreen

        practice = self.session.practice(review, self.game_id)
        if practice.drill:
            self.stack.push(PracticeScreen(self.stack, practice, practice.drill))
        else:
            self.message = Message(_("No mistake here is clear enough to practise."))


def _move_card(review: Review, at: int, played: Direction) -> Card:
    """Rates the move that came after `at` others."""
    from ...wording.review import GRADES, HABITS, heading

    rating = review.ratings[at]
    title = gist = _(GRADES[rating.grade])
    chance = percent(rating.before)
    rows = [(_("Move {move}").format(move=f"{at + 1:,}"), name_of(played))]
    if played != rating.best:
        rows.append((_("Better"), name_of(rating.best)))
        chance += f" → {percent(rating.after)}"
        gist = _("{best} beats {played}").format(best=name_of(rating.best), played=name_of(played))
    rows.append((_("Chance of {goal}").format(goal=rating.goal), chance))
    if mistake := next((each for each in review.highlights if each.move == at + 1), None):
        rank, count = review.highlights.index(mistake) + 1, len(review.highlights)
        rows.insert(0, (_("Mistake {rank} of {count}").format(rank=rank, count=count), title))
        rows.insert(1, GAP)
        rows += [GAP, (_(HABITS[mistake.habit]), "")] if mistake.habit else []
        title = heading(review, mistake)
    brief = title if gist == title else f"{title}: {gist}"
    return Card(title, rows, [f"{brief}  {chance}", brief, gist])


def _verdict_card(review: Review) -> Card:
    """Says what decided the game, counts the habits, and gives one piece of advice."""
    from ...wording.review import advice, cause, verdict

    title = _("Accuracy {percent}").format(percent=f"{review.accuracy:.1f}%")
    closing = (
        verdict(review.habit)
        if review.highlights or review.habit
        else _("No move put the game at risk.")
    )
    rows = [(cause(review), ""), GAP] if cause(review) else []
    if review.habits:
        rows.append((_("Habits that you show more than good play does"), ""))
        for habit, n in list(review.habits.items())[:3]:  # More would push the advice out.
            moves = ngettext("{n} move", "{n} moves", n).format(n=n)
            rows.append((f"• {habit_name(habit.value)}", moves))
        rows.append(GAP)
    rows.append((advice(review) or closing, ""))
    brief = [f"{title}. {closing}", f"{title}. {cause(review)}", title]
    return Card(title, rows, brief)
