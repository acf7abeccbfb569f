"""`review`: its arithmetic under a known judge, and its verdicts under the real one."""

import pickle
from itertools import pairwise
from statistics import fmean

import pytest

from slide2048 import Board, Direction, Game, Habit, InputError, Solver, review
from slide2048.coach.accuracy import accuracy
from slide2048.core.record import note_time
from tests.coach.games import Judge, boards_of, play, random_game

UP, RIGHT, DOWN, LEFT = Direction


def judged(*losses):
    game = random_game(1, len(losses))
    return game, review(game, solver=Judge(game, losses))


def test_mistakes_come_worst_first_and_are_counted_from_one():
    game, found = judged(0.25, 0, 0.5, 0.005, 0.25)
    assert [(m.move, m.loss) for m in found.mistakes] == [(3, 0.5), (1, 0.25), (5, 0.25)]
    assert found.losses == pytest.approx((0.25, 0, 0.5, 0.005, 0.25))
    assert found.values == (1000,) * 5
    for mistake in found.mistakes:
        assert mistake.board == boards_of(game)[mistake.move - 1]
        assert mistake.played is game.history[mistake.move - 1]
        assert mistake.best in set(mistake.board.legal_moves) - {mistake.played}


def test_only_the_ten_worst_are_listed():
    _, found = judged(*(move / 20 for move in range(1, 16)))
    assert [mistake.move for mistake in found.mistakes] == list(range(15, 5, -1))


def test_accuracy_falls_with_the_share_lost_of_what_was_at_stake():
    class Fixed(Solver):
        def analyze(self, board):
            return {UP: 100, RIGHT: 90, DOWN: 60, LEFT: 60}

    def rated(direction):
        game = Game(1, board=Board.parse("0 0 0 0/0 2 0 0/0 0 0 0/0 0 0 0"))
        game.move(direction)
        return review(game, solver=Fixed()).accuracy

    assert [rated(direction) for direction in Direction] == pytest.approx(
        [100, accuracy(0.25), 0, 0]
    )


def test_the_curve_of_accuracy_falls_all_the_way_without_a_jump():
    figures = [accuracy(0.99**n) for n in range(2000)]
    assert (figures[0], accuracy(0)) == (0, 100)
    assert all(0 < better - worse < 1 for worse, better in pairwise(figures))


def test_trifles_are_measured_against_a_floor():
    _, found = judged(0.001, 0.001)
    assert found.accuracy == pytest.approx(accuracy(0.1))
    assert not found.mistakes


def test_a_forced_move_is_no_mistake_even_if_it_ends_the_game():
    game = Game(1, board=Board.parse("0 8 16 32/0 64 128 256/0 8 16 32/0 64 128 256"))
    assert game.board.legal_moves == (LEFT,)
    game.move(LEFT)
    found = review(game)
    assert (found.accuracy, found.mistakes, found.habit) == (100, (), None)


@pytest.mark.parametrize(("loss", "habit"), [(0.09, None), (0.11, Habit.CROWDED_BOARD)])
def test_only_a_costly_move_is_blamed_on_a_habit(loss, habit):
    game = Game(1, board=Board.parse("0 0 0 2/2 4 8 4/4 8 16 2/8 16 4 8"))
    game.move(LEFT)
    found = review(game, solver=Judge(game, [loss]))
    assert found.mistakes[0].habit is habit
    assert found.habit is None  # One move is not the player's habit.


@pytest.mark.parametrize(("time", "habit"), [(400, Habit.HURRY), (4000, Habit.CROWDED_BOARD)])
def test_a_move_time_tells_hurry(time, habit):
    game = Game(1, board=Board.parse("0 0 0 2/2 4 8 4/4 8 16 2/8 16 4 8"))
    game.move(LEFT)
    note_time(game, time)
    assert review(game, solver=Judge(game, [0.5])).mistakes[0].habit is habit


@pytest.mark.parametrize("tile", [1024, 2048])
@pytest.mark.parametrize("move", [UP, DOWN])
def test_a_move_that_makes_the_goal_is_never_a_mistake(tile, move):
    game = Game(1, board=Board.parse(f"0 16 0 0/32 8 0 0/{tile} 4 2 2/{tile} 2 4 4"))
    game.move(move)
    for found in review(game), review(game, solver=Judge(game, [0.9])):
        assert (found.accuracy, found.mistakes, found.chances) == (100, (), (1,))
        assert (found.ratings[0].best, found.ratings[0].grade) == (move, "best")


