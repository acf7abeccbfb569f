"""Recoveries, the turning point, and luck or play, from chances that are made up."""

import pytest

from slide2048 import Direction, Rating
from slide2048.coach.judge import Ruling
from slide2048.coach.turning_point import ending, recoveries


def told(*moves, largest_tile=1024):
    """Each move is the percent chance before and after it, and its goal if that is not 2048."""
    rulings = []
    for before, after, goal, *_ in ((*move, 2048) for move in moves):
        rating = Rating(
            best=Direction.UP, goal=goal, before=before / 100, after=after / 100, grade="good"
        )
        rulings.append(Ruling(None, Direction.UP, rating, 0, {}, (before - after) / 100))
    recovered = recoveries(rulings, largest_tile)
    return recovered, *ending(rulings, recovered, largest_tile)


def test_a_worse_mistake_that_was_survived_is_not_the_turning_point():
    recovered, cause, turn = told((99, 10), (40, 40), (98, 98), (98, 60), (55, 40), (20, 0))
    assert (recovered[0], recovered[3:], cause, turn) == (True, [False] * 3, "play", 3)


@pytest.mark.parametrize(("later", "recovered"), [(85, False), (95, True)])
def test_most_of_the_chance_must_come_back(later, recovered):
    assert told((100, 60), (later, later))[0] == [recovered, False]


def test_making_the_goal_makes_good_all_before_it():
    moves = (99, 30), (30, 30), (100, 100), (20, 20, 4096), (20, 19, 4096)
    recovered, cause, turn = told(*moves, largest_tile=2048)
    assert (recovered[0], cause, turn) == (True, "luck", None)


def test_luck_is_blamed_when_the_new_tiles_took_the_chance():
    assert told((99, 50), (99, 98), (60, 60), (30, 25), (5, 5))[1:] == ("luck", None)


def test_many_small_slips_are_play_too():
    assert told((99, 92), (88, 80), (78, 72), (40, 40))[1:] == ("play", 1)


def test_a_win_on_the_last_move_is_no_loss():
    assert told((99, 20), (100, 100), largest_tile=2048)[1:] == (None, None)
