"""Chooses the cell to open when none is certain."""

import math

import numpy as np

from .deducer import Deducer
from .fringe import Fringe
from .odds import Odds
from .scales import Scales

# Cells in doubt, and free ones, that get a look ahead. With none it wins 49% of expert games, not
# 52%.
_CANDIDATES, _FREE_CANDIDATES = 10, 4
_NEARLY_AS_SAFE = 0.9  # as the safest cell, which a candidate must be
_PROGRESS = 0.05  # what it is worth to be sure of the next move, beyond its safety
_CLUES_AHEAD, _WORK_AHEAD = 64, 2**13


def in_each_tangle(odds: Odds, fringe: Fringe) -> list[int]:
    """For a wide frontier: the safest cell of every tangle, the safest of those first."""
    may_open = np.fromiter(map(fringe.may_open, odds.cells.tolist()), np.bool_, len(odds.cells))
    tangle = np.searchsorted(odds.starts, np.arange(len(odds.cells)), "right")
    order = np.flatnonzero(may_open)
    order = order[odds.risks[order].argsort(kind="stable")]
    firsts = np.sort(np.unique(tangle[order], return_index=True)[1])
    cells: list[int] = (odds.cells[order[firsts]] if len(firsts) else fringe.cells()).tolist()
    return cells


def best(deducer: Deducer, odds: Odds, fringe: Fringe) -> list[int]:
    """The one cell most likely to survive both this move and the next; none if none may open."""
    order = odds.risks.argsort(kind="stable")
    doubts = zip(odds.risks[order].tolist(), odds.cells[order].tolist(), strict=True)
    ranked = [(risk, cell) for risk, cell in doubts if fringe.may_open(cell)]
    free = sorted(fringe.cells().tolist(), key=fringe.undecided_round)
    others = sorted(ranked + [(odds.elsewhere, cell) for cell in free])
    if not others:
        return []
    candidates = ranked[:_CANDIDATES] + [(odds.elsewhere, cell) for cell in free[:_FREE_CANDIDATES]]
    chosen, top = others[0][1], 0.0
    for risk, cell in sorted(candidates, key=lambda candidate: candidate[0]):
        if 1 - risk < _NEARLY_AS_SAFE * (1 - others[0][0]) or (1 - risk) * (1 + _PROGRESS) <= top:
            break
        score = (1 - risk) * _next_move(deducer, cell, fringe, odds.log_odds, others)
        if score > top + 1e-9:
            chosen, top = cell, score
    return [chosen]


def _next_move(
    deducer: Deducer, cell: int, fringe: Fringe, log_odds: float, others: list[tuple[float, int]]
) -> float:
    """The expected safety of the best move after `cell`, over each digit that it might show."""
    tangle, sweep, scales = deducer.tangle, deducer.sweep, Scales(deducer.sweep)
    weights, scores = [], []
    for need in range(min(fringe.undecided_round(cell), 7) + 1):
        tangle.suppose(cell, need, _CLUES_AHEAD)
        if sweep.run(_WORK_AHEAD):
            weights.append(scales.weigh(log_odds))
            apart = next((risk for risk, other in others if not tangle.has_cell(other)), 1.0)
            risk = scales.risks()[1:].min(initial=apart)
            scores.append(1 - risk + _PROGRESS * (risk == 0))
    shares = [math.exp(weight - max(weights)) for weight in weights]
    if len(shares) < 2:  # it can show only one digit, which tells nothing
        return 0.0
    return float(np.dot(shares, scores) / sum(shares))
