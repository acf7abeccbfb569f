"""The arguments and reset options that both environments take, checked in one place."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from numbers import Real
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..core.batch.arrays import as_exponents
from ..core.board import Board
from ..errors import InputError

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}
_TOP_EXPONENT = 17


def observation_space(observation: str, *, masked: bool) -> spaces.Space[Any]:
    """The space of one game's observations."""
    _check_choice("observation", observation, ("exponents", "one_hot"))
    if observation == "one_hot":
        board = spaces.Box(0, 1, (_TOP_EXPONENT + 1, 4, 4), np.uint8)
    else:
        board = spaces.Box(0, _TOP_EXPONENT, (4, 4), np.uint8)
    if masked:
        return spaces.Dict(observation=board, action_mask=spaces.MultiBinary(4))
    return board


def checked_flag(name: str, value: object) -> bool:
    """An option that is on or off. The text "false", from a file of settings, would be true."""
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {type(value).__name__}")
    return bool(value)


def checked_render_mode(render_mode: str | None) -> str | None:
    """`render_mode`, if it is one of ours."""
    _check_choice("render_mode", render_mode, (None, *METADATA["render_modes"]))
    return render_mode


def checked_penalty(penalty: object) -> float:
    """The penalty for an illegal move, as a float."""
    if isinstance(penalty, bool) or not isinstance(penalty, Real):
        raise TypeError(f"illegal_penalty must be a number, not {type(penalty).__name__}")
    if not 0 <= float(penalty) < math.inf:
        raise InputError(
            f"illegal_penalty is taken off the reward, so it is finite and 0 or more, not {penalty}"
        )
    return float(penalty)


def checked_options(options: object, *known: str) -> Mapping[str, Any]:
    """The options of a reset. A misspelt one would otherwise be passed over in silence."""
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict, not {type(options).__name__}")
    for name in options:
        _check_choice("an option", name, known)
    return options


def start_exponents(board: Any) -> NDArray[np.uint8]:
    """The exponents of the option "board", which may hold one board or several."""
    several = isinstance(board, list | tuple) and all(isinstance(each, Board) for each in board)
    if not (several or isinstance(board, Board | np.ndarray)):
        # A plain [[2, 4, ...]] could mean tile values just as well as exponents.
        raise TypeError(
            f"the option 'board' must be a Board or a NumPy array of exponents, not"
            f" {type(board).__name__}: use Board(rows) for tile values, or Board.parse(text)"
        )
    return as_exponents(board)


def _check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}")
