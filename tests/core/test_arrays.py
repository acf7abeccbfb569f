import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slide2048 import Batch, BoardError, Direction, arrays
from tests.strategies import boards

many = st.lists(boards, max_size=5)


@given(many)
def test_boards_convert_both_ways(some):
    exponents = arrays.from_boards(some)
    assert arrays.to_boards(exponents) == some
    assert ((1 << exponents.astype(int)) & ~1).tolist() == [list(map(list, b.rows)) for b in some]


@given(many)
def test_afterstates_match_the_board(some):
    for board, after, rewards, legal in zip(some, *arrays.afterstates(some), strict=True):
        found = zip(arrays.to_boards(after), rewards, strict=True)
        assert list(found) == [board.slide(direction) for direction in Direction]
        assert tuple(legal.nonzero()[0]) == board.legal_moves


@given(boards)
def test_spawns_match_the_board(board):
    after, odds = arrays.spawns(board)
    assert (
        list(zip(arrays.to_boards(after[odds > 0]), odds[odds > 0], strict=True)) == board.spawns()
    )
    assert set(arrays.to_boards(after[odds == 0])) <= {board}


@given(many)
def test_one_hot_marks_each_cell_once(some):
    expected = np.eye(18, dtype=np.uint8)[arrays.from_boards(some)].transpose(0, 3, 1, 2)
    assert np.array_equal(arrays.one_hot(some), expected)


def test_leading_dimensions_strides_and_integer_types_are_taken():
    flat = Batch(140, 0).boards
    odd = flat.astype(np.int64).reshape(7, 20, 4, 4)[:, ::2]
    for found, expected in zip(arrays.afterstates(odd), arrays.afterstates(flat[::2]), strict=True):
        assert np.array_equal(found, expected.reshape(7, 10, *expected.shape[1:]))


@pytest.mark.parametrize(
    "function", [arrays.afterstates, arrays.spawns, arrays.one_hot, arrays.to_boards]
)
@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        (np.zeros(16, int), BoardError, r"shape \(\.\.\., 4, 4\), not \(16,\)"),
        ([[0] * 4, [0] * 3], BoardError, "ragged"),
        (np.zeros((4, 4)), TypeError, "not float64"),
        ([np.zeros((4, 4), int), np.eye(4, dtype=int) * 256], BoardError, "board 1 holds 256"),
        (np.eye(4, dtype=np.uint8) * 18, BoardError, "holds 18, but arrays hold exponents"),
        (np.full((4, 4), 255, np.uint8), BoardError, "holds 255"),
        (-np.eye(4, dtype=np.int8), BoardError, "holds -1"),
        (np.full((4, 4), 14), BoardError, "sum to 262144"),
    ],
)
def test_bad_arrays_are_refused_with_the_cause(function, given, error, message):
    with pytest.raises(error, match=message):
        function(given)
