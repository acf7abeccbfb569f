"""The analysis board: try moves, choose the new tile and change cells."""

from contextlib import suppress
from functools import partial

from ....core.direction import Direction
from ....errors import InputError
from ....session.exploration import Exploration
from ... import actions, analysis_board
from ...actions import Effects
from ...i18n import N_
from ...scenes import Scene
from .board import BoardScreen
from .help import back_and_help
from .screen import Stack

_EDIT = actions.NEXT.called(N_("edit"), N_("Change cells. The move keys then choose one."))
_DONE = actions.NEXT.called(N_("done"))
_STEER = actions.MOVE.called(N_("cell"))
_SCALE = actions.MORE_LESS.called(
    N_("larger, smaller"), N_("Double or halve the tile in that cell.")
)
_CLEAR = actions.DELETE.called(N_("clear"), N_("Empty that cell."))
_STEPS = dict(zip(Direction, [(-1, 0), (0, 1), (1, 0), (0, -1)], strict=True))  # Down and across.


class ExploreScreen(BoardScreen):
    """Shows each move's chance on a board that belongs to no game."""

    def __init__(self, stack: Stack, exploration: Exploration) -> None:
        super().__init__(stack)
        self._exploration = exploration
        self._cursor: int | None = None  # Only while cells are being changed.

    def effects(self) -> Effects:
        """Move, or else steer the cursor and change its cell."""
        if self._cursor is not None:
            return {
                _STEER: self._steer,
                _SCALE: lambda way: self._scale(2**way),
                _CLEAR: partial(self._scale, 0),
                **analysis_board.effects(self._exploration, self.say),
                _DONE: self._edit,
                actions.BACK.called(""): self._edit,
                actions.HELP: back_and_help(self)[actions.HELP],
            }
        new = self._exploration.position.new_tile
        return {
            **analysis_board.effects(self._exploration, self.say),
            _EDIT: self._edit,
            actions.NEW_TILE: None if new is None else partial(self._shift_new_tile, new),
            actions.NEW_VALUE: None if new is None else partial(self._exploration.choose_tile, new),
            **self.comparing(),
            **back_and_help(self),
        }

    def scene(self) -> Scene:
        """The analysis board, with the cursor on it while there is one."""
        scene = analysis_board.scene(self._exploration)
        return scene if self._cursor is None else scene._replace(arrow=None, marked=[self._cursor])

    def _shift_new_tile(self, cell: int) -> None:
        free, board = self._exploration.free_cells(), self._exploration.position.board
        following = free[(free.index(cell) + 1) % len(free)]
        self._exploration.choose_tile(following, 2 ** board.exponents[cell])

    def _edit(self) -> None:
        self._cursor = (self._exploration.position.new_tile or 0) if self._cursor is None else None

    def _steer(self, direction: Direction) -> None:
        (row, column), (down, across) = divmod(self._cursor or 0, 4), _STEPS[direction]
        self._cursor = (row + down) % 4 * 4 + (column + across) % 4

    def _scale(self, factor: float) -> None:
        cell = self._cursor or 0
        tile = int(2 ** self._exploration.position.board.exponents[cell] * factor)
        with suppress(InputError):  # No game has a larger tile, or a second of the largest.
            self._exploration.change(cell, tile if tile > 1 else 0)
