"""The game itself."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...i18n import _
from ...wording import notices
from ..render.animation import is_on
from . import cards
from .bindings import Key
from .play import PlayScreen
from .screen import Message, Stack

if TYPE_CHECKING:
    from ....core.game import Game

_READING_TIME = 3.0  # Seconds for which a notice outlasts the keys of a player in full flow.


class GameScreen(PlayScreen):
    """The player's game, with the store's notices and the ways to every other screen.

    Other screens are imported when they are opened, to keep them out of the first frame's time.
    """

    def __init__(self, stack: Stack, notice: str | None = None) -> None:
        super().__init__(stack, stack.session)
        self._notices = [notice] if notice else []
        self._noticed: float | None = None

    def bindings(self) -> list[Key]:
        """The game's keys, in the order of the footer and the help."""
        return [
            *self.play_keys(),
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
            Key(
                {"escape": self.advisor.stop}, help=_("Put away a hint or a notice; stop autoplay.")
            ),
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

    def advance(self) -> float | None:
        """Take in the store's news as well."""
        wait = super().advance()
        news = [notices.word(notice) for notice in self.session.take_notices()]
        if news or (self._notices and self._noticed is None):
            self._notices, self._noticed = [*self._notices[-1:], *news], self.stack.now
        return wait

    def say(self) -> Message:
        """Notices come first, and a failure to save shows whenever nothing else does."""
        message = self.message
        if self._notices:
            return Message(f"{' '.join(self._notices)} {message.text}".strip(), warning=True)
        if self.session.not_saving and not message.text:
            why = notices.trouble(self.session.not_saving)
            return Message(_("Not saving: {reason}.").format(reason=why), warning=True)
        return message

    def middle_figure(self) -> tuple[str, str]:
        """The best score that this game counts towards."""
        if self.session.assisted:
            return _("Assisted best"), f"{self.session.best_assisted:,}"
        return _("Best"), f"{self.session.best:,}"

    def _toggle_animation(self) -> None:
        self.change_setting("animation", "off" if is_on() else "on")
        self.message = Message(_("Animation is on.") if is_on() else _("Animation is off."))

    def _ask_new_game(self) -> None:
        if self.session.something_to_lose:
            self.ask(cards.new_game(self.session), _("new game"), self._new_game)
        else:
            self._new_game()

    def _new_game(self) -> None:
        self.leave()
        self.session.new_game()

    # Other screens

    def _replay(self) -> None:
        from .replay import ReplayScreen

        if self.session.game.moves:
            game, title = self.session.game, _("This game")
            self.stack.push(
                ReplayScreen(self.stack, game, title, self._play_from, self.session.game_id)
            )
        else:
            self.message = Message(_("There are no moves to replay yet."))

    def _review(self) -> None:
        from .review import ReviewScreen

        if self.session.game.moves:
            self.stack.push(
                ReviewScreen(self.stack, self.session.game, self._play_from, self.session.game_id)
            )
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
