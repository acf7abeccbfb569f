"""A conversation in lines of text: each line names an action, and the answer is printed."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator

from ...core.direction import Direction
from ...errors import InputError
from ...session import Session
from ..actions import HELP, NEXT, QUIT, Action, Effects, effect_for
from ..blocks import Block
from ..i18n import N_, _
from ..lines import read_lines
from ..stderr import warn
from .commands import NotACommand, parse
from .printer import printed
from .replies import Replies


class Dialogue(ABC):
    """What a screen is to the full-screen game. Every one takes `help` and `quit`."""

    for_people = True

    def __init__(self, session: Session, within: Dialogue | None = None) -> None:
        """One that is opened `within` another shares its input, which may have been read ahead."""
        self.session = session
        self.at_prompt = self.for_people and sys.stdin.isatty()
        self.replies: Replies = within.replies if within else Replies(session)
        self.lines: Iterator[str | None] = within.lines if within else self._prompted_lines()
        self.done = False

    @abstractmethod
    def begin(self) -> None:
        """Say what comes before the first line."""

    @property
    @abstractmethod
    def effects(self) -> Effects:
        """What each of its actions does as things stand. It is read for every line."""

    @abstractmethod
    def choices(self) -> str:
        """What can be typed now."""

    def run(self) -> None:
        """Answer lines until it is `done`, or until they end."""
        with self.session.batch():
            try:
                self.begin()
                for line in self.lines:
                    try:
                        self.obey(line)
                    except InputError as error:
                        self.refuse(error)
                    except MemoryError:
                        self.refuse(InputError(N_("memory ran out; the game goes on")))
                    if self.done:
                        return
            finally:
                self.replies.send()

    def obey(self, line: str | None) -> None:
        """Do what a line asks, or raise InputError."""
        self.act(line, *parse(line, by_hand=self.at_prompt))

    def act(self, line: str | None, action: Action, moves: tuple[Direction, ...]) -> None:
        """Do what `line` was read as."""
        if effect := effect_for(action, self.effects):
            effect(*moves)
        elif action is QUIT:
            self.done = True
        elif action is HELP:
            self.say(self.choices())
        elif action is not NEXT:
            raise NotACommand(line or "")

    def say(self, *lines: str) -> None:
        """Print lines, once any moves before them are stored."""
        self.replies.add("\n".join(lines))

    def show(self, *blocks: Block) -> None:
        """As `say`, for blocks."""
        if text := printed(blocks):
            self.say(text)

    def refuse(self, error: InputError) -> None:
        """Say why a line did nothing."""
        self.replies.send()
        why = self.refusal(error.line) if isinstance(error, NotACommand) else _(str(error))
        for text in why.splitlines():
            warn(text)

    def refusal(self, line: str) -> str:
        """What to say of a line that asks for nothing that can be done here."""
        return self.choices()

    def _prompted_lines(self) -> Iterator[str | None]:
        prompt = "> " if self.at_prompt and sys.stdout.isatty() else ""

        def ask() -> None:
            self.replies.send()
            print(prompt, end="", flush=True)
            if self.at_prompt:  # Only a person's moves are timed.
                self.session.clock.run()

        yield from read_lines(sys.stdin.fileno(), ask)
        if prompt:
            self.say("")
