"""Joins many pieces into one set of spans.

The result can have far more spans than the pieces do. Tall spans that lie side by side are cut
wherever one of them begins or ends, so n of them can become n**2. Such a union is made in *slabs*,
which are ranges of rows. It is counted first, so one that is too large is refused before it takes
the memory.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from .._base.errors import TooLargeError
from .._base.geometry import PLANE, Points, Rect
from .._kernel import spans
from .._kernel.spans import EMPTY, Spans, may_exceed

# A slab may hold _GROWTH times the spans of all the pieces, which is enough for an ordinary union,
# plus SLAB_SPANS more, which take 8 MB. With a quarter of those, joining tall, staggered pieces
# takes 1.4x the time.
SLAB_SPANS = 2**19
_GROWTH = 4


def union(pieces: Sequence[Spans]) -> Spans:
    if len(pieces) < 2:
        return pieces[0] if pieces else EMPTY
    given, budget = sum(piece.size for piece in pieces), _budget(pieces)
    pieces = _paired(pieces, budget)
    if len(pieces) > 1:
        # The union may be too large, so first count it a slab at a time, and keep none of them.
        total = 0
        for slab in _slabs(pieces, budget):
            total += slab.size
            check_new_spans(total - given, f"joining {given:,} spans")
        pieces = _paired(list(_slabs(pieces, budget)), None)
    return pieces[0] if pieces else EMPTY


def check_new_spans(count: int, what: str) -> None:
    if count > spans.MAX_NEW_SPANS:
        raise TooLargeError(
            f"{what} would make over {spans.MAX_NEW_SPANS:,} new spans, which is the limit; "
            "work on a smaller rect"
        )


def slabs(pieces: Sequence[Spans]) -> Iterator[Spans]:
    """The union as ranges of rows from the top down, none much larger than the pieces are."""
    return _slabs(pieces, _budget(pieces))


def joined_size(pieces: Sequence[Spans], points: Points) -> int:
    """An upper bound on the spans in the union, if it were also cut at the row of each point."""
    arrays = [piece.arrays() for piece in pieces if piece]
    cuts = _distinct(np.sort(np.concatenate([_distinct(points[:, 0]), *(a[0] for a in arrays)])))
    edges = (np.diff(cuts.searchsorted(rows)) @ np.diff(starts) for rows, starts, _ in arrays)
    return int(sum(edges)) // 2


def _distinct(rows: Points) -> Points:
    """Some sorted rows, each once. It is many times quicker than `np.unique`."""
    return np.append(rows[:1], rows[1:].compress(rows[1:] != rows[:-1]))


def _budget(pieces: Sequence[Spans]) -> int:
    return SLAB_SPANS + _GROWTH * sum(piece.size for piece in pieces)


def _paired(pieces: Sequence[Spans], budget: int | None) -> list[Spans]:
    """Join neighbours in pairs, again and again, while the results stay within `budget` spans."""
    pieces = [piece for piece in pieces if piece]
    while len(pieces) > 1:
        pairs = list(zip(pieces[::2], [*pieces[1::2], EMPTY], strict=False))
        if budget is not None and may_exceed(pairs, budget):
            break
        pieces = [a | b for a, b in pairs]
    return pieces


def _slabs(pieces: Sequence[Spans], budget: int) -> Iterator[Spans]:
    """Halve the range of rows until the pieces in each part can be joined within `budget`."""
    todo = [pieces]
    while todo:
        pieces = _paired(todo.pop(), budget)
        if len(pieces) < 2:
            yield from pieces
            continue
        rows = np.unique(np.concatenate([piece.arrays()[0] for piece in pieces]))
        if len(rows) == 2:  # One band cannot be halved, and its union makes no new spans.
            yield from _paired(pieces, None)
            continue
        top, middle, bottom = (int(rows[i]) for i in (0, len(rows) // 2, -1))
        for first, end in ((middle, bottom), (top, middle)):
            half = Rect(first, PLANE.left, end - first, PLANE.width)
            todo.append([piece.clip(half) for piece in pieces])
