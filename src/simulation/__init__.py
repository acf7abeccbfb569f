"""Many games, played by one policy."""

from .result import Simulation
from .running import simulate

__all__ = ["Simulation", "simulate"]
