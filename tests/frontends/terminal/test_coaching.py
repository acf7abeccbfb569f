"""The review and practice screens, without a terminal."""

import re
import threading
from dataclasses import replace
from itertools import product

import pytest

from slide2048 import Board, Direction, Game, Habit
from slide2048.frontends import i18n, settings
from slide2048.frontends.terminal.render.layout import layout_of
from slide2048.frontends.wording.hint import percent
from slide2048.frontends.wording.reasons import sentence
from slide2048.frontends.wording.review import GRADES
from slide2048.save.store.reviews import ACCURACY_SCALE, ReviewSummary
from slide2048.session import Session
from slide2048.session.coaching import Coaching
from tests.frontends.terminal.boards import (
    ABOUT_TO_WIN,
    MIDDLE,
    lost_game,
    lost_review,
    played,
    read_board,
)
from tests.frontends.terminal.sitting import Sitting, rows_of


@pytest.fixture
def sitting(monkeypatch):
    """At the review of a lost game."""
    monkeypatch.setattr(Coaching, "review", lambda *args: lost_review())
    with Session(lost_game()) as session:
        yield Sitting(session).press("v").settle()


def board_on_show(sitting):
    canvas = sitting.settle().draw()
    return read_board(rows_of(canvas), layout_of(canvas, wide=True))


def test_the_review_opens_on_the_turning_point_and_is_kept_for_the_stats(sitting):
    review = lost_review()
    assert "The turning point" in sitting.text
    assert board_on_show(sitting) == review.turning_point.board.rows
    assert [kept.accuracy for kept in sitting.session.reviews().summaries()] == [review.accuracy]
    assert f" {review.accuracy:.1f}% " in sitting.press("q t").text


def test_every_move_is_rated_as_the_player_steps(sitting):
    sitting.press("home")
    for move, (rating, direction) in enumerate(
        zip(lost_review().ratings, lost_game().history, strict=True), 1
    ):
        text = sitting.text
        assert re.search(rf"Move {move}\b", text)
        assert re.search(f"{rating.played.name.lower()}:? +{percent(rating.after)}", text)
        assert f"Your chance of {rating.goal}" in text
        assert GRADES[rating.grade] in text
        assert direction == rating.played
        sitting.stack.press("right", 0)
    assert "decided this game" in sitting.text


def test_the_chart_of_a_lost_game_ends_on_the_floor(sitting):
    canvas = sitting.press("end").draw()
    *bars, axis = rows_of(canvas)[layout_of(canvas, wide=True).below.top + 2 : -2]
    assert "".join(row[axis.index("▲")] for row in bars).strip(" 0123456789") == "▁"
    assert "█" in bars[-1]


@pytest.mark.parametrize("size", [(23, 60), (24, 70), (24, 80), (40, 120), (70, 250)])
@pytest.mark.parametrize("unicode", [True, False])
def test_the_chart_has_all_the_room_below_the_board(sitting, size, unicode):
    canvas = sitting.press("home").draw(*size, unicode=unicode)
    layout = layout_of(canvas, wide=True)
    assert canvas.clipped == []
    assert layout.below.top == max(layout.board.bottom, (layout.panel or layout.board).bottom)
    assert layout.below.bottom == layout.keys_row
    assert layout.below.width >= min(size[1], 80) - 1
    assert re.search("[▲^][-─]", rows_of(canvas)[layout.below.bottom - 2])


@pytest.mark.parametrize("code", i18n.available())
@pytest.mark.parametrize("habit", Habit)
def test_the_longest_verdict_fits(monkeypatch, code, habit):
    habits = dict.fromkeys([habit, *Habit][:4], 100)
    mistakes = tuple(replace(each, habit=habit) for each in lost_review().all_mistakes)
    review = replace(lost_review(), habits=habits, all_mistakes=mistakes, decided_by="luck")
    monkeypatch.setattr(Coaching, "review", lambda *args: review)
    settings.apply("language", code)
    assert (
        Sitting(Session(lost_game(), save=False)).press("v").settle().press("end").draw().clipped
        == []
    )


