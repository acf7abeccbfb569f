"""The game itself."""

from functools import partial

from ....core.game import Game
from ....session.practice import count_due
from ... import actions, settings
from ...actions import Action, Effects
from ...i18n import N_, _
from ...scenes import Card
from ...wording import notices
from ..render.animation import is_on
from ..render.footer import Message
from . import cards
from .help import HelpScreen
from .play import PlayScreen
from .screen import Stack
from .settings import SettingsScreen
from .stats import StatsScreen, open_replay

_NEWCOMER = 200  # Until a game has scored this much, the screen says how to play and little else.
_FIRST_KEYS = actions.MOVE, actions.QUIT, actions.HELP
_ASSISTANCE = actions.UNDO, actions.HINT, actions.AUTOPLAY
_UNDO_NEW_GAME = actions.UNDO.called("")
_REVIEW_NEXT = actions.NEXT.called(N_("review"))


class GameScreen(PlayScreen):
    """The player's game, with the store's notices and the ways to every other screen."""

    is_the_game = True

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack, stack.session)
        self._moves_at_start = self.session.game.moves
        self._due = 0

    def enter(self) -> None:
        """Count the mistakes that are due, since a review or practice changes that."""
        self._due = count_due(self.session) if self._yet_to_move else 0

    def effects(self) -> Effects:
        """The game's actions, in the order of the footer and the help."""
        session, stack = self.session, self.stack
        review = partial(open_replay, self, None, rated=True)
        return {
            _UNDO_NEW_GAME: self._undo_new_game if session.just_restarted else None,
            _REVIEW_NEXT: review if session.game.over else None,
            **self.playing(),
            actions.NEW_GAME: self._ask_new_game,
            actions.REVIEW: review,
            actions.PRACTICE: self._practise,
            **self.autoplaying(),
            actions.REPLAY: partial(open_replay, self, None, rated=False),
            actions.STATS: lambda: stack.push(StatsScreen(stack)),
            actions.SETTINGS: lambda: stack.push(SettingsScreen(stack)),
            actions.ANIMATION: self._toggle_animation,
            actions.DISMISS: self.stop_assisting,
            actions.QUIT: stack.quit,
            actions.HELP: lambda: stack.push(HelpScreen(self)),
        }

    def listed(self) -> list[Action]:
        """A newcomer is shown three keys, and nobody is shown one that would be refused."""
        listed, over = super().listed(), self.session.game.over
        if self._is_newcomer and not (over or self.session.at_banner):
            return [action for action in listed if action in _FIRST_KEYS]
        hidden = [*_ASSISTANCE] if settings.get("assist") == "off" else []
        hidden += [actions.REVIEW] if over else []
        return [action for action in listed if action not in hidden]

    def advance(self) -> float | None:
        """Take in the store's news as well."""
        wait = super().advance()
        if news := [notices.word(notice) for notice in self.session.take_notices()]:
            self.warn(" ".join(news))
        return wait

    def shown_message(self) -> Message:
        """A failure to save shows whenever nothing else does."""
        message = super().shown_message()
        if message.text or not self.session.not_saving:
            return message
        why = _(self.session.not_saving)  # The system's own words have no translation.
        return Message(_("Not saving: {reason}.").format(reason=why), warning=True)

    def middle_figure(self, game: Game) -> tuple[str, str]:
        """The best score that this game counts towards."""
        if self.session.assisted:
            return _("Assisted best"), f"{self.session.best_assisted:,}"
        return _("Best"), f"{self.session.best:,}"

    def idle_card(self) -> Card | None:
        """Before the first move, a reminder of practice; and for a newcomer, how to play."""
        if self._due and self._yet_to_move:
            return cards.practice_due(self._due)
        return cards.welcome() if self._is_newcomer else None

    @property
    def _is_newcomer(self) -> bool:
        return max(self.session.best, self.session.best_assisted) < _NEWCOMER

    @property
    def _yet_to_move(self) -> bool:
        return self.session.game.moves in (0, self._moves_at_start)

    def _toggle_animation(self) -> None:
        self.change_setting("animation", "off" if is_on() else "on")
        self.say(_("Animation is on.") if is_on() else _("Animation is off."))

    def _ask_new_game(self) -> None:
        session = self.session
        if not session.something_to_lose:
            return self._new_game()
        if session.game_id is None or session.not_saving:
            fate = _("This one is not saved.")
        else:
            fate = _("This one is kept in the stats, where you can go back to it.")
        self.ask([_("Start a new game?"), fate], actions.NEW_GAME.label, self._new_game)

    def _new_game(self) -> None:
        self.leave()
        self.session.new_game()
        self._moves_at_start = 0
        self.enter()

    def _undo_new_game(self) -> None:
        self.leave()
        self.session.undo_restart()
        self.say(_("Back to the last game."))

    def _practise(self) -> None:
        from .practice_menu import PracticeMenu  # It loads the coach, which a game starts without.

        self.stack.push(PracticeMenu(self.stack))
