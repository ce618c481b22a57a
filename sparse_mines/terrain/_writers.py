"""Streams painted tiles into a GeoTIFF, a Zarr store or a `.npy` file."""

from __future__ import annotations

import errno
import os
import shutil
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from .._base.codes import Cell
from .._base.errors import TooLargeError
from .._base.extras import require
from .._base.files import os_error, replacing
from .._base.geometry import Codes, Rect, blocks_of, slices
from .._render.palette import COLOURS
from ._gdal import gdal_session, rasterio_for, root_cause, window_of
from ._source import Source

Painted: TypeAlias = Iterable[tuple[Rect, Codes]]

SOFTWARE = "sparse_mines"
TIFF_BLOCK = 512
ZARR_CHUNK = 1024
MAX_TIFF_BLOCKS = 2**26  # each takes 16 bytes of the file's index, written or not


def _whole_blocks(tiles: Collection[Rect], painted: Painted, side: int, bounds: Rect) -> Painted:
    """Regroup tiles into the output's own blocks, so that each is compressed exactly once."""

    def blocks_under(tile: Rect) -> Iterator[Rect]:
        for top in range(tile.top - tile.top % side, tile.bottom, side):
            for left in range(tile.left - tile.left % side, tile.right, side):
                yield Rect(top, left, side, side).clip(bounds)

    awaited = Counter(block for tile in tiles for block in blocks_under(tile))
    partial: dict[Rect, Codes] = {}
    for tile, codes in painted:
        for block in blocks_under(tile):
            if block not in partial:
                partial[block] = np.full(block[2:], Cell.HIDDEN, np.uint8)
            shared = block.clip(tile)
            partial[block][slices(shared, block)] = codes[slices(shared, tile)]
            awaited[block] -= 1
            if not awaited[block] and (done := partial.pop(block)).min() != Cell.HIDDEN:
                yield block, done


def _write_tiff(path: Path, source: Source, tiles: Collection[Rect], painted: Painted) -> None:
    rasterio = rasterio_for("writing a GeoTIFF")
    _, _, height, width = source.bounds
    if max(height, width) >= 2**31 or height * width > MAX_TIFF_BLOCKS * TIFF_BLOCK**2:
        raise TooLargeError(f"{height:,} x {width:,} pixels are too many for a GeoTIFF; use .zarr")
    options = {
        "driver": "GTiff", "height": height, "width": width, "count": 1, "dtype": "uint8",
        "crs": source.crs, "transform": source.transform, "nodata": int(Cell.HIDDEN),
        "tiled": True, "blockxsize": TIFF_BLOCK, "blockysize": TIFF_BLOCK, "sparse_ok": True,
        "compress": "deflate", "zlevel": 2, "photometric": "palette",
        "bigtiff": "YES" if height * width > 2**31 else "NO",
    }  # fmt: skip
    with replacing(path) as draft, gdal_session(rasterio):
        written = []
        try:
            with rasterio.open(draft, "w", **options) as dataset:
                dataset.update_tags(TIFFTAG_SOFTWARE=SOFTWARE)
                dataset.write_colormap(1, {int(code): (*COLOURS[code], 255) for code in Cell})
                for block, codes in _whole_blocks(tiles, painted, TIFF_BLOCK, source.bounds):
                    dataset.write(codes, 1, window=window_of(block))
                    written.append(block)
            with rasterio.open(draft) as dataset:
                _check_stored(dataset, written, draft.stat().st_size)
        except (rasterio.errors.RasterioError, EOFError) as error:
            with open(draft, "ab") as file:  # GDAL drops errno; a write of our own recovers it
                file.write(bytes(2**20))
            raise OSError(f"cannot write {path}: {root_cause(error)}") from error
    for stale in (".aux.xml", ".ovr", ".msk"):  # a GIS would show these in place of the new pixels
        Path(f"{path}{stale}").unlink(missing_ok=True)


def _check_stored(dataset: Any, blocks: list[Rect], file_size: int) -> None:
    """GDAL only logs a failure to flush on closing, so look for each block in the file."""
    for block in blocks:
        place = f"{block.left // TIFF_BLOCK}_{block.top // TIFF_BLOCK}"
        start, size = (
            int(dataset.get_tag_item(f"BLOCK_{item}_{place}", "TIFF", bidx=1) or 0)
            for item in ("OFFSET", "SIZE")
        )
        if not (start and size) or start + size > file_size:
            raise EOFError(f"the block at {block[:2]} was not stored")


def _write_zarr(path: Path, source: Source, tiles: Collection[Rect], painted: Painted) -> None:
    zarr = require("zarr", "terrain", "writing Zarr")
    attributes: dict[str, Any] = {"software": SOFTWARE, "nodata": int(Cell.HIDDEN)}
    if source.transform is not None:
        attributes["transform"] = list(source.transform[:6])
    if source.crs is not None:
        attributes["crs"] = source.crs.to_wkt()
    # Zarr writes on a thread of its own, which Ctrl-C does not stop. Calling it from one that is
    # waited for keeps a late chunk from making the discarded draft again.
    with replacing(path, folder=True) as draft, ThreadPoolExecutor(1, "sparse_mines") as caller:
        array = caller.submit(
            zarr.create_array,
            str(draft),
            shape=source.bounds[2:],
            chunks=(ZARR_CHUNK, ZARR_CHUNK),
            dtype="uint8",
            fill_value=int(Cell.HIDDEN),
            attributes=attributes,
        ).result()
        for block, codes in _whole_blocks(tiles, painted, ZARR_CHUNK, source.bounds):
            caller.submit(array.__setitem__, slices(block), codes).result()


def _write_npy(path: Path, source: Source, tiles: Collection[Rect], painted: Painted) -> None:
    """With plain writes: on a full disk, writing through a memory map would kill the process."""
    bounds = source.bounds
    with replacing(path) as draft, open(draft, "wb") as file:
        if bounds.area > shutil.disk_usage(draft).free:
            raise os_error(errno.ENOSPC, path)
        header = {"descr": "|u1", "fortran_order": False, "shape": bounds[2:]}
        np.lib.format.write_array_header_1_0(file, header)
        start, hidden = file.tell(), memoryview(bytes([Cell.HIDDEN]) * min(bounds.area, 2**22))
        for stretch in blocks_of(Rect(0, 0, 1, bounds.area), 1, len(hidden)):
            file.write(hidden[: stretch.width])
        for tile, codes in painted:
            for row, line in enumerate(codes, tile.top):
                file.seek(start + row * bounds.width + tile.left, os.SEEK_SET)
                file.write(line)


WRITERS: dict[str, Callable[[Path, Source, Collection[Rect], Painted], None]] = {
    ".tif": _write_tiff,
    ".tiff": _write_tiff,
    ".zarr": _write_zarr,
    ".npy": _write_npy,
}
