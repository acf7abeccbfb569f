"""`slide2048 export`."""

import argparse

from ..store import game_id, open_store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument(
        "id", nargs="?", type=game_id, metavar="ID", help="from stats (default: the current game)"
    )


def run(args: argparse.Namespace) -> int:
    """Write the game to standard output."""
    with open_store() as store:
        text = store.export_game(args.id)
    print(text, end="")
    return 0
