"""The plain frontend for programs: a line of JSON at the start, and one for each line of input."""

from functools import cached_property

from ...core.direction import Direction
from ...errors import InputError
from .. import actions
from ..actions import Action, Effects
from ..wording import directions, hint
from .commands import NotACommand
from .dialogue import Dialogue
from .words import commands

_MOVING = actions.MOVE, actions.UNDO, actions.REDO
_ANSWERING = actions.HINT, actions.HELP  # Each adds a key of its own name.


class JsonDialogue(Dialogue):
    """There is no review and no stats: a program has `review --json` and `stats --json`."""

    for_people = False

    def begin(self) -> None:
        """Give the state of the game."""
        self.replies.add(self._state(moved=False))

    @cached_property
    def effects(self) -> Effects:
        """An action with no effect is answered too."""
        session = self.session
        return {
            actions.MOVE: lambda *moves: sum(map(session.move, moves)),
            actions.UNDO: session.undo,
            actions.REDO: session.redo,
            actions.HINT: lambda: hint.fields(
                session.hint(), session.solver(None).analyze(session.game.board)
            ),
            actions.NEW_GAME: session.new_game,
            actions.CONTINUE: session.keep_going,
            actions.HELP: self.choices,
            **dict.fromkeys([actions.BOARD, actions.NEXT, actions.QUIT]),
        }

    def choices(self) -> str:
        """Every command."""
        return commands(self.effects)

    def act(self, line: str | None, action: Action, moves: tuple[Direction, ...]) -> None:
        """Answer with the state that follows."""
        if action not in self.effects:
            raise NotACommand(line or "")
        result = effect(*moves) if (effect := self.effects[action]) else None
        state = self._state(moved=action in _MOVING and bool(result))
        self.replies.add(state | {action.word: result} if action in _ANSWERING else state)
        self.done = action is actions.QUIT

    def refuse(self, error: InputError) -> None:
        """Answer with the error alone."""
        self.replies.add({"error": str(error)})

    def _state(self, *, moved: bool) -> dict[str, object]:
        game = self.session.game
        board = game.board
        return {
            "board": board.rows,
            "score": game.score,
            "moves": game.moves,
            "moved": moved,
            "legal": [directions.IN_JSON[move] for move in board.legal_moves],
            "won": game.won,
            "over": game.over,
            "seed": str(game.seed),
        }
