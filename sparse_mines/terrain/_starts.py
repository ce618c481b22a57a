"""`Starts`: the pixels that a flood begins at."""

from typing import Any, NamedTuple

import numpy as np

from .._base.checks import as_cell_in, refuse_many
from .._base.errors import BoardError
from .._base.geometry import Point, Points, Rect, points_of
from .._kernel.points import from_spans, sort_unique, spans_of
from .._kernel.spans import Spans, from_rect
from .._sets.given import as_points
from ._geography.places import is_many, pixels_at
from ._sources.source import Source


class Starts(NamedTuple):
    cells: Spans
    click: Point | None  # a single click, which reveals its own pixel even if that is not passable
    listed: Points | None  # None for the raster's edge
    wrap: bool

    def tiles(self, bounds: Rect, shape: tuple[int, int]) -> Points:
        """The first pixel of each tile that holds a start."""
        if self.listed is None:
            grid = Rect(0, 0, -(-bounds.height // shape[0]), -(-bounds.width // shape[1]))
            return np.multiply(from_spans(_edge(grid, self.wrap)), shape)
        return np.multiply(sort_unique(np.floor_divide(self.listed, shape)), shape)


def choose_starts(source: Source, wrap: bool, **ways: Any) -> Starts:
    given = {name: value for name, value in ways.items() if value is not None}
    if len(given) != 1:
        raise BoardError(
            f"give exactly one of click, xy, lonlat and starts, not {' and '.join(given) or 'none'}"
        )
    name, value = given.popitem()
    if name == "click":
        refuse_many(value, "starts")
        cells = points_of([as_cell_in(value, "click", source.bounds, "the raster")])
    elif name != "starts":
        cells = pixels_at(source.grid, source.bounds, value, name)
    elif isinstance(value, str):
        if value != "edge":
            raise BoardError(f'starts must be "edge" or (row, col) pairs, not {value!r}')
        return Starts(_edge(source.bounds, wrap), None, None, wrap)
    else:
        cells = as_points(value, "start", source.bounds, "the raster", single="click")
    click = None if name == "starts" or is_many(value) else (cells.item(0), cells.item(1))
    return Starts(spans_of(cells), click, cells, wrap)


def _edge(rect: Rect, wrap: bool) -> Spans:
    """A map that wraps has only a top and a bottom."""
    inner = rect.grow(-1)
    return from_rect(rect) - from_rect(inner._replace(left=0, width=rect.width) if wrap else inner)
