import csv
import os
import signal

import pytest

from slide2048 import Board, Solver, simulate
from tests.bots.policies import table
from tests.cli.running import json_lines, posix_only, run, start

COLUMNS = ("seed", "score", "max_tile", "moves")


def as_table(games):
    return [tuple(int(game[column]) for column in COLUMNS) for game in games]


def test_the_summary_is_all_that_a_pipe_gets(home):
    done = run("simulate", "--seed", 1)
    assert (done.returncode, done.out, done.err) == (0, f"{simulate(10_000, seed=1)}\n", "")
    assert not home.exists()


def test_json_and_csv_hold_every_game(tmp_path):
    path = tmp_path / "games.csv"
    path.write_text("old\n" * 100_000)
    (report,) = json_lines("simulate", 5000, "--seed", 2**64 - 1, "--json", "--csv", path)
    result = simulate(5000, seed=2**64 - 1)
    assert report["games"][0]["seed"] == str(result.seeds[0])
    assert as_table(report.pop("games")) == table(result)
    assert report == {
        "policy": "random",
        "seed": str(2**64 - 1),
        "count": 5000,
        "mean": result.mean,
        "standard_error": result.standard_error,
        "tile_rates": {str(tile): rate for tile, rate in result.tile_rates.items()},
    }
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert as_table(rows) == table(result)
    assert [int(row["game"]) for row in rows] == list(range(5000))
    assert run("simulate", 5000, "--seed", 2**64 - 1, "--csv", "-").out == path.read_text()


def test_one_game_has_no_standard_error():
    assert json_lines("simulate", "--games", 1, "--json")[0]["standard_error"] is None


@pytest.mark.parametrize(("options", "depth"), [(["--depth", 1], 1), (["--policy", "solver"], 2)])
def test_the_solver_from_a_board(options, depth):
    board = "8 512 32 128/256 16 1024 64/0 0 0 0/2 0 0 2"
    (report,) = json_lines("simulate", 2, "--seed", 3, "--board", board, "--json", *options)
    assert report["policy"] == "solver"
    expected = simulate(2, Solver(depth=depth), seed=3, board=Board.parse(board))
    assert as_table(report["games"]) == table(expected)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([0], "number of games"),
        ([5, "--games", 6], "not allowed with"),
        (["--threads", 0], "threads"),
        (["--board", "2 2"], "row"),
        (["--depth", 13], "12"),
        (["--weights", "no-such-file"], "no-such-file"),
        (["--policy", "random", "--depth", 2], "for the solver"),
        (["--json", "--csv", "-"], "standard output"),
        (["--depth", 12, "--csv", "no-such-folder/games.csv"], "cannot write"),
        (["--depth", 12, "--csv", "."], "cannot write"),
    ],
)
def test_bad_input_is_refused_before_any_game(options, words):
    done = run("simulate", *options)
    assert (done.returncode, done.out) == (2, "")
    assert words in done.err


def test_a_refused_run_makes_no_file(tmp_path):
    assert run("simulate", 0, "--csv", tmp_path / "new.csv").returncode == 2
    assert not (tmp_path / "new.csv").exists()


@posix_only
@pytest.mark.parametrize("options", [[20_000_000], ["--depth", 12]])
def test_a_terminal_gets_a_bar_and_ctrl_c_ends_the_run(options, tmp_path):
    import termios

    path = tmp_path / "games.csv"
    path.write_text("an earlier run")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    with start("simulate", *options, "--threads", 2, "--csv", path, stderr=theirs) as process:
        os.close(theirs)
        try:
            shown = b""
            while b"game/s" not in shown:
                more = os.read(ours, 4096)
                assert more, shown
                shown += more
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[0] == b""
        finally:
            process.kill()
            os.close(ours)
    assert process.returncode == 130
    assert path.read_text() == "an earlier run"
