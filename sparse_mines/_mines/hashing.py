"""The hash behind every seed. Saved games depend on it, so it can never change.

docs/seeds.md is its specification.
"""

from __future__ import annotations

import secrets
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._base.checks import as_int_in
from .._base.compiled import COMPILED

Words: TypeAlias = NDArray[np.uint64]

ALL = 2**64 - 1  # cuts Python's integers down to a word, as C does by itself

# The constants of SplitMix64 (Steele, Lea and Flood; mixer by Stafford).
GAMMA, FIRST, SECOND = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


def as_seed(seed: object) -> int:
    """A caller's seed, checked; or a random one in place of None."""
    return secrets.randbits(64) if seed is None else as_int_in(seed, "seed", 0, 2**64 - 1)


def draw_one(key: int, counter: int) -> int:
    """Output number `counter` of the SplitMix64 stream that starts at `key`."""
    word: int = _mixed(key + (counter + 1) * GAMMA & ALL)
    return word


def draw(keys: Words, counters: NDArray[np.int64] | int) -> Words:
    """The same for arrays, elementwise."""
    steps = np.array(counters, np.int64, ndmin=1).view(np.uint64)
    result: Words = keys + (steps + np.uint64(1)) * np.uint64(GAMMA)
    if not COMPILED:
        return _mixed(result)  # type: ignore[no-any-return]
    words = result.reshape(-1).data
    for i in range(len(words)):
        words[i] = _mixed(words[i])
    return result


def _mixed(word: Any) -> Any:
    """Uncompiled, this takes a whole array of words too."""
    word = (word ^ word >> 30) * FIRST & ALL
    word = (word ^ word >> 27) * SECOND & ALL
    return word ^ word >> 31
