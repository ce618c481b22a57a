"""What follows from a game's digits, by trying every layout. Shares no code with the package."""

from collections import Counter
from fractions import Fraction
from math import comb

from ..reference import around


def layouts_of(game, digits=None):
    """The hidden cells beside a digit or blank, and every set of them that could be their mines.

    Only the `digits` count, if they are given.
    """
    exploded = game.revealed & game.mines
    hidden = game.cells - game.revealed
    clues = [
        (hidden.intersection(around(cell)), game.number(cell) - len(exploded & set(around(cell))))
        for cell in (game.revealed - exploded if digits is None else digits)
    ]
    cells = sorted(set().union(*(near for near, _ in clues)))
    layouts, unplaced = [frozenset()], set(cells)
    for cell in cells:
        unplaced.remove(cell)
        checks = [(near, need, len(near & unplaced)) for near, need in clues if cell in near]
        layouts = [
            mines
            for earlier in layouts
            for mines in (earlier, earlier | {cell})
            if all(0 <= need - len(near & mines) <= room for near, need, room in checks)
        ]
    return cells, layouts


def certain(game, digits=None):
    cells, layouts = layouts_of(game, digits)
    return set(cells).difference(*layouts), set(cells).intersection(*layouts)


def chances(game, density=None):
    """The exact chance of each such cell, and that of any other hidden one."""
    cells, layouts = layouts_of(game)
    free, left = len(game.cells - game.revealed) - len(cells), len(game.mines - game.revealed)
    total, in_free, mined = 0, 0, Counter()
    for mines in layouts:
        if density is not None:
            weight = (Fraction(density) / (1 - Fraction(density))) ** len(mines)
        else:
            weight = comb(free, left - len(mines)) if left >= len(mines) else 0
        total, in_free = total + weight, in_free + weight * (left - len(mines))
        mined.update(dict.fromkeys(mines, weight))
    elsewhere = Fraction(in_free, total * free) if free and density is None else density or 0
    return {cell: Fraction(mined[cell], total) for cell in cells}, elsewhere


def play(game, allowed, within=None, density=None):
    """Click each of the `allowed` cells once it is sure to be safe. Returns the sure mines."""
    while True:
        risks, elsewhere = chances(game, density)
        risks = {cell: risks.get(cell, elsewhere) for cell in game.cells - game.revealed}
        if not game.click([cell for cell in allowed if risks.get(cell) == 0], within)[0]:
            return {cell for cell in allowed if risks.get(cell) == 1}
