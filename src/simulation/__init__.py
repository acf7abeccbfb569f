"""Many games, played by one policy."""

from .batched import BatchedPolicy
from .policies import Policy
from .result import Positions, Simulation
from .runner import simulate

__all__ = ["BatchedPolicy", "Policy", "Positions", "Simulation", "simulate"]
