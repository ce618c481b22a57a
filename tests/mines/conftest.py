"""Small caches and budgets for each kind of mines."""

from ..gears import gears_fixture

gears = gears_fixture(
    {
        "_mines.hash_set.SPARE_BLOCKS": 0,
        "_mines.seeded._CHEAP": 40,
        "_mines.sorted_index.SORT_STEPS": 0,
    }
)
