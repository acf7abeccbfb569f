"""`slide2048 hint`."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache

from ....coach.hint import Hint
from ....core.board import Board
from ....errors import BoardError, InputError
from ....notation import read_boards
from ....session import Session
from ....solver import Solver
from ....solver.analysis import checked_goal
from ...lines import TOO_LONG, read_lines
from ...messages import tell_notices
from ...wording import hint as hint_text
from .. import progress as waiting
from ..files import open_input
from ..store import open_store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("board", nargs="*", metavar="BOARD", help="like '2 2 0 0/0 0 0 0/...' (default: the saved)")
    add("--file", metavar="F", help="read any number of boards from a file, or from stdin with -")
    add("--goal", type=int, metavar="TILE", help="give the chances of this tile, not the next")
    add("--depth", type=int, metavar="N", help="look this many moves ahead, repeatably")
    add("--time-ms", type=int, metavar="N", help="think this long about each board (default: 50)")
    add("--weights", metavar="FILE", help="use weights from `slide2048 train`")
    add("--json", action="store_true", help="print a line of JSON for each board")
    parser.epilog = (
        "A chance is the solver's, not yours: how often it makes the goal after that move, looking "
        "two moves ahead. The goal is 2048 until that is made, and then twice the largest tile."
    )


def run(args: argparse.Namespace) -> int:
    """Print the best move for each board."""
    solver = Solver(args.depth, args.time_ms, weights=args.weights)
    goal = None if args.goal is None else checked_goal(args.goal)

    def think(board: Board) -> Hint:
        with waiting.thinking() as progress:
            return Hint.of(solver, board, goal, progress=progress)

    given = args.board or args.file is not None
    for hint in map(think, _boards(args)) if given else [_for_the_saved_game(think)]:
        line = json.dumps(hint_text.fields(hint)) if args.json else hint_text.sentence(hint)
        print(line, flush=True)
    return 0


def _boards(args: argparse.Namespace) -> Iterator[Board]:
    if args.board:
        yield from _typed(args.board)
    if args.file is not None:
        yield from _in_file(args.file)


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


def _for_the_saved_game(think: Callable[[Board], Hint]) -> Hint:
    # A session that held the game through a long search would fork it, if it were played on in
    # another window meanwhile. So the search comes first, and the session finds it done.
    think = lru_cache(think)
    with open_store() as store:
        board = store.load().board
    think(board)
    with Session() as session:
        hint = session.hint(think)
    tell_notices(session)
    return hint
