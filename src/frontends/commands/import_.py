"""`slide2048 import`."""

import argparse

from ...save.errors import GameFileError
from ...save.files.gamefile import MAX_SIZE
from ..files import open_input
from ..store import describe, open_store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("file", metavar="FILE", help="the file to read, or - for stdin")


def run(args: argparse.Namespace) -> int:
    """Add the file's game to the store, as the current one."""
    with open_input(args.file) as file:
        data = file.read(MAX_SIZE + 1)  # One byte more tells a file that is too large.
    with open_store() as store:
        try:
            game_id = store.import_game(data)
        except GameFileError as error:
            raise GameFileError(f"cannot import {args.file}: {error}") from None
        print(f"Imported {describe(store, game_id)}. Run slide2048 to play it.")
    return 0
