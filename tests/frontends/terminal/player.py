"""The game on a pseudo-terminal, with eyes for its board."""

import sys

from slide2048.frontends.terminal.render.canvas import Canvas
from slide2048.frontends.terminal.render.layout import layout_of
from slide2048.frontends.terminal.render.palette import palette_for
from tests.frontends.terminal.boards import read_board
from tests.frontends.terminal.emulator import GAME, Terminal

UP, DOWN, RIGHT, LEFT, ESCAPE = "\x1bOA", "\x1bOB", "\x1bOC", "\x1bOD", "\x1b"
_MAIN = "\nimport runpy; runpy.run_module('slide2048', run_name='__main__')"


class Player(Terminal):
    """`slide2048 ARGS`. It expects a board drawn for that many `colours`, in `unicode` or not."""

    def __init__(self, *args, prelude=None, command=GAME, colours=256, unicode=True, **options):
        self._palette, self._unicode = palette_for(colours), unicode
        if prelude:
            command = (sys.executable, "-c", prelude + _MAIN)
        super().__init__([*command, *args], **options)

    @property
    def layout(self):
        size = (self.screen.lines, self.screen.columns)
        return layout_of(Canvas(*size, self._palette, unicode=self._unicode))

    @property
    def board(self):
        return read_board(self.text.split("\n"), self.layout)

    def see_game(self, game):
        """Wait until the screen shows the tiles and score of `game`."""
        self.until(lambda: self.board == game.board.rows, f"this board:\n{game.board}")
        self.see(rf"Score +(\+\d+ )?{game.score:,}\b")

    def colours_shown(self):
        cells = [cell for row in self.screen.buffer.values() for cell in row.values()]
        return {colour for cell in cells for colour in (cell.fg, cell.bg)} - {"default"}

    def quit(self):
        self.send("q")
        assert self.status() == 0
