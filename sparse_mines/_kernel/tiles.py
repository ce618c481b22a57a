"""`TileSet`: the parts of a plane where mines are crowded, kept at one bit a cell.

The plane is cut into *tiles* that are one word wide. Only some are stored, so the cost follows the
mines wherever they lie: a town takes a patch of tiles, a road a chain, and the land between none.
Each stored tile has three *layers* of bits: the mines, the blanks and the cells that are opened.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sparse_mines._base.geometry import PLANE, Points, Rect
from sparse_mines._base.threads import in_parallel
from sparse_mines._kernel.bits import count_bits, write_edges
from sparse_mines._kernel.points import count_before, row_ranges, seek, to_spans
from sparse_mines._kernel.spans import Spans, Writer, from_rect

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

if not cython.compiled:  # Compiled code has these from the .pxd, as constants of C.
    from sparse_mines._kernel.bits import ALL

    # A tile has 16 rows. With 8, a click among 0.7% mines takes 1.1 times as long. With 32, one
    # among small, scattered clusters takes 1.2 times.
    ROW_BITS, ROWS = 4, 16

# A thread takes about this many tiles at a time.
PART_TILES = 2048

# The table that finds a mine's tile has room for a row this many tiles wide, in 64 kB.
MOST_COLUMNS = 2**14 - 1


class Part(NamedTuple):
    """The tiles from `first` up to `end`, which are all of those in some `rows` of the plane."""

    first: int
    end: int
    rows: Rect


def _places_under(rect: Rect) -> Rect:
    top, left = rect.top >> ROW_BITS, rect.left >> 6
    last_row, last_col = (rect.bottom - 1) >> ROW_BITS, (rect.right - 1) >> 6
    return Rect(top, left, last_row + 1 - top, last_col + 1 - left)


def count_under(rect: Rect) -> int:
    """How many tiles it takes to cover a rectangle."""
    return _places_under(rect).area


def all_under(rect: Rect) -> Points:
    """The places of those tiles."""
    top, left, height, width = _places_under(rect)
    places = np.empty((height * width, 2), np.int64)
    out = places.data
    for row in range(height):
        for col in range(width):
            out[row * width + col, 0], out[row * width + col, 1] = top + row, left + col
    return places


class TileSet:
    """Tiles are numbered in reading order. A layer has a word for each tile and each of its rows.

    `around[tile]` lists the 3 x 3 tiles round one, in reading order. Where none is stored it names
    a spare, numbered `count`, which has no mines and no blanks. So no loop needs to ask.
    """

    def __init__(self, places: Points, mines: Points, rect: Rect, walls: list[Spans]) -> None:
        """A tile's *place* is its row and column among tiles. Mines in no tile are left out.

        No cell of the `walls` is ever opened. One outside `rect` may be, but is never a blank.
        """
        self.count, self.places = len(places), places.reshape(-1).data
        self.points = mines.reshape(-1).data
        self.cells = _cells_of(to_spans(places))
        self.parts = _parts(places)
        self.around = np.empty((self.count, 9), np.int32).data
        self.mines = np.zeros((self.count + 1, ROWS), np.uint64).data
        self.blanks = np.zeros((self.count + 1, ROWS), np.uint64).data
        self.opened = np.empty((self.count + 1, ROWS), np.uint64).data  # `find_blanks` clears it.
        in_parallel(self.mark_mines, self.parts)
        in_parallel(self.find_blanks, self.parts)
        outside = self.cells - from_rect(rect)
        self.walls = [part for wall in walls if (part := wall & self.cells)]
        self.paint(self.mines, outside, False)  # They have done their work, and must not be buried.
        for cells in [outside, *self.walls]:
            self.paint(self.blanks, cells, False)

    def mark_mines(self, part: Part) -> None:
        """A table gives the tile for a mine's column, unless a row of tiles is too wide for it."""
        base, end, points, places = part.first, part.end, self.points, self.places
        width = min((self.cells.right - self.cells.left) >> 6, MOST_COLUMNS)
        last_slot = (1 << int(width).bit_length()) - 1
        tile_at, first, i = np.zeros(last_slot + 1, np.int32).data, base, 0
        with cython.nogil:
            while first < end:
                top, after = places[2 * first] << ROW_BITS, self.end_of_row(first)
                fits = places[2 * after - 1] - places[2 * first + 1] <= last_slot
                for tile in range(first, after):
                    tile_at[places[2 * tile + 1] & last_slot] = tile - base
                i = seek(points, i, top, places[2 * first + 1] << 6)
                while i < len(points) and points[i] < top + ROWS:
                    row, col = points[i] - top, points[i + 1]
                    if fits:
                        tile = max(base + tile_at[col >> 6 & last_slot], first)
                    else:
                        tile = self.tile_near(first, after, col >> 6)
                    is_in_tile = places[2 * tile + 1] == col >> 6
                    self.mines[tile, row] |= (ALL & is_in_tile) << (col & 63)
                    i += 2
                first = after

    def end_of_row(self, tile: int) -> int:
        """The first tile after this one that lies lower."""
        return seek(self.places, 2 * tile, self.places[2 * tile] + 1, self.cells.left >> 6) >> 1

    def tile_near(self, first: int, end: int, col: int) -> int:
        """Of some tiles in one row, the one whose place is in `col`, if any is.

        The search takes no branch that depends on `col`, since no processor could foresee it.
        """
        count = end - first
        while count > 1:
            half = count >> 1
            first, count = first + half * (self.places[2 * (first + half) + 1] <= col), count - half
        return first

    def link(self, first: int, end: int) -> None:
        """Fill in `around` for some tiles."""
        places = self.places
        for down in range(3):
            near = seek(places, 0, places[2 * first] + down - 1, places[2 * first + 1] - 1)
            for tile in range(first, end):
                row, col = places[2 * tile] + down - 1, places[2 * tile + 1] - 1
                while near < len(places) and (
                    places[near] < row or (places[near] == row and places[near + 1] < col)
                ):
                    near += 2
                other = near
                for across in range(3):
                    at = min(other, len(places) - 2)
                    is_there = (places[at] == row) & (places[at + 1] == col + across)
                    self.around[tile, 3 * down + across] = at >> 1 if is_there else self.count
                    other += 2 * is_there

    def find_blanks(self, part: Part) -> None:
        first, end = part.first, part.end
        with cython.nogil:
            self.link(first, end)
            for tile in range(first, end):
                above, here = self.beside_mines(tile, 0, ROWS - 1), self.beside_mines(tile, 3, 0)
                for row in range(ROWS - 1):
                    below = self.beside_mines(tile, 3, row + 1)
                    self.blanks[tile, row], above, here = ALL ^ (above | here | below), here, below
                self.blanks[tile, ROWS - 1] = ALL ^ (above | here | self.beside_mines(tile, 6, 0))
                for row in range(ROWS):
                    self.opened[tile, row] = 0

    def beside_mines(self, tile: int, left: int, row: int) -> int:
        """The cells on or beside a mine, in a row of the three tiles at `around[tile, left]`."""
        before = self.mines[self.around[tile, left], row]
        after = self.mines[self.around[tile, left + 2], row]
        word = self.mines[self.around[tile, left + 1], row]
        return (word | word << 1 | word >> 1 | before >> 63 | after << 63) & ALL

    def paint(self, layer: memoryview, cells: Spans, present: bool) -> None:
        """Add cells to a layer, or take them away. They must all lie in the tiles."""
        places, row_start = self.places, 0
        with cython.nogil:
            for band in range(cells.bands):
                top, bottom = cells.rows[band], cells.rows[band + 1]
                while top < bottom and cells.starts[band] < cells.starts[band + 1]:
                    end = min(bottom, (top | ROWS - 1) + 1)
                    at = row_start = seek(places, row_start, top >> ROW_BITS, cells.left >> 6)
                    for i in range(cells.starts[band], cells.starts[band + 1], 2):
                        left, right = cells.edges[i], cells.edges[i + 1]
                        if places[at + 1] != left >> 6:
                            at = seek(places, at, top >> ROW_BITS, left >> 6)
                        for across in range(((right - 1) >> 6) - (left >> 6) + 1):
                            tile = (at >> 1) + across
                            bits = columns(left, right, places[2 * tile + 1] << 6)
                            for row in range(top & ROWS - 1, ((end - 1) & ROWS - 1) + 1):
                                word = layer[tile, row] | bits
                                layer[tile, row] = word if present else word ^ bits
                    top = end

    def unopened(self, part: Part) -> tuple[Spans, int]:
        """The cells of a part's tiles that the opening leaves out, and how many mines they hold."""
        walls = [wall.clip(part.rows) for wall in self.walls]
        for wall in walls:
            self.paint(self.opened, wall, False)
        self.bury(part.first, part.end)
        for wall in walls:  # A mine that is flagged, exploded or buried already is a wall too.
            self.paint(self.opened, wall, False)
        return self.holes(part.first, part.end)

    def bury(self, first: int, end: int) -> None:
        """Count as opened each mine that one digit gives away, to spare the opening a hole there.

        Such a digit has no hidden neighbour but mines. We look only at those with all their
        neighbours in one tile.
        """
        with cython.nogil:
            for tile in range(first, end):
                above, here = self.amid_known(tile, 0), self.amid_known(tile, 1)
                last = before_last = 0
                for row in range(1, ROWS - 1):
                    below = self.amid_known(tile, row + 1)
                    digits = above & here & below & ~self.mines[tile, row]
                    near = digits | digits << 1 | digits >> 1
                    self.opened[tile, row - 1] |= before_last | last | near
                    above, here, before_last, last = here, below, last, near
                self.opened[tile, ROWS - 2] |= before_last | last
                self.opened[tile, ROWS - 1] |= last

    def amid_known(self, tile: int, row: int) -> int:
        """The cells of a row that are opened or mined, as are those on either side."""
        known = self.opened[tile, row] | self.mines[tile, row]
        return known & known << 1 & known >> 1

    def holes(self, first: int, end: int) -> tuple[Spans, int]:
        """The cells of some tiles that are not opened, and how many mines they hold."""
        places = self.places
        holed, count = np.empty(end - first, np.int64).data, 0  # the tiles that have any
        edges = mines = 0
        with cython.nogil:
            for tile in range(first, end):
                word = ALL
                for row in range(ROWS):
                    word &= self.opened[tile, row]
                if word != ALL:
                    holed[count], count = tile, count + 1
                    for row in range(ROWS):
                        word = ALL ^ self.opened[tile, row]
                        if word:
                            edges += 2 * count_bits(word & ~(word << 1))
                            mines += count_bits(word & self.mines[tile, row])
        out, first = Writer(min(edges, (ROWS + 1) * count), edges), 0
        with cython.nogil:
            while first < count:
                top, end = places[2 * holed[first]], first
                while end < count and places[2 * holed[end]] == top:
                    end += 1
                for row in range(ROWS):
                    n = out.used
                    for i in range(first, end):
                        word = ALL ^ self.opened[holed[i], row]
                        if word:
                            n = _add_word(out, n, word, places[2 * holed[i] + 1] << 6)
                    out.add_band(top * ROWS + row, top * ROWS + row + 1, n)
                first = end
        return out.finish(), mines


