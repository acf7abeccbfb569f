"""Learning a model player."""

from array import array
from statistics import fmean

import pytest

from slide2048.coach.learner import Learner
from slide2048.coach.player import WEIGHT_COUNT, Player


def learned(moves):
    player, learner = Player(array("f", bytes(4 * WEIGHT_COUNT)), 0.003), Learner(1)
    learner.add_starts(player, 10)
    learner.learn(player, moves, 0.05)
    return player


def test_a_player_learns_and_noise_makes_it_weaker():
    player = learned(500_000)
    sharp = fmean(Learner(2).scores(player, 50))
    player.noise = 10
    assert sharp > 4_000 > 1_500 > fmean(Learner(2).scores(player, 50))


def test_a_seed_gives_the_same_weights():
    assert bytes(learned(5_000).weights) == bytes(learned(5_000).weights)


def test_weights_of_another_size_are_refused():
    with pytest.raises(ValueError, match="weights"):
        Player(array("f", [0]), 1)
