"""A hash set of cells that holds no Python object for any of them.

Neighbouring cells share an entry: the table maps each *block* of 8 x 8 cells to one 64-bit word.
A played area thus costs under a byte a cell, and mostly stays in the processor's cache.

The layout is that of Python's dict. Entries lie in the order of their arrival, and a table of
slots, probed linearly, holds their numbers. An entry is never removed, only emptied.
"""

from __future__ import annotations

import numpy as np

from sparse_mines._base.geometry import NO_POINTS, Codes, FewOrMany, Mask, Points, Rect
from sparse_mines._kernel.points import from_spans, if_scattered, sort_unique, spans_of, to_spans
from sparse_mines._kernel.spans import EMPTY, Spans, Writer, from_rect
from sparse_mines._kernel.tree import NOTHING

# To list a rectangle of up to this many blocks, we look each one up. For a larger one we search an
# index of the blocks in use. Among scattered flags, 256 takes 0.9 times as long and 4096 takes 1.4.
PROBED_BLOCKS = 1024

ALL = 2**64 - 1  # cuts Python's integers down to a word, as C does by itself
FIRST_COLUMN = 0x0101010101010101  # the bits of a block's leftmost cells
MIX_ROW, MIX_COL = 0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F  # odd, with no pattern in their bits

# The table of an empty set, shared so that a new board allocates none.
NO_PLACES, NO_WORDS = np.zeros(0, np.int64).data, np.zeros(0, np.uint64).data
NO_SLOTS = np.full(1, -1, np.int32).data


