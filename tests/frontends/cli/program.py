"""The program, run as a real process."""

import json
import os
import select
import signal
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "slide2048"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")


def run(*args, stdin=b"", env=None):
    """Run to the end. The result has text in `out` and `err`, and never a traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, args)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        env={**os.environ, **(env or {})},
        timeout=120,
    )
    done.out = done.stdout.decode().replace("\r\n", "\n")
    done.err = done.stderr.decode().replace("\r\n", "\n")
    assert "Traceback" not in done.err
    assert "unexpected" not in done.err
    return done


def json_lines(*args, stdin=b""):
    """The lines of JSON that a successful run prints."""
    done = run(*args, stdin=stdin)
    assert done.returncode == 0, done.err
    return [json.loads(line) for line in done.out.splitlines()]


def start(*args, **options):
    """Start the program with a pipe on each stream."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *map(str, args)], **(pipes | options))


def ask(process, line):
    """Send one line to a --json process, and read its answer."""
    process.stdin.write(f"{line}\n".encode())
    process.stdin.flush()
    return json.loads(process.stdout.readline())


def interrupted(command, progress):
    """The exit status and output of `command`, given Ctrl-C once a terminal shows `progress`."""
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal) as process:
        try:
            shown = b""
            while progress not in shown:
                assert select.select([screen], [], [], 60)[0]
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            output = process.communicate(timeout=60)[0]
            return process.returncode, output
        finally:
            process.kill()
            os.close(screen)
            os.close(terminal)
