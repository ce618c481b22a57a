"""What is revealed on arrays, and which tiles are read to find out."""

import threading
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sparse_mines import Board, BoardError, FormatError, OutOfBoundsError, TooLargeError
from sparse_mines.terrain import reveal_terrain
from sparse_mines.terrain._flood import spread

from ..reference import flood_raster
from ..strategies import layouts
from .rasters import Virtual, assert_matches, mask_of, noise


@given(
    layouts(14),
    st.sampled_from([1, 2, 5]),
    st.sampled_from([None, "outside", "hazard", "safe"]),
    st.sampled_from([0, 5000, 2**28]),
    st.randoms(use_true_random=True),
)
def test_every_tile_size_matches_the_reference(monkeypatch, layout, workers, nodata, kept, rng):
    monkeypatch.setattr(spread, "KEPT_BYTES", kept)
    rows, cols, mines = layout
    hazard, click = mask_of(rows, cols, mines), (rng.randrange(rows), rng.randrange(cols))
    missing = np.random.default_rng(rng.getrandbits(32)).random(hazard.shape) < 0.1 * bool(nodata)
    missing[click] &= nodata != "outside"
    effective = hazard | missing if nodata == "hazard" else hazard & ~missing
    game = flood_raster(effective, click, missing if nodata == "outside" else None)
    source = np.where(missing, np.nan, hazard)
    for tile in [None, *range(1, max(rows, cols) + 2)]:
        result = reveal_terrain(source, click, nodata=nodata or "safe", tile=tile, workers=workers)
        assert_matches(result, game)


def test_areas_join_across_a_tile_corner():
    hazard = mask_of(8, 8, [(r, 7 - r) for r in (0, 1, 2, 5, 6, 7)])
    result = reveal_terrain(hazard, (0, 0), tile=4)
    assert result.view()[7, 7] == 0
    assert_matches(result, flood_raster(hazard, (0, 0)))


@pytest.mark.parametrize(("kept", "most_reads"), [(0, 2), (2**28, 1)])
def test_a_winding_corridor_reads_no_tile_more_than_twice(monkeypatch, kept, most_reads):
    monkeypatch.setattr(spread, "KEPT_BYTES", kept)
    hazard = np.zeros((96, 96), bool)
    hazard[3::8, :-4] = hazard[7::8, 4:] = True
    source = Virtual(hazard.shape, lambda rows, cols: hazard[rows, cols])
    result = reveal_terrain(source, (0, 0), tile=32)
    assert len(source.reads) == 9 * most_reads and result.tiles_read == 9
    assert set(Counter(source.reads).values()) == {most_reads}
    assert result.view()[93, 0] == 0
    assert_matches(result, flood_raster(hazard, (0, 0)))


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    "arrange",
    [
        np.asfortranarray,
        lambda a: a[::-1, ::-1].copy()[::-1, ::-1],
        lambda a: np.repeat(a, 2, axis=1)[:, ::2],
        read_only,
        lambda a: a.astype(">i2"),
        lambda a: (a * np.uint8(254)).view(bool),
        lambda a: np.ma.array(a, mask=False),
    ],
)
def test_any_memory_layout(arrange):
    hazard = noise((70, 150), 0.04, (3, 3))
    result = reveal_terrain(arrange(hazard.copy()), (3, 3), tile=67)
    assert_matches(result, flood_raster(hazard, (3, 3)))


@pytest.mark.heavy
@pytest.mark.parametrize("shape", [(3, 70_000), (70_000, 3)])
def test_long_and_thin(shape):
    hazard = np.zeros(shape, bool)
    hazard[0, 0] = hazard[-1, -1] = True
    result = reveal_terrain(hazard, (shape[0] // 2, shape[1] // 2))
    assert result.count == 210_000 - 2 and result.extent == (0, 0, *shape)


@pytest.mark.heavy
def test_more_pixels_than_an_int32_counts():
    source = np.broadcast_to(np.zeros(47_000, bool), (47_000, 47_000))
    result = reveal_terrain(source, (0, 0))
    assert result.count == 47_000**2 > 2**31
    with pytest.raises(TooLargeError):
        result.view()


@pytest.mark.heavy
def test_agrees_with_board_on_a_large_raster():
    hazard = noise((2500, 2100), 0.05, (9, 9))
    board = Board(*hazard.shape, np.argwhere(hazard))
    result = reveal_terrain(hazard, (9, 9))
    assert result.count == board.reveal(9, 9).count > 10**6
    assert np.array_equal(result.view((-5, 1000, 1100, 1200)), board.view((-5, 1000, 1100, 1200)))


@pytest.mark.heavy
def test_a_small_room_in_a_vast_raster_reads_few_tiles():
    def walls(rows, cols):
        r, c = np.ogrid[rows, cols]
        return (abs(r - 512_000) > 50) | (abs(c - 512_000) > 50)

    source = Virtual((10**6, 10**6), walls)
    result = reveal_terrain(source, (512_000, 512_000))
    assert result.count == 101**2 and result.extent == (511_950, 511_950, 101, 101)
    assert result.tiles_read == len(source.reads) <= 4


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [0, 1, 1, 1]),
        ({"above": 5}, [0, 0, 0, 1]),
        ({"below": 0.1}, [1, 0, 0, 0]),
        ({"equal": 0.1}, [0, 1, 0, 0]),
        ({"equal": np.array([5, 9])}, [0, 0, 1, 1]),
        ({"above": 5, "below": 0.05, "equal": {5}}, [1, 0, 1, 1]),
        ({"hazard": lambda values: values % 2 == 1}, [0, 0, 1, 1]),
    ],
)
def test_which_pixels_are_hazards(options, expected):
    values = np.array([[0, 0.1, 5, 9]], np.float32)
    assert [reveal_terrain(values, (0, c), **options).exploded for c in range(4)] == expected


