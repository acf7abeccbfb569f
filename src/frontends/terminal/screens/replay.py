"""Stepping through a game that has been played."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....core.direction import Direction
from ....core.trace import trace
from ..drawing import name_of
from ..loop import Screen, soonest
from ..pace import Pace
from ..scene import Card, draw_scene, progress_bar
from .bindings import BACK, DIRECTIONS
from .review import ReviewScreen
from .tape import PlayFrom, Tape

if TYPE_CHECKING:
    from ....core.game import Game
    from ....session import Session
    from ..canvas import Canvas

_STEPS = {Direction.RIGHT: 1, Direction.LEFT: -1, Direction.DOWN: 10, Direction.UP: -10}
_JUMPS = {"page-down": 100, "page-up": -100, "wheel-down": 1, "wheel-up": -1}
_MORE_KEYS = (
    ("↑ ↓", "10 moves"),
    ("PgUp PgDn", "100 moves"),
    ("Home End", "first, last"),
    ("0-9 Enter", "go to a move"),
    ("+ -", "speed"),
)


class ReplayScreen(Screen):
    """A game from its first position. Nothing done here changes it."""

    def __init__(
        self,
        session: Session,
        game: Game,
        title: str,
        play_from: PlayFrom,
        back: Screen | None = None,
    ) -> None:
        self._session = session
        self._whole = game.copy()
        self._tape = Tape(game)
        self._tape.wind(0)
        self._title = title
        self._play_from = play_from
        self._back = back
        self._pace = Pace()
        self._playing = False
        self._typed = ""

    def review(self, back: Screen | None = None) -> Screen:
        """The review of this game. It goes back to `back`, or else to where this screen does."""
        return ReviewScreen(self._session, self._whole, self._play_from, back or self._back)

    def press(self, key: str, now: float) -> Screen | None:
        """Step, jump, play or leave."""
        tape, at = self._tape, self._tape.game.moves
        typed, self._typed = self._typed, ""
        if key.isdigit():
            self._playing, self._typed = False, (typed + key)[-7:]
        elif typed and key in ("backspace", "escape"):
            self._typed = typed[:-1] if key == "backspace" else ""
        elif key in BACK:
            return self._back
        elif key == "c":
            return self._play_from(tape.cut())
        elif key == "v":
            self._playing = False
            return self.review(self)
        elif key in ("space", "p"):
            self._playing = not self._playing
            if self._playing and at == tape.length:
                tape.wind(0)
        elif not self._pace.adjust(key):
            targets = {"home": 0, "end": tape.length, "enter": int(typed or at)}
            step = _STEPS[DIRECTIONS[key]] if key in DIRECTIONS else _JUMPS.get(key)
            if step or key in targets:
                self._playing = False
                tape.wind(at + step if step else targets[key], now, animate=self._session.animation)
        return self

    def advance(self, now: float) -> float | None:
        """Play the next moves when they are due."""
        tape, pace = self._tape, self._pace
        if self._playing and pace.take(now):
            tape.wind(
                tape.game.moves + pace.stride,
                now,
                animate=self._session.animation and pace.leisurely,
            )
            self._playing = tape.game.moves < tape.length
        return soonest(tape.motion.wait(now), pace.wait(now) if self._playing else None)

    def draw(self, canvas: Canvas, now: float) -> None:
        """Draw the position, and how far into the game it is."""
        tape, last = self._tape, trace(self._tape.game)
        if self._typed:
            state = f"Go to move {self._typed}_"
        elif self._playing:
            state = f"Playing, {self._pace}"
        elif last is None:
            state = "At the start"
        else:
            state = name_of(last.direction)
            state += ", the last move" if tape.game.moves == tape.length else ""
        rows = [(progress_bar(tape.game.moves / max(1, tape.length)), ""), (state, "")]
        card = Card(f"Replay: {self._title.lower()}", rows, [f"Replay: {state}", state])
        keys = (
            ("←→", "step"),
            ("Space", "pause" if self._playing else "play"),
            ("C", "play on from here"),
            ("V", "review"),
            ("Q", "back" if self._back else "quit"),
        )
        draw_scene(canvas, tape.scene(now, card, keys)._replace(more_keys=_MORE_KEYS))
