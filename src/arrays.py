"""The rules on NumPy arrays of boards, for search and value learning.

A board here is a (4, 4) array of exponents, as in `Batch`: 0 for an empty cell, 1 for a 2, and so
on. Any leading dimensions are kept. `Board` objects are taken too.

`board.rows` holds tile values, not exponents. Up to 16 the two cannot be told apart, so go from one
to the other with `from_boards` and `to_boards`.
"""

from .core.batch.aliases import BoardsLike as BoardsLike
from .core.batch.aliases import Seeds as Seeds
from .core.batch.arrays import afterstates, from_boards, one_hot, pack, spawns, to_boards, unpack
from .core.batch.symmetry import symmetric_actions, symmetries

__all__ = [
    "afterstates",
    "from_boards",
    "one_hot",
    "pack",
    "spawns",
    "symmetric_actions",
    "symmetries",
    "to_boards",
    "unpack",
]
