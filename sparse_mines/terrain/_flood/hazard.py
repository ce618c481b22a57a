"""Which pixels are hazards."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._base.checks import wrong_type
from ..._base.errors import BoardError, warn
from ..._base.geometry import Mask, Rect, describe
from .._sources.source import Packing, Source

Hazard: TypeAlias = Callable[[NDArray[Any]], Any]


@dataclass(frozen=True)
class Thresholds:
    """`above`, `below` and `equal` as a hazard function that pickles."""

    above: float | None
    below: float | None
    equal: tuple[float, ...]
    packing: Packing  # a value within its slack of a threshold counts as equal to that

    def __call__(self, values: NDArray[Any]) -> Mask:
        found, slack = np.zeros(values.shape, np.bool_), self.packing.slack
        if self.above is not None:
            found |= values > self.above + slack(self.above)
        if self.below is not None:
            found |= values < self.below - slack(self.below)
        for value in self.equal:  # unlike isin, == compares at the raster's own precision
            found |= abs(values - value) <= slack(value) if slack(value) else values == value
        return found


def non_zero(values: NDArray[Any]) -> Mask:
    return values.astype(np.bool_, copy=False)


def choose_hazard(
    hazard: Hazard | None, above: object, below: object, equal: object, packing: Packing
) -> Hazard:
    if above is None and below is None and equal is None:
        if hazard is not None and not callable(hazard):
            raise wrong_type("hazard", "a function", hazard)
        return non_zero if hazard is None else hazard
    if hazard is not None:
        raise BoardError("give either hazard, or above, below and equal; not both")
    if isinstance(equal, np.ndarray):
        equal = equal.tolist()
    several = isinstance(equal, Iterable) and not isinstance(equal, (str, bytes))
    values: Any = equal if several else () if equal is None else [equal]
    return Thresholds(
        None if above is None else _number(above, "above"),
        None if below is None else _number(below, "below"),
        tuple(_number(value, "equal") for value in values),
        packing,
    )


def point_out_nodata(hazard: Hazard, source: Source, nodata: str) -> None:
    """Warn if the value that the rule looks for is the one that means no data."""
    scale, offset = source.packing
    if (
        nodata != "safe"
        and hazard is non_zero
        and 0 in (fill * scale + offset for fill in source.fill_values)
    ):
        warn(f"0 is the only safe value, but also the nodata value of {source.name}")
    for value in hazard.equal if isinstance(hazard, Thresholds) and nodata != "hazard" else ():
        for fill in source.fill_values:
            if math.isclose(fill * scale + offset, value, rel_tol=1e-7):
                warn(
                    f"equal={value} is also the nodata value of {source.name}, so those pixels are "
                    "missing, and no hazards; nodata='hazard' makes them so"
                )


def _number(value: Any, name: str) -> Any:
    if not isinstance(value, (Real, np.bool_)):
        raise wrong_type(name, "a number", value)
    if value != value:
        raise BoardError(f"{name} is NaN, which matches no pixel; use nodata='hazard' for those")
    return value


def find_hazards(hazard: Hazard, values: NDArray[Any], rect: Rect) -> Mask:
    values = values.view()
    values.flags.writeable = False  # it may be the caller's own array
    try:
        found = np.asarray(np.ma.filled(hazard(values), False))
    except Exception as error:
        raise BoardError(
            f"hazard raised {type(error).__name__}: {error}, on {describe(rect)}"
        ) from error
    if found.dtype != np.bool_:
        raise TypeError(f"hazard must return a bool array, not one of {found.dtype}")
    if found.shape != values.shape:
        raise BoardError(
            f"hazard must return one value for each pixel: it made shape {found.shape} "
            f"from {values.shape}"
        )
    return found
