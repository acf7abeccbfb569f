"""Many games or boards at once, on NumPy arrays."""

from .batch import Batch

__all__ = ["Batch"]
