"""The solver's chances: `python -m benchmarks.chances fit`, or `check`.

`fit` writes src/solver/chance_table.py, and `check` sees whether the chances come true, on other
games. Both play a move on a board, and let `Solver(depth=2)` go on from there with fresh spawns.
"""

import argparse
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, pairwise
from pathlib import Path

import numpy as np

from slide2048 import Board, Game, simulate
from slide2048._util.threads import usable_cores
from slide2048.solver.analysis import next_goal
from slide2048.solver.chances import DEPTH, outlook
from slide2048.solver.engine import Engine, careful_risks, fitted_analysis

from .report import row

TABLE = Path("src/solver/chance_table.py")
PLAYER, GREEDY = Engine(2), Engine(1)
FIT_MOVES = 700  # A fit's trial stops here, and is worth the chance that the fit then gives.
BANDS = 10


def most_points(board):
    return max(board.legal_moves, key=lambda move: board.slide(move)[1])


def cornered(board):
    return next(move for move in (2, 3, 1, 0) if move in board.legal_moves)


def careless(odds, dice):
    def choose(board):
        if dice.random() < odds:
            return dice.choice(board.legal_moves)
        return GREEDY.search().best_move(board)

    return choose


def weak_games(count, dice):
    """Games by each of six weak players, from a random one to one that makes 2048 or 4096."""
    slipping = [careless(odds, dice) for odds in (1, 0.1, 0.02, 0.004)]
    runs = [
        simulate(count, player, seed=dice.getrandbits(64), threads=1)
        for player in (most_points, cornered, *slipping)
    ]
    return [run.game(index) for run in runs for index in range(count)]


def own_games(count, dice):
    games = [Game(dice.getrandbits(64)) for _ in range(count)]
    in_parallel(PLAYER.play, games)
    return games


def in_parallel(function, jobs):
    with ThreadPoolExecutor(usable_cores()) as pool:
        return list(pool.map(function, jobs))