class CellSet:
    """A mutable set of `(row, col)`. A change that is interrupted can safely be made again."""

    def __init__(self) -> None:
        self.blocks = 0  # how many entries are in use
        self.last = 0  # the one found most recently
        self.places, self.words, self.slots = NO_PLACES, NO_WORDS, NO_SLOTS
        self.index, self.indexed = NOTHING, 0  # where the first `indexed` blocks lie

    def resize(self, capacity: int) -> None:
        places, words = np.zeros(2 * capacity, np.int64).data, np.zeros(capacity, np.uint64).data
        slots = np.full(2 * capacity, -1, np.int32).data
        for entry in range(self.blocks):
            row, col = self.places[2 * entry], self.places[2 * entry + 1]
            places[2 * entry], places[2 * entry + 1], words[entry] = row, col, self.words[entry]
            slot = _hash(row, col) & (len(slots) - 1)
            while slots[slot] >= 0:
                slot = (slot + 1) & (len(slots) - 1)
            slots[slot] = entry
        self.places, self.words, self.slots = places, words, slots

    def copy(self) -> CellSet:
        twin = CellSet()
        twin.places, twin.words = np.array(self.places).data, np.array(self.words).data
        twin.slots, twin.blocks = np.array(self.slots).data, self.blocks
        twin.index, twin.indexed = self.index, self.indexed
        return twin

    def slot_of(self, block_row: int, block_col: int) -> int:
        """The slot that names this block's entry, or else the free one that would."""
        slot = _hash(block_row, block_col) & (len(self.slots) - 1)
        while True:
            entry = self.slots[slot]
            if entry < 0:
                return slot
            if self.places[2 * entry] == block_row and self.places[2 * entry + 1] == block_col:
                return slot
            slot = (slot + 1) & (len(self.slots) - 1)

    def find(self, block_row: int, block_col: int) -> int:
        """The number of the block's entry, or -1.

        Before it hashes, it tries the last entry found and the one after. Play stays in one place,
        and cells are added in the order in which room was made for them.
        """
        for entry in range(self.last, min(self.last + 2, self.blocks)):
            if self.places[2 * entry] == block_row and self.places[2 * entry + 1] == block_col:
                self.last = entry
                return entry
        if not self.blocks:
            return -1
        entry = self.slots[self.slot_of(block_row, block_col)]
        if entry >= 0:
            self.last = entry
        return entry

    def word_of(self, block_row: int, block_col: int) -> int:
        entry = self.find(block_row, block_col)
        return self.words[entry] if entry >= 0 else 0

    def has(self, row: int, col: int) -> bool:
        return self.word_of(row >> 3, col >> 3) & _bit(row, col) != 0

    def count_round(self, row: int, col: int) -> int:
        """How many of the nine cells on and beside this one it holds."""
        count = 0
        if 0 < row & 7 < 7 and 0 < col & 7 < 7:  # they share a block, so one lookup serves
            word = self.word_of(row >> 3, col >> 3) >> 8 * ((row & 7) - 1) + (col & 7) - 1
            word &= 0x070707
            while word:
                word, count = word & (word - 1), count + 1
            return count
        for r in range(row - 1, row + 2):
            for c in range(col - 1, col + 2):
                count += self.has(r, c)
        return count

    def entry_of(self, block_row: int, block_col: int) -> int:
        """The number of the block's entry, which is made if there is none."""
        entry = self.find(block_row, block_col)
        if entry < 0:
            if self.blocks == len(self.words):
                self.resize(max(2 * self.blocks, 16))
            entry, slot = self.blocks, self.slot_of(block_row, block_col)
            self.places[2 * entry], self.places[2 * entry + 1] = block_row, block_col
            self.blocks, self.slots[slot] = entry + 1, entry
        return entry

    def put(self, row: int, col: int, present: bool) -> None:
        """Add a cell, or take it away."""
        if not (present or self.has(row, col)):
            return
        entry = self.entry_of(row >> 3, col >> 3)
        word, bit = self.words[entry], _bit(row, col)
        self.words[entry] = word | bit if present else word & ~bit

    def make_room(self, points: FewOrMany) -> None:
        """Make an empty entry for each cell that lacks one, so that adding them takes no memory."""
        if isinstance(points, tuple):
            for row, col in points:
                self.entry_of(row >> 3, col >> 3)
        elif len(points):
            flat = points.reshape(-1).data
            for i in range(0, len(flat), 2):
                self.entry_of(flat[i] >> 3, flat[i + 1] >> 3)

    def put_all(self, points: FewOrMany, present: bool) -> None:
        if isinstance(points, tuple):
            for row, col in points:
                self.put(row, col, present)
        elif len(points):
            flat = points.reshape(-1).data
            for i in range(0, len(flat), 2):
                self.put(flat[i], flat[i + 1], present)

    def toggle_all(self, points: Points) -> None:
        flat = points.reshape(-1).data
        for i in range(0, len(flat), 2):
            self.put(flat[i], flat[i + 1], not self.has(flat[i], flat[i + 1]))

    def contains(self, points: Points) -> Mask:
        result = np.zeros(len(points), np.bool_)
        flat, found = points.reshape(-1).data, result.view(np.uint8).data
        for i in range(len(found) if self.blocks else 0):
            found[i] = self.has(flat[2 * i], flat[2 * i + 1])
        return result

    def mask(self, rect: Rect) -> Mask:
        """Which cells of `rect` it holds."""
        result = np.zeros((rect.height, rect.width), np.bool_)
        self.mark(rect, result.view(np.uint8), 1)
        return result

    def mark(self, rect: Rect, codes: Codes, code: int) -> None:
        """Write a code for each of its cells into an array that covers `rect`."""
        if not self.blocks:
            return
        top, left, height, width = rect
        out = codes.data
        for block_row in range(top >> 3, (top + height + 7) >> 3):
            for block_col in range(left >> 3, (left + width + 7) >> 3):
                word = self.word_of(block_row, block_col)
                if word == 0:
                    continue
                first, end = max(8 * block_col, left), min(8 * block_col + 8, left + width)
                for row in range(max(8 * block_row, top), min(8 * block_row + 8, top + height)):
                    for col in range(first, end):
                        old = out[row - top, col - left]
                        out[row - top, col - left] = code if word & _bit(row, col) else old

    def spans(self, rect: Rect) -> Spans:
        """The cells inside `rect`, in time that follows them and not the rest of the set."""
        if not (self.blocks and rect.area):
            return EMPTY
        near = self.blocks_near(rect).reshape(-1).data
        words, runs = np.empty(len(near) // 2, np.uint64).data, 0
        for i in range(len(words)):
            words[i] = word = self.word_of(near[2 * i], near[2 * i + 1])
            word &= ~(word << 1) | FIRST_COLUMN  # now just the cells that start a run
            while word:
                word, runs = word & (word - 1), runs + 1
        out, first, end = Writer(2 * runs, 2 * runs), 0, 0
        while first < len(words):
            while end < len(words) and near[2 * end] == near[2 * first]:
                end += 1
            for row in range(8 * near[2 * first], 8 * near[2 * first] + 8):
                n = out.used
                for i in range(first, end):
                    word, col = words[i] >> 8 * (row & 7) & 255, 8 * near[2 * i + 1]
                    while word:
                        if word & 1:
                            n = out.add_cell(n, col)
                        word, col = word >> 1, col + 1
                out.add_band(row, row + 1, n)
            first = end
        return out.finish().clip(rect)

    def within(self, rect: Rect) -> Points:
        return from_spans(self.spans(rect))

    def near(self, cells: Spans) -> Spans:
        """Some of the set, with all of it that lies in `cells`."""
        points = if_scattered(cells)
        if points is None:
            return self.spans(cells.bounds())
        return to_spans(points.compress(self.contains(points), axis=0))

    def blocks_near(self, rect: Rect) -> Points:
        """Sorted blocks that `rect` meets, among them all that have an entry."""
        top, left = rect.top >> 3, rect.left >> 3
        grid = Rect(top, left, (rect.bottom + 7 >> 3) - top, (rect.right + 7 >> 3) - left)
        if grid.area <= PROBED_BLOCKS:
            return from_spans(from_rect(grid))
        if self.indexed < self.blocks:  # brought up to date only now, so that no click pays for it
            fresh = np.asarray(self.places).reshape(-1, 2)[self.indexed : self.blocks]
            self.index, self.indexed = self.index.add(spans_of(fresh)), self.blocks
        found = map(from_spans, self.index.crop(grid).pieces())
        return sort_unique(np.concatenate([NO_POINTS, *found]))


def _hash(block_row: int, block_col: int) -> int:
    mixed = (block_row * MIX_ROW + block_col * MIX_COL) & ALL
    return ((mixed ^ mixed >> 32) * MIX_ROW & ALL) >> 32


def _bit(row: int, col: int) -> int:
    """The cell's bit in the word of its block."""
    bit = 1  # a typed variable: C would shift a literal in 32 bits
    return bit << ((row & 7) * 8 + (col & 7))
