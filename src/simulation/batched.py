"""A policy that chooses for many games in one call."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..core.batch.arrays import from_boards, to_boards
from ..core.batch.batch import Batch
from ..core.batch.games import lines_from_columns
from ..core.board import Board
from ..errors import InputError
from .players import Played, Player, Stop, illegal_move

BatchedPolicy: TypeAlias = Callable[[NDArray[np.uint8], NDArray[np.bool_]], ArrayLike]

_FEWEST, _MOST = 256, 32_768  # Boards in a task's first call: enough to pay, not too many to hold.
_PLACES = [np.array(4**place, np.uint8) for place in range(4)]  # Of the four moves in a byte.


class BatchedPlayer(Player):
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
        self,
        seeds: NDArray[np.uint64],
        board: Board | None,
        stop: Stop,
        report: Callable[[int], object] | None = None,
    ) -> Played:
        """Play the games side by side, each to its end."""
        batch = Batch(len(seeds), 0, auto_reset=False)
        batch.reset(boards=board, seeds=seeds)
        boards, legal, moves = batch.boards, batch.legal, batch.moves
        live = np.flatnonzero(legal.any(axis=1))
        actions = np.zeros(len(seeds), np.uint8)
        columns: list[NDArray[np.uint8]] = []  # Byte i of every game's line.
        played = 0
        while len(live) and not stop.is_set():
            try:
                choices = self.choose(boards.take(live, axis=0), legal.take(live, axis=0))
            except Exception as error:
                error.add_note(f"The policy raised this after {played} moves of {len(live)} games")
                raise
            actions[live] = _checked(choices, len(live))
            done = batch.step(actions).done
            if np.count_nonzero(moves > played) < len(live):
                lane = live[moves[live].argmin()]
                raise illegal_move(actions[lane], played, seeds[lane], *to_boards(boards[lane]))
            if played % 4 == 0:
                columns.append(actions.copy())
            else:
                columns[-1] |= actions * _PLACES[played % 4]
            played += 1
            if np.count_nonzero(done) + len(live) > len(seeds):
                (live,) = (~done).nonzero()
                if report:
                    report(len(seeds) - len(live))
        tiles = np.left_shift(1, boards.max(axis=(1, 2)), dtype=np.int32)
        return Played(np.stack([batch.scores, tiles, moves]), lines_from_columns(columns, moves))


def _checked(choices: ArrayLike, count: int) -> NDArray[np.uint8]:
    actions = np.asarray(choices)
    if actions.dtype.kind not in "iu":
        kind = type(choices).__name__ if actions.dtype == object else actions.dtype
        raise TypeError(f"the policy must return integers, not {kind}")
    if actions.shape != (count,):
        raise InputError(f"the policy must return shape ({count},), not {actions.shape}")
    if int(np.bitwise_or.reduce(actions)) >> 2:  # A negative number has high bits too.
        wrong = actions[(actions < 0) | (actions > 3)][0]
        raise InputError(f"the policy must return directions from 0 to 3, not {wrong}")
    return actions.astype(np.uint8)  # Far quicker than converting them as they are scattered.