def test_practice_says_why_and_a_missed_drill_comes_back(sitting):
    drills = sitting.session.reviews().drills()
    first = lost_review().turning_point
    assert board_on_show(sitting.press("g enter")) == first.board.rows
    assert "%" not in sitting.text
    assert re.search(
        "(?s) is better than .*Your chance of", sitting.press(first.played.name.lower()).text
    )
    best = {drill.board.rows: drill.best for drill in drills}
    seen = []
    for _ in drills:
        seen.append(board_on_show(sitting.press("enter")))
        assert "Yes: " in sitting.press(best[seen[-1]].name.lower()).text
    assert seen[-1] == first.board.rows
    assert re.search(rf"first try {len(drills) - 1}/{len(drills)}", sitting.press("enter").text)
    assert "The turning point" in sitting.press("enter q").text


def test_a_new_game_says_that_mistakes_are_due_and_leads_to_them(sitting):
    due = len(sitting.session.reviews().drills())
    assert re.search(rf"(?s){due} of your mistakes .* Practice +G", sitting.press("q r").text)
    assert re.search(f"Your own mistakes +{due} are due", sitting.press("g").text)
    assert "Find the better move" in sitting.press("enter").settle().text
    assert "of your mistakes" not in sitting.press("q q a s").text


@pytest.mark.parametrize("save", [True, False])
def test_practice_from_the_game_reviews_the_latest_game_first(monkeypatch, save):
    monkeypatch.setattr(Coaching, "review", lambda *args: lost_review())
    with Session(lost_game(), save=save) as session:
        assert "Find the better move" in Sitting(session).press("g enter").settle().text


def test_the_stats_review_again_what_is_on_an_old_scale():
    with Session(lost_game()) as session:
        old = ReviewSummary(1, session.game.moves, 1.5, {}, 0, 1000, scale=ACCURACY_SCALE - 1)
        session.reviews().add_review(old, [])
        shown = Sitting(session).press("t").settle().text
        (kept,) = session.reviews().summaries()
    assert kept.scale == ACCURACY_SCALE
    assert f" {kept.accuracy:.1f}% " in shown


def test_after_a_win_the_review_opens_on_how_it_was_won():
    text = Sitting(Session(played("a", ABOUT_TO_WIN), save=False)).press("v").settle().text
    assert re.search("(?s)You made 2048 on move 1.*Your chance of 2048", text)


def test_with_no_games_there_is_a_lesson_and_nothing_due():
    sitting = Sitting(Session(save=False))
    assert "Nothing is due" in sitting.press("g enter").settle().text
    assert re.search("(?s)Lesson: .*After ", sitting.press("down enter").settle().text)


def test_playing_on_from_a_drill_touches_neither_the_game_nor_the_saves(sitting):
    session, first = sitting.session, lost_review().turning_point
    before = session.stats()
    sitting.press(f"g enter c {first.best.name.lower()}")
    assert re.search(r"(?s)Moves +1\b.*This game is not\s", sitting.text)
    sitting.press("a s d w " * 40 + "r t")
    assert "record" not in sitting.text
    assert board_on_show(sitting.press("escape")) == first.board.rows
    assert (session.stats(), session.game.history) == (before, lost_game().history)


@pytest.mark.parametrize("size", [(16, 50), (16, 37), (17, 50), (15, 60)])
def test_the_arrow_of_a_hint_leaves_its_words_whole(size):
    board = Board.parse("16384 8192 4096 32/2048 1024 512 16/2 4 2 4/0 0 0 0")  # Down, or nothing.
    sitting = Sitting(Session(Game(board=board), save=False)).press("enter i").settle()
    assert re.search(r"Hint: down\. .*32768", "\n".join(rows_of(sitting.draw(*size))))


