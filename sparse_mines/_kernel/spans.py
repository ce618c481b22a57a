"""Sets of cells as bands of spans, and their algebra.

A band is a range of rows that share one sorted list of half-open column spans:

         0 1 2 3 4 5
      0  # # . . # #      rows   = [0, 2, 3, 4]        band i has rows[i] <= row < rows[i + 1]
      1  # # . . # #      starts = [0, 4, 4, 6]        and edges[starts[i] : starts[i + 1]]
      2  . . . . . .      edges  = [0, 2, 4, 6, 1, 3]  left, right, left, right, ...
      3  . # # . . .

The form is canonical: no span is empty or touches another, neighbouring bands differ, and the
first and last bands are not empty. Equal sets therefore have equal arrays. Every band starts at
an even index, so a column is inside a span exactly when an odd number of edges precede it.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparse_mines._base.errors import TooLargeError
from sparse_mines._base.geometry import Rect

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

# The most spans that an operator may make beyond those of its operands. They take 512 MB.
MAX_NEW_SPANS = 2**25

# Truth tables: bit (in a) + 2 * (in b) says whether a cell is in the result.
UNION = 0b1110
INTERSECTION = 0b1000
DIFFERENCE = 0b0010

FAR = 2**62  # larger than every coordinate

# When one band has this many times the spans of another, a binary search finds the part of it that
# matters. For scattered cells against a comb of 20,000 spans, a factor of 2 takes the same time,
# and never searching takes 80x.
LOPSIDED = 8


class Spans:
    """An immutable set of cells, made by a `Writer`.

    `size` is the number of its spans, and `widest` is the most spans that any one band has.
    """

    def hold(self, rows: memoryview, starts: memoryview, edges: memoryview) -> None:
        """Take three arrays in canonical form as the contents of a new set."""
        self.rows = rows
        self.starts = starts
        self.edges = edges
        self.bands = len(rows) - 1
        self.size = len(edges) // 2
        self.top = self.rows[0]
        self.bottom = self.rows[self.bands]
        self.left = FAR if self.size else 0
        self.right = -FAR if self.size else 0
        self.widest = 0
        with cython.nogil:
            for band in range(self.bands):
                first, end = self.starts[band], self.starts[band + 1]
                if first < end:
                    self.widest = max(self.widest, (end - first) >> 1)
                    self.left = min(self.left, self.edges[first])
                    self.right = max(self.right, self.edges[end - 1])

    def __bool__(self) -> bool:
        return self.size > 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spans) and all(map(np.array_equal, self.arrays(), other.arrays()))

    def __reduce__(self) -> tuple[object, ...]:
        return from_arrays, self.arrays()

    def __or__(self, other: Spans) -> Spans:
        if not (self.size and other.size):
            return self if self.size else other
        return _combine(self, other, UNION)

    def __and__(self, other: Spans) -> Spans:
        return _combine(self, other, INTERSECTION) if self.overlaps_box(other) else EMPTY

    def __sub__(self, other: Spans) -> Spans:
        if not self.overlaps_box(other):
            return self
        if self.bottom - self.top < (other.bottom - other.top) // LOPSIDED:
            other = other.clip(self.bounds())  # This saves walking its other rows.
        return _combine(self, other, DIFFERENCE) if other.size else self

    def arrays(self) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
        """`rows`, `starts` and `edges` for NumPy, without a copy."""
        return np.asarray(self.rows), np.asarray(self.starts), np.asarray(self.edges)

    def bounds(self) -> Rect:
        return Rect(self.top, self.left, self.bottom - self.top, self.right - self.left)

    def overlaps_box(self, other: Spans) -> bool:
        rows_meet = max(self.top, other.top) < min(self.bottom, other.bottom)
        return rows_meet and max(self.left, other.left) < min(self.right, other.right)

    def band_at(self, row: int) -> int:
        """The band that holds `row`, which must lie between `top` and `bottom`."""
        low, high = 0, self.bands
        while high - low > 1:
            middle = (low + high) >> 1
            if self.rows[middle] <= row:
                low = middle
            else:
                high = middle
        return low

    def edge_after(self, band: int, col: int) -> int:
        """The index of the band's first edge past `col`: odd if `col` is inside a span."""
        low, high = self.starts[band], self.starts[band + 1]
        while low < high:
            middle = (low + high) >> 1
            if self.edges[middle] <= col:
                low = middle + 1
            else:
                high = middle
        return low

    def has(self, row: int, col: int) -> bool:
        return self.top <= row < self.bottom and self.edge_after(self.band_at(row), col) & 1 == 1

    def area(self) -> int:
        # An area can pass 2**63, so it is a Python integer. Those are slow, so the bands that are
        # too small to overflow a C integer are added up in one first.
        area = small = 0
        for band in range(self.bands):
            width = 0
            for i in range(self.starts[band], self.starts[band + 1], 2):
                width += self.edges[i + 1] - self.edges[i]
            height = self.rows[band + 1] - self.rows[band]
            if (height | width) < 1 << 30 and small < FAR:
                small += height * width
            else:
                area += int(height) * int(width)
        return area + small

    def clip(self, rect: Rect) -> Spans:
        """The cells inside `rect`, in time that follows the bands it meets and the result."""
        top, left, height, width = rect
        bottom, right = min(top + height, self.bottom), min(left + width, self.right)
        top, left = max(top, self.top), max(left, self.left)
        if top >= bottom or left >= right:
            return EMPTY
        if top == self.top and left == self.left and bottom == self.bottom and right == self.right:
            return self
        first, last = self.band_at(top), self.band_at(bottom - 1) + 1
        out = Writer(last - first, self.starts[last] - self.starts[first])
        with cython.nogil:
            for band in range(first, last):
                begin = self.edge_after(band, left) & ~1
                end = (self.edge_after(band, right - 1) + 1) & ~1
                n = out.used
                for i in range(begin, end):
                    out.edges[n + i - begin] = min(max(self.edges[i], left), right)
                band_top, band_bottom = self.rows[band], self.rows[band + 1]
                out.add_band(max(band_top, top), min(band_bottom, bottom), n + end - begin)
        return out.finish()

    def grow(self, radius: int = 1) -> Spans:
        """The cells at most `radius` steps from these."""
        if not (self.size and radius):
            return self
        # First widen each span, and join those that then touch.
        out = Writer(self.bands, 2 * self.size)
        with cython.nogil:
            for band in range(self.bands):
                n = out.used
                for i in range(self.starts[band], self.starts[band + 1], 2):
                    if n > out.used and out.edges[n - 1] >= self.edges[i] - radius:
                        n -= 2
                    else:
                        out.edges[n] = self.edges[i] - radius
                    out.edges[n + 1] = self.edges[i + 1] + radius
                    n += 2
                out.add_band(self.rows[band], self.rows[band + 1], n)
        # Then unite the set with shifted copies. Each union doubles the rows that a cell covers.
        grown, rows = out.finish().shifted_down(-radius), 1
        while rows <= 2 * radius:
            more = min(rows, 2 * radius + 1 - rows)
            # A set may treble, as it does in one step. Beyond that, the limit is on all the steps.
            grown = _combine(grown, grown.shifted_down(more), UNION, 3 * self.size)
            rows += more
        return grown

    def shifted_down(self, rows: int) -> Spans:
        moved = _new_words(self.bands + 1)
        for band in range(self.bands + 1):
            moved[band] = self.rows[band] + rows
        return _holding(moved, self.starts, self.edges)


