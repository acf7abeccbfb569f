import pytest

from slide2048.frontends.cli.main import main


@pytest.fixture
def call(capsys):
    """Run a command in this process: its status, output and errors."""

    def call(*args):
        try:
            status = main([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return call
