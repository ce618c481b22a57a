"""The same data gives the same answer in any form, and a place is found or refused."""

import multiprocessing
import os
import threading
import time
from concurrent.futures import ProcessPoolExecutor

import dask.array as da
import netCDF4
import numpy as np
import pytest
import rasterio
import rasterio.shutil
import rioxarray
import xarray as xr
import zarr
from rasterio.control import GroundControlPoint
from rasterio.env import get_gdal_config
from rasterio.transform import Affine
from rasterio.vrt import WarpedVRT
from scipy import ndimage

from sparse_mines import BoardError, OutOfBoundsError
from sparse_mines.terrain import reveal_terrain
from sparse_mines.terrain._sources.dask_parts import DaskParts

from .rasters import Virtual, assert_matches
from .test_files import CLICK, GAME, HAZARD, HOLED, MISSING, NORTH_UP, geotiff

pytestmark = [pytest.mark.heavy, pytest.mark.filterwarnings("ignore:Consolidated metadata")]

PACKINGS = {
    "32-bit scale": ("i2", 300, 301, -1, {"scale_factor": np.float32(0.1)}),
    "offset": ("i2", -70, -69, 5, {"scale_factor": 0.1, "add_offset": 37.0}),
    "unsigned": ("i1", 30, -56, -1, {"_Unsigned": "true"}),
    "floats": ("f4", 30, 31, -9999, {}),
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def packed(name):
    """Safe pixels are exactly 30, and hazards are more."""
    dtype, safe, hazard, fill, attrs = PACKINGS[name]
    values = np.where(MISSING, fill, np.where(HAZARD, hazard, safe)).astype(dtype)
    coords = {
        "y": ("y", 45 - np.arange(90.0), {"units": "degrees_north"}),
        "x": ("x", np.arange(110.0), {"units": "degrees_east"}),
    }
    attrs = attrs | {"_FillValue": values.dtype.type(fill)}
    return xr.DataArray(values, coords, name="v", attrs=attrs)


@pytest.mark.parametrize("name", PACKINGS)
def test_every_form_of_the_same_data(name):
    raw = packed(name)
    raw.to_netcdf("in.nc")
    for version in (2, 3):
        raw.to_zarr(f"in{version}.zarr", zarr_format=version)
    forms = ["in.nc"] * (name != "unsigned")  # GDAL reports an error on that one
    forms += [raw, raw.chunk(40), "in2.zarr", "in3.zarr", "in3.zarr/v"]
    forms += [zarr.open("in3.zarr")["v"], zarr.open("in2.zarr/v")]
    with (
        xr.open_dataarray("in.nc") as decoded,
        xr.open_dataarray("in.nc", mask_and_scale=False) as stored,
    ):
        for source in [*forms, decoded, stored]:
            assert_matches(reveal_terrain(source, CLICK, above=30), HOLED)
    with netCDF4.Dataset("in.nc") as file:
        assert_matches(reveal_terrain(file["v"], CLICK, above=30), HOLED)
        file.set_auto_maskandscale(False)
        assert_matches(reveal_terrain(file["v"], CLICK, above=30), HOLED)


def test_floats_that_may_still_be_packed_are_refused():
    raw = packed("32-bit scale")
    for source in (raw.astype("f4"), raw.where(raw > 0)):
        with pytest.raises(BoardError, match="still packed"):
            reveal_terrain(source, CLICK, above=30)


def test_a_fill_value_leaves_integers_as_they_are():
    bits = xr.DataArray(np.where(MISSING, 1, 8 * HAZARD + 2**60), attrs={"nodata": 1})
    assert_matches(reveal_terrain(bits, CLICK, hazard=lambda v: v & 8 > 0), HOLED)


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("lat", [np.r_[0:10, 10:60:5], np.arange(57.0, -3, -3)])
def test_a_place_is_the_pixel_that_xarray_selects(lat, flip):
    grid = xr.DataArray(np.zeros((20, 36)), {"lat": lat, "lon": np.arange(0, 360, 10)})
    grid = grid.T if flip else grid
    for lon, north in ((-32, 21), (4, 0.4), (171, 56), (357, 11.9)):
        nearest = grid.sel(lat=north, lon=(lon + 5) % 360 - 5, method="nearest")
        for source in (grid, grid.rio.write_crs(4326)):
            assert grid[reveal_terrain(source, lonlat=(lon, north)).click].identical(nearest)
    with pytest.raises(OutOfBoundsError):
        reveal_terrain(grid, lonlat=(0, 59))


def test_degree_axes_in_a_file_need_no_crs():
    lat, lon = np.arange(90.0, -91, -1), np.arange(360.0)
    axes = {"a": ("a", lat, {"units": "degrees_north"}), "b": ("b", lon, {"units": "degrees_east"})}
    data = xr.DataArray(np.zeros((181, 360), "f4"), axes, name="wind")
    data.to_netcdf("in.nc")
    data.to_zarr("in.zarr")
    for source in (data, "in.nc", "in.zarr"):
        assert reveal_terrain(source, lonlat=(-30, 45)).click == (45, 330)


def test_the_last_edge_and_another_planet():
    world = {"crs": 4326, "transform": Affine(1, 0, -180, 0, -1, 90)}
    assert reveal_terrain(np.zeros((180, 360)), lonlat=(180, -90), **world).click == (179, 359)
    degree = 3_396_190 * np.pi / 180
    mars = {"crs": "+proj=eqc +R=3396190", "transform": Affine(degree, 0, 0, 0, -degree, 0)}
    assert reveal_terrain(np.zeros((20, 30)), lonlat=(7.5, -11.4), **mars).click == (11, 7)


def test_places_in_doubt_are_refused():
    flat = xr.DataArray(np.zeros((3, 3)), {"y": [0.0, 1, 2], "x": [0.0, 1, 2]}).rio.write_crs(32632)
    turned = geotiff("turned.tif", np.zeros((9, 9), "u1"), transform=Affine(3, 1, 0, 1, -3, 0))
    with rioxarray.open_rasterio(turned) as array:
        assert reveal_terrain(array, xy=(2, -1)).click == (0, 0)
        for source, words in [
            (flat.roll(x=1, roll_coords=True), "out of order"),
            (flat.assign_coords(x=flat.x.assign_attrs(units="km")), "axes in km"),
            (flat.rename(x="a", y="b"), "do not name x and y"),
            (array[:, 2:], "sliced"),
        ]:
            with pytest.raises(BoardError, match=words):
                reveal_terrain(source, xy=(1, 1))


def test_outputs_keep_control_points_uneven_axes_and_a_crs_in_a_sidecar():
    points = [GroundControlPoint(r, c, 10 + c, 50 - r) for r in (0, 20) for c in (0, 30)]
    geotiff("radar.tif", HAZARD.astype("u1"), crs="EPSG:4326", transform=None, gcps=points)
    with pytest.raises(BoardError, match="control points"):
        reveal_terrain("radar.tif", xy=(1, 1))
    (result := reveal_terrain("radar.tif", CLICK)).write("out.tif")
    with rasterio.open("out.tif") as back:
        assert ([p.x for p in back.gcps[0]], back.gcps[1]) == ([10, 40] * 2, "EPSG:4326")
    assert len(result.to_xarray().rio.get_gcps()) == 4
    with rioxarray.open_rasterio("radar.tif") as array:
        assert len(reveal_terrain(array, CLICK).to_xarray().rio.get_gcps()) == 4
        with pytest.raises(BoardError, match="never sliced"):
            reveal_terrain(array[:, 5:], CLICK).write("out.tif")

    uneven = xr.DataArray(np.zeros((3, 2)), {"y": [0.0, 1, 9], "x": [0.0, 1]})
    reveal_terrain(uneven, (0, 0)).write("out.tif")
    with rasterio.open("out.tif") as back:
        assert {(p.row, p.y) for p in back.gcps[0]} == {(0.5, 0), (1.5, 1), (2.5, 9)}

    odd = "+proj=ob_tran +o_proj=longlat +o_lat_p=40 +lon_0=10 +ellps=WGS84"
    reveal_terrain(HAZARD, CLICK, crs=odd, transform=Affine.scale(0.1)).write("out.tif")
    with rasterio.open("out.tif") as back:
        assert back.crs.to_dict()["o_lat_p"] == 40
    assert not [name for name in os.listdir() if name.startswith(".")]


def test_a_worker_that_cannot_see_the_source_says_so():
    zarr.create_array("wall.zarr", data=HAZARD, chunks=(10, 10))
    xr.DataArray(HAZARD, name="v").to_zarr("group.zarr")
    os.mkdir("elsewhere")
    store, context = zarr.open("wall.zarr", mode="r"), multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, os.chdir, ("elsewhere",)) as pool:
        for source in (store, da.from_zarr(store)):
            with pytest.raises(FileNotFoundError, match="Zarr"):
                reveal_terrain(source, CLICK, executor=pool)
        assert_matches(reveal_terrain("group.zarr", CLICK, executor=pool), GAME)


