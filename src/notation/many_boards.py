"""Reading a stream of boards, so that none is skipped or takes a row from its neighbour."""

import re
from collections.abc import Iterable, Iterator

from ..errors import BoardError
from .cells import shown
from .line import Line
from .scanner import scan
from .stack import Found, Stack, board_at

_NUMBER = re.compile(r"\b\d")


def boards_in(lines: Iterable[str]) -> Iterator[Found]:
    """Each board with the number of its first line. An error names its line."""
    stack = Stack()
    like_rows: list[Line] = []  # The titles just read, while each has the shape of a row.
    one_to_a_line = False
    for line in scan(lines):
        if line.is_spacing or _is_spacer(line):
            yield from stack.add_spacing(line)
            continue
        like_rows = [*like_rows[-3:], line] if line.like_a_row else []
        if line.is_title:
            # Among boards of one line each, a stray line is a mistake rather than a title.
            if 0 < stack.height < 4 or (one_to_a_line and not line.text.endswith(":")):
                raise BoardError(f"line {line.number}: {line.not_a_row(stack.height + 1)}")
            yield from stack.close()
            _check_titles(like_rows)
            stack = Stack(line, doubtful=line.like_a_row and bool(_NUMBER.search(line.text)))
        elif len(line.rows) > 1:
            yield from stack.close()
            yield board_at(line.number, line.rows, stack.titles)
            stack, one_to_a_line = Stack(), True
        else:
            yield from stack.add_row(line)
            one_to_a_line &= line.is_empty_row
    yield from stack.close()


def _is_spacer(line: Line) -> bool:
    """Whether it is the empty row of a spreadsheet that has a board in each row."""
    return len(line.rows) == 4 and line.is_empty_row and len(set(line.text) - set('" ')) <= 1


def _check_titles(like_rows: list[Line]) -> None:
    if len(like_rows) == 4 and any(_NUMBER.search(line.text) for line in like_rows):
        first = like_rows[0]
        raise BoardError(
            f"line {first.number}: {shown(first.text)} and the lines below it may be a board, but "
            "do not read as one: write four tiles or gaps in each, or put # before a title"
        )
