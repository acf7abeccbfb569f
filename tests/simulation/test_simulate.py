import _thread
import math
import pickle
import random
import statistics
import threading
import tracemalloc

import numpy as np
import pytest

from slide2048 import Batch, Board, BoardError, Game, InputError, simulate
from slide2048.arrays import to_boards
from tests import model
from tests.simulation.policies import always_up, first_legal, table

START = Board.parse("65536 65536 0 0/0 4 0 0/0 0 0 0/0 0 0 2")
OVER = Board.parse("2 4 2 4/4 2 4 2/2 4 2 4/4 2 4 2")


def by_the_model(seed, choose, board):
    game = model.Game(seed, board and board.rows)
    while model.legal_moves(game.board):
        game.move(choose(game))
    return seed, game.score, max(map(max, game.board)), game.moves


@pytest.mark.parametrize("board", [None, START, OVER])
@pytest.mark.parametrize(
    ("policy", "choose"),
    [
        ("random", model.Game.random_move),
        (first_legal, lambda game: model.legal_moves(game.board)[0]),
    ],
)
def test_games_follow_the_rules(policy, choose, board):
    expected = [by_the_model(model.child_seed(5, i), choose, board) for i in range(6)]
    assert table(simulate(6, policy, seed=5, board=board)) == expected


def test_seeds_are_those_of_a_batch_and_more_games_extend_fewer():
    result = simulate(20_000, seed=3)
    assert result.seeds[:50].tolist() == Batch(50, 3).seeds.tolist()
    assert table(result)[:9000] == table(simulate(9000, seed=3))


@pytest.mark.parametrize(("policy", "games"), [("random", 25_000), (first_legal, 1030)])
def test_threads_change_nothing(policy, games):
    one = table(simulate(games, policy, seed=1, threads=1))
    assert table(simulate(games, policy, seed=1, threads=3)) == one


def test_a_run_without_a_seed_tells_its_seed():
    result = simulate(10)
    assert table(simulate(10, seed=result.seed)) == table(result) != table(simulate(10))


@pytest.mark.parametrize("board", [None, START])
@pytest.mark.parametrize(("policy", "games"), [("random", 9000), (first_legal, 5)])
def test_any_game_comes_back_whole(policy, games, board):
    result = pickle.loads(pickle.dumps(simulate(games, policy, seed=2, board=board)))
    for index in (0, result.scores.argmax(), -1):
        game = Game(result.seeds[index], board=board)
        assert all(game.move(move) for move in result.game(index).history)
        assert game.over
        assert (game.seed, game.score, game.board.max_tile, game.moves) == table(result)[index]
    with pytest.raises(InputError, match="index"):
        result.game(games)


def test_the_games_of_a_policy_with_chance_are_kept_and_the_policy_is_not():
    rng = random.Random(0)
    result = simulate(3, lambda board: rng.choice(board.legal_moves), seed=0)
    result = pickle.loads(pickle.dumps(result))
    assert [result.game(i).score for i in range(3)] == result.scores.tolist()


@pytest.mark.parametrize("board", [None, START, OVER])
@pytest.mark.parametrize("policy", ["random", first_legal])
def test_positions_hold_every_move(policy, board):
    result = simulate(5, policy, seed=1, board=board)
    boards, actions, rewards, games = result.positions()
    assert games.tolist() == [i for i in range(5) for _ in range(result.moves[i])]
    played = [Game(seed, board=board) for seed in result.seeds]
    for seen, action, points, i in zip(to_boards(boards), actions, rewards, games, strict=True):
        assert (seen, points) == (played[i].board, seen.slide(action)[1])
        assert played[i].move(action)
    assert all(game.over for game in played)
    assert [game.score for game in played] == result.scores.tolist()
    for some in [1, -2], slice(1, None, 2), np.arange(5) % 2 == 1:
        assert np.array_equal(result.positions(some).boards, boards[games % 2 == 1])
    assert result.positions([]).boards.shape == (0, 4, 4)


@pytest.mark.parametrize(
    ("games", "error"),
    [(5, InputError), ([True], InputError), ([0.0], TypeError), ("0", TypeError)],
)
def test_positions_of_no_game(games, error):
    with pytest.raises(error, match="game"):
        simulate(5).positions(games)


