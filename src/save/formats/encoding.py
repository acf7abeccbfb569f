"""Telling how a text file was saved."""

import codecs


def encoding_of(head: bytes) -> str:
    """The codec of a text that opens with `head`. Decoding leaves a byte order mark in place."""
    for name in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        mark, newline = "\ufeff".encode(name), "\n".encode(name)
        # A mark is not proof, as stray bytes can look like one; wide ASCII after it is.
        if head.startswith(mark) and (newline in head or _is_ascii(head[len(mark) :], name, 1)):
            return name
        if _is_ascii(head, name, 2):
            return name
    return "utf-8"


def _is_ascii(data: bytes, name: str, count: int) -> bool:
    """Whether `data` opens with `count` ASCII characters, NUL aside, in the codec `name`."""
    text = data[:16].decode(name, "replace")[:count]
    return len(text) == count and text.isascii() and "\0" not in text


def may_be_cut_short(head: bytes) -> bool:
    """Whether `head` is so little of a marked text that `encoding_of` needs more."""
    marks = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
    marked = any(mark.startswith(head[: len(mark)]) for mark in marks)
    return marked and len(head) < 8 and b"\n" not in head


def decode(data: bytes) -> str:
    """A whole file's text. What is not UTF-8, 16 or 32 is taken for a Windows code page."""
    name = encoding_of(data[:4096])
    try:
        return data.decode(name)
    except UnicodeDecodeError:
        return data.decode("cp1252" if name == "utf-8" else name, "replace")
