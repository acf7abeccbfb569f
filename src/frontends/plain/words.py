"""A game put into words."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.direction import Direction
from ...core.trace import Trace
from ...session import Hint, Session

NAMES = tuple(direction.name.lower() for direction in Direction)

_PLACES = tuple(f"row {cell // 4 + 1}, column {cell % 4 + 1}" for cell in range(16))


def move(trace: Trace) -> str:
    """What a move did: what merged, and where the new tile is."""
    cell, value = trace.spawn
    text = f"Moved {NAMES[trace.direction]}"
    text += f" for {trace.points} points.\n" if trace.points else ". "
    for at, tile in trace.merges:
        text += f"Merged two {tile // 2}s into {tile} at {_PLACES[at]}.\n"
    return f"{text}New {value} at {_PLACES[cell]}."


def rows(tiles: Sequence[Sequence[int]]) -> str:
    """The board row by row, for a screen reader. `Board.parse` reads it back."""
    return "\n".join(
        f"Row {number}: {', '.join([str(tile or 'empty') for tile in row])}"
        for number, row in enumerate(tiles, 1)
    )


def status(session: Session) -> str:
    """The score, the best score of the game's kind, and the moves."""
    game = session.game
    best = f"assisted {session.best_assisted}" if session.assisted else session.best
    warning = " Not saving." if session.not_saving else ""
    return f"Score {game.score}, best {best}, moves {game.moves}.{warning}"


def outcome(session: Session) -> str:
    """The win banner and the end of the game, each with its newline, if either is here."""
    game = session.game
    text = ""
    if session.at_banner:
        choice = "" if game.over else " Type continue to keep going, or new."
        text = f"You win! You made 2048.{choice}\n"
    if game.over:
        record = " A new record!" if session.set_record else ""
        text += (
            f"Game over, with {game.score} points and a top tile of {game.board.max_tile}."
            f"{record}\nType new, undo or quit.\n"
        )
    return text


def hint(advice: Hint) -> str:
    """The best move, and how the others compare."""
    if advice.best is None:
        return "No move: the game is over."
    values = ", ".join(f"{NAMES[move]} {value:.0f}" for move, value in advice.values.items())
    return f"Best move: {NAMES[advice.best]}. Values: {values}."
