"""The chance of a mine in every cell that the deducer has left in doubt."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .counting import Floats, share_out
from .deducer import PIECE_WORK, Deducer
from .scales import LEAST_RISK, MOST_RISK, Scales


class Odds(NamedTuple):
    """A chance of exactly 0 or 1 is a proof, even if the others are not `exact`."""

    cells: NDArray[np.int64]
    risks: Floats
    starts: NDArray[np.int64]  # where the cells of each tangle begin
    elsewhere: float
    log_odds: float
    exact: bool


def by_density(deducer: Deducer, density: float) -> Odds:
    """With each cell a mine on its own chance, the tangles are independent."""
    density = min(max(density, LEAST_RISK), MOST_RISK)
    log_odds, scales = math.log(density / (1 - density)), Scales(deducer.sweep)
    parts = [_alone(deducer, scales, start, log_odds) for start in deducer.tangles()]
    return _joined(parts, density, log_odds, True)


def by_number(deducer: Deducer, undecided: int, mines: int) -> Odds:
    """So many `mines` lie among so many `undecided` cells.

    The cells of a tangle past the limits are taken as free here. That allows more layouts, so it
    proves nothing false.
    """
    tangle, sweep, scales = deducer.tangle, deducer.sweep, Scales(deducer.sweep)
    flexible, tallies, rigid, left_out = [], [], [], []
    for start in deducer.tangles():
        swept = tangle.whole and not deducer.is_hard(start) and sweep.run(deducer.most_work)
        counted = scales.count() if swept else None
        if counted is None:
            left_out.append(start)
            continue
        fewest, tally = counted
        undecided, mines = undecided - tangle.cells.size, mines - fewest
        if len(tally) == 1:
            rigid.append((tangle.cell_numbers(), scales.risks()))
        else:
            flexible.append(start)
            tallies.append(tally)
    shares, parts = share_out(tallies, undecided, mines), rigid
    for start, outside in zip(flexible, shares.outside, strict=True):
        tangle.gather(start, deducer.most_clues)
        sweep.run(deducer.most_work)
        scales.count()
        parts.append((tangle.cell_numbers(), scales.risks(outside)))
    for start in left_out:
        tangle.gather(start, deducer.most_clues)
        parts.append(_alone(deducer, scales, start, shares.log_odds))
    return _joined(parts, shares.elsewhere, shares.log_odds, shares.exact and not left_out)


_Part = tuple[NDArray[np.int64], Floats]


def _alone(deducer: Deducer, scales: Scales, start: int, log_odds: float) -> _Part:
    """The tangle that has just been gathered, at given odds."""
    tangle, sweep = deducer.tangle, deducer.sweep
    cells = tangle.cell_numbers()
    if not (tangle.whole and deducer.is_hard(start)) and sweep.run(deducer.most_work):
        scales.weigh(log_odds)
        return cells, scales.risks()
    # Too hard: each cell gets its chance in a piece round one of its clues.
    estimates: dict[int, float] = {}
    for clue in tangle.clues.copy().tolist():
        doubts = deducer.known.doubts_of(clue)
        if not estimates.keys() >= set(doubts):
            for most in (deducer.piece, 1):
                tangle.gather(clue, most)
                if sweep.run(PIECE_WORK):
                    break
            scales.weigh(log_odds)
            estimates.update(zip(doubts, scales.risks().tolist(), strict=False))
    return cells, np.array([estimates[cell] for cell in cells.tolist()])


def _joined(parts: list[_Part], elsewhere: float, log_odds: float, exact: bool) -> Odds:
    cells = np.concatenate([np.empty(0, np.int64), *(cells for cells, _ in parts)])
    risks = np.concatenate([np.empty(0), *(risks for _, risks in parts)])
    starts = np.cumsum([0, *(len(cells) for cells, _ in parts)])[:-1]
    return Odds(cells, risks, starts, elsewhere, log_odds, exact)
