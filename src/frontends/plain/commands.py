"""What a line of input asks for."""

import re
import sys
from collections.abc import Callable, Iterator
from typing import Literal, get_args

from ...core.direction import Direction
from ...errors import InputError
from .. import i18n, settings
from ..i18n import N_, vocabulary
from ..i18n.key_layouts import QWERTY, alphabet_of, letters
from ..lines import TOO_LONG, UNDECODABLE, read_lines

Word = Literal[
    "undo", "redo", "hint", "new", "continue", "board", "review", "stats", "help", "quit"
]
Command = Word | tuple[Direction, ...]
"""A word, or moves to play in order: none for a blank line."""
REPORTS = ("review", "stats")
"""The words that only a person has use for."""

_MOVES = dict(zip("wdsakljh", 2 * list(Direction), strict=True))
_WASD, _HJKL = set("wasd"), set("hjkl")
_INITIALS = re.compile("d*[lru][lrud]*", re.IGNORECASE)
_KEYS: dict[str, Command] = {"r": "new", "q": "quit", "?": "help"}
_KEYS |= {key: (direction,) for key, direction in _MOVES.items()}
_WORDS: dict[str | None, Command] = {word: word for word in get_args(Word)}
_WORDS |= {direction.name.lower(): (direction,) for direction in Direction}


class NotACommand(InputError):
    """A line of text that asks for nothing."""

    def __init__(self, line: str) -> None:
        self.line = line.strip()[:40]
        super().__init__(f"{self.line!a} is not a command; `help` lists them")


def parse(line: str | None, *, by_hand: bool = False) -> Command:
    """The command in a line from `read_lines`. Raises InputError if it holds anything else.

    A script may mix W A S D with H J K L in a run. Typed `by_hand`, that is a word, like "walk".
    A script that sends L, R or U most likely means left, right or up, which those keys are not.
    """
    if line is None:
        raise InputError(TOO_LONG)
    text = line.strip()
    command = _WORDS.get(vocabulary.meaning(text))
    if command is None and UNDECODABLE in text:
        raise InputError(N_("the line has bytes that are not UTF-8 text"))
    if command is None and not by_hand and _INITIALS.fullmatch(text):
        raise InputError(N_("L, R and U are ambiguous: write left, right, restart, up or undo"))
    if command is None:
        latin = text.isascii() and "'" not in text
        command = _latin_keys(text, by_hand) if latin else _keys_by_place(text)
    if command is None:
        raise NotACommand(line)
    return command


def prompted_lines(on_wait: Callable[[], object] | None = None) -> Iterator[str | None]:
    """The lines of standard input, each after a prompt if a person is typing them."""
    prompt = "> " if sys.stdin.isatty() and sys.stdout.isatty() else ""

    def ask() -> None:
        print(prompt, end="", flush=True)
        if on_wait:
            on_wait()

    yield from read_lines(sys.stdin.fileno(), ask)
    if prompt:
        print()


def _latin_keys(text: str, by_hand: bool) -> Command | None:
    keys = "".join(map(settings.layout().label, text.lower()))
    if by_hand and not (set(keys) <= _WASD or set(keys) <= _HJKL):
        return _KEYS.get(keys)
    return _KEYS.get(keys) or _run(keys)


def _keys_by_place(text: str) -> Command | None:
    """The command that the same keys would have typed, were the keyboard's layout Latin."""
    typed = letters(text)
    # A Hebrew keyboard types an apostrophe on W, but so does any keyboard somewhere.
    alphabets = {alphabet_of(letter) for letter in typed if letter != "'"}
    if "'" in typed and alphabets != {"hebrew"} and (text, i18n.current()) != ("'", "he"):
        return None
    keys = "".join(map(QWERTY.key, typed))
    latin = any(letter.isascii() and letter != "'" for letter in typed)
    if latin or len(keys) != len(text) or len(alphabets - {""}) > 1:
        return None
    # The letters on H J K L spell many common words, so only W A S D make a run here.
    is_run = set(keys) <= _WASD or len(set(keys)) == 1
    return _WORDS.get(keys) or _KEYS.get(keys) or (_run(keys) if is_run else None)


def _run(keys: str) -> Command | None:
    try:
        return tuple([_MOVES[key] for key in keys])
    except KeyError:
        return None
