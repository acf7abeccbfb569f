"""A full disk and a read-only folder, met by real processes."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from slide2048 import Game
from slide2048.core.record import record
from slide2048.session import Session
from tests.frontends.cli.program import ask, posix_only, run
from tests.save.playing import play, stats, stored
from tests.save.store.test_migrations import FIXTURES

# The --json frontend, in which a line that opens with ! is Python to run in its process.
PLAYER = """
import os, resource, sys
# Everything is imported up front, as the interpreter may be out of reach without root.
import encodings.utf_16_be, encodings.utf_16_le, encodings.utf_32_be, encodings.utf_32_le, fcntl
from slide2048.frontends.wording import notices
from slide2048.frontends.plain.json_lines import JsonDialogue
from slide2048.session import Session

def room(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

def give_up_root():
    if os.getuid() == 0:
        os.setuid(65534)

class Player(JsonDialogue):
    def obey(self, line):
        super().obey(exec(line[1:]) or "" if line.startswith("!") else line)

exec(sys.argv[1])
with Session() as session:
    Player(session).run()
print(*map(notices.word, session.take_notices()), file=sys.stderr)
"""


def player(first):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", PLAYER, first], **pipes)


def move(process, count):
    for _ in range(count):
        state = ask(process, ask(process, "board")["legal"][0])
    return state


@posix_only
@pytest.mark.parametrize("from_the_start", [False, True])
def test_on_a_full_disk_play_goes_on_and_catches_up(home, from_the_start):
    with Session(Game(1)) as session:
        play(session, 5)
    with player("room(0)" if from_the_start else "") as process:
        assert json.loads(process.stdout.readline())["moves"] == 5
        ask(process, "!room(0)")
        first = move(process, 10)
        assert "the disk is full" in first["not_saving"]
        ask(process, "new")
        move(process, 2)
        assert stored().cursor == 5
        ask(process, "!room(resource.RLIM_INFINITY)")
        assert "not_saving" not in move(process, 1)
        assert [game.moves for game in stats().games] == [15, 3]
        assert (stats().best, stats().current) == (first["score"], 2)
        errors = process.communicate(timeout=60)[1].decode()
    assert errors.count("Not saving") == errors.count("caught up") == 1
    assert not list(home.glob("damaged-*"))


@posix_only
def test_leaving_with_the_disk_still_full_says_what_is_lost():
    with player("room(0)") as process:
        errors = process.communicate(b"wasd\n", timeout=60)[1].decode()
    assert "The latest play was not saved: the disk is full" in errors


@posix_only
def test_a_damaged_store_stays_put_until_there_is_room_to_set_it_aside(home):
    with Session(Game(1)) as session:
        play(session, 5)
    damaged = b"garbage!" + (home / "saves.db").read_bytes()[8:]
    (home / "saves.db").write_bytes(damaged)
    with player("room(0)") as process:
        assert json.loads(process.stdout.readline())["moves"] == 5
        assert "not_saving" in move(process, 2)
        ask(process, "!room(resource.RLIM_INFINITY)")
        move(process, 1)
    assert [path.read_bytes() for path in home.glob("damaged-*/saves.db")] == [damaged]
    assert [game.moves for game in stats().games] == [8]


@pytest.fixture
def public_home(monkeypatch):
    """A home that a process can still reach once it has given up being root."""
    folder = Path(tempfile.mkdtemp(dir="/tmp"))
    monkeypatch.setenv("SLIDE2048_HOME", str(folder))
    yield folder
    folder.chmod(0o700)
    shutil.rmtree(folder)


@posix_only
@pytest.mark.parametrize("saved", [0, 5])
def test_in_a_read_only_folder_play_goes_on_and_catches_up(public_home, saved):
    if saved:
        with Session(Game(1)) as session:
            play(session, saved)
        (public_home / "saves.db").chmod(0o444)
    public_home.chmod(0o555)
    with player("give_up_root()") as process:
        assert json.loads(process.stdout.readline())["moves"] == saved
        assert move(process, 3)["not_saving"] == "the saves are read-only"
        public_home.chmod(0o777)
        if saved:
            (public_home / "saves.db").chmod(0o666)
        assert "not_saving" not in move(process, 1)
    assert [game.moves for game in stats().games] == [saved + 4]


@posix_only
def test_a_hint_for_the_saved_game_is_refused_if_it_cannot_be_marked_assisted():
    Session(Game(1)).close()
    command = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", sys.executable, "-m", "slide2048"]
    done = subprocess.run([*command, "hint"], capture_output=True, timeout=120)
    assert (done.returncode, done.stdout, b"no hint" in done.stderr) == (1, b"", True)


@posix_only
@pytest.mark.parametrize("folder_mode", [0o555, 0o777])
def test_an_older_store_that_is_read_only_opens_and_is_upgraded_later(public_home, folder_mode):
    path = shutil.copyfile(FIXTURES / "store-3.db", public_home / "saves.db")
    path.chmod(0o444)
    public_home.chmod(folder_mode)
    with player("give_up_root()") as process:
        assert json.loads(process.stdout.readline())["moves"] == 30
        assert move(process, 1)["not_saving"] == "the saves are read-only"
        assert os.listdir(public_home) == ["saves.db"]
        public_home.chmod(0o777)
        path.chmod(0o666)
        assert "not_saving" not in move(process, 1)
    assert stored().cursor == 32


def test_a_home_that_is_a_file_stops_commands_but_not_play(home):
    home.write_text("a file")
    played = run("--seed", 1, stdin="wasd\n")
    assert (played.returncode, played.err.count("Not saving")) == (1, 1)
    assert "Not saving." in played.out
    failed = run("import", "-", stdin="2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0")
    assert (failed.returncode, failed.err.count("\n")) == (1, 1)
    with Session(Game(1)) as session:
        play(session, 3)
        os.remove(home)
    assert stored() == record(session.game)


@posix_only
@pytest.mark.parametrize("frontend", [["--plain"], ["--json", "--save"]])
@pytest.mark.parametrize(("keys", "status"), [(b"wasd\n", 1), (b"", 0)])
def test_play_that_is_lost_to_a_full_disk_is_status_1(frontend, keys, status):
    Session(Game(1)).close()
    command = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", sys.executable, "-m", "slide2048"]
    done = subprocess.run([*command, *frontend], input=keys, capture_output=True, timeout=120)
    assert (done.returncode, b"was not saved" in done.stderr) == (status, bool(status))
