"""Says when a blank area reaches so far that it must be the endless one.

A sparse field has exactly one endless blank area. Any other is surrounded by a chain of touching
3 x 3 squares round mines, and the chance of a chain `d` cells across falls as exp(-d / xi).
"""

import math

from ..._base.geometry import Points, Rect
from ..._kernel.connect import label
from ..._kernel.points import spans_of

# Up to each density, the length xi. Fits differ by up to a third from field to field; these are the
# higher of two. `make bench ONLY=worlds` makes one, and checks them.
XI = {0.01: 1.2, 0.03: 2.7, 0.05: 5.9, 0.07: 14, 0.08: 32, 0.085: 62, 0.09: 117}
SURE = 100  # the horizon lies this many xi away, and exp(-100) is 4e-44

# Of the windows that look at blank areas, in xi and at least in cells. At 16 xi a jump takes 1.5x.
_MARGIN, _LEAST_MARGIN = 4, 16


class Horizon:
    def __init__(self, bounds: Rect, density: float, defects: Points) -> None:
        xi = next((xi for most, xi in XI.items() if density <= most), None)
        self.margin = max(math.ceil(_MARGIN * (xi or 0)), _LEAST_MARGIN)
        self.distance = math.inf  # nothing is trusted, unless all below is well
        self._fences: list[Rect] = []
        if xi is None:
            return
        distance = math.ceil(SURE * xi)
        self._fences = _boxes_round_clusters(defects, distance)
        # A chain from one edge of the board to the opposite one parts it, and surrounds nothing.
        across = [fence.clip(bounds) for fence in self._fences]
        parted = any(box.height == bounds.height or box.width == bounds.width for box in across)
        if not parted and min(bounds.height, bounds.width) >= 2 * distance:
            self.distance = distance

    def is_passed_by(self, box: Rect) -> bool:
        """Whether a connected blank area with this box round it is endless."""
        if max(box.height, box.width) < self.distance:
            return False
        return not any(box.clip(fence) == box for fence in self._fences)


def _boxes_round_clusters(defects: Points, distance: int) -> list[Rect]:
    """Whatever defects wall in, with the help of chains below `distance`, lies in one of these."""
    _, _, *boxes = label(spans_of(defects // distance).grow()).summary()
    return [Rect(*box) for box in zip(*((distance * side).tolist() for side in boxes), strict=True)]
