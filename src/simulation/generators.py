"""Gives the copy of a policy in another process chance of its own.

Each task carries a copy of the policy, so a generator inside it would start every task from the
same state, and the games would not be independent.
"""

import gc
import random
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np


def reseed(policy: object, salt: int) -> None:
    """Mix `salt` into each generator that a policy holds, and into the libraries' global ones."""
    kinds: tuple[type, ...] = random.Random, np.random.BitGenerator
    roots: list[Any] = [policy, random.random, np.random.random]
    if torch := sys.modules.get("torch"):
        kinds += (torch.Generator,)
        roots.append(torch.default_generator)
    for generator in _reachable(roots, kinds):
        if isinstance(generator, np.random.BitGenerator):
            generator.state = type(generator)([generator.random_raw(), salt]).state
        elif isinstance(generator, random.Random):
            generator.seed(generator.getrandbits(64) ^ salt)
        else:
            generator.manual_seed(generator.initial_seed() ^ salt)


def _reachable(roots: list[Any], kinds: tuple[type, ...]) -> Iterator[Any]:
    """The objects of these kinds that the roots refer to, however indirectly."""
    seen = set()
    while roots:
        each = roots.pop()
        if id(each) in seen:
            continue
        seen.add(id(each))
        if issubclass(type(each), kinds):
            yield each
        elif type(each) is dict and "__spec__" in each:
            # A module's globals lead to the whole program, so only its own generators count.
            holders = (*kinds, np.random.Generator, np.random.RandomState)
            roots += [value for value in list(each.values()) if issubclass(type(value), holders)]
        else:
            roots += [
                part
                for part in gc.get_referents(each)
                if gc.is_tracked(part) or isinstance(part, (*kinds, tuple, list, dict))
            ]
