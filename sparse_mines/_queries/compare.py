"""Whether two positions agree, however differently they store their cells."""

from functools import reduce

import numpy as np

from .._game.position import Position
from .._kernel.spans import Spans, from_rect
from .._kernel.tree import NOTHING, Tree
from .frontier import digits


def same_position(a: Position, b: Position) -> bool:
    return (
        a.field == b.field
        and a.flags.spans(a.bounds) == b.flags.spans(b.bounds)
        and same_cells(a, b)
        and not (_beyond(a.pending, b.pending) or _beyond(b.pending, a.pending))
    )


def same_cells(a: Position, b: Position) -> bool:
    """Whether the same cells are revealed."""
    if a.revealed.count != b.revealed.count:
        return False
    # The counts are equal, so it is enough that `a` has no revealed cell that `b` lacks.
    if a.field != b.field:
        return not _beyond(_revealed(a), _revealed(b))
    # With the same mines, only those where the covers differ have to be looked up.
    extra = _beyond(a.revealed.cover(a.bounds), b.revealed.cover(b.bounds))
    return _same_exploded(a, b) and not a.field.taken_from(extra)


def same_symbols(a: Position, b: Position) -> bool:
    """Whether the same cells are revealed, and show the same symbols."""
    if not same_cells(a, b):
        return False
    return a.field == b.field or (
        _same_exploded(a, b) and np.array_equal(digits(a, a.bounds), digits(b, b.bounds))
    )


def _same_exploded(a: Position, b: Position) -> bool:
    return np.array_equal(a.revealed.exploded(a.bounds), b.revealed.exploded(b.bounds))


def _revealed(position: Position) -> Tree:
    return reduce(Tree.add, position.revealed.among(from_rect(position.bounds)), NOTHING)


def _beyond(cells: Tree, others: Tree) -> list[Spans]:
    """Those of `cells` that are not in `others`, in pieces."""
    return [part for piece in cells.pieces() for part in others.missing(piece)]
