"""What the flood needs of a raster, whatever holds it."""

import copy
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, nullcontext
from functools import reduce
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..._base.errors import BoardError, FormatError
from ..._base.geometry import Mask, Rect, describe
from .._geography.grid import Georeference
from .decoding import Decoder
from .gdal_settings import gdal_options


class Source(ABC):
    name: str
    bounds: Rect
    decoder: Decoder
    may_lack_data: bool
    files: tuple[Path, ...]  # those that it is known to read, which `write` must never replace
    options: dict[str, Any]  # GDAL's, as the caller had them when it was opened
    grid = Georeference()
    blocks: tuple[int, int] | None = None  # the shape of the pieces in which it is stored
    in_rows = False  # whether it lies row after row, in memory or mapped

    @abstractmethod
    def _read(self, rect: Rect) -> Any:
        """The numbers of a part, not yet decoded. It may be a masked array."""

    def for_worker(self, rects: list[Rect]) -> Self:
        """What to send to another process that will read just these parts."""
        excerpt = copy.copy(self)
        excerpt.grid = Georeference()
        return excerpt

    def session(self) -> AbstractContextManager[object]:
        """Spans a run of reads. On leaving it, no file stays open."""
        return nullcontext()

    def read(self, rect: Rect) -> tuple[NDArray[Any], Mask | None]:
        """The values of a part, and which of them are missing, masked or NaN, if any are."""
        stored = self.stored(rect)
        values, masks = self.decoder(np.asarray(stored))
        if np.ma.is_masked(stored):
            masks.append(np.ma.getmaskarray(stored))
        if values.dtype.kind in "fc":
            masks.append(np.isnan(values))
        masks = [mask for mask in masks if mask.any()]
        return values, reduce(np.logical_or, masks) if masks else None

    def stored(self, rect: Rect) -> Any:
        try:
            with gdal_options(self.options):
                stored = self._read(rect)
        except OSError as error:
            error.add_note(f"while reading {describe(rect)} of {self.name}")
            raise
        except BoardError:
            raise
        except Exception as error:
            raise self.unreadable(rect, f"{type(error).__name__}: {error}") from error
        if stored.shape != rect[2:]:
            raise self.unreadable(rect, f"slicing gave shape {stored.shape}")
        if stored.dtype.kind not in "biufc":
            kind = FormatError if self.files else TypeError
            raise kind(f"{self.name} must hold numbers, not {stored.dtype}")
        return stored

    def unreadable(self, rect: Rect, cause: object) -> FormatError:
        return FormatError(f"cannot read {describe(rect)} of {self.name}: {cause}")


def check_band(band: int, bands: int, name: str) -> None:
    if not 1 <= band <= bands:
        has = "only band 1" if bands == 1 else f"bands 1 to {bands}"
        raise BoardError(f"there is no band {band}: {name} has {has}")


def comes_from(value: object, *packages: str) -> bool:
    """Whether it is an object of one of these packages, which need not be installed."""
    return any(kind.__module__.partition(".")[0] in packages for kind in type(value).__mro__)
