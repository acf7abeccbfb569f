"""Games in a log of any shape: of all that could be its boards, the rules say which are.

The first steps settle where the boards are. Then each game is read that way.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice, pairwise
from typing import NamedTuple

from ...core.game import Game
from ...core.record import BREAK
from ..errors import GameFileError
from .containers import LIST, Key, Step, from_grids, from_json, from_table
from .moves import Move, Seen, find_labels, link, play, refusal, total
from .places import EXPONENTS, TILES, Place, Scale, places_in

_SAMPLE = 200  # Steps. In all but JSON, they lie within the head.
_HEAD = 2**19
_MAX_STEPS = 2**18  # In one game. The longest possible has half as many moves.
_SURELY_JSON = re.compile(r'[\s\[]*+\{\s*+"|\s*+\[\s*+\[\s*+[\[\]]|\s*+\[[ \t]*+[\r\n]')
_GAME = re.compile(r"(?i)#?(game|episode|run|match)[ _]?(id|no|num|number|index|idx)?")


class Reading(NamedTuple):
    """One way to find boards in a log."""

    place: Place
    others: list[Place]
    """A board in one of these may come before a game's first, or after its last."""
    game_keys: list[Key]
    slid: bool
    """Whether boards were logged after the slide, before the new tile."""


class Try(NamedTuple):
    """What came of taking a log for one kind of container."""

    legal: int
    reading: Reading | None
    sample: list[Step]
    steps: Iterator[Step]


def read(text: str) -> Iterator[Game]:
    """The games in `text`, or none if nothing in it looks like a run of boards."""
    tries = [_try_json(text)]
    head = text if len(text) <= _HEAD else text[: max(map(text[:_HEAD].rfind, "\r\n")) + 1]
    tables = [partial(from_table, separator=each) for each in "\t;|," if each in head]
    for containers in [*tables, partial(from_table, separator=None)], [from_grids]:
        if not any(each.legal for each in tries):
            tries += [_try(container(head), container(text)) for container in containers]
    _, reading, sample, steps = max(tries, key=lambda each: (each.legal, bool(each.reading)))
    if reading:
        labels = find_labels(list(_games(sample, reading)), reading.place, reading.slid)
        for number, moves in enumerate(_games(steps, reading, strict=True), 1):
            yield play(number, moves, labels, reading.place, reading.slid)


def _try_json(text: str) -> Try:
    steps = from_json(text if "[" in text or "{" in text else "")
    try:
        sample = list(islice(steps, _SAMPLE))
    except GameFileError:
        if _SURELY_JSON.match(text):
            raise
        sample = []
    return Try(*_best_reading(sample), sample, chain(sample, steps))


def _try(head: Iterator[Step], whole: Iterator[Step]) -> Try:
    sample: list[Step] = []
    with suppress(GameFileError):  # The head may end inside quotes. The whole will tell.
        sample.extend(islice(head, _SAMPLE))
    return Try(*_best_reading(sample), sample, whole)


def _best_reading(sample: list[Step]) -> tuple[int, Reading | None]:
    """The reading that makes the most legal moves, and how many. The plainest wins a tie."""
    keys = {key for step in sample for key in step.fields}
    game_keys = [key for key in keys if _GAME.fullmatch(str(key))]
    places = [place for each in (TILES, EXPONENTS) for place in places_in(sample, Scale(each))]
    rises = {place: _rises(place, sample) for place in places}
    likely = [place for place, n in rises.items() if n >= max(0, max(rises.values()) - 1)]
    tries = []
    for slid in (False, True):
        for place in likely[:64]:
            others = [other for other in places if place.is_beside(other)]
            reading = Reading(place, others, game_keys, slid)
            if steps := b"".join(link(moves, slid)[1] for moves in _games(sample, reading)):
                tries.append((len(steps) - steps.count(BREAK), steps, reading))
        tries.sort(key=lambda each: -each[0])
        if tries and BREAK not in tries[0][1]:
            break
    if not tries:
        return 0, None
    (legal, steps, best), *rest = tries
    for count, other_steps, (rival, _, _, slid) in rest:
        alike = rival.scale is best.place.scale and rival.named == best.place.named
        if alike and slid == best.slid and count == legal > 0 and other_steps != steps:
            raise GameFileError(
                f"its boards could be at {best.place} or at {rival}: "
                "keep one board in each row, and name its columns c0 to c15"
            )
    return legal, best


