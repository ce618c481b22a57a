"""The hash of the `frozenset` of some cells, worked out without making that set.

Equal keys must hash alike, or a dict misses one of them in silence. Asking Python would take a
tuple for each cell, so NumPy does the same arithmetic here, modulo 2**64. The constants are
CPython's since 3.8, and a test compares the two.
"""

import sys

import numpy as np
from numpy.typing import NDArray

from .._base.geometry import halves
from .._kernel.points import from_spans
from .._kernel.spans import Spans

_CELLS_AT_ONCE = 2**16  # few enough for the arrays to stay in the processor's cache
_PRIME_1, _PRIME_2, _PRIME_5 = 11400714785074694791, 14029467366897019727, 2870177450012600261


def frozenset_hash(cells: Spans) -> int:
    mixed = (_xor_of_members(cells) ^ (cells.area() + 1) * 1927868237) % 2**64
    mixed ^= (mixed >> 11) ^ (mixed >> 25)
    return (mixed * 69069 + 907133923 + 2**63) % 2**64 - 2**63


def _xor_of_members(cells: Spans) -> int:
    if cells.area() > _CELLS_AT_ONCE:
        first, second = halves(cells.bounds())
        return _xor_of_members(cells.clip(first)) ^ _xor_of_members(cells.clip(second))
    hashes = _tuple_hashes(from_spans(cells))
    return int(np.bitwise_xor.reduce((hashes ^ 89869747 ^ (hashes << 16)) * np.uint64(3644798167)))


def _tuple_hashes(pairs: NDArray[np.int64]) -> NDArray[np.uint64]:
    numbers = np.fmod(pairs, sys.hash_info.modulus)
    numbers[numbers == -1] = -2  # no hash is -1, which C code returns for an error
    hashes = np.full(len(pairs), _PRIME_5, np.uint64)
    for column in numbers.view(np.uint64).T:
        hashes += column * np.uint64(_PRIME_2)
        hashes = ((hashes << 31) | (hashes >> 33)) * np.uint64(_PRIME_1)
    return hashes + np.uint64(2 ^ _PRIME_5 ^ 3527539)