class Writer:
    """Builds canonical Spans from the top down, in room reserved beforehand.

    Write a band's edges from `edges[used]` on, then call `add_band`. The room for `bands` must
    include one for each gap between rows. A `count_only` writer measures a result without storing
    it: it keeps just its last band, and counts the earlier edges in `forgotten`.
    """

    def __init__(self, bands: int, edges: int, count_only: bool = False) -> None:
        whole = _new_words(2 * (bands + 1) + edges + 1)
        self.rows = whole[: bands + 1]
        self.starts = whole[bands + 1 : 2 * (bands + 1)]
        self.edges = whole[2 * (bands + 1) :]
        self.starts[0] = 0
        self.bands = 0
        self.used = 0
        self.count_only = count_only
        self.forgotten = 0

    def add_cell(self, end: int, col: int) -> int:
        """Put a cell after the band's edges so far, `edges[used:end]`. Returns their new end."""
        if end > self.used and self.edges[end - 1] == col:
            end -= 2
        else:
            self.edges[end] = col
        self.edges[end + 1] = col + 1
        return end + 2

    def add_band(self, top: int, bottom: int, end: int) -> None:
        """Take `edges[used:end]` as the spans of the rows from `top` up to `bottom`."""
        if end == self.used:
            return
        if self.bands == 0:
            self.rows[0] = top
        elif self.rows[self.bands] < top:
            self.bands += 1
            self.rows[self.bands] = top
            self.starts[self.bands] = self.used
        elif self.repeats_last_band(end):
            self.rows[self.bands] = bottom
            return
        self.bands += 1
        self.rows[self.bands] = bottom
        self.starts[self.bands] = end
        self.used = end
        if self.count_only:
            self.forget_earlier_bands()

    def forget_earlier_bands(self) -> None:
        first = self.starts[self.bands - 1]
        for i in range(first, self.used):
            self.edges[i - first] = self.edges[i]
        self.forgotten += first
        self.used -= first
        self.rows[1], self.starts[1] = self.rows[self.bands], self.used
        self.bands = 1

    def repeats_last_band(self, end: int) -> bool:
        length = end - self.used
        if length != self.used - self.starts[self.bands - 1]:
            return False
        i = self.used
        while i < end and self.edges[i] == self.edges[i - length]:
            i += 1
        return i == end

    def finish(self) -> Spans:
        if self.bands == 0:
            return EMPTY
        rows, starts = self.rows[: self.bands + 1], self.starts[: self.bands + 1]
        edges = self.edges[: self.used]
        if 2 * len(self.rows) + len(self.edges) > 4 * (2 * self.bands + self.used) + 64:
            return _copy_of(rows, starts, edges)  # A copy frees the room that was not needed.
        return _holding(rows, starts, edges)


