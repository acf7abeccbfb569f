"""A JSON object with a "board", such as a line of `slide2048 --json`."""

import json


def board_in(text: str) -> str | None:
    """The object's board, as text in another notation. None if `text` is no such object."""
    if not text.lstrip().startswith("{"):
        return None
    try:
        board = json.loads(text)["board"]
        return board if isinstance(board, str) else json.dumps(board)
    except (ValueError, KeyError, RecursionError):
        return None
