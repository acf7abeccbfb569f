import errno
import os
import pickle
import random
import struct
import subprocess
import sys
import tracemalloc
import zlib

import numpy as np
import pytest

from slide2048 import Game, InputError, Solver
from slide2048.solver.evaluator import weights
from tests.solver.reference import EXPERTS, WEIGHTS, network_file, sealed, weights_file

SMALL = weights_file("01", WEIGHTS[:225])
BOAST = sealed(struct.pack("<dIII", 1, 2, 2**31, 2**30), 1)  # Its header accounts for gigabytes.


def load(tmp_path, data):
    path = tmp_path / "some.weights"
    path.write_bytes(data)
    return Solver(1, weights=path)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a file that `slide2048 train` wrote"),
        (pickle.dumps([1, 2]), "not a file that `slide2048 train` wrote"),
        (SMALL[:20], "cut short"),
        (SMALL[:-1], "checksum"),
        (SMALL[:60] + bytes([SMALL[60] ^ 1]) + SMALL[61:], "checksum"),
        (weights_file("01", WEIGHTS[:225], version=3), "format 3"),
        (weights_file("01", WEIGHTS[:225], unit=float("nan")), "unit"),
        (network_file()[:-1], "checksum"),
        (sealed(bytes(100), 2), "no network has"),
        (network_file(EXPERTS[:2]), "no network has"),
        (network_file(common=np.full(2304, np.nan, "<f4")), "out of range"),
        (weights_file("0x", WEIGHTS[:225]), "not a tuple"),
        (weights_file("012", WEIGHTS[:225]), "one mark for each weight"),
        (weights_file("0", WEIGHTS[:225]), "one value for each marked weight"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, data, message):
    with pytest.raises(InputError, match=f"some.weights' as weights: .*{message}"):
        load(tmp_path, data)


def test_the_built_in_file_passes_the_checks_that_it_is_spared():
    checked, mapped = weights.load(weights.BUILT_IN), weights.built_in()
    assert (checked.checksum, bytes(checked.evaluator)) == (
        mapped.checksum,
        bytes(mapped.evaluator),
    )


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        Solver(weights=tmp_path / "missing")


def test_damage_behind_a_good_checksum_is_refused_or_harmless(tmp_path):
    rng, board, refused = random.Random(0), Game(0).board, 0
    for _ in range(300):
        body = bytearray(SMALL[26:])
        body[rng.randrange(len(body))] = rng.randrange(256)
        try:
            solver = load(tmp_path, SMALL[:22] + struct.pack("<I", zlib.crc32(body)) + body)
        except InputError:
            refused += 1
        else:
            assert solver.best_move(board) in board.legal_moves
    assert refused > 200


def test_a_file_is_decoded_once_until_it_changes(tmp_path):
    first = load(tmp_path, SMALL)
    assert load(tmp_path, SMALL)._engine._weights is first._engine._weights
    other, board = load(tmp_path, weights_file("01", -WEIGHTS[:225])), Game(0).board
    assert other.analyze(board) != first.analyze(board)


def test_a_shortage_of_memory_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOMEM, "Cannot allocate memory")

    monkeypatch.setattr("slide2048.solver.evaluator.weights._decode", no_room)
    (tmp_path / "w").write_bytes(SMALL)
    with pytest.raises(MemoryError):
        Solver(weights=tmp_path / "w")


@pytest.mark.parametrize(
    ("start", "message"),
    [(b"junk", "not a file"), (network_file(), "checksum"), (SMALL, "checksum"), (BOAST, "larger")],
    ids=["junk", "network", "tuples", "boast"],
)
@pytest.mark.skipif(sys.platform == "win32", reason="the file would not be sparse")
def test_a_file_of_gigabytes_is_refused_unread(tmp_path, start, message):
    with (tmp_path / "w").open("wb") as file:
        file.write(start)
        file.truncate(2**32)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=message):
            Solver(weights=tmp_path / "w")
        assert tracemalloc.get_traced_memory()[1] < 3 * 10**7
    finally:
        tracemalloc.stop()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_a_hint_fits_in_300_megabytes_of_address_space():
    if "asan" in os.environ.get("LD_PRELOAD", ""):
        pytest.skip("the address sanitizer reserves terabytes")
    board = "8 16 32 64/16 32 64 128/8 16 32 256/64 128 512 0"
    script = 'ulimit -v 300000 && exec "$0" -m slide2048 hint "$1" --depth 2 --json'
    output = subprocess.check_output(["sh", "-c", script, sys.executable, board])
    assert b'"down"' in output
