"""Couples the components through the number of mines.

Each component comes as a *tally*: the logarithm of its number of layouts with 0, 1, 2, ... mines
more than its fewest. The *spare* mines, those beyond everyone's fewest, are shared out among the
components and the free cells. Each entry of a tally is then weighted by the number of ways in which
the rest of the board can hold the remaining mines.

Which shares are possible at all is settled exactly, on sets of bits. Their weights are floats.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._base.errors import BoardError
from .weights import LEAST_RISK, MOST_RISK

Floats: TypeAlias = NDArray[np.float64]

# A weight below this share of the largest one is dropped. The product of n tallies then keeps about
# sqrt(n) entries.
_NEGLIGIBLE = 1e-120
_MOST_LOG_ODDS = 700.0


class Shares(NamedTuple):
    outside: list[Floats]  # for each tally, the logarithm of the weight of each entry
    elsewhere: float  # the chance of a mine in a free cell
    log_odds: float  # of a mine, such that the expected number is right
    exact: bool


def share_out(tallies: Sequence[Floats], free: int, spare: int) -> Shares:
    shapes = [tuple(np.flatnonzero(tally > -np.inf).tolist()) for tally in tallies]
    allowed, totals = _possible(shapes, free, spare)
    if not _any_between(totals, spare - free, spare):
        cause = _why(totals, free, spare)
        raise BoardError(f"no layout fits both the digits and the total number of mines: {cause}")
    masks = [allowed[shape] for shape in shapes]
    tallies = [tally + mask for tally, mask in zip(tallies, masks, strict=True)]
    log_odds = _balance(tallies, free, spare)

    # Tilted by those odds, the likely totals are also the largest numbers, so none is lost.
    tilts = [log_odds * np.arange(len(tally)) for tally in tallies]
    leaves = [_Product(0, _scaled(t + tilt)) for t, tilt in zip(tallies, tilts, strict=True)]
    root = _multiply(leaves)
    left_over = spare - root.first - np.arange(len(root.weights))
    in_free_cells = _binomial(free, left_over, log_odds)
    joint = root.weights * in_free_cells
    total = max(float(joint.sum()), LEAST_RISK)
    outside = [
        np.log(np.maximum(weights, LEAST_RISK)) + tilt + mask
        for weights, tilt, mask in zip(_hand_down(root, in_free_cells), tilts, masks, strict=False)
    ]

    if not (free and _any_between(totals, spare - free, spare - 1)):
        elsewhere = 0.0
    elif not _any_between(totals, spare - free + 1, spare):
        elsewhere = 1.0
    else:
        elsewhere = min(max(float(joint @ left_over) / total / free, LEAST_RISK), MOST_RISK)
    return Shares(outside, elsewhere, log_odds, total > _NEGLIGIBLE**0.5)


# What is possible. Bit n of a set of totals says that some components can hold n spare mines.


def _possible(
    shapes: list[tuple[int, ...]], free: int, spare: int
) -> tuple[dict[tuple[int, ...], Floats], int]:
    """For each shape, 0 where the rest can make up the number, else -inf. Then all the totals."""
    counts = Counter(shapes)
    twins = reduce(_add, (counts - Counter(counts.keys())).elements(), 1)
    allowed = {}
    for shape in counts:
        rest = reduce(_add, counts.keys() - {shape}, twins)
        fits = [_any_between(rest, spare - n - free, spare - n) for n in range(shape[-1] + 1)]
        allowed[shape] = np.where(fits, 0, -np.inf)
    return allowed, reduce(_add, counts, twins)


def _why(totals: int, free: int, spare: int) -> str:
    """Why the total that a puzzle was given cannot be met."""
    if spare < 0:
        return f"the grid needs at least {-spare:,} more"
    if (excess := spare - free - (totals.bit_length() - 1)) > 0:
        return f"that is at least {excess:,} more than the grid has room for"
    return "the grid could hold fewer or more, but not that many"


def _add(totals: int, shape: tuple[int, ...]) -> int:
    return reduce(or_, (totals << mines for mines in shape))


def _any_between(totals: int, low: int, high: int) -> bool:
    low = max(low, 0)
    above = totals >> min(low, totals.bit_length())
    return above != 0 and low + (above & -above).bit_length() - 1 <= high


# What is likely


def _balance(tallies: Sequence[Floats], free: int, spare: int) -> float:
    """Odds at which about `spare` mines are expected, by Newton's method within a bracket."""
    lengths = [len(tally) for tally in tallies] + [2]
    starts, owner = np.cumsum([0, *lengths[:-1]]), np.repeat(np.arange(len(lengths)), lengths)
    logs, mines = np.concatenate([*tallies, [0, 0]]), np.arange(len(owner)) - starts[owner]
    # Each free cell counts as one more component, which holds no mine or one.
    copies = np.append(np.ones(len(tallies)), float(free))
    low, high = -_MOST_LOG_ODDS, _MOST_LOG_ODDS
    log_odds = math.log((spare + 1) / (max(free + len(logs) - spare, 0) + 1))
    for _ in range(100):
        tilted = logs + log_odds * mines
        shares = np.exp(tilted - np.maximum.reduceat(tilted, starts)[owner])
        shares /= np.add.reduceat(shares, starts)[owner]
        means = np.add.reduceat(shares * mines, starts)
        excess = float(copies @ means) - spare
        variance = float(copies @ np.add.reduceat(shares * (mines - means[owner]) ** 2, starts))
        if abs(excess) < 0.25:
            break
        low, high = (low, log_odds) if excess > 0 else (log_odds, high)
        log_odds -= excess / max(variance, LEAST_RISK)
        if not low < log_odds < high:
            log_odds = (low + high) / 2
    return log_odds


