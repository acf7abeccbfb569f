"""The three kinds of policy, behind one interface. Players pickle, to reach other processes."""

from __future__ import annotations

from collections.abc import Callable
from operator import index
from threading import Event
from typing import TYPE_CHECKING, Literal, NamedTuple, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..core.batch.random_play import play_random, random_move
from ..core.board import Board
from ..core.direction import Direction
from ..core.errors import InputError
from ..core.game import Game
from ..core.record import record

if TYPE_CHECKING:
    from ..solver import Solver

Policy: TypeAlias = "Literal['random'] | Solver | Callable[[Board], SupportsIndex]"


class Stop(Event):
    """Tells players to give up. Its copy in another process is never set."""

    def __reduce__(self) -> tuple[type[Stop], tuple[()]]:
        return Stop, ()


class Played(NamedTuple):
    """What a run of games came to."""

    outcomes: NDArray[np.int32]
    """Three rows: scores, top tiles and move counts."""
    lines: dict[int, bytes]
    """The moves, by seed, of the games that their seed could not bring back."""


class Player:
    """Plays games to their end."""

    grain = 1
    """The fewest games that are worth a task."""
    repeatable = True
    """Whether a seed can be expected to give the same game again."""

    def finish(self, game: Game, stop: Event) -> None:
        """Play on until the game is over, or until `stop` is set."""
        raise NotImplementedError

    def play(self, seeds: NDArray[np.uint64], board: Board | None, stop: Event) -> Played:
        """Play a game for each seed. Once `stop` is set, the result is of no use."""
        played = Played(np.zeros((3, len(seeds)), np.int32), {})
        for column, seed in enumerate(seeds):
            if stop.is_set():
                break
            game = Game(seed, board=board)
            self.finish(game, stop)
            played.outcomes[:, column] = game.score, game.board.max_tile, game.moves
            if not self.repeatable:
                played.lines[game.seed] = record(game).line
        return played


class RandomPlayer(Player):
    """Picks among the legal moves, as the seed decides."""

    grain = 8192  # A few milliseconds, and enough to keep the vector lanes full.

    def finish(self, game: Game, stop: Event) -> None:
        """Play the moves that the vector kernel plays."""
        while not game.over:
            game.move(random_move(game))

    def play(self, seeds: NDArray[np.uint64], board: Board | None, stop: Event) -> Played:
        """Play all the games at once in the vector kernel, which is soon done."""
        outcomes = np.empty((3, len(seeds)), np.int32)
        # Dask unpacks an array wherever it lay in the message, which may not be aligned.
        play_random(np.require(seeds, requirements="A"), board, outcomes)
        return Played(outcomes, {})


class SolverPlayer(Player):
    """Plays the solver's moves."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.repeatable = solver.time_ms is None

    def finish(self, game: Game, stop: Event) -> None:
        """Play without the GIL."""
        self.solver._play(game, stop)


class FunctionPlayer(Player):
    """Asks a Python function for each move."""

    def __init__(self, choose: Callable[[Board], SupportsIndex]) -> None:
        self.choose = choose

    def finish(self, game: Game, stop: Event) -> None:
        """Play what the function returns, which has to be a legal move."""
        while not game.over and not stop.is_set():
            try:
                choice = self.choose(game.board)
            except Exception as error:
                error.add_note(f"The policy raised this {_where(game)}")
                raise
            try:
                moved = game.move(choice)
            except (TypeError, InputError) as error:
                raise type(error)(f"the policy returned no move {_where(game)}: {error}") from None
            if not moved:
                legal = ", ".join(move.name for move in game.board.legal_moves)
                raise InputError(
                    f"the policy returned the illegal move {Direction(index(choice)).name}"
                    f" {_where(game)}, where the legal moves are {legal}"
                )


def _where(game: Game) -> str:
    return f"after {game.moves} moves of the game with seed {game.seed}, on {game.board!r}"


def player_for(policy: Policy) -> Player:
    """Check a policy, and return its player."""
    kinds = 'policy must be "random", a Solver or a function from a Board to a Direction'
    if isinstance(policy, str):
        if policy != "random":
            raise InputError(f"{kinds}, not {policy[:40]!r}")
        return RandomPlayer()
    if callable(policy):
        return FunctionPlayer(policy)
    from ..solver import Solver

    if not isinstance(policy, Solver):
        raise TypeError(f"{kinds}, not {type(policy).__name__}")
    return SolverPlayer(policy)
