"""Chooses the *windows*, the rectangles in which the span flood works.

Any choice gives the same cells; a good one reads few mines that the opening never touches. So
windows grow while they *pay*, which is when the flood touches a fair share of what they hold, and
shrink when they do not. A plain is crossed in a few huge windows, and a corridor is walked in small
ones, instead of reading every mine in the box round it.

This is arithmetic alone: the flood asks for a window, and reports how it went.
"""

from ..._base.geometry import Point, Rect, square

# The first window reaches this far from the click. Opening rooms of 29 x 29 cells takes twice as
# long with 8, and also with 128.
FIRST_RADIUS = 32
# Reading this many mines and spans costs no more than starting a window does. With 256, diagonal
# corridors take 0.9 times as long, and with 4096 rings take 0.7 times, each at the other's expense.
SMALL_WORK = 1024
# After a window that paid, the next has this many times the radius. With 2, an opening among 5%
# mines takes 1.2 times as long.
_GROWTH = 4
# When a window holds almost no obstacles, the opening is sure to outgrow it, so we skip to one with
# this many times the radius. With 4, a click among 10**6 mines takes six times as long.
_SKIP_FACTOR = 16
# A window pays if the flood touches at least one in this many of its mines and spans. Any value
# from 2 to 32 is as quick.
_PAYS = 8
# A few straight walls, or any number of long strips that earlier moves revealed, put up to this
# many mines and spans in a window for each cell of its radius. The flood gains few spans beside
# them, yet such windows must grow, or the flood would creep along the walls' whole length.
_WORK_OF_LINES = 4
# "Almost no obstacles" means one to this many mines. Any value from 16 to 256 is as quick.
OPEN_COUNTRY = 64
# Once a window gains this much, and the opening has at most _THIN spans to a row, we go on in
# *slabs*: windows as wide as the limit, which gain about this much each. They fit the cache, and
# leave few loose ends. A diagonal takes 2.2 times as long without slabs, and 2.7 times with 2**12.
SLAB_GAIN, _THIN = 2**15, 8


class Windows:
    def __init__(self, limit: Rect, ceiling: int) -> None:
        """No window leaves `limit`, or holds over `ceiling` mines."""
        self._limit, self._ceiling = limit, ceiling
        self._radius = FIRST_RADIUS
        self._slab = 0  # how many rows, if it is to be one
        self._may_slab = True  # until the limit proves too wide for even a low one
        self._breadth: int | None = None  # how far it may reach sideways, if not the whole radius
        self._gain = 0
        self._may_skip = True
        self._behind: Point | None = None  # in a corridor, the cell that the last window began at

    def around(self, cell: Point, downward: bool = True) -> Rect:
        """The next window, which holds `cell`. `downward` says which way the flood is going."""
        window = self._limit
        if self._slab:
            top = cell[0] if downward else cell[0] + 1 - self._slab
            # It takes in the edge of the last one, where a few cells open only from this side.
            window = window._replace(top=top, height=self._slab).grow(FIRST_RADIUS).clip(window)
        elif max(window.height, window.width) > 2 * _GROWTH * self._radius:
            window = square(*self._centre(cell), self._radius).clip(window)
        if self._breadth is not None:
            columns = Rect(
                window.top, cell[1] - self._breadth, window.height, 2 * self._breadth + 1
            )
            window = columns.clip(window)
        return window

    def most_mines(self) -> int | None:
        """How many mines the window may hold; None if it cannot be made smaller.

        Far more than the last gain would account for means that it has strayed into a mass.
        """
        if self._slab:
            return min(_GROWTH * SLAB_GAIN, self._ceiling)
        if self._radius <= FIRST_RADIUS:
            return None
        expected = max(2 * _SKIP_FACTOR**2 * self._gain, _WORK_OF_LINES * self._radius)
        return min(max(OPEN_COUNTRY * SMALL_WORK, expected), self._ceiling)

    def shrink(self) -> None:
        """The window held more mines than that."""
        self._may_skip = False
        if self._slab:
            self._slab = self._slab // 2 if self._slab > 2 * FIRST_RADIUS else 0
            self._may_slab = self._slab > 0
        else:
            self._radius //= 2

    def narrow(self, window: Rect) -> bool:
        """The window's spans would shatter. False if it is too narrow to mind."""
        if window.width <= 2 * FIRST_RADIUS + 1:
            return False
        self._breadth = max(window.width // 4, FIRST_RADIUS)
        return True

    def skip(self, window: Rect, mines: int, obstacles: int) -> bool:
        """Whether to skip this window for a far larger one, because it has so few obstacles."""
        if not self._may_skip or self._radius >= self._reach() or OPEN_COUNTRY * obstacles > mines:
            return False
        if self._slab or window == self._limit:
            return False
        self._radius, self._gain = _SKIP_FACTOR * self._radius, max(self._gain, mines)
        return True

    def flooded(self, cell: Point, work: int, gain: int, rows: int = 0, widest: int = 0) -> None:
        """The window round `cell` held `work` mines and spans, and the flood touched `gain`.

        The window had so many `rows`, and the flood left at most `widest` spans in one.
        """
        radius, paid = self._radius, work <= SMALL_WORK or _PAYS * gain >= work
        thin = paid and self._may_slab and 0 < widest <= _THIN
        if thin and (self._slab or gain >= SLAB_GAIN):
            too_low = rows >= self._slab and work < SLAB_GAIN
            self._slab = min((self._slab or rows) * (2 if too_low else 1), self._limit.height)
        else:
            self._slab = 0
        if paid or work <= _WORK_OF_LINES * radius:
            radius = min(_GROWTH * radius, self._reach())
        elif work > _GROWTH * SMALL_WORK:
            radius = max(radius // 2, FIRST_RADIUS)
        self._behind = cell if radius <= self._radius else None
        self._radius, self._gain, self._may_skip = radius, gain, True
        if self._breadth is not None:
            self._breadth = 2 * self._breadth if self._breadth < self._limit.width else None

    def _reach(self) -> int:
        """A radius that takes in the whole limit from anywhere."""
        return max(self._limit.height, self._limit.width)

    def _centre(self, cell: Point) -> Point:
        """In a corridor, most of the window is put ahead of the flood."""
        if self._behind is None:
            return cell
        down, across = cell[0] - self._behind[0], cell[1] - self._behind[1]
        lead, length = 7 * self._radius // 8, max(abs(down), abs(across), 1)
        return cell[0] + lead * down // length, cell[1] + lead * across // length
