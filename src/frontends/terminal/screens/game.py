"""The game itself."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....core.errors import InputError
from ....core.trace import trace
from ..advisor import Advisor
from ..animation import Motion
from ..drawing import mark_new_tile, point
from ..loop import Screen, soonest
from ..scene import Card, Pairs, Scene, draw_scene
from . import cards
from .bindings import DIRECTIONS

if TYPE_CHECKING:
    from ....core.direction import Direction
    from ....core.game import Game
    from ....session import Session
    from ..canvas import Canvas
    from ..palette import Palette

_READING_TIME = 3.0  # Seconds for which a notice outlasts the keys of a player in full flow.

_KEYS = (("←↑↓→", "move"), ("U", "undo"), ("I", "hint"), ("R", "new game"), ("Q", "quit"))
_MORE_KEYS = (("Y", "redo"), ("P", "autoplay"), ("E", "replay"), ("T", "stats"), ("M", "animation"))
_BANNER_KEYS = (("Enter", "keep going"), ("U", "undo"), ("Q", "quit"), ("R", "new game"))
_END_KEYS = (("R", "new game"), ("V", "review"), ("U", "undo"), ("E", "replay"), ("Q", "quit"))
_AUTOPLAY_KEYS = (("P", "stop"), ("+", "faster"), ("-", "slower"), ("Q", "quit"))
_QUESTION_KEYS = (("Y", "new game"), ("N", "keep playing"))
_HELP = ("?", "help")


class GameScreen(Screen):
    """The board in play, with its win banner, its end, hints and autoplay."""

    def __init__(self, session: Session, notice: str | None = None) -> None:
        self._session = session
        self._advisor = Advisor(session)
        self._motion = Motion()
        self._asking = False
        self._message = ""
        self._notices = [notice] if notice else []
        self._noticed: float | None = None

    def press(self, key: str, now: float) -> Screen | None:
        """Act on a key. One that means nothing here changes nothing, not even a message."""
        session, advisor = self._session, self._advisor
        if key == "q":
            return None
        if self._asking:
            self._answer(key)
            return self
        if key in ("?", "t", "e", "v"):
            advisor.stop()
            return self._open(key)
        message = ""
        if key in DIRECTIONS:
            if session.at_banner:
                return self  # The rest of the burst that won must not wave the banner away.
            advisor.stop()
            self._move(DIRECTIONS[key], now, animate=True)
        elif key in ("u", "z", "backspace"):
            message = self._undo(now)
        elif key in ("y", "ctrl-r"):
            message = self._redo(now)
        elif key in ("enter", "c"):
            session.keep_going()
        elif key == "r":
            advisor.stop()
            self._asking = session.something_to_lose
            if not self._asking:
                self._new_game()
        elif key == "i" and not (session.game.over or session.at_banner):
            advisor.ask()
        elif key == "escape" or (key == "p" and advisor.playing):
            advisor.stop()
        elif key == "p":
            advisor.play()
        elif key == "m":
            session.animation = not session.animation
            self._motion.finish()
            message = "Animation is on." if session.animation else "Animation is off."
        elif not (advisor.playing and advisor.pace.adjust(key)):
            return self
        self._message = message
        if self._noticed is not None and (key == "escape" or now > self._noticed + _READING_TIME):
            self._notices, self._noticed = [], None
        return self

    def advance(self, now: float) -> float | None:
        """Take in the solver's answers and the store's news."""
        advisor = self._advisor
        try:
            moves = advisor.advance(now)
        except (InputError, OSError) as error:
            advisor.stop()
            moves, self._message = [], f"The solver cannot run: {error}"
        for direction in moves:
            self._move(direction, now, animate=advisor.pace.leisurely)
        news = self._session.take_notices()
        if news or (self._notices and self._noticed is None):
            self._notices, self._noticed = [*self._notices[-1:], *news], now
        return soonest(self._motion.wait(now), advisor.wait(now))

    def draw(self, canvas: Canvas, now: float) -> None:
        """Draw the game as it stands."""
        session, game, last = self._session, self._session.game, self._motion.last
        best = ("Best", session.best)
        if session.assisted:
            best = ("Assisted best", session.best_assisted)
        figures = (("Score", game.score), best, ("Moves", game.moves))
        trouble = " ".join(self._notices)
        if session.not_saving and not (trouble or self._message):
            trouble = f"Not saving: {session.not_saving}"
        card, keys = self._card(canvas.palette)
        layout = draw_scene(
            canvas,
            Scene(
                self._motion.sprites(game.board, now),
                [(label, f"{number:,}") for label, number in figures],
                last.points if last else 0,
                keys,
                card,
                () if card else _MORE_KEYS,
                trouble or self._message,
                warning=bool(trouble),
            ),
        )
        if last and not session.animation:
            mark_new_tile(canvas, layout, *last.spawn)
        if (hint := self._advisor.hint) and hint.best is not None:
            point(canvas, layout, hint.best)

    def _card(self, palette: Palette) -> tuple[Card | None, Pairs]:
        session, advisor = self._session, self._advisor
        if self._asking:
            return cards.question(session, palette), _QUESTION_KEYS
        if session.game.over:
            return cards.end(session, palette), (*_END_KEYS, _HELP)
        if session.at_banner:
            return cards.banner(session, palette), _BANNER_KEYS
        if advisor.playing:
            return cards.autoplay(advisor.pace), (*_AUTOPLAY_KEYS, _HELP)
        if advisor.hint or advisor.thinking:
            return cards.hint(advisor.hint), (*_KEYS, _HELP)
        return None, (*_KEYS, _HELP)

    def _move(self, direction: Direction, now: float, *, animate: bool) -> None:
        self._motion.finish()
        if self._session.move(direction):
            self._motion.start(trace(self._session.game), now, animate and self._session.animation)

    def _undo(self, now: float) -> str:
        self._advisor.stop()
        undone = trace(self._session.game)
        if not self._session.undo():
            return "Nothing to undo."
        self._motion.rewind(undone, now, self._session.animation)
        return ""

    def _redo(self, now: float) -> str:
        self._advisor.stop()
        if not self._session.redo():
            return "Nothing to redo."
        self._motion.start(trace(self._session.game), now, self._session.animation)
        return ""

    def _answer(self, key: str) -> None:
        # A move key answers no: whoever pressed R by accident just plays on.
        if key in ("y", "n", "enter", "escape") or key in DIRECTIONS:
            self._asking = False
        if key in ("y", "enter"):
            self._new_game()

    def _new_game(self) -> None:
        self._session.new_game()
        self._motion, self._message = Motion(), ""

    def _play_from(self, game: Game) -> Screen:
        self._session.play_from(game)
        self._motion = Motion()
        self._message = f"Playing on from move {game.moves:,}, as a new, assisted game."
        return self

    def _open(self, key: str) -> Screen:
        # Imported here, to keep them out of the time to the first frame.
        from .help import HelpScreen
        from .replay import ReplayScreen
        from .stats import StatsScreen

        session = self._session
        if key == "?":
            return HelpScreen(self)
        if key == "t":
            return StatsScreen(session, self, self._play_from)
        if not session.game.moves:
            self._message = f"There are no moves to {'replay' if key == 'e' else 'review'} yet."
            return self
        replay = ReplayScreen(session, session.game, "This game", self._play_from, self)
        return replay if key == "e" else replay.review()
