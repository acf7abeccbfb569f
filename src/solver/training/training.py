"""A training run: its state, its threads and its checkpoints."""

import zipfile
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..._util.interrupts import ctrl_c_held
from ..._util.output import replacing
from ...core.batch import child_seeds
from ...errors import InputError
from ..evaluator.tuples import Tuples
from .learner import Learner
from .rounding import compress

DEFAULT_PATTERN = "012345 456789 012456 45689a 0123 4567 0145 1256 569a"
CHECKPOINT_VERSION = 1
CHUNK = 100_000  # Moves that a thread plays at a time: about a tenth of a second.
TRIAL_GAMES = 50


class Progress(NamedTuple):
    """One chunk of training: its moves, and the whole games that ended in it, with their points."""

    moves: int
    games: int
    points: float


class Training:
    """The weights of a network being trained, at full precision."""

    def __init__(self, pattern: str) -> None:
        self.tuples = Tuples(pattern)
        self.moves = 0
        self._weights = np.zeros(self.tuples.size, np.float32)
        self._errors = np.zeros((self.tuples.size, 2), np.float32)

    def run(
        self, until: int, *, seed: int, threads: int, rate: float, drills: int
    ) -> Generator[Progress, None, None]:
        """Train until `until` moves have been played in all, yielding after each chunk."""
        # The move count is in the seed, so that a resumed run plays new games.
        idle = [
            Learner(self.tuples, self._weights, self._errors, int(child), rate, drills)
            for child in child_seeds(seed ^ self.moves, threads)
        ]
        busy, assigned = {}, self.moves
        with ThreadPoolExecutor(threads) as pool:
            while self.moves < until:
                with ctrl_c_held():
                    while idle and assigned < until:
                        learner, moves = idle.pop(), min(CHUNK, until - assigned)
                        busy[pool.submit(learner.play, moves)] = learner, moves
                        assigned += moves
                    done = wait(busy, return_when=FIRST_COMPLETED).done
                for future in done:
                    learner, moves = busy.pop(future)
                    idle.append(learner)
                    self.moves += moves
                    yield Progress(moves, *future.result())

    def score(self) -> float:
        """The mean score of greedy play with the weights as they stand, roughly."""
        return Learner(self.tuples, self._weights, self._errors, 0, 0, 0).trial(TRIAL_GAMES)

    def grown(self, pattern: str) -> "Training":
        """Return this training on a pattern that adds tuples, which start from zero."""
        bigger = Training(pattern)
        bigger.moves = self.moves
        places = bigger.tuples.tables
        for cells, old in self.tuples.tables.items():
            if cells not in places:
                raise InputError(f"a new pattern must keep the checkpoint's tuples: {self.tuples}")
            bigger._weights[places[cells]] = self._weights[old]
            bigger._errors[places[cells]] = self._errors[old]
        return bigger

    def export(self, path: Path, max_bytes: int) -> None:
        """Write the weights file that `Solver` loads."""
        data = compress(self.tuples, self._weights, self._errors[:, 1], max_bytes)
        with replacing(path) as file:
            file.write(data)

    def save(self, path: Path) -> None:
        """Write a checkpoint. Most weights are never touched, and are left out."""
        where = np.flatnonzero(self._errors[:, 1]).astype(np.uint32)
        with replacing(path) as file:
            np.savez(
                file,
                version=CHECKPOINT_VERSION,
                pattern=str(self.tuples),
                moves=self.moves,
                where=where,
                weights=self._weights[where],
                errors=self._errors[where],
            )

    @classmethod
    def resume(cls, path: Path) -> "Training":
        """Read a checkpoint, or raise InputError."""
        try:
            with path.open("rb") as file:
                if not zipfile.is_zipfile(file):
                    raise ValueError("it is cut short, or some other kind of file")
                file.seek(0)
                saved = np.load(file, allow_pickle=False)
                if saved["version"] != CHECKPOINT_VERSION:
                    raise ValueError("it is from a newer release")
                training, where = cls(str(saved["pattern"])), saved["where"]
                training.moves = int(saved["moves"])
                training._weights[where] = saved["weights"]
                training._errors[where] = saved["errors"]
        except (OSError, ValueError, LookupError, TypeError, zipfile.BadZipFile) as error:
            raise InputError(f"cannot resume from {str(path)!r}: {error}") from None
        return training
