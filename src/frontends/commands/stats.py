"""`slide2048 stats`."""

from __future__ import annotations

import argparse
import json
import time
from collections.abc import Iterator

from ...save.store.stats import GameSummary, Stats
from ..store import open_store

_RECENT = 10
_BAR = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("--all", action="store_true", help="list every game, not the last ten")
    parser.add_argument("--json", action="store_true", help="print JSON, with every game")


def run(args: argparse.Namespace) -> int:
    """Print the stats."""
    with open_store() as store:
        stats = store.stats()
    if args.json:
        print(json.dumps(_fields(stats)))
    else:
        print("\n".join(_report(stats, len(stats.games) if args.all else _RECENT)))
    return 0


def _fields(stats: Stats) -> dict[str, object]:
    return {
        "best": stats.best,
        "best_assisted": stats.best_assisted,
        "wins": stats.wins,
        "moves": stats.moves,
        "top_tiles": stats.top_tiles,
        "current": stats.current,
        "damaged": stats.damaged,
        "games": [game._asdict() for game in stats.games],
    }


def _report(stats: Stats, count: int) -> Iterator[str]:
    yield f"Best score  {stats.best}"
    yield f"  assisted  {stats.best_assisted}"
    yield f"Games       {len(stats.games)}"
    yield f"Wins        {stats.wins}"
    yield f"Moves       {stats.moves}"
    if tiles := stats.top_tiles:
        yield "\nTop tiles"
        most = max(tiles.values())
        for tile, games in tiles.items():
            yield f"{tile:>8}  {'#' * max(1, round(_BAR * games / most))} {games}"
        yield "\nRecent games (`slide2048 resume ID` goes back to one)"
        yield f"{'id':>8}{'score':>10}{'top':>8}{'moves':>8}  last played"
        for game in stats.recent(count):
            yield _game_line(game, game.id == stats.current)
    if stats.damaged:
        yield f"\nDamaged games: {', '.join(map(str, stats.damaged))}"


def _game_line(game: GameSummary, current: bool) -> str:
    marks = {"current": current, "won": game.won, "over": game.over, "assisted": game.assisted}
    played = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played))
    notes = ", ".join(mark for mark, holds in marks.items() if holds)
    return (
        f"{game.id:>8}{game.score:>10}{game.max_tile:>8}{game.moves:>8}  {played}  {notes}".rstrip()
    )