def _new_words(count: int) -> memoryview:
    """Room for `count` integers.

    Compiled code views the array directly. That gives the garbage collector one object to visit,
    where going through `.data` would give it four.
    """
    array: Any = np.empty(count, np.int64)
    words: memoryview = array if cython.compiled else array.data
    return words


def _holding(rows: memoryview, starts: memoryview, edges: memoryview) -> Spans:
    spans = Spans()
    spans.hold(rows, starts, edges)
    return spans


def _copy_of(rows: memoryview, starts: memoryview, edges: memoryview) -> Spans:
    n = len(rows)
    whole = _new_words(2 * n + len(edges))
    for i in range(n):
        whole[i], whole[n + i] = rows[i], starts[i]
    for i in range(len(edges)):
        whole[2 * n + i] = edges[i]
    return _holding(whole[:n], whole[n : 2 * n], whole[2 * n :])


def from_arrays(
    rows: NDArray[np.int64], starts: NDArray[np.int64], edges: NDArray[np.int64]
) -> Spans:
    """The set that three arrays in canonical form describe."""
    return _copy_of(rows.data, starts.data, edges.data)


def from_rect(rect: Rect) -> Spans:
    top, left, height, width = rect
    if height == 0 or width == 0:
        return EMPTY
    out = Writer(1, 2)
    out.edges[0], out.edges[1] = left, left + width
    out.add_band(top, top + height, 2)
    return out.finish()


def stacked(parts: list[Spans]) -> Spans:
    """The union of sets that each lie wholly below the one before."""
    if len(parts) == 1:
        return parts[0]
    bands = edges = 0
    for part in parts:
        bands, edges = bands + part.bands + 1, edges + 2 * part.size
    out = Writer(bands, edges)
    for part in parts:
        with cython.nogil:
            for band in range(part.bands):
                first, end, n = part.starts[band], part.starts[band + 1], out.used
                for i in range(first, end):
                    out.edges[n + i - first] = part.edges[i]
                out.add_band(part.rows[band], part.rows[band + 1], n + end - first)
    return out.finish()


def may_exceed(pairs: list[tuple[Spans, Spans]], most: int) -> bool:
    """Whether combining each pair might make over `most` spans in all. It builds no result."""
    rough = closer = 0
    for a, b in pairs:
        rough += _rough_spans(a, b)
    for a, b in pairs if rough > most else ():
        closer += _walk(a, b, UNION, None, FAR) >> 1
    return closer > most


def _rough_spans(a: Spans, b: Spans) -> int:
    """A quick upper bound on any result's spans: each band may split a band of the other set."""
    return a.size + b.size + a.widest * (b.bands + 1) + b.widest * (a.bands + 1)


