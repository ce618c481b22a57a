"""Clearance, connectivity, many starts and wrapping, against SciPy; and what a result tells."""

import math

import numpy as np
import pyproj
import pytest
import rasterio
import xarray as xr
from hypothesis import given
from hypothesis import strategies as st
from rasterio.transform import Affine
from scipy import ndimage

from sparse_mines import BoardError, OutOfBoundsError
from sparse_mines._kernel import bit_areas
from sparse_mines.terrain import reveal_terrain

from .rasters import Virtual
from .test_files import CLICK, HAZARD, MISSING, NORTH_UP, geotiff, read_back


def padded(mask, radius, wrap):
    tall = np.pad(mask, ((radius, radius), (0, 0)))
    return np.pad(tall, ((0, 0), (radius, radius)), "wrap" if wrap else "constant")


def near(mask, radius, wrap, combine=ndimage.maximum_filter):
    height, width = mask.shape
    found = combine(padded(mask, radius, wrap), 2 * radius + 1)
    return found[radius : radius + height, radius : radius + width]


def edge(shape, wrap):
    return ~ndimage.binary_erosion(padded(np.ones(shape), 1, wrap))[1:-1, 1:-1]


def by_scipy(hazard, outside, starts, clearance, connectivity, wrap):
    passable = ~near(hazard, clearance, wrap) & ~outside
    steps = ndimage.generate_binary_structure(2, connectivity // 4)
    reached, before = starts & passable, None
    while before is None or (reached != before).any():
        before = reached
        grown = ndimage.binary_dilation(padded(reached, 1, wrap), steps)[1:-1, 1:-1]
        reached = ndimage.binary_propagation(grown & passable, steps, passable)
    return reached, near(reached, clearance, wrap) & ~outside


@given(
    st.tuples(st.integers(1, 24), st.integers(1, 24)),
    st.sampled_from([0, 0, 1, 2, 3, 5, 30]),
    st.sampled_from([4, 8]),
    st.booleans(),
    st.sampled_from(["click", "edge", "cells"]),
    st.sampled_from([None, 2, 3, 7, 16]),
    st.integers(0, 2**32),
)
def test_matches_scipy(monkeypatch, shape, clearance, connectivity, wrap, how, tile, seed):
    rng = np.random.default_rng(seed)
    monkeypatch.setattr(bit_areas, "CELLS_PER_SPAN", rng.choice([0, 5, 200]))
    outside = rng.random(shape) < rng.choice([0, 0.15])
    cells = rng.integers(0, shape, (1 if how == "click" else rng.integers(5), 2))
    starts = np.zeros(shape, bool)
    starts[tuple(cells.T)] = True
    if how == "edge":
        starts = edge(shape, wrap)
    outside &= ~starts | (how != "click")
    hazard = (rng.random(shape) < 0.4 / (2 * clearance + 1) ** 2) & ~outside
    reached, revealed = by_scipy(hazard, outside, starts, clearance, connectivity, wrap)
    revealed |= starts & (how == "click")
    start = {"click": cells[0]} if how == "click" else {"starts": how if how == "edge" else cells}
    result = reveal_terrain(
        np.where(outside, np.nan, hazard),
        clearance=clearance,
        connectivity=connectivity,
        wrap=wrap,
        tile=tile,
        **start,
    )
    assert (result.reached, result.count) == (reached.sum(), revealed.sum())
    assert np.array_equal(result.mask(), reached)
    digits = near(hazard * 1.0, 1, wrap, ndimage.uniform_filter) * 9
    assert np.array_equal(
        result.view(), np.where(revealed, np.where(hazard, 9, digits.round()), 255)
    )
    assert (result.click is None) == (how != "click")


@pytest.mark.heavy
@pytest.mark.parametrize(("clearance", "tile"), [(20, None), (70, 300), (256, 200)])
def test_wide_clearances(clearance, tile):
    hazard = np.random.default_rng(3).random((900, 1300)) < 0.6 / (2 * clearance + 1) ** 2
    starts = edge(hazard.shape, True)
    reached, revealed = by_scipy(hazard, np.zeros_like(hazard), starts, clearance, 8, True)
    result = reveal_terrain(hazard, starts="edge", clearance=clearance, wrap=True, tile=tile)
    assert 0 < result.reached < result.count == revealed.sum()
    assert np.array_equal(result.mask(), reached)


def test_many_places_on_the_map():
    options = {"crs": 32632, "transform": NORTH_UP, "clearance": 0}
    wall = np.zeros((4, 9))
    wall[:, 3::3] = 1
    places = [(400_015, 5_099_985), (400_105, 5_099_985), (400_255, 5_099_985)]
    result = reveal_terrain(wall, xy=places, **options)
    assert (result.click, result.reached, result.exploded) == (None, 20, False)
    degrees = pyproj.Transformer.from_crs(32632, 4326, always_xy=True).transform(
        *np.transpose(places)
    )
    assert reveal_terrain(wall, lonlat=np.transpose(degrees), **options).reached == 20
    with pytest.raises(OutOfBoundsError, match=r"\(1.0, 2.0\) is off the map"):
        reveal_terrain(wall, xy=[*places, (1, 2)], **options)
    assert reveal_terrain(wall, starts=[]).count == 0


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"starts": "coast"}, BoardError, "edge"),
        ({"starts": (1, 2)}, TypeError, "click"),
        ({"starts": [(0, 0), (4, 0)]}, OutOfBoundsError, "start number 1"),
        ({"click": [(0, 0), (1, 1)]}, TypeError, "starts"),
        ({"starts": "edge", "clearance": 1025}, BoardError, "1024"),
        ({"starts": "edge", "connectivity": 6}, BoardError, "4 or 8"),
        ({"starts": "edge", "wrap": 1}, TypeError, "wrap"),
        ({"starts": "edge", "crs": "nowhere"}, BoardError, "crs"),
        ({"starts": "edge", "transform": (4e5, 30, 0, 5e6, 0, -30)}, BoardError, "GDAL's order"),
        ({"starts": "edge", "transform": (0,) * 6}, BoardError, "no area"),
        ({"xy": [(0, 0, 0)], "transform": NORTH_UP}, BoardError, r"\(n, 2\)"),
        ({"xy": (0, math.nan), "transform": NORTH_UP}, BoardError, "finite"),
        ({"lonlat": (0, 0), "transform": NORTH_UP}, BoardError, "no CRS"),
    ],
)
def test_bad_input(options, error, words):
    with pytest.raises(error, match=words):
        reveal_terrain(np.zeros((4, 4)), **options)


