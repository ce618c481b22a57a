"""Lists the cells of a large opening as tuples, which is most of what `click_board` then costs."""

from __future__ import annotations

import gc

from sparse_mines._base.geometry import Point
from sparse_mines._kernel.spans import Spans

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

if not cython.compiled:
    from sparse_mines._kernel.stand_in import untrack


def add_pairs(cells: list[Point], spans: Spans) -> None:
    """The garbage collector would add a quarter to the time, and could find nothing here.

    So compiled code pauses it. No other thread can run meanwhile, and notice.
    """
    pauses = cython.compiled and gc.isenabled()
    try:
        if pauses:
            gc.disable()
        _add(cells, spans)
    finally:
        if pauses:
            gc.enable()


def _add(cells: list[Point], spans: Spans) -> None:
    """The pairs share their numbers, since making those would take as long as the rest."""
    cols = list(range(spans.left, spans.right))
    for band in range(spans.bands):
        for row in list(range(spans.rows[band], spans.rows[band + 1])):
            for i in range(spans.starts[band], spans.starts[band + 1], 2):
                for col in range(spans.edges[i], spans.edges[i + 1]):
                    pair = row, cols[col - spans.left]
                    untrack(pair)
                    cells.append(pair)
