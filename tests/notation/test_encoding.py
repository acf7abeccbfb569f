import gzip
import io
import pickle
import random
import sqlite3
import zipfile

import numpy as np
import pytest

from slide2048 import InputError
from slide2048.notation.encoding import encoding_of


def zipped(*names):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in names:
            archive.writestr(name, "2,0,0,0\n" * 4)
    return file.getvalue()


def database():
    connection = sqlite3.connect(":memory:")
    connection.execute("CREATE TABLE games (id)")
    data = connection.serialize()
    connection.close()
    return data


def array():
    file = io.BytesIO()
    np.save(file, np.zeros((4, 4)))
    return file.getvalue()


FILES = {
    "a workbook, not plain text: save the sheet as CSV": zipped("_rels/.rels", "xl/workbook.xml"),
    "a word processor's document": zipped("[Content_Types].xml", "word/document.xml"),
    "a zip archive, not plain text: unpack it": zipped("board.csv"),
    "an archive": gzip.compress(b"2 0 0 0\n" * 4),
    "a picture, not plain text: type the tiles": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "a PDF": b"%PDF-1.7\n1 0 obj",
    "an SQLite database": database(),
    "a NumPy file": array(),
    "a Python pickle": pickle.dumps([[2, 0, 0, 0]] * 4),
    "a binary file": random.Random(0).randbytes(200),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_binary_file_is_named_with_what_to_do(kind):
    with pytest.raises(InputError, match=f"^this is {kind}"):
        encoding_of(FILES[kind])


ARABIC = "\u0644\u0648\u062d\u0629 " * 1000
GRID = "2\t0\t0\t0\r\n" * 4
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le"]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize(
    "title",
    ["", "BMW", "PK", "GIF", "\u03c0", "\x1b[1m", "+AGE-", "~{ab~}", ARABIC[:9], ARABIC],
    ids=lambda title: ascii(title[:12]),
)
def test_text_comes_out_as_it_went_in(title, encoding):
    data = f"{title}\r\n{GRID}".encode(encoding)
    assert data.decode(encoding_of(data)) == f"{title}\r\n{GRID}"


@pytest.mark.parametrize("size", [2**16, 2**17])
def test_a_head_may_end_inside_its_only_wide_character(size):
    assert encoding_of(("a" * (size - 1) + "\u2190").encode()[:size]) == "utf-8"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["2", "22", "null", "12ab000300001000", "2\xa04 \xb7 \u2013 Caf\xe9"]
)
def test_a_short_text_is_not_misread(text, encoding):
    data = text.encode(encoding)
    assert data.decode(encoding_of(data)) == text
