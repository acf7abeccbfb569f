"""Many games or boards at once, on NumPy arrays. Pickles name this module and none within it."""

from .arrays import as_exponents
from .batch import Batch, Step
from .games import child_seeds

__all__ = ["Batch", "Step", "as_exponents", "child_seeds"]


def blank_batch(n: int) -> Batch:
    """The batch that a pickle fills with its state."""
    return Batch(n, 0)
