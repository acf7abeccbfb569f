"""The write-ahead log: folding it in, and what happens to it after a kill."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest

from slide2048 import Game
from slide2048.core.record import record
from slide2048.save import Store
from slide2048.save.store import database, schema
from slide2048.session import Session
from tests.frontends.cli.program import ask, posix_only, run, start
from tests.save.playing import files, long_game, play, stats, stored, told
from tests.save.store.test_migrations import FIXTURES

FRAME = 24 + 4096


def in_the_file_alone(home, tmp_path):
    (tmp_path / "alone").mkdir()
    shutil.copy(home / "saves.db", tmp_path / "alone")
    with Store(tmp_path / "alone") as store:
        return record(store.load())


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def kill_after(home, moves):
    """Leave `home` as a kill would after so many moves of a new game, and return that game."""
    game, copy = long_game(moves, seed=9), home.with_name("copy")
    with Session(Game(game.seed)) as session:
        for move in game.history:
            session.move(move)
        # Another process copies, as closing the files here would drop SQLite's locks.
        subprocess.run(["cp", "-R", home, copy], check=True)
    shutil.rmtree(home)
    copy.rename(home)
    return record(game)


@posix_only
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGQUIT", "SIGINT"])
@pytest.mark.parametrize("frontend", ["--plain", "--json --save"])
def test_after_a_signal_the_file_alone_holds_the_sitting(home, tmp_path, name, frontend):
    number = getattr(signal, name)
    with start(*frontend.split(), "--seed", 1) as process:
        process.stdin.write(b"wasd\n" * 2)
        process.stdin.flush()
        wait_until(lambda: stats().moves == 8)
        process.send_signal(number)
        assert process.wait(timeout=60) == 128 + number
    assert os.listdir(home) == ["saves.db"]
    assert in_the_file_alone(home, tmp_path).cursor == 8


def test_the_file_alone_holds_a_sitting_that_ends_beside_another(home, tmp_path):
    with start("--json", "--save") as other:
        ask(other, "board")
        with Session(Game(1)) as session:
            play(session, 5)
        assert in_the_file_alone(home, tmp_path) == record(session.game)


def test_sqlite_makes_no_checkpoint_but_ours_and_nobody_can_write_during_one(home, monkeypatch):
    """Those are the conditions of its "WAL-reset bug"."""
    could_write, connect = [], sqlite3.connect

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(connect(home / "saves.db", timeout=0)) as other:
                could_write.append(False)
                other.execute("BEGIN IMMEDIATE")
                could_write[-1] = True

    def traced(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_trace_callback(try_to_write)
        return db

    monkeypatch.setattr(sqlite3, "connect", traced)
    monkeypatch.setattr(database, "_LONGEST_LOG", 10)
    with Session(Game(1)) as session:
        play(session, 35)
        assert (home / "saves.db-wal").stat().st_size < 50 * FRAME
    assert could_write == [False] * 5

    monkeypatch.setattr(database, "_LONGEST_LOG", 10**6)
    game = long_game(600, seed=2)
    with Session(Game(2)) as session:
        for move in game.history:
            session.move(move)
        assert (home / "saves.db-wal").stat().st_size > 1500 * FRAME  # SQLite's own limit is 1000.


@posix_only
@pytest.mark.parametrize("moves", [1, 10, 310])
@pytest.mark.parametrize("backup", ["just before", "older", "of version 2"])
def test_a_backup_put_back_after_a_kill_is_what_opens(home, tmp_path, backup, moves):
    saved = shutil.copyfile(FIXTURES / "store-2.db", tmp_path / "backup")
    home.mkdir()
    shutil.copyfile(saved, home / "saves.db")
    for sitting in ("older", "just before"):
        with Session() as session:
            play(session, 3)
        if sitting == backup:
            shutil.copyfile(home / "saves.db", saved)
    kill_after(home, moves)
    shutil.copyfile(saved, home / "saves.db")
    log, before = (home / "saves.db-wal").read_bytes(), files(home)
    expected = {"of version 2": 55, "older": 58, "just before": 61}[backup]

    assert (len(stats().games), stored().cursor, files(home)) == (6, expected, before)
    with Session() as session:
        (aside,) = home.glob("damaged-*")
        assert told(session) == [f"A log that does not match the saves is set aside in {aside}."]
    assert (len(stats().games), stored().cursor) == (6, expected)
    assert (aside / "saves.db-wal").read_bytes() == log


@posix_only
@pytest.mark.parametrize(("before", "after"), [(0, 1), (5, 0), (5, 1)])
def test_a_backup_copied_over_the_store_during_play_is_not_mixed_with_it(home, before, after):
    with Store() as store:
        for seed in range(60):
            store.save(long_game(9, seed))
    backup = (home / "saves.db").read_bytes()
    with Store() as store:
        for game_id in range(1, 60):
            store.delete(game_id)
    with start("--json", "--save") as process:
        state = json.loads(process.stdout.readline())
        for turn in range(before + after + 1):
            if turn == before:
                (home / "saves.db").write_bytes(backup)
            else:
                state = ask(process, state["legal"][0])
    assert [stored(n + 1) for n in range(59)] == [record(long_game(9, n)) for n in range(59)]
    assert stored().cursor == (state["moves"] if after else 9)
    assert stats().damaged == ()


@posix_only
def test_a_backup_is_not_rolled_back_by_another_states_journal(home, monkeypatch):
    monkeypatch.setenv("SLIDE2048_NETWORK", "1")
    with Session(Game(1)) as session:
        backup = (home / "saves.db").read_bytes()
        play(session, 1)
    with closing(sqlite3.connect(home / "saves.db", isolation_level=None)) as db:
        db.executescript("PRAGMA synchronous = OFF; BEGIN; DELETE FROM games")
        schema.stamp(db)
        journal = (home / "saves.db-journal").read_bytes()
    (home / "saves.db").write_bytes(backup)
    (home / "saves.db-journal").write_bytes(journal)
    assert stored().cursor == 0
    with Session() as session:
        assert (session.game.moves, "does not match" in told(session)[0]) == (0, True)


@posix_only
@pytest.mark.parametrize(
    ("size", "index"),
    [(0, True), (20, True), (32 + 9 * FRAME, True), (-1, True), (-FRAME, True), (-100, False)],
)
def test_a_log_that_is_cut_short_is_reported(home, size, index):
    game, log = kill_after(home, 20), home / "saves.db-wal"
    log.write_bytes(log.read_bytes()[:size])
    if not index:
        (home / "saves.db-shm").unlink()
    with pytest.warns(UserWarning, match="The latest moves are lost"):
        left = stored().line
    assert game.line.startswith(left)
    assert len(left) < 20
    with Session() as session:
        assert ["The latest moves are lost" in notice for notice in told(session)] == [True]
    assert stored().line == left  # Once is enough: a warning here would be an error.


@posix_only
def test_a_log_that_is_gone_is_reported_by_the_command_line(home):
    kill_after(home, 20)
    (home / "saves.db-wal").unlink()
    done = run("stats")
    assert (done.returncode, done.err.count("The latest moves are lost")) == (0, 1)


@posix_only
def test_damage_to_the_very_last_move_is_reported(home):
    kill_after(home, 20)
    log = home / "saves.db-wal"
    log.write_bytes(log.read_bytes()[:-1] + b"?")
    with pytest.warns(UserWarning, match="The latest moves are lost"):
        assert stored().cursor == 19


@posix_only
@pytest.mark.parametrize("moves", [20, 300, 330])
@pytest.mark.parametrize("index", [True, False])
def test_a_whole_log_is_taken_in_without_a_word(home, moves, index):
    game = kill_after(home, moves)
    if not index:
        (home / "saves.db-shm").unlink()
    assert stored() == game
    with Session() as session:
        assert (record(session.game), told(session)) == (game, [])


@posix_only
def test_the_log_of_a_store_that_is_a_link_is_found(home, tmp_path):
    game = kill_after(home, 20)
    (tmp_path / "linked").mkdir()
    (tmp_path / "linked" / "saves.db").symlink_to(home / "saves.db")
    with Store(tmp_path / "linked") as store:
        assert record(store.load()) == game
