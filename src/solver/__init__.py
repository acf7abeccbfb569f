"""The solver: its search, its learned evaluator and their training."""

from .solver import Solver

__all__ = ["Solver"]
