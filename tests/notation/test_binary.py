import gzip
import io
import pickle
import random
import sqlite3
import zipfile

import numpy as np
import pytest

from slide2048.notation.binary import binary_problem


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
    assert binary_problem(FILES[kind]).startswith(f"this is {kind}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-32-be", "cp1253"])
@pytest.mark.parametrize("title", ["", "BMW", "PK", "GIF", "\u03c0", "\x1b[1m"])
def test_text_is_not_taken_for_binary(title, encoding):
    assert binary_problem(f"{title}\r\n2\t0\t0\t0\r\n\x1a".encode(encoding), encoding) is None