def test_a_mistake_has_its_reason_and_both_results_with_their_cells_marked(sitting):
    mistake = lost_review().turning_point
    large = "".join(rows_of(sitting.draw(55, 200)))
    assert large.count("[") == len(mistake.reason.cells) + len(mistake.reason.best_cells)
    for move, cells in (
        (mistake.played, mistake.reason.cells),
        (mistake.best, mistake.reason.best_cells),
    ):
        assert sitting.press("b").text.count("[") == len(cells)
        assert board_on_show(sitting) == mistake.board.slide(move)[0].rows
    assert board_on_show(sitting.press("b")) == mistake.board.rows


@pytest.mark.parametrize("size", [(16, 50), (20, 60), (24, 40)])
def test_a_small_window_still_says_why(sitting, size):
    mistake = lost_review().turning_point
    why = sentence(mistake.reason, lost_review().ratings[mistake.move - 1])
    canvas = sitting.draw(*size)
    panel = layout_of(canvas, wide=True).panel
    shown = " ".join(" ".join(row[panel.left :] for row in rows_of(canvas)).split())
    assert why in shown
    assert re.search(rf"{mistake.best.name.lower()}: \S+%", shown)


@pytest.mark.parametrize("keys", ["x", "q e end left x"])
def test_the_analysis_board_opens_on_the_position_and_touches_no_game(sitting, keys):
    session, before = sitting.session, sitting.session.stats()
    shown = sitting.press(keys[:-1]).stack.top.game.board.rows
    assert board_on_show(sitting.press("x")) == shown
    assert "Best move" in sitting.text
    assert board_on_show(sitting.press("enter right delete + + + - enter"))[0][1] == 4
    assert "You tried" in sitting.press("down delete u u u u a s d w").text
    assert (session.stats(), session.game.history) == (before, lost_game().history)


def test_at_the_end_of_a_lost_game_the_analysis_board_opens_on_its_last_move(sitting):
    assert board_on_show(sitting.press("end x")) == lost_review().ratings[-1].board.rows


def test_the_new_tile_can_be_put_in_each_free_cell():
    sitting = Sitting(Session(played("aw", MIDDLE), save=False))
    sitting.session.mark_assisted()
    sitting.press("e x a 4")
    slid = Board.parse(MIDDLE).slide(Direction.LEFT)[0]
    seen = {board_on_show(sitting.press("tab")) for _ in range(16)}
    assert seen == {board.rows for board, odds in slid.spawns() if odds < 0.1 / 2}


@pytest.mark.parametrize(
    "keys", ["", "b", "end", "g", "g enter", "g enter a s", "g down enter", "x", "x a s", "end x"]
)
def test_no_window_cuts_a_sentence_short(sitting, keys):
    sitting.press(keys)
    for size in product((6, 10, 13, 16, 22, 30), (27, 34, 50, 76)):
        assert (size, sitting.draw(*size).clipped) == (size, [])


@pytest.mark.parametrize("stop", ["escape", "q"])
def test_no_key_changes_the_game_under_a_review_that_is_on_its_way(monkeypatch, stop):
    go_on = threading.Event()
    monkeypatch.setattr(Coaching, "review", lambda *args: go_on.wait(60) and lost_review())
    sitting = Sitting(Session(played("as"), save=False)).press("v r y a s d ?")
    assert "Reviewing" in sitting.text
    sitting.press(stop)
    go_on.set()
    assert sitting.settle().stack.top.is_the_game
    assert sitting.session.game.history == played("as").history


def test_cells_are_edited_on_the_board_itself_and_never_on_a_compared_one(sitting):
    tried = board_on_show(sitting.press(f"x {lost_review().turning_point.played.name.lower()}"))
    assert board_on_show(sitting.press("b")) != tried
    assert board_on_show(sitting.press("enter b")) == tried
    assert "Enter done" in rows_of(sitting.draw(20, 60))[-1]
