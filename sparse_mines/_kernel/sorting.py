"""Sorts cells, each packed into one integer *key*, by dealing them into buckets.

NumPy's sort compares keys, and on some processors picks code that is five times slower than its
best. Dealing takes the same few passes on any of them:

1. The keys are dealt by their top bits into buckets that each fit the processor's cache.
2. Each bucket is dealt again, into one or two buckets for each key, which nearly sorts it. Where
   many keys fall together, that is repeated for them alone.
3. An insertion sort makes the last few short moves.

Threads share the first deal by slices of the input, and the rest by buckets.

It needs no memory beyond its result. A cell takes twice the room of a key, so each bucket has twice
the room that its keys need. The keys wait in the back half. The front half is scratch space, until
the cells are unpacked into it.
"""

from __future__ import annotations

import numpy as np

from sparse_mines._base.geometry import Points
from sparse_mines._base.threads import in_parallel

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

# A thread takes about this many cells at a time, which is half a millisecond of work.
PART_CELLS = 2**16
# The first deal aims at buckets of 2**BUCKET_BITS keys, but makes at most 2**MOST_FIRST_BITS.
BUCKET_BITS = 11
MOST_FIRST_BITS = 9
# No later deal makes more than 2**MOST_BITS buckets, so that their counts stay in the cache.
MOST_BITS = 16
# Up to this many keys in one bucket are left to the insertion sort.
FEW = 24


def sort_packed(points: Points, top: int, left: int, row_bits: int, col_bits: int) -> Points:
    """The cells row by row, each once.

    Every `row - top` must fit in `row_bits` bits, and every `col - left` in `col_bits`.
    """
    result = np.empty(2 * len(points), np.int64)
    sort = _Sort(points, result, top, left, row_bits, col_bits)
    if sort.parts == 1:  # the usual case, made quick
        sort.count(0)
        sort.lay_out()
        sort.deal(0)
        return result[: sort.finish(0)[1]].reshape(-1, 2)
    in_parallel(sort.count, range(sort.parts))
    sort.lay_out()
    in_parallel(sort.deal, range(sort.parts))
    n = 0
    for begin, end in in_parallel(sort.finish, range(sort.parts)):
        if n < begin:  # Repeated cells have left a gap.
            result[n : n + end - begin] = result[begin:end]
        n += end - begin
    return result[:n].reshape(-1, 2)


