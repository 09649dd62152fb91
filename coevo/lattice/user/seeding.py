"""Make every global source of random numbers follow a run's seed."""

import random
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed the global generators, and the entropy behind an unseeded `default_rng()`."""
    with restored():
        random.seed(seed)
        np.random.seed(divmod(seed, 2**32))  # noqa: NPY002
        seed_numba(seed, 0)
        module: Any = np.random.bit_generator
        entropy, module.randbits = module.randbits, random.getrandbits
        try:
            yield
        finally:
            module.randbits = entropy


@contextmanager
def restored() -> Iterator[None]:
    """Undo whatever is drawn meanwhile from the global generators."""
    states = np.random.get_state(), random.getstate()  # noqa: NPY002
    try:
        yield
    finally:
        np.random.set_state(states[0])  # noqa: NPY002
        random.setstate(states[1])


def seed_numba(*key: int) -> None:
    _compiled(_seed_numba)(zlib.crc32(repr(key).encode()))


@cache
def _compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    from coevo.support.jit import allocating_kernel  # planning imports this file, and not Numba

    return allocating_kernel(function)


def _seed_numba(seed: int) -> None:
    """A user's compiled functions have generators of their own."""
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002
