"""Says when a blank area reaches so far that it must be the endless one.

A sparse field has exactly one endless blank area. Any other is surrounded by a chain of touching
3 x 3 squares round mines, and the chance of a chain `d` cells across falls as exp(-d / xi).
"""

import math

from ..._base.geometry import Rect
from ..._mines.field import MineField
from .barriers import Barriers

# The length xi, for fields up to each density. Fits differ by up to a third from field to field,
# and these are the higher of two. `make bench ONLY=worlds` makes a fit, and checks them.
XI = {0.01: 1.2, 0.03: 2.7, 0.05: 5.9, 0.07: 14, 0.08: 32, 0.085: 62, 0.09: 117}
# An area counts as endless once it is this many times xi across. exp(-100) is 4e-44.
SURE = 100

# A window that looks at blank areas reaches this many times xi beyond the cells in question, so
# that it holds most small areas whole. With 16, a jump takes 1.5 times as long.
_MARGIN = 4
_LEAST_MARGIN = 16


class EndlessTest:
    def __init__(self, field: MineField, density: float, barriers: Barriers) -> None:
        xi = next((xi for most, xi in XI.items() if density <= most), None)
        self.margin = max(math.ceil(_MARGIN * (xi or 0)), _LEAST_MARGIN)
        self.distance = math.inf  # no area counts as endless, unless the checks below pass
        self._barriers = barriers
        if xi is None:
            return
        distance, bounds = math.ceil(SURE * xi), field.bounds
        # Barriers that lie closer than this could be joined by chains of mines.
        barriers.update(field, zone_side=distance)
        # A chain from one edge of the board to the opposite one parts it, and surrounds nothing.
        if min(bounds.height, bounds.width) >= 2 * distance and not barriers.may_divide(bounds):
            self.distance = distance

    def is_endless(self, box: Rect) -> bool:
        """Whether a connected blank area with this box round it is endless."""
        return max(box.height, box.width) >= self.distance and not self._barriers.may_enclose(box)
