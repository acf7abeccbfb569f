import sys
from contextlib import ExitStack

import pytest

from slide2048.frontends import language, settings

if sys.platform == "win32":
    collect_ignore_glob = ["test_pty_*.py"]


@pytest.fixture(autouse=True)
def default_settings(monkeypatch):
    """Let no test's settings outlast it."""
    monkeypatch.setattr(settings, "_chosen", {})
    yield
    language.use(language.ENGLISH)


@pytest.fixture
def launch():
    """Start the real program on a pseudo-terminal, after running any `prelude` inside it."""
    from tests.terminal.player import Player

    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(Player(*args, **options))
