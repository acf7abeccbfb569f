"""Stepping through a game that has been played."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ....core.direction import Direction
from ....core.record import record, restore
from ....core.trace import trace
from ..animation import Motion
from ..drawing import ARROWS
from ..loop import Screen, soonest
from ..pace import Pace
from ..scene import CARD_WIDTH, Card, Pairs, Scene, draw_scene
from .bindings import BACK, DIRECTIONS

if TYPE_CHECKING:
    from ....core.game import Game
    from ..canvas import Canvas

PlayFrom = Callable[["Game"], Screen | None]
"""Takes the position to play on from, and returns the screen to show next."""

_STEPS = {Direction.RIGHT: 1, Direction.LEFT: -1, Direction.DOWN: 10, Direction.UP: -10}
_JUMPS = {"page-down": 100, "page-up": -100, "wheel-down": 1, "wheel-up": -1}
_MORE_KEYS = (
    ("↑ ↓", "10 moves"),
    ("PgUp PgDn", "100 moves"),
    ("Home End", "first, last"),
    ("0-9 Enter", "go to a move"),
    ("+ -", "speed"),
)


class Tape:
    """A private copy of a game, wound to any of its moves."""

    def __init__(self, game: Game) -> None:
        self.game = game.copy()
        self.length = game.moves
        self.motion = Motion()

    def wind(self, move: int, now: float = 0.0, *, animate: bool = False) -> None:
        """Go to the position after `move` moves, or the nearest there is."""
        game = self.game
        steps = min(max(move, 0), self.length) - game.moves
        if not steps:
            return
        undone = trace(game)
        for _ in range(abs(steps)):
            game.redo() if steps > 0 else game.undo()
        if steps == -1:
            self.motion.rewind(undone, now, animate)
        else:
            self.motion.start(trace(game), now, animate and steps == 1)

    def cut(self) -> Game:
        """The game so far, without the moves that came after."""
        whole = record(self.game)
        return restore(whole._replace(line=whole.line[: whole.cursor]))

    def scene(self, now: float, card: Card, keys: Pairs) -> Scene:
        """The position, with its figures."""
        game, last = self.game, self.motion.last
        figures = (
            ("Score", f"{game.score:,}"),
            ("Move", f"{game.moves:,}/{self.length:,}"),
            ("Top tile", str(game.board.max_tile)),
        )
        points = last.points if last else 0
        return Scene(self.motion.sprites(game.board, now), figures, points, keys, card)


class ReplayScreen(Screen):
    """A game from its first position. Nothing done here changes it."""

    def __init__(
        self,
        game: Game,
        title: str,
        play_from: PlayFrom,
        back: Screen | None = None,
        *,
        animate: bool = True,
    ) -> None:
        self._whole = game.copy()
        self._tape = Tape(game)
        self._tape.wind(0)
        self._title = title
        self._play_from = play_from
        self._back = back
        self._animate = animate
        self._pace = Pace()
        self._playing = False
        self._typed = ""

    def review(self, back: Screen | None = None) -> Screen:
        """The review of this game. It goes back to `back`, or else to where this screen does."""
        from .review import ReviewScreen

        return ReviewScreen(self._whole, self._play_from, back or self._back, animate=self._animate)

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
                tape.wind(at + step if step else targets[key], now, animate=self._animate)
        return self

    def advance(self, now: float) -> float | None:
        """Play the next moves when they are due."""
        tape, pace = self._tape, self._pace
        if self._playing and pace.take(now):
            tape.wind(tape.game.moves + pace.stride, now, animate=self._animate and pace.leisurely)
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
            state = f"{ARROWS[last.direction]} {last.direction.name.lower()}"
            state += ", the last move" if tape.game.moves == tape.length else ""
        done = CARD_WIDTH * tape.game.moves // max(1, tape.length)
        rows = [("━" * done + "·" * (CARD_WIDTH - done), ""), (state, "")]
        card = Card(f"Replay: {self._title.lower()}", rows, [f"Replay: {state}", state])
        keys = (
            ("←→", "step"),
            ("Space", "pause" if self._playing else "play"),
            ("C", "play on from here"),
            ("V", "review"),
            ("Q", "back" if self._back else "quit"),
        )
        draw_scene(canvas, tape.scene(now, card, keys)._replace(more_keys=_MORE_KEYS))
