"""The stats, replay and review screens."""

import pytest

from slide2048.coach.review import review
from slide2048.save.store.store import Store
from tests.frontends.terminal.boards import ABOUT_TO_END, lost_game, played
from tests.frontends.terminal.player import DOWN, ESCAPE, LEFT, RIGHT, UP

END = "\x1bOF"


@pytest.fixture
def stored():
    """Game 1, stored with an undone move after it, and the letters of its moves."""
    game = played("asdw" * 8)
    letters = "".join("wdsa"[direction] for direction in game.history)[:-1]
    game.undo()
    with Store() as store:
        store.save(game)
    return letters


def test_replay_steps_jumps_and_plays(launch, stored):
    player = launch("replay")
    player.see_game(played(""))
    last = len(stored)
    steps = [(RIGHT * 3, 3), (LEFT, 2), (DOWN, 12), (UP + UP, 0), (END + RIGHT, last)]
    for keys, move in [*steps, ("19\x7f7\r", 17), ("+++ ", last)]:
        player.send(keys)
        player.see(f"Move +{move}/{last}")
        player.see_game(played(stored[:move]))
    player.quit()
    with Store() as store:
        assert [game.moves for game in store.stats().games] == [last]


@pytest.mark.parametrize(("args", "keys"), [(("replay", "1"), ""), ((), "e"), ((), "t\r")])
def test_playing_on_starts_an_assisted_game_and_leaves_the_old_one(launch, stored, args, keys):
    player = launch(*args)
    player.see("Score")
    player.send(keys + "5\rc")
    player.see(r"Moves +5\b", "Assisted best")
    player.send("y")
    player.see("Nothing to redo")
    player.see_game(played(stored[:5]))
    player.send("wasd")
    player.quit()
    with Store() as store:
        assert store.load(1).board == played(stored).board
        assert store.load().moves > 5
        assert store.stats().games[1].assisted


def test_replay_from_game_over_and_back(launch):
    player = launch("--board", ABOUT_TO_END, "--seed", "1")
    player.see("Score")
    player.send("e")
    player.see("That game has no moves")
    player.send("ae")
    player.see("Move +0/1")
    player.see_game(played("", ABOUT_TO_END))
    player.send(ESCAPE)
    player.see("Game over")


def test_stats_list_the_games_and_open_the_chosen_one(launch, stored):
    player = launch("--new")
    player.see("Score")
    player.send("t\r")
    game = played(stored)
    row = rf"\n +1 +{game.score} +{game.board.max_tile} +{game.moves} .*imported"
    player.see(row, "That game has no moves")
    player.send(RIGHT)
    player.see("Kind of game")
    player.send(LEFT + DOWN + "\r")
    player.see("Replay: Game 1")
    player.send("qq")
    player.see(r"Moves +0\b", "Q quit")


def test_one_key_at_game_over_goes_from_mistake_to_mistake(launch):
    game = played("wasd" * 500)
    found = review(game)
    assert game.over
    with Store() as store:
        store.save(game)
    player = launch()
    player.see("Game over")
    for mistake in found.highlights:
        player.send("\r")
        player.see(
            rf"Move {mistake.move}/",
            f"{mistake.played.name.lower()}: .*% .* {mistake.best.name.lower()}: .*%",
        )
    player.send("\x1b[F")  # End.
    player.see(f"Accuracy {found.accuracy:.1f}%", "decided this game")
    player.send("ac")
    player.see(f"Playing on from move {game.moves - 1},")


def test_a_long_review_shows_progress_and_stops_when_left(launch, stored, tmp_path):
    stopped = tmp_path / "stopped"
    endless = f"""
import importlib, time
def review(game, level, *, solver, progress):
    try:
        while True:
            progress(1, 4)
            time.sleep(0.01)
    finally:
        open({str(stopped)!r}, "w").close()
importlib.import_module("slide2048.coach.review").review = review
"""
    player = launch("replay", prelude=endless)
    player.see("Replay")
    player.send("v")
    player.see("Reviewing: 25%")
    player.send(ESCAPE)
    player.see("Replay")
    player.until(stopped.exists)


def test_the_practice_command_sets_drills_on_the_full_screen(launch):
    with Store() as store:
        store.save(lost_game())
    player = launch("practice", "1")
    player.see("Find the better move", "first try +0/0")
    player.send("wasd")
    player.see(r"chance of \d+", r"first try +\d/1")
    player.quit()
    assert b"Right at the first try" in player.output
