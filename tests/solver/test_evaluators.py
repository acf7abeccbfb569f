"""Both kinds of weights judge boards as the docs say, on every CPU path."""

import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings

from slide2048 import Board, Solver, cpu_paths
from tests.solver import reference
from tests.strategies import boards

KINDS = {
    "network": (reference.network_file, reference.evaluate_network),
    "tuples": (reference.weights_file, reference.evaluate_tuples),
}
PROGRAM = """
import sys, zlib
from slide2048 import Solver, simulate
boards = simulate(1, Solver(1), seed=0).positions().boards[::10]
for solver in Solver(2), Solver(1, weights=sys.argv[1]):
    print(zlib.crc32(solver.values(boards)))
"""


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("weights")
    for kind, (file, _) in KINDS.items():
        (folder / kind).write_bytes(file())
    return folder


def has_no_surprise(board):
    """No move wins or risks an end at once, and the next 512 has one to merge with."""
    tiles = sum(board.rows, ())
    return 512 in tiles and tiles.count(0) > 1 and tiles.count(1024) < 2 and board.max_tile < 16384


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=30, suppress_health_check=[HealthCheck.filter_too_much])
@given(board=boards.filter(has_no_surprise))
def test_depth_1_is_the_documented_evaluator(files, kind, board):
    risks = reference.risks(board.rows, 1, KINDS[kind][1])
    expected = {move: reference.value(risk) for move, risk in risks.items()}
    assert Solver(1, weights=files / kind).analyze(board) == pytest.approx(expected, rel=1e-3)


def test_a_tie_in_turning_the_board_is_broken_as_documented(files):
    board = Board.parse("2 4 4 2/0 0 0 8/8 0 0 0/4 2 2 4")
    risks = reference.risks(board.rows, 1, reference.evaluate_network)
    expected = {move: reference.value(risk) for move, risk in risks.items()}
    assert Solver(1, weights=files / "network").analyze(board) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("count", [1, 4])
@pytest.mark.parametrize("small", ["64 32 16 8/2 2 0 0", "64 32 16 8/4 4 0 0"])
@pytest.mark.parametrize("large", ["0 0 0 0", "0 0 0 512", "0 0 512 1024", "0 0 1024 32768"])
def test_the_sum_picks_the_expert(tmp_path, count, small, large):
    experts, board = reference.EXPERTS[:count], Board.parse(f"16384 8192 4096 2048/{large}/{small}")
    (tmp_path / "w").write_bytes(reference.network_file(experts))
    risks = reference.risks(board.rows, 1, lambda rows: reference.evaluate_network(rows, experts))
    expected = {move: reference.value(risk) for move, risk in risks.items()}
    assert Solver(1, weights=tmp_path / "w").analyze(board) == pytest.approx(expected, rel=1e-3)


def test_tuples_do_not_put_off_a_512_that_will_crowd_the_board(tmp_path):
    """They see the two boards alike, but only on the second will the 512 merge."""
    (tmp_path / "w").write_bytes(reference.weights_file("0", 0 * reference.WEIGHTS[:15] - 2000))
    solver = Solver(1, weights=tmp_path / "w")
    crowded, free = (
        max(solver.analyze(Board.parse(f"{tiles} 256 64 32/8 2 0 0/2 0 0 0")).values())
        for tiles in ("2048 4096 8192 16384/1024", "1024 2048 4096 8192/512")
    )
    assert crowded < free / 3


def test_every_cpu_path_gives_the_same_values(files):
    command = [sys.executable, "-c", PROGRAM, files / "network"]
    answers = {
        subprocess.check_output(command, env=os.environ | {"SLIDE2048_CPU": path})
        for path in cpu_paths()
    }
    assert len(answers) == 1
