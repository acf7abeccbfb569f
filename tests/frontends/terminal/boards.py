"""Positions that the terminal's tests share, and reading a board back off a screen."""

from dataclasses import replace
from functools import cache

from slide2048 import Board, Direction, Game, Habit, review
from slide2048.frontends.terminal.render.digits import FONTS, big_number

LADDER = [2**exponent for exponent in range(1, 18)]
MIDDLE = "0 0 2 2/0 4 0 0/8 0 16 0/128 64 32 0"
ABOUT_TO_WIN = "1024 1024 4 2/8 16 32 64/2 4 8 16/8 16 32 64"
WINS_AND_ENDS = "1024 1024 128 256/8 16 32 64/16 32 64 128/8 16 32 64"
ABOUT_TO_END = "256 256 128 256/8 16 32 64/16 32 64 128/8 16 32 64"
LETTERS = {"w": Direction.UP, "d": Direction.RIGHT, "s": Direction.DOWN, "a": Direction.LEFT}


def played(letters, board=None, seed=1):
    """The game that these keys should lead to."""
    game = Game(seed, board=Board.parse(board) if board else None)
    for letter in letters:
        game.move(LETTERS[letter])
    return game


def lost_game():
    """A short game that careless play lost."""
    return played("wasd" * 500)


@cache
def lost_review():
    """Its review, with a turning point and a habit however the judge is tuned."""
    found = review(lost_game())
    habits = {Habit.CROWDED_BOARD: 3}
    return replace(found, turning_point=found.highlights[0], decided_by="play", habits=habits)


def read_board(rows, layout):
    """The number that the screen's `rows` show in each cell: 0 for none, None if unreadable."""
    values = []
    for index in range(16):
        cell = layout.cell(index)
        lines = [row[cell.left : cell.right] for row in rows[cell.top : cell.bottom]]
        if lines[0][:1] in "╭┏+#" and cell.height >= 3:
            lines = [line[1:-1] for line in lines[1:-1]]
        ink = [text for line in lines if (text := line.strip(" ▆▂·.•*◄►[]"))]
        if len(ink) <= 1:
            values.append(0 if not ink else int(ink[0]) if ink[0].isdigit() else None)
            continue
        drawn = (
            value
            for value in LADDER
            for font in FONTS
            if ink == [row.strip() for row in big_number(value, font) if row.strip()]
        )
        values.append(next(drawn, None))
    return tuple(tuple(values[start : start + 4]) for start in range(0, 16, 4))
