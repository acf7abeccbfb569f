"""Shows on a terminal that a command is still at work."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from ..i18n import _
from ..settings import screen_reader_is_on

Progress = Callable[[int, int], object]
_QUIET_SECONDS = 0.5  # Most work is done before a progress line would help.


def thinking() -> AbstractContextManager[Progress | None]:
    """Gives the `progress` for a search. Each pass takes longer, so the end cannot be foreseen."""
    text = _("Thinking for {time}: {done} of {total} passes done (Ctrl-C stops)")
    return _line(text.format(time="{elapsed}", done="{n}", total="{total}"))


def reviewing() -> AbstractContextManager[Progress | None]:
    """Gives the `progress` for a review."""
    text = _("Reviewing: {percent}, {time} left (Ctrl-C stops)")
    return _line(text.format(percent="{percentage:.0f}%", time="{remaining}"))


def reading() -> AbstractContextManager[Progress | None]:
    """Gives the `progress` for reading a file, whose number of games is not known."""
    return _line(_("Games read: {count} (Ctrl-C stops)").format(count="{n}"))


def storing() -> AbstractContextManager[Progress | None]:
    """Gives the `progress` for storing many games."""
    return _line(_("Saving: {percent} (Ctrl-C stops)").format(percent="{percentage:.0f}%"))


@contextmanager
def _line(layout: str) -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its watchdog is a thread, for which memory may be too short.
    pause = 10 if screen_reader_is_on() else 0.1  # Each change would be read aloud.
    with tqdm(
        bar_format=layout, total=1, delay=_QUIET_SECONDS, mininterval=pause, miniters=0, leave=False
    ) as line:

        def show(done: int, total: int) -> None:
            line.total = total
            line.update(done - line.n)

        yield show
