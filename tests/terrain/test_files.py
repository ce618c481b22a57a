"""Reading and writing GeoTIFF, VRT, Zarr and .npy, and lazy arrays."""

import errno
import sys
import threading

import dask.array as da
import numpy as np
import pytest
import rasterio
import rioxarray
import xarray as xr
import zarr
from rasterio.transform import Affine

from sparse_mines import BoardError, FormatError, OutOfBoundsError
from sparse_mines._cli import main
from sparse_mines.terrain import reveal_terrain
from sparse_mines.terrain._flood import spread
from sparse_mines.terrain._output import writers

from ..limits import files_limited_to
from ..reference import flood_raster
from .rasters import Virtual, assert_matches, codes_of, noise

CLICK = (20, 30)
HAZARD = noise((90, 110), 0.04, CLICK)
MISSING = noise((90, 110), 0.05, CLICK, seed=2)
GAME, HOLED = flood_raster(HAZARD, CLICK), flood_raster(HAZARD, CLICK, MISSING)
NORTH_UP = Affine(30, 0, 400_000, 0, -30, 5_100_000)
TILED = {"tiled": True, "blockxsize": 32, "blockysize": 16, "compress": "deflate"}


@pytest.fixture(autouse=True)
def small_default_tiles(monkeypatch):
    monkeypatch.setattr(spread, "TILE_SIDE", 40)


def geotiff(path, values, scales=None, mask=None, **options):
    bands = values.reshape(-1, *values.shape[-2:])
    count, height, width = bands.shape
    options = {"crs": "EPSG:32632", "transform": NORTH_UP} | options
    with rasterio.open(
        path, "w", "GTiff", width, height, count, dtype=values.dtype, **options
    ) as file:
        file.write(bands)
        if scales:
            file.scales, file.offsets = scales
        if mask is not None:
            file.write_mask(~mask)
    return path


@pytest.mark.parametrize("layout", [{"blockysize": 1}, TILED])
def test_striped_and_tiled(tmp_path, layout):
    path = geotiff(tmp_path / "in.tif", HAZARD.astype("uint8"), **layout)
    result = reveal_terrain(path, CLICK)
    assert_matches(result, GAME)
    assert (result.transform, result.crs) == (NORTH_UP, "EPSG:32632")
    assert {tile.width for tile in result._opening.tiles} == (
        {32, 14} if "tiled" in layout else {110}
    )


def test_each_band_has_its_scale_and_offset(tmp_path):
    values = np.stack([0 * HAZARD, np.where(MISSING, -1, 100 + 100 * HAZARD)]).astype("int16")
    path = geotiff(tmp_path / "in.tif", values, scales=((1, 0.1), (0, 15)), nodata=-1)
    assert_matches(reveal_terrain(path, CLICK, above=30, band=2), HOLED)
    with rioxarray.open_rasterio(path) as array:
        assert_matches(reveal_terrain(array, CLICK, above=30, band=2), HOLED)
        for source in (path, array):
            with pytest.raises(BoardError, match="bands 1 to 2"):
                reveal_terrain(source, CLICK, band=3)


@pytest.mark.parametrize(
    ("values", "options"),
    [
        (np.where(MISSING, np.nan, HAZARD), {}),
        (np.where(MISSING, np.nan, HAZARD), {"nodata": np.nan}),
        (np.where(MISSING, -9999, HAZARD).astype("float32"), {"nodata": -9999}),
        (HAZARD.astype("uint8"), {"mask": MISSING}),
    ],
)
def test_missing_pixels(tmp_path, values, options):
    assert_matches(reveal_terrain(geotiff(tmp_path / "in.tif", values, **options), CLICK), HOLED)


@pytest.mark.parametrize(
    ("transform", "xy"),
    [
        (NORTH_UP, (400_915, 5_099_385)),
        (Affine(30, 0, 400_000, 0, 30, 5_100_000), (400_915, 5_100_615)),
        (Affine(0, 2, 0, 3, 0, 0), (41, 91)),
    ],
)
def test_map_coordinates_north_up_south_up_and_rotated(tmp_path, transform, xy):
    path = geotiff(tmp_path / "in.tif", HAZARD.astype("uint8"), transform=transform)
    assert_matches(result := reveal_terrain(path, xy=xy), GAME)
    assert result.click == CLICK
    with pytest.raises(OutOfBoundsError, match="off the map"):
        reveal_terrain(path, xy=(-1, -1))


