"""JSON as people hand it over: within our limits, and perhaps still wrapped as a string."""

from __future__ import annotations

import json
import re
from typing import Any

from ..errors import GameFileError
from .refusals import shown

MAX_DEPTH = 32
_MAX_PARTS = 100_000  # A game has a hundred or so. Millions would take seconds and gigabytes.
_PARTS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{},]', re.DOTALL)
_QUOTES = {'"': '"', "'": "'", "`": "`", "\u201c": "\u201d", "\u2018": "\u2019"}
_OBJECT = re.compile(r"""^[ \t"'`\u201c\u2018\\]*+\{(?!\s*+[-{\d.])""", re.MULTILINE)


def opens_object(text: str) -> bool:
    """Whether a JSON object opens on one of the first lines."""
    return _OBJECT.search(text, 0, 4096) is not None


def find_object(text: str) -> str | None:
    """`text` from the line where a JSON object opens, in quotes or not. None if it has none.

    What is above may be a title, the command typed at a console, or a Markdown fence.
    """
    opening = _OBJECT.search(text)
    if opening is None:
        return None
    return text[opening.start() :].rstrip().removesuffix("\n```")


def read_object(text: str) -> dict[str, Any]:
    """The object in `text`, which may be quoted or escaped as a browser's console prints it."""
    for _ in range(4):
        text = text.strip().removesuffix(";")
        if text[:1] in _QUOTES:
            if len(text) < 2 or text[-1] != _QUOTES[text[0]]:
                raise GameFileError("the closing quote is missing: the text may be cut short")
            text = text[1:-1]
        elif re.match(r"\\|\{\s*+\\", text):
            text = parse(f'"{text}"')
        else:
            break
    value = parse(text)
    if not isinstance(value, dict):
        raise GameFileError("a game file must be a JSON object")
    return value


def check_limits(text: str) -> None:
    """Refuse JSON that is nested too deep, or far too big, before any of it is built."""
    depth = 0
    for count, part in enumerate(_PARTS.finditer(text)):
        first = text[part.start()]
        depth += (first in "[{") - (first in "]}")
        if depth > MAX_DEPTH:
            raise GameFileError(f"the JSON is nested deeper than the limit of {MAX_DEPTH}")
        if count > _MAX_PARTS:
            raise GameFileError(f"the JSON has more parts than the limit of {_MAX_PARTS:,}")


def parse(text: str) -> Any:
    """The value in `text`, which must be JSON and nothing else."""
    check_limits(text)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, strict=False)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise GameFileError("the JSON is cut short") from None
        raise GameFileError(
            f"the JSON is broken or cut short at line {error.lineno}, column {error.colno}: "
            f"{error.msg.removesuffix(' at').lower()}"
        ) from None
    except GameFileError:
        raise
    except ValueError:
        raise GameFileError("the JSON holds a number with thousands of digits") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise GameFileError(f"the key {shown(key)} is given twice, with different values")
        found[key] = value
    return found


def field(holder: object, key: str) -> Any:
    """`holder[key]`, which must be there."""
    if not isinstance(holder, dict) or key not in holder:
        raise GameFileError(f'"{key}" is missing')
    return holder[key]


def whole(value: object, name: str) -> int:
    """`value` as a number from 0 up, which other tools may have rewritten as 4.0 or "4"."""
    if isinstance(value, str) and re.fullmatch("[0-9]{1,20}", value):
        return int(value)
    if isinstance(value, float) and value.is_integer() and 0 <= value <= 2**53:
        return int(value)
    if type(value) is int and 0 <= value < 10**20:
        return value
    raise GameFileError(f"{name} must be a whole number from 0 up, not {shown(value)}")


def flag(holder: dict[str, Any], key: str) -> bool:
    """`holder[key]` as true or false; false if it is not there."""
    value = holder.get(key, False)
    if not isinstance(value, bool):
        raise GameFileError(f'"{key}" must be true or false, not {shown(value)}')
    return value


def four_by_four(value: object, name: str) -> list[list[Any]]:
    """`value`, which must be four lists of four."""
    if not (
        isinstance(value, list)
        and len(value) == 4
        and all(isinstance(inner, list) and len(inner) == 4 for inner in value)
    ):
        raise GameFileError(f"{name} must be four lists of four")
    return value
