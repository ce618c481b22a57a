"""The part of `Board` that changes the game: moves, their history, and edits of the mines."""

from __future__ import annotations

from collections.abc import Sequence

from .._base.checks import as_bool, as_part, as_rect, outside
from .._base.errors import GameOverError
from .._base.geometry import Point, Rect, cells_of, square
from .._game import jump as jumping
from .._game.delta import Delta, Kind
from .._game.move import Move
from .._game.rules import batch, editing, moves
from .._sets.given import Cells, as_points
from .reading import Reading


class Playing(Reading):
    @property
    def keep_playing(self) -> bool:
        """Whether reveals and chords go on after the game is won or lost. Writable."""
        return self._game.keep_playing

    @keep_playing.setter
    def keep_playing(self, value: bool) -> None:
        with self._game.lock:
            self._game.keep_playing = as_bool(value, "keep_playing")

    @property
    def history(self) -> int | None:
        """How many moves are kept for `undo`; None means all."""
        return self._game.history.limit

    @property
    def undo_count(self) -> int:
        """How many times `undo` can be called."""
        with self._game.lock:
            return self._game.history.undo_count

    @property
    def redo_count(self) -> int:
        """How many times `redo` can be called."""
        with self._game.lock:
            return self._game.history.redo_count

    @property
    def last_move(self) -> Move | None:
        """The move that `undo` would take back, or None."""
        with self._game.lock:
            return self._game.last_move()

    def reveal(self, row: int, col: int, *, within: Sequence[int] | None = None) -> Move:
        """Click a cell. A mine explodes; a blank floods on; a revealed or flagged cell stays.

        The cost follows the mines near the opening, not its area.

        Args:
            within: A rectangle at which the flood stops, leaving cells `pending`.

        Raises:
            OutOfBoundsError: The cell is outside the board or `within`.
            GameOverError: The click would change a finished game.

        >>> Board(10**6, 10**6, [(5, 5)]).reveal(0, 0)
        Move(kind='reveal', at=(0, 0), count=999999999999)
        """
        game = self._game
        position = game.position
        cell = row, col = position.as_cell(row, col, "reveal_many")
        limit = position.bounds if within is None else self._limit(within, [cell])
        with game.lock:
            if position.is_wall(row, col):
                return Move("reveal", cell)
            return self._click("reveal", cell, [cell], limit)

    def chord(self, row: int, col: int, *, within: Sequence[int] | None = None) -> Move:
        """Click round a revealed cell whose number matches its flags and exploded mines.

        If a flag is wrong, mines explode. `within`, the errors and the cost are as for `reveal`.

        >>> board = Board.from_dense(["M1E"])
        >>> board.chord(0, 1).count, board.flag(0, 0) and board.chord(0, 1).count
        (0, 1)
        """
        cell, limit = self._position.as_cell(row, col, ""), self.bounds
        if within is not None:
            limit = self._limit(within, [cell, *cells_of(square(*cell, 1).clip(limit))])
        with self._game.lock:
            clicks = moves.chord_clicks(self._position, cell)
            return self._click("chord", cell, clicks, limit) if clicks else Move("chord", cell)

    def flag(self, row: int, col: int) -> Move:
        """Flag a hidden cell, so that no click or flood enters it. Takes constant time.

        Raises `OutOfBoundsError` off the board. A revealed cell is left alone.

        >>> board = Board(1, 5)
        >>> board.flag(0, 2) and board.reveal(0, 0).count
        2
        """
        cell = self._position.as_cell(row, col, "flag_many")
        with self._game.lock:
            return self._play("flag", cell, moves.flag(self._position, cell))

    def unflag(self, row: int, col: int) -> Move:
        """Take a flag away, as `flag` sets one. A flood that it stopped does not start again.

        >>> bool(Board(1, 5).unflag(0, 2))  # there is none
        False
        """
        cell = self._position.as_cell(row, col, "unflag_many")
        with self._game.lock:
            return self._play("unflag", cell, moves.unflag(self._position, cell))

    def reveal_many(self, cells: Cells, *, within: Sequence[int] | None = None) -> Move:
        """Click many cells as one move, as if in turn and under `keep_playing`.

        It costs a sort of the cells and what they open, with no Python object for each. `within`
        and the errors are as for `reveal`; one bad cell refuses them all.

        >>> Board(3, 3, [(1, 1)]).reveal_many([(0, 0), (2, 2), (1, 1)])
        Move(kind='reveal_many', at=None, count=3, exploded=((1, 1),))
        """
        points, limit = as_points(cells, "cell", self.bounds, single="reveal"), self.bounds
        if within is not None:
            limit = as_rect(within, "within")
            points, limit = as_points(points, "cell", limit, "`within`"), limit.clip(self.bounds)
        with self._game.lock:
            clicks = batch.clickable(self._position, points)
            if not len(clicks):
                return Move("reveal_many", None)
            if not self._game.keep_playing and self._position.is_over():
                raise self._game_over(f"reveal {tuple(clicks[0].tolist())}")
            return self._game.play(batch.click_many(self._position, clicks, limit))

    def flag_many(self, cells: Cells) -> Move:
        """Flag many cells as one move, at the cost of sorting them. Revealed ones are passed over.

        One cell off the board raises `OutOfBoundsError`, and none is flagged.

        >>> board = Board(9, 9, [(0, 0), (8, 8)])
        >>> board.flag_many(board.mines) and board.flags == board.mines
        True
        """
        points = as_points(cells, "cell", self.bounds, single="flag")
        with self._game.lock:
            return self._play("flag_many", None, batch.flag_many(self._position, points))

    def unflag_many(self, cells: Cells) -> Move:
        """Take many flags away as one move, as `flag_many` sets them.

        >>> board = Board(9, 9)
        >>> board.flag(1, 1) and board.unflag_many(board.flags) and len(board.flags)
        0
        """
        points = as_points(cells, "cell", self.bounds, single="unflag")
        with self._game.lock:
            return self._play("unflag_many", None, batch.unflag_many(self._position, points))

    def resume(self, within: Sequence[int] | None = None, *, jump: bool = False) -> Move:
        """Flood on from pending cells, also once the game is over. It costs what `reveal` does.

        Args:
            within: The only rectangle to flood; by default, the whole board.
            jump: Where mines come from a density, reveal what resuming for ever would reveal inside
                `within`, however far that is from the pending cells, and nothing between. Where it
                cannot be sure, it reveals less and the move's `complete` is false.

        >>> board = Board(1, 100)
        >>> board.reveal(0, 0, within=(0, 0, 1, 10)).complete, board.pending
        (False, Region([(0, 10, 1, 1)]))
        >>> board.resume().count
        90
        """
        limit, jump = as_part(within, self.bounds, "within"), as_bool(jump, "jump")
        game, position = self._game, self._position
        with game.lock:
            if jump:
                delta, sure = jumping.jump(game, limit)
            else:
                delta, sure = moves.resume(position, position.pending.crop(limit), limit), True
            return Move("resume", None, complete=sure) if delta is None else game.play(delta)

    def undo(self) -> Move | None:
        """Take back the last move and the resumes after it, at about the cost of making them.

        Returns them as one move, with the first one's `kind` and `at`; or None if there is none.

        >>> board = Board(9, 9)
        >>> board.reveal(0, 0) and board.undo().count, board.revealed_count
        (81, 0)
        """
        with self._game.lock:
            return self._game.undo()

    def redo(self) -> Move | None:
        """Make again what the last `undo` took back. Returns that move, or None.

        Any move that changes the board clears what there is to redo.

        >>> board = Board(9, 9)
        >>> board.reveal(0, 0) and board.undo() and board.redo().count
        81
        """
        with self._game.lock:
            return self._game.redo()

    def edit_mines(self, add: Cells = (), remove: Cells = ()) -> None:
        """Add and remove mines, without changing what a player has seen.

        Adding a mine that is there, or removing one that is not, does nothing. An edit is no move:
        undo passes over it, and it clears the redo list if it changes anything. Saves keep it, and
        earlier copies do not see it. It rewrites up to 65,536 listed mines round each change.

        Raises:
            BoardError: A revealed cell would gain or lose a mine or show another digit, or a cell
                is in both lists. It names the cell, and nothing changes.

        >>> board = Board(2, 2, [(0, 0)])
        >>> board.reveal(1, 1).count
        1
        >>> board.edit_mines(add=[(0, 1)], remove=[(0, 0)])  # its digit stays true
        >>> list(board.mines)
        [(0, 1)]
        """
        added, removed = (as_points(cells, "mine", self.bounds) for cells in (add, remove))
        with self._game.lock:
            if field := editing.edited(self._position, added, removed):
                self._game.edit(field)

    def make_safe(self, row: int, col: int) -> None:
        """The edit that clears a cell and its neighbours, for a first click that is decided late.

        Listed mines move to random hidden cells that touch nothing revealed, and the same board
        gives the same result. Mines from a density vanish.

        Raises:
            BoardError: As `edit_mines` does, or if there is nowhere for the mines to go.

        >>> board = Board(5, 5, [(0, 0), (4, 4)])
        >>> board.make_safe(4, 4)
        >>> len(board.mines), board.reveal(4, 4).exploded
        (2, ())
        """
        cell = self._position.as_cell(row, col, "edit_mines")
        with self._game.lock:
            if field := editing.made_safe(self._position, cell):
                self._game.edit(field)

    def _limit(self, within: Sequence[int], needed: list[Point]) -> Rect:
        rect = as_rect(within, "within")
        for cell in needed:
            if not rect.contains(*cell):
                raise outside("cell", cell, rect, "`within`")
        return rect.clip(self.bounds)

    def _click(self, kind: Kind, at: Point, clicks: list[Point], limit: Rect) -> Move:
        game = self._game
        if not game.keep_playing and game.position.is_over():
            raise self._game_over(f"{kind} {at}")
        return game.play(moves.click(game.position, kind, at, clicks, limit))

    def _game_over(self, action: str) -> GameOverError:
        advice = "undo, or set keep_playing"
        return GameOverError(f"cannot {action}: the game is {self.state}; {advice}")

    def _play(self, kind: Kind, at: Point | None, delta: Delta | None) -> Move:
        return Move(kind, at) if delta is None else self._game.play(delta)
