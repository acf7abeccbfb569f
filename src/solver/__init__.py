"""Search, the learned evaluator and its training, and game review."""

from .solver import Solver

__all__ = ["Solver"]
