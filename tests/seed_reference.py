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


# A world that needs no guess

TILE = [(row, col) for row in range(32) for col in range(32)]


def round_(cell):
    return [(cell[0] + r, cell[1] + c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


def is_inner(cell):
    return 0 < cell[0] < 31 and 0 < cell[1] < 31


def stuck_digits(mines, decided):
    """Each digit that has undecided neighbours, with those."""
    digits = sorted(cell for cell in decided if is_inner(cell) and cell not in mines)
    return {digit: near for digit in digits if (near := set(round_(digit)) - decided)}


def decide_all(mines, decided):
    while True:
        stuck, found = stuck_digits(mines, decided), set()
        for cells in stuck.values():
            if len(cells & mines) in (0, len(cells)):
                found |= cells
        for (a, cells), (b, others) in itertools.permutations(() if found else stuck.items(), 2):
            is_near = max(abs(a[0] - b[0]), abs(a[1] - b[1])) <= 2
            if is_near and len(cells & mines) - len(others & mines) == len(cells - others):
                found |= cells ^ others
        if not found:
            return stuck
        decided |= found


def no_guess_tile(seed, density, safe, tile_row, tile_col):
    """The mines of one tile, counted from its corner."""

    def door(stream, row, col):
        return 4 + draw(seed, 3, stream, row, col) % 24

    blanks = [
        (0, door(0, tile_row, tile_col)),
        (door(1, tile_row, tile_col), 0),
        (31, door(0, tile_row + 1, tile_col)),
        (door(1, tile_row, tile_col + 1), 31),
        (safe[0] - 32 * tile_row, safe[1] - 32 * tile_col),
    ]
    patches = [{blank, *round_(blank)} & set(TILE) for blank in blanks]
    starts = [patch for blank, patch in zip(blanks, patches, strict=True) if blank in TILE]
    clear, aim, mines = set().union(*patches), int(1024 * density + 0.5), set()
    draws = (draw(seed, 3, 2, tile_row, tile_col, i) for i in itertools.count())
    while len(mines) < aim:
        mines |= {TILE[next(draws) % 1024]} - clear

    passes = unrepaired = 0
    while unrepaired < len(starts):
        decided, unrepaired = set(starts[passes % len(starts)]), unrepaired + 1
        while (stuck := decide_all(mines, decided)) or len(decided) < 1024:
            unrepaired = 0
            if not stuck:
                walls = (m for m in mines & decided if is_inner(m) and set(round_(m)) - decided)
                mines.remove(min(walls))
                continue
            fewest = min(map(len, stuck.values()))
            ties = [cells for cells in stuck.values() if len(cells) == fewest]
            cells = ties[next(draws) % len(ties)]
            is_nearer = abs(len(mines | cells) - aim) < abs(len(mines - cells) - aim)
            fills = passes < 60 and is_nearer and not cells & clear
            mines = mines | cells if fills else mines - cells
        passes += 1
    return mines
