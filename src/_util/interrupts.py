"""Ctrl-C and the other signals that end a program, met in good order."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from types import FrameType

_ENDING = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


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


@contextmanager
def exit_on_signals() -> Iterator[None]:
    """Let a closed terminal or a `kill` raise SystemExit, so that files are closed on the way out.

    Only the first does: a closing terminal sends two, and the second would cut the closing short.
    """
    names = _ENDING if current_thread() is main_thread() else ()
    known = [getattr(signal, name) for name in names if hasattr(signal, name)]
    taken = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]

    def leave(number: int, _: FrameType | None) -> None:
        for each in taken:
            signal.signal(each, lambda *_: None)
        raise SystemExit(128 + number)

    for number in taken:
        signal.signal(number, leave)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
