"""A user's bot at work behind a screen: on a thread of its own, with what it prints held back."""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any, NamedTuple, TextIO

from ..core.game import Game
from ..errors import InputError
from ..simulation.players import move_by_move
from .background import Job, Worker
from .bot_loader import blamed_on, load_bot

_LONGEST_TURN = 0.03  # Seconds for which a bot plays on before its moves are shown.
_LONGEST_LINE = 200


class Turn(NamedTuple):
    """What came of asking a bot."""

    game: Game
    """A copy, with its moves played."""
    fault: InputError | None
    """What went wrong after those moves, if anything did."""


class WatchedBot:
    """The bot that MODULE:FUNCTION names. However long it thinks, the keys stay live.

    It is imported on the thread that it plays on, since PyTorch and others keep settings by thread.
    """

    def __init__(self, name: str, *, batched: bool) -> None:
        self.name = name
        self.said = ""
        """The last line that it printed while `held_back`."""
        self._worker = Worker()
        policy = Job(lambda job: load_bot(name, batched=batched), self._worker).result()
        self._move = move_by_move(policy, batched=batched)

    def ask(self, game: Game, most: int = 1) -> Job[Turn]:
        """Have it choose up to `most` moves in a game that is not over; fewer if it is slow."""
        copy = game.copy()
        return Job(lambda job: self._play(copy, most), self._worker)

    @contextmanager
    def held_back(self) -> Iterator[None]:
        """Send what it prints to standard error, and if that is the screen, only afterwards."""
        stream: Any = _BotOutput(sys.stdout, self)
        with _errors_held_back(), redirect_stdout(stream):
            yield

    def _play(self, game: Game, most: int) -> Turn:
        last, deadline = game.moves + most, time.monotonic() + _LONGEST_TURN
        try:
            with blamed_on(self.name):
                while True:
                    self._move(game)
                    if game.moves == last or game.over or time.monotonic() > deadline:
                        return Turn(game, None)
        except InputError as fault:
            return Turn(game, fault)


class _BotOutput:
    """Stands in for standard output: what the bot writes goes to standard error instead."""

    def __init__(self, stream: TextIO, bot: WatchedBot) -> None:
        self._stream, self._bot, self._line = stream, bot, ""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        *whole, self._line = (self._line[:_LONGEST_LINE] + text).split("\n")
        if whole:
            self._bot.said = whole[-1][:_LONGEST_LINE].expandtabs()
        return sys.stderr.write(text)


@contextmanager
def _errors_held_back() -> Iterator[None]:
    # By descriptor, to catch loggers and compiled libraries too.
    if not os.isatty(2):
        yield
        return
    with tempfile.TemporaryFile() as held, open(os.dup(2), "wb") as terminal:
        os.dup2(held.fileno(), 2)
        try:
            yield
        finally:
            sys.stderr.flush()
            os.dup2(terminal.fileno(), 2)
            held.seek(0)
            shutil.copyfileobj(held, terminal)
