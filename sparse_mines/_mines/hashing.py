"""The hash behind every seed. Saved games depend on it, so it can never change.

docs/seeds.md is its specification.
"""

import secrets
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._base.checks import as_int_in

Words: TypeAlias = NDArray[np.uint64]

# The constants of SplitMix64 (Steele, Lea and Flood; mixer by Stafford).
_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)


def as_seed(seed: object) -> int:
    """A caller's seed, checked; or a random one in place of None."""
    return secrets.randbits(64) if seed is None else as_int_in(seed, "seed", 0, 2**64 - 1)


def draw(keys: Words, counters: NDArray[np.int64] | int) -> Words:
    """Output number `counter` of the SplitMix64 stream that starts at `key`, elementwise."""
    steps = np.array(counters, np.int64, ndmin=1).view(np.uint64)
    steps += np.uint64(1)
    steps *= _GAMMA
    words = keys + steps
    words ^= words >> np.uint64(30)
    words *= _FIRST
    words ^= words >> np.uint64(27)
    words *= _SECOND
    words ^= words >> np.uint64(31)
    return words


def derive(seed: int, *path: int) -> Words:
    """`draw(seed, *path)` in the notation of docs/seeds.md, as an array of one word."""
    key = np.array([seed], np.uint64)
    for counter in path:
        key = draw(key, counter)
    return key
