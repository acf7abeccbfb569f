"""The program: `slide2048`, or `python -m slide2048`."""

import gc
import sys


def run() -> None:
    """Run the command line, and exit."""
    gc.set_threshold(50_000)  # Or some twenty collections, which find nothing, delay the start.
    from .frontends.cli.main import main

    sys.exit(main())


if __name__ == "__main__":
    run()
