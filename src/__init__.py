"""The game 2048: exact rules, seeded games, vectorised batches and a solver."""

from .core.board import Board
from .core.direction import Direction
from .core.errors import BoardError, InputError
from .core.game import Game

__version__ = "0.1.0"
__all__ = ["Board", "BoardError", "Direction", "Game", "InputError"]
