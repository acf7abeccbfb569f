"""What a line of input asks for."""

from __future__ import annotations

from typing import Literal

from ...core.direction import Direction
from ...core.errors import InputError
from ..layouts import QWERTY
from ..lines import TOO_LONG, UNDECODABLE

Word = Literal["undo", "redo", "hint", "new", "continue", "board", "help", "quit"]
Command = Word | tuple[Direction, ...]
"""A word, or moves to play in order: none for a blank line."""

HELP = """\
Slide the tiles. Equal tiles merge, and a 2048 wins. One command to a line:
  up, down, left, right   move; so do w, s, a, d and k, j, h, l, or a run such as wasd
  undo, redo              take a move back, or play it again
  hint                    ask the solver
  new (or r)              start a new game; the old one is kept if saving is on
  continue                keep going after a win
  board                   show the board
  help                    show this; `slide2048 rules` has the rules and advice
  quit (or q)             leave"""

_LETTERS = dict(zip("wdsakljh", 2 * list(Direction), strict=True))
_WORDS: tuple[Word, ...] = ("undo", "redo", "hint", "new", "continue", "board", "help", "quit")
_COMMANDS: dict[str, Command] = {word: word for word in _WORDS}
_COMMANDS |= {"r": "new", "q": "quit", "?": "help"}
_COMMANDS |= {direction.name.lower(): (direction,) for direction in Direction}


def parse(line: str | None) -> Command:
    """The command in a line from `read_lines`. Raises InputError if it holds anything else."""
    if line is None:
        raise InputError(TOO_LONG)
    text = line.strip().lower()
    command = _command(text)
    if command is None and UNDECODABLE in text:
        raise InputError("the line has bytes that are not UTF-8 text")
    if command is None:
        command = _command_by_place(text)
    if command is None:
        shown = ascii(line.strip()[:40])
        raise InputError(f"{shown} is not a command; `help` lists them")
    return command


def _command(text: str) -> Command | None:
    if text in _COMMANDS:
        return _COMMANDS[text]
    try:
        return tuple([_LETTERS[letter] for letter in text])
    except KeyError:
        return None


def _command_by_place(text: str) -> Command | None:
    """The command that the same keys would have typed, were the keyboard's layout Latin."""
    if any(letter.isascii() and letter.isalpha() for letter in text):
        return None
    keys = [QWERTY.key(letter) for letter in text]
    return _command("".join(keys)) if all(keys) else None
