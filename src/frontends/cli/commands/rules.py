"""`slide2048 rules`: the rules, the advice and the keys."""

import argparse
import re
import shutil
import sys

from ....session import Session
from ...i18n import text_width
from ...i18n.bidi_stream import Reordering
from ...terminal.screens.game import GameScreen
from ...terminal.screens.help import keys_section
from ...terminal.screens.screen import Stack
from ...wording.rules import RULES, Line, lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> int:
    """Print the text, wrapped to the terminal."""
    width = max(min(shutil.get_terminal_size().columns, 80) - 1, 20)
    mirrored = isinstance(sys.stdout, Reordering)
    keys = keys_section(GameScreen(Stack(Session(save=False))), unicode=False)
    for line in lines(width, (*RULES, keys)):
        print(_from_the_right(line, width) if mirrored else line.label + line.text)
    return 0


def _from_the_right(line: Line, width: int) -> str:
    """The line against the right edge, with its label in a margin on that side."""
    margin = "".join(reversed(re.split(r"(^ +| +$)", line.label)))
    text = line.text + margin
    return (" " * (width - text_width.width(text)) + text).rstrip()
