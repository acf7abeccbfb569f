"""Whether the coach tells the truth: `python -m benchmarks.coach [BOT...] [--size X]`.

None of these bots had a part in what it learned. Every run gives the same figures.
"""

import argparse
import random
from statistics import fmean

from slide2048 import Game, review
from slide2048.coach.coach import Coach
from slide2048.coach.estimate import level_of
from slide2048.coach.level import given_level
from slide2048.coach.rating import moves_of

from ..report import row
from .bots import BOTS, play, real_chance

_GAMES = 400  # But half as many by a bot that looks three moves ahead.
_SAMPLES = 5000  # Moves whose chance is set beside the outcome.
_FEWEST = 30  # A band with moves from fewer games shows only their luck.
_REVIEWED = 12_000  # Moves, or as many more as make `_FEWEST_REVIEWS` games.
_FEWEST_REVIEWS = 8
_ACCUSATIONS = 150


def bands(coach, games, count, dice):
    """In each band of ten points, the chance that was given, and how often the goal was made."""
    found, stride = [[] for _ in range(10)], max(1, sum(game.moves for game in games) // count)
    for game in games:
        for board, played in moves_of(game)[dice.randrange(stride) :: stride]:
            rating = coach.rate(board, played)
            made = game.board.max_tile >= rating.goal
            found[min(int(10 * rating.after), 9)].append((rating.after, made, game.seed))
    gaps = []
    for given, made, seeds in (zip(*band, strict=True) for band in found if band):
        enough = len(set(seeds)) >= _FEWEST
        note = f"{len(given)} moves of {len(set(seeds))} games{'' if enough else ', too few'}"
        print(f"    {fmean(given):4.0%} given, {fmean(made):4.0%} made: {note}")
        gaps += [abs(fmean(given) - fmean(made))] * enough
    row(f"  widest gap in {len(gaps)} bands", 100 * max(gaps, default=0), "points", at_most=10)


def costs(bot, name, ratings, tries):
    """What accused moves were said to cost, and what they cost the bot in play-outs."""
    real = [
        real_chance(bot, rating.board, rating.best, rating.goal, 1000 * number, tries)
        - real_chance(bot, rating.board, rating.played, rating.goal, 1000 * number, tries)
        for number, rating in enumerate(ratings)
    ]
    said = fmean(rating.loss for rating in ratings)
    label = f"  {len(real)} {name}: {100 * said:.1f} points said, {100 * fmean(real):.1f} real"
    row(label, 100 * fmean(real) / said, "%", at_least=50)


def reviews(bot, coach, games, dice):
    """What the reviews and hints of whole games say."""
    found = [review(game, coach.level) for game in games]
    row(f"  accuracy, in {len(found)} reviews", fmean(each.accuracy for each in found), "")
    turns = [(each.turning_point, len(each.ratings)) for each in found if each.turning_point]
    early = fmean(turn.move <= moves - 5 for turn, moves in turns)
    row(f"  turning points before the last five moves, of {len(turns)}", 100 * early, "%", 50)
    ratings = [rating for each in found for rating in each.ratings]
    safe = fmean(coach.hint(rating.board).safe for rating in dice.choices(ratings, k=400))
    row("  hints that call every move safe, of 400", 100 * safe, "%", at_most=50)

    tries = 3 if bot.depth >= 3 else 20
    accused = [rating for rating in ratings if rating.accused]
    costs(bot, "accused moves", dice.sample(accused, min(_ACCUSATIONS, len(accused))), tries)
    worst = [each.ratings[mistake.move - 1] for each in found for mistake in each.mistakes[:1]]
    costs(bot, "games' worst moves", worst, 2 * tries)


def judge(name, size):
    """All the criteria, on one bot."""
    bot, dice = BOTS[name], random.Random(name)
    games = [play(bot, seed) for seed in range(round(size * _GAMES / (1 + (bot.depth >= 3))))]
    coach = Coach(given_level(round(fmean(game.score for game in games))))
    largest = max(game.board.max_tile for game in games)
    print(f"{name}: {len(games)} games, level {coach.level.score:,}, up to {largest}")
    bands(coach, games, round(size * _SAMPLES), dice)
    near = fmean(0.5 <= level_of(game).score / coach.level.score <= 2 for game in games)
    row("  level from one game within a factor of two", 100 * near, "%", at_least=80)
    count = max(_REVIEWED / fmean(game.moves for game in games), _FEWEST_REVIEWS)
    reviews(bot, coach, games[: round(size * count)], dice)


def followers(size):
    """Games that follow the hints of one level, reviewed at the level that their moves show."""
    for level in 1_000, 4_000, 15_000, 60_000:
        coach, found, scores = Coach(given_level(level)), [], []
        for seed in range(max(1, round(2 * size))):
            game = Game(seed)
            while not game.over:
                game.move(coach.hint(game.board).best)
            found += review(game).ratings
            scores.append(game.score)
        label = f"hints at {level:,}: score {fmean(scores):,.0f}; accused, of {len(found):,}"
        row(label, sum(rating.accused for rating in found), "", at_most=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", metavar="BOT", help="; ".join([*BOTS, "hints"]))
    parser.add_argument("--size", type=float, default=1, help="play this many times the games")
    args = parser.parse_args()
    for name in args.bots or [*BOTS, "hints"]:
        if name == "hints":
            followers(args.size)
        else:
            judge(name, args.size)


if __name__ == "__main__":
    main()
