"""The weights file. docs/solver.md specifies it."""

import errno
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from os import PathLike, fspath
from os.path import dirname, join
from typing import NamedTuple

from ..._util.interrupts import ctrl_c_held
from ...errors import InputError
from .network import Network
from .tuples import Tuples

MAGIC = b"slide2048 weights\n"
VERSION = 1
# The version and the checksum of all that follows them.
_SEAL = struct.Struct("<II")
# The unit, and the lengths of the pattern, the compressed marks and the compressed values.
_HEADER = struct.Struct("<dIII")


class Weights(NamedTuple):
    """What a file holds."""

    evaluator: Network
    checksum: int


def encode(tuples: Tuples, unit: float, marks: bytes, values: bytes) -> bytes:
    """Return the file for the network that these arguments make."""
    parts = str(tuples).encode(), _compress(marks), _compress(values)
    body = _HEADER.pack(unit, *map(len, parts)) + b"".join(parts)
    return MAGIC + _SEAL.pack(VERSION, zlib.crc32(body)) + body


def load(path: str | PathLike[str]) -> Weights:
    """Read a weights file, or raise InputError."""
    name = fspath(path)
    try:
        with open(name, "rb") as file:
            if file.read(len(MAGIC)) != MAGIC:
                raise ValueError("it is not a file that `slide2048 train` wrote")
            return _decode(file.read())
    except OSError as error:
        if error.errno == errno.ENOMEM:
            raise MemoryError from error  # No fault of the file's.
        cause = error.strerror
    except (struct.error, zlib.error):
        cause = "it is cut short or damaged"
    except ValueError as error:
        cause = str(error)
    raise InputError(f"cannot use {name!r} as weights: {cause}")


@cache
def built_in() -> Weights:
    """Return the network that ships with the package."""
    return load(join(dirname(__file__), "default.weights"))


def _compress(data: bytes) -> bytes:
    # Only runs repeat in this data, so looking for other matches costs both time and space.
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    return packer.compress(data) + packer.flush()


# A worker process makes a solver for every task, and a sitting makes one for each depth.
@lru_cache(maxsize=1)
def _decode(data: bytes) -> Weights:
    version, checksum = _SEAL.unpack_from(data)
    if version != VERSION:
        raise ValueError(f"it has format {version}, and this release reads only {VERSION}")
    body = memoryview(data)[_SEAL.size :]
    if zlib.crc32(body) != checksum:
        raise ValueError("its checksum is wrong, so it is cut short or damaged")
    unit, *lengths = _HEADER.unpack_from(body)
    if not 0 < unit < 1000:
        raise ValueError(f"its unit, {unit}, is out of range")
    parts, start = [], _HEADER.size
    for length in lengths:
        parts.append(body[start : start + length])
        start += length
    tuples = Tuples(str(parts[0], "ascii"))
    # Inflating is most of the wait for a first hint.
    with ctrl_c_held(), ThreadPoolExecutor(1) as pool:
        marks = pool.submit(zlib.decompressobj().decompress, parts[1], (tuples.size + 7) // 8)
        values = zlib.decompressobj().decompress(parts[2], 2 * tuples.size)
    return Weights(Network(tuples, unit, marks.result(), values), checksum)
