"""What the review says beside the board."""

from ....coach.review import Review
from ...blocks import Text
from ...i18n import _
from ...scenes import Card
from ...wording import directions, reasons
from ...wording import review as wording


def move(review: Review, at: int) -> Card:
    """Rates the move that came after `at` others."""
    rating = review.ratings[at]
    played = _("You played {move}: {grade}").format(
        move=directions.name(rating.played), grade=_(wording.GRADES[rating.grade])
    )
    if mistake := next((each for each in review.all_mistakes if each.move == at + 1), None):
        why, boards = reasons.explanation(rating, mistake.reason)
        rank = f"{review.highlights.index(mistake) + 1}. " if mistake in review.highlights else ""
        title = f"{rank}{wording.heading(review, mistake)}. {played}"
        return Card(title, [why, boards], [why.text, played])
    return Card(played, [wording.chances(rating)])


def summary(review: Review) -> Card:
    """Says what decided the game, names the costliest habit, and gives one piece of advice."""
    title = wording.accuracy(review)
    cause, verdict = wording.cause(review), wording.verdict(review)
    level = _("Chances are for a usual score of {score}.").format(score=f"{review.level:,}")
    blocks = [Text(text) for text in (cause, verdict, *wording.takeaway(review), level)]
    return Card(title, blocks, [f"{title}. {verdict}", f"{title}. {cause}", title])
