from typing import final

from .base import Evaluator

SIZE: int

@final
class Network(Evaluator):
    def __new__(cls, data: bytes) -> Network: ...
    def __bytes__(self) -> bytes: ...
