"""Finds every layout of a component without listing them, by sweeping along it.

Cells that touch the same clues form a *group*, in which only the number of mines matters. The
sweep takes one group after another. All that the rest of the component can tell of the choices so
far is how many mines each half-done clue still needs; that is a *state*, and choices that lead to
the same state merge:

    clues   1   1   1          start --0--> (1) --1--> (0, 0) --0--> end
    groups  a   b   c               \\--1--> (0) --0--> (0, 1) --1--/ ...

The layouts are the paths from the start to the end. A ribbon of any length has only a few clues
half done at a time, so it has few states at each step, however many layouts it has.
"""

from __future__ import annotations

from sparse_mines._kernel.column import Column
from sparse_mines.solver._reasoning.component import Component

try:
    import cython
except ImportError:
    from sparse_mines._kernel import stand_in as cython

if not cython.compiled:
    from sparse_mines._kernel.stand_in import heed_interrupts
    from sparse_mines.solver._reasoning.component import ROOM

# A state is one integer, with a *slot* of three bits for each half-done clue.
SLOTS = 21
ONE_IN = [1 << 3 * slot for slot in range(21)]
NONE = -1

ALL = 2**64 - 1  # masks uncompiled integers to a word
MIX = 0x9E3779B97F4A7C15


class Sweep:
    """Choice i leads from state `sources[i]` to `targets[i]`, with `mines[i]` in `groups[i]`.

    They come in the order of the sweep. The first state is the start and the last is the end.
    """

    def __init__(self, component: Component) -> None:
        self.component = component
        self.sources, self.targets, self.mines, self.groups = Column(), Column(), Column(), Column()
        self.states, self.sizes, self.group_of = Column(), Column(), Column()
        self.unswept, self.slot_of = Column(), Column()  # for each clue
        self.clue_in = Column()  # for each slot
        self.table, self.epoch = Column(), 0
        self.untouched = 0

    def run(self, most: int) -> bool:
        """False if that takes over `most` choices or too many slots, or if a supposition fails."""
        self.begin()
        first = 0
        while True:
            heed_interrupts()
            clue = self.next_clue()
            if clue == NONE:
                return True
            cell = self.next_cell(clue)
            needs = self.take_slots(cell)
            if needs == NONE:
                return False
            self.form_group(clue, self.pattern(cell))
            end = self.states.size
            self.branch(first, cell, needs)
            if self.states.size == end:
                self.component.refute(clue)
                return False
            if self.sources.size > most:
                return False
            self.free_slots(cell)
            first = end

    def begin(self) -> None:
        component = self.component
        self.epoch += self.states.size
        self.sources.size = self.targets.size = self.mines.size = self.groups.size = 0
        self.sizes.size = self.unswept.size = 0
        self.states.fill(1, 0)
        self.group_of.fill(component.cells.size, NONE)
        self.slot_of.fill(component.clues.size, NONE)
        self.clue_in.fill(SLOTS, NONE)
        for clue in range(component.clues.size):
            self.unswept.append(component.cells_of.numbers[ROOM * clue])
        self.untouched = component.clues.size - 1  # the last to be gathered lies at one end

    # The order of the sweep, which tries to keep few clues half done

    def next_clue(self) -> int:
        best, unswept = NONE, self.unswept
        for slot in range(SLOTS):
            clue = self.clue_in.numbers[slot]
            if clue != NONE and (best == NONE or unswept.numbers[clue] < unswept.numbers[best]):
                best = clue
        while best == NONE and self.untouched >= 0:
            if unswept.numbers[self.untouched]:
                best = self.untouched
            self.untouched -= 1
        return best

    def next_cell(self, clue: int) -> int:
        """The one of its cells that starts the fewest other clues."""
        cells_of, clues_of = self.component.cells_of, self.component.clues_of
        best, fewest = NONE, ROOM
        for i in range(cells_of.numbers[ROOM * clue]):
            cell, new = cells_of.numbers[ROOM * clue + 1 + i], 0
            if self.group_of.numbers[cell] == NONE:
                for j in range(clues_of.numbers[ROOM * cell]):
                    new += self.slot_of.numbers[self.clue_of(cell, j)] == NONE
                if new < fewest:
                    best, fewest = cell, new
        return best

    # Slots

    def clue_count(self, cell: int) -> int:
        return self.component.clues_of.numbers[ROOM * cell]

    def clue_of(self, cell: int, i: int) -> int:
        return self.component.clues_of.numbers[ROOM * cell + 1 + i]

    def take_slots(self, cell: int) -> int:
        """Start the cell's clues. Returns what that adds to a state, or NONE if slots run out."""
        needs = slot = 0
        for i in range(self.clue_count(cell)):
            clue = self.clue_of(cell, i)
            if self.slot_of.numbers[clue] == NONE:
                while slot < SLOTS and self.clue_in.numbers[slot] != NONE:
                    slot += 1
                if slot == SLOTS:
                    return NONE
                self.clue_in.numbers[slot], self.slot_of.numbers[clue] = clue, slot
                needs += self.component.needs.numbers[clue] * ONE_IN[slot]
        return needs

    def free_slots(self, cell: int) -> None:
        for i in range(self.clue_count(cell)):
            clue = self.clue_of(cell, i)
            if self.unswept.numbers[clue] == 0:
                self.clue_in.numbers[self.slot_of.numbers[clue]] = NONE

    def pattern(self, cell: int) -> int:
        """What a mine in the cell takes from a state; NONE if one of its clues has not started."""
        ones = 0
        for i in range(self.clue_count(cell)):
            slot = self.slot_of.numbers[self.clue_of(cell, i)]
            if slot == NONE:
                return NONE
            ones += ONE_IN[slot]
        return ones

    # One step

    def form_group(self, clue: int, pattern: int) -> None:
        cells_of, size = self.component.cells_of, 0
        for i in range(cells_of.numbers[ROOM * clue]):
            cell = cells_of.numbers[ROOM * clue + 1 + i]
            if self.group_of.numbers[cell] == NONE and self.pattern(cell) == pattern:
                self.group_of.numbers[cell] = self.sizes.size
                size += 1
                for j in range(self.clue_count(cell)):
                    self.unswept.numbers[self.clue_of(cell, j)] -= 1
        self.sizes.append(size)

    def branch(self, first: int, cell: int, needs: int) -> None:
        """From each state since `first`, give the cell's group each number of mines that fits."""
        end, group, ones = self.states.size, self.sizes.size - 1, self.pattern(cell)
        size, room = self.sizes.numbers[group], 16
        while room < 2 * (end - first) * (size + 1):
            room *= 2
        if room > self.table.size:
            self.table.fill(room, NONE)
        for source in range(first, end):
            state, least, most = self.states.numbers[source] + needs, 0, size
            for i in range(self.clue_count(cell)):
                clue = self.clue_of(cell, i)
                need = state >> 3 * self.slot_of.numbers[clue] & 7
                least, most = max(least, need - self.unswept.numbers[clue]), min(most, need)
            for mines in range(least, most + 1):
                self.sources.append(source)
                self.targets.append(self.find(state - mines * ones, end, room))
                self.mines.append(mines)
                self.groups.append(group)

    def find(self, state: int, first: int, room: int) -> int:
        """Where a state stands among those since `first`. It is added if it is new.

        The hash table is never wiped. Its entries count on from sweep to sweep, so those of any
        earlier step lie before `first`, and read as empty.
        """
        at = (state * MIX & ALL) >> 32
        while True:
            at = (at + 1) & (room - 1)
            found = self.table.numbers[at] - self.epoch
            if found < first:
                self.table.numbers[at] = self.epoch + self.states.size
                self.states.append(state)
                return self.states.size - 1
            if self.states.numbers[found] == state:
                return found
