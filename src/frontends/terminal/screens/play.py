"""A board in play: moves, undo, hints and autoplay."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ....core.direction import Direction
from ....core.game import Game
from ....core.trace import trace
from ....session import Session
from ... import actions, settings
from ...actions import Effects, cap
from ...blocks import Text
from ...i18n import N_, _
from ...scenes import Card, Scene
from ..pace import Pace
from ..render.animation import is_on
from . import cards
from .board import BoardScreen
from .help import back_and_help
from .question import QuestionScreen
from .screen import Stack, soonest

if TYPE_CHECKING:
    from ....coach.coach import Hint

_AUTOPLAY_DEPTH = 3  # Strong, and at the top speed it still takes less than a frame's time.


class PlayScreen(BoardScreen):
    """By itself, a game played on from a practice board, in a session that saves nothing."""

    def __init__(self, stack: Stack, session: Session) -> None:
        super().__init__(stack)
        self.session = session
        self._autoplay = Pace()
        self._hint: Hint | None = None

    def effects(self) -> Effects:
        """Play, or go back."""
        assisting = self._autoplay.playing or self._hint
        dismiss = {actions.DISMISS: self.stop_assisting if assisting else None}
        return {**self.playing(), **self.autoplaying(), **dismiss, **back_and_help(self)}

    def playing(self) -> Effects:
        """The actions of play itself."""
        session = self.session
        keep_going = session.keep_going if session.at_banner and not session.game.over else None
        return {
            actions.MOVE: self._play if self._can_move else None,
            cards.KEEP_GOING: keep_going,
            actions.CONTINUE.called(""): keep_going,
            actions.UNDO: partial(self._assist, self._undo),
            actions.REDO: self._redo,
            actions.HINT: partial(self._assist, self._show_hint) if self._can_move else None,
        }

    def autoplaying(self) -> Effects:
        """The actions that let the solver play."""
        playing, start = self._autoplay.playing, partial(self._assist, self._start_autoplay)
        return {
            actions.AUTOPLAY: None if playing or self.session.game.over else start,
            cards.STOP: self.stop_assisting if playing else None,
            actions.MORE_LESS: self._autoplay.adjust if playing else None,
        }

    def stop_assisting(self) -> None:
        """Stop autoplay, and put away the hint."""
        self._autoplay.playing, self._hint = False, None

    def leave(self) -> None:
        """Stop whatever is going on: the game may be another by the time this screen is back."""
        self.stop_assisting()
        self.motion.start(None)
        self.session.clock.pause()

    def advance(self) -> float | None:
        """Let the solver play the moves that are due. It is shown no coming spawn."""
        session, autoplay, now = self.session, self._autoplay, self.stack.now
        with session.batch():
            for _move in range(autoplay.take(now)):
                solver = session.solver(_AUTOPLAY_DEPTH)
                if not self._can_move or (best := solver.best_move(session.game.board)) is None:
                    break
                session.mark_autoplay()
                self._move(best)
        autoplay.playing &= not session.game.over
        if not autoplay.playing:
            session.clock.run()
        return soonest(self.motion.wait(), autoplay.wait(now) if self._can_move else None)

    def scene(self) -> Scene:
        """The game as it stands."""
        game, last = self.session.game, self.motion.last
        score, moves = (_("Score"), f"{game.score:,}"), (_("Moves"), f"{game.moves:,}")
        return Scene(
            game.board,
            (score, self.middle_figure(game), moves),
            self.motion.points,
            self._card(),
            arrow=self._hint.best if self._hint else None,
            new_tile=last.spawn[0] if last and not is_on() else None,
        )

    def middle_figure(self, game: Game) -> tuple[str, str]:
        """The label and value that stand between the score and the number of moves."""
        return _("Top tile"), str(game.board.max_tile)

    def idle_card(self) -> Card | None:
        """What to show when nothing is happening."""
        text = _("This game is not saved.")
        return Card(_("Practice"), [Text(text)], [text])

    def ask(self, paragraphs: Sequence[str], yes: str, act: Callable[[], object]) -> None:
        """Ask a question beside the board, and call `act` if the answer is yes."""
        self.stack.push(QuestionScreen(self.stack, self.scene(), paragraphs, yes, act))

    @property
    def _can_move(self) -> bool:
        # The rest of the burst of moves that won must not close the banner.
        return not (self.session.game.over or self.session.at_banner)

    def _card(self) -> Card | None:
        session, hint = self.session, self._hint
        if session.game.over:
            return cards.end(session, can_review=self.is_the_game and session.game.moves > 0)
        if session.at_banner:
            return cards.win(session, can_restart=self.is_the_game)
        if self._autoplay.playing:
            return cards.autoplay(self._autoplay)
        return cards.hint(hint, hint.best) if hint and hint.best is not None else self.idle_card()

    def _play(self, direction: Direction) -> None:
        self.stop_assisting()
        self._move(direction)
        self.session.clock.run()  # The next key of a burst comes before the next frame.

    def _move(self, direction: Direction) -> None:
        if self.session.move(direction):
            self.motion.start(trace(self.session.game), animate=self._autoplay.animated)

    def _undo(self) -> None:
        undone = trace(self.session.game)
        if not self.session.undo():
            return self.say(_("Nothing to undo."))
        self.motion.rewind(undone)

    def _redo(self) -> None:
        self.stop_assisting()
        if not self.session.redo():
            return self.say(_("Nothing to redo."))
        self.motion.start(trace(self.session.game))

    def _show_hint(self) -> None:
        self._hint = self.session.hint()

    def _start_autoplay(self) -> None:
        self._autoplay.playing = True

    def _assist(self, act: Callable[[], object]) -> None:
        """Do something that makes the game assisted, as far as the setting allows."""
        self.stop_assisting()
        policy = settings.get("assist")
        if policy == "off":
            self.say(_("Assistance is off. Press {key} for the settings.").format(key=cap("o")))
        elif policy == "ask" and self.session.game.moves and not self.session.assisted:
            cost = _("This game will then no longer count towards your best score.")
            self.ask([_("Use assistance?"), cost], N_("go ahead"), act)
        else:
            act()
