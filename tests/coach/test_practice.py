"""Practice: the order of drills, their schedule, and the command."""

import time

import pytest

from slide2048 import Board, Direction, Game
from slide2048.save import StoreError, dumps
from slide2048.save.store.reviews import Drill, Notebook, ReviewSummary
from slide2048.session import Session
from tests.coach.games import random_game
from tests.frontends.cli.program import run
from tests.save.playing import stats

UP, RIGHT, DOWN, LEFT = Direction
DAY = 24 * 3600
# Moving right ends the game on both.
FIRST = Board.parse("8 16 32 64/16 32 64 128/8 16 32 256/64 128 512 0")
SECOND = Board.parse("64 16 32 64/16 32 64 128/8 16 32 256/64 128 512 0")


@pytest.fixture
def session():
    with Session(Game(1)) as session:
        drills = (
            Drill(1, 1, FIRST, RIGHT, DOWN, 0.9, None),
            Drill(1, 2, SECOND, RIGHT, DOWN, 0.5, None),
        )
        session.notebook().add_review(ReviewSummary(1, 2, 50, {}, 0, 20_000), drills)
        yield session


def tries(practice, *moves):
    """The board of each drill that comes up as `moves` are tried."""
    boards = []
    for move in moves:
        boards.append(practice.answer(move).drill.board)
        practice.advance()
    return boards


def test_a_missed_drill_comes_back_in_this_sitting_and_in_the_next(session):
    practice = session.coaching().practice()
    assert tries(practice, RIGHT, DOWN, RIGHT, DOWN) == [FIRST, SECOND, FIRST, FIRST]
    assert (practice.drill, practice.left, practice.score) == (None, 0, (1, 2))
    again = session.coaching().practice()
    assert (again.total, again.drill.board, again.drill.tried) == (1, FIRST, 1)


def test_each_right_answer_in_a_row_earns_a_longer_rest(session, monkeypatch):
    now, rests = int(time.time()), []
    monkeypatch.setattr(time, "time", lambda: now)
    for move in (DOWN, DOWN, DOWN, RIGHT, DOWN):
        tries(session.coaching().practice(), move, move)
        rests.append(session.notebook().drills()[0].due - now)
        now += rests[-1]
    assert rests == [DAY, 3 * DAY, 7 * DAY, 0, DAY]


def test_a_move_that_is_not_legal_or_comes_second_counts_for_nothing(session):
    practice = session.coaching().practice()
    assert (practice.answer(LEFT), practice.score) == (None, (0, 0))
    wrong = practice.answer(RIGHT)
    assert (wrong.right, wrong.rating.best, wrong.rating.chances[RIGHT]) == (False, DOWN, 0)
    assert practice.answer(DOWN) is wrong


def test_playing_on_has_fresh_spawns_and_sets_no_record(session):
    practice, before = session.coaching().practice(), stats()
    assert practice.play_on().seed != practice.play_on().seed
    with session.aside(practice.play_on(), practice.level) as aside:
        assert aside.game.board == FIRST
        while not aside.game.over:
            aside.move(
                aside.solver(1).best_move(aside.game.board)
                if aside.game.moves < 30
                else aside.game.board.legal_moves[0]
            )
        assert not aside.set_record
    assert stats() == before


def test_a_store_that_cannot_be_written_stops_nothing(session, monkeypatch):
    def refuse(*args):
        raise StoreError("read-only")

    monkeypatch.setattr(Notebook, "reschedule", refuse)
    monkeypatch.setattr(Notebook, "add_review", refuse)
    session.coaching().keep(1, session.coaching().review(random_game(7)))
    assert tries(session.coaching().practice(), DOWN, DOWN) == [FIRST, SECOND]


def test_the_command_sets_the_drills_and_says_why(session):
    done = run("practice", stdin="left\nnonsense\nright\n\ndown\ncontinue\ns\nquit\n\ns\n\n")
    told = [
        "Nothing moves left.",
        "No: down is better than right.",
        "This one will come back.",
        "Moving right leaves one free cell, and any new tile ends the game.",
        "Yes: down is best.",
        "Playing on, unsaved.",
        "Moved down",
        "Drills left: 1.",
        "Right at the first try: 1 of 2.",
    ]
    rest = done.out
    for words in told:
        assert words in rest
        rest = rest.partition(words)[2]
    assert done.err == "slide2048: Type up, down, left or right, or quit.\n"


def test_the_command_reviews_the_latest_games_and_changes_none():
    run("--seed", 3, stdin="wasd" * 300 + "\n")
    run("--seed", 4, stdin="wasd\n")
    before = stats()
    out = run("practice", stdin="w\na\ns\nd\n", env={"SLIDE2048_SCREEN_READER": "1"}).out
    assert "Row 4: " in out
    assert "|" not in out
    assert out.endswith(" of 1.\n")
    assert stats() == before


def test_a_file_is_practised_without_a_store(home, tmp_path):
    assert run("practice").out.startswith("Nothing is due.")
    (tmp_path / "game.json").write_text(dumps(random_game(7)))
    assert "Find the better move." in run("practice", tmp_path / "game.json", stdin="w\na\n").out
    assert not home.exists()
