"""docs/seeds.md in plain integers, one cell at a time. Shares no code with the package."""

import itertools
from decimal import Decimal, localcontext
from functools import cache

WORD = 2**64


def draw(key, *counters):
    for counter in counters:
        z = (key + (counter + 1) * 0x9E3779B97F4A7C15) % WORD
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % WORD
        z = (z ^ z >> 27) * 0x94D049BB133111EB % WORD
        key = z ^ z >> 31
    return key


def random_mines(rows, cols, count, seed, safe=None):
    def spared(row, col):
        return safe is not None and abs(row - safe[0]) <= 1 and abs(col - safe[1]) <= 1

    def first(wanted):
        cells = set()
        for i in itertools.count():
            if len(cells) == wanted:
                return cells
            a, b = draw(seed, 0, 0, i), draw(seed, 0, 1, i)
            if a >= WORD % rows and b >= WORD % cols and not spared(a % rows, b % cols):
                cells.add((a % rows, b % cols))

    if rows * cols > 10**4:
        return first(count)
    room = {(r, c) for r in range(rows) for c in range(cols) if not spared(r, c)}
    return first(count) if 2 * count <= len(room) else room - first(len(room) - count)


def chunk_shape(density, row, col):
    b = next((b for b in range(60) if density * 4**b >= 8), 60)
    for across, along, turn in ((row, col, 1), (col, row, -1)):
        if b >= 8 and 0 <= across < 2 ** (b - 4) and along >= 2**b:
            t = min(t for t in range(b - 4, -1, -4) if across < 2**t)
            return (t, min(2 * b - t, 60))[::turn]
    return b, b


@cache
def darts(density, seed, h, w, chunk_row, chunk_col):
    key = draw(seed, 2, 64 * h + w, chunk_row, chunk_col)
    with localcontext(prec=100):
        mean = -(1 - Decimal(density)).ln() * 2 ** (h + w)
        chance = total = (-mean).exp()
        count = 0
        while int(total * WORD) <= draw(key, 0):
            count += 1
            chance *= mean / count
            total += chance
    return {
        (
            (chunk_row << h) + draw(key, 2 * i + 1) % 2**h,
            (chunk_col << w) + draw(key, 2 * i + 2) % 2**w,
        )
        for i in range(count)
    }


def is_mine(density, seed, row, col):
    if density == 0 or density >= 1 / 16:
        return draw(seed, 1, row, col) < int(density * WORD)
    h, w = chunk_shape(density, row, col)
    return (row, col) in darts(density, seed, h, w, row >> h, col >> w)
