"""Decides every cell that the digits decide, as far as the work limit allows."""

from __future__ import annotations

from collections.abc import Iterator

from sparse_mines._kernel.column import Column
from sparse_mines.solver._reasoning.component import Component
from sparse_mines.solver._reasoning.knowledge import Knowledge
from sparse_mines.solver._reasoning.sweep import Sweep

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

if not cython.compiled:
    from sparse_mines.solver._reasoning.knowledge import (
        CHANGED,
        HARD,
        LARGE,
        LIVE,
        MINE,
        SAFE,
        VISITED,
    )

# The most choices that the sweep of one component may make.
WORK_LIMIT = 2**21

# When a clue changes, a fragment of this many clues round it is solved before its whole component.
# Any number from 3 to 48 takes about the same time.
FRAGMENT = 12
FRAGMENT_WORK = 2**12  # the most choices in the sweep of such a fragment

EVERY_CLUE = 2**62

MAY_BE_MINED, MAY_BE_SAFE = 1, 2


class Deducer:
    """Tries one clue alone, then a few clues round each change, and only then whole components.

    So a long component is swept from end to end only when nothing near by gets any further.
    """

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self.component = Component(known)
        self.sweep = Sweep(self.component)
        self.large, self.leads_on, self.options = Column(), Column(), Column()
        self.fragment = FRAGMENT
        self.most_clues, self.most_work = EVERY_CLUE, WORK_LIMIT

    def think(self) -> None:
        """Go on until nothing more follows, or the opener wants a pause."""
        known = self.known
        while True:
            known.settle()
            if known.opener.flood_due or known.opener.stopped:
                return
            clue = known.next_on(known.changed, CHANGED)
            if clue >= 0:
                self.try_fragment(clue)
                continue
            clue = known.next_on(self.large, LARGE)
            if clue < 0:
                return
            self.try_whole(clue)

    def try_fragment(self, clue: int) -> None:
        self.component.gather(clue, self.fragment)
        swept = self.sweep.run(FRAGMENT_WORK)
        if swept and self.component.whole:
            self.mark_tried(self.component.clues.size, 0)
        else:
            # Only the clues near the middle of a fragment had all their surroundings in it.
            self.mark_tried(1 + (self.component.clues.size >> 2), 0)
            self.known.enlist(clue, self.large, LARGE)
        if swept:
            self.apply()

    def try_whole(self, clue: int) -> None:
        self.component.gather(clue, self.most_clues)
        swept = self.sweep.run(self.most_work)
        self.mark_tried(self.component.clues.size, 0 if swept and self.component.whole else HARD)
        if swept:
            self.apply()

    def mark_tried(self, clues: int, mark: int) -> None:
        """Take the component's first so many clues off the work lists, and give them `mark`."""
        known = self.known
        for i in range(clues):
            clue = self.component.clues.numbers[i]
            known.marks[clue] = known.marks[clue] & ~(CHANGED | LARGE | HARD) | mark
            known.enlist(clue, known.live, LIVE)

    def mark_hard(self) -> None:
        self.mark_tried(self.component.clues.size, HARD)

    def apply(self) -> None:
        """Decide the cells that are the same on every path from the sweep's start to its end."""
        sweep, leads_on, options = self.sweep, self.leads_on, self.options
        leads_on.fill(sweep.states.size, False)
        leads_on.numbers[sweep.states.size - 1] = True
        options.fill(sweep.sizes.size, 0)
        for i in range(sweep.sources.size - 1, -1, -1):
            if leads_on.numbers[sweep.targets.numbers[i]]:
                leads_on.numbers[sweep.sources.numbers[i]] = True
                group, mines = sweep.groups.numbers[i], sweep.mines.numbers[i]
                options.numbers[group] |= MAY_BE_MINED * (mines > 0)
                options.numbers[group] |= MAY_BE_SAFE * (mines < sweep.sizes.numbers[group])
        for i in range(sweep.group_of.size):
            option = options.numbers[sweep.group_of.numbers[i]]
            if option != MAY_BE_MINED | MAY_BE_SAFE:
                state = SAFE if option == MAY_BE_SAFE else MINE
                self.known.decide(self.component.cells.numbers[i], state)

    def components(self) -> Iterator[int]:
        """Gather each component that is left in turn, and give the clue that it starts from."""
        clues = self.known.live_clues().tolist()
        for clue in clues:
            self.unvisit(clue)
        return (clue for clue in clues if self.visit(clue))

    def unvisit(self, clue: int) -> None:
        self.known.marks[clue] &= ~VISITED

    def visit(self, start: int) -> bool:
        if self.known.marks[start] & VISITED:
            return False
        self.component.gather(start, self.most_clues)
        for i in range(self.component.clues.size):
            self.known.marks[self.component.clues.numbers[i]] |= VISITED
        return True

    def is_hard(self, clue: int) -> bool:
        return self.known.marks[clue] & HARD != 0