def test_longitude_and_latitude(tmp_path):
    flat = np.zeros((18, 36), "uint8")
    on_meridian = Affine(30, 0, 500_000 - 100, 0, -30, 100)  # zone 32 is centred on 9 degrees east
    utm = geotiff(tmp_path / "utm.tif", flat, transform=on_meridian)
    assert reveal_terrain(utm, lonlat=(9, 0)).click == (3, 3)
    pacific = geotiff(
        tmp_path / "360.tif", flat, crs="EPSG:4326", transform=Affine(10, 0, 0, 0, -10, 90)
    )
    assert reveal_terrain(pacific, lonlat=(-15, 45)).click == (4, 34)
    for lonlat in ((45, 95), (-170, 0)):
        with pytest.raises(OutOfBoundsError):
            reveal_terrain(utm, lonlat=lonlat)


def test_a_vrt_and_the_files_behind_it(tmp_path):
    from rasterio.shutil import copy

    inner = geotiff(tmp_path / "in.tif", HAZARD.astype("uint8"))
    copy(inner, tmp_path / "in.vrt", driver="VRT")
    assert_matches(result := reveal_terrain(tmp_path / "in.vrt", CLICK), GAME)
    with pytest.raises(BoardError, match="replace the source"):
        result.write(inner)


@pytest.mark.parametrize("chunks", [None, 32])
def test_rioxarray(tmp_path, chunks):
    path = geotiff(tmp_path / "in.tif", np.where(MISSING, 9, HAZARD).astype("uint8"), nodata=9)
    with rioxarray.open_rasterio(path, chunks=chunks) as array:
        assert_matches(result := reveal_terrain(array, xy=(400_915, 5_099_385)), HOLED)
        with pytest.raises(BoardError, match="replace the source"):
            result.write(path)


def test_a_dask_array_is_computed_only_where_the_flood_goes():
    computed = []

    def walled(block, block_id=None):
        computed.append(block_id)
        return block | (block_id != (0, 0))

    array = da.zeros((4000, 4000), dtype=bool, chunks=40).map_blocks(
        walled, meta=np.array([[True]])
    )
    assert reveal_terrain(array, (0, 0)).count == 40 * 40
    assert len(set(computed)) <= 9


def test_zarr_and_npy_sources_are_never_replaced(tmp_path):
    store, npy = tmp_path / "in.zarr", tmp_path / "in.npy"
    array = zarr.create_array(str(store), shape=HAZARD.shape, chunks=(16, 16), dtype=bool)
    array[:] = HAZARD
    np.save(npy, np.asfortranarray(HAZARD, np.uint8))
    (tmp_path / "link.npy").symlink_to(npy)
    for source, target in [
        (store, store),
        (array, store / "inside.npy"),
        (npy, tmp_path / "link.npy"),
        (np.asarray(np.load(npy, mmap_mode="r")), npy),
    ]:
        assert_matches(result := reveal_terrain(source, CLICK), GAME)
        with pytest.raises(BoardError, match="replace the source"):
            result.write(target, overwrite=True)
    for source, target in [
        (da.from_zarr(str(store)), store),
        (Virtual(HAZARD.shape, lambda *index: np.load(npy)[index]), npy),
    ]:
        assert_matches(result := reveal_terrain(source, CLICK), GAME)
        with pytest.raises(BoardError, match="no earlier output"):
            result.write(target)


def read_back(path):
    if path.suffix == ".npy":
        return np.load(path)
    if path.suffix == ".zarr":
        return zarr.open(str(path), mode="r")[:]
    with rasterio.open(path) as file:
        return file.read(1)


@pytest.mark.parametrize("tile", [7, 64])
@pytest.mark.parametrize("suffix", [".tif", ".zarr", ".npy"])
def test_write_replaces_an_earlier_output(tmp_path, monkeypatch, suffix, tile):
    monkeypatch.setattr(writers, "TIFF_BLOCK", 32)
    monkeypatch.setattr(writers, "ZARR_CHUNK", 32)
    path = tmp_path / f"out{suffix}"
    reveal_terrain(HAZARD, CLICK, tile=tile).write(path)
    assert read_back(path).tolist() == codes_of(GAME, (0, 0, *HAZARD.shape))
    reveal_terrain(np.ones((70, 70)), (69, 0), tile=tile).write(str(path))
    codes = read_back(path)
    assert codes[69, 0] == 9 and (codes == 255).sum() == 70 * 70 - 1
    assert list(tmp_path.iterdir()) == [path]


