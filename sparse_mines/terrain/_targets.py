"""What an output may and may not replace."""

import errno
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from .._base.checks import wrong_type
from .._base.codes import Cell
from .._base.errors import BoardError, FormatError
from .._base.extras import require
from .._base.files import PathLike, as_path, os_error, same_file
from .._base.geometry import Rect, blocks_of, slices
from ._gdal import gdal_session, rasterio_for
from ._source import Source
from ._stores import NpyFile, is_zarr
from ._writers import SOFTWARE, WRITERS


def check_outputs(paths: Iterable[PathLike], source: Source) -> None:
    """A path with a suffix that `write` does not know, such as a picture, must spare the source."""
    if isinstance(paths, (str, bytes)) or not isinstance(paths, Iterable):
        raise wrong_type("outputs", "a list of paths", paths)
    for path in map(as_path, paths):
        check = check_target if path.suffix.lower() in WRITERS else check_not_source
        check(path, source)


def check_not_source(path: Path, source: Source) -> None:
    target = path.resolve()
    for file in map(Path.resolve, source.files):
        if same_file(target, file) or target.is_relative_to(file) or file.is_relative_to(target):
            raise BoardError(f"cannot write {path}: that would replace the source, {file}")
    if not target.parent.is_dir():
        raise os_error(errno.ENOENT, path)


def check_target(path: Path, source: Source) -> None:
    """Raise now whatever is bound to stop `write`."""
    if path.suffix.lower() not in WRITERS:
        raise BoardError(f"cannot write {path}: its suffix must be one of {', '.join(WRITERS)}")
    if path.suffix.lower() != ".npy":
        package = "zarr" if path.suffix.lower() == ".zarr" else "rasterio"
        require(package, "terrain", f"writing {path.suffix}")
    check_not_source(path, source)
    if path.is_dir() and any(path.iterdir()) and not is_zarr(path):
        raise os_error(errno.EISDIR, path)
    # Nothing but an earlier output is given up if it is a whole store, or may be the source.
    if (is_zarr(path) or source.may_hide_files) and _is_other_data(path):
        raise BoardError(
            f"cannot write {path}: it is no earlier output, so that could replace the source or "
            "other data; delete it first"
        )


def _is_other_data(path: Path) -> bool:
    with suppress(OSError, FormatError):  # it is absent, or no raster at all
        if is_zarr(path):
            store = require("zarr", "terrain", "writing Zarr").open(str(path), mode="r")
            return not hasattr(store, "shape") or store.attrs.get("software") != SOFTWARE
        if path.suffix.lower() == ".npy":
            return not _holds_codes(NpyFile(path))
        rasterio = rasterio_for("writing a GeoTIFF")
        with gdal_session(rasterio), rasterio.open(path) as dataset:
            return bool(dataset.tags().get("TIFFTAG_SOFTWARE") != SOFTWARE)
    return False


def _holds_codes(file: NpyFile) -> bool:
    """A .npy file has no room for a tag, so its values must tell: digits imply hidden mines."""
    if file.dtype != np.uint8 or len(file.shape) != 2:
        return False
    seen = np.zeros(256, np.bool_)
    for block in blocks_of(Rect(0, 0, *file.shape), 256, 2**16):
        seen[file[slices(block)]] = True
    has_digits = seen[Cell.ONE : Cell.EXPLODED].any()
    return bool(
        not seen[Cell.FLAGGED : Cell.HIDDEN].any() and (seen[Cell.HIDDEN] or not has_digits)
    )
