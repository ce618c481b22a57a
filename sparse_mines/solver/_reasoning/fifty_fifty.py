"""Finds a guess that can never be avoided, nor made any safer.

* ? *      No digit, now or later, can touch one of these two cells and not the other. So if one
* ? *      of them is a mine, that is a toss of a coin whenever it is played. It is best played
2 1 2      at once: waiting cannot help, and what it shows may.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice

from .fringe import Fringe
from .knowledge import Knowledge

_Sides = tuple[list[int], list[int]]


def unavoidable(known: Knowledge, fringe: Fringe) -> Iterator[int]:
    """For each such guess, a cell that may be opened, and that is either safe or part of it."""
    for sides in _rivals(known):
        if _look_alike(known, *sides):
            yield from islice(filter(fringe.may_open, sides[0] + sides[1]), 1)


def _rivals(known: Knowledge) -> Iterator[_Sides]:
    """Two sets of cells of one size, of which at most one is mined, and then wholly."""
    partners: dict[int, list[int]] = {}
    for clue in known.live_clues().tolist():
        cells = known.doubts_of(clue) if known.need_of(clue) == 1 else []
        if len(cells) == 2:
            partners.setdefault(cells[0], []).append(cells[1])
            partners.setdefault(cells[1], []).append(cells[0])
        else:
            yield from (([a], [b]) for a, b in combinations(cells, 2) if known.share_a_side(a, b))
    while partners:  # Each turn follows one chain of pairs, along which mines must alternate.
        chain = [(next(iter(partners)), 0)]
        for cell, side in chain:  # It grows while it is read.
            chain += [(other, 1 - side) for other in partners.pop(cell, [])]
        first, second = (
            [cell for cell, at in dict(chain).items() if at == side] for side in (0, 1)
        )
        if len(first) == len(second):
            yield first, second


def _look_alike(known: Knowledge, first: list[int], second: list[int]) -> bool:
    """Whether every other cell that could show a digit touches as many of each."""
    touching = Counter(near for cell in first for near in known.may_be_digits_round(cell))
    touching.subtract(near for cell in second for near in known.may_be_digits_round(cell))
    return all(cell in first or cell in second for cell, excess in touching.items() if excess)
