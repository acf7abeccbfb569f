"""The program: `slide2048`, or `python -m slide2048`."""

import sys

from .frontends.cli.main import main


def run() -> None:
    """Run the command line, and exit."""
    sys.exit(main())


if __name__ == "__main__":
    run()
