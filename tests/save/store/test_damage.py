import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from slide2048 import Game
from slide2048.core.record import record
from slide2048.save import Store, StoreError
from slide2048.save.store import database
from slide2048.session import Session
from tests.frontends.cli.program import posix_only, run
from tests.save.playing import files, long_game, play, stats, stored, told

PAGE = 4096
TABLE_LEAF = 13


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """The bytes of a store of 120 games, and their records by id."""
    folder = tmp_path_factory.mktemp("original")
    games = [*(long_game(40, seed) for seed in range(119)), long_game(1300)]
    with Store(folder) as store:
        records = {store.save(game): record(game) for game in games}
    return (folder / "saves.db").read_bytes(), records


@pytest.fixture
def path(home, original):
    home.mkdir()
    (home / "saves.db").write_bytes(original[0])
    return home / "saves.db"


def change(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def survivors(records):
    """Play, then look at every game: none may come back other than it was."""
    with Session(Game()) as session:
        session.stats()
        play(session, 2)
        assert session.not_saving is None
    assert stored() == record(session.game)
    count = 0
    with Store(on_warning=lambda warning: None) as store:
        for game in store.stats().games:
            if game.id != session.game_id:
                try:
                    assert record(store.load(game.id)) == records[game.id]
                    count += 1
                except StoreError:
                    pass
    return count


@pytest.mark.parametrize("start", [0, 100], ids=["header", "schema"])
def test_a_damaged_first_page_loses_nothing(home, path, original, start):
    damaged = original[0][:start] + b"\xa5" * (PAGE - start) + original[0][PAGE:]
    path.write_bytes(damaged)
    with Session() as session:
        (notice,) = told(session)
        assert record(session.game) == original[1][120]
    (aside,) = home.glob("damaged-*")
    assert str(aside) in notice
    assert "120 games were rescued" in notice
    assert (aside / "saves.db").read_bytes() == damaged
    assert survivors(original[1]) == 120


def test_losing_any_one_page_spares_the_games_on_the_others(path, original):
    data, records = original
    for at in range(0, len(data), PAGE):
        path.write_bytes(data[:at] + bytes(PAGE) + data[at + PAGE :])
        rows_on_the_page = int.from_bytes(data[at + 3 : at + 5]) if data[at] == TABLE_LEAF else 0
        assert survivors(records) >= 120 - rows_on_the_page, at // PAGE


def test_a_truncated_store_keeps_what_is_left(home, path, original):
    path.write_bytes(original[0][: -PAGE - 100])
    assert 0 < survivors(original[1]) < 120
    assert len(list(home.glob("damaged-*"))) == 1


@pytest.mark.parametrize("table", ["games", "moves"])
def test_only_the_games_that_load_are_counted_and_the_rest_are_named(path, original, table):
    change(
        path, f"DELETE FROM {table} WHERE id / {1 if table == 'games' else 1024} IN (7, 8, 9, 119)"
    )
    change(path, "PRAGMA application_id = 5")
    with Session() as session:
        assert told(session)[0].endswith("116 games were rescued. Damaged games: 7-9, 119")
    assert "Damaged games: 7-9, 119" in run("stats").out
    assert [stored(game.id) for game in stats().games] == [
        game for game_id, game in original[1].items() if game_id not in (7, 8, 9, 119)
    ]
    with Store() as store:
        store.delete(8)
    assert stats().damaged == (7, 9, 119)


def test_flipped_bytes_never_change_a_game(path, original):
    rng = random.Random(1)
    for _ in range(15):
        data = bytearray(original[0])
        for _ in range(30):
            data[rng.randrange(100, len(data))] ^= 1 << rng.randrange(8)
        path.write_bytes(data)
        assert survivors(original[1]) > 20


@pytest.mark.parametrize("statement", ["DROP TABLE settings", "PRAGMA application_id = 5"])
def test_a_sound_database_that_is_no_store_is_damage(path, statement):
    change(path, statement)
    with pytest.warns(UserWarning, match="is damaged"):
        assert len(stats().games) == 120


def test_a_damaged_best_score_and_current_game_are_worked_out_again(path):
    before = stats()
    change(path, "UPDATE settings SET value = 7")
    with Session() as session:
        assert (session.game_id, session.best_assisted) == (120, before.best_assisted)


def test_a_file_of_garbage_is_set_aside_each_time(home, path):
    for _ in range(2):
        path.write_bytes(b"not a database" * 50)
        with Session() as session:
            assert "0 games were rescued" in told(session)[0]
    assert len(list(home.glob("damaged-*/saves.db"))) == 2


@posix_only
def test_moves_still_in_the_log_are_rescued(home, tmp_path):
    with Session() as session:
        play(session, 10)
        shutil.copytree(home, tmp_path / "crashed")
    (tmp_path / "crashed" / "saves.db").write_bytes(b"")
    with Store(tmp_path / "crashed") as store, pytest.warns(UserWarning, match="1 game was"):
        assert record(store.load()) == record(session.game)


def test_one_damaged_game_does_not_hide_the_rest(home, path, original):
    change(path, "UPDATE games SET score = 'x' WHERE id = 120")
    assert (len(stats().games), stats().damaged) == (119, (120,))
    with Session() as session:
        assert told(session) == ["Game 120 is damaged beyond repair. This is a new game."]
    assert survivors(original[1] | {121: record(session.game)}) == 120
    assert not list(home.glob("damaged-*"))


def test_a_game_goes_on_from_its_last_sound_move(path, original):
    change(path, "UPDATE moves SET piece = x'00' WHERE id = 120 * 1024 + 2")
    with Store() as store, pytest.raises(StoreError, match="resume 120"):
        store.load()
    with Session() as session:
        (notice,) = told(session)
    assert notice == "Game 120 is damaged. Its first 1,024 moves go on as a new game."
    assert stored(121).line == original[1][120].line[:1024]
    with Store() as store, pytest.warns(UserWarning, match="first 1,024 moves"):
        assert store.resume(120) == 122


@posix_only
def test_a_store_deleted_during_play_gets_the_whole_game_again(home):
    with Session(long_game(600)) as session:
        shutil.rmtree(home)
        play(session, 1)
        assert stored() == record(session.game)


@posix_only
def test_play_follows_a_store_that_another_process_rescued(home, path):
    with Session() as session:
        change(path, "DELETE FROM moves WHERE id = 120 * 1024")
        change(path, "PRAGMA application_id = 5")
        with Store() as store, pytest.warns(UserWarning, match="set aside whole"):
            store.mark_assisted(1)
        play(session, 1)
        assert (session.game_id, told(session)) == (120, [])
    assert stored(120) == record(session.game)


@pytest.mark.parametrize("mode", ["NORMAL", "EXCLUSIVE"])
def test_locked_is_not_damaged(home, path, original, monkeypatch, mode):
    monkeypatch.setattr(database, "PATIENCE", 0.02)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute(f"PRAGMA locking_mode = {mode}")
        other.execute("BEGIN EXCLUSIVE")
        session = Session()
        assert record(session.game) == original[1][120]
        play(session, 3)
        assert session.not_saving == "another program has the saves locked"
        assert len(told(session)) == 1
    session.close()
    assert told(session) == ["Saving works again, and has caught up."]
    assert stored(120) == record(session.game)
    assert not list(home.glob("damaged-*"))


def test_an_emptied_file_is_damage(home, path):
    path.write_bytes(b"")
    with pytest.warns(UserWarning, match="is damaged"):
        assert stats().games == ()
    with Session() as session:
        assert "The saves were damaged" in told(session)[0]


def test_a_row_that_vanishes_without_trace_is_damage(path):
    change(path, "DELETE FROM games WHERE id = 7")
    with pytest.warns(UserWarning, match="is damaged.* 119 games"):
        stats()


@posix_only
@pytest.mark.parametrize("moves", [0, 1])
def test_a_folder_deleted_during_play_keeps_the_best_score_and_the_settings(home, moves):
    with Session(Game(1)) as session:
        play(session, 50)
        best = session.best
        session.new_game()
        session.remember("keys", "azerty")
        shutil.rmtree(home)
        play(session, moves)
        assert session.best == best
    assert ["deleted during play" in notice for notice in told(session)] == [True]
    with Session() as later:
        assert (later.best, later.setting("keys", "")) == (best, "azerty")
        assert record(later.game) == record(session.game)


def test_an_old_sqlite_is_not_damage(home, path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 7, 17))
    before = files(home)
    with Session() as session:
        assert told(session) == ["Not saving: this Python's SQLite is too old."]
    with pytest.raises(StoreError, match="too old"):
        stats()
    assert files(home) == before


