"""Files named on the command line, and the pipes that stand in for them."""

import errno
import os
import sys
from contextlib import AbstractContextManager, nullcontext
from typing import BinaryIO

from ...errors import InputError


def open_input(path: str) -> AbstractContextManager[BinaryIO]:
    """The file at `path`, or standard input for `-`. A path that is no good is bad input."""
    if path == "-":
        return nullcontext(sys.stdin.buffer)
    try:
        return open(path, "rb")
    except OSError as error:
        raise InputError(f"cannot read {path}: {str(error.strerror).lower()}") from None


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed only because its reader has left, as `head` does."""
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or on_windows
