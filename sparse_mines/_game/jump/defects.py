"""The cells at which a flood may stop although the field's own mines would let it pass.

A player can place these in a ring of any size, so no argument from chance holds near them. They are
added mines, flags on blank cells, and *scars*: blanks that a flood passed by while they were
flagged, which are hidden beside a revealed blank and yet not pending.
"""

import numpy as np

from ..._base.geometry import NO_POINTS, Points
from ..._kernel.cell_set import CellSet
from ..._kernel.points import from_spans, to_spans
from ..._kernel.tree import Tree
from ..game import Game
from ..position import Position


def defects(game: Game) -> Points:
    """All of them, and perhaps some that have since been mended."""
    field, suspects = game.position.field, game.once_flagged
    cells = (_once_flagged(game) if suspects is None else suspects).within(field.bounds)
    blanks, kept = cells.compress(field.counts(cells, 1) == 0, axis=0), CellSet()
    kept.put_all(blanks, True)
    game.once_flagged = kept  # so that a flag on a mine is looked at only once
    return np.concatenate([blanks, field.given()[0]])


def _once_flagged(game: Game) -> CellSet:
    """The flags and scars of every position from the oldest that undo can reach up to now."""
    game = game.copy()  # which trims its history
    first = game.beginning()
    cells = first.flags
    cells.put_all(_scars(first), True)
    if game.history.now:
        cells.put_all(game.history.played().flags, True)
    return cells


def _scars(position: Position) -> Points:
    """It reads the mines beside all that is revealed."""
    cover, found = position.revealed.cover(position.bounds), [NO_POINTS]
    for piece in cover.pieces():
        near_mines = Tree(to_spans(position.field.among([piece.grow()])).grow())
        for blanks in near_mines.missing(piece):
            for hidden in cover.missing(blanks.grow().clip(position.bounds)):
                found += map(from_spans, position.pending.missing(hidden))
    return np.concatenate(found)
