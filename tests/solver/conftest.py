"""Small budgets for the solver."""

from ..gears import gears_fixture

gears = gears_fixture(
    {
        "solver._player.HEAD_START": 0,
        "solver._reasoning.deducer.FRAGMENT": 2,
        "solver._reasoning.solver._MARGIN": 1,
        "solver._reasoning.solver._NARROW_FRONTIER": 4,
        "solver._reasoning.solver._CLUES_TO_GUESS": 3,
    }
)
