"""Files named on the command line."""

import sys
from contextlib import AbstractContextManager, nullcontext
from typing import BinaryIO

from ...errors import InputError


def bad_path(verb: str, path: str, error: OSError) -> InputError:
    """The error for a path that the user named, and that we failed to read or write."""
    return InputError(f"cannot {verb} {path}: {str(error.strerror).lower()}")


def open_input(path: str) -> AbstractContextManager[BinaryIO]:
    """The file at `path`, or standard input for `-`. A path that is no good is bad input."""
    if path == "-":
        return nullcontext(sys.stdin.buffer)
    try:
        return open(path, "rb")
    except OSError as error:
        raise bad_path("read", path, error) from None
