"""`slide2048 train`."""

import argparse
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import current_thread, main_thread

from tqdm import tqdm

from ...._util.arguments import seed_or_random, whole_number
from ...._util.output import reserved
from ...._util.threads import MAX_THREADS, usable_cores
from ....errors import InputError
from ....solver.training.checkpoints import CollapseError, Keeper
from ....solver.training.training import DEFAULT_PATTERN, Progress, Training
from ...messages import warn

CHECKPOINT_SECONDS = 300
GAMES_AVERAGED = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="weights to write; resumes from FILE.checkpoint")
    add("--moves", type=count, default=10**8, metavar="N", help="moves in all (default: 1e8)")
    add("--pattern", metavar="TUPLES", help=f"cells in hex (default: {DEFAULT_PATTERN})")
    add("--rate", type=float, default=1, metavar="X", help="the learning rate (default: 1)")
    add("--drills", type=int, default=0, metavar="N", help="replays of each crowded stretch (0)")
    add("--max-mib", type=float, default=12, metavar="X", help="the file's largest size (12)")
    add("--seed", type=int, default=0, metavar="N", help="the seed of its games (default: 0)")
    add("--threads", type=int, metavar="N", help="default: all cores; only 1 is repeatable")


def count(text: str) -> int:
    """Read a number such as 5000000 or 5e6."""
    return int(min(max(float(text), -1e19), 1e19))


def run(args: argparse.Namespace) -> int:
    """Train, and write the weights and a checkpoint, also if asked to stop."""
    threads = usable_cores() if args.threads is None else args.threads
    whole_number("--threads", threads, 1, MAX_THREADS)
    whole_number("--moves", args.moves, 1, 10**18)
    whole_number("--drills", args.drills, 0, 1000)
    seed = seed_or_random(args.seed)
    if not 0 < args.rate <= 2:
        raise InputError(f"--rate must be above 0 and at most 2, not {args.rate}")
    if not 0.1 <= args.max_mib <= 1000:
        raise InputError(f"--max-mib must be from 0.1 to 1000, not {args.max_mib}")
    checkpoint = Path(f"{args.file}.checkpoint")
    with reserved(args.file):
        training = _begin(args.file, checkpoint, args.pattern)

    keeper = Keeper(training, checkpoint)
    chunks = training.run(
        args.moves, seed=seed, threads=threads, rate=args.rate, drills=args.drills
    )
    try:
        with _signals_noted() as received:
            with closing(chunks):
                _follow(chunks, keeper, args.moves, received)
            keeper.save()
    except CollapseError as error:
        warn(f"{error}. Nothing more was written; try a lower --rate")
        return 1
    if received:
        warn("stopping; the checkpoint is saved, and the same command goes on from it")
    try:
        training.export(args.file, int(args.max_mib * 2**20))
    except KeyboardInterrupt:
        warn("the checkpoint is saved, but not the weights; the same command writes them")
        raise
    if keeper.has_learned_nothing:
        warn("these weights play no better than untrained ones")
    print(f"Wrote {str(args.file)!r} after {training.moves:,} moves.")
    return 128 + received[0] if received else 0


def _follow(chunks: Iterator[Progress], keeper: Keeper, until: int, received: list[int]) -> None:
    """Show progress, and save now and then, until the run ends or a signal is received."""
    training = keeper.training
    saved, games, points = time.monotonic(), 0, 0.0
    with tqdm(
        total=until, initial=training.moves, unit=" moves", unit_scale=True, disable=None
    ) as bar:
        for chunk in chunks:
            if received:
                return
            games, points = games + chunk.games, points + chunk.points
            if games >= GAMES_AVERAGED:
                keeper.note(points / games)
                bar.set_postfix_str(f"greedy score {points / games:,.0f}", refresh=False)
                if not sys.stderr.isatty():
                    warn(f"{training.moves:,} moves, greedy score {points / games:,.0f}")
                games, points = 0, 0
            bar.update(chunk.moves)
            if time.monotonic() - saved > CHECKPOINT_SECONDS:
                keeper.save()
                saved = time.monotonic()


@contextmanager
def _signals_noted() -> Iterator[list[int]]:
    """List the signals that ask us to end instead of obeying them, so that the work is saved."""
    received: list[int] = []
    names = ("SIGINT", "SIGTERM", "SIGHUP") if current_thread() is main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {
        number: signal.signal(number, lambda number, _: received.append(number))
        for number in numbers
        if signal.getsignal(number) != signal.SIG_IGN  # As under nohup.
    }
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _begin(file: Path, checkpoint: Path, pattern: str | None) -> Training:
    if checkpoint.exists():
        training = Training.resume(checkpoint)
        return training if pattern is None else training.grown(pattern)
    if file.exists():
        raise InputError(f"{str(file)!r} exists and has no checkpoint: remove it or name another")
    training = Training(DEFAULT_PATTERN if pattern is None else pattern)
    training.save(checkpoint)  # Better to learn now than in hours that the disk is too small.
    return training