def cases(games, count, dice):
    """A board, a move, a goal and a seed for each trial, as evenly over the bands as they come.

    Games are drawn alike whatever their end, and a trial has fresh spawns, so picking boards from
    near the end does not bias it.
    """
    lengths, drawn, bands = [game.moves for game in games], [], [[] for _ in range(BANDS)]
    for _ in range(12 * count):
        which = dice.randrange(len(games))
        game, length = games[which], lengths[which]
        game.seek(length - dice.randint(1, min(dice.choice((10, 40, 300, length)), length)))
        board, move = game.board, dice.choice(game.board.legal_moves)
        goal = dice.choice((next_goal(board), next_goal(board), 2 * board.max_tile))
        if board.slide(move)[0].max_tile < goal:
            drawn.append((board, move, goal, dice.getrandbits(64)))
    for case, chance in zip(drawn, in_parallel(chance_of, drawn), strict=True):
        bands[band_of(chance)].append(case)
    for game, length in zip(games, lengths, strict=True):
        game.seek(length)
    return [case for band in bands for case in band[: count // BANDS]]


def chance_of(case):
    board, move, goal, _ = case
    return fitted_analysis(board, goal).chances[move]


def band_of(chance):
    return min(int(chance * BANDS), BANDS - 1)


def play_out(case, moves=-1):
    board, move, goal, seed = case
    game = Game(seed, board=board)
    game.move(move)
    PLAYER.play(game, until=goal, max_moves=moves)
    return game.board


def described(board, move, goal):
    """An outlook as numbers: survival, the steps ahead, and the terms of the log-odds."""
    risks = careful_risks(board, DEPTH)
    move = min(risks, key=risks.get) if move is None else move
    found = outlook(board.slide(move)[0], goal, risks[move])
    ahead = [found.ahead[large, small] for large in range(9) for small in range(4)]
    return [found.survives, *ahead, *np.outer(found.traits, found.curve).flat]


def doubled(game):
    """A game that goes on from late in this one with its large tiles doubled.

    Few games get near 65536, and the solver sees large tiles by rank.
    """
    late = game.copy()
    while sum(map(sum, late.board.rows)) > 31_400:
        late.undo()
    tiles = [[tile * 2 if tile >= 512 else tile for tile in line] for line in late.board.rows]
    return Game(game.seed, board=Board(tiles))


def stretches(game):
    """A whole game cut into trials, each with its last board.

    The other trials lean towards boards that went wrong, and alone they overrate the hazards.
    """
    length, boards = game.moves, []
    for move in (*range(0, length, FIT_MOVES), length):
        game.seek(move)
        boards.append(game.board)
    return [((board, None, next_goal(board)), end) for board, end in pairwise(boards)]


def fit(trials, dice):
    own = own_games(trials // 30, dice)
    late = [doubled(game) for game in own if game.board.max_tile == 32768]
    in_parallel(PLAYER.play, late)
    tried = cases(own + late[::2], trials // 2, dice)
    tried += cases(weak_games(trials // 200, dice), trials // 2, dice)
    ends = in_parallel(lambda case: play_out(case, FIT_MOVES), tried)
    for case, end in chain.from_iterable(map(stretches, own)):
        tried.append(case)
        ends.append(end)
    starts = np.array([described(*case[:3]) for case in tried])
    made = np.array([end.max_tile >= case[2] for case, end in zip(tried, ends, strict=True)])
    going = [i for i, end in enumerate(ends) if not end.over and not made[i]]
    later = np.array([described(ends[i], None, tried[i][2]) for i in going])
    hazards, weights = descend(starts, made, going, later)
    TABLE.write_text(
        '"""What `chances.py` knows of the built-in weights. `benchmarks.chances` writes it."""\n'
        "\n# Minus the log of the chance of passing a step, by its `crowding`.\n"
        f"HAZARDS = {rows(hazards.reshape(9, 4), 6)}\n"
        "# The log-odds of losing from a position: for each trait, a weight for each part of the\n"
        f"# curve.\nWEIGHTS = {rows(weights.reshape(-1, 7), 3)}\n",
        "utf-8",
    )


def descend(starts, made, going, later):
    """Maximum likelihood, by Adam. A hazard's log is a term for large tiles plus one for small."""
    spread = np.array([[*np.eye(9)[k], *np.eye(4)[s]] for k in range(9) for s in range(4)])
    prior = np.zeros(13 + starts.shape[1] - 37)
    prior[:13] = [-14, -13, -12, -10.5, -9, -7, -4.5, -2.5, -1.5, -1, 0, 1, 2]
    prior[14] = 2  # The risk's own log-odds.
    fitted, mean, square = prior.copy(), 0, 0

    def predict(terms):
        hazards = np.exp(spread @ fitted[:13])
        fatal = 1 / (1 + np.exp(-terms[:, 37:] @ fitted[13:]))
        return terms[:, 0] * np.exp(-terms[:, 1:37] @ hazards) * (1 - fatal), hazards, fatal

    for share in np.linspace(1, 0, 4000):
        truth = made.astype(float)
        truth[going] = predict(later)[0]
        chance, hazards, fatal = predict(starts)
        surprise = (truth - chance) / (1 - chance + 1e-3)
        by_hazard = (surprise @ starts[:, 1:37] * hazards) @ spread
        slope = -np.concatenate([by_hazard, (surprise * fatal) @ starts[:, 37:]]) + prior - fitted
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        fitted += 0.02 * share * mean / np.sqrt(square + 1e-9)
    return np.exp(spread @ fitted[:13]), fitted[13:]


def rows(table, digits):
    lines = (f"    {tuple(round(float(x), digits) for x in line)},\n" for line in table)
    return f"(\n{''.join(lines)})"


def check(trials, dice):
    for name, games in ("own", own_games(trials // 25, dice)), ("weak", weak_games(100, dice)):
        tried = cases(games, trials, dice)
        ends = in_parallel(play_out, tried)
        made = np.array([end.max_tile >= case[2] for case, end in zip(tried, ends, strict=True)])
        said = np.array(in_parallel(chance_of, tried))
        for band in range(BANDS):
            if (inside := np.array(list(map(band_of, said))) == band).any():
                given, true = 100 * said[inside].mean(), 100 * made[inside].mean()
                label = f"{name}: said {given:.1f}, made {true:.1f}, in {inside.sum():,} trials"
                row(label, abs(given - true), "points", at_most=5)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["fit", "check"])
    parser.add_argument("trials", type=int, nargs="?")
    args = parser.parse_args()
    if args.job == "fit":
        fit(args.trials or 30_000, random.Random(1))
    else:
        check(args.trials or 10_000, random.Random(2))
