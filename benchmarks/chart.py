"""Draws the manual's charts from its tables, so that the two cannot differ."""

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


def draw_speed():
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


def players():
    """The rows of strength: a player, its mean score, its standard error or 0, and its speed."""
    cells = r"^\| ([^|]+?) \|(?: [\d,]+ \|)? ([\d,]+,000)(?: ± ([\d,]+))? \|.*\| ([\d,]+) \|"
    page = (DOCS / "solver.md").read_text("utf-8")
    for name, *figures in re.findall(cells, page, re.MULTILINE):
        yield name.replace("`", ""), *(float(text.replace(",", "") or 0) for text in figures)


def draw_strength():
    figure, axes = plt.subplots(figsize=(9, 4.5), layout="constrained")
    rows = [(name, score / 1000, error / 1000, speed) for name, score, error, speed in players()]
    _, scores, errors, speeds = zip(*(row for row in rows if row[2]), strict=True)
    label = "slide2048, measured, with standard errors"
    axes.errorbar(speeds, scores, errors, color=OURS, marker="o", capsize=3, label=label)
    _, scores, _, speeds = zip(*(row for row in rows if not row[2]), strict=True)
    label = "as published, on other machines"
    axes.scatter(speeds, scores, facecolors="none", edgecolors=THEIRS, s=70, label=label)
    for name, score, error, speed in rows:
        style = {"xytext": (8, 6), "color": OURS} if error else {"xytext": (0, -16), "ha": "center"}
        axes.annotate(name, (speed, score), textcoords="offset points", **style)
    axes.set(xscale="log", xlim=(2, 1e7), ylim=(440, 810))
    axes.set(xlabel="moves a second", ylabel="mean score, thousands")
    axes.legend(frameon=False)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(DOCS / "images" / "strength.png", dpi=100)


if __name__ == "__main__":
    draw_speed()
    draw_strength()
