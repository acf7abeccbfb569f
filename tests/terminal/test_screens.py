"""Every screen, without a terminal."""

from importlib import import_module
from queue import SimpleQueue

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slide2048 import Direction, InputError
from slide2048.frontends.terminal.canvas import Canvas
from slide2048.frontends.terminal.palette import palette_for
from slide2048.frontends.terminal.screens import cards
from slide2048.frontends.terminal.screens.game import GameScreen
from slide2048.session import Hint, Session
from tests.terminal.boards import ABOUT_TO_END, ABOUT_TO_WIN, MIDDLE, played

KEYS = [*"wasduyrncetm?+-07ipv", "enter", "escape", "space", "end", "page-up", "backspace"]
STEP = st.tuples(st.sampled_from(KEYS), st.integers(6, 45), st.integers(27, 130))


@settings(max_examples=60)
@given(
    board=st.sampled_from([MIDDLE, ABOUT_TO_WIN, ABOUT_TO_END]),
    colours=st.sampled_from([256, 16, 8, 0]),
    unicode=st.booleans(),
    steps=st.lists(STEP, min_size=10, max_size=30),
)
def test_any_keys_at_any_size_draw_inside_the_window(board, colours, unicode, steps):
    screen = GameScreen(Session(played("a", board), save=False))
    for tick, (key, height, width) in enumerate(steps):
        screen = screen.press(key, tick)
        canvas = Canvas(height, width, palette_for(colours), unicode=unicode)
        screen.advance(tick)
        screen.draw(canvas, tick + height / 200)
        for y, x, text, style in canvas.runs:
            assert 0 <= y < height
            assert 0 <= x <= width - len(text)
            assert max(style.fg, style.bg) < colours
            # Nothing should have needed the stand-in for a character that ASCII lacks.
            assert unicode or "?" not in text or text.strip() == "?" or "game?" in text
    screen.press("escape", 99)


def test_a_notice_outlasts_a_burst_of_keys_but_not_the_game():
    screen = GameScreen(Session(played(""), save=False), "Mind this.")

    def shown_after(key, now):
        canvas = Canvas(24, 80, palette_for(256), unicode=True)
        screen.press(key, now)
        screen.advance(now)
        screen.draw(canvas, now)
        return any("Mind this." in text for _, _, text, _ in canvas.runs)

    presses = (("a", 0), ("s", 0.1), ("d", 1), ("x", 60), ("a", 61))
    assert [shown_after(*press) for press in presses] == [True, True, True, True, False]


def test_a_hint_says_what_each_other_move_gives_up():
    values = {Direction.DOWN: 1000.0, Direction.LEFT: 999.9, Direction.UP: 500.0}
    card = cards.hint(Hint(Direction.DOWN, values))
    assert card.rows == [
        ("↓ down  ━━━━━━", "best"),
        ("← left  ━━━━━━", "as good"),
        ("↑ up    ━━━", "-50.0%"),
    ]
    assert card.brief[0] == "Hint: down (left as good, up -50.0%)"


@pytest.mark.parametrize("keys", ["v", "ev", "tv"])
def test_every_way_to_the_review_uses_the_players_weights(monkeypatch, keys):
    import_module("slide2048.coach.review")  # Or it would keep the stand-in for good.
    asked = SimpleQueue()

    def solver(depth, *, weights=None):
        asked.put(weights)
        if depth is not None:
            raise InputError("no need to go on")

    monkeypatch.setattr("slide2048.solver.Solver", solver)
    screen = GameScreen(Session(played("as"), save=False, weights="mine"))
    assert asked.get_nowait() == "mine"  # The session checks them as it begins.
    for key in keys:
        screen = screen.press(key, 0)
    assert asked.get(timeout=60) == "mine"
