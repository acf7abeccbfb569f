"""The game 2048: exact rules, seeded games, vectorised batches and a solver."""

from .core.board import Board
from .core.direction import Direction
from .core.errors import BoardError, InputError
from .core.game import Game
from .core.kernel.cpu import cpu_path, cpu_paths

__version__ = "0.1.0"
__all__ = [
    "Batch",
    "Board",
    "BoardError",
    "Direction",
    "Game",
    "Habit",
    "InputError",
    "Mistake",
    "Review",
    "Simulation",
    "Solver",
    "cpu_path",
    "cpu_paths",
    "review",
    "simulate",
]

TYPE_CHECKING = False  # Type checkers take it as true; importing typing would slow the start.
if TYPE_CHECKING:
    from .coach.habits import Habit
    from .coach.review import Mistake, Review, review
    from .core.batch import Batch
    from .simulation import Simulation, simulate
    from .solver import Solver
else:
    # These load NumPy or the solver, so they wait until they are asked for.
    _LAZY = {
        "Batch": ".core.batch",
        "Solver": ".solver",
        "Habit": ".coach.habits",
        "Mistake": ".coach.review",
        "Review": ".coach.review",
        "review": ".coach.review",
        "Simulation": ".simulation",
        "simulate": ".simulation",
    }

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        value = globals()[name] = getattr(import_module(_LAZY[name], __name__), name)
        return value

    def __dir__():
        return sorted({*globals(), *_LAZY})
