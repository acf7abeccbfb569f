"""Fuzz a reader: any input gives either our error or a value that round-trips.

    pip install atheris
    python -m fuzz.readers boards -max_total_time=600
    python -m fuzz.readers games -max_total_time=600

Options after the reader's name go to libFuzzer. Run it from the repository's root, with the test
dependencies installed: the tests' examples are the seed corpus.
"""

import json
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["slide2048"]):
    from slide2048 import Board, BoardError
    from slide2048.core.record import record
    from slide2048.core.text import read_boards
    from slide2048.save import GameFileError, dumps, loads
    from slide2048.save.files import encoding, jsontext, native, web  # noqa: F401


def check_message(error):
    """A refusal is one line, with nothing in it that a terminal would obey."""
    assert str(error).isprintable()


def boards(data):
    """Read `data` as one board and as a stream of them."""
    text = data.decode(errors="replace")
    found = []
    try:
        found.append(Board.parse(text))
    except BoardError as error:
        check_message(error)
    try:
        found.extend(Board(rows) for _, rows in read_boards(text.splitlines()))
    except BoardError as error:
        check_message(error)
    for board in found:
        assert Board.parse(str(board)) == Board.parse(repr(board)) == board


def games(data):
    """Read `data` as a game file."""
    try:
        game = loads(data)
    except GameFileError as error:
        check_message(error)
    else:
        assert record(loads(dumps(game))) == record(game)


def examples(reader):
    """Valid inputs to start from."""
    from tests.save.test_gamefile import TEXT, WEB
    from tests.text.test_boards import FORMS, GRID

    if reader is boards:
        return [text.encode() for text in FORMS.values()]
    custom = Path("tests/save/fixtures/export-1.json").read_text()
    texts = [TEXT, custom, WEB, json.dumps(WEB), json.dumps({"gameState": WEB}), GRID]
    return [text.encode(codec) for text in texts for codec in ("utf-8", "utf-16")]


def main():
    """Fuzz the reader named on the command line."""
    reader = {"boards": boards, "games": games}[sys.argv[1]]
    corpus = Path(tempfile.mkdtemp(prefix="slide2048-corpus-"))
    for number, data in enumerate(examples(reader)):
        (corpus / str(number)).write_bytes(data)
    atheris.Setup([sys.argv[0], str(corpus), "-timeout=10", *sys.argv[2:]], reader)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
