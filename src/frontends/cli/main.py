"""The command line: picks a command, runs it, and turns what goes wrong into an exit status."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ... import __version__
from ...errors import InputError
from ...save.errors import StoreError
from .. import i18n, memory, settings
from ..messages import warn

COMMANDS = {
    "play": "resume or start a game (the default)",
    "hint": "show the best move for a board, or for the saved game",
    "stats": "show best scores, totals and past games",
    "resume": "make an earlier game the current one",
    "delete": "remove a game, after asking",
    "export": "write a game as JSON, or as a 2048verse replay",
    "import": "read a game played here or elsewhere, or a board",
    "replay": "step through a game",
    "review": "say where a game went wrong",
    "practice": "try your own mistakes again",
    "config": "show or change the language, the keys and other settings",
    "simulate": "play many games and sum them up",
    "watch": "see a bot of your own play",
    "train": "train the solver's evaluator",
    "rules": "print the rules and some advice",
}
"""Each command and its line of help. Only the chosen one's module is ever imported."""

_FOR_PROGRAMMERS = ("export", "simulate", "train")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command in `argv`. Returns 0, 1 for a failure, 2 for bad input, 130 for Ctrl-C."""
    _prepare_streams()
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except InputError as error:
        warn(str(error))
        return 2
    except StoreError as error:
        warn(str(error))
        return 1
    except Exception as error:
        if memory.ran_out(error):
            warn(i18n._(memory.RAN_OUT))
        elif isinstance(error, OSError):
            _drop_unwritten_output()
            if _is_closed_pipe(error):
                return 0
            where = f"{error.filename}: " if error.filename else ""
            warn(f"{where}{error.strerror or error}")
        elif sys.flags.dev_mode:
            raise
        else:
            warn(f"unexpected {type(error).__name__}: {error} (PYTHONDEVMODE=1 shows where)")
        return 1


def _run(argv: list[str]) -> int:
    named = bool(argv) and not argv[0].startswith("-")
    name = argv.pop(0) if named else "play"
    if name == "help":
        return _run([*argv[:1], "--help"])
    if name not in COMMANDS:
        raise InputError(_no_such_command(name))
    if not named and "--version" in argv:
        print(f"slide2048 {__version__}")
        return 0
    if name != "watch" and not any(":" in arg for arg in argv):  # No MODULE:FUNCTION of a user's.
        # NumPy's OpenBLAS is never used, yet it starts a thread for each core, and ends the
        # process if memory is too short for them.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if not named and not argv:  # Loading argparse would take a tenth of the time to start a game.
        from ...session import Session
        from .launcher import run_session

        _suit_the_player()
        run_session(session := Session())
        return int(session.busy_at_exit)
    from .usage import command_parser, main_parser

    module = "import_" if name == "import" else name
    command = import_module(f".commands.{module}", __package__)
    parser = command_parser(name, COMMANDS[name]) if named else main_parser(COMMANDS)
    command.add_arguments(parser)
    # argparse would take a board that opens with a gap, like -,-,2,2/..., for an option.
    argv = [f" {arg}" if arg.startswith(("-,", "-;", "-/", "-\t", "-|")) else arg for arg in argv]
    args = parser.parse_args(argv)
    # What a program reads and writes is the same whoever's settings are about.
    if name not in _FOR_PROGRAMMERS and not getattr(args, "json", False):
        _suit_the_player(getattr(args, "no_save", False), getattr(args, "screen_reader", False))
    status: int = command.run(args)
    return status


def _suit_the_player(no_save: bool = False, screen_reader: bool = False) -> None:
    """Put the settings in force, and see that right-to-left text is printed in order."""
    from ...save.store.readonly import peek_settings
    from .launcher import screen_reader_is_on

    settings.start({} if no_save else peek_settings())
    read_aloud = screen_reader or screen_reader_is_on()
    if i18n.right_to_left() and not read_aloud and not settings.terminal_reorders():
        from ..i18n.bidi_stream import Reordering

        for name in ("stdout", "stderr"):
            if (stream := getattr(sys, name)).isatty():
                setattr(sys, name, Reordering(stream))


def _no_such_command(name: str) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name.lower(), COMMANDS, n=1)
    advice = f"did you mean {close[0]}?" if close else "see `slide2048 --help`"
    return f"there is no command {name[:40]!r}: {advice}"


def _prepare_streams() -> None:
    """Stand in for closed streams, and let no character make printing fail."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        # Until Python 3.15, a pipe or a file gets the system's code page, which has one alphabet.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or on_windows


def _drop_unwritten_output() -> None:
    """Keep the interpreter from trying the same write, and complaining, as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
