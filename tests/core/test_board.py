import inspect
import pickle
import re

import numpy as np
import pytest
from hypothesis import given

from slide2048 import Board, BoardError, Direction, InputError
from tests import model
from tests.strategies import boards

GAP = [0, 0, 0, 0]
SOME = Board([[2, 2, 0, 0], GAP, GAP, GAP])


@given(boards)
def test_a_board_survives_text_repr_and_pickle(board):
    copies = Board.parse(str(board)), eval(repr(board)), pickle.loads(pickle.dumps(board))
    assert {board, *copies, Board(np.array(board.rows))} == {board}
    assert board.max_tile == max(map(max, board.rows))


@given(boards)
def test_spawns_are_a_two_and_a_four_in_each_empty_cell(board):
    cells = model.empty_cells(board.rows)
    assert [(after.rows, odds) for after, odds in board.spawns()] == [
        (model.place(board.rows, cell, tile), odds / len(cells))
        for cell in cells
        for tile, odds in ((2, 0.9), (4, 0.1))
    ]


@given(boards)
def test_symmetries_are_the_turns_and_then_their_mirrors(board):
    turns = [model.turn(board.rows, times) for times in range(4)]
    mirrors = [tuple(row[::-1] for row in rows) for rows in turns]
    assert [image.rows for image in board.symmetries()] == turns + mirrors


@given(boards)
def test_exponents_are_sixteen_bytes_row_by_row(board):
    tiles = [tile for row in board.rows for tile in row]
    assert board.exponents == bytes(max(tile.bit_length() - 1, 0) for tile in tiles)


def test_rows_that_differ_only_in_a_fifth_bit_are_not_mixed_up():
    for tile in (2, 131072, 0, 65536, 2):
        assert Board([GAP, [tile, 4, 0, 0], GAP, GAP]).rows[1] == (tile, 4, 0, 0)


def test_rows_that_someone_holds_never_change():
    held, expected = [], []
    for number, (board, _) in enumerate(SOME.spawns()):
        copy = tuple(tuple(row) for row in board.rows)
        assert hash(board.rows) == hash(copy)
        if number % 5 < 2:
            held.append(board.rows)
            expected.append(copy)
    assert held == expected


class Frame:
    """Like a data frame, where [0] is the first column."""

    columns = range(4)

    def __init__(self, rows):
        self.values = np.array(rows)

    def __array__(self):
        return self.values

    def __len__(self):
        return 4

    def __getitem__(self, column):
        return self.values[:, column]


def test_a_data_frame_is_read_by_rows():
    assert Board(Frame(SOME.rows)) == SOME


def test_help_shows_the_constructor():
    assert str(inspect.signature(Board)) == "(rows)"
    assert inspect.getdoc(Board).startswith("A position")


def test_the_fifth_bit_tells_boards_apart():
    assert Board([[131072, 0, 0, 0], GAP, GAP, GAP]) != Board([[2, 0, 0, 0], GAP, GAP, GAP])


def test_a_board_cannot_be_changed():
    with pytest.raises(TypeError, match="immutable"):
        SOME.__init__([GAP] * 4)
    with pytest.raises(AttributeError):
        SOME.rows = [GAP] * 4


@pytest.mark.parametrize(
    ("rows", "error", "message"),
    [
        ([GAP] * 3, BoardError, "4 rows, not 3"),
        ([GAP, [0] * 5, GAP, GAP], BoardError, "row 2 must have 4 cells, not 5"),
        ([GAP, GAP, [0, 3, 0, 0], GAP], BoardError, "row 3, column 2: 3 is not a tile"),
        ([[1, 0, 0, 0], GAP, GAP, GAP], BoardError, "1 is not a tile.*to_boards"),
        ([[-2, 0, 0, 0], GAP, GAP, GAP], BoardError, "-2 is not a tile"),
        ([[2**18, 0, 0, 0], GAP, GAP, GAP], BoardError, "262144 is not a tile"),
        ([[10**5000, 0, 0, 0], GAP, GAP, GAP], BoardError, "is not a tile"),
        ([[131072, 131072, 0, 0], GAP, GAP, GAP], BoardError, "sum to 262144"),
        ([[2.0, 0, 0, 0], GAP, GAP, GAP], TypeError, "not float"),
        ([[False, 0, 0, 0], GAP, GAP, GAP], TypeError, "not bool"),
        ([0, 0, 0, 0], TypeError, "row 1 must be a sequence"),
        (np.zeros(4, int), TypeError, "row 1 must be a sequence"),
        ("2 0 0 0", TypeError, "Board.parse"),
        (None, TypeError, "not NoneType"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_rows_are_refused_with_the_cause(rows, error, message):
    with pytest.raises(error, match=message):
        Board(rows)


@pytest.mark.parametrize("left", [Direction.LEFT, 3, np.uint8(3), np.array(3), "left", " Left\n"])
def test_any_integer_or_name_is_a_direction(left):
    assert SOME.slide(left) == SOME.slide(3)


def test_each_direction_goes_by_its_name():
    board = Board.parse("0 0 0 0/0 2 0 0/0 0 0 0/0 0 0 0")
    for direction in Direction:
        assert Direction(direction.name.lower()) is direction
        assert board.slide(direction.name.lower()) == board.slide(direction)


@pytest.mark.parametrize(
    ("direction", "error"),
    [(4, InputError), (-1, InputError), (2**64, InputError), ("l", InputError)]
    + [(wrong, TypeError) for wrong in (b"left", 1.0, True, np.True_, None)],
)
def test_anything_else_is_not(direction, error):
    with pytest.raises(error, match="direction"):
        SOME.slide(direction)


@given(boards)
def test_numpy_sees_the_tiles(board):
    assert np.array(board).tolist() == list(map(list, board.rows))
    assert np.asarray([board] * 2, np.float32).shape == (2, 4, 4)


@given(boards)
def test_a_spawn_is_one_of_the_spawns(board):
    assert board.spawn(7) == board.spawn(7)
    for seed in 7, None, np.random.default_rng(7):
        assert board.spawn(seed) in (dict(board.spawns()) or [board])


@given(boards)
def test_a_notebook_shows_each_tile_in_its_cell(board):
    cells = re.findall(r"<td[^>]*>(\d*)</td>", board._repr_html_())
    assert [int(cell or 0) for cell in cells] == [tile for row in board.rows for tile in row]
