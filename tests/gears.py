"""Repeats a test with small budgets, so that a few cells take the paths meant for billions."""

import pytest

# Where the engine hands a move from one mechanism to the next. A test file adds the budgets of the
# part that it tests, so that each is named beside the tests that need it.
ENGINE = {
    "_game.flood.bfs.MOST_CELLS": 5,
    "_game.flood.one_window.WORK_PER_TILE": 3,
    "_game.flood.windows.FIRST_RADIUS": 1,
    "_game.flood.windows.SMALL_WORK": 1,
    "_game.revealed.DICT_CELLS": 3,
    "_kernel.sorting.PART_CELLS": 7,
    "_kernel.tiles.PART_TILES": 1,
    "_kernel.tree.LEAF_SPANS": 2,
    "_kernel.tree.SHATTER": 1,
    "_mines.sorted_index.STRIP": 5,
}
SPANS_ONLY = {"_game.flood.bfs.MOST_CELLS": 0, "_game.flood.one_window.WORK_PER_TILE": 10**9}


def gears_fixture(budgets=None, at_once=None):
    """Runs as usual, then by spans only with the budgets `at_once`, then with small `budgets`."""
    gears = {
        "usual": {},
        "spans": SPANS_ONLY | (at_once or {}),
        "shrunk": ENGINE | (budgets or {}),
    }

    @pytest.fixture(params=gears)
    def fixture(request, monkeypatch):
        for name, value in gears[request.param].items():
            monkeypatch.setattr(f"sparse_mines.{name}", value)

    return fixture
