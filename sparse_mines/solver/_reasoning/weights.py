"""Weighs the layouts that a sweep has found: one pass from its start, and one back from its end.

Weights are kept as logarithms. A long component would overflow any float, and this way a weight is
minus infinity only if there truly is no such layout, so a chance of 0 or 1 is a proof.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparse_mines._kernel.column import Column
from sparse_mines.solver._reasoning.sweep import Sweep

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

if not cython.compiled:
    from math import exp, log1p

    from sparse_mines._kernel.stand_in import heed_interrupts

# The most weights that counting one component by its number of mines may hold: 64 MB.
MOST_WEIGHTS = 2**22

NEVER = -math.inf
# The chance of a cell that is not proved stays between these, so that 0 and 1 remain proofs.
LEAST_RISK, MOST_RISK = 1e-300, 1 - 2**-53
LOG_WAYS = [math.log(math.comb(size, mines) or 1) for size in range(9) for mines in range(9)]


class Weights:
    """A state has one weight or, if mines are counted, one for each number of them so far.

    Those run from `fewest[state]` to `most[state]` mines, and start at `starts[state]`.
    """

    def __init__(self, sweep: Sweep) -> None:
        self.sweep = sweep
        self.fewest, self.most, self.starts = Column(), Column(), Column()
        self.before = _floats(np.empty(0))
        self.log_odds, self.counted = 0.0, False

    def weigh(self, log_odds: float) -> float:
        """The weight of all layouts, if each mine multiplies a layout's by the odds."""
        self.forward(log_odds, False)
        return float(self.before[len(self.before) - 1])

    def count(self) -> tuple[int, NDArray[np.float64]] | None:
        """The fewest mines, and the number of layouts with each number from that on.

        None if that passes the limit.
        """
        if not self.forward(0, True):
            return None
        end = self.sweep.states.size - 1
        return self.fewest.numbers[end], np.array(self.before[self.starts.numbers[end] :])

    def forward(self, log_odds: float, counted: bool) -> bool:
        sweep, fewest, most = self.sweep, self.fewest, self.most
        self.log_odds, self.counted = log_odds, counted
        fewest.fill(sweep.states.size, 2**62 * counted)
        most.fill(sweep.states.size, 0)
        fewest.numbers[0] = 0
        for i in range(sweep.sources.size * counted):
            source, target = sweep.sources.numbers[i], sweep.targets.numbers[i]
            mines = sweep.mines.numbers[i]
            fewest.numbers[target] = min(fewest.numbers[target], fewest.numbers[source] + mines)
            most.numbers[target] = max(most.numbers[target], most.numbers[source] + mines)
        self.starts.size = total = 0
        for state in range(sweep.states.size):
            self.starts.append(total)
            total += self.width(state)
        if counted and total > MOST_WEIGHTS:
            return False
        self.before = before = _floats(np.full(total, NEVER))
        before[0] = 0
        for i in range(sweep.sources.size):
            heed_interrupts()
            source = sweep.sources.numbers[i]
            start, landing, weight = self.starts.numbers[source], self.landing(i), self.weight(i)
            for j in range(self.width(source)):
                before[landing + j] = _log_sum(before[landing + j], before[start + j] + weight)
        return True

    def risks(self, outside: NDArray[np.float64] | None = None) -> NDArray[np.float64]:
        """Each cell's chance of a mine, after `weigh` or `count`.

        After `count`, `outside` weighs each number of mines by what the rest of the board allows.
        """
        sweep, before = self.sweep, self.before
        end, total = self.starts.numbers[sweep.states.size - 1], NEVER
        backward = np.full(len(before), NEVER)
        backward[end:] = 0 if outside is None else outside
        after = _floats(backward)
        for j in range(end, len(before)):
            total = _log_sum(total, before[j] + after[j])
        least, most = LEAST_RISK, MOST_RISK
        mined, safe = _floats(np.zeros(sweep.sizes.size)), _floats(np.zeros(sweep.sizes.size))
        for i in range(sweep.sources.size - 1, -1, -1):
            heed_interrupts()
            source, group = sweep.sources.numbers[i], sweep.groups.numbers[i]
            start, landing, weight = self.starts.numbers[source], self.landing(i), self.weight(i)
            for j in range(self.width(source)):
                onward = after[landing + j] + weight
                after[start + j] = _log_sum(after[start + j], onward)
                if before[start + j] + onward > NEVER:
                    share = max(exp(before[start + j] + onward - total), least)
                    mined[group] += share * sweep.mines.numbers[i]
                    safe[group] += share * (sweep.sizes.numbers[group] - sweep.mines.numbers[i])
        result = np.empty(sweep.group_of.size)
        out = _floats(result)
        for cell in range(len(out)):
            group = sweep.group_of.numbers[cell]
            risk = mined[group] / (mined[group] + safe[group])
            out[cell] = min(risk, most) if safe[group] else 1
        return result

    def width(self, state: int) -> int:
        return self.most.numbers[state] - self.fewest.numbers[state] + 1

    def landing(self, choice: int) -> int:
        """Where the first weight of a choice's source lands among those of its target."""
        source, target = self.sweep.sources.numbers[choice], self.sweep.targets.numbers[choice]
        mines = self.fewest.numbers[source] + self.counted * self.sweep.mines.numbers[choice]
        return self.starts.numbers[target] + mines - self.fewest.numbers[target]

    def weight(self, choice: int) -> float:
        size = self.sweep.sizes.numbers[self.sweep.groups.numbers[choice]]
        mines = self.sweep.mines.numbers[choice]
        return LOG_WAYS[9 * size + mines] + mines * self.log_odds


def _floats(array: NDArray[np.float64]) -> Any:
    return array.data  # mypy takes every memoryview for one of integers


def _log_sum(a: float, b: float) -> float:
    low, high = min(a, b), max(a, b)
    return high if low == NEVER else high + log1p(exp(low - high))
