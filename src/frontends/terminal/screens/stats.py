"""Past games, best scores and the player's progress."""

from contextlib import suppress
from functools import partial

from ....core.board import Board
from ....save.errors import StoreError
from ....save.store.stats import GameSummary
from ....session.practice import outdated
from ...actions import CONTINUE, DELETE, NEXT, REPLAY, REVIEW, SIDEWAYS, STATS, Effects, cap
from ...blocks import Block, Table, Text
from ...i18n import N_, _, right_to_left
from ...scenes import Scene
from ...wording import stats as wording
from ..render.canvas import Canvas
from .help import back_and_help
from .page import PageScreen, has_two_columns, page_rows
from .question import QuestionScreen
from .screen import Screen, Stack

_TABS = N_("Games"), N_("Totals"), N_("Progress")
_TAB = SIDEWAYS.called(
    N_("more stats"), N_("Switch between your games, the totals and your progress.")
)
_RESUME = CONTINUE.called(N_("continue"), N_("Go back to playing the game."))
_DELETE = DELETE.called(N_("delete"), N_("Delete the game, after asking."))


def open_replay(screen: Screen, stored_id: int | None, *, rated: bool) -> None:
    """Replay or review a stored game, or without an id, the game in hand."""
    from .replay import ReplayScreen  # It loads the coach, which a game starts without.

    game = screen.session.load(stored_id or None)
    if not game.moves:
        return screen.say(_("That game has no moves."))
    title = _("Game {id}").format(id=stored_id) if stored_id else _("This game")
    game_id = stored_id or screen.session.game_id
    replay = ReplayScreen(screen.stack, game, title, game_id)
    if rated:
        replay.rate()
    else:
        screen.stack.push(replay)


class StatsScreen(PageScreen):
    """Three tabs, or in a wide window all three at once."""

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self._tab, self._has_tabs = 0, True

    def enter(self) -> None:
        """Read the games, and review again those whose accuracy is on an old scale."""
        self._read()
        if stale := outdated(self.session):
            self.stack.reviewer.start(stale.items(), lambda reviews: self._read())

    def _read(self) -> None:
        self._history = history = self.session.history()
        self._games = history.stats.recent(len(history.stats.games))
        how = _("Press {key} on a game of your own to review it. Its accuracy is shown here.")
        self._totals = wording.totals(history)
        self._progress = wording.progress(history) or [Text(how.format(key=cap("v")))]
        self._go_to(self._tab, self.at)

    def effects(self) -> Effects:
        """Choose a game, do something with it, or go back."""
        listed = bool(self.choices)
        stored = listed and bool(self._chosen.id)
        replay = partial(open_replay, self, self._chosen.id, rated=False) if listed else None
        return {
            _TAB: self._turn if self._has_tabs else None,
            REPLAY: replay,
            NEXT: replay,
            REVIEW: partial(open_replay, self, self._chosen.id, rated=True) if listed else None,
            _RESUME: self._resume if stored else None,
            _DELETE: self._ask_delete if stored else None,
            **self.moving(),
            STATS.called(""): self.stack.pop,
            **back_and_help(self),
        }

    def draw(self, canvas: Canvas) -> None:
        """Draw the tab, with a page of the games if it is theirs."""
        self._has_tabs = not has_two_columns(canvas)
        if self._has_tabs:
            contents = self._games_page(page_rows(canvas) - 3), self._totals, self._progress
            self.show_page(canvas, _("Stats"), [self._tabs(), *contents[self._tab]])
            return
        if self._tab:
            self._go_to(0)
        games = self._games_page(page_rows(canvas) - 1)
        self.show_page(canvas, _("Stats"), games, self._totals + self._progress)

    def _tabs(self) -> Table:
        others = [tab for tab in range(len(_TABS)) if tab != self._tab]
        names = [
            Text(f" {_(name)} ", "plain" if tab in others else "chosen")
            for tab, name in enumerate(_TABS)
        ]
        return Table([names], "<<<", spare=others)

    def _games_page(self, rows: int) -> list[Block]:
        if not self.choices:
            return [Text(_("There are none yet."))]
        place = self.at % rows
        shown = self._games[self.at - place : self.at - place + rows]
        return [wording.games(self._history, shown)._replace(chosen=place)]

    def _turn(self, way: int) -> None:
        self._go_to((self._tab + (-way if right_to_left() else way)) % len(_TABS))

    def _go_to(self, tab: int, at: int = 0) -> None:
        self._tab, self.at, self.choices = tab, at, 0 if tab else len(self._games)
        self.move(0)

    # The chosen game

    @property
    def _chosen(self) -> GameSummary:
        return self._games[self.at]

    def _resume(self) -> None:
        self.session.resume(self._chosen.id)
        self.stack.back_to_game(_("Back to game {id}.").format(id=self._chosen.id))

    def _ask_delete(self) -> None:
        game = self._chosen
        figures = (
            (_("Score"), f"{game.score:,}"),
            (_("Moves"), f"{game.moves:,}"),
            (_("Top tile"), str(game.max_tile)),
        )
        about = Scene(Board([[0] * 4] * 4), figures)
        with suppress(StoreError):  # A game too damaged to show can still be deleted.
            about = Scene(self.session.load(game.id).board, figures)
        question = _("Delete game {id}?").format(id=game.id)
        texts = question, _("This cannot be undone. Your best scores stay.")
        delete = partial(self._delete, game.id)
        self.stack.push(QuestionScreen(self.stack, about, texts, DELETE.label, delete, final=True))

    def _delete(self, game_id: int) -> None:
        self.session.delete(game_id)
        self._read()
        self.say(_("Deleted game {id}.").format(id=game_id))
