"""Rasters that GDAL reads, through rasterio."""

from __future__ import annotations

import errno
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from .._base.errors import FormatError
from .._base.extras import require
from .._base.files import os_error
from .._base.geometry import Rect
from ._source import Block, Source, check_band

CACHE_BYTES = 2**27  # GDAL's own default is 5% of the machine's memory


def rasterio_for(purpose: str) -> Any:
    return require("rasterio", "terrain", purpose)


@contextmanager
def gdal_session(rasterio: Any) -> Iterator[None]:
    """Bounds GDAL's cache unless the caller has, and lets a raster do without map coordinates."""
    chosen = "GDAL_CACHEMAX" in os.environ or (
        rasterio.env.hasenv() and "GDAL_CACHEMAX" in rasterio.env.getenv()
    )
    with (
        rasterio.Env(**({} if chosen else {"GDAL_CACHEMAX": CACHE_BYTES})),
        warnings.catch_warnings(action="ignore", category=rasterio.errors.NotGeoreferencedWarning),
    ):
        yield


def window_of(rect: Rect) -> tuple[tuple[int, int], tuple[int, int]]:
    return (rect.top, rect.bottom), (rect.left, rect.right)


def root_cause(error: BaseException) -> BaseException:
    """rasterio's own message only says to see the previous exception."""
    return root_cause(error.__cause__) if error.__cause__ else error


def _files_of(dataset: Any, seen: set[Path]) -> set[Path]:
    """A dataset's files, through any depth of VRTs."""
    for file in map(Path.resolve, map(Path, dataset.files)):
        nested = file not in seen and file.suffix.lower() == ".vrt" and file.is_file()
        seen.add(file)
        if nested:
            with suppress(OSError), rasterio_for("a VRT").open(file) as inner:
                _files_of(inner, seen)
    return seen


class GdalSource(Source):
    """A dataset handle serves one thread at a time and does not pickle, so reads borrow one."""

    def __init__(self, name: str, band: int) -> None:
        is_file = os.path.exists(name)
        if not (is_file or name.startswith("/vsi") or ":" in name[2:]):  # GDAL's other names
            raise os_error(errno.ENOENT, Path(name))
        if is_file and not os.access(name, os.R_OK):
            raise os_error(errno.EACCES, Path(name))
        self.name = os.path.abspath(name) if is_file else name
        self._band = band
        self._idle: list[Any] = []
        with self.session(), self._borrowed() as dataset:
            if not dataset.count:
                raise FormatError(f"{name} has no bands; give one of {dataset.subdatasets}")
            check_band(band, dataset.count, name)
            self.bounds = Rect(0, 0, dataset.height, dataset.width)
            self.blocks = dataset.block_shapes[band - 1]
            self.scale, self.offset = dataset.scales[band - 1], dataset.offsets[band - 1]
            self.crs = dataset.crs or None
            self.transform = (
                dataset.transform if self.crs or not dataset.transform.is_identity else None
            )
            self.files = tuple(_files_of(dataset, set()))
            self._masked = [flag.name for flag in dataset.mask_flag_enums[band - 1]] != [
                "all_valid"
            ]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_idle": None}  # no session will close what a copy opens

    @contextmanager
    def _borrowed(self) -> Iterator[Any]:
        rasterio = rasterio_for(f"reading {self.name}")
        try:
            dataset = (self._idle or []).pop()
        except IndexError:
            try:
                dataset = rasterio.open(self.name)
            except rasterio.errors.RasterioError as error:
                if os.path.exists(self.name):
                    raise FormatError(f"GDAL cannot read {self.name}: {error}") from None
                raise
        try:
            yield dataset
        finally:
            if self._idle is None:
                dataset.close()
            else:
                self._idle.append(dataset)

    def _read(self, rect: Rect) -> Block:
        with self._borrowed() as dataset:
            try:
                values = dataset.read(self._band, window=window_of(rect))
                if not self._masked:
                    return Block(values, None)
                return Block(values, dataset.read_masks(self._band, window=window_of(rect)) == 0)
            except OSError as error:
                raise self.unreadable(rect, root_cause(error)) from error

    @contextmanager
    def session(self) -> Iterator[None]:
        try:
            with gdal_session(rasterio_for(f"reading {self.name}")):
                yield
        finally:
            while self._idle:
                self._idle.pop().close()
