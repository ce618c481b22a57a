"""A set of cells that is cheap to change in one place, however much it holds elsewhere."""

from __future__ import annotations

from sparse_mines._base.geometry import PLANE, Point, Rect
from sparse_mines._kernel.spans import EMPTY, Spans

LEAF_SPANS = 512  # a leaf with more is cut in two before it is changed


class Tree:
    """An immutable k-d tree with Spans in its leaves.

    A change returns a new tree that shares every leaf it did not touch, so a move can be worked
    out in full before the board is altered. A fork sends rows (axis 0) or columns (axis 1) below
    `cut` to `low` and the rest to `high`; neither is ever empty.
    """

    def __init__(
        self,
        leaf: Spans = EMPTY,
        axis: int = 0,
        cut: int = 0,
        low: Tree | None = None,
        high: Tree | None = None,
    ) -> None:
        self.leaf = leaf
        self.axis = axis
        self.cut = cut
        self.forked = low is not None and high is not None
        self.top, self.bottom = self.leaf.top, self.leaf.bottom
        self.left, self.right = self.leaf.left, self.leaf.right
        if low is not None and high is not None:
            self.adopt(low, high)

    def adopt(self, low: Tree, high: Tree) -> None:
        self.low, self.high = low, high
        self.top, self.bottom = min(low.top, high.top), max(low.bottom, high.bottom)
        self.left, self.right = min(low.left, high.left), max(low.right, high.right)

    def __bool__(self) -> bool:
        return self.forked or self.leaf.size > 0

    def __reduce__(self) -> tuple[object, ...]:
        children = (self.low, self.high) if self.forked else ()
        return Tree, (self.leaf, self.axis, self.cut, *children)

    def has(self, row: int, col: int) -> bool:
        node = self
        while node.forked:
            node = node.low if (col if node.axis else row) < node.cut else node.high
        return node.leaf.has(row, col)

    def first(self) -> Point:
        """One cell of a tree that is not empty."""
        if self.forked:
            return self.low.first()
        return self.leaf.top, self.leaf.edges[0]

    def leaves(self) -> list[Spans]:
        if self.forked:
            return self.low.leaves() + self.high.leaves()
        return [self.leaf] if self.leaf.size else []

    def crop(self, rect: Rect) -> Tree:
        """The cells inside `rect`, still in pieces."""
        if not self.forked:
            return Tree(self.leaf.clip(rect))
        if rect[self.axis] >= self.cut:
            return self.high.crop(rect)
        if rect[self.axis] + rect[self.axis + 2] <= self.cut:
            return self.low.crop(rect)
        return _fork(self.axis, self.cut, self.low.crop(rect), self.high.crop(rect))

    def joined(self) -> Spans:
        return self.low.joined() | self.high.joined() if self.forked else self.leaf

    def clip(self, rect: Rect) -> Spans:
        """The cells inside `rect`, as one piece."""
        return self.crop(rect).joined() if self else self.leaf

    def common(self, spans: Spans) -> Spans:
        """The cells of `spans` that the tree holds too."""
        if not (self.forked and spans.size):
            return spans & self.leaf
        low, high = _halves(spans, self.axis, self.cut)
        return self.low.common(low) | self.high.common(high)

    def add(self, spans: Spans) -> Tree:
        return self.changed(spans, True)

    def remove(self, spans: Spans) -> Tree:
        return self.changed(spans, False)

    def changed(self, spans: Spans, adding: bool) -> Tree:
        if not spans.size:
            return self
        node = self
        if not node.forked:
            if node.leaf.size <= LEAF_SPANS or not (adding or spans.overlaps_box(node.leaf)):
                return Tree(node.leaf | spans if adding else node.leaf - spans)
            node = _split(node.leaf)
        if adding:
            node = node.widened(spans)
        low, high = _halves(spans, node.axis, node.cut)
        return _fork(
            node.axis, node.cut, node.low.changed(low, adding), node.high.changed(high, adding)
        )

    def widened(self, spans: Spans) -> Tree:
        """This fork, put under a new one if `spans` reach past a rounder cut than any in it.

        As in a binary trie, rounder cuts then stand higher, which bounds the depth. Otherwise the
        tree would grow into a list under a player who keeps walking one way.
        """
        for axis, first, end, new_first, new_end in (
            (0, self.top, self.bottom, spans.top, spans.bottom),
            (1, self.left, self.right, spans.left, spans.right),
        ):
            if new_first < first or new_end > end:
                cut = _roundest(min(first, new_first), max(end, new_end) - 1)
                if cut >= end:
                    return Tree(EMPTY, axis, cut, self, Tree())
                if cut <= first:
                    return Tree(EMPTY, axis, cut, Tree(), self)
        return self


def _fork(axis: int, cut: int, low: Tree, high: Tree) -> Tree:
    if low and high:
        return Tree(EMPTY, axis, cut, low, high)
    return low if low else high


def _halves(spans: Spans, axis: int, cut: int) -> tuple[Spans, Spans]:
    if (spans.right if axis else spans.bottom) <= cut:
        return spans, EMPTY
    if (spans.left if axis else spans.top) >= cut:
        return EMPTY, spans
    start, _, side, _ = PLANE
    before, after = cut - start, start + side - cut
    if axis:
        low, high = Rect(start, start, side, before), Rect(start, cut, side, after)
    else:
        low, high = Rect(start, start, before, side), Rect(cut, start, after, side)
    return spans.clip(low), spans.clip(high)


def _split(leaf: Spans) -> Tree:
    """Cut across the longer side, unless that would slice through most of the spans."""
    bounds = leaf.bounds()
    options = []
    for axis in (0, 1):
        if bounds[axis + 2] > 1:
            cut = _roundest(bounds[axis], bounds[axis] + bounds[axis + 2] - 1)
            low, high = _halves(leaf, axis, cut)
            weight = 2 if bounds[axis + 2] >= bounds[3 - axis] else 3
            options.append((weight * (low.size + high.size), axis, cut, low, high))
    _, axis, cut, low, high = min(options)
    return Tree(EMPTY, axis, cut, Tree(low), Tree(high))


def _roundest(first: int, last: int) -> int:
    """The number above `first`, up to `last`, with the most trailing zero bits."""
    if first < 0 <= last:
        return 0
    bits = (first ^ last).bit_length() - 1
    return last >> bits << bits
