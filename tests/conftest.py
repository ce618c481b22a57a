import os

import pytest
from hypothesis import HealthCheck, settings

from sparse_mines import COMPILED
from sparse_mines._dense import adapter
from sparse_mines._game import revealed
from sparse_mines._game.flood import bfs, span_flood, windows
from sparse_mines._game.history import entries
from sparse_mines._game.rules import batch, editing
from sparse_mines._kernel import cell_set, tree
from sparse_mines._mines import hash_set, seeded, sorted_index
from sparse_mines._queries import frontier, view
from sparse_mines._sets import union
from sparse_mines.solver import _player
from sparse_mines.solver._reasoning import deducer, solver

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
    (windows, "FIRST_RADIUS"): 1,
    (windows, "SMALL_WORK"): 1,
    (windows, "SLAB_GAIN"): 12,
    (span_flood, "SMALL_WORK"): 1,
    (tree, "LEAF_SPANS"): 2,
    (tree, "SHATTER"): 1,
    (union, "SLAB_SPANS"): 0,
    (union, "_GROWTH"): 1,
    (sorted_index, "STRIP"): 5,
    (sorted_index, "SORT_STEPS"): 0,
    (hash_set, "SPARE_BLOCKS"): 0,
    (seeded, "_CHEAP"): 40,
    (cell_set, "PROBED_BLOCKS"): 1,
    (revealed, "DICT_CELLS"): 3,
    (batch, "FEW_CLICKS"): 1,
    (batch, "MOST_WAVES"): 2,
    (batch, "MINES_PER_CELL"): 1,
    (editing, "_TRIES"): 0,
    (entries, "_FORGOTTEN_ENTRIES"): 0,
    (view, "BLOCK_CELLS"): 36,
    (frontier, "BATCH"): 8,
    (_player, "HEAD_START"): 0,
    (deducer, "PIECE"): 2,
    (solver, "_MARGIN"): 1,
    (solver, "_NARROW_FRONTIER"): 4,
    (solver, "_CLUES_TO_GUESS"): 3,
}
GEARS = {
    "usual": {},
    "spans": {(bfs, "MOST_CELLS"): 0, (adapter, "BFS_CELLS"): 1},
    "shrunk": SHRUNK | {(bfs, "MOST_CELLS"): 5, (adapter, "BFS_CELLS"): 5},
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
