"""The game in plain text: pleasant at a prompt, dependable in a pipe, and free of escape codes."""

from functools import cached_property

from ...core.direction import Direction
from ...core.trace import trace
from .. import actions
from ..actions import Effects
from ..i18n import N_, _, vocabulary
from ..wording import directions, hint, stats
from ..wording.board import picture
from . import words
from .dialogue import Dialogue

N_("assistance is off; `slide2048 config assist on` allows it")  # The session raises this.


class GameDialogue(Dialogue):
    """Plays the session's game."""

    def begin(self) -> None:
        """Say which game this is, and show it."""
        self.say(words.opening(self.session))
        self._show_game()

    @cached_property
    def effects(self) -> Effects:
        """The game's actions, in the order of the help."""
        return {
            actions.MOVE: self._move,
            actions.UNDO: self._undo,
            actions.REDO: self._redo,
            actions.HINT: lambda: self.say(hint.sentence(self.session.hint(), "\n")),
            actions.NEW_GAME: self._new_game,
            actions.CONTINUE: self._keep_going,
            actions.BOARD: self._show_game,
            actions.REVIEW: self._review,
            actions.STATS: self._stats,
        }

    def choices(self) -> str:
        """Every command."""
        self.session.clock.reset()  # Reading them is no thought about a move.
        return words.commands(self.effects, by_hand=self.at_prompt)

    def refusal(self, line: str) -> str:
        """Point to the help, which is too long to repeat."""
        text = _("{line} is not a command; `{help}` lists them")
        return text.format(line=repr(line), **vocabulary.shown())

    def _move(self, *run: Direction) -> None:
        session = self.session
        moved = False
        for direction in run:
            if session.move(direction) and (step := trace(session.game)):
                moved = True
                self.say(words.move(step))
                if len(run) > 1 and session.at_banner:
                    self._show_game()  # The next move of the run would hide the win.
                    moved = False
            elif session.game.over:
                if not moved:
                    self.say(_("No move is left: the game is over."), words.after_the_end())
                break
            else:
                self.say(directions.blocked(direction))
        if moved:
            self._show_game()

    def _undo(self) -> None:
        if self.session.just_restarted:
            self.session.undo_restart()
            self._show_game(_("Back to the last game."))
        elif self.session.undo():
            self._show_game(_("Took back a move."))
        else:
            self.say(_("Nothing to undo."))

    def _redo(self) -> None:
        if self.session.redo() and (step := trace(self.session.game)):
            self._show_game(words.move(step))
        else:
            self.say(_("Nothing to redo."))

    def _keep_going(self) -> None:
        if self.session.keep_going():
            self._show_game(_("Keep going!"))
        else:
            self.say(_("There is no win to go on from."))

    def _new_game(self) -> None:
        session = self.session
        under_way, old = session.something_to_lose, session.game_id
        # A script has no slips of the finger, and could not know when to answer.
        if under_way and self.at_prompt:
            self.say(_("Leave this game and start a new one? Type yes or no."))
            answer = next(self.lines, "") or ""
            session.clock.reset()
            if vocabulary.meaning(answer) != "yes":
                return self.say(_("The game goes on."))
        session.new_game()
        kept = " " + _("`slide2048 resume {id}` brings back the last.").format(id=old)
        self._show_game(_("New game.") + (kept if under_way and old else ""))

    def _review(self) -> None:
        """At a prompt, Ctrl-C stops the review and not the game."""
        game, coaching = self.session.game, self.session.coaching()
        self.session.clock.reset()
        if not game.moves:
            return self.say(_("There are no moves to review yet."))
        try:
            if self.at_prompt:
                self.say(_("Reviewing. Ctrl-C stops."))
            self.replies.send()
            from ..wording.review import report  # It loads the coach.

            found = coaching.when_played(self.session.game_id, game).review(game)
        except KeyboardInterrupt:
            if not self.at_prompt:
                raise
            return self.say("", _("The game goes on."))
        coaching.keep(self.session.game_id, found)
        self.show(*report(game, found))

    def _stats(self) -> None:
        self.session.clock.reset()
        self.show(*stats.report(self.session.history()))

    def _show_game(self, *news: str) -> None:
        session = self.session
        self.say(*news, words.status(session), picture(session.game.board), *words.outcome(session))