def _combine(a: Spans, b: Spans, table: int, given: int = 0) -> Spans:
    """The union, intersection or difference of two sets, as the truth `table` says.

    It may have MAX_NEW_SPANS more spans than were `given`, which by default are those of the two.
    """
    operands = 2 * (a.size + b.size)
    most = (2 * given or operands) + 2 * MAX_NEW_SPANS
    with cython.nogil:
        edges = _walk(a, b, table, None, FAR)
    if edges > most:  # That is only an upper bound, so count exactly before refusing.
        out = Writer(3, 4 * (a.widest + b.widest), True)
        with cython.nogil:
            edges = _walk(a, b, table, out, most)
        if edges > most:
            raise TooLargeError(
                f"combining regions of {a.size:,} and {b.size:,} spans would make over "
                f"{MAX_NEW_SPANS:,} new ones, which is the limit; work on a smaller rect"
            )
        edges += 2 * (
            a.widest + b.widest
        )  # A band needs room even if it turns out to repeat the last one.
    out = Writer(a.bands + b.bands + 1, edges)
    with cython.nogil:
        _walk(a, b, table, out, FAR)
    return out.finish()


def _walk(a: Spans, b: Spans, table: int, out: Writer | None, most: int) -> int:
    """Go down both sets and merge their bands into `out`, until that passes `most` edges.

    Returns the number of edges. With no `out`, it writes nothing and returns an upper bound.
    """
    total = 0
    i = j = 0  # the next boundary in a.rows and in b.rows
    top = min(a.top, b.top)
    while total <= most:
        i += i <= a.bands and a.rows[i] == top
        j += j <= b.bands and b.rows[j] == top
        bottom = min(a.rows[i] if i <= a.bands else FAR, b.rows[j] if j <= b.bands else FAR)
        if bottom == FAR:
            break
        a_begin, a_end = a.starts[max(i - 1, 0)], a.starts[min(i, a.bands)]
        b_begin, b_end = b.starts[max(j - 1, 0)], b.starts[min(j, b.bands)]
        if table == UNION or (a_begin < a_end and (table == DIFFERENCE or b_begin < b_end)):
            # Of a much longer band, only the part beside the other one can matter.
            if table != UNION and b_end - b_begin > LOPSIDED * (a_end - a_begin):
                b_begin = b.edge_after(j - 1, a.edges[a_begin]) & ~1
                b_end = (b.edge_after(j - 1, a.edges[a_end - 1]) + 1) & ~1
            elif table == INTERSECTION and a_end - a_begin > LOPSIDED * (b_end - b_begin):
                a_begin = a.edge_after(i - 1, b.edges[b_begin]) & ~1
                a_end = (a.edge_after(i - 1, b.edges[b_end - 1]) + 1) & ~1
            if out is None:
                total += a_end - a_begin + b_end - b_begin
            else:
                if table == UNION:
                    end = _unite(a, a_begin, a_end, b, b_begin, b_end, out)
                else:
                    end = _merge(a, a_begin, a_end, b, b_begin, b_end, table, out)
                out.add_band(top, bottom, end)
                total = out.forgotten + out.used
        top = bottom
    return total


def _merge(
    a: Spans, i: int, a_end: int, b: Spans, j: int, b_end: int, table: int, out: Writer
) -> int:
    """Write the intersection or difference of two bands, and return the end of its edges.

    The loop uses arithmetic in place of branches, which random mines would make unpredictable.
    """
    n = out.used
    while i < a_end and j < b_end:
        x, y = a.edges[i], b.edges[j]
        i += x <= y
        j += y <= x
        out.edges[n] = min(x, y)
        # An odd index means inside a span. The edge is kept if the result enters or leaves one.
        n += (n ^ (table >> ((i & 1) + 2 * (j & 1)))) & 1
    while i < a_end and table == DIFFERENCE:
        out.edges[n] = a.edges[i]
        i, n = i + 1, n + 1
    return n


def _unite(a: Spans, i: int, a_end: int, b: Spans, j: int, b_end: int, out: Writer) -> int:
    """Write the union of two bands, and return the end of its edges.

    It goes span by span, in half the steps of `_merge`. That matters since `grow` is mostly unions.
    """
    n, reach = out.used, -FAR
    while i < a_end or j < b_end:
        if i < a_end and j < b_end:
            from_a = a.edges[i] <= b.edges[j]
            left = min(a.edges[i], b.edges[j])
            right = b.edges[j + 1] + from_a * (a.edges[i + 1] - b.edges[j + 1])
        elif i < a_end:
            from_a, left, right = True, a.edges[i], a.edges[i + 1]
        else:
            from_a, left, right = False, b.edges[j], b.edges[j + 1]
        i, j = i + 2 * from_a, j + 2 - 2 * from_a
        out.edges[n] = left  # This is kept only if the span starts past all those before it.
        n += 2 * (left > reach)
        reach = max(reach, right)
        out.edges[n - 1] = reach
    return n


EMPTY = from_arrays(np.zeros(1, np.int64), np.zeros(1, np.int64), np.zeros(0, np.int64))
