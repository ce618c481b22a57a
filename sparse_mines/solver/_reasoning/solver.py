"""`Solver`: runs the reasoning for one rectangle, and sees only as much of the board as it must."""

from functools import cached_property
from itertools import islice

from ..._base.errors import BoardError
from ..._base.geometry import Mask, Rect, are_inside
from . import endgame, fifty_fifty, guessing, odds
from .deducer import Deducer
from .fringe import Fringe
from .knowledge import Knowledge
from .odds import Odds
from .opener import Opener
from .view import View

# At first the solver looks this many cells past its rectangle. At 16, `certain` takes 1.9x as long.
_MARGIN = 4

# With more clues and fringe cells than this, the solver guesses in every component at once, and
# does not look ahead. On 100 x 100 at 24%, 6000 takes 2.1x the time. 60 takes 0.6x, but expert
# games would then lose their look ahead.
_NARROW_FRONTIER = 600

# Once the solver guesses, it limits a component to this many clues, and a sweep to this many
# choices. Otherwise each guess along a long component would sweep all of it again.
_CLUES_TO_GUESS, _WORK_TO_GUESS = 256, 2**16


class Solver:
    def __init__(self, view: View, opener: Opener) -> None:
        """The rectangle is the opener's limit."""
        self._view, self._opener, self._rect = view, opener, opener.limit
        self.known = Knowledge(view.bounds, opener)
        self._deducer = Deducer(self.known)
        self._has_guessed = False
        self._see(_MARGIN)

    @cached_property
    def fringe(self) -> Fringe:
        return Fringe(self.known, self._view.flags_in(self._rect))

    def deduce(self) -> None:
        """Decide, and open if that may be, all in the rectangle that the digits decide."""
        self._think()
        while not (self._opener.stopped or self._sees_all()) and self._reaches_the_unseen():
            self._see(4 * self._margin)
            self._think()

    def is_complete(self) -> bool:
        """Whether no component with a cell in the rectangle has passed the work limit."""
        deducer = self._deducer
        if not any(map(deducer.is_hard, self.known.live_clues().tolist())):
            return True
        return not any(
            deducer.is_hard(start) and self._component_in(self._rect).any()
            for start in deducer.components()
        )

    def odds(self) -> Odds:
        """The chances, after `deduce`. With a number of mines, it must see the whole board."""
        if self._view.density is not None:
            return odds.by_density(self._deducer, self._view.density)
        if self._view.mines is None:
            raise BoardError("the answer depends on the number of mines; give `mines` or `density`")
        self._see_all()
        return odds.by_number(self._deducer, *self._undecided())

    def play(self, guess: bool) -> bool:
        """Open all that can be. Returns False if a work limit may have kept it from a proof."""
        view = self._view
        self.deduce()
        if view.mines is None and not guess:  # a density proves nothing, since mines can be edited
            return self.is_complete()
        fringe = self.fringe
        while not self._opener.stopped and self.has_work():
            if view.mines is not None and self._see_all():
                continue
            if self._has_guessed and view.mines is None:
                self.known.retire(fringe.may_open)
            wide = guess and self._is_wide()
            rough = wide and self._has_guessed and not self.is_cleared()
            chances = self._rough_odds() if rough else self.odds()
            if not (
                self._take_proofs(chances, fringe) or (guess and self._guess(chances, fringe, wide))
            ):
                return guess or (chances.exact and self.is_complete())
            self.deduce()
        return True

    def has_work(self) -> bool:
        """Whether any undecided cell may be opened."""
        known, fringe = self.known, self.fringe
        doubts = (cell for clue in known.live_clues().tolist() for cell in known.doubts_of(clue))
        return any(map(fringe.may_open, doubts)) or len(fringe.cells()) > 0

    def is_cleared(self) -> bool:
        return self._view.is_cleared(self._opener.count())

    # Seeing

    def _see(self, margin: int) -> None:
        self._margin = margin
        self.known.see(self._view.look(self._rect.grow(margin).clip(self._view.bounds)))
        self._opener.notice_blanks()

    def _sees_all(self) -> bool:
        return self._view.bounds.clip(self._rect.grow(self._margin)) == self._view.bounds

    def _see_all(self) -> bool:
        """Look at the whole board. Returns False if it had done so already."""
        if self._sees_all():
            return False
        self._see(2 * max(self._view.bounds[2:]))
        self._think()
        return True

    def _reaches_the_unseen(self) -> bool:
        """Whether a component runs from the rectangle to a cell that may have an unseen clue."""
        inner = self._rect.grow(self._margin - 1)
        return any(
            self._component_in(self._rect).any() and not self._component_in(inner).all()
            for _ in self._deducer.components()
        )

    def _component_in(self, rect: Rect) -> Mask:
        return are_inside(self.known.points(self._deducer.component.cell_numbers()), rect)

    # Playing

    def _think(self) -> None:
        self._deducer.think()
        while self._opener.flood_due:
            self.known.see(self._opener.flood())
            self._deducer.think()

    def _is_wide(self) -> bool:
        return len(self.known.live_clues()) + len(self.fringe.cells()) > _NARROW_FRONTIER

    def _undecided(self) -> tuple[int, int]:
        """How many cells are undecided, and how many mines are among them."""
        view = self._view
        found = self.known.mines.size + view.obvious_count()
        safe = len(self.known.proved_safe())
        safe += sum(piece.area() for piece in view.beside_blanks(view.bounds))
        return view.hidden_count() - self._opener.count() - found - safe, (view.mines or 0) - found

    def _rough_odds(self) -> Odds:
        """Chances that take the mines left as a density, which spares counting layouts."""
        density = self._view.density
        if density is None:
            cells, mines = self._undecided()
            density = mines / cells
        return odds.by_density(self._deducer, density)

    def _take_proofs(self, chances: Odds, fringe: Fringe) -> bool:
        """Decide the cells whose chance is 0 or 1. False if there are none."""
        proved = [(chances.cells[chances.risks == mined], mined) for mined in (False, True)]
        if chances.elsewhere in (0, 1):
            proved.append((fringe.cells(), chances.elsewhere == 1))
        for cells, mined in proved:
            self.known.decide_all(cells, mined)
        return any(len(cells) for cells, _ in proved)

    def _best_for_sure(self, chances: Odds, fringe: Fringe) -> list[int]:
        """Guesses than which none is better, if any can be found."""
        # Once the win is gone, guesses go in rounds, which spares working out the odds for each.
        at_once = None if self._view.lost else 1
        if tosses := list(islice(fifty_fifty.unavoidable(self.known, fringe), at_once)):
            return tosses
        cell = self._best_in_endgame(chances, fringe)
        return [] if cell is None else [cell]

    def _best_in_endgame(self, chances: Odds, fringe: Fringe) -> int | None:
        if self._view.mines is None or self._rect != self._view.bounds:
            return None
        count, mines = self._undecided()
        if count > endgame.MOST_CELLS:
            return None
        cells = fringe.all_undecided(chances.cells.tolist())
        may_open = list(map(fringe.may_open, cells))
        return (
            endgame.best_guess(self.known, cells, mines, may_open) if len(cells) == count else None
        )

    def _guess(self, chances: Odds, fringe: Fringe, wide: bool) -> bool:
        """Make one round of guesses. Returns False if the game is won, or no cell may be tried."""
        deducer, view = self._deducer, self._view
        if self.is_cleared():
            return False
        if not wide and (sure := self._best_for_sure(chances, fringe)):
            cells = sure
        elif wide or view.lost:
            cells = guessing.in_each_component(chances, fringe)
        else:
            cells = guessing.best(deducer, chances, fringe)
        self._has_guessed = True
        deducer.most_clues, deducer.most_work = _CLUES_TO_GUESS, _WORK_TO_GUESS
        for cell, around in [(cell, fringe.undecided_round(cell)) for cell in cells]:
            if self._opener.stopped or self.is_cleared():
                break
            # An earlier guess of this round may have brought news of the cell.
            if fringe.is_undecided(cell) and fringe.undecided_round(cell) == around:
                self.known.open(cell)
                self._think()
        return bool(cells)
