import sys
from contextlib import ExitStack

import pytest

from slide2048.frontends import i18n, settings

if sys.platform == "win32":
    collect_ignore_glob = ["test_pty_*.py"]


@pytest.fixture(autouse=True)
def default_settings(monkeypatch):
    """Let no test's settings outlast it."""
    monkeypatch.setattr(settings, "_chosen", {})
    yield
    i18n.use(i18n.ENGLISH)


@pytest.fixture
def launch():
    """Start the real program on a pseudo-terminal, after running any `prelude` inside it."""
    from tests.frontends.terminal.player import Player

    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(Player(*args, **options))
