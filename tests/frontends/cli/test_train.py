"""How `slide2048 train` reads its options."""

import os
from unittest.mock import Mock

import pytest

from slide2048.frontends.cli.commands import train
from slide2048.frontends.cli.main import main


@pytest.mark.parametrize("moves", ["inf", "-inf", "nan", "0"])
def test_an_impossible_number_of_moves_is_bad_input(tmp_path, capsys, moves):
    assert main(["train", str(tmp_path / "w"), f"--moves={moves}"]) == 2
    assert "--moves" in capsys.readouterr().err


def test_it_uses_only_the_cores_that_it_may_run_on(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: {0, 5, 9}, raising=False)
    run = Mock(return_value=(chunk for chunk in ()))
    monkeypatch.setattr(train.Training, "run", run)
    assert main(["train", str(tmp_path / "w")]) == 0
    assert run.call_args.kwargs["threads"] == 3


def test_a_missing_folder_is_bad_input(tmp_path, capsys):
    file = tmp_path / "missing" / "w"
    assert main(["train", str(file)]) == 2
    assert f"cannot write {file}:" in capsys.readouterr().err
