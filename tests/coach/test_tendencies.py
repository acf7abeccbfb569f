"""A habit is named when it shows more than in good play, and not for weak play alone."""

import random

import pytest

from slide2048 import Game, Habit, Solver, review
from slide2048.coach.norms import GOOD_PLAY
from slide2048.coach.tendencies import ANY_MERGE, ROOMY, Temptations, named_habits, quick_moves
from slide2048.core.record import note_time
from tests.coach.games import random_game

CORNER, MERGE, WALLED, CROWDED, HURRY = Habit


def boards(signs, taken, offered, loss=0.3):
    """`offered` boards that each offer `signs`, on `taken` of which the player gave in."""
    signs = frozenset(signs)
    room = ROOMY if ROOMY in signs else CROWDED
    kept = Temptations(signs, frozenset(), room, 0)
    return [Temptations(signs, signs, room, loss)] * taken + [kept] * (offered - taken)


def like_good_play(sign, times=1, offered=1000):
    """As `boards`, with `times` good play's odds of giving in."""
    odds = times * GOOD_PLAY[sign] / (1 - GOOD_PLAY[sign])
    return boards({sign}, round(offered * odds / (1 + odds)), offered)


@pytest.mark.parametrize("sign", [CROWDED, HURRY])
@pytest.mark.parametrize(
    ("roomy", "crowded", "named"), [(1, 1, False), (1, 5, True), (8, 8, False), (4, 20, True)]
)
def test_crowded_boards_are_set_against_good_play_and_the_players_level(
    sign, roomy, crowded, named
):
    found = named_habits(like_good_play(ROOMY, roomy) + like_good_play(sign, crowded))
    assert list(found) == [sign] * named


@pytest.mark.parametrize(("times", "found"), [(2, {}), (5, {CORNER: 5})])
def test_twice_is_not_a_habit(times, found):
    assert named_habits([None, *like_good_play(ROOMY), *boards({CORNER, ROOMY}, times, 9)]) == found


@pytest.mark.parametrize(("loss", "order"), [(0.2, [CORNER, WALLED]), (0.9, [WALLED, CORNER])])
def test_the_costliest_habit_comes_first(loss, order):
    game = boards({CORNER, ROOMY}, 9, 30) + boards({WALLED, ROOMY}, 6, 20, loss)
    assert list(named_habits(like_good_play(ROOMY) + game)) == order


def test_a_move_is_put_down_to_one_habit():
    game = like_good_play(ROOMY) + boards({HURRY, CORNER}, 20, 40)
    assert named_habits(game) == {HURRY: 20}


@pytest.mark.parametrize(("times", "found"), [(1, []), (5, [MERGE])])
def test_greed_shows_without_a_broken_order_too(times, found):
    assert list(named_habits(like_good_play(ROOMY) + like_good_play(ANY_MERGE, times))) == found


def test_quick_is_under_a_second_or_under_half_the_usual_time():
    assert quick_moves([None, 999, 1000, 300, 300]) == [False, True, False, True, True]
    assert quick_moves([6000, 6000, 6000, 2900, 3000]) == [False, False, False, True, False]
    assert quick_moves([None]) == [False]


@pytest.mark.parametrize(("careless", "time", "habit"), [(1, 300, HURRY), (0, 300, None)])
def test_hurry_is_named_in_a_real_game(careless, time, habit):
    game, dice, player = Game(3), random.Random(3), Solver(1)
    while not game.over and game.moves < 600:
        board = game.board
        rushed = board.exponents.count(0) <= 3
        game.move(
            dice.choice(board.legal_moves) if rushed and careless else player.best_move(board)
        )
        note_time(game, time if rushed else 2000)
    assert review(game).habit is habit


def test_random_play_is_weak_on_every_board_and_so_has_no_habit():
    assert sum(bool(review(random_game(seed)).habits) for seed in range(5)) <= 1
