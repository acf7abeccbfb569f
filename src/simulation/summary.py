"""A simulation's summary, as text and as HTML."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..notation import html

_BINS = 16
_BAR = 40


class Summary(NamedTuple):
    """What is said of a simulation."""

    facts: dict[str, str]
    rates: dict[int, float]
    """The share of games that reached each tile worth naming."""
    scores: NDArray[np.int32]

    def as_text(self) -> str:
        """For a terminal."""
        lines = [f"{name:<13}{fact}" for name, fact in self.facts.items()]
        lines.append("\n    Tile   Reached       Games")
        for tile, rate in self.rates.items():
            lines.append(f"{tile:>8}{rate:>10.2%}{round(rate * len(self.scores)):>12,}")
        lines.append("\n         Score from      Games")
        for low, games, share in self._histogram():
            lines.append(f"{low:>19,}{games:>11,}  {'#' * math.ceil(_BAR * share)}".rstrip())
        return "\n".join(lines)

    def as_html(self) -> str:
        """For a notebook."""
        rates = (((str(tile), f"{rate:.2%}"), rate) for tile, rate in self.rates.items())
        bins = (((f"{low:,}", f"{games:,}"), share) for low, games, share in self._histogram())
        facts = "".join(html.paragraph(f"{name}: {fact}") for name, fact in self.facts.items())
        return facts + html.side_by_side(
            html.table(("Tile", "Reached"), rates), html.table(("Score from", "Games"), bins)
        )

    def _histogram(self) -> list[tuple[int, int, float]]:
        """Each bin's lower edge, its count, and that as a share of the largest count."""
        low, high = int(self.scores.min()), int(self.scores.max())
        # Scores are multiples of 4. Widths are too, so that no bin holds more values than another.
        widths = (4, 20, 40, *(digit * 10**power for power in range(2, 8) for digit in (1, 2, 5)))
        width = next(width for width in widths if high // width - low // width < _BINS)
        edges = range(low // width * width, high + 1, width)
        counts, _ = np.histogram(self.scores, len(edges), (edges[0], edges[-1] + width))
        return list(zip(edges, counts.tolist(), (counts / counts.max()).tolist(), strict=True))