def test_a_sources_own_georeferencing_is_not_contradicted(tmp_path):
    path = geotiff(tmp_path / "in.tif", HAZARD.astype("uint8"))
    assert reveal_terrain(path, CLICK, crs=32632, transform=NORTH_UP[:6]).count
    for options in ({"crs": 4326}, {"transform": Affine.scale(2)}):
        with pytest.raises(BoardError, match="the source has"):
            reveal_terrain(path, CLICK, **options)


def area_within(crs, transform, shape):
    """Of the whole map, from a geodesic polygon round its edge."""
    along = np.linspace(0, 1, 2000, endpoint=False)
    cols = shape[1] * np.r_[along, 1 + 0 * along, 1 - along, 0 * along]
    rows = shape[0] * np.r_[0 * along, along, 1 + 0 * along, 1 - along]
    a, b, c, d, e, f = transform[:6]
    crs = pyproj.CRS(crs)
    way = pyproj.Transformer.from_crs(crs, crs.geodetic_crs, always_xy=True)
    outline = way.transform(a * cols + b * rows + c, d * cols + e * rows + f)
    return abs(crs.get_geod().polygon_area_perimeter(*outline)[0])


@pytest.mark.parametrize(
    ("crs", "transform", "shape"),
    [
        ("EPSG:4326", Affine(1, 0, 10, 0, -1, 89), (80, 40)),
        ("EPSG:4326", Affine(30, 0, 150, 0, -30, 90), (2, 3)),
        ("EPSG:3857", Affine(5e4, 0, 0, 0, -5e4, 1.5e7), (200, 30)),
        ("EPSG:32632", Affine(0.01, 0.002, 4e5, 0.002, -0.01, 5e6), (30, 30)),
        ("EPSG:3413", Affine(1e5, 0, -4e6, 0, -1e5, 4e6), (80, 80)),
        ("EPSG:2263", Affine(100, 0, 1e6, 0, -100, 2e5), (50, 50)),
        ("+proj=eqc +R=3396190", Affine(6e4, 0, 0, 0, -6e4, 4e6), (50, 50)),
    ],
)
def test_area(crs, transform, shape):
    result = reveal_terrain(np.zeros(shape), (0, 0), crs=crs, transform=transform, tile=64)
    assert result.area() == pytest.approx(area_within(crs, transform, shape), rel=0.003)


