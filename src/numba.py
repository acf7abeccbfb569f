"""The rules for bots that Numba compiles. Call these from `@njit` functions, or from Python.

A board here is the packed board of `slide2048.h`, as a pair of int64: `(rows, fifth)`. `rows` has
the header's bits but is signed, since Numba takes a Python int for an int64. The moves and spawns
are that header's, called through the core. Boards are not checked: their tiles must sum to less
than 262144, as those of `pack` and `start` do, and as every move and spawn keeps them.
"""

# mypy: allow-untyped-decorators

import ctypes
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .core.packed import ADDRESSES
from .errors import BoardError, InputError

try:
    from llvmlite.binding import add_symbol
    from numba.core.cgutils import alloca_once
    from numba.core.typing.ctypes_utils import to_ctypes
    from numba.extending import intrinsic

    from numba import config, int64, njit, types, uint64
except ImportError as error:
    raise type(error)(
        "slide2048.numba needs Numba, the extra slide2048[numba]: pip install numba",
        name=error.name,
    ) from error

__all__ = ["exponent", "legal_moves", "pack", "place", "slide", "spawn", "start", "unpack"]

Packed: TypeAlias = tuple[int, int]


def _from_core(name: str, result: Any, *arguments: Any) -> Any:
    if config.DISABLE_JIT:  # The functions below then run as plain Python.
        return ctypes.CFUNCTYPE(*map(to_ctypes, (result, *arguments)))(ADDRESSES[name])
    # Called by name and not by address, so that a bot can use Numba's `cache=True`.
    add_symbol(f"slide2048_numba_{name}", ADDRESSES[name])
    return types.ExternalFunction(f"slide2048_numba_{name}", result(*arguments))


_slide = _from_core("slide", int64, int64, int64, types.intc, types.CPointer(int64))
_legal_moves = _from_core("legal_moves", types.intc, int64, int64)
_start = _from_core("start", int64, uint64)
_spawn = _from_core("spawn", int64, int64, int64, uint64, types.uint32)


def _allocate_word(_: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return alloca_once(builder, context.get_value_type(int64))

    return types.CPointer(int64)(), generate


_word_on_stack = ctypes.c_int64 * 1 if config.DISABLE_JIT else intrinsic(_allocate_word)


@njit
def pack(exponents: NDArray[np.uint8]) -> Packed:
    """Return the board of a (4, 4) array of exponents, such as `arrays.from_boards` gives."""
    if exponents.shape != (4, 4):
        raise BoardError("a board must have shape (4, 4)")
    rows, fifth, total, could_be_tiles = int64(0), int64(0), 0, exponents.itemsize > 1
    for cell, value in enumerate(exponents.flat):
        if not 0 <= value <= 17:
            raise BoardError("a board must hold exponents, from 0 to 17: see arrays.from_boards")
        rows |= (int64(value) & 15) << 4 * cell
        fifth |= int64(value) >> 4 << cell
        total += (1 << int(value)) & ~1
        could_be_tiles &= int(value) in (0, 2, 4, 8, 16)
    if total >= 1 << 18:
        raise BoardError("the tiles sum to 262144 or more, as in no game")
    if total and could_be_tiles:
        raise BoardError("these could be tile values: give uint8 exponents, or arrays.from_boards")
    return rows, fifth


@njit
def exponent(board: Packed, cell: int) -> int:
    """Return the exponent in a cell from 0 to 15, counted row by row: 0 if it is empty."""
    return int(int64(board[0]) >> 4 * int64(cell) & 15 | (int64(board[1]) >> int64(cell) & 1) << 4)


@njit
def unpack(board: Packed) -> NDArray[np.uint8]:
    """Return a board's exponents: uint8 (4, 4)."""
    exponents = np.empty((4, 4), np.uint8)
    for cell in range(16):
        exponents[cell // 4, cell % 4] = exponent(board, cell)
    return exponents


@njit
def slide(board: Packed, direction: int) -> tuple[Packed, int]:
    """Return the board after a move but before its spawn, and the points scored.

    A move that is not legal gives the same board and 0.
    """
    if not 0 <= direction <= 3:
        raise InputError("a direction (0 up, 1 right, 2 down, 3 left) must be from 0 to 3")
    extra = _word_on_stack()
    rows = _slide(int64(board[0]), int64(board[1]), types.intc(direction + 0), extra)
    return (rows, extra[0] & 0xFFFF), extra[0] >> 16


@njit
def legal_moves(board: Packed) -> int:
    """Return a bit for each direction that changes the board: 0 when the game is over."""
    return int(_legal_moves(int64(board[0]), int64(board[1])))


@njit
def place(board: Packed, cell: int, tile: int) -> Packed:
    """Return the board with a new tile in an empty cell: exponent 1 for a 2, or 2 for a 4."""
    return int64(board[0]) | int64(tile) << int64(4 * cell), int64(board[1])


# These two name their types, so that a seed from Python may lie past 2^63.
@njit((uint64,))
def start(seed: int) -> Packed:
    """Return the first board of `Game(seed)`."""
    return _start(seed), 0


@njit((types.UniTuple(int64, 2), uint64, int64))
def spawn(board: Packed, seed: int, moves: int) -> Packed:
    """Add the tile that follows a legal move in `Game(seed)`. `moves` counts those before it."""
    return _spawn(board[0], board[1], seed, types.uint32(moves)), board[1]