def _cells_of(places: Spans) -> Spans:
    out = Writer(places.bands, 2 * places.size)
    for band in range(places.bands):
        for i in range(places.starts[band], places.starts[band + 1]):
            out.edges[i] = 64 * places.edges[i]
        top, bottom = ROWS * places.rows[band], ROWS * places.rows[band + 1]
        out.add_band(top, bottom, places.starts[band + 1])
    return out.finish()


def _parts(places: Points) -> list[Part]:
    if len(places) <= PART_TILES:  # the usual case, made quick
        return [Part(0, len(places), PLANE)]
    parts, first = [], 0
    for rows in row_ranges(places, PART_TILES):
        end = count_before(places, rows.bottom, PLANE.left)
        cells = Rect(ROWS * rows.top, PLANE.left, ROWS * rows.height, PLANE.width)
        parts.append(Part(first, end, cells.clip(PLANE)))
        first = end
    return parts


def columns(left: int, right: int, origin: int) -> int:
    """The columns from `left` up to `right`, in a word that starts at `origin` and meets them."""
    return ALL << max(left - origin, 0) & ALL >> max(origin + 64 - right, 0)


def _add_word(out: Writer, end: int, word: int, left: int) -> int:
    """Put a word's cells after the band's edges so far, and return their new end."""
    flips = (word ^ word << 1) & ALL
    if word & 1 and end > out.used and out.edges[end - 1] == left:  # The last span goes on.
        end, flips = end - 1, flips ^ 1
    end = write_edges(out, end, flips, left)
    if word >> 63:
        out.edges[end], end = left + 64, end + 1
    return end
