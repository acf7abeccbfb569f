"""A sitting of practice: boards with a wrong move on offer are set until they are put right."""

import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ..core.board import Board
from ..core.direction import Direction
from ..core.game import Game
from ..save.errors import StoreError
from ..save.store.reviews import Drill, Reviews
from .coach import Coach
from .drills import DEALT, NO_GAME, deal
from .habits import Habit, lesson_of
from .principles import Principle, principle_of
from .rating import Rating
from .reasons import Reason, explain

_SITTING = 10  # Drills at most.
_LESSON = 6  # Boards in a lesson: the example, and then drills.
_OWN = 4  # Of those, from the player's games at most.
_DAY = 24 * 3600
_REST_DAYS = (1, 3, 7, 21, 60)  # After one right answer in a row, after two, and so on.


class Answer(NamedTuple):
    """How a try at a drill came out."""

    drill: Drill
    rating: Rating
    """That of the move tried, with every move's chance."""
    fault: Rating
    """The move to learn from: the try, or if that was right, the drill's own wrong move."""
    reason: Reason
    """What is wrong with that move."""

    @property
    def right(self) -> bool:
        """Whether the try is the best move, or nearly as good."""
        return not self.rating.accused


class Practice:
    """Show `drill`, take an `answer`, and `advance`. It touches no game and no best score.

    A missed drill comes back at the end of the sitting, and in the next. Only a sitting's first
    try at a drill counts for its schedule, which is kept if the store will take it.
    """

    def __init__(
        self,
        coach: Coach,
        reviews: Reviews | None,
        drills: Iterable[Drill],
        habit: Habit | None = None,
    ) -> None:
        """With a `habit` it is a lesson, whose first drill comes answered, as an example."""
        self._coach, self._reviews = coach, reviews
        self.level, self.habit = coach.level, habit
        fitting = (each for each in drills if lesson_of(each.habit) == lesson_of(habit))
        sound = self._still_wrong(_clearest_first(fitting) if habit else drills)
        self._queue = deque(islice(sound, _OWN if habit else _SITTING))
        if habit:  # Some boards are always new, since the player may have their own by heart.
            self._queue += deal(coach, habit, _LESSON - len(self._queue))
        self._last: Drill
        self._first_tries: dict[Drill, bool] = {}
        self.showing_example = bool(habit and self._queue)
        self.total = len(self._queue) - self.showing_example
        """How many drills the sitting began with."""
        self.answered: Answer | None = None
        """The answer to `drill`, once there is one."""
        if self.showing_example:
            self.answered = self._judge(self._queue[0].played)

    @property
    def drill(self) -> Drill | None:
        """The one in hand, or None when the sitting is done."""
        return self._queue[0] if self._queue else None

    @property
    def board(self) -> Board:
        """That of `drill`, or when all are done, of the last."""
        return (self.drill or self._last).board

    @property
    def dealt(self) -> bool:
        """Whether the drill in hand is from no game of the player's."""
        return self._queue[0].move == DEALT

    @property
    def principle(self) -> Principle:
        """What the drill in hand teaches."""
        answer = self._judge(self._queue[0].played)
        return principle_of(
            answer.drill.board, answer.fault.played, answer.fault.best, answer.reason
        )

    @property
    def left(self) -> int:
        """How many have yet to be put right."""
        return len(self._queue) - self._done_with_drill

    @property
    def score(self) -> tuple[int, int]:
        """How many were right at the first try, and how many have been tried."""
        return sum(self._first_tries.values()), len(self._first_tries)

    def answer(self, move: Direction) -> Answer | None:
        """Try a move on the drill in hand. One that is not legal gives None and costs nothing."""
        drill = self._queue[0]
        if self.answered or move not in drill.board.legal_moves:
            return self.answered
        self.answered = answer = self._judge(move)
        if drill not in self._first_tries:
            self._first_tries[drill] = answer.right
            self._note_try(drill, answer.right)
        return answer

    def advance(self) -> None:
        """Go to the next drill. One that was missed or passed over goes to the back."""
        done, self._last = self._done_with_drill, self._queue.popleft()
        if not done:
            self._queue.append(self._last)
        self.answered, self.showing_example = None, False

    def play_on(self) -> Game:
        """A new game from the drill's board, with fresh spawns. It is the caller's, and unsaved."""
        return Game(board=self._queue[0].board)

    @property
    def _done_with_drill(self) -> bool:
        return self.showing_example or bool(self.answered and self.answered.right)

    def _still_wrong(self, drills: Iterable[Drill]) -> Iterator[Drill]:
        """At the player's present level, a drill's move may be no mistake. That drill rests."""
        for drill in drills:
            if self._coach.rate(drill.board, drill.played).accused:
                yield drill
            else:
                self._keep(drill._replace(due=int(time.time()) + _REST_DAYS[-1] * _DAY))

    def _judge(self, move: Direction) -> Answer:
        drill = self._queue[0]
        hint = self._coach.hint(drill.board)
        tried = hint.rating(drill.board, move)
        # Of two best moves, the player's own is the one to set beside the wrong one.
        chances = {tried.best: tried.before} | tried.chances
        fault = tried if tried.accused else replace(tried, played=drill.played, chances=chances)
        return Answer(drill, tried, fault, explain(drill.board, fault.played, fault.best))

    def _note_try(self, drill: Drill, right: bool) -> None:
        now = int(time.time())
        if right and drill.due > now:
            return  # A right answer ahead of time shows little, and earns no longer rest.
        streak = drill.streak + 1 if right else 0
        rest = _REST_DAYS[min(streak, len(_REST_DAYS)) - 1] * _DAY if right else 0
        self._keep(drill._replace(tried=drill.tried + 1, streak=streak, due=now + rest))

    def _keep(self, drill: Drill) -> None:
        if self._reviews and drill.game_id != NO_GAME:
            with suppress(StoreError):
                self._reviews.reschedule(drill)


def _clearest_first(drills: Iterable[Drill]) -> list[Drill]:
    return sorted(drills, key=lambda drill: -drill.loss)
