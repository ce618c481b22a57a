"""Small budgets for the history, and for moves and queries on many cells."""

from ..gears import gears_fixture

gears = gears_fixture(
    {
        "_game.history.entries._FORGOTTEN_ENTRIES": 0,
        "_game.rules.batch.FEW_CLICKS": 1,
        "_game.rules.batch.MOST_WAVES": 2,
        "_game.rules.batch.MINES_PER_CELL": 1,
        "_queries.frontier.BATCH": 8,
        "_queries.view.BLOCK_CELLS": 36,
    }
)
