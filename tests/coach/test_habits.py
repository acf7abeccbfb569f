"""Boards where each habit must be named, and boards where it must not. They are model-labelled."""

import pytest

from slide2048 import Board, Direction, Habit
from slide2048.coach.habits import habit_of

UP, RIGHT, DOWN, LEFT = Direction
CORNER, MERGE, WALLED, CROWDED, HURRY = Habit

# The board, the move played, the better one, and the habit to name.
CASES = {
    "corner: lifted out": ("0 0 0 0/0 0 0 0/4 2 0 2/512 128 32 8", UP, LEFT, CORNER),
    "corner: slid along the edge": ("0 0 0 0/0 0 0 0/0 4 2 0/256 64 16 0", RIGHT, LEFT, CORNER),
    "corner: on a crowded board": ("0 2 4 2/2 4 2 0/4 8 16 4/512 128 32 8", UP, LEFT, CORNER),
    "corner: held by a full column": ("2 0 0 0/4 0 0 0/8 0 2 0/512 8 4 2", UP, LEFT, None),
    "corner: never in one": ("0 0 0 0/0 0 0 0/4 2 0 2/8 512 4 2", UP, LEFT, None),
    "corner: the best move leaves too": ("0 0 0 0/0 0 0 0/4 2 0 0/512 8 4 0", UP, RIGHT, None),
    "corner: too small to matter": ("0 0 0 0/0 0 0 0/4 2 0 2/16 8 4 2", UP, LEFT, None),
    "corner: into another": ("0 0 0 0/0 0 0 0/0 2 0 0/512 8 4 2", UP, LEFT, None),
    "corner: outgrown where it is": ("0 0 0 0/2 64 64 4/4 2 8 0/64 8 4 2", LEFT, RIGHT, None),
    "merge: parts 128 from 256": ("0 0 2 0/0 0 0 0/128 4 4 2/256 16 8 4", RIGHT, DOWN, MERGE),
    "merge: on a crowded board": ("2 8 2 2/32 8 4 2/64 128 8 16/2 256 128 32", UP, LEFT, MERGE),
    "merge: there is none": ("0 0 2 0/0 0 0 0/128 4 2 0/256 16 8 4", RIGHT, DOWN, None),
    "merge: the best move has it too": ("0 0 2 0/0 0 0 0/128 4 4 2/256 16 8 4", RIGHT, LEFT, None),
    "wall: closed over a 2": ("0 0 0 0/0 64 0 0/4 0 0 2/256 2 128 8", DOWN, LEFT, WALLED),
    "wall: closed in a corner": ("0 0 0 0/0 0 0 0/0 0 64 0/4 128 256 2", RIGHT, UP, WALLED),
    "wall: a neighbour is near in size": ("0 0 0 0/0 32 0 0/4 0 0 2/256 8 128 8", DOWN, LEFT, None),
    "wall: a neighbour is not big": ("0 0 0 0/0 16 0 0/4 0 0 2/256 2 128 8", DOWN, LEFT, None),
    "wall: there already": ("0 0 2 0/0 0 0 0/8 64 4 0/256 2 128 8", DOWN, RIGHT, None),
    "wall: the best move closes it too": ("0 0 0 0/0 64 0 0/32 0 0 0/2 128 8 4", DOWN, LEFT, None),
    "wall: one side is open": ("0 0 0 0/0 0 0 0/4 0 0 2/256 2 128 8", LEFT, RIGHT, None),
    "crowded: three free": ("0 0 0 2/2 4 8 4/4 8 16 2/8 16 4 8", LEFT, UP, CROWDED),
    "crowded: none free": ("2 2 4 8/4 8 16 4/8 16 4 2/2 4 8 16", RIGHT, LEFT, CROWDED),
    "crowded: four free": ("0 0 0 2/0 4 8 4/4 8 16 2/8 16 4 8", LEFT, UP, None),
}


@pytest.mark.parametrize(("text", "played", "best", "habit"), CASES.values(), ids=CASES)
def test_a_habit_is_named_only_where_it_shows_however_the_board_is_turned(
    text, played, best, habit
):
    board = Board.parse(text)
    assert {played, best} <= set(board.legal_moves)
    results = (board.slide(move)[0].symmetries() for move in (played, best))
    for turned, after_played, after_best in zip(board.symmetries(), *results, strict=True):
        move_to = {turned.slide(move)[0]: move for move in turned.legal_moves}
        assert habit_of(turned, move_to[after_played], move_to[after_best]) is habit
