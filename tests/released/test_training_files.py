"""The weights files and checkpoints that release 420cf75 wrote still work."""

import shutil

import pytest

from slide2048 import Board, Solver
from tests.cli.running import run
from tests.released.test_pickles import FACTS, FIXTURES


@pytest.mark.parametrize("board", FACTS["analyses"])
def test_weights_give_the_values_that_they_gave(board):
    values = Solver(2, weights=FIXTURES / "trained-1.weights").analyze(Board.parse(board))
    expected = {int(move): value for move, value in FACTS["analyses"][board].items()}
    assert values == pytest.approx(expected, rel=1e-4)


def test_a_checkpoint_holds_the_weights_that_were_written_with_it(tmp_path):
    shutil.copy(FIXTURES / "checkpoint-1.npz", tmp_path / "w.checkpoint")
    result = run("train", str(tmp_path / "w"), "--moves", "3e4")
    assert "after 30,000 moves" in result.out
    for board in map(Board.parse, FACTS["analyses"]):
        released = Solver(1, weights=FIXTURES / "trained-1.weights").analyze(board)
        assert Solver(1, weights=tmp_path / "w").analyze(board) == pytest.approx(released)
