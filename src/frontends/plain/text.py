"""The plain frontend: pleasant at a prompt, dependable in a pipe, and free of escape codes."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from ...core.direction import Direction
from ...core.errors import InputError
from ...core.text import draw
from ...core.trace import trace
from ...session import Session
from ..lines import read_lines
from ..messages import warn
from . import words
from .commands import HELP, Word, parse


def play(session: Session, *, screen_reader: bool = False) -> None:
    """Play the lines of standard input, until `quit` or their end."""
    _Plain(session, screen_reader).run()


class _Plain:
    def __init__(self, session: Session, screen_reader: bool) -> None:
        self._session = session
        self._picture = words.rows if screen_reader else draw
        self._at_prompt = sys.stdin.isatty()
        self._prompt = "> " if self._at_prompt and sys.stdout.isatty() else ""
        self._lines: Iterator[str | None] = read_lines(sys.stdin.fileno(), self._before_reading)
        # A pipe's output waits for more, unless a kill could then leave the store ahead of it.
        self._flush_at_once = session.saves
        self._waiting: list[str] = []

    def run(self) -> None:
        session = self._session
        opening = f"Resumed game {session.game_id}." if session.resumed else "New game."
        self._say(f"{opening} Move with w, a, s, d and Enter, or type help.\n")
        self._show()
        try:
            for line in self._lines:
                try:
                    command = parse(line)
                    if command == "quit":
                        return
                    if isinstance(command, str):
                        self._obey(command)
                    elif command:
                        self._move(command)
                except InputError as error:
                    self._flush()
                    warn(str(error))
            if self._prompt:
                self._say("\n")
        finally:
            self._flush()

    def _move(self, directions: tuple[Direction, ...]) -> None:
        session = self._session
        moved = False
        for direction in directions:
            if session.move(direction) and (step := trace(session.game)):
                moved = True
                self._say(f"{words.move(step)}\n")
                if len(directions) > 1 and session.at_banner:
                    self._show()  # The next move of the run would hide the win.
                    moved = False
            elif session.game.over:
                if not moved:
                    self._say("No move is left: the game is over. Type new, undo or quit.\n")
                break
            else:
                self._say(f"Nothing moves {words.NAMES[direction]}.\n")
        if moved:
            self._show()

    def _obey(self, word: Word) -> None:
        session = self._session
        match word:
            case "undo":
                self._report(session.undo(), "Took back a move.", "There is nothing to undo.")
            case "redo":
                step = trace(session.game) if session.redo() else None
                done = words.move(step) if step else ""
                self._report(step is not None, done, "There is nothing to redo.")
            case "continue":
                self._report(session.keep_going(), "Keep going!", "There is no win to go on from.")
            case "new":
                self._new_game()
            case "hint":
                self._say(f"{words.hint(session.hint())}\n")
            case "board":
                self._show()
            case "help":
                self._say(f"{HELP}\n")

    def _new_game(self) -> None:
        session = self._session
        under_way, old = session.something_to_lose, session.game_id
        # A script has no slips of the finger, and could not know when to answer.
        if under_way and self._at_prompt:
            self._say("Leave this game and start a new one? Type yes or no.\n")
            if (next(self._lines, "") or "").strip().lower() not in ("y", "yes"):
                self._say("The game goes on.\n")
                return
        session.new_game()
        kept = f" `slide2048 resume {old}` brings back the last." if under_way and old else ""
        self._say(f"New game.{kept}\n")
        self._show()

    def _report(self, changed: bool, done: str, not_done: str) -> None:
        self._say(f"{done if changed else not_done}\n")
        if changed:
            self._show()

    def _show(self) -> None:
        session = self._session
        picture = self._picture(session.game.board.rows)
        self._say(f"{words.status(session)}\n{picture}\n{words.outcome(session)}")

    def _say(self, text: str) -> None:
        self._waiting.append(text)
        if self._flush_at_once or len(self._waiting) > 256:
            self._flush()

    def _flush(self) -> None:
        text = "".join(self._waiting)
        self._waiting.clear()
        sys.stdout.write(text)
        sys.stdout.flush()
        for notice in self._session.take_notices():
            warn(notice)

    def _before_reading(self) -> None:
        self._waiting.append(self._prompt)
        self._flush()
