"""A game shared by the Android app "2048 Open Fun Game": a header, then an object for each ply."""

from __future__ import annotations

import json
import re
from functools import cache
from typing import Any

from ...core.direction import Direction
from ...core.game import Game
from ...core.recorded import board_of, recorded, step_of
from ..errors import GameFileError
from .jsontext import field, parse, whole
from .refusals import shown, wrong_size

NAME = "a game of the Android app 2048 Open Fun Game"

_TYPE = re.compile(r'"type"\s*+:\s*+"org\.andstatus\.game2048')
_PLIES_INSIDE = re.compile(r',\s*+"playersMoves"\s*+:\s*+\[')
_DIRECTIONS = {direction.name.lower(): int(direction) for direction in Direction}
_MAX_PLIES = 2**18  # Every move adds 2 or more to the tiles, which sum to less than this.
_MAX_HEADER = 2**20


def read(text: str) -> Game | None:
    """The game in `text`, or None if it has no header of the app's."""
    head = text[:_MAX_HEADER]
    if not _TYPE.search(head):
        return None
    if inside := _PLIES_INSIDE.search(head):  # In version 1 they may be the header's last field.
        head = head[: inside.start()] + "}"
    try:
        header, end = json.JSONDecoder(strict=False).raw_decode(head, head.index("{"))
    except (ValueError, RecursionError):
        raise GameFileError("its header is broken or cut short") from None
    final = header.get("finalBoard")
    pieces = final.get("pieces") if isinstance(final, dict) else None
    if isinstance(pieces, list) and len(pieces) != 16:
        side = round(len(pieces) ** 0.5)
        raise wrong_size(f"{side}x{side}" if side**2 == len(pieces) else f"{len(pieces)} cells")
    game = _play(*_plies(text, inside.end() if inside else end))
    if isinstance(pieces, list):
        claimed = [whole(piece, 'a piece of "finalBoard"') for piece in pieces]
        if claimed != list(game.board.exponents):
            raise GameFileError(
                f'its {game.moves} moves do not lead to its "finalBoard": it may be cut short'
            )
    return game


def _plies(text: str, start: int) -> tuple[list[dict[str, Any]], list[str]]:
    """The objects from `start` on, each with its list replaced by an index, and the lists' text.

    Nearly all of a file is the lists of where each tile slid. The rules tell us that, and parsing
    them would take several times as long as everything else.
    """
    parts = re.split(r"\[([^\]]*+)\]?", text[start:], maxsplit=_MAX_PLIES)
    lists = parts[1::2]
    parts[1::2] = map(str, range(len(lists)))
    flat = "".join(parts).rstrip().removesuffix("```")
    flat = re.sub(r"\][\s}]*+\Z", "", flat).strip(", \t\r\n")  # If they are in an array, it ends.
    flat = flat.replace('"moveEnum"', '"ply"')  # As version 1 calls it.
    if len(lists) == _MAX_PLIES or flat.count(",") + flat.count("{") > 8 * _MAX_PLIES:
        raise GameFileError("it has more moves than any game can")
    flat = "[" + re.sub(r"\}\s*+\{", "},{", flat) + "]"
    try:
        plies = json.loads(flat)
    except (ValueError, RecursionError) as error:
        slides = flat.count('"ply"', 0, getattr(error, "pos", 0))
        raise GameFileError(f"its JSON is broken or cut short near move {slides or 1}") from None
    if not plies:
        raise GameFileError("nothing follows its header: it may be cut short")
    if set(map(type, plies)) != {dict}:
        raise GameFileError("it must hold nothing but JSON objects")
    return plies, lists


def _play(plies: list[dict[str, Any]], lists: list[str]) -> Game:
    start, steps = bytearray(16), bytearray()
    times: list[int | None] = []
    slide = clock = None  # The move that waits for its new tile, and when the one before was made.
    tiles_in = cache(_tiles)
    try:
        for ply in plies:
            name, seconds = ply.get("ply", "place"), ply.get("seconds")
            seconds = seconds if type(seconds) is int else None
            if name != "place":
                if slide is not None:
                    raise GameFileError("no new tile follows the slide")
                if not isinstance(name, str) or (slide := _DIRECTIONS.get(name)) is None:
                    raise GameFileError(f"{shown(name)} is not a direction")
                times.append(None if seconds is None or clock is None else 1000 * (seconds - clock))
                clock = seconds
                continue
            index = ply.get("moves")
            if type(index) is not int or not 0 <= index < len(lists):
                raise GameFileError('a ply has neither a direction nor a list of "moves"')
            for cell, exponent in tiles_in(lists[index]):
                if slide is not None:
                    if exponent > 2:
                        raise GameFileError(f"the new tile is a {2**exponent}, not a 2 or a 4")
                    steps.append(step_of(slide, cell, four=exponent == 2))
                    slide = None
                elif steps:
                    raise GameFileError("a new tile comes with no slide before it")
                elif start[cell]:
                    raise GameFileError("two tiles are dealt to one cell")
                else:
                    start[cell], clock = exponent, seconds
        if slide is not None:
            raise GameFileError("no new tile follows the slide: the file may be cut short")
    except GameFileError as error:
        raise GameFileError(f"at move {len(steps) + 1}, {error}") from None
    return recorded(board_of(start), bytes(steps), times)


def _tiles(moves: str) -> list[tuple[int, int]]:
    """The cell and the exponent of each tile that a list places."""
    tiles = []
    for move in parse(f"[{moves}]".replace('"moveName"', '"move"')):  # As version 1 calls it.
        if field(move, "move") != "place":
            raise GameFileError(f"{shown(move['move'])} stands where a new tile should")
        first = field(move, "first")
        exponent = whole(field(first, "piece"), '"piece"')
        x, y = (whole(field(field(first, "square"), axis), f'"{axis}"') for axis in "xy")
        if not 1 <= exponent <= 17:
            raise GameFileError(f'"piece" is {exponent}, which is no tile')
        if x > 3 or y > 3:
            raise GameFileError(f"a tile is off the 4x4 board, in row {y + 1}, column {x + 1}")
        tiles.append((4 * y + x, exponent))
    return tiles
