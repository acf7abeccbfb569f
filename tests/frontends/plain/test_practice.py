import pytest

from slide2048 import Board
from slide2048.save import Store
from tests.frontends.cli.program import run
from tests.frontends.terminal.boards import lost_game


@pytest.fixture
def drills():
    """The drills of game 1, in the order in which they are set."""
    with Store() as store:
        store.save(lost_game())
    run("review")
    with Store() as store:
        found = store.reviews().drills()
    shown = run("practice", "1", stdin="\n" * (len(found) - 1)).out
    return sorted(found, key=lambda drill: shown.index(str(drill.board)))


def test_a_sitting_ends_when_every_board_is_put_right(drills):
    missed, *others = drills
    moves = [missed.played, *(drill.best for drill in others), missed.best]
    done = run("practice", "1", stdin="".join(f"{move.name}\n\n" for move in moves) + "unread\n")
    assert (done.returncode, done.err) == (0, "")
    assert done.out.count("This one will come back.") == 1
    assert done.out.count("Yes: ") == len(drills)
    assert done.out.endswith(f"Right at the first try: {len(others)} of {len(drills)}.\n")


def test_a_word_made_of_move_keys_is_no_answer(drills):
    done = run("practice", "1", stdin="was\n")
    assert "Type up, down, left or right" in done.err
    assert "%" not in done.out


def test_playing_on_comes_back_to_the_drill_and_a_screen_reader_gets_its_rows(drills):
    out = run("practice", "1", stdin="continue\nquit\n", env={"SLIDE2048_SCREEN_READER": "1"}).out
    rows = [line for line in out.splitlines() if line.startswith("Row ")]
    assert [Board.parse("\n".join(rows[at : at + 4])) for at in (0, 4, 8)] == [drills[0].board] * 3
