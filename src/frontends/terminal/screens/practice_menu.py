"""The choice between practising one's own mistakes and taking a lesson."""

from ....coach.habits import LESSONS, Habit, lesson_for, lesson_of
from ....coach.practice import Practice
from ....coach.review import Review
from ....session.practice import count_due, unreviewed
from ...actions import NEXT, PRACTICE, Effects
from ...blocks import Table, Text
from ...i18n import N_, _, ngettext
from ...wording.review import advice, no_drills
from ...wording.stats import habit_name
from ..render.canvas import Canvas
from ..reviewer import Done
from .help import back_and_help
from .page import PageScreen
from .practice import PracticeScreen
from .screen import Stack

_CHOICES: tuple[Habit | None, ...] = (None, *LESSONS)
_START = NEXT.called(N_("start"), N_("Begin the practice or the lesson."))


class PracticeMenu(PageScreen):
    """For the mistakes of one `review`, or else for all that are due."""

    def __init__(
        self, stack: Stack, review: Review | None = None, game_id: int | None = None
    ) -> None:
        super().__init__(stack, len(_CHOICES))
        self._review, self._game_id = review, game_id
        self._advised = lesson_of(lesson_for(review.ratings, review.habit)) if review else None
        self._due = 0

    def enter(self) -> None:
        """Count the mistakes that are due, since practice changes that."""
        self._due = 0 if self._review else count_due(self.session)

    def effects(self) -> Effects:
        """Choose, and begin."""
        close = {PRACTICE.called(""): self.stack.pop}
        return {_START: self._start, **self.moving(), **close, **back_and_help(self)}

    def draw(self, canvas: Canvas) -> None:
        """Draw the choices, and say what the chosen one is for."""
        own = _("This game's mistakes") if self._review else _("Your own mistakes")
        due = ngettext("{n} is due", "{n} are due", self._due).format(n=self._due)
        rows = [(own, due if self._due else "")]
        for lesson in LESSONS:
            name = _("Lesson: {habit}").format(habit=habit_name(lesson))
            rows.append((name, _("recommended") if lesson == self._advised else ""))
        habit = _CHOICES[self.at]
        about = advice(habit) if habit else _("Find the better move where you went wrong.")
        choices = Table(rows, "*<", spare=(1,), chosen=self.at)
        self.show_page(canvas, _("Practice"), [choices, Text(about)])

    def _start(self) -> None:
        if self._review:
            coaching, habit = self.session.coaching(), _CHOICES[self.at]
            self._open(coaching.practice(self._review, self._game_id, habit), no_drills())
        else:
            self.stack.reviewer.start(unreviewed(self.session).items(), self._open_due)

    def _open_due(self, reviews: Done) -> None:
        practice = self.session.coaching().sitting(
            self.session.history(), _CHOICES[self.at], reviews
        )
        self._open(practice, _("Nothing is due. Play a game, or take a lesson."))

    def _open(self, practice: Practice, if_empty: str) -> None:
        if practice.drill is None:
            return self.say(if_empty)
        self.stack.push(PracticeScreen(self.stack, practice))
