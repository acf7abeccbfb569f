"""The analysis board."""

from slide2048 import Board, Direction
from slide2048.coach.coach import Coach
from slide2048.coach.level import given_level
from slide2048.session.exploration import Exploration
from tests.frontends.cli.program import run

UP, RIGHT, DOWN, LEFT = Direction
BOARD = Board.parse("0 0 0 0/0 2 0 0/16 8 4 0/1024 256 64 32")
COACH = Coach(given_level(20_000))


def test_a_move_is_rated_as_a_hint_has_it_and_its_tile_can_be_chosen():
    board = Exploration(COACH, BOARD)
    assert board.outlook.chances == COACH.hint(BOARD).chances
    assert not board.choose_tile(0, 2)
    assert board.move(UP)
    assert board.last_move.accused
    assert [board.choose_tile(*each) for each in ((0, 2), (15, 8), (15, 4))] == [False, False, True]
    assert board.position.board == Board.parse("16 2 4 32/1024 8 64 0/0 256 0 0/0 0 0 4")


def test_moves_and_changes_are_undone_and_redone():
    board = Exploration(COACH, BOARD)
    board.move(RIGHT)
    moved = board.position.board
    board.change(12, 2048)
    assert (board.position.board.max_tile, board.last_move) == (2048, None)
    assert [board.step(-1) for _ in range(3)] == [True, True, False]
    assert board.position.board == BOARD
    assert (board.step(1), board.position.board) == (True, moved)


def test_the_command_in_plain_text_touches_nothing(home):
    typed = "up\nnew 4 4 4\nnew 1 1 2\n1 1 3\nundo\nundo\n1 1 8\nwhat\n"
    typed += "2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0\n"
    done = run("explore", "0 0 0 0/0 2 0 0/16 8 4 0/1024 256 64 32", "--level", 20_000, stdin=typed)
    rest = done.out
    for words in (
        "For a usual score of 20,000 (as you set it)",
        "Next move: your chance of 2048",
        "Moving up pulls the 1024 out of its corner.",
        "New 4 at row 4, column 4.",
        "Nothing to undo.",
        str(Board.parse("8 0 0 0/0 2 0 0/16 8 4 0/1024 256 64 32")),
        str(Board.parse("2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0")),
    ):
        assert words in rest
        rest = rest.partition(words)[2]
    refusals = done.err.splitlines()
    assert "A new tile is a 2 or a 4" in refusals[0]
    assert "3" in refusals[1]
    assert "Type a move" in refusals[2]
    assert "\\n" not in done.err
    assert (done.returncode, home.exists()) == (0, False)
