"""Reads a gettext `.po` file.

It is read as it stands, so there is no compiled copy to build or to go stale. The libraries that
read the format take longer to import than the game takes to start; a test holds this reader to
what one of them, Babel, finds.
"""

from __future__ import annotations

import gettext
import os
import re
from collections.abc import Iterator
from functools import cache

_FIELD = re.compile(r'^(msg\w+)(?:\[\d\])? "(.*)"$', re.MULTILINE)
_FUZZY = re.compile(r"^#,.*\bfuzzy", re.MULTILINE)
_ESCAPES = {"n": "\n", "t": "\t"}


class Catalogue:
    """One language's messages. Those that are missing or marked fuzzy stay in English."""

    def __init__(self, code: str, text: str) -> None:
        self.code = code
        self.messages = dict(_entries(text))
        """Each translation's plural forms, by its context and its English text."""
        lines = self.messages.pop(("", ""))[0].splitlines()
        header = {key: value for key, _, value in (line.partition(": ") for line in lines)}
        self._form = gettext.c2py(header["Plural-Forms"].partition("plural=")[2].rstrip("; "))
        self.name = header.get("X-Language-Name", code)
        self.right_to_left = header.get("X-Direction") == "rtl"

    def translate(self, message: str, context: str = "") -> str:
        """The translation of `message`, or else `message`."""
        forms = self.messages.get((context, message))
        return forms[0] if forms else message

    def plural(self, singular: str, n: int) -> str | None:
        """The form for `n` of the message whose English singular is given, if it has one."""
        forms = self.messages.get(("", singular))
        return forms[self._form(abs(n))] if forms else None

    def letters(self) -> str:
        """Every character that the language's text needs."""
        return "".join({*self.name}.union(*map("".join, self.messages.values())))


@cache
def read(path: str) -> Catalogue:
    """The catalogue in the file at `path`, whose name is its language's code."""
    with open(path, encoding="utf-8-sig") as file:
        return Catalogue(os.path.basename(path).removesuffix(".po"), file.read())


def _entries(text: str) -> Iterator[tuple[tuple[str, str], list[str]]]:
    # A long string goes on in quotes on the next line, and a blank line ends an entry.
    text = "\n".join(line.strip() for line in text.split("\n"))
    for entry in text.replace('"\n"', "").split("\n\n"):
        fields = [(name, _unescaped(value)) for name, value in _FIELD.findall(entry)]
        forms = [value for name, value in fields if name == "msgstr"]
        named = dict(fields)
        if forms and all(forms) and not (named["msgid"] and _FUZZY.search(entry)):
            yield (named.get("msgctxt", ""), named["msgid"]), forms


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text)
