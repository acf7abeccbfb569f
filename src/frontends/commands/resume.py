"""`slide2048 resume`."""

import argparse

from ..store import describe, game_id, open_store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("id", type=game_id, metavar="ID", help="a game's id, from stats")


def run(args: argparse.Namespace) -> int:
    """Make the game the current one."""
    with open_store() as store:
        print(f"Back to {describe(store, store.resume(args.id))}. Run slide2048 to play it.")
    return 0
