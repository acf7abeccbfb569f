"""The parsers of the command line, with their help."""

from __future__ import annotations

import argparse
from collections.abc import Mapping
from typing import NoReturn

from ...errors import InputError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


def command_parser(name: str, summary: str) -> argparse.ArgumentParser:
    """For a command that was named."""
    return _Parser(
        prog=f"slide2048 {name}",
        description=f"{summary[0].upper()}{summary[1:]}.",
        allow_abbrev=False,  # An abbreviation that works today would break with the next option.
    )


def main_parser(commands: Mapping[str, str]) -> argparse.ArgumentParser:
    """For options that come without a command. Its help lists the `commands`."""
    table = "\n".join(f"  {name:<10}{summary}" for name, summary in commands.items())
    parser = _Parser(
        prog="slide2048",
        usage="slide2048 [COMMAND] [OPTIONS]",
        description=f"The game 2048.\n\ncommands:\n{table}",
        epilog="These are the options of play. `slide2048 COMMAND --help` shows the others'.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    return parser