@pytest.mark.parametrize(
    "wrap", [lambda source: source, lambda s: da.from_array(s, 30, meta=HAZARD)]
)
def test_an_unknown_source_is_read_by_one_thread_at_a_time(wrap):
    busy = threading.Lock()

    def pixels(*index):
        assert busy.acquire(blocking=False)
        time.sleep(0.002)
        busy.release()
        return HAZARD[index]

    source = Virtual(HAZARD.shape, pixels)
    source.dtype, source.ndim = HAZARD.dtype, 2
    assert_matches(reveal_terrain(wrap(source), CLICK, tile=30, workers=4), GAME)


def test_a_tile_of_a_dask_array_takes_only_its_own_tasks():
    base = da.from_array(np.arange(900).reshape(30, 30), chunks=3)
    derived = (base[::-1] + da.ones((30, 30), chunks=6)).map_overlap(np.negative, 1, boundary=0)
    part = DaskParts(derived)[7:11, 20:23]
    assert len(part.dask) < len(derived.dask) / 10
    assert np.array_equal(part.compute(), derived.compute()[7:11, 20:23])
    centred = base - base.mean()
    assert np.array_equal(DaskParts(centred)[0:2, 0:2].compute(), centred[:2, :2].compute())


def test_a_warped_vrt_gives_one_answer():
    noise = ndimage.gaussian_filter(np.random.default_rng(0).standard_normal((2500, 2500)), 3)
    path = geotiff(os.path.abspath("in.tif"), (noise / noise.std()).astype("f4"), tiled=True)
    with rasterio.open(path) as source, WarpedVRT(source, crs="EPSG:4326") as warped:
        rasterio.shutil.copy(warped, "in.vrt", driver="VRT")
    options = {"starts": "edge", "above": 1, "nodata": "safe"}
    assert len({reveal_terrain("in.vrt", tile=tile, **options).count for tile in (512, 4000)}) == 1


