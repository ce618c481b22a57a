"""Streams painted tiles into a GeoTIFF, a Zarr store or a `.npy` file."""

import errno
import os
import shutil
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..._base.codes import Cell
from ..._base.errors import TooLargeError
from ..._base.extras import require
from ..._base.files import os_error, replacing
from ..._base.geometry import Codes, Rect, blocks_of, slices
from ..._formats.arrays import NPY_MARK
from ..._render.marking import MARK
from ..._render.palette import COLOURS
from .._flood.tiles import tiles_under
from .._sources.gdal import root_cause, window_of
from .._sources.gdal_settings import gdal_session, open_dataset, rasterio_for
from .._sources.source import Source
from .layers import NODATA
from .picture import NOT_REACHED, REACHED

TIFF_BLOCK = 512
ZARR_CHUNK = 1024
MAX_TIFF_BLOCKS = 2**26  # each takes 16 bytes of the file's index, written or not
_CONTROL_POINTS = 64  # along each uneven axis


class Layer(NamedTuple):
    is_mask: bool
    tiles: Collection[Rect]
    painted: Iterable[tuple[Rect, Codes]]  # those tiles, in any order

    @property
    def background(self) -> int:
        """The value outside the tiles."""
        return 0 if self.is_mask else NODATA

    def in_blocks(self, side: int, bounds: Rect, fill: int) -> Iterator[tuple[Rect, Codes]]:
        """Regrouped into an output's blocks, so that each is compressed exactly once.

        Blocks that hold only the output's `fill` are left out.
        """
        blocks_under = partial(tiles_under, shape=(side, side), bounds=bounds)
        awaited = Counter(block for tile in self.tiles for block in blocks_under(tile))
        begun: dict[Rect, Codes] = {}
        for tile, codes in self.painted:
            for block in blocks_under(tile):
                if block not in begun:
                    begun[block] = np.full(block[2:], self.background, np.uint8)
                shared = block.clip(tile)
                begun[block][slices(shared, block)] = codes[slices(shared, tile)]
                awaited[block] -= 1
                if not awaited[block] and ((done := begun.pop(block)) != fill).any():
                    yield block, done
        for block in blocks_of(bounds, side, side) if self.background != fill else ():
            if block not in awaited:
                yield block, np.full(block[2:], self.background, np.uint8)


def sidecars_of(path: Path) -> list[Path]:
    """The files beside a GeoTIFF that a GIS would show in place of new pixels, if they stayed."""
    is_tiff = WRITERS.get(path.suffix.lower()) is _write_tiff
    return [Path(f"{path}{suffix}") for suffix in (".aux.xml", ".ovr", ".msk") if is_tiff]


def write(path: Path, source: Source, layer: Layer, check: Callable[[], None]) -> None:
    """Writes beside `path`, and then renames. `check` may still refuse, just before that."""
    writer = WRITERS[path.suffix.lower()]
    with ExitStack() as cleanup:
        with replacing(path, folder=writer is _write_zarr) as draft:
            notes = Path(f"{draft}.aux.xml")  # where GDAL puts a CRS that TIFF cannot hold
            cleanup.callback(notes.unlink, missing_ok=True)
            writer(draft, source, layer)
            check()  # Writing may take hours, in which another file may have come.
        for sidecar in sidecars_of(path):
            sidecar.unlink(missing_ok=True)
        if notes.exists():
            shutil.move(notes, f"{path}.aux.xml")


def _write_tiff(draft: Path, source: Source, layer: Layer) -> None:
    rasterio = rasterio_for("writing a GeoTIFF")
    _, _, height, width = source.bounds
    if max(height, width) >= 2**31 or height * width > MAX_TIFF_BLOCKS * TIFF_BLOCK**2:
        raise TooLargeError(f"{height:,} x {width:,} pixels are too many for a GeoTIFF; use .zarr")
    options = {
        "driver": "GTiff", "height": height, "width": width, "count": 1, "dtype": "uint8",
        "nodata": NODATA, "tiled": True, "blockxsize": TIFF_BLOCK, "blockysize": TIFF_BLOCK,
        "sparse_ok": True, "compress": "deflate", "zlevel": 2, "photometric": "palette",
        "bigtiff": "YES" if height * width > 2**31 else "NO",
    } | _georeferencing(source)  # fmt: skip
    colours = {0: NOT_REACHED, 1: REACHED} if layer.is_mask else {int(c): COLOURS[c] for c in Cell}
    written = []
    try:
        with gdal_session(rasterio):
            with open_dataset(draft, **options) as dataset:
                dataset.update_tags(TIFFTAG_SOFTWARE=MARK)
                dataset.write_colormap(1, {code: (*rgb, 255) for code, rgb in colours.items()})
                for block, codes in layer.in_blocks(TIFF_BLOCK, source.bounds, NODATA):
                    dataset.write(codes, 1, window=window_of(block))
                    written.append(block)
            with open_dataset(draft) as dataset:
                _check_stored(dataset, written, draft.stat().st_size)
    except (rasterio.errors.RasterioError, EOFError) as error:
        with open(draft, "ab") as file:  # GDAL drops errno, and a write of our own recovers it.
            file.write(bytes(2**20))
        raise OSError(f"cannot write the GeoTIFF: {root_cause(error)}") from error