@pytest.mark.parametrize(
    ("crs", "east", "north"), [("ESRI:54008", 20037508, 10001966), (8857, 17243959, 8392928)]
)
def test_area_leaves_out_what_lies_off_the_globe(crs, east, north):
    place = {"crs": crs, "transform": Affine(east / 90, 0, -east, 0, -north / 45, north)}
    assert reveal_terrain(np.zeros((90, 180)), (0, 0), **place).area() == pytest.approx(
        5.1007e14, rel=0.005
    )


def test_area_counts_only_what_is_reached_also_on_uneven_axes():
    lat = np.r_[0:10, 10:60:5]
    grid = xr.DataArray(np.zeros((20, 20)), {"lat": lat, "lon": range(20)})
    grid[15] = 1  # at 35 degrees north
    expected = area_within(4326, Affine(20, 0, -0.5, 0, 33, -0.5), (1, 1))
    for source in (grid, grid.T):
        assert reveal_terrain(source, (0, 0), clearance=0).area() == pytest.approx(
            expected, rel=0.003
        )
    with pytest.raises(BoardError, match="no map coordinates"):
        reveal_terrain(HAZARD, CLICK).area()


@pytest.mark.parametrize("suffix", [".tif", ".zarr", ".npy"])
@pytest.mark.parametrize("holed", [False, True])
def test_a_written_mask_marks_no_data_also_where_the_flood_never_came(tmp_path, suffix, holed):
    values = np.zeros((40, 1100), float if holed else int)
    values[:, 20] = 1
    expected = np.zeros(values.shape, int)
    expected[:, :19] = 1
    if holed:
        values[5, [3, 1090]], expected[5, [3, 1090]] = np.nan, 255
    reveal_terrain(values, (0, 0), tile=32).write(tmp_path / f"out{suffix}", values="mask")
    assert np.array_equal(read_back(tmp_path / f"out{suffix}"), expected)


def test_to_xarray_is_lazy_and_ready_to_save(tmp_path):
    source = Virtual(HAZARD.shape, lambda *index: HAZARD[index])
    result = reveal_terrain(source, CLICK, crs=32632, transform=NORTH_UP, tile=32)
    source.reads.clear()
    array = result.to_xarray()
    assert array.chunks and not source.reads
    array.to_netcdf(tmp_path / "out.nc")
    array.to_zarr(tmp_path / "out.zarr", consolidated=False)
    for name in ("out.nc", "out.zarr"):
        options = {"consolidated": False} if "zarr" in name else {}
        with xr.open_dataarray(tmp_path / name, decode_coords="all", **options) as back:
            assert np.array_equal(back, result.mask())
            assert (back.rio.crs, back.rio.transform()) == (rasterio.CRS.from_epsg(32632), NORTH_UP)


def test_two_lazy_results_can_be_combined():
    halves = [reveal_terrain(np.array([[0, 1, 0, 0]]), (0, col), clearance=0) for col in (0, 2)]
    assert int((halves[0].to_xarray() | halves[1].to_xarray()).sum()) == 3


def test_to_xarray_keeps_the_sources_coordinates():
    grid = xr.DataArray(np.zeros((3, 2)), {"lon": [0, 1, 5], "lat": [7.0, 6.0]})
    xr.testing.assert_equal(reveal_terrain(grid, (0, 0)).to_xarray(), grid == 0)


@pytest.mark.parametrize("size", [8, 30, 400])
def test_a_picture_tells_four_kinds_of_ground_apart(size):
    values = np.tile(np.repeat([0, 1, 0, np.nan], 30), (30, 1))
    picture = np.asarray(reveal_terrain(values, (0, 0), tile=17).image(size=size))
    quarters = picture[0, np.arange(0, 8, 2) * picture.shape[1] // 8 + (size > 8)]
    assert quarters.tolist() == [[44, 123, 214], [74, 62, 54], [226, 208, 160], [255, 255, 255]]


def test_a_picture_does_not_depend_on_the_tile():
    values = np.where(MISSING, np.nan, HAZARD)
    first, second = (
        np.asarray(reveal_terrain(values, CLICK, tile=tile).image((3, 5, 80, 100), size=15), int)
        for tile in (None, 11)
    )
    assert abs(first - second).max() <= 1
