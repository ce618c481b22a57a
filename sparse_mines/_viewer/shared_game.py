"""`SharedGame`: the one game that every tab plays, and that other programs may play too."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from operator import attrgetter
from pathlib import Path
from typing import Any, Literal, Self, TypeAlias, TypeVar

from .. import Board, BoardError, FormatError, Move, Rect
from .._formats.kinds import is_saved_game
from .clock import Clock
from .facts import GAME_OVER, has_safe_start, is_endless, is_finished, is_over, public_facts
from .filling import Fill, Filler
from .new_game import first_board
from .places import Point, new_ground, place_of

Result = TypeVar("Result")
Click: TypeAlias = Literal["reveal", "chord", "flag", "unflag"]

# On a board that expects more mines than this, a click floods only the cells within `_NEAR` steps.
_WHOLE_FLOOD_MINES = 10**6
_NEAR = 64

# A request for the status waits this many seconds for a move to end, and then gives the last one.
_PATIENCE = 0.05


class SharedGame:
    """Use it inside `held`, and briefly. Long work belongs on a copy of `shown`.

    `shown` is a copy of the board as it was last seen. While there is a move to redo, openings are
    filled only there, since a `resume` on the board would clear its redo list.
    """

    _clock: Clock
    _is_new: bool  # whether no request has seen this game yet

    def __init__(self, board: Board, path: Path | None = None, is_own: bool = False) -> None:
        """A board `is_own` if the page made it. Then its first click is always an opening."""
        self.path = path
        self.turn = 0  # grows with every change but a fill, so advice holds while it stays the same
        self.version = 0  # grows with every change to what is shown
        self._lock = threading.Lock()
        self._trouble = ""
        self._begin(board, is_own)

    @classmethod
    def open(cls, path: Path | None, size: tuple[int, int] | None = None) -> Self:
        """A file that is no saved game, such as a grid, is played in memory and left as it is."""
        if path is not None and path.exists():
            if not is_saved_game(path):
                return cls(Board.load(path, size=size))
            if size is not None:
                Board.load(path, size=size)  # It refuses a size that is not the game's.
            return cls(Board.open(path), path)
        if size is not None:
            raise BoardError("--size is for a list of mines; choose a new game's size on the page")
        new = first_board()
        board = Board.open(path, new) if path else new
        return cls(board, path, is_own=board.seed == new.seed)

    def close(self) -> None:
        self._board.close()

    @contextmanager
    def held(self, game_id: str | None = None) -> Iterator[None]:
        """Take a turn with the game, which must still be the one with that id, if one is given."""
        with self._lock:
            self._catch_up()
            if game_id not in (None, self.id):
                raise BoardError("the game was replaced elsewhere; this is the new one")
            yield

    def status(self) -> dict[str, Any]:
        """How the game stands. It needs no `held`, and does not wait for a long move."""
        if self._lock.acquire(timeout=_PATIENCE):
            try:
                self._catch_up()
            finally:
                self._lock.release()
        return self._status | {"trouble": self._trouble, "clock": self._clock.reading()}

    # Changing the game

    def replace(self, board: Board) -> None:
        if self.path:
            board.save(self.path)
            board = self._board  # which follows its path
        self._begin(board, is_own=True)

    def refuse_unusable_file(self) -> None:
        """A new game can take the place of a file that is gone, but not of one in other trouble."""
        if self.path and self.path.exists():
            self._refuse_in_trouble()

    def has_something_to_lose(self) -> bool:
        board = self.shown
        if self.path and not self._is_own:
            return True
        return bool(board.undo_count or board.redo_count) and not is_finished(board)

    def click(self, kind: Click, row: int, col: int) -> Move:
        """The page names the kind by what it showed, so another tab's move cannot reverse it."""
        if kind == "reveal" and has_safe_start(self.shown) and not self._trouble:
            row, col = self._safe_first_click(row, col)
        near = Rect(row, col, 1, 1).grow(_NEAR)
        is_vast = (self.shown.density or 0) * self.shown.bounds.area > _WHOLE_FLOOD_MINES
        options = {"within": near} if is_vast and kind in ("reveal", "chord") else {}
        return self.play(lambda board: getattr(board, kind)(row, col, **options), near)

    def start_anew(self, near: Point) -> Move:
        """Make a safe click on ground that has not been played."""
        if self.shown.density is None:
            raise BoardError("the mines of this board are listed, so it has no new ground")
        self._refuse_moves()
        cell = new_ground(self.shown, near)
        if self.shown.no_guess:
            return self.click("reveal", *self.shown.start_near(*cell))
        self._change(lambda board: board.make_safe(*cell))
        self._follow()
        return self.click("reveal", *cell)

    def play(self, make: Callable[[Board], Move], near: Rect) -> Move:
        """Make a move that depends on what is shown in `near`."""
        self._refuse_moves()
        if self._only_shown and not (move := make(self.shown.copy())):
            return move  # The redo list outlives a move that changes nothing.
        for within, jump in self._only_shown:
            if within.clip(near).area:
                self._board.resume(within, jump=jump)
        move = self._change(make)
        self._follow()
        return move

    def note_place(self, place: Point) -> None:
        """Remember where the player was for the last move, which names no cell of its own."""
        self._places[self.shown.undo_count] = place

    def place_of(self, move: Move, is_undone: bool = False) -> Point | None:
        """Where the last move was made, or the one that has just been undone."""
        return move.at or self._places.get(self.shown.undo_count + is_undone) or place_of(move)

    def undo_or_redo(self, forward: bool) -> Move:
        self._refuse_in_trouble()
        move = self._change(Board.redo if forward else Board.undo)
        if move is None:
            raise BoardError(f"there is no move to {'redo' if forward else 'undo'}")
        self._filler = Filler()
        self._follow()
        return move

    def fill(self, screen: Rect) -> str:
        """Carry an unfinished opening into the screen. Returns why not, if it may not all show."""
        if not self._fill_board(screen) and (fill := self._filler.fill(self.shown, screen)):
            self._only_shown.append(fill)
            self._publish()
        return self._filler.note(self.shown, screen)

    def _fill_board(self, screen: Rect) -> bool:
        """Returns False if the board must be left alone, or if its file cannot take the change."""
        if self._can_redo or self._trouble or self._only_shown:
            return False
        try:
            if self._filler.fill(self._board, screen):
                self._follow(filled=True)
        except (OSError, FormatError):
            return False
        return True

    def _change(self, make: Callable[[Board], Result]) -> Result:
        try:
            return make(self._board)
        except FormatError as error:
            self._trouble = _trouble_of(error)
            raise BoardError(self._trouble) from error

    def _refuse_in_trouble(self) -> None:
        if self._trouble:
            raise BoardError(self._trouble)

    def _refuse_moves(self) -> None:
        if is_over(self.shown):
            raise BoardError(GAME_OVER)
        self._refuse_in_trouble()

    def _safe_first_click(self, row: int, col: int) -> Point:
        """The mines make way for it. Where that would break a world's promise, the click moves.

        A world that the page starts goes on after a mine.
        """
        board = self._board
        if is_endless(board) and not board.keep_playing:
            self._change(lambda world: setattr(world, "keep_playing", True))
        if board.no_guess:
            row, col = board.start_near(row, col)
        elif board[row, col] == "E" and (self._is_own or (row, col) in board.mines):
            with suppress(BoardError):  # a saved board may have no room to spare
                board.make_safe(row, col)
        self._follow()
        return row, col

    # Following the board

    def _catch_up(self) -> None:
        """Follow the board, and start it if it is an unplayed world that needs no guess."""
        self._follow()
        board = self.shown
        is_new, self._is_new = self._is_new, False
        if is_new and board.no_guess and not (board.revealed_count or board.redo_count):
            with suppress(OSError, BoardError):  # The player's own first click will tell of it.
                self.click("reveal", 0, 0)

    def _begin(self, board: Board, is_own: bool) -> None:
        self._board = board
        self._look()
        self._name_new_game(is_own)
        self._next_turn()

    def _follow(self, filled: bool = False) -> None:
        """Take on every change to the board, whoever made it."""
        before, version = self.shown, self._board_version
        try:
            # A board hides the loss of its file from readers, but tells even an empty change.
            if self.path and (self._trouble or not is_saved_game(self.path)):
                self._board.flag_many([])
            has_changed = self._board.version != self._board_version
            if has_changed:
                self._look()
        except (OSError, BoardError) as error:
            self._trouble = _trouble_of(error)
            return
        self._trouble = ""
        if filled and self._board_version == version + 1:  # so our fill is all that has happened
            self._publish()
        elif has_changed:
            if _is_same_game(before, self.shown):
                self._clock = self._clock.after_a_change_to(self.shown)
            else:
                self._name_new_game(is_own=False)
            self._next_turn()

    def _look(self) -> None:
        # The version is read first, so a change that comes in between is noticed next time.
        self._board_version, self.shown = self._board.version, self._board.copy()
        self._only_shown: list[Fill] = []
        self._can_redo = self.shown.redo_count > 0

    def _name_new_game(self, is_own: bool) -> None:
        self.id, self._is_own, self._filler = secrets.token_hex(8), is_own, Filler()
        self._is_new = True
        self._clock = Clock(is_whole=is_own or not self.shown.revealed_count)
        self._places: dict[int, Point] = {}  # by the number of moves up to each

    def _next_turn(self) -> None:
        self.turn += 1
        self._publish()

    def _publish(self) -> None:
        self.version += 1
        self._status = public_facts(self.shown) | {
            "game": self.id,
            "version": self.version,
            "turn": self.turn,
            "canRedo": self._can_redo,
            "file": self.path and str(self.path.absolute()),
        }


def _trouble_of(error: OSError | BoardError) -> str:
    return f"the game's file cannot be used: {_cause_and_cure(error)}"


def _cause_and_cure(error: OSError | BoardError) -> str:
    """In words for a player. The error's own are for a programmer."""
    if isinstance(error, FileNotFoundError):
        return "it is gone. Put it back, or start a new game"
    if isinstance(error, FormatError):
        return "it holds no game now. Put the game back, or move the file away"
    return f"{getattr(error, 'strerror', None) or error}. Play goes on once that is put right"


def _is_same_game(old: Board, new: Board) -> bool:
    recipe = attrgetter("bounds", "seed", "density", "no_guess")
    if recipe(old) != recipe(new):
        return False
    if old.seed is None:
        return old.mines == new.mines
    return old.density is not None or len(old.mines) == len(new.mines)  # a first click moves some
