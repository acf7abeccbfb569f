"""Reviews games in the background, one after another, and stores each review as it ends."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from ...core.game import Game
from ...session import Session
from ..background import Job
from ..i18n import _

if TYPE_CHECKING:
    from ...coach.review import Review

Done = list[tuple["Review", int | None]]
"""Reviews, each with its game's id, which is None if the game is not in the store."""


class Reviewer:
    """Only the reviewing is on another thread: the store is used from `advance`."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._job: Job[Review] | None = None

    def start(self, games: Iterable[tuple[int | None, Game]], then: Callable[[Done], None]) -> None:
        """Review `games`, each given after its id. Unless one fails, `then` gets the reviews."""
        self._waiting, self._then = list(games), then
        self._done: Done = []
        self._start_next()

    def status(self) -> str:
        """How far it has got, or nothing if it is idle."""
        if self._job is None:
            return ""
        share = (len(self._done) + self._job.share_done) / (len(self._done) + len(self._waiting))
        return _("Reviewing: {percent} (Esc stops)").format(percent=f"{share:.0%}")

    def advance(self) -> float | None:
        """The seconds until the next call, or None at the end. A failure raises, and ends it."""
        if self._job and self._job.done:
            job, self._job = self._job, None
            review, (game_id, _game) = job.result(), self._waiting.pop(0)
            self._session.coaching().keep(game_id, review)
            self._done.append((review, game_id))
            self._start_next()
        return self._job.wait() if self._job else None

    def cancel(self) -> None:
        """Stop the coach, if it is still at work."""
        if self._job:
            self._job.cancel()
            self._job = None

    def _start_next(self) -> None:
        if not self._waiting:
            return self._then(self._done)
        game_id, game = self._waiting[0]
        coaching = self._session.coaching().when_played(game_id, game)
        self._job = Job(lambda job: coaching.review(game, job.progress))
