"""Saves a run's checkpoints, but never puts a collapsed network in the place of a good one."""

from pathlib import Path

from .training import Training

_COLLAPSED = 1 / 3  # Of the best score so far. Luck alone moves a trial's score far less.
_UNLEARNED_SCORE = 3000  # Random moves score about 1,100, and weights of zero about 2,300.
_ENOUGH_MOVES = 10**6  # By now, any useful pattern has learned something.


class CollapseError(Exception):
    """The network plays far worse than it did."""


class Keeper:
    """Watches how well a training plays, and writes its checkpoint."""

    def __init__(self, training: Training, checkpoint: Path) -> None:
        self.training, self._checkpoint = training, checkpoint
        self._best = self._latest = training.score()

    def note(self, score: float) -> None:
        """Take in the mean score of recent games, or raise CollapseError."""
        if score < _COLLAPSED * self._best:
            raise CollapseError(
                f"training has collapsed: the greedy score fell from {self._best:,.0f}"
                f" to {score:,.0f}"
            )
        self._best, self._latest = max(self._best, score), score

    def save(self) -> None:
        """Write the checkpoint, or raise CollapseError."""
        self.note(self.training.score())
        self.training.save(self._checkpoint)

    @property
    def has_learned_nothing(self) -> bool:
        """Whether it plays as it did untrained, after long enough to do better."""
        return self.training.moves >= _ENOUGH_MOVES and self._latest < _UNLEARNED_SCORE
