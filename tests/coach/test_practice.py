"""Practice: the order of drills, their schedule, and the command."""

import random
import time

import pytest

from slide2048 import Board, Direction, Game, Habit, review
from slide2048.coach.coach import Coach
from slide2048.coach.drills import DEALT, drills_of
from slide2048.coach.habits import LESSONS
from slide2048.coach.level import given_level
from slide2048.coach.practice import Practice
from slide2048.coach.principles import Principle, principle_of, taught
from slide2048.coach.reasons import explain
from slide2048.save import Store, StoreError, dumps
from slide2048.save.store.reviews import ACCURACY_SCALE, Drill, Reviews, ReviewSummary
from slide2048.session import Session
from slide2048.session.practice import count_due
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
        session.reviews().add_review(ReviewSummary(1, 2, 50, {}, 0, 20_000, ACCURACY_SCALE), drills)
        yield session


def due(session, habit=None):
    return session.coaching().sitting(session.history(), habit)


def tries(practice, *moves):
    """The board of each drill that comes up as `moves` are tried."""
    boards = []
    for move in moves:
        boards.append(practice.answer(move).drill.board)
        practice.advance()
    return boards


def test_a_missed_drill_comes_back_in_this_sitting_and_in_the_next(session):
    practice = due(session)
    assert tries(practice, RIGHT, DOWN, RIGHT, DOWN) == [FIRST, SECOND, FIRST, FIRST]
    assert (practice.drill, practice.left, practice.score) == (None, 0, (1, 2))
    again = due(session)
    assert (again.total, again.drill.board, again.drill.tried) == (1, FIRST, 1)


def test_each_right_answer_in_a_row_earns_a_longer_rest(session, monkeypatch):
    now, rests = int(time.time()), []
    monkeypatch.setattr(time, "time", lambda: now)
    for move in (DOWN, DOWN, DOWN, RIGHT, DOWN):
        tries(due(session), move, move)
        rests.append(session.reviews().drills()[0].due - now)
        now += rests[-1]
    assert rests == [DAY, 3 * DAY, 7 * DAY, 0, DAY]


def test_a_move_that_is_not_legal_or_comes_second_counts_for_nothing(session):
    practice = due(session)
    assert (practice.answer(LEFT), practice.score) == (None, (0, 0))
    wrong = practice.answer(RIGHT)
    assert (wrong.right, wrong.rating.best, wrong.rating.chances[RIGHT]) == (False, DOWN, 0)
    assert practice.answer(DOWN) is wrong


def test_playing_on_has_fresh_spawns_and_sets_no_record(session):
    practice, before = due(session), stats()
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

    monkeypatch.setattr(Reviews, "reschedule", refuse)
    monkeypatch.setattr(Reviews, "add_review", refuse)
    session.coaching().keep(1, session.coaching().review(random_game(7)))
    assert tries(due(session), DOWN, DOWN) == [FIRST, SECOND]


def test_the_command_sets_the_drills_and_says_why(session):
    done = run("practice", stdin="left\nnonsense\nright\n\ndown\ncontinue\ns\nquit\n\ns\n\n")
    told = [
        "Moving left changes nothing.",
        "No: down is better than right.",
        "This one will come back.",
        "Moving right leaves one free cell, and any new tile ends the game.",
        "Yes: down is best.",
        "Playing on, unsaved.",
        "Moved down",
        "To go 1/2",
        "Right at the first try: 1 of 2.",
    ]
    rest = " ".join(done.out.split())
    for words in told:
        assert words in rest
        rest = rest.partition(words)[2]
    assert done.err == "slide2048: Type up, down, left or right, or quit. Enter skips.\n"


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


def test_a_game_with_no_drills_is_told_so():
    run("--seed", 4, stdin="a\n")
    assert run("practice", 1).out.startswith("Nothing to practise")


def test_drills_come_from_the_whole_game_while_it_could_be_saved():
    early = 0
    for seed in range(4):
        game = random_game(seed)
        found = review(game, 1000)
        drills = drills_of(found, 1)
        assert all(found.ratings[drill.move - 1].before >= 0.1 for drill in drills)
        early += sum(drill.move < game.moves - 20 for drill in drills)
    assert early >= 8


