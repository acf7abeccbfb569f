"""A run's checkpoint, which is a NumPy .npz file, and the weights file beside it."""

import zipfile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..._util.output import replacing
from ...errors import InputError
from ..evaluator.tuples import weight_count
from ..evaluator.weights import TUPLES_VERSION, VERSION, encode, encode_tuples
from .learner import common_risks, network_of
from .training import Training

_COLLAPSED = 1 / 3  # Of the best score so far. Luck alone moves a trial's score far less.


class CollapseError(Exception):
    """The network plays far worse than it did."""


class TuplesCheckpoint(NamedTuple):
    """A version 1 checkpoint: an n-tuple network, which can play but not be trained."""

    weights_file: bytes
    moves: int


class Checkpoints:
    """Saves a run, but never puts a collapsed network in the place of a good one."""

    def __init__(self, training: Training, file: Path) -> None:
        self._training, self._file = training, file
        self._best = training.score()

    def save(self) -> float:
        """Write both files and return the greedy score, or raise CollapseError."""
        training = self._training
        score = training.score()
        if score < _COLLAPSED * self._best:
            raise CollapseError(
                f"training has collapsed: the greedy score fell from {self._best:,.0f}"
                f" to {score:,.0f}"
            )
        self._best = max(self._best, score)
        weights, common = training.weights.copy(), common_risks(training.network)
        with replacing(checkpoint_of(self._file)) as file:
            np.savez(file, version=VERSION, moves=training.moves, weights=weights, common=common)
        with replacing(self._file) as file:
            file.write(encode(network_of(weights, common)))
        return score


def checkpoint_of(file: Path) -> Path:
    """Where the checkpoint for a weights file is kept."""
    return Path(f"{file}.checkpoint")


def resume(path: Path) -> Training | TuplesCheckpoint:
    """Read a checkpoint, or raise InputError."""
    try:
        with path.open("rb") as file:
            if not zipfile.is_zipfile(file):
                raise ValueError("it is cut short, or some other kind of file")
            file.seek(0)
            saved = np.load(file, allow_pickle=False)
            if saved["version"] == TUPLES_VERSION:
                return TuplesCheckpoint(_tuples_file(saved), int(saved["moves"]))
            if saved["version"] != VERSION:
                raise ValueError("it is from a newer release")
            return Training(saved["weights"], saved["common"], int(saved["moves"]))
    except (OSError, ValueError, LookupError, TypeError, zipfile.BadZipFile) as error:
        raise InputError(f"cannot resume from {str(path)!r}: {error}") from None


def _tuples_file(saved: Any) -> bytes:
    """It lists the weights that were ever touched: `where` they lie, and their `weights`."""
    pattern, weights = str(saved["pattern"]), saved["weights"]
    unit = max(1 / 2048, float(np.abs(weights).max(initial=0)) / 32_000)
    marks = np.zeros(weight_count(pattern), np.bool_)
    marks[saved["where"]] = True
    values = (np.rint(weights / unit) + 128).astype("<i2").view(np.uint8).reshape(-1, 2).T
    packed = np.packbits(marks, bitorder="little")
    return encode_tuples(pattern, unit, packed.tobytes(), values.tobytes())
