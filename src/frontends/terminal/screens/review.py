"""The review: the solver's verdict on a game, from one mistake to the next."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...language import _
from ..bindings import DOWN, UP, Key
from ..drawing import name_of, point
from ..job import FAILURES, Job, reason
from ..scene import CARD_WIDTH, Card, draw_scene, progress_bar
from ..screen import Message, Stack
from .tape import PlayFrom, TapeScreen

if TYPE_CHECKING:
    from ....coach.review import Mistake, Review
    from ....core.game import Game
    from ..canvas import Canvas

_PROGRESS_FRAME = 0.05


class _Stopped(Exception):
    """The player left before the review was done."""


class ReviewScreen(TapeScreen):
    """Stops at the board before each mistake, worst first, and then at the end, with a verdict."""

    def __init__(self, stack: Stack, game: Game, play_from: PlayFrom) -> None:
        super().__init__(stack, game, play_from)
        self._review: Review | None = None
        self._chart = ""
        self._stop = 0
        self._share_done = 0.0
        self._stopped = False
        self._job: Job[Review] | None = Job(partial(self._work, game.copy()))

    def _work(self, game: Game) -> Review:
        # Slow to load, and memory may run out, so neither is first loaded on the screen's thread.
        from ....coach.review import DEPTH, review
        from ... import review_text  # noqa: F401

        def progress(done: int, total: int) -> None:
            if self._stopped:
                raise _Stopped
            self._share_done = done / max(1, total)

        return review(game, solver=self.session.solver(DEPTH), progress=progress)

    def bindings(self) -> list[Key]:
        """Go to another mistake or move, or leave."""
        if self._review is None:
            return [self.back_key()]
        before, after = (partial(self._go_to, self._review, self._stop + by) for by in (-1, 1))
        return [
            Key(
                {UP: before, f"{DOWN} v space enter": after},
                _("mistakes"),
                _("Go from mistake to mistake, worst first, and at last to the verdict."),
            ),
            self.step_key(),
            self.play_on_key(),
            self.back_key(),
            self.help_key(),
        ]

    def leave(self) -> None:
        """Stop the solver, if it is still at work."""
        self._stopped = True

    def advance(self) -> float | None:
        """Take in the review when it is ready."""
        if self._job is None:
            return self.tape.motion.wait(self.stack.now)
        if not self._job.done:
            return _PROGRESS_FRAME
        job, self._job = self._job, None
        try:
            self._review = job.result()
        except FAILURES as error:
            text = _("There is no review: {reason}").format(reason=reason(error))
            self.message = Message(text, warning=True)
        else:
            self._go_to(self._review, 0)
        return None

    def draw(self, canvas: Canvas) -> None:
        """Draw the position with what the review says of it, or the progress so far."""
        review = self._review
        if review is None:
            done = f"{self._share_done:.0%}"
            rows = [(progress_bar(self._share_done), ""), (_("Rating each move"), done)]
            card = Card(_("Review"), rows, [_("Reviewing: {percent}").format(percent=done)])
            draw_scene(canvas, self.scene(card if self._job else None))
            return
        at = self.tape.game.moves
        mistake = next((found for found in review.mistakes if found.move == at + 1), None)
        layout = draw_scene(canvas, self.scene(self._card(review, mistake)))
        if mistake:
            point(canvas, layout, mistake.best)

    def _card(self, review: Review, mistake: Mistake | None) -> Card:
        from ...review_text import HABITS, column, sparkline, verdict  # These too need the solver.

        title = _("Accuracy {percent}").format(percent=f"{review.accuracy:.1f}%")
        at, length, count = self.tape.game.moves, self.tape.length, len(review.mistakes)
        self._chart = self._chart or sparkline(review.values, CARD_WIDTH)
        mark = " " * column(min(at + 1, length), length, CARD_WIDTH) + "▲"
        # As wide as the card, these two stay as they are whichever way the language runs.
        rows = [(_("Value over the game"), "")]
        rows += [(row.ljust(CARD_WIDTH), "") for row in (self._chart, mark)]
        if mistake:
            rank = _("Mistake {rank} of {count}").format(
                rank=review.mistakes.index(mistake) + 1, count=count
            )
            played, best = name_of(mistake.played), name_of(mistake.best)
            rows += [
                (rank, ""),
                (_("Move {move}").format(move=f"{mistake.move:,}"), played),
                (_("Better"), best),
                (_("Value lost"), f"{mistake.loss:.1%}"),
            ]
            remark = _(HABITS[mistake.habit]) if mistake.habit else ""
            gist = _("{best} beats {played}").format(best=best, played=played)
            brief = [f"{rank}: {gist}. {remark}".strip(), f"{rank}: {gist}", gist]
        elif at == length:
            remark = verdict(review.habit) if count else _("No move was costly.")
            brief = [f"{title}. {remark}"]
        else:
            remark, brief = "", [title]
        return Card(title, [*rows, (remark, "")] if remark else rows, brief)

    def _go_to(self, review: Review, stop: int) -> None:
        self._stop = stop % (len(review.mistakes) + 1)
        moves = [*(mistake.move - 1 for mistake in review.mistakes), self.tape.length]
        self.tape.wind(moves[self._stop])
