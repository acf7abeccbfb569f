"""The game itself."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ....core.trace import trace
from ... import notices, settings
from ...language import _
from ..advisor import Advisor
from ..animation import Motion
from ..bindings import Action, Key, cap, each_way
from ..drawing import mark_new_tile, point
from ..job import FAILURES, reason
from ..scene import Card, Scene, draw_scene
from ..screen import Message, Screen, Stack, soonest
from . import cards

if TYPE_CHECKING:
    from ....core.direction import Direction
    from ....core.game import Game
    from ..canvas import Canvas
    from ..palette import Palette

_READING_TIME = 3.0  # Seconds for which a notice outlasts the keys of a player in full flow.


class GameScreen(Screen):
    """The board in play, with its win banner, its end, hints and autoplay.

    Other screens are imported when they are opened, to keep them out of the first frame's time.
    """

    def __init__(self, stack: Stack, notice: str | None = None) -> None:
        super().__init__(stack)
        self._advisor = Advisor(self.session)
        self._motion = Motion()
        self._notices = [notice] if notice else []
        self._noticed: float | None = None

    def bindings(self) -> list[Key]:
        """The game's keys, in the order of the footer and the help."""
        session, advisor = self.session, self._advisor
        # The rest of the burst of moves that won must not wave the banner away.
        live = not (session.game.over or session.at_banner)
        allowed = settings.get("assist") != "off"
        return [
            Key(
                each_way(self._play),
                _("move"),
                _("Move. A drag of the mouse does it too."),
                when=live,
            ),
            Key(
                {"enter c": session.keep_going},
                "" if session.game.over else _("keep going"),
                _("Keep going after a win."),
                when=session.at_banner,
            ),
            Key({"p": advisor.stop}, _("stop"), when=advisor.playing),
            Key(
                {"u z backspace": partial(self._assist, self._undo)},
                _("undo") if allowed else "",
                _("Undo, as far as you like."),
            ),
            Key(
                {"y ctrl-r": self._redo},
                _("redo") if allowed else "",
                _("Play an undone move again."),
                aside=True,
            ),
            Key(
                {"i": partial(self._assist, advisor.ask)},
                _("hint") if allowed else "",
                _("Hint: the best move, and how the others compare."),
                when=live,
            ),
            Key(
                {"p": partial(self._assist, advisor.play)},
                _("autoplay") if allowed else "",
                _("Start or stop autoplay."),
                when=not (advisor.playing or session.game.over),
                aside=True,
            ),
            advisor.pace.key(when=advisor.playing, aside=True),
            Key({"v": self._review}, _("review"), _("Have the solver review the game.")),
            Key({"e": self._replay}, _("replay"), _("Replay the game."), aside=True),
            Key({"r": self._ask_new_game}, _("new game"), _("New game. The old one is kept.")),
            Key({"t": self._stats}, _("stats"), _("Stats and past games."), aside=True),
            Key(
                {"o": self._settings},
                _("settings"),
                _("Settings: language, keys, animation and assistance."),
                aside=True,
            ),
            Key({"m": self._toggle_animation}, help=_("Turn animation off or on.")),
            Key({"escape": advisor.stop}, help=_("Put away a hint or a notice; stop autoplay.")),
            Key(
                {"q": self.stack.quit},
                _("quit"),
                _("Quit. The game saves itself after every move."),
            ),
            self.help_key(),
        ]

    def press(self, key: str) -> bool:
        """Act on a key, and put away the notices that there has been time to read."""
        if not super().press(key):
            return False
        noticed = self._noticed
        if noticed is not None and (key == "escape" or self.stack.now > noticed + _READING_TIME):
            self._notices, self._noticed = [], None
        return True

    def leave(self) -> None:
        """Stop whatever is going on: the game may be another by the time this screen is back."""
        self._advisor.stop()
        self._motion = Motion()
        self.session.clock.pause()

    def advance(self) -> float | None:
        """Take in the solver's answers and the store's news."""
        advisor, now = self._advisor, self.stack.now
        try:
            moves = advisor.advance(now)
        except FAILURES as error:
            advisor.stop()
            text = _("The solver cannot run: {reason}").format(reason=reason(error))
            moves, self.message = [], Message(text, warning=True)
        for direction in moves:
            self._move(direction, animate=advisor.pace.leisurely)
        if not advisor.playing:
            self.session.clock.run()
        news = [notices.word(notice) for notice in self.session.take_notices()]
        if news or (self._notices and self._noticed is None):
            self._notices, self._noticed = [*self._notices[-1:], *news], now
        return soonest(self._motion.wait(now), advisor.wait(now))

    def draw(self, canvas: Canvas) -> None:
        """Draw the game as it stands."""
        session, last, message = self.session, self._motion.last, self.message
        if self._notices:
            message = Message(f"{' '.join(self._notices)} {message.text}".strip(), warning=True)
        elif session.not_saving and not message.text:
            why = notices.trouble(session.not_saving)
            message = Message(_("Not saving: {reason}.").format(reason=why), warning=True)
        card = self._card(canvas.palette)
        scene = self._scene()._replace(keys=self.bindings(), card=card, message=message)
        layout = draw_scene(canvas, scene)
        if last and not session.animation:
            mark_new_tile(canvas, layout, *last.spawn)
        if (hint := self._advisor.hint) and hint.best is not None:
            point(canvas, layout, hint.best)

    def _scene(self) -> Scene:
        session, game, last = self.session, self.session.game, self._motion.last
        best = (_("Best"), session.best)
        if session.assisted:
            best = (_("Assisted best"), session.best_assisted)
        figures = ((_("Score"), game.score), best, (_("Moves"), game.moves))
        return Scene(
            self._motion.sprites(game.board, self.stack.now),
            [(label, f"{number:,}") for label, number in figures],
            last.points if last else 0,
        )

    def _card(self, palette: Palette) -> Card | None:
        session, advisor = self.session, self._advisor
        if session.game.over:
            return cards.end(session, palette)
        if session.at_banner:
            return cards.banner(session, palette)
        if advisor.playing:
            return cards.autoplay(advisor.pace)
        return cards.hint(advisor.hint) if advisor.hint or advisor.thinking else None

    # Playing

    def _play(self, direction: Direction) -> None:
        self._advisor.stop()
        self._move(direction, animate=True)
        self.session.clock.run()  # The next key of a burst comes before the next frame.

    def _move(self, direction: Direction, *, animate: bool) -> None:
        session = self.session
        self._motion.finish()
        if session.move(direction):
            self._motion.start(trace(session.game), self.stack.now, animate and session.animation)

    def _undo(self) -> None:
        self._advisor.stop()
        undone = trace(self.session.game)
        if self.session.undo():
            self._motion.rewind(undone, self.stack.now, self.session.animation)
        else:
            self.message = Message(_("Nothing to undo."))

    def _redo(self) -> None:
        self._advisor.stop()
        if self.session.redo():
            self._motion.start(trace(self.session.game), self.stack.now, self.session.animation)
        else:
            self.message = Message(_("Nothing to redo."))

    def _toggle_animation(self) -> None:
        on = not self.session.animation
        self.change_setting("animation", "on" if on else "off")
        self._motion.finish()
        self.message = Message(_("Animation is on.") if on else _("Animation is off."))

    # Asking first

    def _assist(self, act: Action) -> None:
        """Do something that makes the game assisted, as far as the setting allows."""
        policy = settings.get("assist")
        if policy == "off":
            text = _("Assistance is off. Press {key} for the settings.")
            self.message = Message(text.format(key=cap("o")))
        elif policy == "ask" and self.session.game.moves and not self.session.assisted:
            self._ask(cards.assist(), _("go ahead"), act)
        else:
            act()

    def _ask_new_game(self) -> None:
        if self.session.something_to_lose:
            self._ask(cards.new_game(self.session), _("new game"), self._new_game)
        else:
            self._new_game()

    def _new_game(self) -> None:
        self.leave()
        self.session.new_game()

    def _ask(self, card: Card, yes: str, act: Action) -> None:
        from .question import QuestionScreen

        self._motion.finish()
        self.stack.push(QuestionScreen(self.stack, self._scene(), card, (yes, _("cancel")), act))

    # Other screens

    def _replay(self) -> None:
        from .replay import ReplayScreen

        if self.session.game.moves:
            game, title = self.session.game, _("This game")
            self.stack.push(ReplayScreen(self.stack, game, title, self._play_from))
        else:
            self.message = Message(_("There are no moves to replay yet."))

    def _review(self) -> None:
        from .review import ReviewScreen

        if self.session.game.moves:
            self.stack.push(ReviewScreen(self.stack, self.session.game, self._play_from))
        else:
            self.message = Message(_("There are no moves to review yet."))

    def _stats(self) -> None:
        from .stats import StatsScreen

        self.stack.push(StatsScreen(self.stack, self._play_from))

    def _settings(self) -> None:
        from .settings import SettingsScreen

        self.stack.push(SettingsScreen(self.stack))

    def _play_from(self, game: Game) -> None:
        self.session.play_from(game)
        text = _("Playing on from move {move}, as a new, assisted game.")
        self.stack.home(text.format(move=f"{game.moves:,}"))
