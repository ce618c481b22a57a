"""What the flood needs of a raster, whatever holds it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.errors import BoardError, FormatError
from .._base.geometry import Mask, Rect, describe


class Block(NamedTuple):
    """Pixels as they are stored, and which of them are missing, if any."""

    values: NDArray[Any]
    missing: Mask | None


class Source(ABC):
    bounds: Rect
    name = "the array"
    blocks: tuple[int, int] | None = None  # the shape in which it is stored
    in_rows = False  # whether it lies row after row, in memory or mapped
    scale, offset = 1.0, 0.0
    transform: Any = None
    crs: Any = None
    files: tuple[Path, ...] = ()  # what `write` must never replace
    may_hide_files = False  # whether it can come from files that it does not name

    @abstractmethod
    def _read(self, rect: Rect) -> Block: ...

    def read(self, rect: Rect) -> Block:
        """A part of the raster with scale and offset applied, and NaN counted as missing."""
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
        if (self.scale, self.offset) != (1, 0):
            values = values.astype(np.result_type(values, np.float64)) * self.scale + self.offset
        return Block(values, missing if missing is not None and missing.any() else None)

    def unreadable(self, rect: Rect, cause: object) -> FormatError:
        return FormatError(f"cannot read {describe(rect)} of {self.name}: {cause}")

    def for_worker(self, rect: Rect) -> Source:
        """What to send to another process that will read `rect`."""
        return self

    def session(self) -> AbstractContextManager[object]:
        """Spans a run of reads; on leaving, no file stays open."""
        return nullcontext()


def either(first: Mask | None, second: Mask) -> Mask:
    return second if first is None else first | second


def check_band(band: int, bands: int, name: str) -> None:
    if not 1 <= band <= bands:
        has = "only band 1" if bands == 1 else f"bands 1 to {bands}"
        raise BoardError(f"there is no band {band}: {name} has {has}")
