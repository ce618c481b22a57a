"""A union goes slab by slab at once."""

from ..gears import gears_fixture

gears = gears_fixture({"_sets.union.SLAB_SPANS": 0, "_sets.union._GROWTH": 1})
