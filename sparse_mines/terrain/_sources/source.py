"""What the flood needs of a raster, whatever holds it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._base.errors import BoardError, FormatError
from ..._base.geometry import Mask, Rect, describe
from .grid import Grid


class Block(NamedTuple):
    """Pixels with their scale and offset applied, and which of them are missing, if any."""

    values: NDArray[Any]
    missing: Mask | None


class Packing(NamedTuple):
    """A value is `scale` times the stored number, plus `offset`."""

    scale: float = 1
    offset: float = 0

    def slack(self, value: float) -> float:
        """How far unpacking may have moved what was meant to be `value`: 3 x 0.1 is not 0.3."""
        if self == (1, 0):
            return 0
        step = abs(self.scale)
        if any(float(np.float32(number)) != number for number in self):
            return step * 1e-6
        # They may have been kept in 32 bits.
        return max(step * 1e-6, min((abs(value) + abs(self.offset)) * 2**-22, step / 4))


class Source(ABC):
    bounds: Rect
    name = "the array"
    grid = Grid()
    blocks: tuple[int, int] | None = None  # the shape in which it is stored
    in_rows = False  # whether it lies row after row, in memory or mapped
    packing = Packing()
    fill_values: tuple[float, ...] = ()  # the stored numbers that mean no data
    may_lack_data = True
    files: tuple[Path, ...] = ()  # what `write` must never replace
    may_hide_files = True  # whether it can come from files that it does not name

    @abstractmethod
    def _read(self, rect: Rect) -> Block: ...

    def read(self, rect: Rect) -> Block:
        """A part of the raster, with NaN counted as missing."""
        try:
            values, missing = self._read(rect)
        except OSError as error:
            error.add_note(f"while reading {describe(rect)} of {self.name}")
            raise
        except BoardError:
            raise
        except Exception as error:
            raise self.unreadable(rect, f"{type(error).__name__}: {error}") from error
        if values.shape != rect[2:]:
            raise self.unreadable(rect, f"slicing gave shape {values.shape}")
        if values.dtype.kind not in "biufc":
            raise TypeError(f"{self.name} must hold numbers, not {values.dtype}")
        if values.dtype.kind in "fc":
            missing = either(missing, np.isnan(values))
        return Block(values, missing if missing is not None and missing.any() else None)

    def unreadable(self, rect: Rect, cause: object) -> FormatError:
        return FormatError(f"cannot read {describe(rect)} of {self.name}: {cause}")

    def for_worker(self, rects: list[Rect]) -> Source:
        """What to send to another process that will read just these."""
        return self

    def session(self) -> AbstractContextManager[object]:
        """Spans a run of reads; on leaving, no file stays open."""
        return nullcontext()


def either(first: Mask | None, second: Mask | None) -> Mask | None:
    return second if first is None else first if second is None else first | second


def check_band(band: int, bands: int, name: str) -> None:
    if not 1 <= band <= bands:
        has = "only band 1" if bands == 1 else f"bands 1 to {bands}"
        raise BoardError(f"there is no band {band}: {name} has {has}")


def comes_from(value: object, package: str) -> bool:
    """Whether it is one of that package's objects, known without importing the package."""
    return any(kind.__module__.partition(".")[0] == package for kind in type(value).__mro__)
