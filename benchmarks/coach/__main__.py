"""Whether the coach tells the truth: `python -m benchmarks.coach [PART...] [--size X]`.

`fit` has seen none of these games. Only `hints` varies between runs, as a hint is timed.
"""

import argparse
import random
from collections import Counter
from itertools import islice
from statistics import fmean, stdev

import numpy as np

from slide2048 import Solver, review
from slide2048.coach.hint import Hint
from slide2048.coach.judge import COSTLY

from ..report import row
from .lookahead import SNAKE, TIDY
from .players import GOOD_PLAY, LADDER, play, timed, with_habits
from .trials import JUDGE, after, moves_from, play_out, solver_games, weak_games


def reviews(player, count, dice):
    games = [play(player, dice.getrandbits(64)) for _ in range(count)]
    return games, list(map(review, games))


def chances(size, dice):
    """In each band of ten points, how often the solver makes the goal, by the chance given."""
    # Few boards are in doubt. From fewer games, a band would try the same handful again and again.
    weak, strong = weak_games(round(1500 * size), dice), solver_games(round(240 * size), dice)
    near_the_end = (5, 20, 100, 10**6)
    for name, judge, moves, wanted in (
        ("weak play", JUDGE, moves_from(weak, dice, near_the_end), 600),
        ("weak play, rated at depth 2", Solver(2), moves_from(weak, dice, near_the_end), 400),
        ("weak play, rated by a hint", Solver(), _in_doubt(moves_from(weak, dice, (5, 20))), 100),
        ("the solver's play", JUDGE, moves_from(strong, dice, (20, 300, 10**6)), 300),
    ):
        tries = (150 if judge.depth else 12) * wanted * size
        for band in _bands(judge, islice(moves, round(tries)), round(wanted * size), dice):
            given, made = np.mean(band, 0)
            label = f"{name}: {given:.1%} given, {made:.1%} of {len(band)}"
            row(label, 100 * abs(made - given), "off", at_most=5)


def _bands(judge, moves, wanted, dice):
    bands = [[] for _ in range(10)]
    for board, move in moves:
        found = judge._analysis(board)
        given = found.chances[move]
        if 0 < given < 1 and len(band := bands[int(given * 10)]) < wanted:
            band.append(
                (given, play_out(after(board, move, dice), found.goal).max_tile >= found.goal)
            )
        if all(len(band) == wanted for band in bands):
            break
    return filter(None, bands)


def _in_doubt(moves):
    """A hint takes too long to be spent on moves that are plainly safe or plainly lost."""
    solver = Solver(4)
    return ((board, move) for board, move in moves if 0.1 < solver.chances(board)[move] < 0.9)


def hints(size, dice):
    """How often the review finds fault with the game's own hint."""
    games, solver = (
        weak_games(round(60 * size), dice) + solver_games(round(60 * size), dice),
        Solver(),
    )
    positions = islice(moves_from(games, dice, (100, 10**6)), round(2000 * size))
    found = [review(after(board, Hint.of(solver, board).best, dice)) for board, _ in positions]
    costly = fmean(each.losses[0] >= COSTLY for each in found)
    graded = fmean(each.ratings[0].grade in ("mistake", "blunder") for each in found)
    row(f"hints that are costly, of {len(found)}", 100 * costly, "%", at_most=1)
    row("hints graded a mistake or a blunder", 100 * graded, "%", at_most=1)


def ladder(size, dice):
    """Accuracy against mean score, and the verdicts on bots that were given no habit."""
    points, count = [], round(15 * size)
    for name, player in LADDER.items():
        games, found = reviews(player, count, dice)
        games += [play(player, dice.getrandbits(64)) for _ in range(2 * count)]
        score, figures = fmean(game.score for game in games), [each.accuracy for each in found]
        points.append((np.log2(score), fmean(figures)))
        top = max(game.board.max_tile for game in games)
        row(f"{name}: {score:,.0f} points, up to {top}", fmean(figures), f"± {stdev(figures):.1f}")
        row("  games lost by play", 100 * fmean(each.decided_by == "play" for each in found), "%")
        habits_row(found, None)
    doublings, accuracies = np.transpose(points)
    ranks = np.argsort(np.argsort([doublings, accuracies]))
    row(f"rank correlation, {count} reviews a bot", np.corrcoef(ranks)[0, 1], "", at_least=0.95)
    for name, part in {
        "all": np.s_[:],
        "the weaker half": np.s_[:5],
        "the rest": np.s_[5:],
    }.items():
        slope = np.polyfit(doublings[part], accuracies[part], 1)[0]
        row(f"accuracy for each doubling of score, {name}", slope, "points", at_least=4)


def habits(size, dice):
    """Whether a habit is named for the bot that has it, and not for the others."""
    count = round(20 * size)
    for style, tables in {"tidy": TIDY, "snake": SNAKE}.items():
        for habit, player in with_habits(tables).items():
            found = reviews(player, count, dice)[1]
            named = fmean(habit in each.habits for each in found)
            row(f"{style} with {habit}: named, of {count} games", 100 * named, "%", at_least=80)
            habits_row(found, habit)
    print("quick but careful on a nearly full board")
    habits_row(reviews(timed(LADDER[GOOD_PLAY[0]], rushes=1, careless=False), count, dice)[1], None)


def habits_row(found, given):
    others = Counter(habit for each in found for habit in each.habits if habit != given)
    habit, games = others.most_common(1)[0] if others else ("none", 0)
    row(f"  most named without being given: {habit}", 100 * games / len(found), "%", at_most=20)


PARTS = {part.__name__: part for part in (chances, hints, ladder, habits)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--size", type=float, default=1, help="play this many times the games")
    args = parser.parse_args()
    for name in args.parts or PARTS:
        PARTS[name](args.size, random.Random(f"check the {name}"))


if __name__ == "__main__":
    main()
