"""Learns all that the coach knows, and writes src/coach/players.weights."""

import json
from math import log
from statistics import fmean
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np

from slide2048.coach import ladder
from slide2048.coach.estimate import products, signs
from slide2048.coach.ladder import GOALS_BEYOND, RUNGS, UNIT
from slide2048.coach.learner import Learner
from slide2048.coach.player import KNOT_COUNT, TERM_COUNT, WEIGHT_COUNT, Player
from slide2048.coach.rating import moves_of

from .crowd import gather

_MOVES = 20_000_000  # For each player.
_TRUST = 20  # In the usual curve.
_LEAST_NOISE = 0.003
_RATES = (0.03, 0.03, 0.03, 0.02, 0.01, 0.005, 0.002)


def learn_players(moves):
    """A player for each rung. Each starts as the one above, and its noise is raised to fit."""
    learner, players = Learner(2048), {}
    player = Player(np.zeros(WEIGHT_COUNT, np.float32), _LEAST_NOISE)
    for rate in _RATES:
        learner.learn(player, moves // 2, rate)
    for rung in reversed(RUNGS):
        learner.add_starts(player, 200)
        player = Player(np.array(player.weights), player.noise)
        for rate in _RATES:
            for _ in range(3):
                above = fmean(learner.scores(player, 1 + 10**6 // rung.level)) / rung.level
                player.noise = min(
                    max(player.noise * above**1.2, _LEAST_NOISE, 0.03 * (above > 1.3)), 10
                )
            learner.learn(player, moves // len(_RATES), rate)
        players[rung] = Player(_rounded(player).astype(np.float32) * UNIT, player.noise)
        score = fmean(learner.scores(players[rung], 300))
        print(
            f"level {rung.level:,}: noise {player.noise:.3f}, mean score {score:,.0f}", flush=True
        )
    return players


def _rounded(player):
    return np.rint(np.asarray(player.weights) / UNIT).astype(np.int16)


def samples(rung, player, crowd):
    """For each goal of a rung, a row for some moves of the members near it, and the outcomes."""
    rows = [[] for _ in range(GOALS_BEYOND + 1)]
    first, dice = rung.goal.bit_length() - 1, np.random.default_rng(rung.level)
    for member in crowd:
        if abs(above := log(member.level / rung.level)) > 0.6:
            continue
        # People keep a corner, so the bots that do count for more.
        for game in member.games[:: 1 if _keeps_a_corner(member) else 4]:
            made, stride = game.board.max_tile.bit_length() - 1, 5 + rung.level // 1000
            for board, move in moves_of(game)[dice.integers(stride) :: stride]:
                top = max(board.slide(move)[0].exponents)
                for goal in range(max(first, top + 1), first + GOALS_BEYOND + 1):
                    rows[goal - first].append(
                        (*player.terms(board, move, goal), above, made >= goal)
                    )
    return [np.array(each) for each in rows]


def _keeps_a_corner(member):
    boards = [board.exponents for game in member.games[:4] for board, _ in moves_of(game)]
    return fmean(max(cells) in (cells[0], cells[3], cells[12], cells[15]) for cells in boards) > 0.6


def fit_curve(rows, usual, trust):
    """Logistic regression, drawn towards the `usual` curve where the rows say little."""
    nearness = (1 - abs(rows[:, :1] - np.arange(KNOT_COUNT))).clip(0)
    design = (nearness[:, :, None] * rows[:, None, 1:-1]).reshape(len(rows), -1)
    # Neighbouring knots depart alike from the usual curve.
    steps = np.diff(np.eye(KNOT_COUNT), axis=0)
    pull = np.kron(np.eye(KNOT_COUNT) + 4 * steps.T @ steps, np.diag([0.02, *[1] * TERM_COUNT]))
    pull, curve = trust * pull, usual.flatten()
    for _ in range(7):
        said = 1 / (1 + np.exp(-design @ curve))
        slope = design.T @ (rows[:, -1] - said) - pull @ (curve - usual.ravel())
        step = np.linalg.solve(design.T * (said * (1 - said)) @ design + pull, slope)
        curve += step / max(1, abs(step).max() / 2)
    curve = curve.reshape(KNOT_COUNT, -1)
    curve[:, 1:] = curve[:, 1:].clip(0)  # Better prospects, order or level never lower a chance.
    return curve


def fit_curves(rows):
    """The curves of each rung. All are drawn towards one, for the goals that few games reach."""
    guess = np.tile([0, 1, 0.3, 0, 0, 1.5], (KNOT_COUNT, 1))
    usual = fit_curve(np.vstack([each[::5] for own in rows.values() for each in own[:2]]), guess, 3)
    return {
        rung.level: [fit_curve(each, usual, _TRUST).round(3).tolist() for each in own]
        for rung, own in rows.items()
    }


def fit_levels(crowd, over):
    """Least squares, on whole games or on their first moves."""
    dice, found, levels = np.random.default_rng(0), [], []
    for member in crowd:
        for game in member.games[:10]:
            moves = moves_of(game)
            seen = len(moves) if over else dice.integers(len(moves) // 5, len(moves))
            found.append(signs(moves[:seen], game.board if over else moves[seen][0]))
            levels.append(log(member.level))
    centres, spreads = np.mean(found, 0).tolist(), np.std(found, 0).tolist()
    design = np.array([products(each, centres, spreads) for each in found])
    factors = np.linalg.solve(design.T @ design + 3 * np.eye(design.shape[1]), design.T @ levels)
    return {"centres": centres, "spreads": spreads, "factors": factors.tolist()}


def write(players, **fitted):
    # A search takes more noise. Others of a level pick a model player's moves less than it does.
    noise = {rung.level: max(2.5 * player.noise, 0.1) for rung, player in players.items()}
    parts = {"factors.json": json.dumps({"noise": noise, **fitted})}
    for rung, player in players.items():
        # Most weights are small, so apart from the low bytes, the high ones are nearly all 0.
        weights = _rounded(player)
        parts[f"{rung.level}.low"] = weights.astype(np.int8).tobytes()
        parts[f"{rung.level}.high"] = ((weights + 128) >> 8).astype(np.int8).tobytes()
    with ZipFile(ladder.PATH, "w") as file:
        for name, data in parts.items():
            file.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)
    ladder.player.cache_clear()
    ladder.factors.cache_clear()


def main():
    players = learn_players(_MOVES)
    write(players)  # The signs of a level are read by one of them.
    crowd = gather(2048)
    print(f"{sum(len(member.games) for member in crowd):,} games by {len(crowd)} bots", flush=True)
    curves = fit_curves({rung: samples(rung, player, crowd) for rung, player in players.items()})
    levels = {"over": fit_levels(crowd, True), "going": fit_levels(crowd, False)}
    write(players, curves=curves, levels=levels)
    print(f"wrote {ladder.PATH}")


if __name__ == "__main__":
    main()
