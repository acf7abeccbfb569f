"""From a log's boards to a game: the moves between them, checked against those that it names."""

from __future__ import annotations

import re
from collections import Counter
from itertools import accumulate, permutations, product
from typing import NamedTuple

from ...core.direction import Direction
from ...core.game import Game
from ...core.record import BREAK, steps_between
from ...core.recorded import board_of, direction_of, recorded, step_of, why_no_step
from ...errors import InputError
from ..errors import GameFileError
from .containers import Key, Step
from .places import TILES, Place, numbers_in
from .refusals import shown

_WORDS = ("up", "right", "down", "left", *"urdl", "arrowup", "arrowright", "arrowdown", "arrowleft")
_KEYS = "wdsa\u2191\u2192\u2193\u2190"
_PLAYED = re.compile(r"(?i)move|action|dir")
_ADVISED = re.compile(r"(?i)best|hint|suggest|optimal|recommend|expert|legal|valid")
_SYMMETRIES = (0, 5, 1, 2, 3, 4, 6, 7)  # Of `Board.symmetries`: as written, transposed, the rest.


class Seen(NamedTuple):
    """A board's exponents, and the step that it is in."""

    board: bytes
    step: Step


Move = tuple[Seen, Seen]


class Labels(NamedTuple):
    """The field that names the moves."""

    key: Key
    late: int
    """1 if a move stands with the board that it leads to, and 0 if with the one it leaves."""
    directions: dict[str, int]
    symmetry: int
    binding: bool
    """Whether they are the directions' own names. Numbers only settle which of two was played."""


def total(board: bytes) -> int:
    """The sum of a board's tiles."""
    return sum(map(TILES.__getitem__, board))


def refusal(game: int, move: int, step: Step, cause: str) -> GameFileError:
    """The error for a log that goes wrong at `step`."""
    where = f"move {move}" if move else "its start"
    return GameFileError(f"game {game}, {where}{f' (line {step.line})' * bool(step.line)}: {cause}")


def link(moves: list[Move], slid: bool, wishes: bytes = b"") -> tuple[list[bytes], bytes]:
    """The positions, and a step or BREAK for each move. The last may lack its new tile."""
    boards = [moves[0][0].board, *(after.board for _, after in moves)]
    directions = bytearray(wishes.ljust(len(moves), b"\0"))
    for at in range(len(moves) if slid else 0):
        if found := _slide_to(boards[at], boards[at + 1], directions[at]):
            boards[at], directions[at] = found
    steps = steps_between(b"".join(boards), bytes(directions))
    ends_on_a_slide = steps[-1] == BREAK and total(boards[-2]) == total(boards[-1])
    if ends_on_a_slide and (found := _slide_to(boards[-2], boards[-1], directions[-1])):
        steps = steps[:-1] + bytes([step_of(found[1], 0, four=False)])
    return boards, steps


