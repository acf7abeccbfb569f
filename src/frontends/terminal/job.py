"""Slow work on another thread, so that keys stay live."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar

_T = TypeVar("_T")

POLL = 0.005
"""Seconds between looks at a job that is under way."""


class Job(Generic[_T]):
    """One call, begun at once. Whoever stops caring about it just drops it."""

    def __init__(self, work: Callable[[], _T]) -> None:
        import threading  # Most sittings have no job, and start sooner without it.

        self._value: _T
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], _T]) -> None:
        try:
            self._value = work()
        except Exception as error:  # Raised again by `result`.
            self._error = error

    @property
    def done(self) -> bool:
        """Whether `result` is ready."""
        return not self._thread.is_alive()

    def result(self) -> _T:
        """What the finished call returned, or the exception that it raised."""
        if self._error is not None:
            raise self._error
        return self._value
