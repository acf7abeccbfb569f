"""Hints and autoplay."""

import re

from slide2048.session import Session
from tests.frontends.terminal.boards import ABOUT_TO_END, MIDDLE, played

ONLY_DOWN = "2 4 8 16/4 8 16 32/8 16 32 64/0 0 0 0"
MUST_WIN = "1024 1024 8 8/16 32 64 128/2 4 8 16/16 32 64 128"


def moves_shown(player):
    found = re.search(r"Moves +([\d,]+)", player.text)
    return int(found[1].replace(",", "")) if found else 0


def test_a_hint_compares_the_moves_and_makes_the_game_assisted(launch):
    player = launch("--seed", "1")
    player.see("Best")
    player.send("i")
    player.see(r"Hint: \w+", r"(?s)Chance of \d+(.*\d%){4}", "Assisted best")
    player.send("as")
    player.see_no("Hint:")


def test_a_hint_is_for_the_board_on_show(launch):
    player = launch("--board", ONLY_DOWN)
    player.see("Score")
    player.send("i")
    player.see("Hint: down", "▼")
    player.see("↓ down .*%")
    assert player.text.count("%") == 1


def test_a_solver_that_fails_is_reported_and_play_goes_on(launch):
    broken = """
from slide2048.session import Session
Session.solver = lambda *args: open("no such weights")
"""
    player = launch("--board", MIDDLE, "--seed", "1", prelude=broken)
    player.see("Score")
    player.send("p")
    player.see("That did not work")
    player.send("a")
    player.see_game(played("a", MIDDLE))


def test_autoplay_starts_changes_speed_and_stops(launch):
    player = launch("--seed", "1")
    player.see("Score")
    player.send("p-")
    player.see("Autoplay", " 2 moves/s")
    player.send("+++++")
    player.see("200 moves/s")
    player.until(lambda: moves_shown(player) >= 60)
    player.send("pm")
    player.see("Animation is off")
    player.quit()
    with Session() as session:
        assert session.assisted
        assert session.game.moves >= 60


def test_autoplay_waits_at_the_win_banner_and_then_goes_on(launch):
    player = launch("--board", MUST_WIN)
    player.see("Score")
    player.send("p++++++")
    player.see("You win!", r"Moves +1\b")
    player.send("\r")
    player.until(lambda: moves_shown(player) > 1)


def test_autoplay_ends_with_the_game(launch):
    player = launch("--board", ABOUT_TO_END, "--seed", "1")
    player.see("Score")
    player.send("p++++++")
    player.see("Game over")
    player.send("u")
    player.see_no("Game over")
