"""Turning a file's bytes into text, or telling people what they gave us in place of text."""

import re

from ..errors import InputError

_UNICODE = [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")]
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", *_UNICODE, "cp1252"]

_TYPE_IT = "type the tiles, like '2 2 0 0/0 4 0 0/0 0 0 0/0 0 0 8'"
_SAVE_AS_CSV = "save the sheet as CSV"
_SAVE_AS_TEXT = "save it as plain text"
_UNPACK = "unpack it, and give the file inside"
_LOAD = "load it in Python, and write the board with print()"

# How each kind of file opens, what it is, and what to do. Office files are zip archives, which
# the names of their members tell apart.
_KINDS = (
    (rb"PK\x03\x04.*(xl/|opendocument\.spreadsheet|\.iwa)", "a workbook", _SAVE_AS_CSV),
    (rb"PK\x03\x04.*(word/|opendocument\.text)", "a word processor's document", _SAVE_AS_TEXT),
    (rb"PK\x03\x04.*\.npy|\x93NUMPY", "a NumPy file", _LOAD),
    (
        rb"\xd0\xcf\x11\xe0|PK\x03\x04.*\[Content_Types\]",
        "a workbook or another Office file",
        "save it as CSV or plain text",
    ),
    (rb"PK(\x03\x04|\x05\x06)", "a zip archive", _UNPACK),
    (
        rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|.{257}ustar[\0 ]",
        "an archive",
        _UNPACK,
    ),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0"
        rb"|....ftyp(hei|mif|avi)",
        "a picture",
        _TYPE_IT,
    ),
    (rb"%PDF-", "a PDF", _TYPE_IT),
    (rb"\{\\rtf", "an RTF document", _SAVE_AS_TEXT),
    (rb"SQLite format 3\0", "an SQLite database", "if it holds saves, use `slide2048 export`"),
    (rb"\x80[\x02-\x05]", "a Python pickle", _LOAD),
)


def encoding_of(head: bytes) -> str:
    """The codec of a file that opens with `head`. Raises InputError if it is not text."""
    import chardet  # It takes longer to load than a whole game does.

    head = head[: 2**17]
    for opening, kind, advice in _KINDS:
        if re.match(opening, head, re.DOTALL):
            raise InputError(f"this is {kind}, not plain text: {advice}")
    if len(head) >= 2**16 and head[:-4].isascii():
        head = head[:-4]  # Half a character, where the head was cut, would pass for Windows-1252.
    name = chardet.detect(head, include_encodings=_ENCODINGS)["encoding"]
    encoding = "utf-8" if name in (None, "ascii") else str(name)
    text = head[:1024].decode(encoding, "replace").rstrip("\0")
    controls = len(re.findall("[\x01-\x06\x0e-\x19\x1c-\x1f]", text))
    if "\0" in text or controls > 1 + len(text) // 32:
        raise InputError("this is a binary file, not plain text: save it as text or CSV")
    return encoding
