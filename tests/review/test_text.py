"""The chart and the sentences."""

from hypothesis import given
from hypothesis import strategies as st

from slide2048 import Habit, review
from slide2048.frontends.review_text import BLOCKS, HABITS, chart, report, verdict
from tests.review.games import Judge, random_game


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


def test_the_axis_marks_the_mistakes_that_are_shown():
    game = random_game(1, 6)
    found = review(game, solver=Judge(game, [0.3, 0, 0.2, 0.5, 0, 0.4]))
    text = "\n".join(report(game, found, BLOCKS))
    assert "+3--1-2 move 6\n" in text
    assert "Move 3:" not in text
    assert text.endswith("No habit stands out in this game.")


def test_a_faultless_game_is_told_so():
    game = random_game(1, 1)
    first, last = report(game, review(game, solver=Judge(game, [0])), None)
    assert first.startswith("Unfinished after 1 move.")
    assert "Accuracy 100.0%" in first
    assert last == "No move was costly."
