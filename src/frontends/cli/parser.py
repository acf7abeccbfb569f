"""The parser of the command line."""

import argparse
from difflib import get_close_matches
from importlib import import_module
from typing import NoReturn

from ... import __version__
from ...errors import InputError
from .commands import COMMANDS

_OWN_OPTIONS = ("-h", "--help", "--version")
_GAPS = ("-,", "-;", "-/", "-\t", "-|")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


def parse(argv: list[str]) -> argparse.Namespace:
    """The options in `argv`, with the name of the `command` and the function to `run`."""
    if argv[:1] == ["help"]:
        argv = [*argv[1:2], "--help"]
    if not argv or (argv[0].startswith("-") and argv[0] not in _OWN_OPTIONS):
        argv = ["play", *argv]
    if argv[0] not in (*COMMANDS, *_OWN_OPTIONS):
        close = get_close_matches(argv[0].lower(), COMMANDS, n=1)
        advice = f"did you mean {close[0]}?" if close else "see `slide2048 --help`"
        raise InputError(f"there is no command {argv[0][:40]!r}: {advice}")
    # argparse would take a board that opens with a gap, like -,-,2,2/..., for an option.
    argv = [f" {arg}" if arg.startswith(_GAPS) else arg for arg in argv]
    args, unknown = _parser(argv[0]).parse_known_args(argv)
    if unknown:  # argparse would point to the program's help, which lacks the command's options.
        advice = f"see `slide2048 {args.command} --help`"
        raise InputError(f"unrecognized arguments: {' '.join(unknown)} ({advice})")
    return args


def _parser(chosen: str) -> argparse.ArgumentParser:
    """Only the `chosen` command is imported, since others load NumPy or the solver."""
    parser = _Parser(
        prog="slide2048",
        description="The game 2048. With no command it plays, and takes the options of play, such"
        " as --new, --plain and --screen-reader.",
        epilog="`slide2048 COMMAND --help` shows a command's options.",
    )
    parser.add_argument("--version", action="version", version=f"slide2048 {__version__}")
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            allow_abbrev=False,  # One that works today would break with the next option.
        )
        if name == chosen:
            module = import_module(f".commands.{name.replace('import', 'import_')}", __package__)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
