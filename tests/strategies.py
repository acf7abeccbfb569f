"""Boards for property tests."""

from hypothesis import strategies as st

from slide2048 import Board


def _rows(exponents):
    tiles, room = [], 2**18 - 1
    for exponent in exponents:
        tile = 2**exponent if exponent and 2**exponent <= room else 0
        tiles.append(tile)
        room -= tile
    return [tiles[i : i + 4] for i in range(0, 16, 4)]


# Few different tiles on each board, so that merges are common at every size.
boards = (
    st.lists(st.integers(0, 17), min_size=1, max_size=8)
    .flatmap(lambda some: st.lists(st.sampled_from(some), min_size=16, max_size=16))
    .map(lambda exponents: Board(_rows(exponents)))
)
starts = boards.filter(lambda board: board.max_tile)
seeds = st.integers(0, 2**64 - 1)
