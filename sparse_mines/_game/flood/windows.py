"""Chooses the *windows*, the rectangles in which the span flood works.

Any choice gives the same cells; a good one reads few mines that the opening never touches. A window
is a square round a cell that the flood has yet to enter, and its radius follows the last window:

    it held next to nothing, or the flood swept over nearly all of it     leap
    it *paid*: the flood touched a fair share of what it held             grow
    it held much that the flood never touched                             halve

So a plain is crossed in a few huge windows, and a corridor is walked in small ones, instead of
reading every mine in the box round it.

This is arithmetic alone: the flood asks for a window, and reports how it went. *Work* is the number
of mines in a window, plus the spans of its walls.
"""

from ..._base.geometry import Point, Rect, square

# The first window reaches this far from the click. Opening rooms of 29 x 29 cells takes twice as
# long with 8, and also with 128.
FIRST_RADIUS = 32
# So little work costs less than starting a window does.
SMALL_WORK = 1024
# A window grows if it has up to _FREE times that, and halves only if it has over _DEAR times. With
# 1 and 4, opening nested rings takes 1.6 times as long.
_FREE, _DEAR = 4, 32
# The radius is multiplied by these. With a growth of 2, an opening among 5% mines takes 1.2 times
# as long.
_GROWTH, _LEAP = 4, 16
# A window pays if the flood touches at least one part in this many of its work. Any value from 2 to
# 32 is as quick.
_PAYS = 8
# A few straight walls, or any number of long strips that earlier moves revealed, make up to this
# much work for each cell of the radius. That counts as next to nothing, or else the flood would
# creep along the walls' whole length.
_WORK_OF_LINES = 4
# The flood has swept a window if it passed over this many mines for each span that it made.
_SWEPT = 64


class Windows:
    def __init__(self, limit: Rect, ceiling: int) -> None:
        """No window leaves `limit`, or holds over `ceiling` mines."""
        self._limit, self._ceiling = limit, ceiling
        self._reach = max(limit.height, limit.width)  # a radius that takes it in from anywhere
        self._radius = FIRST_RADIUS
        self._breadth = self._reach  # how far a window may reach sideways
        self._gain = 0  # how much of its work the flood touched in the last one
        self._behind: Point | None = None  # in a corridor, the cell that the last one began at
        self._largest = 0  # the area of the largest that was asked about in `will_take_in`

    def around(self, cell: Point) -> Rect:
        """The next window, which holds `cell`."""
        window = self._limit
        if self._reach > 2 * _GROWTH * self._radius:
            window = square(*self._centre(cell), self._radius).clip(window)
        if self._breadth < self._reach:
            left, width = cell[1] - self._breadth, 2 * self._breadth + 1
            window = Rect(window.top, left, window.height, width).clip(window)
        return window

    def most_mines(self) -> int | None:
        """How many mines the window may hold; None if it cannot be made smaller.

        Far more than the last gain would account for means that it has strayed into a mass.
        """
        if self._radius <= FIRST_RADIUS:
            return None
        expected = max(2 * _LEAP**2 * self._gain, _WORK_OF_LINES * self._radius)
        return min(max(expected, 2 * _DEAR * SMALL_WORK), self._ceiling)

    def shrink(self) -> None:
        """The window held more mines than that."""
        self._radius //= 2

    def narrow(self, window: Rect) -> bool:
        """The window's spans would shatter. False if it is too narrow to mind."""
        if window.width <= 2 * FIRST_RADIUS + 1:
            return False
        self._breadth = max(window.width // 4, FIRST_RADIUS)
        return True

    def flooded(self, cell: Point, work: int, spans: int, buried: int) -> None:
        """In the window round `cell`, the flood made `spans` and passed over `buried` mines."""
        radius, self._gain = self._radius, spans + buried
        is_swept = 2 * buried >= max(work, 2 * _SWEPT * (spans - 1))
        if is_swept or work <= _WORK_OF_LINES * radius:
            radius *= _LEAP
        elif work <= max(_PAYS * self._gain, _FREE * SMALL_WORK):
            radius *= _GROWTH
        elif work > _DEAR * SMALL_WORK:
            radius = max(radius // 2, FIRST_RADIUS)
        radius = min(radius, self._reach)
        self._behind = cell if radius <= self._radius else None
        self._radius, self._breadth = radius, min(2 * self._breadth, self._reach)

    def will_take_in(self, cell: Point, last: Rect) -> bool:
        """Whether the next window round `cell` is to hold the `last` one, and more.

        It may yet be made smaller. So that a flood cannot go round in circles, the answer is no
        unless `last` is the largest so far.
        """
        if last.area <= self._largest:
            return False
        self._largest, window = last.area, self.around(cell)
        return window != last and last.clip(window) == last

    def _centre(self, cell: Point) -> Point:
        """In a corridor, most of the window is put ahead of the flood."""
        if self._behind is None:
            return cell
        down, across = cell[0] - self._behind[0], cell[1] - self._behind[1]
        lead, length = 7 * self._radius // 8, max(abs(down), abs(across), 1)
        return cell[0] + lead * down // length, cell[1] + lead * across // length
