"""The stats in words and bars, for the `stats` command and plain mode."""

import time
from collections.abc import Iterator, Sequence

from ...coach.level import stored_level
from ...save.entry import Origin
from ...save.store.stats import GameSummary, Group, History, Progress, Tally
from ..i18n import N_, _, listed, ngettext
from ..i18n.text_width import pad, table, width, wrap
from .notices import damaged_games

RECENT = 10
GROUPS = {
    Group.UNASSISTED: N_("Your own"),
    Group.ASSISTED: N_("Assisted"),
    Group.AUTOPLAY: N_("Autoplay"),
    Group.IMPORT: N_("Imported"),
    Group.CUSTOM: N_("Custom board"),
}
"""Each group's name, through `_`."""

_MARKS = {
    Group.AUTOPLAY: N_("autoplay"),
    Group.IMPORT: N_("imported"),
    Group.CUSTOM: N_("custom board"),
}
_HABITS = {
    "left_corner": N_("Leaving the corner"),
    "greedy_merge": N_("Greedy merges"),
    "walled_in": N_("Walling in small tiles"),
    "crowded_board": N_("Slips on a crowded board"),
    "hurry": N_("Hurrying"),
}
_WIDTH = 80
_BAR = 40
_SPANS = 10


def habit_name(name: str) -> str:
    """A stored habit in a few words. One from another release keeps its own name."""
    return _(_HABITS[name]) if name in _HABITS else name


def level(history: History) -> int | None:
    """The level that the coach takes the player to have, once enough games are finished."""
    games = reversed(history.stats.recent(len(history.stats.games)))
    own = [game for game in games if game.over and history.group(game) is Group.UNASSISTED]
    found = stored_level([game.score for game in own])
    return found.score if found else None


def report(history: History, *, recent: int = RECENT, bars: bool = True) -> str:
    """The totals, the player's progress and the `recent` games. A screen reader wants no `bars`."""
    length = _BAR if bars else 0
    groups = history.groups()
    parts = (
        _totals(history),
        _groups(groups),
        _top_tiles(history.stats.top_tiles, length),
        _ladder(groups[Group.UNASSISTED], length),
        _accuracy(history.progress(), length),
        _habits(history.progress()),
        _games(history, recent),
        [damaged_games(history.stats.damaged)],
    )
    return "\n\n".join(text for part in parts if (text := "\n".join(part)))


def _totals(history: History) -> Iterator[str]:
    stats = history.stats
    totals = {
        _("Best score"): stats.best,
        "  " + _("assisted"): stats.best_assisted,
        _("Games"): len(stats.games),
        _("Wins"): stats.wins,
        _("Moves"): stats.moves,
    }
    if score := level(history):
        totals[_("Your level")] = score
    return _table([*totals.items()], "<<")


def _groups(groups: dict[Group, Tally]) -> Iterator[str]:
    rows = [
        (_(GROUPS[group]), t.games, t.wins, t.best, t.mean, _percent(t.accuracy))
        for group, t in groups.items()
        if t.games
    ]
    if rows:
        heading = _("Kind of game"), _("games"), _("wins"), _("highest"), _("mean"), _("accuracy")
        yield from _table([heading, *rows], "<>>>>>")


def _top_tiles(tiles: dict[int, int], length: int) -> Iterator[str]:
    if tiles:
        yield _("Top tiles")
        for tile, games in tiles.items():
            yield f"{tile:>8}  {_bar(games / max(tiles.values()), length)} {games}"


def _ladder(own: Tally, length: int) -> Iterator[str]:
    if own.games:
        yield _("How often your own unassisted games reach each tile")
        for tile, games in own.reached.items():
            share, count = games / own.games, f"{games}/{own.games}"
            yield f"{tile:>8}  {share:>4.0%}  {_bar(share, length):<{length}}  {count}"


def _accuracy(progress: Progress, length: int) -> Iterator[str]:
    if count := len(progress.reviews):
        yield ngettext(
            "Accuracy in your {n} reviewed game: {percent}",
            "Accuracy in your {n} reviewed games: {percent}",
            count,
        ).format(n=count, percent=_percent(progress.accuracy))
        rows = [
            (_span(span), _percent(span.accuracy), _bar((span.accuracy or 0) / 100, length))
            for span in progress.spans(_SPANS)
        ]
        yield from (f"  {line}" for line in _table(rows, "<><"))


def _span(span: Progress) -> str:
    first, last = span.reviews[0].game_id, span.reviews[-1].game_id
    text = _("Game {id}") if first == last else _("Games {id} to {last}")
    return text.format(id=first, last=last)


def _habits(progress: Progress) -> Iterator[str]:
    if habits := progress.habits:
        rows = [(f"  {habit_name(name)}", *count) for name, count in habits.items()]
        yield from _table([(_("Habits in those games"), _("games"), _("moves")), *rows], "<>>")


def _games(history: History, count: int) -> Iterator[str]:
    if games := history.stats.recent(count):
        yield _("Recent games (`slide2048 resume ID` goes back to one)")
        heading = _("id"), _("score"), _("top"), _("moves"), _("last played")
        top, *lines = _table([heading, *map(_game, games)], ">>>><")
        yield f"  {top}"
        margin = max(map(width, [top, *lines])) + 4
        for line, game in zip(lines, games, strict=True):
            for index, marks in enumerate(wrap(_marks(history, game), _WIDTH - margin) or [""]):
                yield (pad("" if index else f"  {line}", margin) + marks).rstrip()


def _game(game: GameSummary) -> tuple[object, ...]:
    played = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played))
    return game.id or "-", game.score, game.max_tile, game.moves, played


def _marks(history: History, game: GameSummary) -> str:
    marks = [
        (_("current"), game.id == history.stats.current),
        (_("won"), game.won),
        (_("over"), game.over),
        (_(_MARKS.get(history.group(game), N_("assisted"))), game.assisted),
        (_("imported"), history.origins[game.id] is Origin.MINE),
    ]
    return listed([mark for mark, holds in marks if holds])


def _percent(accuracy: float | None) -> str:
    return "-" if accuracy is None else f"{accuracy:.1f}%"


def _bar(share: float, length: int) -> str:
    """Anything above nothing shows."""
    return "#" * min(length, max(share > 0, round(share * length)))


def _table(rows: Sequence[Sequence[object]], sides: str) -> Iterator[str]:
    return ("  ".join(cells).rstrip() for cells in table(rows, sides))