@posix_only
@pytest.mark.parametrize("at", [0, 16, 24, 32, 40, 48, 3000, 20_000])
def test_damage_to_the_log_of_a_killed_game_is_reported_and_rescued(home, tmp_path, at):
    crashed = tmp_path / "crashed"
    Session(Game(2)).close()
    with Session(Game(1)) as session:
        play(session, 10)
        shutil.copytree(home, crashed)
    log = bytearray((crashed / "saves.db-wal").read_bytes())
    log[at] ^= 1
    (crashed / "saves.db-wal").write_bytes(log)
    with Store(crashed) as store:
        with pytest.warns(UserWarning, match="is damaged"):
            assert record(store.load(2)) == record(session.game)
        with pytest.warns(UserWarning, match="2 games were rescued"):
            store.resume(2)
        assert record(store.load()) == record(session.game)


@posix_only
def test_a_log_that_has_started_again_or_ends_in_mid_frame_is_not_damaged(home, tmp_path):
    game = long_game(700)
    with Session(Game(game.seed)) as session:
        for move in game.history:
            session.move(move)
        shutil.copytree(home, tmp_path / "crashed")
    with open(tmp_path / "crashed" / "saves.db-wal", "ab") as log:
        log.write(b"half a frame")
    with Store(tmp_path / "crashed") as store:
        store.resume(1)
        assert record(store.load()) == record(game)
