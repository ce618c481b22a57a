"""The chance of a mine in every cell that the deducer has left in doubt."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .counting import Floats, share_out
from .deducer import FRAGMENT_WORK, Deducer
from .weights import LEAST_RISK, MOST_RISK, Weights


class Odds(NamedTuple):
    """A chance of exactly 0 or 1 is a proof, even if the others are not `exact`."""

    cells: NDArray[np.int64]
    risks: Floats
    starts: NDArray[np.int64]  # where the cells of each component begin
    elsewhere: float
    log_odds: float
    exact: bool


def by_density(deducer: Deducer, density: float) -> Odds:
    """With each cell a mine on its own chance, the components are independent."""
    density = min(max(density, LEAST_RISK), MOST_RISK)
    log_odds, weights = math.log(density / (1 - density)), Weights(deducer.sweep)
    parts = [_alone(deducer, weights, start, log_odds) for start in deducer.components()]
    return _joined(parts, density, log_odds, True)


def by_number(deducer: Deducer, undecided: int, mines: int) -> Odds:
    """So many `mines` lie among so many `undecided` cells.

    The cells of a component past the limits are taken as free here. That allows more layouts, so it
    proves nothing false.
    """
    component, sweep, weights = deducer.component, deducer.sweep, Weights(deducer.sweep)
    flexible, tallies, rigid, left_out = [], [], [], []
    for start in deducer.components():
        swept = component.whole and not deducer.is_hard(start) and sweep.run(deducer.most_work)
        counted = weights.count() if swept else None
        if counted is None:
            left_out.append(start)
            continue
        fewest, tally = counted
        undecided, mines = undecided - component.cells.size, mines - fewest
        if len(tally) == 1:
            rigid.append((component.cell_numbers(), weights.risks()))
        else:
            flexible.append(start)
            tallies.append(tally)
    shares, parts = share_out(tallies, undecided, mines), rigid
    for start, outside in zip(flexible, shares.outside, strict=True):
        component.gather(start, deducer.most_clues)
        sweep.run(deducer.most_work)
        weights.count()
        parts.append((component.cell_numbers(), weights.risks(outside)))
    for start in left_out:
        component.gather(start, deducer.most_clues)
        parts.append(_alone(deducer, weights, start, shares.log_odds))
    return _joined(parts, shares.elsewhere, shares.log_odds, shares.exact and not left_out)


_Part = tuple[NDArray[np.int64], Floats]


def _alone(deducer: Deducer, weights: Weights, start: int, log_odds: float) -> _Part:
    """The component that has just been gathered, at given odds."""
    component, sweep = deducer.component, deducer.sweep
    cells = component.cell_numbers()
    if not (component.whole and deducer.is_hard(start)) and sweep.run(deducer.most_work):
        weights.weigh(log_odds)
        return cells, weights.risks()
    if component.whole:  # A sweep from another of its clues may have kept within the limit.
        deducer.mark_hard()
    # Too hard: each cell gets its chance in a fragment round one of its clues.
    estimates: dict[int, float] = {}
    for clue in component.clues.copy().tolist():
        doubts = deducer.known.doubts_of(clue)
        if not estimates.keys() >= set(doubts):
            for most in (deducer.fragment, 1):
                component.gather(clue, most)
                if sweep.run(FRAGMENT_WORK):
                    break
            weights.weigh(log_odds)
            estimates.update(zip(doubts, weights.risks().tolist(), strict=False))
    return cells, np.array([estimates[cell] for cell in cells.tolist()])


def _joined(parts: list[_Part], elsewhere: float, log_odds: float, exact: bool) -> Odds:
    cells = np.concatenate([np.empty(0, np.int64), *(cells for cells, _ in parts)])
    risks = np.concatenate([np.empty(0), *(risks for _, risks in parts)])
    starts = np.cumsum([0, *(len(cells) for cells, _ in parts)])[:-1]
    return Odds(cells, risks, starts, elsewhere, log_odds, exact)
