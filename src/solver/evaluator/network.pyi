from typing import final

from .base import Evaluator
from .tuples import Tuples

@final
class Network(Evaluator):
    def __new__(cls, tuples: Tuples, unit: float, marks: bytes, values: bytes) -> Network: ...
