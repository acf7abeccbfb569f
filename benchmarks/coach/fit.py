"""Fits the coach to the built-in weights: `python -m benchmarks.coach.fit [PART...]`.

Run it whenever they or the search change. It rewrites two modules of the source. Its seeds
are not those of `python -m benchmarks.coach`, which checks the result.
"""

import argparse
import random
from pathlib import Path

from slide2048.solver import chances

from . import fit_chances, fit_norms
from .trials import solver_games, weak_games

SOURCE = Path(__file__).parents[2] / "src"
WRITTEN = "`python -m benchmarks.coach.fit` writes it."


def literal(table, digits, indent=""):
    """An array as nested tuples, with a row to a line."""
    if table.ndim == 1:
        return repr(tuple(round(float(each), digits) + 0.0 for each in table))
    inner = indent + "    "
    return "".join(
        ["(\n", *(f"{inner}{literal(row, digits, inner)},\n" for row in table), indent, ")"]
    )


def chance_table(size):
    dice = random.Random("fit the chances")
    strong, weak = solver_games(round(300 * size), dice), weak_games(round(1000 * size), dice)
    chances.SHIFTS = ((0, 0, 0, 0),)
    chances.HAZARDS = hazards = fit_chances.hazards(strong, dice)
    sources = (weak, round(20000 * size)), (strong, round(5000 * size))
    chances.CURVES, chances.STRAYS = curves, strays = fit_chances.curves(sources, hazards, dice)
    shifts = fit_chances.shifts(((weak, round(120 * size)), (strong, round(120 * size))), dice)
    (SOURCE / "solver" / "chance_table.py").write_text(
        f'''"""What `chances.py` knows of the built-in weights. {WRITTEN}"""

# Minus the log of the chance of passing a step, by its `crowding`.
HAZARDS = {literal(hazards, 5)}
# The log-odds of losing from the present position at each of the KNOTS, by `Outlook.kind`.
CURVES = {literal(curves, 2)}
# What to add to those log-odds, by the first part of the kind and the `strays` that a move leaves.
STRAYS = {literal(strays, 2)}
# What else to add, by the depth of the search, from 1, and the first part of the kind.
SHIFTS = {literal(shifts, 2)}
'''
    )


def norms(size):
    good_play, accuracies = fit_norms.measure(size, random.Random("fit the norms"))
    rates = "".join(f'    "{sign}": {rate:.4f},\n' for sign, rate in good_play.items())
    (SOURCE / "coach" / "norms.py").write_text(
        f'''"""How players fare before the usual judge. {WRITTEN}"""

# How often good play gives in, on the boards that offer each sign of a habit.
GOOD_PLAY = {{
{rates}}}
# Shares lost, from a key-masher's down, and the accuracy that goes with each.
ACCURACIES = {literal(accuracies, 4)}
'''
    )


PARTS = {"chances": chance_table, "norms": norms}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=" or ".join(PARTS))
    parser.add_argument("--size", type=float, default=1, help="play this many times the games")
    args = parser.parse_args()
    for name in args.parts or PARTS:
        PARTS[name](args.size)


if __name__ == "__main__":
    main()
