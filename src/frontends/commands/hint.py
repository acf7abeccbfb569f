"""`slide2048 hint`."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator

from ...coach.hint import Hint
from ...core.board import Board
from ...core.errors import BoardError, InputError
from ...core.text import read_boards
from ...save.errors import StoreError
from ...solver import Solver
from .. import hint_text
from ..files import open_input
from ..lines import TOO_LONG, read_lines
from ..messages import warn
from ..store import open_store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("board", nargs="*", metavar="BOARD", help="like '2 2 0 0/0 0 0 0/...' (default: the saved)")
    add("--file", metavar="F", help="read any number of boards from a file, or from stdin with -")
    add("--depth", type=int, metavar="N", help="look this many moves ahead, repeatably")
    add("--time-ms", type=int, metavar="N", help="think this long about each board (default: 50)")
    add("--weights", metavar="FILE", help="use weights from `slide2048 train`")
    add("--json", action="store_true", help="print a line of JSON for each board")


def run(args: argparse.Namespace) -> int:
    """Print the best move for each board."""
    solver = Solver(args.depth, args.time_ms, weights=args.weights)
    for board in _boards(args):
        hint = Hint.of(solver, board)
        line = json.dumps(hint_text.fields(hint)) if args.json else hint_text.sentence(hint)
        print(line, flush=True)
    return 0


def _boards(args: argparse.Namespace) -> Iterator[Board]:
    if args.board:
        yield from _typed(args.board)
    if args.file is not None:
        yield from _in_file(args.file)
    elif not args.board:
        yield _saved()


def _typed(arguments: list[str]) -> list[Board]:
    """A board for each argument, or one for them all if it was typed without quotes."""
    if any(map(_is_board, arguments)):
        return [Board.parse(argument) for argument in arguments]
    return [Board.parse(("\n" if len(arguments) == 4 else " ").join(arguments))]


def _is_board(text: str) -> bool:
    try:
        Board.parse(text)
    except BoardError:
        return False
    return True


def _in_file(path: str) -> Iterator[Board]:
    found = False
    with open_input(path) as file:
        for number, rows in read_boards(_lines(file.fileno())):
            try:
                board = Board(rows)
            except BoardError as error:
                raise BoardError(f"line {number}: {error}") from None
            found = True
            yield board
    if not found:
        raise InputError(f"found no board in {'the input' if path == '-' else path}")


def _lines(descriptor: int) -> Iterator[str]:
    lines = read_lines(descriptor, sys.stdout.flush, refuse_binary=True)
    for number, line in enumerate(lines, 1):
        if line is None:
            raise InputError(f"line {number}: {TOO_LONG}")
        yield line


def _saved() -> Board:
    with open_store() as store:
        game_id = store.current()
        board = store.load(game_id).board
        if not board.over:
            try:
                store.mark_assisted(game_id)
            except StoreError as error:
                warn(f"the game was not marked as assisted: {error}")
    return board
