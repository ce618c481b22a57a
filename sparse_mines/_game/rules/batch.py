"""Works out many clicks or flags as one move, with no Python object for each cell.

Clicks come to the same in any order, so they are played in the order that is quickest:

1. One blank is flooded alone. On a sparse board that opens nearly all the others too.
2. The rest spread together in *waves*: a BFS that takes a whole level of its queue at once. That
   finishes small openings, however far apart they lie.
3. Openings that are still growing after that, or that lie close together, go to the span flood.
"""

import numpy as np

from ..._base.codes import Cell
from ..._base.geometry import Mask, Points, Rect, are_inside, pairs_of
from ..._kernel.cell_set import CellSet
from ..._kernel.points import extent, from_spans, sort_unique, to_spans
from ..._kernel.spans import Spans
from ..._kernel.tree import Tree
from ..._mines.field import merged
from ..delta import Delta
from ..flood import windows
from ..flood.span_flood import Flood, span_flood
from ..position import Position
from .moves import by_bfs, check_in_play, leaving, with_flood

# Up to this many clicks are first tried by the BFS. Without that, batches of 500 take 1.6 times as
# long.
FEW_CLICKS = 1024
# The span flood takes over after this many waves. With 16, clicks all over a world of 13% mines
# take 1.5 times as long.
MOST_WAVES = 64
# It also takes over once a wave has this many times the blanks of the first. With 4, those clicks
# take 1.8 times as long.
MOST_GROWTH = 16
# And it takes over if the box round a wave has no more than this many mines for each of its cells.
# Without that, 2,000 clicks on 1000 x 1000 cells with 9% mines take 36 times as long.
MINES_PER_CELL = 64


def clickable(position: Position, cells: Points) -> Points:
    """The hidden, unflagged ones among `cells`: sorted, each once."""
    cells = sort_unique(cells)
    return cells.compress(position.codes_at(cells) == Cell.HIDDEN, axis=0)


def reveal_many(position: Position, cells: Points, limit: Rect) -> Delta:
    clicks = clickable(position, cells)
    if not len(clicks):
        return Delta("reveal_many", None)
    check_in_play(position, "reveal", next(pairs_of(clicks[:1])))
    few = len(clicks) <= FEW_CLICKS
    if few and (delta := by_bfs(position, "reveal_many", None, list(pairs_of(clicks)), limit)):
        return delta
    blank = position.field.counts(clicks, 1) == 0  # It reads more, so it meets any limit first.
    mined = position.field.contains(clicks)
    hit, blanks = clicks.compress(mined, axis=0), clicks.compress(blank, axis=0)

    flood = span_flood(position, Flood.at(Tree(to_spans(blanks[:1]))), limit)
    rest = ~(mined | flood.flooded.contains(clicks))
    flood = _in_waves(position, flood, clicks.compress(rest, axis=0), blank[rest], limit)
    extra_work = MOST_GROWTH * windows.SMALL_WORK * len(blanks)
    flood = span_flood(position, flood, limit, extra_work)
    complete = not (flood.front or flood.beyond)
    delta = Delta("reveal_many", None, len(hit), hit, hit, complete=complete)
    return with_flood(position, delta, flood)


def _in_waves(position: Position, flood: Flood, wave: Points, blank: Mask, limit: Rect) -> Flood:
    """Open the safe cells of `wave`, and go on from the `blank` ones while that pays."""
    most_blanks, seen = MOST_GROWTH * int(np.count_nonzero(blank)), CellSet()
    opened, blanks = [wave], [wave.compress(blank, axis=0)]
    while len(opened) < MOST_WAVES:
        seen.put_all(wave, True)
        last = to_spans(blanks[-1])
        wave = _next_to(position, flood, last, last)
        wave = wave.compress(are_inside(wave, limit) & ~seen.contains(wave), axis=0)
        blank = position.field.counts(wave, 1) == 0
        if not len(wave) or np.count_nonzero(blank) > most_blanks or _is_close(position, wave):
            break
        opened.append(wave)
        blanks.append(wave.compress(blank, axis=0))
    return after_opening(position, flood, to_spans(merged(opened)), to_spans(merged(blanks)), limit)


def after_opening(
    position: Position, flood: Flood, opened: Spans, blanks: Spans, limit: Rect
) -> Flood:
    """The flood with some safe cells added, ready to go on from the `blanks` among them."""
    spill = to_spans(_next_to(position, flood, blanks, opened))
    return flood.after(opened, opened.area(), spill, limit)


def _next_to(position: Position, flood: Flood, blanks: Spans, opened: Spans) -> Points:
    """The cells that a flood would enter from `blanks`."""
    ring = from_spans(blanks.grow().clip(position.bounds) - opened)
    return ring.compress(~(position.are_walls(ring) | flood.flooded.contains(ring)), axis=0)


def _is_close(position: Position, wave: Points) -> bool:
    """Whether so few mines lie between these cells that the span flood can read them all."""
    top, left, last_row, last_col = extent(wave)
    box = Rect(top, left, last_row + 1 - top, last_col + 1 - left)
    return position.field.fetch(box, MINES_PER_CELL * len(wave)) is not None


def flag_many(position: Position, cells: Points) -> Delta:
    cells = clickable(position, cells)
    pending = leaving(position, to_spans(cells)) if position.pending else ()
    return Delta("flag_many", None, pending=pending, flags=cells)


def unflag_many(position: Position, cells: Points) -> Delta:
    flagged = cells.compress(position.flags.contains(cells), axis=0)
    return Delta("unflag_many", None, unflags=sort_unique(flagged))