def test_a_written_geotiff_is_ready_for_a_gis(tmp_path):
    source = geotiff(tmp_path / "in.tif", HAZARD.astype("uint8"))
    reveal_terrain(source, CLICK).write(tmp_path / "out.tif")
    with rasterio.open(tmp_path / "out.tif") as file:
        assert (file.crs, file.transform, file.nodata) == ("EPSG:32632", NORTH_UP, 255)
        assert file.block_shapes == [(512, 512)] and file.compression.name == "deflate"
        assert file.colormap(1)[255][3] == 0 and file.colormap(1)[9] == (235, 30, 30, 255)


@pytest.mark.parametrize("suffix", [".tif", ".zarr", ".npy"])
@pytest.mark.parametrize("cause", ["full disk", "interrupt"])
def test_a_failed_write_leaves_the_old_output(tmp_path, suffix, cause):
    hazard, path = noise((300, 300), 0.03, CLICK), tmp_path / f"out{suffix}"
    reveal_terrain(np.zeros((2, 2)), (0, 0)).write(path)
    source = Virtual(hazard.shape, lambda rows, cols: hazard[rows, cols])
    result = reveal_terrain(source, CLICK, tile=150)
    if cause == "interrupt":
        source.pixels = lambda rows, cols: (_ for _ in ()).throw(KeyboardInterrupt)
        with pytest.raises(KeyboardInterrupt):
            result.write(path)
    else:
        with pytest.raises(OSError) as caught, files_limited_to(4000):
            result.write(path)
        assert caught.value.errno == errno.EFBIG and caught.value.filename == str(path)
    assert read_back(path).tolist() == [[0, 0], [0, 0]] and list(tmp_path.iterdir()) == [path]
    assert not [thread for thread in threading.enumerate() if "sparse_mines" in thread.name]


def test_write_refuses_what_it_should_not_replace(tmp_path):
    result = reveal_terrain(HAZARD, CLICK)
    (tmp_path / "papers.zarr").mkdir()
    (tmp_path / "papers.zarr" / "thesis.txt").write_text("mine")
    with pytest.raises(IsADirectoryError):
        result.write(tmp_path / "papers.zarr")
    with pytest.raises(BoardError, match=r"\.tif"):
        result.write(tmp_path / "out.jpg")
    with pytest.raises(FileNotFoundError):
        result.write(tmp_path / "absent" / "out.tif")


def test_damaged_sources(tmp_path):
    path = geotiff(tmp_path / "cut.tif", HAZARD.astype("uint8"), **TILED)
    path.write_bytes(path.read_bytes()[:-300])
    with pytest.raises(FormatError, match=r"cannot read rows .*cut\.tif"):
        reveal_terrain(path, CLICK)
    for name in ("text.tif", "text.npy"):
        (tmp_path / name).write_text("no raster")
        with pytest.raises(FormatError, match=name):
            reveal_terrain(tmp_path / name, CLICK)


@pytest.mark.parametrize(("module", "name"), [("rasterio", "out.tif"), ("zarr", "out.zarr")])
def test_a_missing_extra_is_named(tmp_path, monkeypatch, module, name):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=r"sparse-mines\[terrain\]"):
        reveal_terrain(HAZARD, CLICK).write(tmp_path / name)


def test_a_source_behind_derived_arrays_or_nested_vrts_is_never_replaced(tmp_path):
    from rasterio.shutil import copy

    path = geotiff(tmp_path / "in.tif", HAZARD.astype("uint8"))
    copy(path, tmp_path / "a.vrt", driver="VRT")
    (tmp_path / "b.vrt").write_text((tmp_path / "a.vrt").read_text().replace("in.tif", "a.vrt"))
    with rioxarray.open_rasterio(path, chunks=50) as array:
        for source, words in [
            (array.astype("f8"), "no earlier output"),
            (array * 1, "no earlier output"),
            (tmp_path / "b.vrt", "replace the source"),
        ]:
            result = reveal_terrain(source, CLICK)
            with pytest.raises(BoardError, match=words):
                result.write(path)
            result.write(tmp_path / "out.tif")  # from the second on, over an earlier output
    assert np.array_equal(read_back(path), HAZARD)


