"""`Barriers`: the cells that may stop a flood although the field's own mines would let it pass.

They are added mines, flags on blank cells, and blanks that a flood skipped while they were flagged.
A player can lay them in a ring of any size, so no argument from chance holds near them.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..._base.geometry import NO_POINTS, PLANE, FewOrMany, Point, Points, Rect, square
from ..._kernel.cell_set import CellSet
from ..._kernel.connect import label
from ..._kernel.points import from_spans, spans_of, to_spans
from ..._kernel.spans import Spans
from ..._kernel.tree import NOTHING, Tree
from ..._mines.field import MineField
from ..._sets.union import union
from ..history.entries import History
from ..position import Position


class Barriers:
    """A game tells it of each flag and edit, so that a jump looks only at what is new.

    It never forgets one, since an undo could bring it back. It is kept on a coarse map, each of
    whose *zones* stands for a square of cells. A barrier marks its zone and the eight round it,
    and marked zones that touch form a *cluster*.
    """

    def __init__(self, flagged: CellSet, added_mines: Points) -> None:
        self._ever_flagged = flagged
        self._unchecked = flagged.copy()  # flagged cells, which are barriers if they are blank
        self._added = CellSet()
        self._added.put_all(added_mines, True)
        self._zones = NOTHING
        self._zone_side = 1

    @classmethod
    def of(cls, position: Position, history: History) -> Barriers:
        """The barriers of every position from the start of the history up to now."""
        history = history.trimmed()
        first = history.beginning(position)
        flagged = first.flags
        flagged.put_all(_skipped_blanks(first), True)
        for delta in history.played():
            flagged.put_all(delta.flags, True)
        return cls(flagged, position.field.given()[0])

    def note_flags(self, cells: FewOrMany) -> None:
        self._ever_flagged.put_all(cells, True)
        self._unchecked.put_all(cells, True)

    def note_edit(self, added: Points, removed: Points) -> None:
        """A flag near a mine that is removed may come to lie on a blank."""
        self._added.put_all(added, True)
        near = from_spans(to_spans(removed).grow())
        self._unchecked.put_all(near.compress(self._ever_flagged.contains(near), axis=0), True)

    def update(self, field: MineField, zone_side: int) -> None:
        """Put what is new on the map. `zone_side` must be the same each time."""
        flagged = self._unchecked.within(field.bounds)
        blanks = flagged.compress(field.counts(flagged, 1) == 0, axis=0)
        new = np.concatenate([blanks, self._added.within(field.bounds)])
        self._zones = self._zones.add(spans_of(new // zone_side).grow())
        self._zone_side = zone_side
        self._unchecked, self._added = CellSet(), CellSet()

    def may_enclose(self, box: Rect) -> bool:
        """Whether `box` lies within the box round one cluster."""
        # Such a cluster crosses both the row and the column of any cell in the box.
        crossings = self._on_row(box.top), self._on_column(box.left)
        fewer = min(crossings, key=lambda zones: sum(piece.size for piece in zones.pieces()))
        return any(box.clip(outline) == box for outline in self._cluster_boxes(fewer))

    def may_divide(self, bounds: Rect) -> bool:
        """Whether a cluster reaches from one edge of the board to the opposite one."""
        from_top = self._cluster_boxes(self._on_row(bounds.top))
        from_left = self._cluster_boxes(self._on_column(bounds.left))
        return any(box.bottom >= bounds.bottom for box in from_top) or any(
            box.right >= bounds.right for box in from_left
        )

    def _on_row(self, row: int) -> Tree:
        return self._zones.crop(PLANE._replace(top=row // self._zone_side, height=1))

    def _on_column(self, col: int) -> Tree:
        return self._zones.crop(PLANE._replace(left=col // self._zone_side, width=1))

    def _cluster_boxes(self, zones: Tree) -> Iterator[Rect]:
        """The box of cells round each cluster that holds one of these zones."""
        while zones:
            cluster = self._cluster_at(zones.first())
            yield Rect(*(self._zone_side * number for number in cluster.bounds()))
            zones = zones.remove(cluster)

    def _cluster_at(self, zone: Point) -> Spans:
        """Looks in ever larger windows, until the cluster no longer reaches the edge of one."""
        window = square(*zone, 4)
        while True:
            clusters = label(union(self._zones.crop(window).pieces()))
            cluster = clusters.only(clusters.touching(spans_of([zone])))
            if cluster.bounds().clip(window.grow(-1)) == cluster.bounds():
                return cluster
            window = window.grow(window.height)


def _skipped_blanks(position: Position) -> Points:
    """The cells that lie beside a revealed blank, and yet are neither revealed nor pending.

    It reads the mines beside all that is revealed.
    """
    cover, found = position.revealed.cover(position.bounds), [NO_POINTS]
    for piece in cover.pieces():
        near_mines = Tree(to_spans(position.field.among([piece.grow()])).grow())
        for blanks in near_mines.missing(piece):
            for hidden in cover.missing(blanks.grow().clip(position.bounds)):
                found += map(from_spans, position.pending.missing(hidden))
    return np.concatenate(found)
