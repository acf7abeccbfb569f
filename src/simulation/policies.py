"""What `simulate` takes as a policy, and the player for each."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, SupportsIndex, TypeAlias, Union, cast

from ..core.board import Board
from ..errors import InputError
from .batched import BatchedPlayer, BatchedPolicy
from .players import FunctionPlayer, Player, RandomPlayer, SolverPlayer

if TYPE_CHECKING:
    from ..solver import Solver

# None is for `Solver.best_move`, which gives it only for a game that is over and so not asked.
_Function: TypeAlias = Callable[[Board], SupportsIndex | str | None]
Policy: TypeAlias = Union[Literal["random"], "Solver", _Function]  # The solver loads if used.


def player_for(policy: Policy | BatchedPolicy, *, batched: bool) -> Player:
    """Check a policy, and return its player. `batched` says how a function is called."""
    kinds = 'policy must be "random", a Solver or a function from a Board to a Direction'
    if isinstance(policy, str):
        if policy != "random":
            raise InputError(f"{kinds}, not {policy[:40]!r}")
        return RandomPlayer()
    if solver := solver_of(policy):
        return SolverPlayer(solver)
    if callable(policy):
        if batched:
            return BatchedPlayer(cast(BatchedPolicy, policy))
        return FunctionPlayer(cast(_Function, policy))
    from ..solver import Solver

    if not isinstance(policy, Solver):
        raise TypeError(f"{kinds}, not {type(policy).__name__}")
    if getattr(policy.best_move, "__func__", None) is not Solver.best_move:
        return FunctionPlayer(policy.best_move)  # The compiled loop would pass an override by.
    return SolverPlayer(policy)


def solver_of(policy: object) -> Solver | None:
    """The solver whose own `best_moves` this is. It plays the same games faster by itself."""
    if getattr(policy, "__qualname__", None) != "Solver.best_moves":
        return None
    from ..solver import Solver

    owner = getattr(policy, "__self__", None)
    return owner if isinstance(owner, Solver) else None


def move_by_move(policy: Solver | _Function | BatchedPolicy, *, batched: bool) -> FunctionPlayer:
    """A player that makes the policy's moves one at a time."""
    player = player_for(policy, batched=batched)
    if isinstance(player, BatchedPlayer):
        return FunctionPlayer(player.choose_one)
    if isinstance(player, SolverPlayer):
        return FunctionPlayer(player.solver.best_move)
    return cast(FunctionPlayer, player)