class _Sort:
    def __init__(
        self, points: Points, result: Points, top: int, left: int, row_bits: int, col_bits: int
    ) -> None:
        self.size, self.flat, self.out = len(points), points.reshape(-1).data, result.data
        self.top, self.left, self.col_bits = top, left, col_bits
        first_bits = min(max(_bit_length(self.size) - BUCKET_BITS, 0), MOST_FIRST_BITS)
        self.buckets, self.shift = 1 << first_bits, max(row_bits + col_bits - first_bits, 0)
        self.parts = max(self.size // PART_CELLS, 1)
        self.places = np.zeros(self.parts * self.buckets, np.int64).data  # part by part
        self.before = np.zeros(self.buckets + 1, np.int64).data  # how many keys precede a bucket

    def part_start(self, part: int) -> int:
        return self.size * part // self.parts

    def count(self, part: int) -> None:
        """Count the keys that one slice of the input has for each bucket."""
        if self.buckets == 1:
            self.places[part] = self.part_start(part + 1) - self.part_start(part)
            return
        flat, places, first = self.flat, self.places, part * self.buckets
        top, left, col_bits, shift = self.top, self.left, self.col_bits, self.shift
        with cython.nogil:
            for i in range(self.part_start(part), self.part_start(part + 1)):
                key = (flat[2 * i] - top) << col_bits | flat[2 * i + 1] - left
                places[first + (key >> shift)] += 1

    def lay_out(self) -> None:
        """Turn each of those counts into the place where its keys go."""
        places, total = self.places, 0
        for bucket in range(self.buckets):
            for part in range(self.parts):
                total += places[part * self.buckets + bucket]
            place, self.before[bucket + 1] = self.before[bucket] + total, total
            for part in range(self.parts):
                i = part * self.buckets + bucket
                places[i], place = place, place + places[i]

    def deal(self, part: int) -> None:
        flat, out, places, first = self.flat, self.out, self.places, part * self.buckets
        top, left, col_bits, shift = self.top, self.left, self.col_bits, self.shift
        with cython.nogil:
            for i in range(self.part_start(part), self.part_start(part + 1)):
                key = (flat[2 * i] - top) << col_bits | flat[2 * i + 1] - left
                place = places[first + (key >> shift)]
                places[first + (key >> shift)], out[place] = place + 1, key

    def finish(self, part: int) -> tuple[int, int]:
        """Sort and unpack the buckets that begin in one slice. Returns where their cells lie."""
        before, out, first = self.before, self.out, 0
        while before[first] < self.part_start(part):
            first += 1
        bits = min(_bit_length(self.size // self.buckets) + 1, MOST_BITS)
        counts = np.empty(1 << bits, np.int64).data
        top, left, col_bits, shift = self.top, self.left, self.col_bits, self.shift
        start = n = 2 * before[first]
        with cython.nogil:
            for bucket in range(first, self.buckets):
                if before[bucket] >= self.part_start(part + 1):
                    break
                front, end = 2 * before[bucket], 2 * before[bucket + 1]
                back, previous = (front + end) >> 1, -1
                _nearly_sort(out, back, end, front, counts, bucket << shift, shift)
                _finish_sorting(out, back, end)
                for i in range(back, end):
                    key = out[i]
                    row = key >> col_bits
                    out[n], out[n + 1] = top + row, left + (key - (row << col_bits))
                    n, previous = n + 2 * (key != previous), key
        return start, n


def _nearly_sort(
    keys: memoryview, begin: int, end: int, spare: int, counts: memoryview, low: int, bits: int
) -> None:
    """Bring each key to within FEW places of where it belongs.

    Every `key - low` must fit in `bits` bits. The room from `keys[spare]` on is scratch space.
    """
    if end - begin <= FEW:
        return
    shift = max(bits - min(_bit_length(end - begin), _bit_length(len(counts)) - 1), 0)
    buckets = 1 << bits - shift
    for i in range(buckets):
        counts[i] = 0
    for i in range(begin, end):
        keys[spare + i - begin] = key = keys[i]
        counts[(key - low) >> shift] += 1
    fullest = _count_up(counts, buckets, begin)
    for i in range(spare, spare + end - begin):
        key = keys[i]
        place = counts[(key - low) >> shift]
        counts[(key - low) >> shift], keys[place] = place + 1, key
    if fullest <= FEW or shift == 0:
        return
    while begin < end:
        i, least, most = begin, keys[begin], keys[begin]
        while i < end and (keys[i] - low) >> shift == (least - low) >> shift:
            least, most, i = min(least, keys[i]), max(most, keys[i]), i + 1
        _nearly_sort(keys, begin, i, spare, counts, least, _bit_length(most - least))
        begin = i


def _count_up(counts: memoryview, buckets: int, first: int) -> int:
    """Turn each bucket's count into the place where it starts. Returns the largest count."""
    fullest = 0
    for i in range(buckets):
        count = counts[i]
        counts[i], first, fullest = first, first + count, max(fullest, count)
    return fullest


def _finish_sorting(keys: memoryview, begin: int, end: int) -> None:
    """An insertion sort. The first step back, which is usually the only one, takes no branch."""
    if begin == end:
        return
    largest = keys[begin]
    for i in range(begin + 1, end):
        key, largest = min(keys[i], largest), max(keys[i], largest)
        keys[i], j = largest, i - 1
        while j > begin and keys[j - 1] > key:
            keys[j], j = keys[j - 1], j - 1
        keys[j] = key


def _bit_length(number: int) -> int:
    bits = 0
    while number >> bits:
        bits += 1
    return bits
