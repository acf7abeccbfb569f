"""`review`: its arithmetic under a known judge, and its verdicts under the real one."""

import pickle
from statistics import fmean

import pytest

from slide2048 import Board, Direction, Game, Habit, InputError, Solver, review
from tests.review.games import Judge, boards_of, play, random_game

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


def test_accuracy_is_the_share_kept_of_what_was_at_stake():
    class Fixed(Solver):
        def analyze(self, board):
            return {UP: 100, RIGHT: 90, DOWN: 60, LEFT: 60}

    def accuracy(direction):
        game = Game(1, board=Board.parse("0 0 0 0/0 2 0 0/0 0 0 0/0 0 0 0"))
        game.move(direction)
        return review(game, solver=Fixed()).accuracy

    assert [accuracy(direction) for direction in Direction] == pytest.approx([100, 75, 0, 0])


def test_trifles_cost_little_accuracy():
    _, found = judged(0.001, 0.001)
    assert found.accuracy == pytest.approx(90)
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
    assert found.mistakes[0].habit is found.habit is habit


@pytest.mark.parametrize(
    ("slip", "order"),
    [(0.2, [Habit.LEFT_CORNER, Habit.WALLED_IN]), (0.4, [Habit.WALLED_IN, Habit.LEFT_CORNER])],
)
def test_the_costliest_habit_is_the_one_with_most_loss_in_all(slip, order, monkeypatch):
    shown = iter([Habit.WALLED_IN, Habit.LEFT_CORNER, None, Habit.WALLED_IN])
    monkeypatch.setattr("slide2048.coach.review.habit_shown", lambda *move, quick: next(shown))
    _, found = judged(slip, 0.6, 0.9, slip)
    assert found.habits == {Habit.WALLED_IN: 2, Habit.LEFT_CORNER: 1}
    assert list(found.habits) == order
    assert found.habit is order[0]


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
    assert found.habit is Habit.CROWDED_BOARD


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
    players = [[play(policy, seed, 400) for seed in range(4)] for policy in policies]
    players.append([random_game(seed) for seed in range(8)])
    deep, greedy, corner, chance = (fmean(review(g).accuracy for g in games) for games in players)
    assert deep > greedy > corner > chance
    assert 35 < chance < 70