def test_the_callers_gdal_cache_is_put_back():
    path, before = geotiff("in.tif", HAZARD.astype("u1")), get_gdal_config("GDAL_CACHEMAX")
    with rasterio.Env():
        reveal_terrain(path, CLICK).write("out.tif")
    assert get_gdal_config("GDAL_CACHEMAX") == before


def test_the_gdal_cache_stays_small_until_the_last_of_two_floods_ends():
    path, before = geotiff("in.tif", HAZARD.astype("u1")), get_gdal_config("GDAL_CACHEMAX")
    sizes = set()

    def hazard(values):
        reveal_terrain(path, CLICK)
        sizes.add(get_gdal_config("GDAL_CACHEMAX"))
        return values != 0

    reveal_terrain(path, CLICK, hazard=hazard)
    assert (sizes, get_gdal_config("GDAL_CACHEMAX")) == ({min(before, 2**27)}, before)


@pytest.mark.parametrize("suffix", [".npy", ".tif"])
def test_only_a_marked_file_is_replaced(suffix):
    np.save("in.npy", 255 * HAZARD.astype("u1"))
    geotiff("in.tif", HAZARD.astype("u1"), transform=NORTH_UP)
    source = {
        ".npy": da.from_array(np.load("in.npy", mmap_mode="r"), chunks=40),
        ".tif": f"/vsisubfile/0_{os.path.getsize('in.tif')},{os.path.abspath('in.tif')}",
    }[suffix]
    result = reveal_terrain(source, CLICK)
    with pytest.raises(BoardError, match="overwrite=True"):
        result.write(f"in{suffix}")
    for values in ("codes", "mask", "codes"):
        result.write(f"out{suffix}", values=values)
    result.write(f"in{suffix}", overwrite=True)
    with pytest.raises(BoardError, match="replace the source"):
        reveal_terrain(f"in{suffix}", CLICK).write(f"in{suffix}", overwrite=True)


