"""What a screen is, and the stack on which screens lie."""

from __future__ import annotations

from abc import ABC, abstractmethod

from ....errors import InputError
from ....save.errors import StoreError
from ....session import Session
from ... import settings
from ...actions import BACK, Action, Effects, effect_of, offered
from ...i18n import N_, _
from ..render.canvas import Canvas
from ..render.footer import Message
from ..reviewer import Reviewer

FAILURES = (InputError, StoreError, OSError, MemoryError, ImportError)
"""What must not end a game. Short of memory, a library fails to load with an ImportError."""

_READING_TIME = 3.0  # Seconds for which a warning stays, however fast the keys come.
_QUIT = BACK.called(N_("quit"), N_("Quit."))


class Screen(ABC):
    """One thing to look at and answer. To show it, push it on the stack."""

    is_the_game = False

    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        self.session = stack.session
        self._answer = ""
        self._warnings: list[str] = []
        self._warned = 0.0

    @abstractmethod
    def effects(self) -> Effects:
        """What each of its actions does as things stand."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Draw on a canvas that has room for at least the smallest board."""

    def advance(self) -> float | None:
        """Do what is due, and return the seconds until more is, or None to wait for a key."""
        return None

    def enter(self) -> None:  # noqa: B027 - most screens have nothing to do
        """Called when the screen comes to the top of the stack."""

    def leave(self) -> None:  # noqa: B027
        """Stop whatever is going on. Called when the screen is covered or closed, or has failed."""

    def press(self, key: str) -> None:
        """Act on a key. If it means nothing, even the message stays."""
        if effect := effect_of(key, self.effects()):
            self._answer = ""
            if key == "escape" or self.stack.now > self._warned + _READING_TIME:
                self._warnings = []
            effect()

    def listed(self) -> list[Action]:
        """The actions for the footer."""
        return offered(self.effects())

    def shown_message(self) -> Message:
        """The line above the footer."""
        text = " ".join([*self._warnings, self._answer or self.stack.reviewer.status()])
        return Message(text.strip(), warning=bool(self._warnings))

    def say(self, text: str) -> None:
        """Answer a key."""
        self._answer = text

    def warn(self, text: str) -> None:
        """Show `text` after the last warning, for long enough to be read."""
        earlier = [warning for warning in self._warnings[-1:] if warning != text]
        self._warnings, self._warned = [*earlier, text], self.stack.now

    def report(self, error: Exception) -> None:
        """Say that one of the `FAILURES` has happened."""
        self.leave()
        reason = _("memory ran out") if isinstance(error, MemoryError) else error
        self.warn(_("That did not work: {reason}").format(reason=reason))

    def change_setting(self, name: str, value: str) -> None:
        """Put a setting in force, and remember it."""
        settings.apply(name, value)
        self.session.remember(name, value)

    def back(self) -> Effects:
        """The action that closes this screen."""
        return {_QUIT if self.stack.screens[0] is self else BACK: self.stack.pop}


class Stack:
    """The open screens. The top one is shown and gets the keys; with none left, the game ends."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.screens: list[Screen] = []
        self.reviewer = Reviewer(session)
        """While it is at work, the only keys are those that stop it."""
        self.now = 0.0
        """The time of the key or frame in hand, by `time.monotonic`."""
        self.wants_game = False
        """Whether the player has asked to play the session's game."""

    @property
    def top(self) -> Screen:
        """The screen on show."""
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        """Show `screen` over the others."""
        self._set_screens([*self.screens, screen])

    def pop(self) -> None:
        """Close the top screen."""
        self._set_screens(self.screens[:-1])

    def back_to_game(self, message: str) -> None:
        """Close every screen but the game's, if it is open, and have that say `message`."""
        self.wants_game = True
        self._set_screens([screen for screen in self.screens if screen.is_the_game])
        if self.screens:
            self.top.say(message)

    def quit(self) -> None:
        """Close every screen."""
        self._set_screens([])

    def press(self, key: str, now: float) -> None:
        """Give a key to the top screen. If the store or memory fails it, the screen says so."""
        self.now = now
        try:
            if not self.reviewer.status():
                self.top.press(key)
            elif key in ("escape", "q"):
                self.reviewer.cancel()
        except FAILURES as error:
            self.top.report(error)

    def frame(self, canvas: Canvas, now: float) -> float | None:
        """Bring the top screen up to `now` and draw it. Returns the seconds until the next."""
        self.now, screen = now, self.top
        try:
            wait = soonest(self.reviewer.advance(), self.top.advance())
        except FAILURES as error:
            wait = 0.0
            self.top.report(error)
        self.top.draw(canvas)
        return wait if self.top is screen else 0.0

    def _set_screens(self, screens: list[Screen]) -> None:
        self.reviewer.cancel()
        if self.screens:
            self.top.leave()
        self.screens = screens
        if screens:
            self.top.enter()


def soonest(*waits: float | None) -> float | None:
    """The shortest of some waits, where None is for ever."""
    return min((wait for wait in waits if wait is not None), default=None)
