"""The environment of one game."""

from __future__ import annotations

from itertools import product
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import Env, spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from ..core.batch.arrays import from_boards, one_hot, to_boards
from ..core.batch.games import next_seed
from ..core.board import Board
from ..core.direction import Direction
from ..core.errors import BoardError
from ..core.game import Game
from . import settings
from .rendering import Frame, render

_MASKS = {
    tuple(move for move in Direction if mask[move]): np.array(mask, np.int8)
    for mask in product((0, 1), repeat=4)
}


class Slide2048Env(Env[Any, SupportsIndex]):
    """One game of 2048. An action is a `Direction`, and its reward is the points that it scores.

    `observation` is "exponents", uint8 (4, 4), or "one_hot", uint8 (18, 4, 4). An illegal move
    changes nothing and is rewarded with minus `illegal_penalty`. `info` holds the `score` and an
    int8 `action_mask`. An episode ends when no move is left, and not at 2048.

    With `terminate_on_illegal`, an illegal move ends it too. With `mask_in_observation`, an
    observation is a dict of the board, "observation", and `action_masks()` as int8, "action_mask".
    """

    metadata = settings.METADATA

    def __init__(
        self,
        *,
        observation: str = "exponents",
        illegal_penalty: float = 0.0,
        terminate_on_illegal: bool = False,
        mask_in_observation: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._masked = settings.checked_flag("mask_in_observation", mask_in_observation)
        self._strict = settings.checked_flag("terminate_on_illegal", terminate_on_illegal)
        self.observation_space = settings.observation_space(observation, masked=self._masked)
        self.action_space = spaces.Discrete(4)
        self.render_mode = settings.checked_render_mode(render_mode)
        self._encode = one_hot if observation == "one_hot" else from_boards
        self._illegal_reward = 0.0 - settings.checked_penalty(illegal_penalty)
        self._game: Game | None = None

    @property
    def game(self) -> Game:
        """The game in play, with its board, seed and history."""
        if self._game is None:
            raise ResetNeeded("there is no game until reset() is called")
        return self._game

    def reset(
        self, *, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Start `Game(seed)`, from `options["board"]` if given. No seed means the next in line."""
        board = _start(settings.checked_options(options, "board").get("board"))
        if seed is not None:
            game = Game(seed, board=board)
            super().reset(seed=game.seed)
        elif self._game is not None:
            game = Game(next_seed(self._game.seed), board=board)
        else:
            game = Game(self.np_random.integers(1 << 64, dtype=np.uint64), board=board)
        self._game = game
        info = {"action_mask": _MASKS[game.board.legal_moves].copy(), "score": 0}
        return self._observe(game.board), info

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Play a move."""
        game = self._game or self.game  # The property is slower, and raises if there is none.
        before = game.score
        moved = game.move(action)
        board, score = game.board, game.score
        legal = board.legal_moves
        reward = float(score - before) if moved else self._illegal_reward
        info = {"action_mask": _MASKS[legal].copy(), "score": score}
        terminated = not legal or (self._strict and not moved)
        seen = self._observe(board) if self._masked else self._encode(board)
        return seen, reward, terminated, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which moves are legal, bool (4,), or all True once the game is over.

        Unlike `info["action_mask"]`, this always leaves something to sample.
        """
        return _MASKS[self.game.board.legal_moves or tuple(Direction)].astype(np.bool_)

    def render(self) -> Frame | None:
        """Return the game as text for "ansi", or as an image for "rgb_array"."""
        if self.render_mode is None:
            return None
        return render(self.render_mode, self.game.board, self.game.score)

    def _observe(self, board: Board) -> Any:
        seen = self._encode(board)
        if self._masked:
            return {"observation": seen, "action_mask": self.action_masks().view(np.int8)}
        return seen


def _start(option: object) -> Board | None:
    if option is None:
        return None
    exponents = settings.start_exponents(option)
    if exponents.shape != (4, 4):
        raise BoardError(f"one game starts from one board, not from shape {exponents.shape}")
    return to_boards(exponents)[0]
