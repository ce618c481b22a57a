"""Small budgets for the BFS on a grid."""

from ..gears import gears_fixture

gears = gears_fixture({"_dense.adapter.BFS_CELLS": 5}, at_once={"_dense.adapter.BFS_CELLS": 1})
