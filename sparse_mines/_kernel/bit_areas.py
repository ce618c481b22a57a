"""The connected areas of a bitmap.

Labelling costs by the span, and a flood of bits by the word. Where spans are short and many, most
of them usually belong to one *main* area. So we flood that area, and label only what is left.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._base.geometry import Mask, Rect
from .bit_flood import flood_bits
from .bits import Bitmap
from .connect import label, locate
from .masks import to_mask
from .spans import Spans, from_rect

# A set of cells in the form that suits it. Both forms have `clip`, `area` and `bounds`.
CellsInRect: TypeAlias = Bitmap | Spans

# With a span in every so many cells of a row, flooding and labelling take about the same time.
CELLS_PER_SPAN = 200


class BitAreas:
    """Areas are numbered from 0, alike whenever the bits are alike. The main one comes last."""

    def __init__(self, cells: Bitmap, diagonal: bool) -> None:
        """It uses `cells` up. With `diagonal`, cells that meet only at a corner are connected."""
        self._main = _main_area(cells) if diagonal else None  # `flood_bits` knows no other way.
        if self._main is not None:
            cells.array[:] ^= self._main.array
        self._rest = label(cells.spans(), diagonal)
        self.parts = self._rest.parts + (self._main is not None)

    @property
    def nbytes(self) -> int:
        bits = 0 if self._main is None else self._main.array.nbytes
        return bits + 24 * (self._rest.spans.size + self._rest.spans.bands)

    def inside(self, rect: Rect) -> NDArray[np.int64]:
        """The area of each span of the cells that lie in `rect`, in reading order."""
        cells = self._rest.spans.clip(rect)
        if self._main is None:
            return self._rest.under(cells)
        found = locate(self._rest.spans, cells | self._main.clip(rect).spans())
        areas = np.full(len(found), self._rest.parts)
        areas[found >= 0] = self._rest.labels[found[found >= 0]]
        return areas

    def touching(self, cells: Spans) -> NDArray[np.int64]:
        """The areas that hold any of `cells`, which lie in the bitmap. An area may repeat."""
        areas = self._rest.touching(cells)
        if self._main is None or not cells:
            return areas
        wanted = Bitmap(self._main.rect)
        wanted.paint(cells, True)
        is_touched = (wanted.array & self._main.array).any()
        return np.append(areas, self._rest.parts) if is_touched else areas

    def only(self, chosen: NDArray[np.int64]) -> CellsInRect:
        """The cells of the chosen areas."""
        others = chosen[chosen < self._rest.parts]
        if self._main is None or len(others) == len(chosen):
            return self._rest.only(others)
        cells = self._main.clip(self._main.rect)
        cells.paint(self._rest.only(others), True)
        return cells


def _main_area(cells: Bitmap) -> Bitmap | None:
    """The area round the longest span of the middle row, unless that row has few spans."""
    row = cells.rect._replace(top=cells.top + cells.height // 2, height=1)
    lefts, rights = cells.clip(row).spans().arrays()[2].reshape(-1, 2).T
    if len(lefts) * CELLS_PER_SPAN < row.width:
        return None
    start = int(lefts[np.argmax(rights - lefts)])
    return flood_bits(cells, from_rect(row._replace(left=start, width=1)))


def grown(cells: CellsInRect, radius: int, without: Spans) -> CellsInRect:
    """The cells within `radius` steps, less some. A bitmap changes in place, and keeps its size."""
    if isinstance(cells, Spans):
        return cells.grow(radius) - without
    cells.grow(radius)
    cells.paint(without, False)
    return cells


def mask_of(cells: CellsInRect, rect: Rect) -> Mask:
    """Which cells of `rect` are in the set. A bitmap must cover it."""
    return to_mask([cells], rect) if isinstance(cells, Spans) else cells.clip(rect).mask()
