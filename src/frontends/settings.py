"""The player's settings that are in force in this process. The store remembers them."""

import os
import sys
from collections.abc import Mapping

from . import i18n
from .i18n import bidi_text, selection
from .i18n.key_layouts import LAYOUTS, Layout

NAMES = ("language", "keys", "animation", "assist", "bidi")
_CHOICES = {
    "keys": tuple(LAYOUTS),
    "animation": ("on", "off"),
    "assist": ("ask", "on", "off"),
    "bidi": ("auto", "game", "terminal", "kitty"),
}

_chosen: dict[str, str] = {}


def choices(name: str) -> tuple[str, ...]:
    """The values that a setting can take. The first is the default."""
    return ("auto", *i18n.available()) if name == "language" else _CHOICES[name]


def get(name: str) -> str:
    """The value of a setting."""
    return _chosen.get(name) or choices(name)[0]


def start(saved: Mapping[str, object], *, screen_reader: bool = False) -> None:
    """Put the `saved` settings in force, and the language with them. Unknown values are ignored."""
    _chosen.clear()
    if screen_reader:
        _chosen["screen reader"] = "on"
    for name in saved.keys() & NAMES:
        if saved[name] in choices(name):
            _chosen[name] = str(saved[name])
    _speak(os.environ.get("SLIDE2048_LANG", ""), get("language"))


def apply(name: str, value: str) -> None:
    """Change a setting at once, to one of its `choices`. Remembering it is the caller's job."""
    _chosen[name] = value
    if name == "language":
        _speak(value)  # A choice just made outranks SLIDE2048_LANG.


def screen_reader_is_on() -> bool:
    """Whether the player wants plain text that reads well aloud."""
    return "screen reader" in _chosen or os.environ.get("SLIDE2048_SCREEN_READER") == "1"


def layout() -> Layout:
    """The player's keyboard."""
    return LAYOUTS[get("keys")]


def bidi() -> str:
    """What puts right-to-left text in order: the game, the terminal, or with kitty, both."""
    return bidi_text.guess_setting(os.environ) if get("bidi") == "auto" else get("bidi")


def _speak(*named: str) -> None:
    # A script that reads our output must not find it changed by the locale it happens to run in.
    code = selection.first_known(named)
    if code is None and sys.stdout.isatty():
        code = selection.first_known(selection.of_the_system(os.environ))
    i18n.use(code if code and selection.can_be_shown(code) else i18n.ENGLISH)
