"""Text in a terminal's columns. Measure, clip and wrap it in the order of reading."""

import re

# Latin, Greek, Hebrew and Arabic letters, and the punctuation, arrows and blocks that we draw.
_ONE_COLUMN_EACH = re.compile(
    "[ -\xff\u0384-\u03ce\u05d0-\u05f4\u060c\u0621-\u064a\ufe70-\ufefc"
    "\u2010-\u2027\u2190-\u2193\u2500-\u25c7]*"
)
_ARABIC_VOWELS = re.compile("[\u064b-\u0652]")


def width(text: str) -> int:
    """How many columns printable `text` takes. Accents take none, and some letters two."""
    if text.isascii() or _ONE_COLUMN_EACH.fullmatch(text):
        return len(text)
    if _ONE_COLUMN_EACH.fullmatch(bare := _ARABIC_VOWELS.sub("", text)):
        return len(bare)
    from wcwidth import wcwidth  # Loading it takes half as long as starting a game.

    return sum(max(0, wcwidth(character)) for character in text)  # Curses goes by characters.


def clip(text: str, columns: int) -> str:
    """As much of the start of `text` as fits."""
    used = 0
    for at, character in enumerate(text):
        used += width(character)
        if used > columns:
            return text[:at]
    return text


def shorten(text: str, columns: int) -> str:
    """`text` if it fits, or else its start and an ellipsis."""
    if width(text) <= columns:
        return text
    return clip(text, columns - 1) + "…" if columns > 0 else ""


def pad(text: str, columns: int) -> str:
    """`text`, with spaces after it to fill `columns`."""
    return text + " " * (columns - width(text))


def wrap(text: str, columns: int) -> list[str]:
    """A paragraph as lines that fit. A `command`, or a row of tiles or keys, breaks last.

    A number stays with the word before it. Alone on a line, it would not be known as right-to-left.
    """
    lines: list[str] = []
    for whole in re.findall(r"(?:`[^`]*`|(?<=\S) (?=[0-9])|\b[A-Z] (?=[A-Z]\b)|\S)+", text):
        for word in [whole] if width(whole) <= columns else whole.split():
            if lines and width(lines[-1]) + 1 + width(word) <= columns:
                lines[-1] += f" {word}"
                continue
            while word:
                lines.append(clip(word, columns) or word[0])
                word = word[len(lines[-1]) :]
    return lines
