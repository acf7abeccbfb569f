"""Many games or boards at once, on NumPy arrays."""

from .batch import Batch, Step
from .games import child_seeds

__all__ = ["Batch", "Step", "child_seeds"]
