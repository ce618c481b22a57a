"""Every format that GDAL can write here is read as GDAL reads it."""

import os
import subprocess
import sys
import warnings
from contextlib import suppress

import numpy as np
import pytest
import rasterio
import rasterio.shutil
import rioxarray
from rasterio.drivers import raster_driver_extensions

from sparse_mines import BoardError
from sparse_mines.terrain import reveal_terrain

ROOMS = np.tile(np.uint8([254, 254, 254, 254, 0, 254, 254, 254]), (6, 1))
SUFFIXES = {driver: suffix for suffix, driver in raster_driver_extensions().items()}
SUFFIXES["PNM"] = "pgm"  # It takes the kind of picture from the suffix.
PLACE = {"crs": "EPSG:32633", "transform": rasterio.Affine(30, 0, 5e5, 0, -30, 4e6)}


def write(path, pixels, **place):
    with (
        warnings.catch_warnings(action="ignore"),
        rasterio.open(path, "w", "GTiff", 8, 6, 1, dtype="uint8", **place) as file,
    ):
        file.write(pixels, 1)


def left_room(source):
    return reveal_terrain(source, (3, 1), below=128, clearance=0)


@pytest.mark.parametrize("place", [{}, PLACE])
def test_every_driver_that_keeps_the_pixels(tmp_path, place):
    write(tmp_path / "rooms.tif", ROOMS, **place)
    written = {}
    for driver, suffix in SUFFIXES.items():
        (tmp_path / driver).mkdir()
        path = tmp_path / driver / f"rooms.{suffix}"
        with suppress(Exception), warnings.catch_warnings(action="ignore"):  # Many cannot write.
            rasterio.shutil.copy(tmp_path / "rooms.tif", path, driver=driver)
            with rasterio.open(path) as file:
                if np.array_equal(file.read(1), ROOMS):
                    written[driver] = path
    assert {"PNM", "PNG", "GTiff"} <= set(written)
    results = {driver: left_room(path) for driver, path in written.items()}
    assert {driver: result.reached for driver, result in results.items()} == dict.fromkeys(
        written, 24
    )
    assert (results["PNM"].transform, results["PNG"].transform) == (None, place.get("transform"))
    with warnings.catch_warnings(action="ignore"), rioxarray.open_rasterio(written["PNM"]) as array:
        transform = left_room(array).transform
    assert transform is None or not transform.is_degenerate


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning", "ignore:Dataset has no geo")
def test_a_mask_for_one_band(tmp_path):
    write(tmp_path / "rooms.tif", ROOMS)
    write(tmp_path / "valid.tif", np.roll(ROOMS, -2, axis=1))
    source = "<SimpleSource><SourceFilename>{}</SourceFilename></SimpleSource>".format
    mask = f'<VRTRasterBand dataType="Byte">{source(tmp_path / "valid.tif")}</VRTRasterBand>'
    (path := tmp_path / "rooms.vrt").write_text(
        '<VRTDataset rasterXSize="8" rasterYSize="6"><VRTRasterBand dataType="Byte" band="1">'
        f"{source(tmp_path / 'rooms.tif')}<MaskBand>{mask}</MaskBand></VRTRasterBand></VRTDataset>"
    )
    with rioxarray.open_rasterio(path, masked=True) as array:
        assert left_room(path).reached == left_room(array).reached == 12
    with rioxarray.open_rasterio(path) as array, pytest.raises(BoardError, match="mask band"):
        left_room(array)


@pytest.mark.heavy
def test_a_dask_array_under_query_planning():
    pytest.importorskip("dask", minversion="2025.3")  # Earlier ones make no array in this mode.
    script = (
        "import dask.array; from sparse_mines.terrain import reveal_terrain; "
        "print(reveal_terrain(dask.array.zeros((8, 8), chunks=4), (0, 0)).count)"
    )
    planning = os.environ | {"DASK_ARRAY__QUERY_PLANNING": "True"}
    assert subprocess.check_output([sys.executable, "-c", script], env=planning).strip() == b"64"
