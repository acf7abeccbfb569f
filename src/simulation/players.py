"""The kinds of policy, behind one interface. Players pickle, to reach other processes."""

from __future__ import annotations

from collections.abc import Callable
from operator import index
from threading import Event
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ..core.batch.games import line_of, play_random
from ..core.board import Board
from ..core.direction import Direction
from ..core.game import Game
from ..errors import InputError

if TYPE_CHECKING:
    from ..solver import Solver

_TASKS = 1024  # Enough to fill a cluster and move a progress bar, few enough to queue all at once.


class Stop(Event):
    """Tells players to give up. Its copy in another process is never set."""

    def __reduce__(self) -> tuple[type[Stop], tuple[()]]:
        return Stop, ()


class Played(NamedTuple):
    """What a run of games came to."""

    outcomes: NDArray[np.int32]
    """Three rows: scores, top tiles and move counts."""
    lines: bytes
    """The games' moves, as `line_of` packs them, end to end. Random play needs none."""


class Player:
    """Plays games to their end, by default one after another."""

    def task_size(self, games: int, workers: int) -> int:
        """How many of a run's games go into one task."""
        return -(-games // _TASKS)

    def finish(self, game: Game, stop: Event) -> None:
        """Play on until the game is over, or until `stop` is set."""
        raise NotImplementedError

    def play(
        self,
        seeds: NDArray[np.uint64],
        board: Board | None,
        stop: Stop,
        report: Callable[[int], object] | None = None,
    ) -> Played:
        """Play a game for each seed. Once `stop` is set, the result is of no use.

        A player whose tasks are long tells `report` how many of the games have ended so far.
        """
        outcomes, lines = np.zeros((3, len(seeds)), np.int32), []
        for column, seed in enumerate(seeds):
            if stop.is_set():
                break
            game = Game(seed, board=board)
            self.finish(game, stop)
            outcomes[:, column] = game.score, game.board.max_tile, game.moves
            lines.append(line_of(game.history))
        return Played(outcomes, b"".join(lines))


class RandomPlayer(Player):
    """Picks among the legal moves, as the seed decides."""

    def task_size(self, games: int, workers: int) -> int:
        """At least a few milliseconds, and enough to keep the vector lanes full."""
        return max(super().task_size(games, workers), 8192)

    def play(
        self,
        seeds: NDArray[np.uint64],
        board: Board | None,
        stop: Stop,
        report: Callable[[int], object] | None = None,
    ) -> Played:
        """Play all the games at once in the vector kernel, which is soon done."""
        return Played(play_random(seeds, board), b"")


class SolverPlayer(Player):
    """Plays the solver's moves."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver

    def finish(self, game: Game, stop: Event) -> None:
        """Play without the GIL."""
        self.solver._play(game, stop)


class FunctionPlayer(Player):
    """Asks a Python function for each move."""

    def __init__(self, choose: Callable[[Board], SupportsIndex | None]) -> None:
        self.choose = choose

    def finish(self, game: Game, stop: Event) -> None:
        """Play what the function returns."""
        while not game.over and not stop.is_set():
            self.move(game)

    def move(self, game: Game) -> int:
        """Play one move, which has to be legal, in a game that is not over, and return it."""
        try:
            choice = self.choose(game.board)
        except Exception as error:
            error.add_note(f"The policy raised this {_where(game.moves, game.seed, game.board)}")
            raise
        try:
            moved = game.move(choice)  # type: ignore[arg-type]  # It refuses None.
        except (TypeError, InputError) as error:
            where = _where(game.moves, game.seed, game.board)
            raise type(error)(f"the policy returned no move {where}: {error}") from None
        assert choice is not None
        if not moved:
            raise illegal_move(choice, game.moves, game.seed, game.board)
        return index(choice)


def illegal_move(move: SupportsIndex, moves: int, seed: int, board: Board) -> InputError:
    """The error for a policy whose move changes nothing."""
    return InputError(
        f"the policy returned the illegal move {Direction(index(move)).name}"
        f" {_where(moves, seed, board)},"
        f" where the legal moves are {', '.join(legal.name for legal in board.legal_moves)}"
    )


def _where(moves: int, seed: int, board: Board) -> str:
    return f"after {moves} moves of the game with seed {seed}, on {board!r}"