def _georeferencing(source: Source) -> dict[str, Any]:
    """As rasterio's options. A GeoTIFF has no uneven axes, so control points stand for those."""
    grid, rasterio = source.grid, rasterio_for("writing a GeoTIFF")
    options = {"crs": grid.crs, "transform": grid.transform, "rpcs": grid.rpcs}
    if grid.gcps is not None:
        options |= {"gcps": grid.gcps[0], "crs": grid.gcps[1] or grid.crs or rasterio.crs.CRS()}
    elif grid.axes is not None:
        marks = (np.linspace(0, n - 1, min(n, _CONTROL_POINTS)).round() for n in source.bounds[2:])
        rows, cols = (axis.ravel() + 0.5 for axis in np.meshgrid(*marks))
        places = np.column_stack([rows, cols, *grid.to_map(rows, cols)]).tolist()
        points = [rasterio.control.GroundControlPoint(*place) for place in places]
        options |= {"gcps": points, "crs": grid.crs or rasterio.crs.CRS()}
    return options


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


def _write_zarr(draft: Path, source: Source, layer: Layer) -> None:
    zarr = require("zarr", "terrain", "writing Zarr")
    # Zarr writes on a thread of its own, which Ctrl-C does not stop. Calling it from one that is
    # waited for keeps a late chunk from making the discarded draft again.
    with ThreadPoolExecutor(1, "sparse_mines") as caller:
        array = caller.submit(
            zarr.create_array,
            str(draft),
            shape=source.bounds[2:],
            chunks=(ZARR_CHUNK, ZARR_CHUNK),
            dtype="uint8",
            fill_value=layer.background,
            attributes={"software": MARK, "nodata": NODATA} | _attributes(source),
        ).result()
        for block, codes in layer.in_blocks(ZARR_CHUNK, source.bounds, layer.background):
            caller.submit(array.__setitem__, slices(block), codes).result()


def _attributes(source: Source) -> dict[str, Any]:
    grid, found = source.grid, dict[str, Any]()
    if grid.transform is not None:
        found["transform"] = list(grid.transform[:6])
    if grid.axes is not None:
        found["rows"], found["cols"] = (axis.tolist() for axis in grid.axes)
    if grid.gcps is not None:
        found["gcps"] = [point.asdict() for point in grid.gcps[0]]
    if grid.rpcs is not None:
        found["rpcs"] = grid.rpcs.to_dict()
    if crs := grid.crs or (grid.gcps and grid.gcps[1]):
        found["crs"] = crs.to_wkt()
    return found


def _write_npy(draft: Path, source: Source, layer: Layer) -> None:
    """With plain writes: on a full disk, writing through a memory map would kill the process."""
    bounds = source.bounds
    with open(draft, "wb") as file:
        if bounds.area > shutil.disk_usage(draft).free:
            raise os_error(errno.ENOSPC, draft)
        header = {"descr": "|u1", "fortran_order": False, "shape": bounds[2:]}
        np.lib.format.write_array_header_1_0(file, header)
        start, blank = file.tell(), memoryview(bytes([layer.background]) * min(bounds.area, 2**22))
        for stretch in blocks_of(Rect(0, 0, 1, bounds.area), 1, len(blank)):
            file.write(blank[: stretch.width])
        file.write(NPY_MARK)
        for tile, codes in layer.painted:
            for row, line in enumerate(codes, tile.top):
                file.seek(start + row * bounds.width + tile.left, os.SEEK_SET)
                file.write(line)


WRITERS: dict[str, Callable[[Path, Source, Layer], None]] = {
    ".tif": _write_tiff,
    ".tiff": _write_tiff,
    ".zarr": _write_zarr,
    ".npy": _write_npy,
}
