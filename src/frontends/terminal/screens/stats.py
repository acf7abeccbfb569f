"""Best scores, totals, top tiles and the past games."""

from __future__ import annotations

import time
from functools import partial
from typing import TYPE_CHECKING

from ...language import _, ngettext
from ...writing import width
from ..bindings import LEFT, RIGHT, Key
from ..canvas import Canvas, Rect
from ..palette import BOLD, PLAIN, Style
from ..screen import Message, Screen, Stack
from . import cards
from .page import Cursor, draw_page, page_area
from .question import QuestionScreen
from .replay import ReplayScreen
from .review import ReviewScreen
from .tape import PlayFrom, Tape

if TYPE_CHECKING:
    from ....save.store.stats import GameSummary

_TOTALS_WIDTH = 30
_NUMBERS = 4  # The first columns of the list hold numbers, which line up at their last digit.


class StatsScreen(Screen):
    """The player's record on two tabs: their own unassisted games, and all the others."""

    def __init__(self, stack: Stack, play_from: PlayFrom) -> None:
        super().__init__(stack)
        self._play_from = play_from
        self._cursor = Cursor(0)
        self._tab = int(self.session.assisted)
        self._read()

    def _read(self) -> None:
        stats = self.session.stats()
        games = stats.recent(len(stats.games))
        own = tuple(game for game in games if not game.assisted)
        others = tuple(game for game in games if game.assisted)
        self._tabs = (stats._replace(games=own), stats._replace(games=others))
        self._show(self._tab, self._cursor.at)

    def _show(self, tab: int, at: int = 0) -> None:
        self._tab, self._stats = tab, self._tabs[tab]
        self._cursor.at, self._cursor.last = at, len(self._stats.games) - 1
        self._cursor.move(0)

    def bindings(self) -> list[Key]:
        """Choose a game, do something with it, or go back."""
        other_tab = partial(self._show, 1 - self._tab)
        some = bool(self._stats.games)
        stored = some and bool(self._chosen.id)
        return [
            Key(
                {LEFT: other_tab, RIGHT: other_tab},
                _("tab"),
                _("Switch between your own unassisted games and the others."),
            ),
            Key({"enter e": self._replay}, _("replay"), _("Replay the game."), some),
            Key({"r c": self._resume}, _("resume"), _("Go back to playing the game."), stored),
            Key({"x": self._ask_delete}, _("delete"), _("Delete the game, after asking."), stored),
            Key({"v": self._review}, _("review"), _("Have the solver review the game."), some),
            *self._cursor.keys(_("choose"), _("Choose a game.")),
            Key({"t": self.stack.pop}),
            self.back_key(),
            self.help_key(),
        ]

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        """Draw the totals and the chart as far as there is room, and the games below them."""
        area, stats = page_area(canvas), self._stats
        self._draw_tabs(canvas, area)
        gap = area.height >= 12
        top = area.top + 1 + gap
        totals = (
            (_("Best score"), stats.best)
            if self._tab == 0
            else (_("Assisted best"), stats.best_assisted),
            (_("Games"), len(stats.games)),
            (_("Wins"), stats.wins),
            (_("Moves"), stats.moves),
        )
        rows = min(max(len(totals), len(stats.top_tiles) + 1), area.height // 2 - 1 - gap)
        summary = Rect(top, area.left, rows, area.width).inset(0, 1)
        column = summary.part(0, min(summary.width, _TOTALS_WIDTH))
        for y, (label, number) in enumerate(totals[:rows], top):
            canvas.pair(y, column, label, f"{number:,}", PLAIN, BOLD)
        if (room := summary.width - _TOTALS_WIDTH - 4) >= 24 and stats.games and rows > 1:
            self._draw_chart(canvas, summary.part(_TOTALS_WIDTH + 4, room))
        top += rows + gap
        self._draw_games(canvas, Rect(top, area.left, area.bottom - top, area.width))
        count = len(stats.damaged)
        damaged = ngettext("{n} damaged game", "{n} damaged games", count).format(n=count)
        draw_page(canvas, self, _("Stats"), damaged if count else "")

    def _draw_tabs(self, canvas: Canvas, area: Rect) -> None:
        names = (_("Your own games ({count})"), _("Other games ({count})"))
        tabs = [
            f" {name.format(count=len(tab.games))} "
            for name, tab in zip(names, self._tabs, strict=True)
        ]
        indent = 0
        for index, tab in enumerate(tabs):
            if index == self._tab:
                indent = canvas.write(area.top, area, tab, Style(bold=True, reverse=True), indent)
            elif width("".join(tabs)) <= area.width:
                indent = canvas.write(area.top, area, tab, PLAIN, indent)

    def _draw_chart(self, canvas: Canvas, area: Rect) -> None:
        canvas.write(area.top, area, _("Games by top tile"), BOLD)
        bars = sorted(self._stats.top_tiles.items(), reverse=True)[: area.height - 1]
        most = max(count for _tile, count in bars)
        for y, (tile, count) in enumerate(bars, area.top + 1):
            indent = canvas.write(y, area, f"{tile:^8}", canvas.palette.tile(tile))
            length = max(1, (area.width - 10 - len(f"{most:,}")) * count // most)
            indent = canvas.write(y, area, "━" * length, indent=indent + 1)
            canvas.write(y, area, f"{count:,}", indent=indent + 1)

    def _draw_games(self, canvas: Canvas, area: Rect) -> None:
        cursor = self._cursor
        if not self._stats.games:
            canvas.write(area.top, area, _("There are none yet."), indent=1)
            return
        cursor.page = max(1, area.height - 1)
        first = cursor.at - cursor.at % cursor.page
        table = [(_("Game"), _("Score"), _("Tile"), _("Moves"), _("Played"), "")]
        table += map(self._cells, self._stats.games[first : first + cursor.page])
        widths = dict(enumerate(max(map(width, column)) for column in zip(*table, strict=True)))
        for spare in (4, 5, 3, 2):  # The date goes first, and the tile last.
            if sum(widths.values()) + 2 * len(widths) > area.width:
                del widths[spare]
        for row, cells in enumerate(table):
            y, indent = area.top + row, 1
            style = Style(reverse=first + row - 1 == cursor.at) if row else BOLD
            canvas.fill(Rect(y, area.left, 1, area.width), style)
            for column, room in widths.items():
                cell = cells[column]
                text = " " * (room - width(cell)) + cell if column < _NUMBERS else cell
                canvas.write(y, area, text, style, indent)
                indent += room + 2

    def _cells(self, game: GameSummary) -> tuple[str, str, str, str, str, str]:
        marks = {_("won"): game.won, _("assisted"): game.assisted, _("unfinished"): not game.over}
        return (
            str(game.id or "-"),
            f"{game.score:,}",
            str(game.max_tile),
            f"{game.moves:,}",
            time.strftime("%Y-%m-%d", time.localtime(game.played)),
            ", ".join(mark for mark, holds in marks.items() if holds),
        )

    # The chosen game

    @property
    def _chosen(self) -> GameSummary:
        return self._stats.games[self._cursor.at]

    @property
    def _title(self) -> str:
        return _("Game {id}").format(id=self._chosen.id) if self._chosen.id else _("This game")

    def _replay(self) -> None:
        if self._has_moves():
            game = self.session.load(self._chosen.id or None)
            self.stack.push(ReplayScreen(self.stack, game, self._title, self._play_from))

    def _review(self) -> None:
        if self._has_moves():
            game = self.session.load(self._chosen.id or None)
            self.stack.push(ReviewScreen(self.stack, game, self._play_from))

    def _has_moves(self) -> bool:
        if not self._chosen.moves:
            self.message = Message(_("That game has no moves."))
        return self._chosen.moves > 0

    def _resume(self) -> None:
        self.session.resume(self._chosen.id)
        self.stack.home(_("Back to game {id}.").format(id=self._chosen.id))

    def _ask_delete(self) -> None:
        chosen = self._chosen.id
        about = Tape(self.session.load(chosen)).scene(self.stack.now)
        title = _("Delete game {id}?").format(id=chosen)
        card = cards.question(title, _("This cannot be undone. Your best scores stay."))
        answers, delete = (_("delete"), _("cancel")), partial(self._delete, chosen)
        self.stack.push(QuestionScreen(self.stack, about, card, answers, delete, yes="y"))

    def _delete(self, game_id: int) -> None:
        self.session.delete(game_id)
        self._read()
        self.message = Message(_("Deleted game {id}.").format(id=game_id))
