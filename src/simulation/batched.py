"""A policy that chooses for many games in one call."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._util.arguments import direction_number
from ..core.batch.arrays import from_boards, to_boards
from ..core.batch.batch import Batch
from ..core.batch.games import UNLIMITED, lines_from_columns
from ..core.board import Board
from ..errors import InputError
from .games import Games
from .players import Played, PythonPlayer, Stop, illegal_move

BatchedPolicy: TypeAlias = Callable[[NDArray[np.uint8], NDArray[np.bool_]], ArrayLike]

_FEWEST, _MOST = 256, 32_768  # Boards in a task's first call: enough to pay, not too many to hold.
_PLACES = [np.array(4**place, np.uint8) for place in range(4)]  # Of the four moves in a byte.


class BatchedPlayer(PythonPlayer):
    """Asks a Python function for a move in every game that is not over."""

    def __init__(self, choose: BatchedPolicy) -> None:
        self.choose = choose

    def task_size(self, games: int, workers: int) -> int:
        """Large, since a task's last calls are for a few long games."""
        tasks = 1 if workers == 1 else 4 * workers
        return min(max(-(-games // tasks), _FEWEST), _MOST)

    def choose_one(self, board: Board) -> int:
        """Ask about a single board."""
        legal = np.array([[move in board.legal_moves for move in range(4)]])
        return int(_checked(self.choose(from_boards([board]), legal), 1)[0])

    def play(
        self, games: Games, stop: Stop, report: Callable[[int], object] | None = None
    ) -> Played:
        """Play the games side by side."""
        batch = Batch(len(games), 0, auto_reset=False)
        batch.reset(boards=games.boards, seeds=games.seeds)
        live, actions = np.arange(len(games)), np.zeros(len(games), np.uint8)
        done = np.count_nonzero(batch.legal, axis=1) == 0
        early = []  # The outcomes of games that came to `until`, whose lanes go on being stepped.
        columns: list[NDArray[np.uint8]] = []  # Byte i of every game's line.
        for played in range(games.max_moves):
            stopping = done.take(live)
            if games.until != UNLIMITED:
                reached = batch.boards.take(live, 0) >= games.until.bit_length() - 1
                stopping[np.flatnonzero(reached) // 16] = True
                early.append((live[stopping], _outcomes(batch, live[stopping])))
            if np.count_nonzero(stopping):
                live = live[~stopping]
                if report:
                    report(len(games) - len(live))
            if not len(live) or stop.is_set():
                break
            try:
                choices = self.choose(batch.boards.take(live, 0), batch.legal.take(live, 0))
            except Exception as error:
                error.add_note(f"The policy raised this after {played} moves of {len(live)} games")
                raise
            actions[live] = _checked(choices, len(live))
            done = batch.step(actions).done
            if np.count_nonzero(stalled := batch.stalls.take(live)):
                lane = live[stalled.argmax()]
                (board,) = to_boards(batch.boards[lane])
                raise illegal_move(actions[lane], played, games.seeds[lane], board)
            if played % 4 == 0:
                columns.append(actions.copy())
            else:
                columns[-1] |= actions * _PLACES[played % 4]
        outcomes = _outcomes(batch, slice(None))
        for lanes, noted in early:
            outcomes[:, lanes] = noted
        return Played(outcomes, lines_from_columns(columns, outcomes[2]))


def _outcomes(batch: Batch, lanes: NDArray[np.intp] | slice) -> NDArray[np.int32]:
    tiles = np.left_shift(1, batch.boards[lanes].max(axis=(1, 2)), dtype=np.int32)
    return np.stack([batch.scores[lanes], tiles, batch.moves[lanes]])


def _checked(choices: ArrayLike, boards: int) -> NDArray[np.uint8]:
    actions = np.asarray(choices)
    if actions.dtype.kind == "U":
        actions = np.vectorize(direction_number, [int])(actions)
    if actions.dtype.kind not in "iu":
        kind = type(choices).__name__ if actions.dtype == object else actions.dtype
        raise TypeError(f"the policy must return integers, not {kind}")
    if actions.shape != (boards,):
        raise InputError(f"the policy must return shape ({boards},), not {actions.shape}")
    if int(np.bitwise_or.reduce(actions)) >> 2:  # A negative number has high bits too.
        wrong = actions[(actions < 0) | (actions > 3)][0]
        raise InputError(f"the policy must return directions from 0 to 3, not {wrong}")
    return actions.astype(np.uint8)  # Far quicker than converting them as they are scattered.
