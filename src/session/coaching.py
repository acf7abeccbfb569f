"""The coach as one player has it: at their level, and with their stored reviews and drills."""

from collections.abc import Callable
from contextlib import suppress

from ..coach.coach import Coach, Hint
from ..coach.drills import NO_GAME, drills_of, file_review
from ..coach.estimate import level_of
from ..coach.habits import Habit
from ..coach.level import HIGHEST, RECENT, Level, stored_level
from ..coach.practice import Practice
from ..coach.review import Review, review
from ..core.board import Board
from ..core.game import Game
from ..errors import InputError
from ..save.errors import StoreError
from ..save.store.reviews import Notebook
from ..solver.analysis import Analysis
from ..solver.solver import Solver, engine_of


class Coaching:
    """Made afresh for each request, as a finished game changes the level.

    `coach`, `hint` and `review` never touch the store, so any thread may call them.
    """

    def __init__(
        self, notebook: Notebook | None, level: Level | None = None, solver: Solver | None = None
    ) -> None:
        """A `level` outranks the player's own, and a `solver` stands in for the built-in one."""
        self._notebook, self._solver = notebook, solver
        self._usual = level is None and solver is None
        with suppress(StoreError):
            level = level or stored_level(notebook.scores(RECENT) if notebook else [])
        self.level = level
        """None if the player has finished too few games to tell."""

    def coach(self, about: Game | Board) -> Coach:
        """For the player's level, or failing that, for the level that `about` shows."""
        return Coach(self.level or level_of(about), self._solver)

    def hint(self, about: Game | Board) -> Hint:
        """The coach's hint, or the move of a solver that the player chose."""
        board = about if isinstance(about, Board) else about.board
        if self._solver:
            return solver_hint(self._solver, engine_of(self._solver).analysis(board))
        return self.coach(about).hint(board)

    def review(self, game: Game, progress: Callable[[int, int], object] | None = None) -> Review:
        """Review `game`, which nobody may change meanwhile."""
        return review(game, self.level, solver=self._solver, progress=progress)

    def keep(self, game_id: int | None, found: Review) -> None:
        """Keep a stored game's review for the stats and for practice, if the store will take it."""
        # The stats compare reviews, so none may come from a judge of the player's choosing.
        if game_id is not None and self._notebook and self._usual:
            with suppress(StoreError, InputError):
                file_review(self._notebook, game_id, found)

    def practice(
        self, found: Review | None = None, game_id: int | None = None, habit: Habit | None = None
    ) -> Practice:
        """A lesson on `habit`, or the drills of the review of game `game_id`, or those now due."""
        level = Level(found.level, found.level_source) if found else self._drill_level()
        coach = Coach(level, self._solver)
        if habit:
            drills = drills_of(found, game_id or NO_GAME) if found else ()
            return Practice.lesson(coach, self._notebook, habit, drills)
        if found:
            return Practice.of_review(coach, self._notebook, found, game_id)
        return Practice.due(coach, self._notebook)

    def _drill_level(self) -> Level:
        """Without a usual score, that at which the latest game was reviewed."""
        if self.level is None and self._notebook:
            with suppress(StoreError):
                for summary in reversed(self._notebook.reviews()):
                    if summary.level:
                        return Level(summary.level, "moves")
        return self.level or level_of(Game())


def solver_hint(solver: Solver, found: Analysis) -> Hint:
    """What a search `found`, with the solver's chances. Those hold only for its own weights."""
    best, known = found.best, engine_of(solver).path is None
    ranked = sorted(found.chances.items(), key=lambda each: (each[0] != best, -each[1]))
    board, goal = found.board, found.goal
    return Hint(
        best=best,
        goal=goal,
        chances=dict(ranked) if known else {},
        safe=False,
        makes_goal=best is not None and board.max_tile < goal <= board.slide(best)[0].max_tile,
        level=Level(HIGHEST, "given"),
    )
