import _thread
import gc
import pickle
import threading
import time

import pytest
from hypothesis import given, settings

from slide2048 import Board, Direction, Game, InputError, Solver, simulate
from tests.solver import reference
from tests.strategies import boards

OPEN = Board.parse("2 4 8 16/0 2 4 0/0 0 0 0/0 0 2 0")
TIGHT = Board.parse("4096 2048 512 64/8 16 32 4/4 2 8 2/2 0 2 0")
OVER = Board.parse("2 4 2 4/4 2 4 2/2 4 2 4/4 2 4 2")


@pytest.fixture(scope="module")
def known_weights(tmp_path_factory):
    path = tmp_path_factory.mktemp("weights") / "known.weights"
    path.write_bytes(reference.weights_file())
    return path


@pytest.fixture(scope="module")
def positions():
    game, solver, found = Game(0), Solver(1), []
    while game.moves < 3000 and not game.over:
        found.append(game.board)
        game.move(solver.best_move(game.board))
    return found


def assert_matches_reference(solver, board):
    risks = reference.risks(board.rows, solver.depth)
    expected = {direction: reference.value(risk) for direction, risk in risks.items()}
    assert solver.analyze(board) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("depth", [1, 2])
@settings(max_examples=30)
@given(board=boards.filter(lambda board: board.max_tile < 16384))
def test_the_search_is_expectimax_over_the_documented_evaluator(known_weights, depth, board):
    assert_matches_reference(Solver(depth, weights=known_weights), board)


def test_a_deeper_search_is_expectimax_too(known_weights):
    assert_matches_reference(Solver(3, weights=known_weights), TIGHT)


@pytest.mark.parametrize("depth", [1, 2, 3])
@given(board=boards)
def test_every_valid_board_gets_a_legal_move_and_a_value_for_each(depth, board):
    solver = Solver(depth)
    values = solver.analyze(board)
    assert tuple(values) == board.legal_moves
    assert all(1 <= value <= 50_001 for value in values.values())
    assert (solver.best_move(board) is None) == (not values)


@pytest.mark.parametrize(("depth", "every"), [(1, 1), (2, 1), (3, 10), (4, 100)])
def test_the_best_move_has_the_highest_value_whatever_was_searched_before(positions, depth, every):
    some, solver = positions[::every], Solver(depth)
    ratings = [solver.analyze(board) for board in some]
    for board, values in zip(some[::-1], ratings[::-1], strict=True):
        assert values[solver.best_move(board)] == max(values.values())
        assert solver.analyze(board) == values


@pytest.mark.parametrize(
    "board",
    [OVER, Board([[0] * 4] * 4), Board([[4 << 4 * y + x for x in range(4)] for y in range(4)])],
)
def test_there_is_no_move_on_a_finished_or_empty_board(board):
    assert (Solver(2).best_move(board), Solver().analyze(board)) == (None, {})


@pytest.mark.parametrize("top", ["64 128 512", "32768 65536 131072"])
def test_it_avoids_the_move_that_ends_the_game(top):
    board = Board.parse(f"8 16 32 64/16 32 64 128/8 16 32 256/{top} 0")
    assert Solver(2).best_move(board) is Direction.DOWN
    assert Solver(2).analyze(board)[Direction.RIGHT] == pytest.approx(1, abs=0.01)


def test_giant_tiles_are_played_like_smaller_ones_in_the_same_order():
    giants, smaller = (
        Board.parse(f"{top} 256/8 16 32 64/4 2 0 0/2 0 0 0")
        for top in ("131072 65536 32768", "8192 4096 2048")
    )
    assert Solver(3).analyze(giants) == Solver(3).analyze(smaller)


def test_it_builds_131072():
    start = Board.parse("65536 32768 16384 8192/0 0 4096 4096/0 0 0 0/2 0 0 0")
    assert simulate(4, Solver(2), seed=0, board=start).max_tiles.tolist() == [131072] * 4


@pytest.mark.parametrize(("depth", "games"), [(1, 100), (2, 10)])
def test_the_shipped_weights_are_strong(depth, games):
    assert simulate(games, Solver(depth), seed=0).mean > 300_000


def test_search_makes_the_shipped_weights_stronger():
    assert simulate(40, Solver(2), seed=0).mean > simulate(200, Solver(1), seed=0).mean


def test_native_play_is_the_same_as_asking_move_by_move():
    solver = Solver(1)
    assert simulate(3, solver, seed=1).scores.tolist() == (
        simulate(3, solver.best_move, seed=1).scores.tolist()
    )


def test_a_timed_search_uses_its_time_and_then_answers():
    start = time.perf_counter()
    assert Solver(time_ms=30).best_move(OPEN) in OPEN.legal_moves
    assert time.perf_counter() - start >= 0.03


def test_with_both_limits_the_first_one_ends_the_search():
    assert Solver(3, time_ms=60_000).analyze(TIGHT) == Solver(3).analyze(TIGHT)
    assert tuple(Solver(12, time_ms=0.001).analyze(OPEN)) == OPEN.legal_moves


def test_ctrl_c_stops_a_long_search_and_the_solver_still_works():
    solver = Solver(12)
    gc.collect()  # Python drops a KeyboardInterrupt that lands in a finaliser.
    timer = threading.Timer(0.2, _thread.interrupt_main)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        solver.analyze(OPEN)
    timer.join()
    assert solver.best_move(OVER) is None


def test_settings_show_and_survive_a_pickle(known_weights):
    assert repr(Solver()) == "Solver(time_ms=50)"
    solver = Solver(2, weights=known_weights)
    twin = pickle.loads(pickle.dumps(solver))
    assert (twin.depth, twin.time_ms, twin.analyze(OPEN)) == (2, None, solver.analyze(OPEN))


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"depth": 0}, InputError, "from 1 to 12"),
        ({"depth": 13}, InputError, "from 1 to 12"),
        ({"depth": 2.5}, TypeError, "depth must be an integer"),
        ({"time_ms": 0}, InputError, "above 0"),
        ({"time_ms": float("nan")}, InputError, "finite"),
        ({"time_ms": "50"}, TypeError, "must be a number"),
        ({"weights": 3}, TypeError, "PathLike"),
    ],
)
def test_bad_settings_are_refused(arguments, error, message):
    with pytest.raises(error, match=message):
        Solver(**arguments)


def test_only_a_board_can_be_searched():
    with pytest.raises(TypeError, match="expected a Board, not Game"):
        Solver(1).best_move(Game())
