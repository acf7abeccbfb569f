"""The player's language. Text that a player reads passes through `_` or `ngettext`.

    _("Moved {direction}.").format(direction=name)
    ngettext("{n} move", "{n} moves", count).format(n=count)

English is the text in the source, and loads nothing. Any other language is one file in
`catalogues/`. Text is translated when it is shown, never on import: the language can change.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .catalogue import Catalogue

ENGLISH = "en"
_FOLDER = os.path.join(os.path.dirname(__file__), "catalogues")

_catalogue: Catalogue | None = None


def _(message: str) -> str:
    """`message` in the language in use."""
    return message if _catalogue is None else _catalogue.translate(message)


def ngettext(singular: str, plural: str, n: int) -> str:
    """The form of a message that suits the number `n`."""
    english = singular if n == 1 else plural
    return english if _catalogue is None else _catalogue.plural(singular, n) or english


def pgettext(context: str, message: str) -> str:
    """As `_`, for a short `message` that means different things in different places."""
    return message if _catalogue is None else _catalogue.translate(message, context)


def N_(message: str) -> str:
    """Mark a message in a table for translation. Pass it through `_` when it is shown."""
    return message


def listed(items: Iterable[str]) -> str:
    """`items` with the language's comma between them."""
    # Translators: what stands between the items of a list.
    return _(", ").join(items)


def use(code: str) -> None:
    """Speak the language `code`, one of `available()`, from here on."""
    global _catalogue
    _catalogue = None if code == ENGLISH else load(code)


def current() -> str:
    """The code of the language in use."""
    return ENGLISH if _catalogue is None else _catalogue.code


def right_to_left() -> bool:
    """Whether the language in use is written from right to left."""
    return _catalogue is not None and _catalogue.right_to_left


def available() -> list[str]:
    """The code of every language, English first."""
    return [ENGLISH, *sorted(name[:-3] for name in os.listdir(_FOLDER) if name.endswith(".po"))]


def name(code: str) -> str:
    """What a language calls itself."""
    return "English" if code == ENGLISH else load(code).name


def load(code: str) -> Catalogue:
    """The catalogue of a language other than English."""
    from .catalogue import read

    return read(os.path.join(_FOLDER, f"{code}.po"))
