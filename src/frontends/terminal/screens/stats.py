"""Best scores, totals, top tiles and the past games."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from ....core.errors import InputError
from ....save.errors import StoreError
from ..canvas import Canvas, Rect
from ..loop import Screen
from ..palette import BOLD, PLAIN, Style
from ..scene import first_fit
from .bindings import BACK, scrolled
from .page import draw_page, page_area
from .replay import ReplayScreen
from .tape import PlayFrom

if TYPE_CHECKING:
    from ....save.store.stats import GameSummary
    from ....session import Session

_KEYS = (("↑↓", "choose"), ("Enter", "replay"), ("V", "review"), ("Esc", "back"))
_TOTALS_WIDTH = 26


class StatsScreen(Screen):
    """The player's record, with a list of games from which to pick one to replay."""

    def __init__(self, session: Session, back: Screen, play_from: PlayFrom) -> None:
        self._session = session
        self._back = back
        self._play_from = play_from
        self._stats = stats = session.stats()
        self._games = stats.recent(len(stats.games))
        self._top_tiles = stats.top_tiles
        self._totals = {
            "Best score": stats.best,
            "Assisted best": stats.best_assisted,
            "Games": len(stats.games),
            "Wins": stats.wins,
            "Moves": stats.moves,
        }
        self._chosen = 0
        self._page = 1
        self._message = ""

    def press(self, key: str, now: float) -> Screen:
        """Choose a game, open it, or go back."""
        self._message = ""
        if key in (*BACK, "t"):
            return self._back
        if key in ("enter", "e", "v") and self._games:
            return self._open(self._games[self._chosen], review=key == "v")
        self._chosen = scrolled(key, self._chosen, self._page, len(self._games) - 1)
        return self

    def draw(self, canvas: Canvas, now: float) -> None:
        """Draw the totals and the chart as far as there is room, and the games below them."""
        area = page_area(canvas)
        rows = min(max(len(self._totals), len(self._top_tiles) + 1), max(2, area.height // 2))
        for y, (label, number) in zip(range(rows), self._totals.items(), strict=False):
            text = f"{number:,}"
            canvas.put(area.top + y, area.left + 1, label)
            canvas.put(area.top + y, area.left + _TOTALS_WIDTH - len(text), text, BOLD)
        indent = _TOTALS_WIDTH + 5
        if area.width - indent >= 20:
            self._draw_chart(canvas, Rect(area.top, area.left + indent, rows, area.width - indent))
        rows += area.height >= 10
        self._draw_games(canvas, Rect(area.top + rows, area.left, area.height - rows, area.width))
        damaged = len(self._stats.damaged)
        draw_page(canvas, "Stats", f"{damaged} damaged" if damaged else "", _KEYS)
        if self._message:
            canvas.put(area.bottom, area.left, self._message.ljust(area.width), canvas.palette.bad)

    def _draw_chart(self, canvas: Canvas, area: Rect) -> None:
        canvas.put(area.top, area.left, "Games by top tile", BOLD)
        bars = sorted(self._top_tiles.items(), reverse=True)[: area.height - 1]
        most = max((count for _, count in bars), default=1)
        for y, (tile, count) in enumerate(bars, area.top + 1):
            x = canvas.put(y, area.left, f"{tile:^8}", canvas.palette.tile(tile))
            length = max(1, (area.width - 11 - len(f"{most:,}")) * count // most)
            canvas.put(y, x + 1, f"{'━' * length} {count:,}")

    def _draw_games(self, canvas: Canvas, area: Rect) -> None:
        heads = _columns("Game", "Score", "Tile", "Moves", "Played", "")
        widest = heads.index(first_fit(heads, area.width))
        canvas.put(area.top, area.left, heads[widest], BOLD)
        self._page = max(1, area.height - 1)
        first = self._chosen - self._chosen % self._page
        for index, game in enumerate(self._games[first : first + self._page], first):
            notes = {"won": game.won, "assisted": game.assisted, "unfinished": not game.over}
            text = _columns(
                str(game.id or "-"),
                f"{game.score:,}",
                str(game.max_tile),
                f"{game.moves:,}",
                time.strftime("%Y-%m-%d", time.localtime(game.played)),
                ", ".join(note for note, holds in notes.items() if holds),
            )[widest]
            style = Style(reverse=True) if index == self._chosen else PLAIN
            canvas.put(area.top + 1 + index - first, area.left, text.ljust(area.width), style)

    def _open(self, summary: GameSummary, *, review: bool) -> Screen:
        session = self._session
        try:
            game = session.load(summary.id or None)
        except (InputError, StoreError) as error:
            self._message = str(error)
            return self
        if not game.moves:
            self._message = "That game has no moves."
            return self
        title = f"Game {summary.id}" if summary.id else "This game"
        replay = ReplayScreen(session, game, title, self._play_from, self)
        return replay.review() if review else replay


def _columns(game: str, score: str, tile: str, moves: str, day: str, notes: str) -> list[str]:
    """A row of the list of games in each width, widest first."""
    short = f"{game:>5} {score:>10} {tile:>7}"
    middle = f"{short} {moves:>8}"
    return [f"{middle}   {day:<10}   {notes:<25}", f"{middle}   {day:<10}", middle, short]
