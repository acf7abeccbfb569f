"""A huge bad file is refused in little more memory than its own."""

import tracemalloc

import pytest

from slide2048.save import GameFileError, loads


@pytest.mark.parametrize(
    ("opening", "filling", "cause"),
    [
        (b"a,b\n", b"\f", "no game"),
        (b"4x4-1_", b"0", "longer than any game"),
        (b"replay_", b"!", "longer than any game"),
    ],
    ids=["form feeds", "new replay", "old replay"],
)
def test_a_huge_bad_file_is_refused_in_little_memory(opening, filling, cause):
    data = opening + filling * 15 * 2**20
    loads(b"2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 2")  # What loads on first use is not counted.
    tracemalloc.start()
    try:
        with pytest.raises(GameFileError, match=cause):
            loads(data)
        assert tracemalloc.get_traced_memory()[1] < 3 * len(data)
    finally:
        tracemalloc.stop()
