"""`Bitmap`: the cells of a rectangle at one bit each, so that one step handles 64 of them."""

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
if not cython.compiled:
    ALL = 2**64 - 1

# The low half of every field of 2, 4 and 8 bits.
PAIRS, NIBBLES, BYTES = 0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F

# Finds the position of a word's only set bit. Multiplying by that word shifts this de Bruijn
# sequence, whose top six bits differ for each shift, and `BIT_INDEX` maps them to the position.
DE_BRUIJN = 0x03F79D71B4CB0A89
BIT_INDEX = memoryview(bytes(sorted(range(64), key=lambda bit: (int(DE_BRUIJN) << bit) % 2**64)))


class Bitmap:
    """Its words lie row after row, and the lowest bit of each is its leftmost cell.

    At least one spare bit ends each row, and two spare rows lie above and below. They are all zero,
    so a loop can read the neighbours of any cell without asking whether it is at an edge.
    """

    def __init__(self, rect: Rect) -> None:
        """It starts empty."""
        self.rect = rect
        self.top, self.left, self.height, self.width = rect
        # The words to a row. An odd number keeps a column from crowding one part of the cache.
        self.pitch = rect.width // 64 + 1 | 1
        self.array = np.zeros((rect.height + 4) * self.pitch, np.uint64)
        self.words = self.array.data

    def row_start(self, row: int) -> int:
        """The index of the first word of a row, counted from the bitmap's top."""
        return (row + 2) * self.pitch

    def paint(self, cells: Spans, present: bool) -> None:
        """Add or take away cells, which must lie inside the rectangle."""
        words = self.words
        with cython.nogil:
            for band in range(cells.bands):
                for row in range(cells.rows[band] - self.top, cells.rows[band + 1] - self.top):
                    offset = 64 * self.row_start(row) - self.left
                    for i in range(cells.starts[band], cells.starts[band + 1], 2):
                        _paint(words, offset + cells.edges[i], offset + cells.edges[i + 1], present)

    def invert(self) -> None:
        words = self.words
        with cython.nogil:
            for i in range(self.row_start(0), self.row_start(self.height)):
                words[i] ^= ALL
            self.clear_spare_bits()

    def grow(self, radius: int = 1) -> None:
        """Add the cells of the rectangle that are at most `radius` steps from those it holds."""
        reach = 0
        while reach < radius:
            # Bits that pass an edge are lost, so a stride over `reach + 1` would leave gaps.
            stride = min(reach + 1, radius - reach, 63)
            self.spread(stride)
            reach += stride

    def spread(self, stride: int) -> None:
        """Copy each bit `stride` cells away, in all eight directions."""
        words, pitch, back = self.words, self.pitch, 64 - stride
        # The rows above are overwritten by the time that they are needed, so we keep copies.
        scratch = np.zeros((stride + 1) * pitch + 2, np.uint64).data
        column, old_rows = scratch[: pitch + 2], scratch[pitch + 2 :]
        with cython.nogil:
            for row in range(self.height):
                here, below = self.row_start(row), self.row_start(min(row + stride, self.height))
                above = row % stride * pitch
                for i in range(pitch):
                    column[i + 1] = old_rows[above + i] | words[here + i] | words[below + i]
                    old_rows[above + i] = words[here + i]
                for i in range(pitch):
                    word = column[i + 1]
                    beside = column[i] >> back | column[i + 2] << back
                    words[here + i] = (word | word << stride | word >> stride | beside) & ALL
            self.clear_spare_bits()

    def clear_spare_bits(self) -> None:
        for row in range(self.height):
            end = 64 * self.row_start(row) + self.width
            _paint(self.words, end, 64 * self.row_start(row + 1), False)

    def clip(self, rect: Rect) -> Bitmap:
        """A new bitmap of the part that lies in `rect`."""
        part = Bitmap(rect.clip(self.rect))
        words, copied, skipped = self.words, part.words, part.left - self.left
        shift = skipped & 63
        with cython.nogil:
            for row in range(part.height):
                first = self.row_start(row + part.top - self.top) + (skipped >> 6)
                here = part.row_start(row)
                for i in range(part.pitch):
                    # The next word moves in two steps, since C cannot shift by all 64 bits.
                    beyond = words[first + i + 1] << 1 << 63 - shift
                    copied[here + i] = (words[first + i] >> shift | beyond) & ALL
            part.clear_spare_bits()
        return part

    def area(self) -> int:
        words, area = self.words, 0
        with cython.nogil:
            for i in range(self.row_start(0), self.row_start(self.height)):
                area += count_bits(words[i])
        return area

    def bounds(self) -> Rect:
        """The smallest rectangle that holds its cells."""
        rows = np.flatnonzero(self.rows().any(axis=1))
        if not len(rows):
            return Rect(0, 0, 0, 0)
        cols = np.flatnonzero(_unpacked(np.bitwise_or.reduce(self.rows(), 0), self.width))
        top, left, bottom, right = map(int, (rows[0], cols[0], rows.max() + 1, cols.max() + 1))
        return Rect(self.top + top, self.left + left, bottom - top, right - left)

    def rows(self) -> NDArray[np.uint64]:
        """The words as a table, without the spare rows."""
        return self.array.reshape(-1, self.pitch)[2 : 2 + self.height]

    def mask(self) -> Mask:
        return _unpacked(self.rows(), self.width)

    def spans(self) -> Spans:
        """The same cells as spans. One begins or ends wherever a bit differs from the one before.

        The first pass counts those places, to reserve room for them, and the second writes them.
        """
        words, pitch, edges = self.words, self.pitch, 0
        with cython.nogil:
            for i in range(self.row_start(0), self.row_start(self.height)):
                edges += count_bits(_flips(words[i], words[i - 1]))
        out = Writer(self.height, edges)
        with cython.nogil:
            for row in range(self.height):
                first, n = self.row_start(row), out.used
                for i in range(pitch):
                    flips = _flips(words[first + i], words[first + i - 1])
                    n = write_edges(out, n, flips, self.left + 64 * i)
                out.add_band(self.top + row, self.top + row + 1, n)
        return out.finish()


