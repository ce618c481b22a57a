"""What an output may and may not replace."""

import errno
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..._base.checks import wrong_type
from ..._base.errors import BoardError
from ..._base.extras import require
from ..._base.files import PathLike, as_path, os_error, same_file
from ..._formats.arrays import NPY_MARK
from ..._render.marking import MARK, is_our_picture
from .._sources.gdal_settings import open_dataset
from .._sources.source import Source
from .._sources.stores import is_zarr
from . import writers
from .writers import WRITERS, sidecars_of


def check_outputs(paths: Iterable[PathLike], source: Source, overwrite: bool) -> None:
    """A path with a suffix that `write` does not know, such as a picture, must spare the source."""
    if isinstance(paths, (str, bytes)) or not isinstance(paths, Iterable):
        raise wrong_type("outputs", "a list of paths", paths)
    for path in map(as_path, paths):
        check = check_target if path.suffix.lower() in WRITERS else _check_replaceable
        check(path, source, overwrite)


def check_target(path: Path, source: Source, overwrite: bool) -> None:
    """Raise now whatever is bound to stop `write`."""
    if path.suffix.lower() not in WRITERS:
        raise BoardError(f"cannot write {path}: its suffix must be one of {', '.join(WRITERS)}")
    if path.suffix.lower() != ".npy":
        package = "zarr" if path.suffix.lower() == ".zarr" else "rasterio"
        require(package, "terrain", f"writing {path.suffix}")
        if source.grid.may_be_stale:
            source.grid.require_map(f"cannot give {path} its place")
    _check_replaceable(path, source, overwrite)


def _check_replaceable(path: Path, source: Source, overwrite: bool) -> None:
    target = path.resolve()
    lost = [target, *sidecars_of(path)]
    for file in map(Path.resolve, source.files):
        nested = target.is_relative_to(file) or file.is_relative_to(target)
        if nested or any(same_file(each, file) for each in lost):
            raise BoardError(f"cannot write {path}: that would replace the source, {file}")
    if not target.parent.is_dir():
        raise os_error(errno.ENOENT, path)
    if path.is_dir() and any(path.iterdir()) and not is_zarr(path):
        raise os_error(errno.EISDIR, path)
    # The sidecars of an earlier output go with it. An empty file or folder has nothing to lose.
    precious = [file for file in lost if is_zarr(file) or (file.is_file() and file.stat().st_size)]
    if precious and not overwrite and not _bears_our_mark(path):
        raise BoardError(
            f"cannot write {path}: {precious[0].name} exists and is no earlier output; "
            "overwrite=True (or --overwrite) replaces it"
        )


def _bears_our_mark(path: Path) -> bool:
    """A file that is derived from an output inherits its tags, so the layout must be ours too."""
    with suppress(OSError, ValueError, TypeError, NotImplementedError):  # It may be anything.
        if is_zarr(path):
            store = require("zarr", "terrain", "writing Zarr").open(str(path), mode="r")
            layout = getattr(store, "chunks", None) == (writers.ZARR_CHUNK,) * 2
            return layout and store.attrs.get("software") == MARK
        if path.suffix.lower() in (".tif", ".tiff"):
            with open_dataset(path) as dataset:
                layout = dataset.driver, dataset.block_shapes, dataset.colorinterp[0].name
                ours = layout == ("GTiff", [(writers.TIFF_BLOCK,) * 2], "palette")
                return ours and dataset.tags().get("TIFFTAG_SOFTWARE") == MARK
        if path.suffix.lower() != ".npy":
            return is_our_picture(path)
        with open(path, "rb") as file:
            file.seek(-len(NPY_MARK), os.SEEK_END)
            return file.read() == NPY_MARK
    return False
