"""A set of cells uses its index at once."""

from ..gears import gears_fixture

gears = gears_fixture({"_kernel.cell_set.PROBED_BLOCKS": 1})
