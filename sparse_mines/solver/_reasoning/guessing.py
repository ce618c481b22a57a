"""Chooses the cell to open when none is certain."""

import math
from operator import itemgetter

import numpy as np

from .deducer import Deducer
from .fringe import Fringe
from .odds import Odds
from .weights import Weights

# How many cells in doubt, and how many free cells, are compared by looking one move ahead. With
# none, the solver always takes the safest cell, and wins fewer expert games.
_CANDIDATES, _FREE_CANDIDATES = 10, 4

# A candidate must be at least this many times as likely to be safe as the safest cell is.
_NEARLY_AS_SAFE = 0.9

# The bonus in a candidate's score for being sure of the next move, beyond that move's safety.
_PROGRESS = 0.05

# The most clues, and the most choices in a sweep, that one look ahead may use.
_CLUES_AHEAD, _WORK_AHEAD = 64, 2**13


def in_each_component(odds: Odds, fringe: Fringe) -> list[int]:
    """For a wide frontier: the safest cell of every component, the safest of those first."""
    may_open = np.fromiter(map(fringe.may_open, odds.cells.tolist()), np.bool_, len(odds.cells))
    component = np.searchsorted(odds.starts, np.arange(len(odds.cells)), "right")
    order = np.flatnonzero(may_open)
    order = order[odds.risks[order].argsort(kind="stable")]
    firsts = np.sort(np.unique(component[order], return_index=True)[1])
    cells: list[int] = (odds.cells[order[firsts]] if len(firsts) else fringe.cells()).tolist()
    return cells


def best(deducer: Deducer, odds: Odds, fringe: Fringe) -> list[int]:
    """The one cell most likely to survive both this move and the next; none if none may open."""
    order = odds.risks.argsort(kind="stable")
    doubts = zip(odds.risks[order].tolist(), odds.cells[order].tolist(), strict=True)
    ranked = [(risk, cell) for risk, cell in doubts if fringe.may_open(cell)]
    free = sorted(fringe.cells().tolist(), key=fringe.undecided_round)
    others = sorted(ranked + [(odds.elsewhere, cell) for cell in free], key=itemgetter(0))
    if not others:
        return []
    candidates = ranked[:_CANDIDATES] + [(odds.elsewhere, cell) for cell in free[:_FREE_CANDIDATES]]
    chosen, top = others[0][1], 0.0
    for risk, cell in sorted(candidates, key=itemgetter(0)):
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
    component, sweep, weights = deducer.component, deducer.sweep, Weights(deducer.sweep)
    likelihoods, scores = [], []
    for need in range(min(fringe.undecided_round(cell), 7) + 1):
        component.suppose(cell, need, _CLUES_AHEAD)
        if sweep.run(_WORK_AHEAD):
            likelihoods.append(weights.weigh(log_odds))
            apart = next((risk for risk, other in others if not component.has_cell(other)), 1.0)
            risk = weights.risks()[1:].min(initial=apart)
            scores.append(1 - risk + _PROGRESS * (risk == 0))
    shares = [math.exp(weight - max(likelihoods)) for weight in likelihoods]
    if len(shares) < 2:  # it can show only one digit, which tells nothing
        return 0.0
    return float(np.dot(shares, scores) / sum(shares))
