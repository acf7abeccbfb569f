"""A sitting of practice: the player's own mistakes are set again until they are put right."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ..core.direction import Direction
from ..core.game import Game
from ..save.errors import StoreError
from ..save.store.reviews import Drill, Notebook
from ..solver.solver import Solver
from .habits import Habit, harms_done
from .hint import Hint
from .judge import Judge, Rating
from .review import Review
from .summary import drills_of

_SITTING = 10  # Drills at most.
_DAY = 24 * 3600
_REST_DAYS = (1, 3, 7, 21, 60)  # After one right answer in a row, after two, and so on.
_NO_GAME = 0  # No stored game has this id.


class Answer(NamedTuple):
    """How a try at a drill came out."""

    drill: Drill
    tried: Direction
    right: bool
    """Whether it is the best move, or nearly as good."""
    rating: Rating
    hint: Hint
    """Every move's chance."""
    habit: Habit | None
    """What was wrong with the try, or if it was right, with the move played in the game."""


class Practice:
    """Show `drill`, take an `answer`, and `advance`. It touches no game and no best score.

    A missed drill comes back at the end of the sitting, and in the next. Only a sitting's first
    try at a drill counts for its schedule, which is kept if the store will take it.
    """

    def __init__(self, solver: Solver, notebook: Notebook | None, drills: Iterable[Drill]) -> None:
        self._judge, self._notebook = Judge(solver), notebook
        self._queue = deque(drills)
        self._first_tries: dict[Drill, bool] = {}
        self.total = len(self._queue)
        """How many drills the sitting began with."""
        self.answered: Answer | None = None
        """The answer to `drill`, once there is one."""

    @classmethod
    def due(cls, solver: Solver, notebook: Notebook | None) -> Practice:
        """The drills whose time has come: missed ones, and then the latest games' first."""
        due = [drill for drill in _stored(notebook) if drill.due <= time.time()]
        due.sort(key=lambda drill: (not drill.tried, drill.streak, -drill.game_id, -drill.loss))
        return cls(solver, notebook, due[:_SITTING])

    @classmethod
    def of_review(
        cls, solver: Solver, notebook: Notebook | None, review: Review, game_id: int | None
    ) -> Practice:
        """The drills of one game, due or not. `game_id` is None if it is not in the store."""
        known = {(drill.game_id, drill.move, drill.board): drill for drill in _stored(notebook)}
        fresh = drills_of(review, game_id or _NO_GAME)
        drills = (known.get((drill.game_id, drill.move, drill.board), drill) for drill in fresh)
        return cls(solver, notebook if game_id else None, drills)

    @property
    def drill(self) -> Drill | None:
        """The one in hand, or None when the sitting is done."""
        return self._queue[0] if self._queue else None

    @property
    def left(self) -> int:
        """How many have yet to be put right."""
        return len(self._queue) - bool(self.answered and self.answered.right)

    @property
    def score(self) -> tuple[int, int]:
        """How many were right at the first try, and how many have been tried."""
        return sum(self._first_tries.values()), len(self._first_tries)

    def answer(self, move: Direction) -> Answer | None:
        """Try a move on the drill in hand. One that is not legal gives None and costs nothing."""
        drill = self._queue[0]
        if self.answered or move not in drill.board.legal_moves:
            return self.answered
        ruling = self._judge.rule(drill.board, move)
        right = ruling.rating.grade in ("best", "good")
        harms = harms_done(drill.board, drill.played if right else move, ruling.rating.best)
        hint = Hint.of_analysis(ruling.analysis)
        self.answered = Answer(drill, move, right, ruling.rating, hint, next(iter(harms), None))
        if drill not in self._first_tries:
            self._first_tries[drill] = right
            self._reschedule(drill, right)
        return self.answered

    def advance(self) -> None:
        """Go to the next drill. One that was missed or passed over goes to the back."""
        drill = self._queue.popleft()
        if not (self.answered and self.answered.right):
            self._queue.append(drill)
        self.answered = None

    def play_on(self) -> Game:
        """A new game from the drill's board, with fresh spawns. It is the caller's, and unsaved."""
        return Game(board=self._queue[0].board)

    def _reschedule(self, drill: Drill, right: bool) -> None:
        now = int(time.time())
        if self._notebook is None or (right and drill.due > now):
            return  # A right answer ahead of time shows little, and earns no longer rest.
        streak = drill.streak + 1 if right else 0
        rest = _REST_DAYS[min(streak, len(_REST_DAYS)) - 1] * _DAY if right else 0
        with suppress(StoreError):
            self._notebook.reschedule(
                drill._replace(tried=drill.tried + 1, streak=streak, due=now + rest)
            )


def _stored(notebook: Notebook | None) -> list[Drill]:
    with suppress(StoreError):
        return notebook.drills() if notebook else []
    return []
