"""Draws docs/images/speed.png from the tables of docs/performance.md, so the two cannot differ."""

import re
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parents[1] / "docs"
OURS, THEIRS = "#e8743b", "#9a948c"


def comparisons():
    """The rows that set our time beside a peer's: work, our ns, the peer, its ns, the ratio."""
    cells = r"^\| (.+?) \| ([\d,.]+) ns \| (.+?) \| ([\d,.]+) ns \| ([\d,.]+\S) \|"
    page = (DOCS / "performance.md").read_text("utf-8")
    for work, ours, peer, theirs, ratio in re.findall(cells, page, re.MULTILINE):
        ours, theirs = (float(time.replace(",", "")) for time in (ours, theirs))
        yield work.replace("`", ""), ours, peer.replace("`", ""), theirs, ratio


def main():
    rows = list(comparisons())
    figure, axes = plt.subplots(figsize=(9, 0.62 * len(rows) + 1), layout="constrained")
    for y, (_, ours, peer, theirs, ratio) in enumerate(rows):
        axes.plot([ours, theirs], [y, y], color="#ddd8d0", linewidth=3, zorder=0)
        axes.scatter([ours, theirs], [y, y], color=[OURS, THEIRS], s=90)
        axes.annotate(ratio, ((ours * theirs) ** 0.5, y - 0.12), ha="center", weight="bold")
        axes.annotate(peer, (theirs * 1.3, y), va="center", color="#5c574f")
    axes.set(xscale="log", xlim=(1, 2e6), ylim=(len(rows) - 0.5, -0.7))
    axes.set_xlabel("nanoseconds a step, on one core (slide2048 in orange)")
    axes.set_yticks(range(len(rows)), [work for work, *_ in rows])
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    figure.savefig(DOCS / "images" / "speed.png", dpi=100)


if __name__ == "__main__":
    main()
