"""`rules`, and `replay` away from a terminal."""

from slide2048 import Board, Game
from slide2048.frontends.cli.main import main
from slide2048.save.store.store import Store
from tests.frontends.terminal.boards import MIDDLE, played


def test_rules_are_plain_text_with_the_ladder_and_the_habits(capsys, home):
    assert main(["rules"]) == 0
    text = capsys.readouterr().out
    assert text.isascii()
    assert max(map(len, text.splitlines())) < 80
    assert all(part in text for part in ("Merge", "512", "131072", "Four habits", "4.", "Keys"))
    assert not home.exists()


def test_replay_prints_each_played_move_and_its_board(capsys):
    game = played("awd", MIDDLE)
    game.undo()
    with Store() as store:
        store.save(game)
    assert main(["replay", "1"]) == 0
    parts = [part.split("\n", 1) for part in capsys.readouterr().out.split("\n\n")]
    assert [title for title, _ in parts][:2] == [
        "Start. Score 0.",
        "Move 1 of 2: left, +4. Score 4.",
    ]
    assert [Board.parse(board) for _, board in parts] == [
        played(letters, MIDDLE).board for letters in ("", "a", "aw")
    ]


def test_replay_of_nothing(capsys):
    assert main(["replay"]) == 2
    with Store() as store:
        store.save(Game(1))
    assert main(["replay", "9"]) == 2
    assert "9" in capsys.readouterr().err
    assert main(["replay"]) == 0
    assert capsys.readouterr().out == "This game has no moves to replay.\n"
