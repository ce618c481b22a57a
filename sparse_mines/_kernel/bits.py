"""Turns masks into spans. A mask is first packed into bits, so that a step handles 64 cells."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from sparse_mines._base.geometry import Mask, Rect
from sparse_mines._kernel.spans import Spans, Writer

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

# Uncompiled, integers never overflow, so this mask cuts a result to 64 bits as C would.
ALL = 2**64 - 1

# Finds the position of a word's only set bit. Multiplying by that word shifts this de Bruijn
# sequence, whose top six bits differ for each shift, and `BIT_INDEX` maps them to the position.
DE_BRUIJN = 0x03F79D71B4CB0A89
BIT_INDEX = memoryview(bytes(sorted(range(64), key=lambda bit: (int(DE_BRUIJN) << bit) % 2**64)))


def _pack(mask: Mask) -> NDArray[np.uint64]:
    """The mask as bits, with a row of zeros above and below, and a zero or more after each row."""
    height, width = mask.shape
    packed = np.zeros((height + 2, width // 64 + 1), "<u8")
    packed.view(np.uint8)[1 : height + 1, : (width + 7) // 8] = np.packbits(mask, 1, "little")
    return packed.astype(np.uint64, copy=False)


def from_mask(mask: Mask, rect: Rect) -> Spans:
    """The true cells of a mask that covers `rect`."""
    return _scan(_pack(mask), rect)


def blanks_of(mines: Mask, rect: Rect, radius: int = 1) -> Spans:
    """The cells of `rect` with no true cell within `radius` steps, in the mask that covers it."""
    packed, reach = _pack(mines), 0
    while reach < radius:
        # Bits spread past the mask's edge are lost, so a stride over `reach + 1` would leave gaps.
        stride = min(reach + 1, radius - reach, 63)
        packed, reach = _spread(packed, stride), reach + stride
    np.invert(packed, out=packed)
    packed[:, rect.width // 64] &= np.uint64((1 << rect.width % 64) - 1)
    return _scan(packed, rect)


def _spread(packed: NDArray[np.uint64], stride: int) -> NDArray[np.uint64]:
    """Each bit copied `stride` cells away, in all eight directions."""
    result = np.empty_like(packed)
    bits, out = packed.data, result.data
    height, last, back = len(packed) - 2, packed.shape[1] - 1, 64 - stride
    with cython.nogil:
        for i in range(last + 1):
            out[0, i] = out[height + 1, i] = 0
        for row in range(1, height + 1):
            up, down = max(row - stride, 0), min(row + stride, height + 1)
            before, here = 0, bits[up, 0] | bits[row, 0] | bits[down, 0]
            for i in range(last + 1):
                after = bits[up, i + 1] | bits[row, i + 1] | bits[down, i + 1] if i < last else 0
                beside = before >> back | here << stride | here >> stride | after << back
                out[row, i] = (here | beside) & ALL
                before, here = here, after
    return result


def _scan(packed: NDArray[np.uint64], rect: Rect) -> Spans:
    """The spans of the set bits. A span begins or ends wherever a bit differs from the one before.

    The first pass counts those places, to reserve room for them, and the second writes them.
    """
    top, left, height, _ = rect
    bits = packed.data
    words = packed.shape[1]
    edges = 0
    with cython.nogil:
        for row in range(1, height + 1):
            carry = 0
            for i in range(words):
                flips = (bits[row, i] ^ (bits[row, i] << 1 | carry)) & ALL
                carry = bits[row, i] >> 63
                if flips:
                    edges += _count_bits(flips)
    out = Writer(height, edges)
    with cython.nogil:
        for row in range(1, height + 1):
            carry, n = 0, out.used
            for i in range(words):
                flips = (bits[row, i] ^ (bits[row, i] << 1 | carry)) & ALL
                carry = bits[row, i] >> 63
                while flips:
                    lowest = flips & (~flips + 1)
                    out.edges[n] = left + 64 * i + BIT_INDEX[(lowest * DE_BRUIJN & ALL) >> 58]
                    flips, n = flips ^ lowest, n + 1
            out.add_band(top + row - 1, top + row, n)
    return out.finish()


def _count_bits(word: int) -> int:
    """How many bits are set, summed in fields of 2, 4 and 8 bits and then across the bytes."""
    word -= word >> 1 & ALL // 3
    word = (word & ALL // 5) + (word >> 2 & ALL // 5)
    word = (word + (word >> 4)) & ALL // 17
    return (word * (ALL // 255) & ALL) >> 56
