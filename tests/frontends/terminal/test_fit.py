"""Every screen fits 80x24 in every language. To include another, add a line to TOUR."""

import pkgutil
from importlib import import_module

import bidi
import pytest

from slide2048 import Direction, Game
from slide2048.coach.coach import Hint
from slide2048.coach.level import Level
from slide2048.frontends import i18n, settings
from slide2048.frontends.bot_thread import WatchedBot
from slide2048.frontends.i18n.text_width import width
from slide2048.frontends.terminal import screens
from slide2048.frontends.terminal.render.bidi_frame import SEPARATOR, reverse_for_terminal
from slide2048.frontends.terminal.screens.board import BoardScreen
from slide2048.frontends.terminal.screens.page import PageScreen
from slide2048.frontends.terminal.screens.playback import PlaybackScreen
from slide2048.frontends.terminal.screens.screen import Screen
from slide2048.frontends.terminal.screens.watch import WatchScreen
from slide2048.session import Session
from slide2048.session.coaching import Coaching
from tests.frontends.terminal.boards import (
    ABOUT_TO_END,
    ABOUT_TO_WIN,
    MIDDLE,
    WINS_AND_ENDS,
    lost_game,
    lost_review,
    played,
)
from tests.frontends.terminal.sitting import Sitting, rows_of

UNDER_WAY = "a s d w " * 6
TOUR = {
    "game": (None, UNDER_WAY),
    "new game?": (None, UNDER_WAY + "r"),
    "assist?": (None, UNDER_WAY + "u"),
    "messages": (None, "u y e v m m"),
    "hint": (MIDDLE, "i"),
    "autoplay": (MIDDLE, "p + + + + + p"),
    "win": (ABOUT_TO_WIN, "a"),
    "end": (ABOUT_TO_END, "a"),
    "win and end": (WINS_AND_ENDS, "a"),
    "help": (None, "? " + "page-down " * 4),
    "settings": (None, "o down down down down ?"),
    "stats": (None, UNDER_WAY + "t right right right ? q delete y enter"),
    "other stats": (ABOUT_TO_WIN, "a t c t right"),
    "replay": (None, UNDER_WAY + "e right end 1 2 enter space ? q c"),
    "review": ("lost", "v " + "down " * 11 + "left " * 12 + "?"),
    "practice": ("lost", "v g enter ? q c ? q i q " + "a s d w enter " * 4 + "d w a s enter " * 4),
    "due": ("lost", "v q r g"),
    "comparison": ("lost", "v b b b"),
    "lesson": ("lost", "v end enter down down down up up enter b enter a s d w enter"),
    "explore": ("lost", "v x ? q a tab 4 u s u d u w enter + + - delete left enter"),
    "watch": ("bot", "space left ?"),
}
"""For each stop: the board to start from, and keys. Every frame on the way is checked."""


def frames(monkeypatch, board, keys):
    """The top screen and what it draws, before the keys and after each."""
    # The widest hint: every direction, and every kind of verdict.
    values = {Direction(n % 4): v for n, v in enumerate((1, 0.997, 0.5, 0.001), 2)}
    advice = Hint(Direction.DOWN, 131072, values, True, False, Level(120_000, "moves"))
    monkeypatch.setattr(Coaching, "hint", lambda *args: advice)
    monkeypatch.setattr(Coaching, "review", lambda *args: lost_review())
    game = lost_game() if board == "lost" else played("", None if board == "bot" else board)
    with Session(game) as session:
        sitting = Sitting(session)
        if board == "bot":
            bot = WatchedBot("tests.simulation.policies:first_legal", batched=False)
            sitting.stack.push(WatchScreen(sitting.stack, bot, Game(2**64 - 1), Game))
        for key in ("", *keys.split()):
            yield sitting.press(key).stack.top, sitting.draw()
            if key in ("i", "v"):
                yield sitting.settle().stack.top, sitting.draw()


def collisions(canvas):
    """Words that something was drawn over."""
    words = {}
    for y, x, text, _ in canvas.runs:
        places = [(y, column) for column in range(x, x + width(text))]
        yield from {words[place] for place in places if place in words}
        if any(map(str.isalpha, text)):
            words.update(dict.fromkeys(places, text))


@pytest.mark.parametrize("code", i18n.available())
@pytest.mark.parametrize("stop", TOUR)
def test_nothing_is_cut_short_or_drawn_over(monkeypatch, stop, code):
    settings.apply("language", code)
    for _, canvas in frames(monkeypatch, *TOUR[stop]):
        assert canvas.clipped == canvas.left_out == []
        assert list(collisions(canvas)) == []


@pytest.mark.parametrize("code", ["ar", "he"])
@pytest.mark.parametrize("stop", ["hint", "help", "settings", "other stats", "replay"])
def test_a_terminal_that_reorders_shows_what_any_other_does(monkeypatch, stop, code):
    settings.apply("language", code)
    for _, canvas in frames(monkeypatch, *TOUR[stop]):
        meant, canvas.runs = rows_of(canvas), reverse_for_terminal(canvas.runs, canvas.width)
        shown = [
            bidi.get_display(row, base_dir="L").replace(SEPARATOR, " ") for row in rows_of(canvas)
        ]
        assert shown == meant


@pytest.mark.parametrize("code", i18n.available())
def test_the_highest_scores_fit(monkeypatch, code):
    settings.apply("language", code)
    monkeypatch.setattr(Session, "best_assisted", 3_932_100)
    assert [canvas.clipped for _, canvas in frames(monkeypatch, MIDDLE, "a")] == [[], []]


def test_the_check_notices_a_wordy_language(monkeypatch):
    monkeypatch.setattr("slide2048.frontends.terminal.screens.play._", lambda text: text * 9)
    assert all(canvas.clipped for _, canvas in frames(monkeypatch, None, "a"))


def test_the_tour_takes_in_every_screen(monkeypatch):
    for module in pkgutil.iter_modules(screens.__path__):
        import_module(f"{screens.__name__}.{module.name}")

    def kinds(kind):
        return {kind}.union(*map(kinds, kind.__subclasses__()))

    seen = {type(top) for stop in TOUR.values() for top, _ in frames(monkeypatch, *stop)}
    assert seen == kinds(Screen) - {Screen, PageScreen, BoardScreen, PlaybackScreen}
