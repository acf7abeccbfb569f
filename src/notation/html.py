"""Boards and tables as HTML, for notebooks. Styles are inline, and suit light and dark pages."""

from collections.abc import Collection, Iterable, Sequence
from html import escape

BOARD_COLOUR = 0x444444
# By exponent, as in the terminal: cream to red at 64, yellow to gold at 2048, then jewels.
_TILE_COLOURS = (
    *(0x585858, 0xFFFFD7, 0xFFD7AF, 0xFFAF5F, 0xFF875F, 0xFF5F5F, 0xD70000),
    *(0xFFFF87, 0xFFFF5F, 0xFFD75F, 0xFFAF00, 0xFFD700),
    *(0x875FAF, 0x005FD7, 0x00875F, 0xAF005F, 0x5F0087, 0x000000),
)


def colours(tile: int) -> tuple[int, int]:
    """A tile's colour and that of its digits, each as 0xRRGGBB."""
    ink = 0xFFFFFF if tile == 64 or tile > 2048 else 0x262626
    return _TILE_COLOURS[max(tile.bit_length() - 1, 0)], ink


def board(rows: Sequence[Sequence[int]], caption: str = "", marked: Collection[int] = ()) -> str:
    """A board under its caption, with a ring in each marked cell, counted row by row."""
    lines = (
        "".join(_tile(tile, marked=4 * y + x in marked) for x, tile in enumerate(row))
        for y, row in enumerate(rows)
    )
    # A table, so that it still reads as a board where styles are stripped, as on GitHub.
    return (
        f"{paragraph(caption) if caption else ''}"
        f'<table dir="ltr" style="background:#{BOARD_COLOUR:06x};border-collapse:separate;'
        'border-spacing:5px;border-radius:6px;width:auto;margin:0">'
        + "".join(f'<tr style="background:none">{line}</tr>' for line in lines)
        + "</table>"
    )


def _tile(tile: int, *, marked: bool) -> str:
    colour, ink = colours(tile)
    size = min(22, 76 // len(str(tile)))
    ring = ";box-shadow:0 0 0 3px #00d7ff" if marked else ""
    return (
        f'<td style="background:#{colour:06x};color:#{ink:06x};font:bold {size}px sans-serif;'
        "width:56px;min-width:56px;height:56px;padding:0;border:0;border-radius:4px;"
        f'text-align:center;vertical-align:middle{ring}">{tile or ""}</td>'
    )


def paragraph(text: str) -> str:
    """A line of text."""
    return f'<p style="margin:0 0 6px">{escape(text)}</p>'


def table(head: Sequence[str], rows: Iterable[tuple[Sequence[str], float]]) -> str:
    """A table whose rows each end in a bar, given as a share of its full length."""
    cell = '<{0} style="padding:1px 8px;text-align:right">{1}</{0}>'.format
    lines = ["".join(cell("th", escape(name)) for name in head) + "<th></th>"]
    for texts, share in rows:
        bar = f'<div style="background:#ff875f;height:12px;width:{120 * share:.0f}px"></div>'
        lines.append("".join(cell("td", escape(text)) for text in texts) + f"<td>{bar}</td>")
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return (
        f'<table style="border-collapse:collapse;color:inherit;width:auto;margin:0">{body}</table>'
    )


def side_by_side(*parts: str) -> str:
    """Pieces of HTML in a row, which wraps on a narrow page."""
    boxes = "".join(f"<div>{part}</div>" for part in parts)
    return f'<div style="display:flex;flex-wrap:wrap;gap:12px 28px;margin-top:14px">{boxes}</div>'


def chart(shares: Sequence[float], marked: Iterable[int] = ()) -> str:
    """A line through values from 0 to 1, with a dot on each marked index."""
    step = 560 / max(len(shares) - 1, 1)
    points = [
        (round(44 + step * at, 1), round(128 - 120 * share, 1)) for at, share in enumerate(shares)
    ]
    grid = "".join(
        f'<path d="M44 {y}h560" stroke="#8886"/>'
        f'<text x="38" y="{y + 4}" text-anchor="end" fill="currentColor">{label}</text>'
        for y, label in ((8, "100%"), (68, "50%"), (128, "0%"))
    )
    line = " ".join(f"{x},{y}" for x, y in points)
    dots = "".join(
        '<circle cx="{}" cy="{}" r="4" fill="#d70000"/>'.format(*points[at]) for at in marked
    )
    return (
        '<svg viewBox="0 0 612 136" style="width:612px;max-width:100%;font:12px sans-serif">'
        f'{grid}<polyline points="{line}" fill="none" stroke="#ff875f" stroke-width="1.5"/>{dots}'
        "</svg>"
    )
