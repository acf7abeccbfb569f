"""The chart and the sentences."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slide2048 import Habit, review
from slide2048.frontends.wording.hint import percent
from slide2048.frontends.wording.review import BLOCKS, HABITS, chart, report, verdict
from tests.coach.games import Judge, random_game


def test_bars_are_in_proportion_to_the_lowest_of_their_span():
    assert chart([n / 8 for n in range(8, 0, -1)], 22, 1) == ["█▇▆▅▄▃▂▁"]
    assert chart([n / 8 for n in (8, 8, 6, 2, 1, 1)], 3, 1) == ["█▂▁"]
    assert chart([1, 0.75, 0.5, 0], 4, 2) == ["█▄  ", "███▁"]


@given(st.lists(st.floats(0, 1), min_size=1), st.integers(1, 30), st.integers(1, 5))
def test_a_chart_fills_its_room_and_has_no_gap(values, width, height):
    rows = chart(values, width, height)
    assert [len(row) for row in rows] == [min(width, len(values))] * height
    assert set(rows[-1]) <= set(BLOCKS)


def test_every_habit_has_short_sentences():
    sentences = [*(HABITS[habit] for habit in Habit), *map(verdict, [*Habit, None])]
    assert len(set(sentences)) == 11
    assert all(len(sentence) <= 78 for sentence in sentences)
    assert "a mistake on a nearly full board" in HABITS[Habit.CROWDED_BOARD]


def test_the_turning_point_comes_first_and_then_what_was_survived():
    game = random_game(7)
    losses = [0] * game.moves
    losses[9], losses[19], losses[-1] = 0.995, 0.997, 0.9999
    text = "\n".join(report(game, review(game, solver=Judge(game, losses, 40_000)), BLOCKS))
    assert re.findall(r"^(\d\. .*)\nMove (\d+):", text, re.MULTILINE) == [
        ("1. The turning point", str(game.moves)),
        ("2. You got away with this", "20"),
        ("3. You got away with this", "10"),
    ]
    assert re.search(r"\+-+3-+2-+1 move", text)
    assert "Play decided this game" in text


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(1, "100%"), (0.99999, "99.9%"), (0.994, "99.4%"), (0.704, "70%"), (1e-9, "0.1%"), (0, "0%")],
)
def test_only_a_certainty_reads_as_one(chance, shown):
    assert percent(chance) == shown


def test_a_faultless_game_is_told_so():
    game = random_game(1, 1)
    first, last = report(game, review(game, solver=Judge(game, [0])), None)
    assert first.startswith("Unfinished after 1 move.")
    assert "Accuracy 100.0%" in first
    assert last == "No move put the game at risk."
