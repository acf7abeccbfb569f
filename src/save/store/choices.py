"""The player's settings, such as `language`: short words that the frontends give a meaning."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ...core.errors import InputError

_OWN = frozenset({"current", "best", "best_assisted", "games"})  # The store's own bookkeeping.
# It opens with a letter, as the column would turn digits into a number.
_WORD = r"[A-Za-z][A-Za-z0-9_.@-]{0,39}"


def check(name: str, value: str) -> None:
    """Raise InputError unless this is a setting that can be stored."""
    if name in _OWN or not re.fullmatch(_WORD, name):
        raise InputError(f"{name[:40]!r} cannot be the name of a setting")
    if not re.fullmatch(_WORD, value):
        raise InputError(f"a setting's value is one short word, not {value[:40]!r}")


def among(settings: Mapping[str, int | str]) -> dict[str, str]:
    """The player's choices among all that the `settings` table holds."""
    # Version 1 kept `animation` as 0 or 1.
    return {
        name: value if isinstance(value, str) else "on" if value else "off"
        for name, value in settings.items()
        if name not in _OWN
    }