def _scaled(logs: Floats) -> Floats:
    scaled: Floats = np.exp(logs - logs.max())
    return scaled


def _binomial(free: int, mines: NDArray[np.int64], log_odds: float) -> Floats:
    """In proportion, the tilted ways to put each of a falling run of numbers into free cells."""
    weights, fits = np.zeros(len(mines)), (mines >= 0) & (mines <= min(free, 2**62))
    if fits.any():
        fewer = mines[fits][1:]  # by ratios, since a factorial of 10**36 has no precision left
        steps = np.log((fewer + 1) / (float(free) - fewer)) - log_odds
        weights[fits] = _scaled(np.append(0, np.cumsum(steps)))
    return weights


class _Product(NamedTuple):
    """The weights of some components holding `first`, `first + 1`, ... spare mines together."""

    first: int
    weights: Floats
    halves: "tuple[_Product, _Product] | None" = None


def _multiply(leaves: list[_Product]) -> _Product:
    if len(leaves) < 2:
        return leaves[0] if leaves else _Product(0, np.ones(1))
    a, b = _multiply(leaves[: len(leaves) // 2]), _multiply(leaves[len(leaves) // 2 :])
    weights = np.convolve(a.weights, b.weights)
    weights /= weights.max()
    kept = np.flatnonzero(weights > _NEGLIGIBLE)
    return _Product(a.first + b.first + int(kept[0]), weights[kept[0] : kept[-1] + 1], (a, b))


def _hand_down(product: _Product, outside: Floats) -> Iterator[Floats]:
    """For each component in a product, how the rest of the board weighs its numbers of mines.

    `outside` is how the rest of the board weighs each total of the whole product.
    """
    if product.halves is None:
        yield outside
        return
    a, b = product.halves
    whole = np.zeros(len(a.weights) + len(b.weights) - 1)
    start = product.first - a.first - b.first
    whole[start : start + len(outside)] = outside / max(outside.max(), LEAST_RISK)
    yield from _hand_down(a, np.correlate(whole, b.weights))
    yield from _hand_down(b, np.correlate(whole, a.weights))