def _rises(place: Place, sample: list[Step]) -> int:
    """How often the tiles' sum grows as a move makes it grow. -1 with under two boards."""
    boards = list(filter(None, (place.board(step.fields) for step in sample)))
    rises = sum(after - before in (2, 4) for before, after in pairwise(map(total, boards)))
    return rises if len(boards) > 1 else -1


def _games(steps: Iterable[Step], reading: Reading, strict: bool = False) -> Iterator[list[Move]]:
    """The moves of each game that has any. If `strict`, a spoilt board is an error."""
    boards: list[Seen] = []
    above: list[Step] = []  # The nearest steps without a board, above the game and below it.
    below: list[Step] = []
    number = 1
    for step in steps:
        board = reading.place.board(step.fields)
        if board is None:
            if strict and (fault := reading.place.fault(step.fields)):
                raise refusal(number, len({seen.board for seen in boards}), step, fault)
            below = [*below[-3:], step]
            continue
        seen = Seen(board, step)
        if not boards or _starts_afresh(boards, seen, reading):
            if moves := _moves(boards, above, below, reading):
                yield moves
                number += 1
            boards, above = [], below
        elif len(boards) > 2 and board == boards[-1].board == boards[-2].board:
            boards.pop()  # Of the steps that change nothing, only the first and last matter.
        elif len(boards) >= _MAX_STEPS:
            raise GameFileError(f"game {number} has more steps than the limit of {_MAX_STEPS:,}")
        boards.append(seen)
        below = []
    if moves := _moves(boards, above, below, reading):
        yield moves


def _starts_afresh(boards: list[Seen], new: Seen, reading: Reading) -> bool:
    """Whether the tiles fall back to those of a deal, or the log itself begins another game."""
    last = boards[-1]
    if max(new.board) <= 3 and len(boards) > 1 and total(new.board) < min(14, total(last.board)):
        return True
    for key in reading.game_keys:
        if last.step.fields.get(key) != new.step.fields.get(key):
            return last.board != new.board and not _follows(last, new, reading)
    return False


def _follows(before: Seen, after: Seen, reading: Reading) -> bool:
    return before.board != after.board and BREAK not in link([(before, after)], reading.slid)[1]


def _moves(
    boards: list[Seen], above: list[Step], below: list[Step], reading: Reading
) -> list[Move]:
    """The moves between `boards`, and from a board beside the first or to one beside the last."""
    if not boards:
        return []
    start = _beyond(boards[:2], above, reading, first=True)
    end = _beyond(boards[:-3:-1], below, reading, first=False)
    return [move for move in pairwise([*start, *boards, *end]) if move[0].board != move[1].board]


def _beyond(edge: list[Seen], loose: list[Step], reading: Reading, *, first: bool) -> list[Seen]:
    """The board, if any, before a game's `first` or after its last. `edge` runs inwards."""
    outer, inner = edge[0], _beside(edge[-1].step, reading)
    game = outer.step.fields.get(LIST)
    fitting, claimed = [], []
    for step in (outer.step, *loose):
        for keys, (seen, has_name) in _beside(step, reading).items():
            before, after = (seen, outer) if first else (outer, seen)
            if has_name and _follows(before, after, reading):  # Any 16 columns might, by chance.
                fitting.append(seen)
            # A field that has held the next board, or is named for the end, must obey the rules.
            held = step is outer.step and keys in inner and inner[keys][0].board == outer.board
            named = re.match("initial|start" if first else "final", str(keys[0]))
            is_own = step is not outer.step and step.fields.get(LIST) == game
            if held or (named and is_own):
                claimed.append(seen)
    # One that has its new tile says more than a slide does.
    return sorted(fitting, key=lambda seen: -total(seen.board))[:1] or claimed[:1]


def _beside(step: Step, reading: Reading) -> dict[tuple[Key, ...], tuple[Seen, bool]]:
    """The other boards in a step. Some fields, like a final board, lie beyond the sample."""
    lists = (key for key, value in step.fields.items() if isinstance(value, list))
    places = [*reading.others, *(Place((key,), reading.place.scale) for key in lists)]
    boards = ((at, at.board(step.fields)) for at in places)
    return {at.keys: (Seen(board, step), at.named) for at, board in boards if board}
