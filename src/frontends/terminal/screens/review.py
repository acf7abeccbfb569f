"""The review: the solver's verdict on a game, from one mistake to the next."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....core.direction import Direction
from ....core.errors import InputError
from ..drawing import name_of, point
from ..job import Job
from ..loop import Screen
from ..scene import CARD_WIDTH, Card, draw_scene, progress_bar, wrap
from .bindings import BACK, DIRECTIONS
from .tape import PlayFrom, Tape

if TYPE_CHECKING:
    from ....coach.review import Mistake, Review
    from ....core.game import Game
    from ....session import Session
    from ..canvas import Canvas

_PROGRESS_FRAME = 0.05
_KEYS = (("↓↑", "mistakes"), ("←→", "step"), ("C", "play on from here"), ("Q", "back"))


class _Stopped(Exception):
    """The player left before the review was done."""


class ReviewScreen(Screen):
    """Stops at the board before each mistake, worst first, and then at the end, with a verdict."""

    def __init__(
        self, session: Session, game: Game, play_from: PlayFrom, back: Screen | None
    ) -> None:
        self._session = session
        self._tape = Tape(game)
        self._play_from = play_from
        self._back = back
        self._review: Review | None = None
        self._chart = ""
        self._stop = 0
        self._share_done = 0.0
        self._stopped = False
        self._failure = ""
        whole = game.copy()
        self._job: Job[Review] | None = Job(lambda: self._work(whole))

    def _work(self, game: Game) -> Review:
        from ....coach.review import DEPTH, review  # Slow to load, so not on the screen's thread.

        def progress(done: int, total: int) -> None:
            if self._stopped:
                raise _Stopped
            self._share_done = done / max(1, total)

        return review(game, solver=self._session.solver(DEPTH), progress=progress)

    def press(self, key: str, now: float) -> Screen | None:
        """Go to another mistake or move, or leave."""
        if key in BACK:
            self._stopped = True
            return self._back
        if self._review is None:
            return self
        tape, direction = self._tape, DIRECTIONS.get(key)
        if key == "c":
            return self._play_from(tape.cut())
        if direction == Direction.DOWN or key in ("v", "space", "enter"):
            self._go_to(self._review, self._stop + 1)
        elif direction == Direction.UP:
            self._go_to(self._review, self._stop - 1)
        elif direction is not None:
            step = 1 if direction == Direction.RIGHT else -1
            tape.wind(tape.game.moves + step, now, animate=self._session.animation)
        return self

    def advance(self, now: float) -> float | None:
        """Take in the review when it is ready."""
        if self._job is None:
            return self._tape.motion.wait(now)
        if not self._job.done:
            return _PROGRESS_FRAME
        job, self._job = self._job, None
        try:
            self._review = job.result()
        except (InputError, OSError) as error:
            self._failure = f"There is no review: {error}"
        else:
            self._go_to(self._review, 0)
        return None

    def draw(self, canvas: Canvas, now: float) -> None:
        """Draw the position with what the review says of it, or the progress so far."""
        review, tape = self._review, self._tape
        if review is None:
            done = f"{self._share_done:.0%}"
            rows = [(progress_bar(self._share_done), ""), ("Rating each move", done)]
            card = Card("Review", rows, [f"Reviewing: {done}"]) if self._job else None
            scene = tape.scene(now, card, (("Esc", "stop" if self._job else "back"),))
            draw_scene(canvas, scene._replace(message=self._failure, warning=True))
            return
        at = tape.game.moves
        mistake = next((found for found in review.mistakes if found.move == at + 1), None)
        layout = draw_scene(canvas, tape.scene(now, self._card(review, mistake), _KEYS))
        if mistake:
            point(canvas, layout, mistake.best)

    def _card(self, review: Review, mistake: Mistake | None) -> Card:
        from ...review_text import HABITS, column, sparkline, verdict  # These too need the solver.

        title, count = f"Accuracy {review.accuracy:.1f}%", len(review.mistakes)
        at, length = self._tape.game.moves, self._tape.length
        self._chart = self._chart or sparkline(review.values, CARD_WIDTH)
        mark = " " * column(min(at + 1, length), length, CARD_WIDTH) + "▲"
        rows = [("Value over the game", ""), (self._chart, ""), (mark, "")]
        if mistake:
            rank = f"Mistake {review.mistakes.index(mistake) + 1} of {count}"
            rows += [
                (rank, ""),
                (f"Move {mistake.move:,}", name_of(mistake.played)),
                ("Better", name_of(mistake.best)),
                ("Value lost", f"{mistake.loss:.1%}"),
            ]
            remark = HABITS[mistake.habit] if mistake.habit else ""
            gist = f"{name_of(mistake.best)} beats {name_of(mistake.played)}"
            brief = [f"{rank}: {gist}. {remark}".strip(), f"{rank}: {gist}", gist]
        elif at == length:
            remark = verdict(review.habit) if count else "No move was costly."
            brief = [f"{title}. {remark}"]
        else:
            remark, brief = "", [title]
        rows += [(line, "") for line in wrap(remark, CARD_WIDTH)]
        return Card(title, rows, brief)

    def _go_to(self, review: Review, stop: int) -> None:
        self._stop = stop % (len(review.mistakes) + 1)
        moves = [*(mistake.move - 1 for mistake in review.mistakes), self._tape.length]
        self._tape.wind(moves[self._stop])
