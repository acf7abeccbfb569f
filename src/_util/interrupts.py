"""Keeps Ctrl-C out of code that shares locks with other threads."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from types import FrameType


@contextmanager
def ctrl_c_held() -> Iterator[Callable[[], None]]:
    """Put off Ctrl-C until the block ends, or calls the function that it is given.

    A KeyboardInterrupt inside an executor can leave one of its locks taken, and its threads then
    wait for ever. A second Ctrl-C acts at once, in case the block is stuck.
    """
    handler = signal.getsignal(signal.SIGINT)
    if current_thread() is not main_thread() or not callable(handler):
        yield lambda: None  # No Ctrl-C can raise here.
        return
    process = os.getpid()
    held: list[FrameType | None] = []

    def hold(_: int, frame: FrameType | None) -> None:
        held.append(frame)
        if len(held) > 1 or os.getpid() != process:  # A worker forked in the block inherits this.
            obey()

    def obey() -> None:
        if held:
            frame = held.pop()
            held.clear()
            handler(signal.SIGINT, frame)

    signal.signal(signal.SIGINT, hold)
    try:
        yield obey
    finally:
        signal.signal(signal.SIGINT, handler)
        obey()
