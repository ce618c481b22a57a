"""`Puzzle`: a position from some other game, and the view that the reasoning gets of it."""

from typing import Any, Self

import numpy as np

from .._base.checks import as_int_in
from .._base.codes import SYMBOL_OF, Cell
from .._base.errors import BoardError
from .._base.files import PathLike, as_path
from .._base.geometry import Codes, Mask, Points, Rect, slices
from .._game import setup
from .._kernel import bits
from .._kernel.cell_set import CellSet
from .._kernel.counts import count_mines
from .._kernel.spans import Spans
from .._kernel.tree import NOTHING, Tree
from . import _symbols
from ._reasoning.knowledge import no_layout_fits
from ._reasoning.opener import Opener
from ._reasoning.solver import Solver
from ._reasoning.view import Sight, View


class Puzzle:
    """What a player sees of some other game, whose mines are unknown.

    `certain`, `chances` and `hint` take one in place of a board, and answer as they would for any
    board that looks like it. It never changes, and `str` gives its rows.

    Args:
        grid: Rows of symbols, or the codes of `Board.view`. `1` to `8`, and `0` or `B`, are
            revealed. `E`, `H`, `?` and `#` are hidden, and so is `F`, a flag. `X` and `*` are known
            mines, which do not end the game. All letters but `X` may be in lower case.
        mines: Their total, the known ones included.
        density: Or else each cell's chance of a mine. With neither, only what the digits prove can
            be answered.

    Raises:
        BoardError: A symbol is unknown, or no layout of mines fits the digits or the total.

    >>> certain(Puzzle(["???", "121"])).mines.tolist()
    [[0, 0], [0, 2]]
    >>> Puzzle(["???", "131"])
    Traceback (most recent call last):
    sparse_mines._base.errors.BoardError: no layout of mines fits the digit at (1, ...
    """

    def __init__(
        self, grid: Any, *, mines: int | None = None, density: float | None = None
    ) -> None:
        if mines is not None and density is not None:
            raise BoardError("give `mines` or `density`, not both")
        self._codes = _symbols.codes_of(grid)
        self._mines = None if mines is None else as_int_in(mines, "mines", 0, self._codes.size)
        self._density = None if density is None else setup.as_density(density)
        try:
            self._check()
        except BoardError as error:
            if (self._codes == Cell.EXPLODED).any() and not (self._codes == Cell.HIDDEN).any():
                raise BoardError(f"{error}. X and * are mines; write ? for a hidden cell") from None
            raise

    @classmethod
    def load(
        cls, path: PathLike, *, mines: int | None = None, density: float | None = None
    ) -> Self:
        """Read a grid from text, CSV or JSON. It may stand under a line with its size and total.

        Raises:
            FormatError: The file holds no such grid. It names the line.
            BoardError: As `Puzzle` does, or the arguments disagree with the file's total.
            OSError: It cannot be read.

        >>> _ = Path("game.mine").write_text("4x1x1\\n1HHH\\n")
        >>> chances(Puzzle.load("game.mine")).elsewhere
        0.0
        """
        file = as_path(path)
        try:
            rows, total = _symbols.read(file)
            if total is None:
                return cls(rows, mines=mines, density=density)
            if density is not None or (mines is not None and as_int_in(mines, "mines", 0) != total):
                given = f"{mines}" if density is None else "a density"
                raise BoardError(f"its first line gives {total} mines, not {given}")
            return cls(rows, mines=total)
        except BoardError as error:
            raise type(error)(f"{file}: {error}") from None

    def __str__(self) -> str:
        return "\n".join("".join(map(SYMBOL_OF.__getitem__, row)) for row in self._codes.tolist())

    def __repr__(self) -> str:
        rows, cols = self._codes.shape
        total = "" if self._mines is None else f", {self._mines:,} mines"
        density = "" if self._density is None else f", density {self._density:g}"
        return f"<Puzzle {rows} x {cols}{total}{density}>"

    def _view(self) -> View:
        return _PuzzleView(self._codes, self._mines, self._density)

    def _check(self) -> None:
        """Solve all of it once, since a later question may look at only a part."""
        # The reasoning takes blanks in bulk and on trust, so those are checked here.
        wrong = (self._codes == Cell.BLANK) & (count_mines(self._codes == Cell.EXPLODED) > 0)
        if wrong.any():
            raise no_layout_fits(divmod(int(wrong.argmax()), wrong.shape[1]))
        view = self._view()
        solver = Solver(view, Opener(view, view.bounds))
        solver.deduce()
        if view.mines is not None:
            solver.odds()


class _PuzzleView(View):
    def __init__(self, codes: Codes, mines: int | None, density: float | None) -> None:
        self._codes, self.mines, self.density = codes, mines, density
        self.bounds = Rect(0, 0, *codes.shape)
        self.lost = bool((codes == Cell.EXPLODED).any())
        self.flags = CellSet()
        self.flags.put_all(_cells(codes == Cell.FLAGGED, self.bounds), True)
        self._clear = self._revealed = NOTHING

    def code(self, row: int, col: int) -> int:
        return int(self._codes[row, col])

    def look(self, rect: Rect) -> Sight:
        codes = self._codes[slices(rect)]
        self._revealed = Tree(bits.from_mask(codes <= Cell.EXPLODED, rect))
        self._clear = Tree(bits.from_mask(codes == Cell.BLANK, rect).grow().clip(self.bounds))
        is_digit = (codes >= Cell.ONE) & (codes <= Cell.EIGHT)
        digits = _cells(is_digit, rect), codes[is_digit]
        return Sight([digits], _cells(codes == Cell.EXPLODED, rect), self._clear)

    def beside_blanks(self, rect: Rect) -> list[Spans]:
        pieces = self._clear.crop(rect).pieces()
        return [part for piece in pieces for part in self._revealed.missing(piece)]

    def hidden_count(self) -> int:
        return int(np.count_nonzero(self._codes >= Cell.EXPLODED))


def _cells(mask: Mask, rect: Rect) -> Points:
    return np.ascontiguousarray(np.argwhere(mask) + rect[:2], np.int64)
