"""The player's settings, such as `language`: short words that the frontends give a meaning."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ...errors import InputError
from .schema import BESTS

_OWN = frozenset({"current", "games", *BESTS, *(f"{kind}_by" for kind in BESTS)})


def checked_word(what: str, text: str) -> str:
    """`text` as a plain string. Raises InputError unless it is one short word."""
    # It opens with a letter, as a column of numbers would turn digits into one.
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_.@-]{0,39}", text):
        raise InputError(f"{what} must be one short word, not {text[:40]!r}")
    return str(text)


def check(name: str, value: str) -> None:
    """Raise InputError unless this is a setting that can be stored."""
    if checked_word("a setting's name", name) in _OWN:
        raise InputError(f"{name!r} is not a setting")
    checked_word("a setting's value", value)


def among(settings: Mapping[str, int | str]) -> dict[str, str]:
    """The player's choices among all that the `settings` table holds."""
    # Version 1 kept `animation` as 0 or 1.
    return {
        name: value if isinstance(value, str) else "on" if value else "off"
        for name, value in settings.items()
        if name not in _OWN
    }
