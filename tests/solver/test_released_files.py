"""The weights files and checkpoints that the first release wrote still work."""

import json
import shutil
from pathlib import Path

import pytest

from slide2048 import Board, Solver
from slide2048.solver.analysis import value_of
from slide2048.solver.engine import Engine
from tests.frontends.cli.program import run

FIXTURES = Path(__file__).parent / "fixtures"
ANALYSES = json.loads((FIXTURES / "analyses.json").read_text("ascii"))


@pytest.mark.parametrize("board", ANALYSES)
def test_weights_give_the_values_that_they_gave(board):
    """The release's figures are those of a plain expectimax, two moves deep."""
    engine = Engine(1, path=str(FIXTURES / "trained-1.weights"))

    def risk(after):
        return sum(
            odds * min([0.995 * risk for risk in engine.risks(spawned).values()] or [1])
            for spawned, odds in after.spawns()
        )

    start = Board.parse(board)
    values = {move: value_of(risk(start.slide(move)[0])) for move in start.legal_moves}
    expected = {int(move): value for move, value in ANALYSES[board].items()}
    assert values == pytest.approx(expected, rel=1e-4)


def test_a_checkpoint_holds_the_weights_that_were_written_with_it(tmp_path):
    shutil.copy(FIXTURES / "checkpoint-1.npz", tmp_path / "w.checkpoint")
    result = run("train", str(tmp_path / "w"), "--moves", "3e4")
    assert "after 30,000 moves" in result.out
    for board in map(Board.parse, ANALYSES):
        released = Solver(1, weights=FIXTURES / "trained-1.weights").analyze(board)
        assert Solver(1, weights=tmp_path / "w").analyze(board) == pytest.approx(released)


def test_a_checkpoint_of_tuples_is_kept_whole_but_not_trained_further(tmp_path):
    shutil.copy(FIXTURES / "checkpoint-1.npz", tmp_path / "w.checkpoint")
    result = run("train", str(tmp_path / "w"))
    assert result.returncode == 1
    assert "cannot be trained further" in result.err
    assert (tmp_path / "w.checkpoint").read_bytes() == (FIXTURES / "checkpoint-1.npz").read_bytes()
    assert (
        Solver(1, weights=tmp_path / "w").best_move(Board.parse(next(iter(ANALYSES)))) is not None
    )
