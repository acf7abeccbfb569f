"""Output files appear whole or not at all."""

import compileall
import errno
import os
import shutil
from contextlib import suppress

import pytest

from slide2048 import Game, InputError
from slide2048._util.output import replacing, reserved
from slide2048.frontends.cli.main import main
from slide2048.save import Store
from tests.frontends.cli.program import posix_only, run
from tests.save.playing import files


def test_the_new_file_appears_only_at_the_end_and_leaves_no_other(tmp_path):
    path = tmp_path / "out"
    path.write_bytes(b"old")
    (tmp_path / "out.part").write_bytes(b"bystander")
    with replacing(path) as file:
        file.write(b"new")
        file.flush()
        assert path.read_bytes() == b"old"
    assert {p.name: p.read_bytes() for p in tmp_path.iterdir()} == {
        "out": b"new",
        "out.part": b"bystander",
    }


def test_a_full_disk_keeps_the_old_file_and_names_it(tmp_path):
    path = tmp_path / "out"
    path.write_bytes(b"old")
    with pytest.raises(OSError, match="No space") as caught, replacing(path):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert caught.value.filename == str(path)
    assert [p.read_bytes() for p in tmp_path.iterdir()] == [b"old"]


def test_a_missing_folder_is_reported_under_the_name_that_was_given(tmp_path):
    with pytest.raises(FileNotFoundError) as caught, replacing(tmp_path / "no" / "out"):
        pass
    assert caught.value.filename == str(tmp_path / "no" / "out")


@posix_only
def test_a_link_and_the_permissions_stay(tmp_path):
    path, link = tmp_path / "out", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    with replacing(link) as file:
        file.write(b"new")
    assert link.is_symlink()
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_reserved_file_is_replaced_if_nothing_read_it(tmp_path):
    path, other = tmp_path / "out", tmp_path / "other"
    path.write_bytes(b"old")
    other.write_bytes(b"new")
    with reserved(path):
        data = other.read_bytes()
        with replacing(path) as file:
            file.write(data)
    assert path.read_bytes() == b"new"


def test_an_input_is_known_under_another_name_even_if_its_reader_carries_on(tmp_path):
    path, alias = tmp_path / "in", tmp_path / "alias"
    path.write_bytes(b"input")
    os.link(path, alias)

    def work():
        with suppress(InputError):
            path.read_bytes()
        with replacing(alias) as file:
            file.write(b"output")

    with pytest.raises(InputError, match="alias is read by this command"), reserved(alias):
        work()
    assert alias.read_bytes() == b"input"


@pytest.fixture
def saves(home, tmp_path, monkeypatch):
    """A store, with a backup and other ways to reach it."""
    with Store() as store:
        store.save(Game(1))
    monkeypatch.chdir(tmp_path)
    shutil.copyfile(home / "saves.db", "backup.bin")
    os.link(home / "saves.db", "hard")
    if os.name == "posix":
        os.symlink(home, "folder")
        os.symlink(home / "saves.db", "link")
        os.symlink(home / "saves.db-wal", "dangling")
    return files(tmp_path)


@pytest.mark.parametrize(
    "name",
    [
        *(f"home/saves.db{suffix}" for suffix in ("", "-wal", "-shm", "-journal")),
        *("home/../home/./SAVES.DB", "backup.bin", "backup.bin-wal", "hard"),
        *(pytest.param(name, marks=posix_only) for name in ("link", "dangling", "folder/saves.db")),
    ],
)
def test_the_saves_are_never_replaced(tmp_path, saves, name):
    with pytest.raises(InputError, match="belongs to the saved games"), replacing(name):
        pass
    assert files(tmp_path) == saves


@pytest.mark.parametrize("command", ["simulate 3 --csv", "export -o", "train --moves 10"])
@pytest.mark.parametrize("name", ["home/saves.db", "home/saves.db-wal"])
def test_no_command_writes_over_the_saves(tmp_path, saves, command, name, capsys):
    assert main([*command.split(), name]) == 2
    assert "belongs to the saved games" in capsys.readouterr().err
    assert files(tmp_path) == saves


@pytest.mark.parametrize("name", ["bot.py", "helper.py", "model.txt"])
def test_no_command_writes_over_what_a_bot_reads(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(
        "def policy(board):\n import helper\n return board.legal_moves[helper.choice]\n"
    )
    (tmp_path / "helper.py").write_text("choice = int(open('model.txt').read())\n")
    (tmp_path / "model.txt").write_text("0")
    compileall.compile_dir(tmp_path, quiet=1)
    before = files(tmp_path)
    done = run("simulate", 1, "--policy", "bot:policy", "--csv", name)
    assert (done.returncode, f"{name} is read by this command" in done.err) == (2, True)
    assert files(tmp_path) == before
