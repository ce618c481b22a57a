import os

import pytest
from hypothesis import HealthCheck, settings

from sparse_mines import COMPILED, _queries
from sparse_mines._game import span_flood as _flood
from sparse_mines._kernel import cells, tree
from sparse_mines._mines import field, listed
from sparse_mines._sets import cell_set as _cell_index

settings.register_profile(
    "quick",
    max_examples=120 if COMPILED else 20,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long", settings.get_profile("quick"), max_examples=1000, derandomize=False
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# Budgets so small that a board of a few cells takes the paths meant for billions.
SHRUNK = {
    (_flood, "FIRST_RADIUS"): 1,
    (_flood, "SMALL_WORK"): 1,
    (tree, "LEAF_SPANS"): 2,
    (listed, "STRIP"): 2,
    (field, "_CHEAP"): 40,
    (_cell_index, "PROBED_BLOCKS"): 1,
    (_queries, "BLOCK_CELLS"): 36,
}
GEARS = {
    "usual": {},
    "spans": {(cells, "CELL_BUDGET"): 0},
    "shrunk": SHRUNK | {(cells, "CELL_BUDGET"): 5},
}


@pytest.fixture(params=GEARS)
def gears(request, monkeypatch):
    for (module, name), value in GEARS[request.param].items():
        monkeypatch.setattr(module, name, value)


def pytest_collection_modifyitems(items):
    if not COMPILED:
        for item in items:
            if item.get_closest_marker("heavy"):
                item.add_marker(pytest.mark.skip(reason="too slow without the compiled kernel"))
