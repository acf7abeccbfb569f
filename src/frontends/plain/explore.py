"""The analysis board in plain text: a line changes the board, and the chances follow."""

import re

from ...core.board import Board
from ...errors import InputError
from ...session import Session
from ...session.exploration import Exploration
from .. import analysis_board
from ..actions import HINT, Effects
from ..i18n import _, vocabulary
from ..scenes import Scene
from .commands import NotACommand
from .scene import SceneDialogue

_CELL = re.compile(r"(\D*)(\d)[\s,]+(\d)[\s,]+(\d{1,6})")


class ExploreDialogue(SceneDialogue):
    """Gives each move's chance on a board that belongs to no game."""

    def __init__(self, session: Session, exploration: Exploration) -> None:
        super().__init__(session)
        self._exploration = exploration

    def begin(self) -> None:
        """Say what to type, and show the board."""
        self.say(self.choices())
        self.show_scene()

    def scene(self) -> Scene:
        """The analysis board."""
        return analysis_board.scene(self._exploration)

    @property
    def effects(self) -> Effects:
        """Try moves, and take them back."""
        return {**analysis_board.effects(self._exploration, self.say), HINT: self.show_scene}

    def choices(self) -> str:
        """The words, and the ways to set tiles."""
        lines = (
            _("Type a move, {undo}, {redo}, {quit}, or a whole board on one line."),
            _("`1 3 64` puts a 64 in row 1, column 3; `{new} 1 3 4` moves the new tile there."),
        )
        return "\n".join(lines).format_map(vocabulary.shown())

    def obey(self, line: str | None) -> None:
        """A line with a number in it sets tiles."""
        if not (line and any(map(str.isdecimal, line))):
            return super().obey(line)
        self._set_tiles(line.strip())
        self.show_scene()

    def _set_tiles(self, line: str) -> None:
        """Take a row, a column and a tile, perhaps as the new one, or else a whole board."""
        if not (found := _CELL.fullmatch(line)):
            if len(re.findall(r"\d+", line)) <= 3 and "/" not in line:
                raise NotACommand(line)
            return self._exploration.set_up(Board.parse(line))
        word, (row, column, tile) = found[1].strip(), map(int, found.groups()[1:])
        if (word and vocabulary.meaning(word) != "new") or not {row, column} <= {1, 2, 3, 4}:
            raise NotACommand(line)
        cell = 4 * (row - 1) + column - 1
        if not word:
            self._exploration.change(cell, tile)
        elif not self._exploration.choose_tile(cell, tile):
            raise InputError(_("A new tile is a 2 or a 4, in a cell that the last move left free."))
