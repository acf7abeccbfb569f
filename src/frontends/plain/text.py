"""The plain frontend: pleasant at a prompt, dependable in a pipe, and free of escape codes."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator

from ...core.direction import Direction
from ...core.trace import trace
from ...errors import InputError
from ...session import AssistanceOff, Session
from .. import memory
from ..i18n import _, vocabulary
from ..lines import read_lines
from ..messages import warn
from ..wording import board, directions, hint, notices, stats
from . import words
from .commands import REPORTS, NotACommand, Word, parse


def play(
    session: Session, *, screen_reader: bool = False, lines: Iterator[str | None] | None = None
) -> None:
    """Play the lines of standard input, until `quit` or their end.

    A caller that has begun to read them passes its `lines`, as it may have read ahead.
    """
    _Plain(session, screen_reader, lines).run()


class _Plain:
    def __init__(
        self, session: Session, screen_reader: bool, lines: Iterator[str | None] | None
    ) -> None:
        self._session = session
        self._read_aloud = screen_reader
        self._at_prompt = sys.stdin.isatty()
        self._prompt = "> " if self._at_prompt and sys.stdout.isatty() else ""
        self._lines = lines or read_lines(sys.stdin.fileno(), self._before_reading)
        # A pipe's output waits for more, unless a kill could then leave the store ahead of it.
        self._flush_at_once = session.saves or lines is not None
        self._waiting: list[str] = []

    def run(self) -> None:
        self._say(f"{words.opening(self._session)}\n")
        self._show()
        try:
            for line in self._lines:
                try:
                    command = parse(line, by_hand=self._at_prompt)
                    if command == "quit":
                        return
                    if isinstance(command, str):
                        self._obey(command)
                    elif command:
                        self._move(command)
                except NotACommand as error:
                    refusal = _("{line} is not a command; `{help}` lists them")
                    self._warn(refusal.format(line=repr(error.line), **vocabulary.shown()))
                except AssistanceOff:
                    self._warn(_("assistance is off; `slide2048 config assist on` allows it"))
                except InputError as error:
                    self._warn(_(str(error)))
            if self._prompt:
                self._say("\n")
        finally:
            self._flush()

    def _move(self, run: tuple[Direction, ...]) -> None:
        session = self._session
        moved = False
        for direction in run:
            if session.move(direction) and (step := trace(session.game)):
                moved = True
                self._say(f"{words.move(step)}\n")
                if len(run) > 1 and session.at_banner:
                    self._show()  # The next move of the run would hide the win.
                    moved = False
            elif session.game.over:
                if not moved:
                    over = _("No move is left: the game is over.")
                    self._say(f"{over} {words.after_the_end()}\n")
                break
            else:
                stuck = _("Nothing moves {direction}.")
                self._say(stuck.format(direction=directions.name(direction)) + "\n")
        if moved:
            self._show()

    def _obey(self, word: Word) -> None:
        session = self._session
        match word:
            case "undo" if session.just_restarted:
                session.undo_restart()
                self._say(_("Back to the last game.") + "\n")
                self._show()
            case "undo":
                self._report(session.undo(), _("Took back a move."), _("There is nothing to undo."))
            case "redo":
                step = trace(session.game) if session.redo() else None
                done = words.move(step) if step else ""
                self._report(step is not None, done, _("There is nothing to redo."))
            case "continue":
                no_win = _("There is no win to go on from.")
                self._report(session.keep_going(), _("Keep going!"), no_win)
            case "new":
                self._new_game()
            case "hint":
                refusal = _("there is too little memory for a hint; the game goes on")
                self._ask_the_solver(lambda: hint.sentence(session.hint(), "\n"), refusal)
            case "review":
                refusal = _("there is too little memory for a review; the game goes on")
                self._ask_the_solver(self._review, refusal)
            case "stats":
                self._say(stats.report(session.history(), bars=not self._read_aloud) + "\n")
            case "board":
                self._show()
            case "help":
                self._say(f"{words.commands(by_hand=self._at_prompt)}\n")
        if word in (*REPORTS, "help"):
            session.clock.reset()  # Reading those is no thought about a move.

    def _ask_the_solver(self, answer: Callable[[], str], if_short_of_memory: str) -> None:
        try:
            self._say(f"{answer()}\n")
        except Exception as error:
            if not memory.ran_out(error):
                raise
            self._warn(if_short_of_memory)

    def _review(self) -> str:
        """The review of the game in hand. At a prompt, Ctrl-C stops it and not the game."""
        game = self._session.game
        if not game.moves:
            return _("There are no moves to review yet.")
        try:
            if self._at_prompt:
                self._say(_("Reviewing. Ctrl-C stops.") + "\n")
                self._flush()
            from ..wording.review import ASCII_BLOCKS, report

            found = self._session.review(game)
        except KeyboardInterrupt:
            if not self._at_prompt:
                raise
            return "\n" + _("The game goes on.")
        self._session.file_review(self._session.game_id, found)
        return "\n\n".join(report(game, found, None if self._read_aloud else ASCII_BLOCKS))

    def _new_game(self) -> None:
        session = self._session
        under_way, old = session.something_to_lose, session.game_id
        # A script has no slips of the finger, and could not know when to answer.
        if under_way and self._at_prompt:
            self._say(_("Leave this game and start a new one? Type yes or no.") + "\n")
            answer = next(self._lines, "") or ""
            session.clock.reset()  # That was no thought about a move.
            if vocabulary.meaning(answer) != "yes":
                self._say(_("The game goes on.") + "\n")
                return
        session.new_game()
        kept = " " + _("`slide2048 resume {id}` brings back the last.").format(id=old)
        self._say(_("New game.") + (kept if under_way and old else "") + "\n")
        self._show()

    def _report(self, changed: bool, done: str, not_done: str) -> None:
        self._say(f"{done if changed else not_done}\n")
        if changed:
            self._show()

    def _show(self) -> None:
        session = self._session
        picture = board.picture(session.game.board, read_aloud=self._read_aloud)
        self._say(f"{words.status(session)}\n{picture}\n{words.outcome(session)}")

    def _say(self, text: str) -> None:
        self._waiting.append(text)
        if self._flush_at_once or len(self._waiting) > 256:
            self._flush()

    def _warn(self, message: str) -> None:
        self._flush()
        warn(message)

    def _flush(self) -> None:
        text = "".join(self._waiting)
        self._waiting.clear()
        sys.stdout.write(text)
        sys.stdout.flush()
        for notice in self._session.take_notices():
            warn(notices.word(notice))

    def _before_reading(self) -> None:
        self._waiting.append(self._prompt)
        self._flush()
        if self._at_prompt:
            self._session.clock.run()
