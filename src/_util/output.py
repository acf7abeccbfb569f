"""Output files that appear whole or not at all, and harm no other file."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from typing import BinaryIO

from ..errors import InputError


@contextmanager
def replacing(path: str | PathLike[str]) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` once the block has ended well.

    An OSError from writing names `path`. A link is followed, and a device or pipe is written as
    it is, since it has nothing to lose.
    """
    name, draft = os.fspath(path), ""
    try:
        if os.path.exists(name) and not os.path.isfile(name):
            with open(name, "wb") as stream:
                yield stream
            return
        target = os.path.realpath(name)
        # The name is random and "x" refuses one that is taken, so no bystander is overwritten.
        draft = os.path.join(os.path.dirname(target), f".slide2048-{os.urandom(8).hex()}.part")
        with open(draft, "xb") as file:
            try:
                yield file
                file.flush()
                os.fsync(file.fileno())
                file.close()  # Windows cannot rename an open file.
                with suppress(FileNotFoundError):
                    os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
                os.replace(draft, target)
            finally:
                with suppress(OSError):
                    file.close()
                with suppress(FileNotFoundError):
                    os.unlink(draft)
    except OSError as error:
        if error.errno is None or error.filename not in (None, draft):
            raise
        raise OSError(error.errno, error.strerror, name) from None


def keep_apart(output: str | PathLike[str], *inputs: str | PathLike[str] | None) -> None:
    """Raise InputError if `output` is, under any name, one of the files that a command reads."""
    for source in inputs:
        with suppress(OSError):  # What does not exist cannot be overwritten.
            if source is not None and os.path.isfile(output) and os.path.samefile(output, source):
                raise InputError(f"{os.fspath(output)} is read by this command: write elsewhere")
