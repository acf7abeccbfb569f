"""Lines from a file, a pipe or a prompt, in constant memory and however they were saved."""

from __future__ import annotations

import codecs
import errno
import json
import os
import select
import sys
from collections.abc import Callable, Iterator

from ..notation import MAX_LINE
from ..notation.encoding import encoding_of
from .i18n import N_

TOO_LONG = N_("the line is longer than the limit of 1 MiB")
UNDECODABLE = "\ufffd"
"""Stands for bytes that are not text."""


def read_lines(
    descriptor: int, before_reading: Callable[[], object], *, refuse_binary: bool = False
) -> Iterator[str | None]:
    """Each line without its ending, and None for one over the limit, as soon as it is known.

    `before_reading` is called whenever the next line may take a while: the time to flush output.
    """
    rest = ""
    skipping = after_return = False
    for text in _decoded(descriptor, before_reading, refuse_binary):
        if after_return:
            text = text.removeprefix("\n")
        after_return = text.endswith("\r")
        *lines, rest = (rest + text.replace("\r\n", "\n").replace("\r", "\n")).split("\n")
        for line in lines:
            if not skipping:
                yield line if len(line) <= MAX_LINE else None
            skipping = False
        if len(rest) > MAX_LINE and not skipping:
            skipping = True
            yield None
        if skipping:
            rest = ""
    if rest:
        yield rest


def _decoded(
    descriptor: int, before_reading: Callable[[], object], refuse_binary: bool
) -> Iterator[str]:
    before_reading()
    if sys.platform == "win32" and os.isatty(descriptor):
        yield from _typed_on_windows(descriptor, before_reading)
        return
    data = _read(descriptor)
    # Commands are Unicode and may hold a stray byte. A file may be anything.
    encoding = encoding_of(data) if refuse_binary else json.detect_encoding(data)
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    while data:
        # Files joined by `cat` have a byte order mark in the middle as well.
        if text := decoder.decode(data).replace("\ufeff", ""):
            yield text
        before_reading()
        data = _read(descriptor)
    yield decoder.decode(b"", final=True)


def _typed_on_windows(descriptor: int, before_reading: Callable[[], object]) -> Iterator[str]:
    """`os.read` would give bytes in the console's code page, which lacks most alphabets."""
    with open(descriptor, "rb", closefd=False) as console:  # Python reads a console as UTF-8.
        while line := console.readline(MAX_LINE):
            yield line.decode(errors="replace")
            before_reading()


def _read(descriptor: int) -> bytes:
    while True:
        try:
            return os.read(descriptor, 2**16)
        except BlockingIOError:  # Some parents hand over a pipe that is set not to wait.
            select.select([descriptor], [], [])
        except OSError as error:
            if error.errno == errno.EIO and os.isatty(descriptor):
                return b""  # The terminal is gone.
            raise