def _slide_to(before: bytes, slid: bytes, wish: int) -> tuple[bytes, int] | None:
    """`before`, with the first new tile that fits if it lacks one, and its slide to `slid`."""
    lacking = total(slid) - total(before)
    if lacking not in (0, 2, 4) or total(slid) >= 2**18:
        return None
    start, target = board_of(before), board_of(slid)
    boards = [board for board, _ in start.spawns()[lacking // 4 :: 2]] if lacking else [start]
    for turn, board in product(range(wish, wish + 4), boards):
        if board.slide(turn % 4)[0] == target != board:
            return board.exponents, turn % 4
    return None


def _label(move: Move, key: Key, late: int) -> str:
    return str(move[late].step.fields.get(key)).strip().lower().removeprefix("direction.")


def find_labels(games: list[list[Move]], place: Place, slid: bool) -> Labels:
    """The field that best agrees with the moves, with the boards turned to suit it if need be."""
    moves = [move for game in games for move in game]
    tries = [b"".join(link(g, slid, bytes([d]) * len(g))[1] for g in games) for d in range(4)]
    fitting = [frozenset(map(direction_of, steps)) for steps in zip(*tries, strict=True)]
    keys = dict.fromkeys(key for move in moves for seen in move for key in seen.step.fields)
    found = [((False, False, 0), Labels("", 0, {}, 0, False))]
    for key, late in product([key for key in keys if key not in place.keys], (0, 1)):
        pairs = Counter(zip((_label(move, key, late) for move in moves), fitting, strict=True))
        used = sorted({label for label, _ in pairs})
        options = []
        for names in (_WORDS, _KEYS):
            directions = {name: at % 4 for at, name in enumerate(names)}
            known = len(directions.keys() & used)
            named = known >= (1 if _PLAYED.search(str(key)) else 3)
            binding = named and not _ADVISED.search(str(key))
            turns = _SYMMETRIES if binding and not place.is_oriented else (0,)
            options += [Labels(key, late, directions, turn, binding) for turn in turns if known]
        for order in permutations(range(4), len(used)):
            options.append(Labels(key, late, dict(zip(used, order, strict=True)), 0, False))
        for option in options:
            votes: Counter[bool] = Counter()
            for (label, fits), n in pairs.items():
                if label in option.directions and direction_of(BREAK) not in fits:
                    votes[option.directions[label] in {_turned(d, option) for d in fits}] += n
            if not votes[False] or (option.binding and not option.symmetry):
                is_named = option.directions.keys() != set(used)
                found.append(((option.binding, is_named, votes[True]), option))
    return max(found, key=lambda each: (each[0], not each[1].symmetry))[1]


def _turned(direction: int, labels: Labels) -> int:
    return (direction + labels.symmetry) * (-1 if labels.symmetry >= 4 else 1) % 4


def play(number: int, moves: list[Move], labels: Labels, place: Place, slid: bool) -> Game:
    """Game `number` of a log. Raises GameFileError at the first move that breaks a rule."""
    written = [_label(move, labels.key, labels.late) for move in moves]
    named = list(map(labels.directions.get, written))
    at = 0
    try:
        if labels.symmetry:
            order = board_of(range(16)).symmetries()[labels.symmetry].exponents
            moves = [(_in_order(before, order), _in_order(after, order)) for before, after in moves]
        boards, steps = link(moves, slid, bytes(direction or 0 for direction in named))
        for at, step in enumerate(steps):
            if step == BREAK:
                raise InputError(why_no_step(board_of(boards[at]), board_of(boards[at + 1])))
            if labels.binding and named[at] not in (None, step >> 5):
                made = Direction(direction_of(step)).name.lower()
                raise InputError(f"it is called {shown(written[at])}, but the boards show {made}")
    except InputError as error:
        raise refusal(number, at + 1, moves[at][1].step, str(error)) from None
    whole = total(boards[-2]) != total(boards[-1])
    score = _first_score(moves[:30], boards, steps, place)
    game = recorded(board_of(boards[0]), steps if whole else steps[:-1], score=score)
    if not whole:
        game.move(direction_of(steps[-1]))  # The seed deals the tile that the log leaves out.
    return game


def _in_order(seen: Seen, order: bytes) -> Seen:
    return Seen(bytes(map(seen.board.__getitem__, order)), seen.step)


def _first_score(moves: list[Move], boards: list[bytes], steps: bytes, place: Place) -> int:
    """The score on the first board, from a field that grows as the merges do, or else 0."""
    gains = (board_of(boards[at]).slide(direction_of(steps[at]))[1] for at in range(len(moves)))
    made = [0, *accumulate(gains)]
    apart = [at for at, (before, after) in enumerate(moves) if before.step is not after.step]
    timings = (  # A step has the score on its board, or after the next move, or before the last.
        [(moves[at][side].step, made[at + side]) for at in apart for side in (0, 1)],
        [(before.step, made[at + 1]) for at, (before, _) in enumerate(moves)],
        [(after.step, made[at]) for at, (_, after) in enumerate(moves)],
    )
    keys = [key for key in moves[-1][0].step.fields if key not in place.keys]
    for key, timing in product(sorted(keys, key=lambda key: key != "score"), timings):
        starts: set[float] | None = None
        gained = set()
        for step, points in timing:
            if step.fields.get(key) not in (None, "") and starts != set():
                options = {score - points for score in numbers_in(step.fields[key])}
                starts = options if starts is None else starts & options
                gained.add(points)
        if starts and 0 <= max(starts) < 2**53 and (len(gained) > 1 or key == "score"):
            return int(max(starts))
    return 0
