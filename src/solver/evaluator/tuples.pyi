from typing import final

from .base import Evaluator

def weight_count(pattern: str) -> int: ...

@final
class Tuples(Evaluator):
    def __new__(cls, pattern: str, unit: float, marks: bytes, values: bytes) -> Tuples: ...
