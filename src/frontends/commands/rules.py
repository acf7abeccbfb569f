"""`slide2048 rules`: the rules, the advice and the keys."""

from __future__ import annotations

import argparse
import shutil

from ..rules_text import KEYS, RULES, lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> int:
    """Print the text, wrapped to the terminal."""
    width = min(shutil.get_terminal_size().columns, 80) - 1
    for line in lines(max(width, 20), (*RULES, KEYS)):
        print(line.label + line.text)
    return 0
