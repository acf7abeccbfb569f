"""Wording that the readers share."""

import json

from ..errors import GameFileError


def shown(value: object) -> str:
    """`value` as a short piece of ASCII, for a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value[:40] if isinstance(value, str) else value).replace("\x7f", "\\u007f")
    return text if len(text) <= 40 else f"{text[:37]}..."


def wrong_size(size: str) -> GameFileError:
    """The error for a game on another board."""
    return GameFileError(f"its size is {size}, and only 4x4 is played here")
