"""The screens without a terminal: press keys, and read what is drawn."""

import time

from slide2048.frontends.i18n.text_width import width
from slide2048.frontends.terminal.render.canvas import Canvas
from slide2048.frontends.terminal.render.palette import palette_for
from slide2048.frontends.terminal.screens.game import GameScreen
from slide2048.frontends.terminal.screens.screen import Stack


def rows_of(canvas):
    """What the window would show, a string for each row."""
    cells = [[" "] * canvas.width for _ in range(canvas.height)]
    for y, x, text, _ in canvas.runs:
        for character in text:
            if columns := width(character):
                cells[y][x], x = character, x + columns
    return ["".join(row) for row in cells]


class Sitting:
    """A stack of screens with the game at the bottom."""

    def __init__(self, session, notice=None):
        self.session, self.stack, self.now = session, Stack(session), 0.0
        self.stack.push(GameScreen(self.stack))
        if notice:
            self.stack.top.warn(notice)

    def press(self, keys):
        """Press keys, named with spaces between, and draw a frame after each."""
        for key in keys.split():
            self.stack.press(key, self.now)
            if self.stack.screens:
                self.draw()
        return self

    def draw(self, height=24, width=80, colours=256, unicode=True):
        canvas = Canvas(height, width, palette_for(colours), unicode=unicode)
        self.stack.frame(canvas, self.now)
        return canvas

    def settle(self):
        """Wait until the screen has nothing more to do by itself."""
        while self.stack.frame(self.draw(), self.now) is not None:
            time.sleep(0.002)
            self.now = self.stack.now = self.now + 1
        return self

    @property
    def text(self):
        return "\n".join(rows_of(self.draw()))
