"""The revealed digits, and those of them that still touch an unknown cell.

Digits lie round mines, so they are found from the mines, whatever the shape of the openings.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from .._base.errors import TooLargeError
from .._base.geometry import Mask, Point, Points, Rect, are_inside, cells_of, points_of, square
from .._game.position import Position
from .._kernel.digits import Digits, copy_rows, digits_round

MAX_DIGITS = 10**8  # the most digits that one answer may hold; they take 2.4 GB

# How many digits are worked out at a time. 2**13 takes 1.1x the time, and 2**17 about the same.
BATCH = 2**15

_NEIGHBOURS = points_of(step for step in cells_of(square(0, 0, 1)) if step != (0, 0))


def digits(position: Position, rect: Rect) -> Points:
    """Row, column and count of each revealed digit."""
    return _table(position, rect, lambda batch: position.revealed.are_covered(batch.cells))


def frontier(position: Position, rect: Rect) -> Points:
    """Row, column and count of each revealed digit that touches a hidden, unflagged cell."""
    return _table(position, rect, partial(_on_frontier, position))


def batches_round(mines: Points, marked: Mask, rect: Rect) -> Iterator[Digits]:
    """The safe cells of `rect` that touch any of the mines, revealed or not, in reading order."""
    start: Point | None = (rect.top, rect.left)
    while start and len(mines):
        batch = digits_round(mines, marked, rect, start, min(BATCH, 9 * len(mines)))
        yield batch
        start = batch.rest


def _on_frontier(position: Position, batch: Digits) -> Mask:
    kept = position.revealed.are_covered(batch.cells)
    # `_table` marks the hidden, unflagged mines, and a digit beside one is surely on the frontier.
    # Only the other digits need a look at their neighbours.
    doubtful = np.flatnonzero(kept & ~batch.beside_marked)
    if len(doubtful):
        beside = (_NEIGHBOURS[:, None] + batch.cells.take(doubtful, axis=0)).reshape(-1, 2)
        unknown = are_inside(beside, position.bounds) & ~position.are_walls(beside)
        kept[doubtful] = unknown.reshape(len(_NEIGHBOURS), -1).any(axis=0)
    return kept


def _table(position: Position, rect: Rect, keep: Callable[[Digits], Mask]) -> Points:
    """Row, column and count of the digits in `rect` that `keep` picks from each batch."""
    revealed = position.revealed
    mines = position.field.among([piece.grow() for piece in revealed.cover(rect).pieces()])
    unflagged = ~(position.flags.contains(mines) | revealed.are_single(mines))

    def batches() -> Iterator[tuple[Digits, Mask]]:
        return ((batch, keep(batch)) for batch in batches_round(mines, unflagged, rect))

    room = min(len(_NEIGHBOURS) * len(mines), revealed.count)
    if room > MAX_DIGITS:  # That is only an upper bound, so count exactly before refusing.
        room = sum(int(np.count_nonzero(kept)) for _, kept in batches())
    if room > MAX_DIGITS:
        raise TooLargeError(
            f"{room:,} digits are past the limit of {MAX_DIGITS:,}; ask for a smaller rect"
        )
    table, used = np.empty((room, 3), np.int64), 0
    for batch, kept in batches():
        used = copy_rows(batch, kept, table, used)
    table.resize((used, 3), refcheck=False)
    return table