def test_passing_up_the_win_costs_the_chance_that_is_given_up():
    game = Game(1, board=Board.parse("2 4 2 0/8 16 32 64/1024 1024 8 4/4 2 4 2"))
    game.move(UP)
    (rating,), (loss,) = review(game).ratings, review(game).losses
    assert (rating.best in (LEFT, RIGHT), rating.before) == (True, 1)
    assert loss == 1 - rating.after > 0


def test_a_move_is_not_accused_if_a_deeper_search_would_play_it():
    shallow, deep, tried = Solver(1), Solver(2), 0
    for board in boards_of(random_game(5)) + boards_of(random_game(6)):
        values, move = shallow.analyze(board), deep.best_move(board)
        if values[move] < 0.9 * max(values.values()):
            game, tried = Game(1, board=board), tried + 1
            game.move(move)
            assert review(game, solver=shallow).mistakes == ()
    assert tried


def test_it_neither_changes_the_game_nor_rates_the_board_in_hand():
    game = random_game(2, 30)
    whole = game.history
    for _ in range(10):
        game.undo()
    board = game.board
    judge = Judge(game, [0] * 20)  # It raises KeyError for any other board.
    assert board not in judge.rulings
    assert len(review(game, solver=judge).values) == 20
    assert game.board == board
    while game.redo():
        pass
    assert game.history == whole


def test_progress_counts_each_move_and_can_stop_the_review():
    game, calls = random_game(3, 20), []
    review(game, progress=lambda *call: calls.append(call))
    assert calls == [(done, 20) for done in range(1, 21)]
    with pytest.raises(ZeroDivisionError):
        review(game, progress=lambda done, total: 1 / (done - 5))
    assert game.moves == 20


def test_bad_input_is_named():
    with pytest.raises(InputError, match="no moves"):
        review(Game(1))
    with pytest.raises(TypeError, match="game must be a Game, not Board"):
        review(Game(1).board)
    with pytest.raises(TypeError, match="solver must be a Solver, not int"):
        review(random_game(1, 3), solver=3)
    with pytest.raises(TypeError, match="progress must be a function, not bool"):
        review(random_game(1, 3), progress=True)


def test_a_review_is_repeatable_and_can_be_pickled():
    game = random_game(4)
    assert len({review(game), pickle.loads(pickle.dumps(review(game)))}) == 1


def test_the_judge_finds_no_fault_in_its_own_play():
    found = review(play(Solver(3).best_move, 5, 200))
    assert (found.accuracy, found.mistakes, found.habits) == (100, (), {})


def test_a_move_that_ends_the_game_for_nothing_is_a_mistake():
    game = Game(1, board=Board.parse("8 16 32 64/16 32 64 128/8 16 32 256/64 128 512 0"))
    game.move(RIGHT)
    assert game.over
    found = review(game)
    (mistake,) = found.mistakes
    assert (mistake.move, mistake.played, mistake.best) == (1, RIGHT, DOWN)
    assert mistake.loss == pytest.approx(1 - 1 / found.values[0], abs=1e-3)
    assert (found.turning_point, found.decided_by, mistake.recovered) == (mistake, "play", False)
    assert (found.ratings[0].after, found.ratings[0].grade) == (0, "blunder")


def test_a_planted_move_is_among_the_three_worst():
    player, found = Solver(2), 0
    for seed in range(10):
        game = play(player.best_move, seed, 600)
        ratings = [player.analyze(board) for board in boards_of(game)[-50:]]
        rated = min(ratings, key=lambda rated: min(rated.values()) / max(rated.values()))
        for _ in range(50 - ratings.index(rated)):
            game.undo()
        assert game.move(min(rated, key=rated.get))
        planted = game.moves
        while game.moves < planted + 50 and not game.over:
            game.move(player.best_move(game.board))
        found += planted in [mistake.move for mistake in review(game).mistakes[:3]]
    assert found >= 9


def test_accuracy_ranks_players():
    def in_order(board):
        return next(move for move in (DOWN, LEFT, RIGHT, UP) if move in board.legal_moves)

    policies = (Solver(4).best_move, Solver(1).best_move, in_order)
    players = [[play(policy, seed, 200) for seed in range(3)] for policy in policies]
    players.append([random_game(seed) for seed in range(8)])
    deep, greedy, corner, chance = (fmean(review(g).accuracy for g in games) for games in players)
    assert deep > greedy > corner > chance
    assert 35 < chance < 70
