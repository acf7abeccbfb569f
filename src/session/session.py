"""One run of the game: the game in hand, its win banner, its hints and its saving."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..core.game import Game
from ..core.record import note_time
from ..errors import InputError
from ..save.clock import MoveClock
from ..save.entry import Entry, Origin
from ..save.notices import Notice
from ..save.store.autosave import Autosave

if TYPE_CHECKING:
    from collections.abc import Callable
    from contextlib import AbstractContextManager

    from ..coach.coach import Hint
    from ..coach.level import Level
    from ..core.direction import Direction
    from ..save.store.reviews import Reviews
    from ..save.store.stats import History, Stats
    from ..solver import Solver
    from .coaching import Coaching


class Session:
    """What every frontend drives. Outside a `batch`, a change is stored as it is made.

    Trouble with the store never stops play: it shows in `not_saving` and `take_notices`.
    Only `solver` may be called from another thread.
    """

    def __init__(
        self,
        game: Game | None = None,
        *,
        save: bool = True,
        look: bool = False,
        weights: str | None = None,
    ) -> None:
        """Start on `game`, or else on the saved game, or else on a new one.

        With `save` off, the store is neither read nor written. With `look` on, the game in hand is
        a stand-in, and nothing is written until `play_from`, `new_game` or `resume`. A store from a
        newer release raises StoreError, and a bad `weights` file InputError, before anything is
        stored.
        """
        self._weights, self._competes = weights, True
        self._level: Level | None = None
        self._solvers: dict[int | None, Solver] = {}
        if weights is not None:
            self.solver(None)
        self._autosave = Autosave(enabled=save, look=look)
        self.clock = MoveClock()
        """Times the next move. A frontend runs it while a person is looking at the board."""
        saved = self._autosave.resume() if game is None and not look else None
        self.resumed = saved is not None
        """Whether the session began on a game from the store."""
        self._entry = saved or Entry.begin(Game() if game is None else game)
        self._left: Entry | None = None
        if saved is None and not look:
            self._autosave.keep(self._entry)

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    def close(self) -> None:
        """Store whatever is still waiting, and let go of the store. Safe to call twice."""
        self._autosave.close(self._entry)

    # The game

    @property
    def game(self) -> Game:
        """The game in hand. Read it freely, but change it only through the session."""
        return self._entry.game

    @property
    def game_id(self) -> int | None:
        """The game's id in the store, or None if it is not there."""
        if self._entry.id is None:
            self.flush()  # A game begun in a batch gets its id as it is stored.
        return self._entry.id

    @property
    def something_to_lose(self) -> bool:
        """Whether a new game would interrupt one under way, so the player should be asked."""
        game = self.game
        return not game.over and (game.moves > 0 or game.score > 0)

    def move(self, direction: Direction) -> bool:
        """Play a move and say whether it was legal. At the win banner, it means keep going."""
        entry = self._entry
        at_banner = self.at_banner
        if not entry.game.move(direction):
            return False
        self._left = None
        if (milliseconds := self.clock.take()) is not None:
            note_time(entry.game, milliseconds)
        if at_banner:
            entry.keep_going = True
        self._autosave.keep(entry)
        return True

    def undo(self) -> bool:
        """Take back a move, which makes the game assisted. False if there is none."""
        self.check_assistance()
        if not self.game.undo():
            return False
        self.clock.reset()
        self._entry.assisted = True
        self._autosave.keep(self._entry)
        return True

    def redo(self) -> bool:
        """Play an undone move again. False if there is none."""
        if not self.game.redo():
            return False
        self.clock.reset()
        self._autosave.keep(self._entry)
        return True

    def new_game(self) -> None:
        """Start a new game. The old one stays in the store."""
        left = self._left or self._entry
        self._switch(Entry.begin(Game()))
        self._left = left

    @property
    def just_restarted(self) -> bool:
        """Whether `new_game` dealt the game in hand, and no move has been played in it."""
        return self._left is not None

    def undo_restart(self) -> None:
        """Go back to the game that was left, if `just_restarted`. That is no assistance."""
        if self._left:
            self._switch(self._left)

    def play_from(self, game: Game) -> None:
        """Start an assisted game from the position `game` is at, leaving its source whole.

        Its tiles are fresh, or it would show those that are coming in the source.
        """
        entry = Entry.begin(game.copy(seed=Game().seed))
        entry.assisted, entry.origin = True, Origin.CUSTOM
        self._switch(entry)

    def resume(self, game_id: int) -> None:
        """Take up a stored game. Raises InputError or StoreError, as `load` does."""
        if game_id != self.game_id:
            self._entry, self._left = self._autosave.switch(game_id), None
            self.clock.reset()

    def delete(self, game_id: int) -> None:
        """Remove a stored game for good, and start a new one if it was the one in hand.

        Raises InputError if there is no such game, and StoreError if it cannot be removed.
        """
        self._autosave.delete(game_id)
        self._left = None
        if game_id == self.game_id:
            self._switch(Entry.begin(Game()))

    def _switch(self, entry: Entry) -> None:
        self.clock.reset()
        self._entry, self._left = entry, None
        self._autosave.keep(entry)

    # The win banner

    @property
    def at_banner(self) -> bool:
        """Whether the game is won and the player has yet to choose to keep going."""
        return not self._entry.keep_going and self._entry.game.won

    def keep_going(self) -> bool:
        """Answer the win banner, for good. False if it was not showing."""
        if not self.at_banner:
            return False
        self._entry.keep_going = True
        self._autosave.keep(self._entry)
        return True

    # Scores

    @property
    def assisted(self) -> bool:
        """Whether this game counts towards `best_assisted` instead of `best`."""
        return self._entry.assisted

    @property
    def best(self) -> int:
        """The best score ever reached without assistance."""
        return self._autosave.best("best")

    @property
    def best_assisted(self) -> int:
        """The best score ever reached in an assisted game."""
        return self._autosave.best("best_assisted")

    @property
    def set_record(self) -> bool:
        """Whether this game's score beats every other of its kind, assisted or not."""
        return self._competes and self._autosave.is_record(self._entry)

    # The coach and the solver

    def coaching(self, level: Level | None = None) -> Coaching:
        """The coach, at `level` or else the player's own. It changes no game."""
        from .coaching import Coaching  # Most sessions never need it.

        solver = None if self._weights is None else self.solver(None)
        return Coaching(self.reviews(), level or self._level, solver)

    def check_assistance(self) -> None:
        """Raise InputError if the player's settings rule out undo, hints and autoplay."""
        if self.setting("assist", "") == "off":
            raise InputError("assistance is off; `slide2048 config assist on` allows it")

    def mark_assisted(self) -> None:
        """Record that the player has seen a hint or let the solver play."""
        if not self._entry.assisted:
            self._entry.assisted = True
            self._autosave.keep(self._entry)

    def mark_autoplay(self) -> None:
        """Record that the solver is about to move: the game is assisted, and the move untimed."""
        entry = self._entry
        self.clock.reset()
        if entry.origin.is_players:
            entry.assisted, entry.origin = True, Origin.AUTOPLAY
            self._autosave.keep(entry)

    def hint(self, think: Callable[[Game], Hint] | None = None) -> Hint:
        """Think about the game in hand, and mark it assisted unless it is over."""
        self.check_assistance()
        hint = (think or self.coaching().hint)(self.game)
        if hint.best is not None:
            self.mark_assisted()
        return hint

    def aside(self, game: Game, level: Level) -> Session:
        """A session on `game` with this one's solver. It has no store, and sets no record."""
        other = Session(game, save=False)
        other._weights, other._solvers, other._level = self._weights, self._solvers, level
        other._competes = False
        return other

    def solver(self, depth: int | None) -> Solver:
        """The solver for `depth`, with this session's weights. Safe on any thread."""
        if depth not in self._solvers:
            from ..solver import Solver  # Most sessions never need it.

            self._solvers[depth] = Solver(depth, weights=self._weights)
        return self._solvers[depth]

    # The store

    def batch(self) -> AbstractContextManager[None]:
        """A block whose changes are stored together, as it ends or calls `flush`.

        A commit waits for the disk, so keys or lines that arrive together should share one. Show
        none of their results until then.
        """
        return self._autosave.batch()

    def flush(self) -> None:
        """Store the changes that a `batch` has made so far."""
        self._autosave.flush()

    @property
    def saves(self) -> bool:
        """Whether this session was asked to save at all."""
        return self._autosave.enabled

    @property
    def not_saving(self) -> str | None:
        """Why saving is failing, in a few words, for as long as it is. Otherwise None."""
        return self._autosave.trouble

    @property
    def unsaved(self) -> bool:
        """Whether some play has yet to reach the store. After `close`, it never will."""
        return self._autosave.behind

    def take_notices(self) -> list[Notice]:
        """What the player has yet to be told: a fork, damage, saving lost or regained."""
        return self._autosave.take_notices()

    def setting(self, name: str, default: str) -> str:
        """What the player has chosen for `language`, `keys`, `assist` or the like."""
        return self._autosave.setting(name, default)

    def remember(self, name: str, value: str) -> None:
        """Change a setting, for later sessions too."""
        self._autosave.remember(name, value)

    def stats(self) -> Stats:
        """Every stored game and the totals; only this game if the store cannot be read."""
        return self.history().stats

    def history(self) -> History:
        """`stats`, with where each game came from and how it was reviewed."""
        return self._autosave.history(self._entry)

    def reviews(self) -> Reviews | None:
        """The coach's summaries and drills, or None if saving is off."""
        return self._autosave.reviews()

    def load(self, game_id: int | None = None) -> Game:
        """A copy of a stored game, or of the one in hand, to replay or review.

        Raises InputError if there is no such game, and StoreError if it cannot be read.
        """
        if game_id is None or game_id == self.game_id:
            return self.game.copy()
        return self._autosave.load(game_id)
