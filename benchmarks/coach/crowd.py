"""Bots of every level, with rules of thumb drawn at random. The coach's curves are fitted to them.

A model player is always after the merge that it needs, and people are not. A crowd of many styles
shows how its prospects turn into tiles for somebody else.
"""

from statistics import fmean
from typing import NamedTuple

import numpy as np

from slide2048.coach.ladder import RUNGS, nearest

from .bots import BLIND, LINES, Bot, play

_TILES = np.where(LINES > 0, 2.0**LINES, 0)
_FREE = (LINES == 0).sum(1)
_PAIRS = ((np.diff(LINES) == 0) & (LINES[:, 1:] > 0)).sum(1)
_PATHS = (
    np.array([(0, 1, 2, 3), (7, 6, 5, 4), (8, 9, 10, 11), (15, 14, 13, 12)]),
    np.array([(0, 1, 2, 3), (4, 5, 6, 7), (8, 9, 10, 11), (12, 13, 14, 15)]),
    np.array([(0, 2, 4, 6), (2, 4, 6, 8), (4, 6, 8, 10), (6, 8, 10, 12)]),
)
_MEMBERS = (40, 70, 70, 70, 70, 50, 14)  # For each rung.
_GAMES = (150, 120, 80, 50, 30, 24, 16)
_TRIES = 1500


class Member(NamedTuple):
    level: float
    games: list


def gather(seed):
    """The members near each rung, with their games."""
    dice, crowd = np.random.default_rng(seed), {rung: [] for rung in RUNGS}
    *lower, top = RUNGS
    for _ in range(_TRIES):
        wanted = [rung for i, rung in enumerate(RUNGS) if len(crowd[rung]) < _MEMBERS[i]]
        if not wanted:
            break
        bot = _drawn(dice, 1 + (wanted[0].level > 6000), 1 + (wanted[-1].level > 3000))
        trial = _member(bot, dice, 5).level
        if trial > lower[-1].level and top in wanted:
            crowd[top].append(_member(bot._replace(depth=3.0), dice, _GAMES[-1]))
        if (rung := nearest(min(trial, lower[-1].level))) in wanted:
            member = _member(bot, dice, _GAMES[RUNGS.index(rung)])
            crowd[nearest(member.level)].append(member)
    return [member for members in crowd.values() for member in members]


def _member(bot, dice, count):
    games = [play(bot, int(seed)) for seed in dice.integers(10**6, 2**31, count)]
    return Member(fmean(game.score for game in games), games)


def _drawn(dice, least, most):
    def some(high, often=0.7):
        return dice.uniform(0, high) * (dice.random() < often)

    if least == 1 and dice.random() < 0.12:
        keys = tuple(dice.uniform(0, dice.uniform(0, 3), 4))
        return Bot(BLIND, greed=some(0.3, 0.4), keys=keys, whim=1.0)
    sizes = 100 * (np.arange(16) / 8) ** dice.uniform(1.5, 3.5)
    steps = np.diff(sizes[LINES])
    rising, falling = steps.clip(0).sum(1), (-steps).clip(0).sum(1)
    line = some(8) * _FREE + some(5) * _PAIRS - some(0.8) * sizes[LINES].sum(1)
    line -= some(1.2) * np.minimum(rising, falling) + some(0.4, 0.5) * (rising + falling)
    tables = np.tile(line, (8, 1))
    if dice.random() < 0.55:  # It keeps a corner.
        path = dice.uniform(1.15, 2.6) ** -_PATHS[dice.choice(3, p=(0.6, 0.25, 0.15))]
        tables *= dice.choice((0, 0.1, 1))
        tables[:4] += path @ _TILES.T * 10 ** dice.uniform(0, 1.5)
    depth = float(np.clip(dice.uniform(least - 0.7, 2.4), 1, most))
    return Bot(
        tables, depth, some(0.3), whim=10 ** dice.uniform(0, 3) if dice.random() < 0.3 else 0.01
    )
