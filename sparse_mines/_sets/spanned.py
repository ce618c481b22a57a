"""`Spanned`: what the package's own sets of cells have in common.

Two of them combine as spans, so neither is expanded. An intersection or a difference lists only one
of them, and asks the other for its cells nearby: a small region less a million far flags costs what
the region does.
"""

from collections.abc import Iterator
from typing import ClassVar

from .._base.geometry import Point
from .._kernel.spans import Spans


class Spanned:
    """A set of cells that can give itself as spans."""

    __slots__ = ()

    _cost_to_list: ClassVar[int] = 0  # an intersection lists the operand with the lower one

    def _all(self) -> Spans:
        raise NotImplementedError

    def _near(self, cells: Spans) -> Spans:
        """Some of this set, with all of it that lies in `cells`."""
        return self._all().clip(cells.bounds())

    def _size(self) -> int:
        return self._all().area()

    def __contains__(self, cell: object) -> bool:
        raise NotImplementedError

    def __iter__(self) -> Iterator[Point]:
        raise NotImplementedError


def common(a: Spanned, b: Spanned) -> Spans:
    listed, asked = (a, b) if a._cost_to_list <= b._cost_to_list else (b, a)
    cells = listed._all()
    return cells & asked._near(cells)


def only_in(a: Spanned, b: Spanned) -> Spans:
    cells = a._all()
    return cells - b._near(cells)