def test_somebody_elses_game_sets_no_drills_unasked():
    with Store() as store:
        store.save(random_game(7))
    run("review")
    assert run("practice").out.startswith("Nothing is due.")


@pytest.mark.parametrize("habit", LESSONS)
def test_a_new_player_gets_an_example_and_drills_on_each_habit(habit):
    random.seed(1)
    with Session(look=True) as session:
        lesson = due(session, habit)
    assert lesson.showing_example
    assert lesson.answered.fault.accused
    lesson.advance()
    assert lesson.left == lesson.total == 5
    while drill := lesson.drill:
        assert lesson.principle in taught(habit, lesson.level.score)
        assert lesson.answer(drill.best).right
        lesson.advance()
    assert lesson.score == (5, 5)


@pytest.mark.parametrize("level", [1_000, 10_000, 30_000])
def test_the_lessons_teach_every_principle_that_suits_the_level(level):
    random.seed(level)
    for habit in LESSONS:
        lesson, seen = Practice(Coach(given_level(level)), None, [], habit), set()
        while lesson.drill:
            seen.add(lesson.principle)
            lesson.answer(lesson.drill.best)
            lesson.advance()
        assert seen == set(taught(habit, level))


@pytest.mark.parametrize(
    ("text", "played", "best", "principle"),
    [
        ("2 0 0 0/16 2 0 0/2 8 2 0/256 64 4 0", RIGHT, UP, Principle.FOURTH_DIRECTION),
        ("0 0 0 0/0 2 0 0/16 8 4 0/1024 256 64 32", UP, RIGHT, Principle.ANCHOR),
        ("0 0 0 0/0 2 0 0/0 8 4 0/1024 256 64 0", RIGHT, LEFT, Principle.KEEP_CORNER),
        ("0 0 0 0/0 0 2 0/0 8 4 0/0 1024 256 64", UP, LEFT, Principle.REGAIN_CORNER),
        ("0 0 2 0/0 0 0 0/128 4 4 2/256 16 8 4", RIGHT, DOWN, Principle.ORDER),
    ],
)
def test_advice_fits_its_board(text, played, best, principle):
    board = Board.parse(text)
    assert principle_of(board, played, best, explain(board, played, best)) is principle


def test_a_drill_that_is_no_mistake_any_more_is_not_due(session):
    drill = Drill(1, 1, FIRST, DOWN, RIGHT, 0.9, None)
    session.reviews().add_review(ReviewSummary(1, 2, 50, {}, 0, 20_000, ACCURACY_SCALE), [drill])
    assert (count_due(session), due(session).total, count_due(session)) == (1, 0, 0)


def test_a_lesson_opens_on_the_players_own_clearest_example(session):
    own = [
        Drill(1, 1, SECOND, RIGHT, DOWN, 0.5, "hurry"),
        Drill(1, 2, FIRST, RIGHT, DOWN, 0.9, "crowded_board"),
        Drill(1, 3, FIRST, RIGHT, DOWN, 1.0, "walled_in"),
    ]
    session.reviews().add_review(ReviewSummary(1, 3, 50, {}, 0, 20_000, ACCURACY_SCALE), own)
    lesson = due(session, Habit.HURRY)
    moves = []
    for _ in range(3):
        moves.append(lesson.drill.move)
        lesson.advance()
    assert moves == [2, 1, DEALT]


@pytest.mark.parametrize("move", [LEFT, RIGHT])
def test_of_two_best_moves_the_players_own_is_shown(move):
    drill = Drill(1, 1, Board.parse("2 4 8 2/8 4 16 4/2 128 128 32/4 8 32 2"), UP, RIGHT, 0.5, None)
    fault = Practice(Coach(given_level(2_400)), None, [drill]).answer(move).fault
    assert (fault.played, fault.best) == (UP, move)


def test_the_command_teaches_a_habit_and_stores_nothing(home):
    out = run("practice", "--habit", "Left-Corner", stdin="\nq\n").out
    assert out.startswith("For a usual score ")
    assert "Lesson: Leaving the corner. " in out
    assert "The trap is " in out
    assert "There is a trap here." in out
    assert not home.exists()
    refused = run("practice", "--habit", "haste")
    assert refused.returncode == 2
    assert "walled_in" in refused.err
