"""Sorts cells, each packed into one integer *key*, by dealing them into buckets.

NumPy's sort compares keys, and on some processors picks code that is five times slower than its
best. Dealing takes the same few passes on any of them:

1. The keys are dealt by their top bits into buckets that each fit the processor's cache.
2. Each bucket is dealt again, into one or two buckets for each key, which nearly sorts it. Where
   many keys fall together, that is repeated for them alone.
3. An insertion sort makes the last few short moves.
"""

from __future__ import annotations

import numpy as np

from sparse_mines._base.geometry import Points

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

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

    It needs no memory beyond its result. The keys wait in the second half of that array, and the
    cells fill it from the front. The gap between always has room to deal the next bucket into.
    """
    count, flat = len(points), points.reshape(-1).data
    result = np.empty(2 * count, np.int64)
    out = result.data
    first_bits = min(max(_bit_length(count) - BUCKET_BITS, 0), MOST_FIRST_BITS)
    first_buckets, shift = 1 << first_bits, max(row_bits + col_bits - first_bits, 0)
    ends = np.zeros(first_buckets, np.int64).data
    counts = np.empty(1 << min(_bit_length(count >> first_bits) + 1, MOST_BITS), np.int64).data
    with cython.nogil:
        for i in range(count if first_bits else 0):
            ends[((flat[2 * i] - top) << col_bits | flat[2 * i + 1] - left) >> shift] += 1
        _count_up(ends, first_buckets, count)
        for i in range(count):
            key = (flat[2 * i] - top) << col_bits | flat[2 * i + 1] - left
            place = ends[key >> shift]
            ends[key >> shift], out[place] = place + 1, key

        n, begin, previous = 0, count, -1
        for bucket in range(first_buckets):
            end = ends[bucket]
            _nearly_sort(out, begin, end, n, counts, bucket << shift, shift)
            _finish_sorting(out, begin, end)
            for i in range(begin, end):
                key = out[i]
                row = key >> col_bits
                out[n], out[n + 1] = top + row, left + (key - (row << col_bits))
                n, previous = n + 2 * (key != previous), key
            begin = end
    return result[:n].reshape(-1, 2)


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