def test_masked_pixels_are_outside():
    source = np.ma.masked_equal([[0, 0, 7, 0]], 7)
    assert reveal_terrain(source, (0, 0)).view().tolist() == [[0, 0, 255, 255]]
    with pytest.raises(BoardError, match="nodata"):
        reveal_terrain(source, (0, 2))


def test_progress_is_drawn(capsys):
    threads = threading.active_count()
    reveal_terrain(np.zeros((4, 4)), (0, 0), tile=2, progress=True)
    assert "8/8" in capsys.readouterr().err and threading.active_count() == threads


@pytest.mark.parametrize(
    ("failure", "seen"),
    [
        (OSError("bad sector"), OSError),
        (KeyError("bad sector"), FormatError),
        (KeyboardInterrupt("bad sector"), KeyboardInterrupt),
    ],
)
def test_a_failed_read_stops_the_work(failure, seen):
    def flaky(rows, cols):
        if len(source.reads) > 5:
            raise failure
        return np.zeros((rows.stop - rows.start, cols.stop - cols.start), bool)

    source, threads = Virtual((10**6, 10**6), flaky), threading.active_count()
    with pytest.raises(seen, match="bad sector"):
        reveal_terrain(source, (0, 0), tile=16, workers=2)
    assert len(source.reads) < 20 and threading.active_count() == threads


def test_a_hazard_that_looks_beyond_its_pixel_is_noticed():
    rng = np.random.default_rng(1)
    with pytest.raises(BoardError, match="own value"):
        reveal_terrain(
            np.zeros((400, 400)),
            (0, 0),
            hazard=lambda v: rng.random(v.shape) < 0.01,
            tile=50,
            workers=1,
        )


FLAT = np.zeros((4, 4))


@pytest.mark.parametrize(
    ("source", "options", "error", "words"),
    [
        (np.zeros((2, 4, 4)), {}, BoardError, "2-D"),
        (np.zeros((0, 4)), {}, BoardError, "sides"),
        ([[0]], {}, TypeError, "source"),
        (np.array([["E"]]), {}, TypeError, "numbers"),
        ("absent.tif", {}, FileNotFoundError, "absent.tif"),
        ("absent.npy", {}, FileNotFoundError, "absent.npy"),
        ("absent.zarr", {}, FileNotFoundError, "absent.zarr"),
        (FLAT, {"click": (4, 0)}, OutOfBoundsError, "raster"),
        (FLAT, {"click": None}, BoardError, "exactly one"),
        (FLAT, {"xy": (0, 0)}, BoardError, "exactly one"),
        (FLAT, {"click": None, "xy": (0, 0)}, BoardError, "no map coordinates"),
        (FLAT, {"band": 2}, BoardError, "band 2"),
        (FLAT, {"tile": 0}, BoardError, "tile"),
        (FLAT, {"workers": 0}, BoardError, "workers"),
        (FLAT, {"executor": "threads"}, TypeError, "executor"),
        (FLAT, {"nodata": -9999}, TypeError, "nodata"),
        (FLAT, {"nodata": "ignore"}, BoardError, "outside"),
        (FLAT, {"above": "30"}, TypeError, "above"),
        (FLAT, {"equal": float("nan")}, BoardError, "NaN"),
        (FLAT, {"hazard": np.isnan, "above": 1}, BoardError, "not both"),
        (FLAT, {"hazard": 30}, TypeError, "function"),
        (FLAT, {"hazard": lambda v: 1 / 0}, BoardError, "ZeroDivisionError"),
        (FLAT, {"hazard": lambda v: v.fill(1)}, BoardError, "read-only"),
        (FLAT, {"hazard": lambda v: v + 1}, TypeError, "bool array"),
        (FLAT, {"hazard": lambda v: v.any()}, BoardError, "each pixel"),
    ],
)
def test_bad_input(source, options, error, words):
    with pytest.raises(error, match=words):
        reveal_terrain(source, **{"click": (0, 0)} | options)
    assert not FLAT.any()
