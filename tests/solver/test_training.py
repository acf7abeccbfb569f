import shutil
import signal
from pathlib import Path

import numpy as np
import pytest

from slide2048 import Game, InputError, Solver, simulate
from slide2048.frontends.cli.main import main
from slide2048.solver.evaluator.tuples import Tuples
from slide2048.solver.training.learner import Learner
from slide2048.solver.training.training import Progress, Training

PATTERN = "0123 4567 0145 1256"


def train(path, *options):
    return main(["train", str(path), "--threads", "1", "--pattern", PATTERN, *options])


def greedy_score(path):
    return simulate(100, Solver(1, weights=path), seed=0).mean


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    path = tmp_path_factory.mktemp("trained") / "my.weights"
    assert train(path, "--moves", "2e6", "--threads", "2") == 0
    return path


@pytest.fixture
def resumable(trained, tmp_path):
    return shutil.copytree(trained.parent, tmp_path / "run") / trained.name


def test_training_learns_to_play(trained):
    assert greedy_score(trained) > 10 * simulate(1000, seed=0).mean


def test_one_thread_is_repeatable_and_the_seed_matters(tmp_path):
    for name, seed in ("a", "1"), ("b", "1"), ("c", "2"):
        train(tmp_path / name, "--moves", "50000", "--seed", seed)
    a, b, c = ((tmp_path / name).read_bytes() for name in "abc")
    assert a == b != c


def test_a_checkpoint_holds_everything(trained, resumable, capsys):
    resumable.unlink()
    assert train(resumable, "--moves", "2e6") == 0
    assert resumable.read_bytes() == trained.read_bytes()
    assert train(resumable, "--moves", "2100000") == 0
    assert "after 2,100,000 moves" in capsys.readouterr().out
    assert resumable.read_bytes() != trained.read_bytes()


def test_new_tuples_start_from_zero(trained, resumable):
    assert train(resumable, "--moves", "1", "--pattern", f"{PATTERN} 01245") == 0
    board = Game(0).board
    assert Solver(2, weights=resumable).analyze(board) == Solver(2, weights=trained).analyze(board)
    assert len(Training.resume(Path(f"{resumable}.checkpoint")).tuples.tables) == 5


def test_a_file_squeezed_to_half_its_size_still_plays(trained, tmp_path):
    training, limit = Training.resume(Path(f"{trained}.checkpoint")), trained.stat().st_size // 2
    training.export(tmp_path / "half", limit)
    assert 0.9 * limit < (tmp_path / "half").stat().st_size <= limit
    assert greedy_score(tmp_path / "half") > 0.6 * greedy_score(trained)
    with pytest.raises(InputError, match="needs a file of at least"):
        training.export(tmp_path / "none", 10)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_keeps_the_work_even_if_it_comes_again(tmp_path, monkeypatch, name):
    if not hasattr(signal, name):
        pytest.skip(f"this system has no {name}")
    number, save = getattr(signal, name), Training.save

    def save_under_fire(training, path):
        if training.moves:
            signal.raise_signal(number)
        save(training, path)

    monkeypatch.setattr("tqdm.tqdm.update", lambda *_: signal.raise_signal(number))
    monkeypatch.setattr(Training, "save", save_under_fire)
    before = signal.signal(number, signal.default_int_handler)  # The tests may run under nohup.
    try:
        assert train(tmp_path / "w", "--moves", "1e12") == 128 + number
    finally:
        signal.signal(number, before)
    assert Training.resume(tmp_path / "w.checkpoint").moves > 0
    assert greedy_score(tmp_path / "w") > 0


def test_another_thread_s_half_written_sums_move_no_weight_far():
    tuples = Tuples(PATTERN)
    weights, errors = np.zeros(tuples.size, np.float32), np.zeros((tuples.size, 2), np.float32)
    errors[:, 0] = 1  # A sum of errors, without the sum of their sizes.
    Learner(tuples, weights, errors, 0, 1, 0).play(10_000)
    assert 0 < np.abs(weights).max() < 1


def test_many_learners_that_take_turns_do_not_swing_the_weights():
    """Each holds errors back while the others change the rates, as threads on a busy machine do."""
    tuples = Tuples(PATTERN)
    weights, errors = np.zeros(tuples.size, np.float32), np.zeros((tuples.size, 2), np.float32)
    learners = [Learner(tuples, weights, errors, seed, 1, 0) for seed in range(16)]
    for learner in learners * 200:
        learner.play(200)
    assert learners[0].trial(50) > 8000
    assert np.abs(weights).max() < 0.55


def test_a_collapsed_run_replaces_nothing(trained, resumable, monkeypatch, capsys):
    def collapse(training, *_, **__):
        training._weights[:] = 0
        training.moves += 1
        yield Progress(1, 0, 0)

    monkeypatch.setattr(Training, "run", collapse)
    assert train(resumable, "--moves", "3e6") == 1
    assert "collapsed" in capsys.readouterr().err
    assert resumable.read_bytes() == trained.read_bytes()
    assert Training.resume(Path(f"{resumable}.checkpoint")).moves == 2_000_000


def test_weights_that_learned_nothing_are_called_so(tmp_path, capsys):
    assert train(tmp_path / "w", "--moves", "1e6", "--rate", "1e-300") == 0
    assert "no better than untrained" in capsys.readouterr().err


def test_it_touches_no_file_of_a_like_name(tmp_path):
    for name in "w.part", "w.checkpoint.part":
        (tmp_path / name).write_text("mine")
    assert train(tmp_path / "w", "--moves", "100") == 0
    assert [path.read_text() for path in tmp_path.glob("*.part")] == ["mine", "mine"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--pattern", "0123 0g"], "'0g' is not a tuple"),
        (["--pattern", "0012"], "different cells"),
        (["--pattern", "0123456"], "up to 6"),
        (["--pattern", "01 01"], "given twice"),
        (["--pattern", ""], "1 to 16 tuples"),
        (["--pattern", "0123"], "must keep the checkpoint's tuples"),
        (["--moves", "0"], "--moves must be from 1"),
        (["--moves", "nan"], "--moves"),
        (["--rate", "nan"], "--rate must be above 0"),
        (["--threads", "0"], "--threads must be from 1"),
    ],
)
def test_bad_options_change_nothing(trained, resumable, capsys, options, message):
    assert train(resumable, *options) == 2
    assert message in capsys.readouterr().err
    assert resumable.read_bytes() == trained.read_bytes()


def test_it_overwrites_no_file_that_it_cannot_resume(tmp_path, capsys):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    assert train(notes) == 2
    assert "has no checkpoint" in capsys.readouterr().err
    Path(f"{notes}.checkpoint").write_text("mine too")
    assert train(notes) == 2
    assert "cannot resume" in capsys.readouterr().err
    assert notes.read_text() == "mine"
