"""Practice in plain text: a board, a line with a move, and how that came out."""

from __future__ import annotations

import sys

from ...coach.practice import Practice
from ...errors import InputError
from ...session import Session
from ..i18n import _, vocabulary
from ..lines import read_lines
from ..messages import warn
from ..wording import board, directions, hint
from ..wording import practice as practice_text
from . import text
from .commands import Command, parse


def practise(session: Session, practice: Practice, *, screen_reader: bool) -> None:
    """Set the drills until none is left, or until `quit` or the end of standard input."""
    _Dialogue(session, practice, screen_reader).run()


class _Dialogue:
    def __init__(self, session: Session, practice: Practice, screen_reader: bool) -> None:
        self._session, self._practice, self._read_aloud = session, practice, screen_reader
        self._prompt = "> " if sys.stdin.isatty() and sys.stdout.isatty() else ""
        self._lines = read_lines(
            sys.stdin.fileno(), lambda: print(self._prompt, end="", flush=True)
        )

    def run(self) -> None:
        self._show()
        for line in self._lines:
            try:
                command: Command | None = parse(line, by_hand=sys.stdin.isatty())
            except InputError:
                command = None
            if command == "quit":
                return
            self._obey(command)
            if self._practice.drill is None:
                return
        if self._prompt:
            print()

    def _obey(self, command: Command | None) -> None:
        practice = self._practice
        match command:
            case "board":
                self._show()
            case "continue":
                self._play_on()
            case () if practice.answered:
                practice.advance()
                self._show()
            case (move,) if not practice.answered:
                if answer := practice.answer(move):
                    told = practice_text.outcome(answer), practice_text.why(answer)
                    print(*told, hint.chances(answer.hint), self._choices(), sep="\n")
                else:
                    print(_("Nothing moves {direction}.").format(direction=directions.name(move)))
            case "help" | ():
                print(self._choices())
            case _:
                warn(self._choices())

    def _play_on(self) -> None:
        print(_("Playing on, unsaved. Type {quit} to go back.").format_map(vocabulary.shown()))
        with self._session.aside(self._practice.play_on()) as aside:
            text.play(aside, self._lines)
        self._show()

    def _show(self) -> None:
        if (drill := self._practice.drill) is None:
            return
        left = _("Drills left: {n}.").format(n=self._practice.left)
        gap = "\n" if any(self._practice.score) else ""
        print(f"{gap}{left} {practice_text.question()}")
        print(board.picture(drill.board, read_aloud=self._read_aloud), self._choices(), sep="\n")

    def _choices(self) -> str:
        if self._practice.answered:
            choices = _("Press Enter to go on, or type {continue} to play from here, or {quit}.")
        else:
            choices = _("Type {up}, {down}, {left} or {right}, or {quit}.")
        return choices.format_map(vocabulary.shown())
