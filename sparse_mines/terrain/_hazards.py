"""Which pixels are hazards."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from numbers import Rational, Real
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from .._base.checks import shown, wrong_type
from .._base.errors import BoardError
from .._base.geometry import Mask, Rect, describe
from ._sources.decoding import Packing
from ._sources.source import Source

Hazard: TypeAlias = Callable[[NDArray[Any]], Any]
Nodata: TypeAlias = Literal["outside", "hazard", "safe"]


@dataclass(frozen=True)
class Thresholds:
    """`above`, `below` and `equal` as a hazard function that pickles."""

    above: float | None
    below: float | None
    equal: tuple[float, ...]
    packing: Packing  # which allows for the rounding in unpacked values

    def __call__(self, values: NDArray[Any]) -> Mask:
        found = np.zeros(values.shape, np.bool_)
        if self.above is not None:
            found |= self.packing.above(values, self.above)
        if self.below is not None:
            found |= self.packing.below(values, self.below)
        for value in self.equal:  # Unlike `isin`, this compares at the raster's own precision.
            found |= self.packing.equal(values, value)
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


def choose_nodata(nodata: Nodata | None, hazard: Hazard, source: Source) -> Nodata:
    """Missing pixels are outside the map, unless the rule singles out the value that marks them.

    It does if it judges that value one way, and the values on either side of it the other way.
    """
    if nodata is not None:
        if not isinstance(nodata, str):
            raise wrong_type("nodata", f"one of {get_args(Nodata)}", nodata)
        if nodata not in get_args(Nodata):
            raise BoardError(f"nodata must be one of {get_args(Nodata)}, not {nodata!r}")
        return nodata
    rules = [hazard]
    if isinstance(hazard, Thresholds):
        rules += [Thresholds(None, None, (value,), hazard.packing) for value in hazard.equal]
    for values, rule in product(source.decoder.around_fills(), rules):
        try:
            verdict, *others = find_hazards(rule, values, source.bounds)[0]
        except BoardError:  # The caller's function need not know values that the map lacks.
            continue
        if verdict not in others:
            kind = "hazard" if verdict else "safe"
            raise BoardError(
                f"{values[0, 0]} is a {kind} value, but also the nodata value of {source.name}; "
                f"say which with nodata='{kind}' or nodata='outside'"
            )
    return "outside"


def _number(value: Any, name: str) -> float:
    """The number as it is printed, in Python's own types, which adopt the raster's precision."""
    if not isinstance(value, (Real, np.bool_)):
        raise wrong_type(name, "a number", value)
    if value != value:
        raise BoardError(f"{name} is NaN, which matches no pixel; use nodata='hazard' for those")
    number: Any = value
    if isinstance(value, Rational) and abs(number) > sys.float_info.max:
        raise BoardError(f"{name} is {shown(value)}, which is past the range of any raster")
    if abs(float(number)) < 2**64 and number == int(number):  # Floats would blur large integers.
        return int(number)
    return float(str(number) if isinstance(number, np.floating) else number)


def find_hazards(hazard: Hazard, values: NDArray[Any], rect: Rect) -> Mask:
    values = values.view()
    values.flags.writeable = False  # It may be the caller's own array.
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