def test_a_function_stays_in_the_calling_thread():
    seen = set()

    def policy(board):
        seen.add(threading.current_thread())
        return np.int64(first_legal(board))

    simulate(4, policy)
    assert seen == {threading.current_thread()}


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("policy", "error", "words"),
    [
        (always_up, InputError, r"illegal move UP after \d+ moves .* seed \d+, on Board.*legal"),
        (lambda board: 4, InputError, "the policy returned no move.*not 4"),
        (lambda board: None, TypeError, "the policy returned no move.*NoneType"),
        (lambda board: "u", InputError, "the policy returned no move.*not 'u'"),
        (lambda board: 1 / 0, ZeroDivisionError, r"The policy raised this .* seed \d+"),
    ],
)
def test_a_faulty_policy_gets_an_error(policy, error, words, threads):
    with pytest.raises(error, match=words):
        simulate(50, policy, seed=0, threads=threads)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"games": 0}, InputError, "number of games"),
        ({"games": 10**12}, InputError, "100000000"),
        ({"games": 1e3}, TypeError, "number of games"),
        ({"policy": "greedy"}, InputError, "greedy"),
        ({"seed": -1}, InputError, "seed"),
        ({"threads": 0}, InputError, "threads"),
        ({"board": START.rows}, TypeError, "Board"),
        ({"board": Board(model.EMPTY)}, BoardError, "empty"),
        ({"executor": 4}, TypeError, "executor"),
    ],
)
def test_bad_arguments(arguments, error, words):
    with pytest.raises(error, match=words):
        simulate(**{"games": 1} | arguments)


def test_ctrl_c_stops_every_thread():
    before, once, calls = set(threading.enumerate()), threading.Lock(), []

    def policy(board):
        calls.append(None)
        if len(calls) > 100_000 and once.acquire(blocking=False):
            _thread.interrupt_main()
        return first_legal(board)

    with pytest.raises(KeyboardInterrupt):
        simulate(100_000, policy, threads=2)
    assert len(calls) < 2_000_000  # All the games would take ten times as many.
    assert set(threading.enumerate()) <= before


def test_the_statistics():
    result = simulate(70_000, seed=4)
    scores, tiles = result.scores.tolist(), result.max_tiles.tolist()
    assert result.mean == statistics.fmean(scores)
    assert result.standard_error == pytest.approx(statistics.stdev(scores) / math.sqrt(70_000))
    ladder = [2**e for e in range(1, 18)]
    assert result.tile_rates == {t: sum(tile >= t for tile in tiles) / 70_000 for t in ladder}
    assert math.isnan(simulate(1).standard_error)


@pytest.mark.parametrize(("games", "board"), [(1, None), (3, OVER), (40, START), (5000, None)])
def test_the_summary_puts_every_game_in_its_bin(games, board):
    result = simulate(games, seed=6, board=board)
    text = str(result)
    assert f"{result.mean:,.1f}" in text
    assert "nan" not in text
    rows = [line.replace(",", "").split() for line in text.split("\n\n")[-1].splitlines()[1:]]
    edges = [int(row[0]) for row in rows]
    assert len(rows) <= 16
    assert edges[0] <= result.scores.min()
    for row, low, high in zip(rows, edges, [*edges[1:], math.inf], strict=True):
        assert int(row[1]) == np.count_nonzero((low <= result.scores) & (result.scores < high))
        assert (len(row) == 3) == (row[1] != "0")


def test_a_tile_that_every_game_passed_was_reached():
    result = simulate(3, seed=1, board=START, until=131072)
    assert (result.tile_rates[2048], simulate(3, seed=1).tile_rates[2048]) == (1, 0)
    assert " 2048 " not in str(result)


def test_a_policy_may_name_its_moves():
    expected = table(simulate(3, first_legal, seed=1))
    assert table(simulate(3, lambda board: first_legal(board).name.lower(), seed=1)) == expected
    names = np.array(["up", "right", "down", "left"])
    assert (
        table(simulate(3, lambda _, legal: names[legal.argmax(1)], batched=True, seed=1))
        == expected
    )


def test_a_notebook_shows_the_summary():
    result = simulate(1000, seed=1)
    page = result._repr_html_()
    assert f"{result.mean:,.1f}" in page
    assert f">{result.tile_rates[128]:.2%}<" in page


def test_the_bar_shows_only_when_asked_for(capsys):
    simulate(7)
    assert capsys.readouterr() == ("", "")
    simulate(7, progress=True)
    out, err = capsys.readouterr()
    assert not out
    assert "/7" in err


def test_a_million_games_take_little_more_memory_than_their_results():
    tracemalloc.start()
    try:
        str(simulate(1_000_000, seed=0, threads=1))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert 20e6 < peak < 25e6