def test_a_zarr_store_with_bands_is_read_and_never_replaced(tmp_path):
    group = zarr.open_group(str(store := tmp_path / "in.zarr"))
    options = {"shape": (2, *HAZARD.shape), "dtype": "u1", "dimension_names": ("band", "y", "x")}
    group.create_array("z", attributes={"_FillValue": "not a number"}, **options)[1] = HAZARD
    assert_matches(reveal_terrain(store, CLICK, band=2), GAME)
    with pytest.raises(BoardError, match="no earlier output"):
        reveal_terrain(HAZARD, CLICK).write(store)


def test_packing_applies_once_and_only_to_packed_values(tmp_path):
    values = np.stack([1 + 2 * HAZARD] * 2).astype("int16")
    path = geotiff(tmp_path / "in.tif", values, scales=((10, 0.1), (0, 0)), nodata=0)
    assert_matches(reveal_terrain(path, CLICK, equal=0.3, band=2), GAME)
    assert reveal_terrain(path, CLICK, above=0.3, band=2).count == HAZARD.size
    with rioxarray.open_rasterio(path) as array:
        second = array.sel(band=2)
        for source in (second, second > 2):
            assert_matches(reveal_terrain(source, CLICK, above=0.2), GAME)
        with xr.set_options(keep_attrs=True):  # Only newer versions of xarray do so by default.
            unpacked = second * 0.1
        with pytest.raises(BoardError, match="drop its scale_factor"):
            reveal_terrain(unpacked, CLICK, above=0.2)
        assert_matches(reveal_terrain(unpacked.drop_attrs(), CLICK, above=0.2), GAME)


@pytest.mark.parametrize("name", ["a.npy", "a.tif", "a.tif.ovr", "a.zarr"])
def test_a_file_that_is_not_ours_needs_overwrite(tmp_path, name):
    theirs, target = tmp_path / name, tmp_path / name.removesuffix(".ovr")
    if name == "a.zarr":
        zarr.create_array(str(theirs), data=np.ones(3))
    else:
        theirs.write_text("a survey")
    result = reveal_terrain(HAZARD, CLICK)
    with pytest.raises(BoardError, match=f"{name} exists.*overwrite=True"):
        result.write(target)
    assert read_back(theirs).sum() == 3 if theirs.is_dir() else theirs.read_text() == "a survey"
    result.write(target, overwrite=True)
    assert np.array_equal(read_back(target), result.view())
    assert list(tmp_path.iterdir()) == [target]


def test_a_file_that_appears_during_a_write_is_kept(tmp_path):
    source, path = Virtual(HAZARD.shape, lambda *index: HAZARD[index]), tmp_path / "out.npy"
    result = reveal_terrain(source, CLICK)
    source.pixels = lambda *index: path.write_text("a survey") and HAZARD[index]
    with pytest.raises(BoardError, match="no earlier output"):
        result.write(path)
    assert path.read_text() == "a survey" and list(tmp_path.iterdir()) == [path]


@pytest.mark.filterwarnings("error")
def test_only_our_own_opening_of_an_unmapped_raster_is_silent(tmp_path):
    reveal_terrain(HAZARD, CLICK).write(tmp_path / "out.tif")
    reveal_terrain(tmp_path / "out.tif", CLICK, workers=3).view()
    with pytest.raises(rasterio.errors.NotGeoreferencedWarning):
        rasterio.open(tmp_path / "out.tif")


def test_a_file_of_words_is_the_files_fault(tmp_path, capsys):
    np.save(tmp_path / "words.npy", np.array([["E"]]))
    assert main(["terrain", str(tmp_path / "words.npy"), "--click=0,0"]) == 1
    assert "words.npy must hold numbers" in capsys.readouterr().err


def test_a_raster_that_was_swapped_is_noticed(tmp_path):
    result = reveal_terrain(geotiff(tmp_path / "in.tif", HAZARD.astype("u1")), CLICK)
    geotiff(tmp_path / "in.tif", HAZARD.astype("u1"), nodata=1)
    with pytest.raises(BoardError, match="does not change"):
        result.view()
