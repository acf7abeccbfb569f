import sys
from contextlib import ExitStack

import pytest

if sys.platform == "win32":
    collect_ignore_glob = ["test_pty_*.py"]


@pytest.fixture
def launch():
    """Start the real program on a pseudo-terminal, after running any `prelude` inside it."""
    from tests.frontends.terminal.player import Player

    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(Player(*args, **options))
