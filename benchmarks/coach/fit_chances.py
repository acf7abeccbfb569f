"""Measures the tables behind `Solver.chances`."""

from itertools import islice, pairwise, product

import numpy as np

from slide2048 import Board, Game, Solver
from slide2048.solver.chances import KNOTS, STEP, crowding, log_odds, strays, tile_sum

from .trials import JUDGE, after, boards_of, moves_from, play_out

# Nearly all games end in a few crowded stretches, so those are played again: this many times, by
# their number of large tiles.
REPLAYS = {4: 1, 5: 4, 6: 16}
STRETCH = 233  # The moves that make a 512.
MERGES = 60  # And those that it may take to merge it with the rest.
TRIAL = 4000  # Moves. By then even a stray large tile has been put right, or has lost the game.
WHOLE_GAME = 10**6


def hazards(games, dice):
    """For each `crowding`, minus the log of the share of such steps that the solver passes."""
    entered, lost = np.zeros((2, 9, 4))

    def count(start, end):
        steps = range(tile_sum(start) // STEP, tile_sum(end) // STEP + 1)
        for step in steps if end.over else steps[:-1]:
            entered[crowding(step)] += 1
        # A game may be lost a little after a crowded stretch, in the merges that should end it.
        # That is charged to the stretch, or the same step would look deadly in an opening too.
        fatal = max(steps[-8:], key=lambda step: (crowding(step)[0], step))
        lost[crowding(fatal)] += end.over

    def replay(board, moves):
        count(board, play_out(Game(dice.getrandbits(64), board=board), moves=moves))

    for game in games:
        boards = boards_of(game)
        count(boards[0], game.board)
        for old, new in pairwise(boards):
            step = tile_sum(new) // STEP
            large, small = crowding(step)
            if small == 0 and step > tile_sum(old) // STEP:
                for _ in range(REPLAYS.get(large, 0)):
                    replay(new, STRETCH + MERGES)
                # Few games get near 65536. The solver sees large tiles by rank, so doubling them
                # gives a fair start for the last 1024.
                if large == 6 and new.max_tile == 16384:
                    doubled = [[t * 2 if t >= 512 else t for t in row] for row in new.rows]
                    for _ in range(2):
                        replay(Board(doubled), 2 * STRETCH + MERGES)
    table = -np.log(1 - lost / (entered + 1))
    for large in range(1, 9):  # What was never reached is taken as twice as hard as the last.
        table[large] = np.where(entered[large] > 0, table[large], 2 * table[large - 1])
    return table


def curves(sources, table, dice):
    """For each `Outlook.kind`, the log-odds of losing from the present position, at each knot;
    and by its first part, what each number of `strays` adds.

    `sources` has games and how many trials to take from them. `table` must be in force.
    """
    rows, shares = [], []
    for games, count in sources:
        for found, move in islice(_risky(games, dice), count):
            if (game := after(found.board, move, dice)).over:
                continue  # That part of a risk is known exactly.
            end = play_out(game, found.goal, TRIAL)
            steps = range(tile_sum(end) // STEP + 1, found.goal // STEP + 1)
            rest = 0 if end.over else np.exp(-sum(table[crowding(step)] for step in steps))
            chance = 1 if end.max_tile >= found.goal else rest
            later = found.outlook.split(move, found.risks[move])[1]
            astray = strays(found.board.slide(move)[0])
            rows.append(_features(*found.outlook.kind, log_odds(later), astray))
            shares.append(1 - chance / found.outlook.ceiling)
    weights = _regress(np.array(rows), np.array(shares))
    found = np.zeros((4, 2, 2, len(KNOTS)))
    for kind in product(range(4), range(2), range(2)):
        found[kind] = [_features(*kind, x) @ [1, *weights] for x in KNOTS]
    rise = 0.2 * np.array(KNOTS)  # A riskier move must never get a better chance.
    by_strays = np.array(
        [[_features(crowd, 0, 0, 0, n) @ [1, *weights] for n in range(3)] for crowd in range(4)]
    )
    return np.maximum.accumulate(found - rise, axis=-1) + rise, by_strays - by_strays[:, :1]


def shifts(sources, dice):
    """By depth and large tiles, the log-odds to add so that a chance is on average the judge's.

    The other tables must be in force, and no shifts.
    """
    solvers, shares = [Solver(depth) for depth in range(1, 7)], [[] for _ in range(4)]
    for games, count in sources:
        for found, move in islice(_risky(games, dice), 20 * count):
            ceiling, (crowd, *_) = found.outlook.ceiling, found.outlook.kind
            # Picking by the judge's chance alone would pick its errors too.
            rough = [solver.chances(found.board)[move] / ceiling for solver in solvers[1:4]]
            if 0.1 < np.mean(rough) < 0.9 and len(shares[crowd]) < count:
                shares[crowd].append(
                    [each.chances(found.board)[move] / ceiling for each in solvers]
                )
    tried, table = np.linspace(-2, 2, 401), np.zeros((len(solvers), 4))
    for crowd, rows in enumerate(shares):
        for depth, share in enumerate(np.transpose(rows)):
            means = (share / (share + np.outer(np.exp(tried), 1 - share))).mean(1)
            table[depth, crowd] = tried[abs(means - np.mean(rows, 0)[JUDGE.depth - 1]).argmin()]
    return table


def _risky(games, dice):
    """Moves to try. Most are safe and teach little, so most of the safe ones are passed over."""
    for board, move in moves_from(games, dice, (10, 40, 200, WHOLE_GAME)):
        found = JUDGE._analysis(board)
        risk = found.outlook.split(move, found.risks[move])[1]
        telling = risk < 1 and move not in found.making_goal and found.outlook.ceiling > 0.2
        if telling and dice.random() < max(0.05, 3 * risk):
            yield found, move


def _features(crowd, at_hand, cramped, x, astray=0):
    """The log-odds itself; then one bend for all boards, and a shift and a tilt for each kind.

    Last come the shifts for strays, and a second bend for boards with many large tiles.
    """
    inside = np.clip(x, KNOTS[0], KNOTS[-1])
    bend = np.maximum(0, 1 - abs(inside - np.array(KNOTS)) / (KNOTS[1] - KNOTS[0]))
    by_crowd = [1, crowd >= 1, crowd >= 2, crowd >= 3]
    kind = np.array([*by_crowd, *np.outer([at_hand, cramped], [1, crowd / 2]).flat])
    disorder = np.outer([astray >= 1, astray >= 2], by_crowd).flat
    return np.concatenate([[x], bend, kind, kind * inside / 2, disorder, bend * (crowd >= 2)])


def _regress(rows, shares):
    """Logistic regression by Newton's method. The first column has a fixed weight of 1."""
    offset, rows = rows[:, 0], rows[:, 1:]
    weights, ridge = np.zeros(rows.shape[1]), 2 * np.eye(rows.shape[1])
    for _ in range(60):
        p = 1 / (1 + np.exp(-offset - rows @ weights))
        slope = rows.T @ (shares - p) - ridge @ weights
        weights += 0.5 * np.linalg.solve(rows.T * (p * (1 - p)) @ rows + ridge, slope)
    return weights