def packed(mask: Mask, rect: Rect) -> Bitmap:
    """The true cells of a mask that covers `rect`."""
    bitmap = Bitmap(rect)
    rows = bitmap.rows()
    rows.view(np.uint8)[:, : (rect.width + 7) // 8] = np.packbits(mask, 1, "little")
    if not np.little_endian:
        rows.byteswap(inplace=True)
    return bitmap


def _unpacked(words: NDArray[np.uint64], width: int) -> Mask:
    octets = words.astype("<u8", copy=False).view(np.uint8)
    return np.unpackbits(octets, -1, width, "little").view(np.bool_)


def from_mask(mask: Mask, rect: Rect) -> Spans:
    """The true cells of a mask that covers `rect`, as spans."""
    return packed(mask, rect).spans()


def blanks_of(mines: Mask, rect: Rect, radius: int = 1) -> Bitmap:
    """The cells of `rect` with no true cell within `radius` steps, in the mask that covers it."""
    bitmap = packed(mines, rect)
    bitmap.grow(radius)
    bitmap.invert()
    return bitmap


def _paint(words: memoryview, begin: int, end: int, present: bool) -> None:
    """Set or clear the bits from `begin` up to `end`, counted from the first word."""
    last, bits = (end - 1) >> 6, ALL << (begin & 63) & ALL
    for i in range(begin >> 6, last + 1):
        if i == last:
            bits &= ALL >> (-end & 63)
        words[i] = words[i] | bits if present else words[i] & (ALL ^ bits)
        bits = ALL


def _flips(word: int, before: int) -> int:
    """The bits of a word that differ from their left neighbours."""
    return (word ^ (word << 1 | before >> 63)) & ALL


def write_edges(out: Writer, end: int, flips: int, left: int) -> int:
    """Put the column of each set bit after `out.edges[:end]`, and return their new end.

    The word's lowest bit is in the column `left`.
    """
    while flips:
        lowest = flips & (~flips + 1)
        out.edges[end] = left + BIT_INDEX[(lowest * DE_BRUIJN & ALL) >> 58]
        flips, end = flips ^ lowest, end + 1
    return end


def count_bits(word: int) -> int:
    """How many bits are set, summed in fields of 2, 4 and 8 bits and then across the bytes."""
    word -= word >> 1 & PAIRS
    word = (word & NIBBLES) + (word >> 2 & NIBBLES)
    word = (word + (word >> 4)) & BYTES
    word += word >> 8
    word += word >> 16
    return (word + (word >> 32)) & 127
