"""Values and places mean what CF and GDAL say, and a doubt is an error that says what to do."""

from fractions import Fraction

import h5py
import netCDF4
import numpy as np
import pytest
import rasterio
import rioxarray
import xarray as xr
import zarr
from rasterio.transform import Affine

from sparse_mines import BoardError
from sparse_mines.terrain import reveal_terrain

from .test_files import NORTH_UP, geotiff

EARTH = 5.100656e14  # square metres

pytestmark = pytest.mark.filterwarnings("error::UserWarning:sparse_mines")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def kinds(source, **options):
    """A letter for each pixel of the first row: safe, hazard or missing."""
    letters = ""
    for col in range(3):
        found = {
            reveal_terrain(source, (0, col), nodata=nodata, **options).exploded
            for nodata in ("safe", "hazard")
        }
        letters += "m" if len(found) == 2 else "sh"[found.pop()]
    return letters


@pytest.mark.parametrize(
    ("dtype", "stored", "attrs"),
    [
        ("i2", [1, 400, -1], {"scale_factor": np.int16(100), "_FillValue": -1}),
        ("i4", [2**24, 2**24 + 1, 0], {"add_offset": np.float32(100 - 2**24), "nodata": 0}),
        ("i1", [100, -56, -1], {"_Unsigned": np.bytes_(b"true"), "_FillValue": np.int8(-1)}),
        ("i1", [100, -56, -1], {"_Unsigned": "True", "_FillValue": 255}),
        ("u1", [200, 101, 255], {"_Unsigned": "false", "missing_value": [-1, -2]}),
        ("i1", [100, -56, -2], {"_Unsigned": "true", "valid_range": np.int8([0, -6])}),
        ("i2", [0, 500, 501], {"valid_range": [0, 500]}),
        ("i2", [0, 500, -1], {"valid_range": "0, 500"}),
        ("f4", [0.1, 500, 0], {"valid_min": 0.1, "_FillValue": 0}),
        ("i2", [3, 1003, 1004], {"scale_factor": 0.1, "valid_max": np.int16(1003)}),
        ("i2", [0, -200, -201], {"scale_factor": -1.0, "valid_range": [-200, 0]}),
        ("i2", [3, 1003, 1004], {"scale_factor": 0.1, "valid_range": [0.3, 100.3]}),
        (
            "i1",
            [0, -56, -1],
            {"_Unsigned": "true", "add_offset": -5.0, "valid_min": -5.0, "valid_max": 200.5},
        ),
    ],
)
def test_attributes(dtype, stored, attrs):
    values = np.array([stored], dtype)
    assert kinds(xr.DataArray(values, attrs=attrs), above=100) == "shm"
    with h5py.File("in.h5", "w") as file:
        file.create_dataset("v", data=values).attrs.update(attrs)
        assert kinds(file["v"], above=100) == "shm"


@pytest.mark.parametrize("attrs", [{"valid_max": np.int16(1003)}, {"nodata": 1004}])
def test_what_xarray_leaves_undecoded(attrs):
    stored = np.int16([[3, 1003, 1004]] * 2)
    xr.DataArray(stored, name="v", attrs=attrs | {"scale_factor": 0.1}).to_netcdf("in.nc")
    with xr.open_dataarray("in.nc") as array:
        for source in [array] + ["in.nc"] * ("valid_max" in attrs):
            assert kinds(source, above=100) == "shm"


@pytest.mark.parametrize(
    ("dtype", "attrs", "words"),
    [
        ("i2", {"scale_factor": 0.1, "valid_range": [0.0, 50.0]}, "may or may not be packed"),
        ("i2", {"valid_range": [5, 1]}, "no range"),
        ("i2", {"scale_factor": "ten"}, "cannot unpack"),
        ("f4", {"valid_range": np.int16([0, 5])}, "for integers"),
        ("f4", {"_Unsigned": "true"}, "still packed"),
        ("f4", {"_FillValue": "none given"}, "no number"),
    ],
)
def test_attributes_in_doubt(dtype, attrs, words):
    with pytest.raises(BoardError, match=words):
        reveal_terrain(xr.DataArray(np.ones((2, 2), dtype), attrs=attrs), (0, 0))


def test_a_valid_range_removes_floats_only_if_they_came_from_a_file():
    metres = xr.DataArray(np.float32([[0.1, 500, 0]]), name="v", attrs={"valid_min": 0.1})
    metres.to_netcdf("in.nc")
    with xr.open_dataarray("in.nc") as array:
        assert kinds(array, above=100) == "shm"
        with xr.set_options(keep_attrs=True), pytest.raises(BoardError, match="change of units"):
            kinds(array * 0.001, above=100)
    with pytest.raises(BoardError, match="change of units"):
        kinds(xr.decode_cf(metres.to_dataset())["v"], above=100)
    metres.to_zarr("in.zarr", consolidated=False)
    assert kinds(xr.open_zarr("in.zarr", consolidated=False)["v"], above=100) == "shm"
    assert kinds(metres.where(metres > 0), above=100) == "shm"


