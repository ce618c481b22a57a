"""The rules, slow and obvious, on sets of cells. Shares no code with the package."""

import copy


def around(cell):
    row, col = cell
    return [(row + dr, col + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc]


def cells_in(rect):
    top, left, height, width = rect
    return {(r, c) for r in range(top, top + height) for c in range(left, left + width)}


class Game:
    """`cells` is every cell of the board; it may have any shape."""

    def __init__(self, cells, mines, revealed=()):
        self.cells = set(cells)
        self.mines = set(mines)
        self.revealed = set(revealed)
        self.flags = set()
        self.pending = set()

    def copy(self):
        twin = copy.copy(self)
        twin.revealed, twin.flags = set(self.revealed), set(self.flags)
        twin.pending = set(self.pending)
        return twin

    def number(self, cell):
        return sum(near in self.mines for near in around(cell))

    def enterable(self, cell):
        return cell in self.cells and cell not in self.revealed and cell not in self.flags

    def shows(self, cell):
        if cell not in self.revealed:
            return "F" if cell in self.flags else "E"
        return "X" if cell in self.mines else "B12345678"[self.number(cell)]

    def code(self, cell):
        if cell not in self.cells:
            return 254
        return 255 if self.shows(cell) == "E" else "B12345678XF".index(self.shows(cell))

    def view(self, rect):
        top, left, height, width = rect
        return [[self.code((top + r, left + c)) for c in range(width)] for r in range(height)]

    @property
    def state(self):
        if self.revealed & self.mines:
            return "lost"
        return "won" if self.revealed == self.cells - self.mines else "playing"

    def click(self, clicks, within=None):
        """Returns the cells revealed and the cells at which the flood stopped."""
        allowed = self.cells if within is None else cells_in(within)
        opened, stopped, todo = set(), set(), list(clicks)
        while todo:
            cell = todo.pop()
            if not self.enterable(cell):
                continue
            if cell not in allowed:
                stopped.add(cell)
                continue
            self.revealed.add(cell)
            opened.add(cell)
            if self.shows(cell) == "B":
                todo += around(cell)
        self.pending = (self.pending | stopped) - opened
        return opened, stopped

    def chord_clicks(self, cell):
        if cell not in self.revealed or cell in self.mines:
            return []
        marked = sum(self.shows(near) in "FX" for near in around(cell))
        return [n for n in around(cell) if self.enterable(n)] if marked == self.number(cell) else []

    def frontier(self):
        return [
            [*cell, self.number(cell)]
            for cell in sorted(self.revealed)
            if self.shows(cell).isdigit() and any(map(self.enterable, around(cell)))
        ]

    def seen(self):
        return {cell: self.shows(cell) for cell in self.revealed}

    def openings(self):
        """The blank cells of each, sorted."""
        fresh = Game(self.cells, self.mines)
        blanks = {cell for cell in self.cells - self.mines if self.number(cell) == 0}
        found = [sorted(fresh.click([cell])[0] & blanks) for cell in sorted(blanks)]
        return [cells for cells in found if cells]

    def stats(self):
        fresh = Game(self.cells, self.mines)
        safe = self.cells - self.mines
        openings = sum(bool(fresh.click([cell])[0]) for cell in safe if self.number(cell) == 0)
        return openings, openings + len(safe - fresh.revealed)


def from_dense(grid):
    symbols = {(r, c): symbol for r, row in enumerate(grid) for c, symbol in enumerate(row)}
    mines = [cell for cell, symbol in symbols.items() if symbol in "MX"]
    return Game(symbols, mines, [cell for cell, symbol in symbols.items() if symbol not in "EM"])


def reveal_dense(grid, click):
    game, result = from_dense(grid), [list(row) for row in grid]
    for row, col in game.click([tuple(click)])[0]:
        result[row][col] = game.shows((row, col))
    return result


def flood_raster(hazard, click, outside=None):
    """The game after one click on a raster, whose `outside` pixels are no cells at all."""
    height, width = len(hazard), len(hazard[0])
    cells = {
        (r, c) for r, c in cells_in((0, 0, height, width)) if outside is None or not outside[r][c]
    }
    game = Game(cells, [(r, c) for r, c in cells if hazard[r][c]])
    game.click([tuple(click)])
    return game