def test_a_file_derived_from_an_output_does_not_inherit_its_mark():
    reveal_terrain(HAZARD, CLICK, crs=32632, transform=NORTH_UP).write("out.tif")
    with rioxarray.open_rasterio("out.tif") as array:
        (array * 0).rio.to_raster("mine.tif")
    with pytest.raises(BoardError, match="no earlier output"):
        reveal_terrain(da.from_array(HAZARD), CLICK).write("mine.tif")


@pytest.mark.parametrize("chunks", [None, 40])
def test_a_store_that_has_gone_is_not_empty_ground(chunks):
    xr.DataArray(HAZARD, name="v").to_zarr("in.zarr")
    source = xr.open_zarr("in.zarr", chunks=chunks)["v"]
    os.rename("in.zarr", "gone")
    with pytest.raises(FileNotFoundError, match="Zarr"):
        reveal_terrain(source, CLICK)


def test_a_fill_value_is_taken_at_the_arrays_precision():
    values = np.where(MISSING, -3.4e38, HAZARD).astype("f4")
    assert_matches(reveal_terrain(xr.DataArray(values, attrs={"nodata": -3.4e38}), CLICK), HOLED)


def test_slices_keep_true_places():
    path = geotiff("in.tif", HAZARD.astype("u1"))
    with rioxarray.open_rasterio(path) as array:
        assert reveal_terrain(array[0, 7:8, ::5], xy=(400_165, 5_099_775)).click == (0, 1)
        bare = array.drop_vars(["x", "y"])
        assert_matches(result := reveal_terrain(bare, CLICK), GAME)
        for call in (result.area, lambda: reveal_terrain(bare[:, 8:], xy=(400_165, 5_099_775))):
            with pytest.raises(BoardError, match=r"never sliced.*`transform`"):
                call()
        assert reveal_terrain(bare, xy=(400_915, 5_099_385), transform=NORTH_UP).click == CLICK


def test_axes_of_32_bits_are_even_and_a_zarr_output_reopens_in_place():
    axis = (170 + np.arange(400) / 3600).astype("f4")
    grid = xr.DataArray(np.zeros((400, 400)), {"y": axis / 2, "x": axis}).rio.write_crs(4326)
    (result := reveal_terrain(grid, (0, 0))).write("out.zarr")
    again = reveal_terrain("out.zarr", (0, 0))
    assert result.transform.a == pytest.approx(1 / 3600, rel=1e-3)
    assert (again.crs, again.transform) == (result.crs, result.transform)


def test_longitudes_past_180_and_to_the_west():
    degree, flat = 3_396_190 * np.pi / 180, np.zeros((18, 36))
    mars = {"crs": "+proj=eqc +R=3396190", "transform": Affine(10 * degree, 0, 0, 0, -degree, 0)}
    assert reveal_terrain(flat, lonlat=(-85, -0.5), **mars).click == (0, 27)
    with pytest.raises(BoardError, match="longitudes west"):
        reveal_terrain(flat, lonlat=(5, 5), crs="IAU_2015:49901", transform=Affine.scale(9))