def test_integers_that_xarray_unpacked_may_have_overflowed():
    packed = xr.DataArray(np.int16([[1, 400]]), name="v", attrs={"scale_factor": np.int16(100)})
    with pytest.raises(BoardError, match="mask_and_scale=False"):
        reveal_terrain(xr.decode_cf(packed.to_dataset())["v"], (0, 0), above=1000)


def test_integers_that_rioxarray_masked_are_packed_while_they_are_whole():
    geotiff("in.tif", np.int16([[3, 1003, -1]]), scales=([0.1], [0]), nodata=-1)
    with rioxarray.open_rasterio("in.tif", masked=True) as array:
        assert kinds(array, above=100) == "shm"
        array *= 0.1
        with pytest.raises(BoardError, match="still packed"):
            reveal_terrain(array, (0, 0), above=100)


def netcdf(path, stored, fill=None, **attrs):
    with netCDF4.Dataset(path, "w", format="NETCDF3_CLASSIC") as file:
        dims = file.createDimension("y", 2), file.createDimension("x", len(stored))
        variable = file.createVariable("v", stored.dtype, dims, fill_value=fill)
        variable[:] = [stored] * 2
        variable.setncatts(attrs)
    return path


@pytest.mark.parametrize(
    ("stored", "fill", "missing"),
    [
        (np.int16([1, 200, -2]), -1, np.int16(-2)),
        (np.int16([1, 200, -2]), None, np.int16([-1, -2])),
        (np.float32([1, 200, 1e20]), -1, np.float32(1e20)),
        (np.float32([1, 200, -9999]), np.nan, np.float32(-9999)),
    ],
)
def test_a_second_missing_value_is_not_overlooked(stored, fill, missing):
    assert kinds(netcdf("in.nc", stored, fill, missing_value=missing), above=100) == "shm"
    for masked in (False, True):
        array = rioxarray.open_rasterio("in.nc", masked=masked)
        with array, pytest.raises(BoardError, match="missing_value that rioxarray drops"):
            reveal_terrain(array, (0, 0), above=100)


@pytest.mark.parametrize(
    ("stored", "attrs"),
    [
        (np.float32([1, 200, 1e20]), {"fill": 1e20, "missing_value": np.float32(1e20)}),
        (np.int8([1, -56, -2]), {"_Unsigned": "true", "valid_max": np.int8(-6)}),
        (np.int8([1, -56, -2]), {"_Unsigned": "true", "valid_range": np.int8([0, -6])}),
        (np.int16([1, -56, -2]), {"_Unsigned": "true", "valid_max": np.int16(-6)}),
        (np.int8([1, -56, -2]), {"_Unsigned": "true", "missing_value": np.int8(-2)}),
    ],
)
def test_netcdf_attributes_mean_the_same_through_gdal(stored, attrs):
    assert kinds(netcdf("in.nc", stored, **attrs), above=100) == "shm"
    with rioxarray.open_rasterio("in.nc", masked=True) as array:
        assert kinds(array, above=100) == "shm"


def test_a_mask_band_is_not_overlooked():
    geotiff("in.tif", np.uint8([[0, 1, 0]]), mask=np.array([[False, False, True]]))
    with rioxarray.open_rasterio("in.tif", masked=True) as array:
        assert kinds(array) == kinds("in.tif") == "shm"
    with rioxarray.open_rasterio("in.tif") as array, pytest.raises(BoardError, match="masked=True"):
        reveal_terrain(array, (0, 0))


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("tenth", [0.1, np.float64(0.1), np.float32(0.1), Fraction(1, 10)])
def test_a_threshold_means_the_same_whatever_its_type(dtype, tenth):
    values = np.array([[0, 0.1, 0.2]], dtype)
    found = [kinds(values, **{name: tenth}) for name in ("below", "equal", "above")]
    assert found == ["hss", "shs", "ssh"]


def test_a_float_threshold_does_not_blur_large_integers():
    assert kinds(2**60 + np.array([[-1, 0, 1]]), above=2.0**60) == "ssh"


@pytest.mark.parametrize(
    ("rule", "kind"),
    [
        ({}, "safe"),
        ({"above": 0}, "safe"),
        ({"equal": 0}, "hazard"),
        ({"equal": [0, 1]}, "hazard"),
        ({"below": 1}, "hazard"),
        ({"hazard": np.logical_not}, "hazard"),
    ],
)
def test_a_rule_that_singles_out_the_nodata_value_must_say_what_that_is(rule, kind):
    path = geotiff("in.tif", np.uint8([[0, 0, 5]]), nodata=0)
    with rioxarray.open_rasterio(path, masked=True) as array:
        for source in (path, array):
            with pytest.raises(BoardError, match=f"nodata='{kind}'"):
                reveal_terrain(source, starts="edge", **rule)
            result = reveal_terrain(source, starts="edge", clearance=0, nodata=kind, **rule)
            assert result.mask().tolist() == [[kind == "safe"] * 2 + [kind == "hazard"]]
    assert reveal_terrain(path, starts="edge", above=9).reached == 1


