"""Floods stored tiles, and the *plain* between them.

The plain has no obstacles, so each of its connected areas is reached whole or not at all. A tile is
flooded row by row, 64 cells at a step. The two meet in *contacts*: a contact is the cells of one
tile that touch one span of the plain.

    plain . . . . | # # # # |         When the flood reaches an area of the plain, it opens the
          . . . . | c # # # |         cells of all its contacts. When it reaches a blank in a
          . . . . | c # # # | tile    contact, it has reached that area.

A tile *waits* on a stack whenever it has a blank that is opened, but not yet spread from.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from sparse_mines._base.threads import in_parallel
from sparse_mines._kernel.bit_flood import filled
from sparse_mines._kernel.connect import Areas, label
from sparse_mines._kernel.points import seek
from sparse_mines._kernel.spans import EMPTY, Spans
from sparse_mines._kernel.tiles import Part, TileSet, columns

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

if not cython.compiled:  # Compiled code has these from the .pxd, as constants of C.
    from sparse_mines._kernel.bits import ALL
    from sparse_mines._kernel.tiles import ROW_BITS, ROWS

# A contact is a row of these numbers. Its rows and columns count from its tile's corner.
TILE, AREA, EARLIER, TOP, BOTTOM, LEFT, RIGHT = range(7)


def flood_tiles(tiles: TileSet, ground: Spans, starts: Spans) -> Spans:
    """Flood the tiles, and the plain that the rest of the `ground` makes.

    It fills in the tiles' opened cells and uses up their blanks. It returns the plain reached.
    """
    flood = _Flood(tiles)
    flood.start_in_tiles(starts & tiles.cells)
    if not ground:
        flood.run()
        return EMPTY
    plain = label(ground - tiles.cells)
    flood.add_plain(plain, plain.touching(starts).data)
    flood.run()
    return plain.only(np.asarray(flood.is_reached).nonzero()[0])


class _Flood:
    def __init__(self, tiles: TileSet) -> None:
        self.tiles, self.plain = tiles, EMPTY
        self.blanks, self.opened = self.tiles.blanks, self.tiles.opened
        self.is_waiting = np.zeros(tiles.count + 1, np.uint8).data
        self.stack, self.waiting = np.empty(tiles.count, np.int32).data, 0
        self.gained = np.zeros(ROWS + 2, np.uint64).data  # by one tile, between two spare rows

    def add_plain(self, plain: Areas, starts: memoryview) -> None:
        """Find its contacts, and reach the areas `starts`."""
        self.plain, self.labels = plain.spans, plain.labels.data
        self.is_reached = np.zeros(plain.parts, np.uint8).data
        # Contacts come tile by tile. Those of one area are also chained, each to an EARLIER one.
        self.contacts = np.concatenate(in_parallel(self.contacts_of, self.tiles.parts)).data
        self.first_contact = np.zeros(self.tiles.count + 1, np.int32).data
        self.last_contact = np.full(plain.parts, -1, np.int32).data
        with cython.nogil:
            for i in range(len(self.contacts)):
                area = self.contacts[i, AREA]
                self.contacts[i, EARLIER], self.last_contact[area] = self.last_contact[area], i
                self.first_contact[self.contacts[i, TILE] + 1] += 1
            for tile in range(self.tiles.count):
                self.first_contact[tile + 1] += self.first_contact[tile]
            for i in range(len(starts)):
                self.reach(starts[i])

    def contacts_of(self, part: Part) -> NDArray[np.int32]:
        first, end = part.first, part.end
        room, count = 0, 6 * (end - first)
        while count > room:  # A second turn is needed only where walls break the plain up.
            room, contacts = count, np.empty((count, 7), np.int32)
            count = self.list_contacts(first, end, contacts.data)
        return contacts[:count]

    def list_contacts(self, first: int, end: int, out: memoryview) -> int:
        """Write as many as there is room for, and return how many there are."""
        plain, places, n = self.plain, self.tiles.places, 0
        with cython.nogil:
            highest = plain.band_at((places[2 * first] << ROW_BITS) - 1)
            for tile in range(first, end):
                top, left = places[2 * tile] << ROW_BITS, places[2 * tile + 1] << 6
                while highest < plain.bands and plain.rows[highest + 1] < top:
                    highest += 1
                band = highest
                while band < plain.bands and plain.rows[band] <= top + ROWS:
                    i = plain.edge_after(band, left - 1) & ~1
                    while i < plain.starts[band + 1] and plain.edges[i] <= left + 64:
                        if n < len(out):
                            out[n, TILE], out[n, AREA] = tile, self.labels[i >> 1]
                            out[n, TOP] = max(plain.rows[band] - 1 - top, 0)
                            out[n, BOTTOM] = min(plain.rows[band + 1] + 1 - top, ROWS)
                            out[n, LEFT] = max(plain.edges[i] - 1 - left, 0)
                            out[n, RIGHT] = min(plain.edges[i + 1] + 1 - left, 64)
                        n, i = n + 1, i + 2
                    band += 1
        return n

    def start_in_tiles(self, starts: Spans) -> None:
        self.tiles.paint(self.opened, starts, True)
        first = seek(self.tiles.places, 0, starts.top >> ROW_BITS, starts.left >> 6)
        end = seek(
            self.tiles.places, first, (starts.bottom - 1) >> ROW_BITS, (starts.right + 63) >> 6
        )
        for tile in range(first >> 1, end >> 1):
            for row in range(ROWS):
                self.wake_if(self.opened[tile, row] & self.blanks[tile, row], tile)

    def run(self) -> None:
        with cython.nogil:
            while self.waiting:
                self.waiting -= 1
                tile = self.stack[self.waiting]
                self.flood_tile(tile)
                self.is_waiting[tile] = False
                self.spread_to_tiles(tile)
                if self.plain.size:
                    self.spread_to_plain(tile)

    def open(self, tile: int, row: int, cells: int) -> int:
        """Returns those of the cells that are blanks which the flood has yet to reach."""
        self.opened[tile, row] |= cells
        return cells & self.blanks[tile, row]

    def wake_if(self, seeds: int, tile: int) -> None:
        if seeds and not self.is_waiting[tile]:
            self.is_waiting[tile], self.stack[self.waiting] = True, tile
            self.waiting += 1

    def reach(self, area: int) -> None:
        i = -1 if self.is_reached[area] else self.last_contact[area]
        self.is_reached[area] = True
        while i >= 0:
            cells = columns(self.contacts[i, LEFT], self.contacts[i, RIGHT], 0)
            tile, seeds = self.contacts[i, TILE], 0
            for row in range(self.contacts[i, TOP], self.contacts[i, BOTTOM]):
                seeds |= self.open(tile, row, cells)
            self.wake_if(seeds, tile)
            i = self.contacts[i, EARLIER]

    def flood_tile(self, tile: int) -> None:
        """Spread inside a tile from its opened blanks. Those reached move to `gained`."""
        for row in range(ROWS):
            self.gained[row + 1] = 0
        while self.sweep(tile, 0, 1) and self.sweep(tile, ROWS - 1, -1):
            pass

    def sweep(self, tile: int, row: int, step: int) -> bool:
        """Go once down or up a tile. Returns whether a sweep the other way may gain more."""
        before = left_behind = missed = 0
        for _ in range(ROWS):
            blank, gained = self.blanks[tile, row], self.gained[row + 1]
            cells = (_widened(before) | self.opened[tile, row]) & blank
            # Among few mines, every blank is usually within a step of one that is opened.
            if _widened(cells) & blank == blank:
                cells = blank
            elif cells:
                cells = filled(cells, blank)
            missed |= _widened(cells) & left_behind
            self.blanks[tile, row] = left_behind = blank ^ cells
            self.gained[row + 1] = before = gained | cells
            row += step
        return missed != 0

    def spread_to_tiles(self, tile: int) -> None:
        """Those on either side go on the stack last, and so come next: they lie near in memory."""
        self.spread_along(tile, 0, ROWS - 1, self.gained[1])
        self.spread_along(tile, 6, 0, self.gained[ROWS])
        before, after = self.tiles.around[tile, 3], self.tiles.around[tile, 5]
        seeds_before = seeds_after = 0
        above, here = 0, self.gained[1]
        for row in range(ROWS):
            below = self.gained[row + 2]
            cells, above, here = above | here | below, here, below
            self.opened[tile, row] |= _widened(cells)
            seeds_before |= self.open(before, row, cells << 63 & ALL)
            seeds_after |= self.open(after, row, cells >> 63)
        self.wake_if(seeds_before, before)
        self.wake_if(seeds_after, after)

    def spread_along(self, tile: int, left: int, row: int, cells: int) -> None:
        """Open what touches `cells` in one row of the three tiles from `around[tile, left]`."""
        other = self.tiles.around[tile, left]
        self.wake_if(self.open(other, row, cells << 63 & ALL), other)
        other = self.tiles.around[tile, left + 1]
        self.wake_if(self.open(other, row, _widened(cells)), other)
        other = self.tiles.around[tile, left + 2]
        self.wake_if(self.open(other, row, cells >> 63), other)

    def spread_to_plain(self, tile: int) -> None:
        for i in range(self.first_contact[tile], self.first_contact[tile + 1]):
            if not self.is_reached[self.contacts[i, AREA]]:
                cells = columns(self.contacts[i, LEFT], self.contacts[i, RIGHT], 0)
                for row in range(self.contacts[i, TOP], self.contacts[i, BOTTOM]):
                    if cells & self.gained[row + 1]:
                        self.reach(self.contacts[i, AREA])


def _widened(cells: int) -> int:
    """The cells of a word, and those on either side of them."""
    return cells | cells << 1 & ALL | cells >> 1
