from typing import final

from .tuples import Tuples

@final
class Network:
    def __new__(cls, tuples: Tuples, unit: float, marks: bytes, values: bytes) -> Network: ...