def test_zarr_stores_of_gdal():
    values = np.int16([[0, 200, -9999]] * 2)
    profile = {"crs": "EPSG:32632", "transform": NORTH_UP, "dtype": "int16", "nodata": -9999}
    with rasterio.open("v2.zarr", "w", "Zarr", 3, 2, 1, **profile) as file:
        file.write(values, 1)
    noted = {"_CRS": {"wkt": rasterio.CRS.from_epsg(32632).to_wkt()}}
    zarr.create_array("v3.zarr", data=values, fill_value=-9999, attributes=noted)
    for path in ("v2.zarr", "v3.zarr"):
        assert kinds(path, above=100) == "shm"
        assert reveal_terrain(path, (0, 0)).crs == "EPSG:32632"
    assert reveal_terrain("v2.zarr", (0, 0)).transform == NORTH_UP


@pytest.mark.skipif(not hasattr(zarr.Array, "read_chunk_sizes"), reason="needs Zarr 3.2")
@pytest.mark.parametrize("names", [None, ("y", "x")])
def test_rectilinear_chunks(names):
    with zarr.config.set({"array.rectilinear_chunks": True}):
        layout = {"shape": (3, 3), "chunks": [[1, 2], [2, 1]], "dimension_names": names}
        zarr.open_group("in.zarr").create_array("v", dtype="u1", **layout)[:, 1] = 1
        assert kinds("in.zarr") == "shs"
    with pytest.raises(BoardError, match="ectilinear"):
        reveal_terrain("in.zarr", (0, 0))


def on_axes(y, x, units=""):
    axes = {name: (name, axis, {"units": units}) for name, axis in (("y", y), ("x", x))}
    return xr.DataArray(np.zeros((len(y), len(x)), "u1"), axes, name="v")


@pytest.mark.parametrize(
    ("crs", "right", "wrong"),
    [
        (32632, ["m", "Meters", ""], ["ft", "km", "100 km", "degrees_east", "furlong"]),
        (2263, ["US_survey_foot", "feet", "0.3048006096012192 metre"], ["m"]),
        (4326, ["degrees"], ["radians", "m"]),
    ],
)
def test_axes_must_be_in_the_units_of_the_crs(crs, right, wrong):
    for units in right:
        assert reveal_terrain(on_axes([0, 1], [0, 1], units), xy=(1, 0), crs=crs).click == (0, 1)
    for units in wrong:
        array = on_axes([0, 1], [0, 1], units)
        for source, given in ((array, crs), (array.rio.write_crs(crs), None)):
            with pytest.raises(BoardError, match=f"axes in {units}"):
                reveal_terrain(source, xy=(1, 0), crs=given)
        assert reveal_terrain(array, xy=(3, 1), crs=crs, transform=Affine.scale(2)).click == (0, 1)


def test_netcdf_axes_are_not_taken_on_gdals_word():
    lat = np.arange(20.0) / 2
    lat[7] += 0.04
    nearly_even = on_axes(lat, np.arange(30.0)).rename(y="lat", x="lon")
    nearly_even.lat.attrs["units"], nearly_even.lon.attrs["units"] = "degrees_north", "degrees_east"
    nearly_even.to_netcdf("uneven.nc")
    with pytest.raises(BoardError, match="uneven"):
        reveal_terrain("uneven.nc", xy=(3, 3))
    feet = on_axes(np.arange(20.0), np.arange(30.0), "ft").rio.write_crs(32632)
    for name in "xy":
        feet[name].attrs["standard_name"] = f"projection_{name}_coordinate"
    feet.to_netcdf("feet.nc")
    with pytest.raises(BoardError, match="axes in ft"):
        reveal_terrain("feet.nc", xy=(3, 3))


def test_a_crs_attribute_in_words_is_no_crs():
    result = reveal_terrain(on_axes([0, 1], [0, 1]).assign_attrs(crs="local grid"), xy=(1, 0))
    assert (result.click, result.crs) == ((0, 1), None)


@pytest.mark.parametrize(("crs", "degree"), [(4326, 1), (4087, 111_319.49079)])
def test_a_first_meridian_that_is_also_the_last(crs, degree):
    world = on_axes(degree * np.arange(-90.0, 91, 10), degree * np.arange(-180.0, 181, 10))
    with pytest.raises(BoardError, match=r"source\[:, :36\]"):
        reveal_terrain(world, (0, 0), crs=crs, wrap=True)
    assert reveal_terrain(world[:, :36], (0, 0), crs=crs, wrap=True).reached == 19 * 36
    for source in (world, world.T):
        assert reveal_terrain(source, (0, 0), crs=crs).area() == pytest.approx(EARTH, rel=0.002)
    with pytest.raises(BoardError, match="transpose"):
        reveal_terrain(world[:, :36].T, (0, 0), crs=crs, wrap=True)


@pytest.mark.parametrize("shape", [(1, 1), (1, 4), (3, 2)])
def test_the_area_of_very_large_pixels(shape):
    place = {"crs": 4326, "transform": (360 / shape[1], 0, -180, 0, -180 / shape[0], 90)}
    area = reveal_terrain(np.zeros(shape), (0, 0), **place).area()
    assert area == pytest.approx(EARTH, rel=0.001)
