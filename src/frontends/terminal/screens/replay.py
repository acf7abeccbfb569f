"""A game that has been played: its replay, which becomes its review once the moves are rated."""

from ....coach.level import Level
from ....coach.review import Review
from ....core.game import Game
from ....core.record import record, restore
from ....session.exploration import Exploration
from ... import actions
from ...actions import Effects
from ...blocks import Bar, Chart, Table, Text
from ...i18n import N_, _
from ...scenes import Card, Scene
from ...wording import review as wording
from ..reviewer import Done
from . import review_cards
from .explore import ExploreScreen
from .help import back_and_help
from .playback import PlaybackScreen
from .practice_menu import PracticeMenu
from .screen import Stack

_NEXT_MISTAKE = actions.NEXT.called(N_("next"), N_("Go to the next mistake, then to the summary."))
_PRACTISE = actions.NEXT.called(actions.PRACTICE.label)
_MISTAKES = actions.UP_DOWN.called(
    N_("mistakes"), N_("Go through the mistakes, in the order of their numbers on the chart.")
)
_TEN = actions.UP_DOWN.called("", N_("Go 10 moves back or on."))
_HUNDRED = actions.PAGE.called("", N_("Go 100 moves back or on."))
_GO_TO = actions.DIGIT.called("", N_("Type the number of a move, and then Enter, to go to it."))
_PLAY_ON = actions.CONTINUE.called(
    N_("play on from here"),
    N_("Play on from here, as a new, assisted game. The old game stays whole."),
)
_LONGEST_NUMBER = 7


class ReplayScreen(PlaybackScreen):
    """With ratings, it shows the board before the rated move. Nothing here changes the game."""

    def __init__(self, stack: Stack, game: Game, title: str, game_id: int | None) -> None:
        """With a `game_id`, a review is kept for the stats and for practice."""
        super().__init__(stack, game)
        self._title, self._game_id = title, game_id
        self._review: Review | None = None
        self._chart: Chart  # Made once with the review, as it reads every move.
        self._stops: list[int] = []  # The positions of the mistakes to show, then the end.
        self._stop = 0
        self._typed = ""

    def rate(self) -> None:
        """Rate the moves, and then open on the first mistake."""
        self.stack.reviewer.start([(self._game_id, self.whole.copy())], self._show_review)

    def effects(self) -> Effects:
        """Go to another move, look closer, practise, or leave."""
        unrated: Effects = {actions.REVIEW: self.rate, _TEN: lambda way: self.step(10 * way)}
        return {
            **(self._typing() if self._typed else {}),
            **(self._reviewed() if self._review else unrated),
            **self.stepping(),
            actions.EXPLORE: self._explore,
            _PLAY_ON: self._play_on,
            _HUNDRED: lambda way: self.step(100 * way),
            _GO_TO: lambda digit: self._type(f"{self._typed}{digit}"),
            **back_and_help(self),
        }

    def _typing(self) -> Effects:
        return {
            actions.NEXT: lambda: self.step(int(self._typed) - self.game.moves),
            actions.UNDO.called(""): lambda: self._type(self._typed[:-1]),
            actions.DISMISS: self.leave,
        }

    def _reviewed(self) -> Effects:
        return {
            _PRACTISE: self._practise if self.at_end else None,
            _NEXT_MISTAKE: None if self.at_end else lambda: self._go_to(self._stop + 1),
            _MISTAKES: lambda way: self._go_to(self._stop + way),
            **self.comparing(),
            actions.PRACTICE.called("", actions.PRACTICE.help): self._practise,
        }

    def leave(self) -> None:
        """Pause."""
        self.step(0)

    def step(self, moves: int) -> None:
        """Step, and forget any number that was being typed."""
        self._typed = ""
        super().step(moves)

    def scene(self) -> Scene:
        """The position, and its rating over a chart of the game if there is one."""
        scene, at, length = self.position(), self.game.moves, self.whole.moves
        if review := self._review:
            rating = None if self.at_end else review.ratings[at]
            move = _("Move"), f"{min(at + 1, length):,}/{length:,}"
            scene = Scene(
                scene.board,
                (scene.figures[0], move, (_("Accuracy"), f"{review.accuracy:.1f}%")),
                card=review_cards.move(review, at) if rating else review_cards.summary(review),
                below=[wording.chart_at(review, self._chart, at)],
                arrow=rating.best if rating and rating.accused else None,
            )
        if self._typed:
            return scene._replace(card=Card(_("Go to move {move}").format(move=f"{self._typed}_")))
        return scene._replace(card=scene.card or self._progress(at / length))

    def _progress(self, share: float) -> Card:
        title, state = _("Replay: {what}"), self.state()
        blocks = Table([(f"{share:4.0%}", Bar(share))], "><"), Text(state)
        return Card(title.format(what=self._title), blocks, [title.format(what=state), state])

    def _go_to(self, stop: int) -> None:
        self._stop = stop % len(self._stops)
        self.step(self._stops[self._stop] - self.game.moves)
        self.motion.start(None)

    def _type(self, number: str) -> None:
        self.pace.playing, self._typed = False, number[-_LONGEST_NUMBER:]

    def _show_review(self, reviews: Done) -> None:
        self._review = review = reviews[0][0]
        self._chart = wording.chart(review, review.highlights)
        self._stops = [*(each.move - 1 for each in wording.to_show(review)), self.whole.moves]
        # After a win the summary comes first, since it says how the game was won.
        self._go_to(-1 if self.whole.won and not review.decided_by else 0)
        if self.stack.top is not self:
            self.stack.push(self)

    def _practise(self) -> None:
        self.stack.push(PracticeMenu(self.stack, self._review, self._game_id))

    def _explore(self) -> None:
        level = Level(self._review.level, self._review.level_source) if self._review else None
        coach, game = self.session.coaching(level).coach(self.whole), self.game.copy()
        if game.over:  # Nothing can be tried on the last board.
            game.undo()
        self.stack.push(ExploreScreen(self.stack, Exploration(coach, game.board)))

    def _play_on(self) -> None:
        whole = record(self.game)
        line, times = whole.line[: whole.cursor], whole.times[: 4 * whole.cursor]
        self.session.play_from(restore(whole._replace(line=line, times=times)))
        text = _("Playing on from move {move}, as a new, assisted game.")
        self.stack.back_to_game(text.format(move=f"{whole.cursor:,}"))
