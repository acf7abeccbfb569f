"""The rules on NumPy arrays of boards, for search and value learning.

A board here is a (4, 4) array of exponents, as in `Batch`: 0 for an empty cell, 1 for a 2, and so
on. Any leading dimensions are kept. `Board` objects are taken too.
"""

from .core.batch.arrays import afterstates, one_hot, spawns
from .core.batch.exponents import from_boards, to_boards

__all__ = ["afterstates", "from_boards", "one_hot", "spawns", "to_boards"]
