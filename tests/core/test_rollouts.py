import _thread
import threading

import numpy as np
import pytest
from hypothesis import given, settings

from slide2048 import Board, Direction, InputError, arrays, simulate
from tests.strategies import boards

LATE = Board.parse("65536 65536 32 4/4 8 32 2/2 4 8 0/0 2 0 0")
# Left and right each score 8, and the board is then stuck whatever the new tile is.
DOOMED = Board.parse("8192 16 32 64/32 64 128 256/16 512 1024 2048/256 4 4 4096")


@settings(max_examples=30)
@given(boards)
def test_a_move_is_worth_at_least_its_points_and_an_illegal_one_is_never_best(board):
    rated = arrays.rollouts(board, 3, 1)
    assert (rated.dtype, rated.shape) == (np.float32, (4,))
    for move in Direction:
        if move in board.legal_moves:
            assert rated[move] >= board.slide(move)[1]
        else:
            assert rated[move] == -np.inf


def test_a_last_move_is_worth_its_points_exactly():
    assert arrays.rollouts(DOOMED, 5000, 0).tolist() == [-np.inf, 8, -np.inf, 8]


def test_the_means_are_those_of_random_games():
    games, rng = 20_000, np.random.default_rng(0)
    rated = arrays.rollouts([DOOMED, LATE], games, 1)[1]
    for move in Direction:
        after, points = LATE.slide(move)
        outcomes, odds = arrays.spawns(after)
        played = simulate(games, seed=2, boards=rng.choice(outcomes, games, p=odds))
        assert abs(rated[move] - points - played.mean) < 6 * played.standard_error


def test_a_seed_repeats_and_all_else_is_independent():
    twins = np.broadcast_to(
        arrays.from_boards(Board.parse("0 0 0 0/0 2 0 0/0 0 0 0/0 0 0 0")), (3, 2, 4, 4)
    )
    rated = arrays.rollouts(twins, 1000, 5)
    assert np.array_equal(rated, arrays.rollouts(twins, 1000, 5))
    assert (rated.shape, len(np.unique(rated))) == ((3, 2, 4), 24)
    rng = np.random.default_rng(5)
    first, second = (arrays.rollouts(twins, 10, rng) for _ in range(2))
    assert not np.array_equal(first, second)
    assert np.array_equal(first, arrays.rollouts(twins, 10, np.random.default_rng(5)))


def test_no_boards_and_bad_arguments():
    assert arrays.rollouts([], 5).shape == (0, 4)
    with pytest.raises(InputError, match="number of games"):
        arrays.rollouts(LATE, 0)
    with pytest.raises(TypeError, match="seed"):
        arrays.rollouts(LATE, 1, 0.5)


def test_ctrl_c_stops_a_long_call():
    timer = threading.Timer(0.05, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012 (the timer must not fire outside)
        timer.start()
        arrays.rollouts(LATE, 2**31, 0)
    timer.join()
