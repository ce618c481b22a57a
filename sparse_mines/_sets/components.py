"""`Components`: the connected parts of a region."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._base.checks import as_int
from .._kernel.connect import Areas, gather, grouped, measure
from .._kernel.spans import Spans
from .given import Cells, as_any_points

if TYPE_CHECKING:
    from .region import Region


class Components:
    """The connected parts of a region, in the reading order of their first cells.

    `len` counts them, and indexing or a loop gives each as a `Region`. Taking one costs its own
    size. Until then it has no Python object, so there may be millions.

    >>> parts = Region([(0, 0, 2, 2), (0, 5, 1, 3)]).components()
    >>> len(parts), parts[1]
    (2, Region([(0, 5, 1, 3)]))
    """

    def __init__(self, areas: Areas, as_region: Callable[[Spans], Region]) -> None:
        """`Region.components` makes these."""
        self._areas, self._as_region = areas, as_region

    def __len__(self) -> int:
        return self._areas.parts

    def __getitem__(self, index: int) -> Region:
        number = as_int(index, "the index of a part")
        if not -len(self) <= number < len(self):
            raise IndexError(f"there is no part {number}, since there are {len(self):,}")
        return self._as_region(self._spans_of(number % len(self)))

    def __iter__(self) -> Iterator[Region]:
        return map(self.__getitem__, range(len(self)))

    def __repr__(self) -> str:
        return f"<Components: {len(self):,} part{'s' * (len(self) != 1)}>"

    @property
    def areas(self) -> NDArray[Any]:
        """The cells in each part, as `(n,)`: of `int64`, or of objects if one does not fit.

        >>> Region([(0, 0, 2, 2), (0, 5, 1, 3)]).components().areas.tolist()
        [4, 3]
        """
        areas = self._measured[0].copy()
        huge = np.flatnonzero(areas < 0).tolist()
        exact = [self._spans_of(number).area() for number in huge]
        if max(exact, default=0) >= 2**63:
            areas = areas.astype(object)
        areas[huge] = exact
        return areas

    @property
    def bounds(self) -> NDArray[np.int64]:
        """The top, left, height and width of the box round each part, as `(n, 4)`.

        >>> Region([(0, 0, 2, 2), (0, 5, 1, 3)]).components().bounds.tolist()
        [[0, 0, 2, 2], [0, 5, 1, 3]]
        """
        return self._measured[1].copy()

    def labels(self, cells: Cells) -> NDArray[np.int64]:
        """The index of each cell's part, or -1, in the order asked. Each takes one search.

        >>> Region([(0, 0, 2, 2), (0, 5, 1, 3)]).components().labels([(0, 6), (9, 9)]).tolist()
        [1, -1]
        """
        return self._areas.at(as_any_points(cells, ""))

    def _first_columns(self) -> NDArray[np.int64]:
        return self._measured[2]

    def _spans_of(self, number: int) -> Spans:
        order, starts = self._grouped
        return gather(self._areas.spans, order[starts[number] : starts[number + 1]])

    @cached_property
    def _measured(self) -> tuple[NDArray[np.int64], ...]:
        return measure(self._areas)

    @cached_property
    def _grouped(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        return grouped(self._areas)
