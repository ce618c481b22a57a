"""One click on a bool raster, to `result.count`."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from sparse_mines.terrain import reveal_terrain

from . import peers
from .layouts import world_land
from .measure import (
    VERSUS,
    Runner,
    Usage,
    check,
    duration,
    heading,
    in_new_process,
    race,
    usage,
    versus,
)

PEERS = {
    "OpenCV": peers.opencv,
    "cc3d": peers.cc3d,
    "SciPy": peers.scipy,
    "dask-image": peers.dask_image,
}


def noise(side: int, density: float, clear: int = 3) -> np.ndarray:
    hazard = np.random.default_rng(1).random((side, side), np.float32) < density
    middle = slice(side // 2 - clear, side // 2 + clear + 1)
    hazard[middle, middle] = False
    return hazard


def duel(work: str, hazard: np.ndarray, click: tuple[int, int], names: list[str]) -> None:
    def runner(play: Callable[..., int], repeats: int = 1) -> Runner:
        return Runner(lambda _: play(hazard, click), repeats=repeats)

    times = race(
        3,
        ours=runner(lambda *given: reveal_terrain(*given, workers=2).count, 3),
        single=runner(lambda *given: reveal_terrain(*given, workers=1).count, 3),
        **{name: runner(PEERS[name]) for name in names},
    )
    for name in names:
        versus(work, times["ours"], name, times[name])
    versus(work, times["ours"], "itself on one thread", times["single"])


def clearances() -> None:
    click = (4096, 4096)
    for clearance, density in ((0, 0.01), (0, 0.1), (3, 0.002), (3, 0.005), (20, 0.0001)):
        hazard = noise(8192, density, 3 * clearance + 3)
        times = race(
            3,
            ours=Runner(
                lambda _, h=hazard, c=clearance: (
                    reveal_terrain(h, click, clearance=c, workers=2).count
                ),
                repeats=3,
            ),
            theirs=Runner(lambda _, h=hazard, c=clearance: peers.opencv(h, click, c)),
        )
        work = f"8192 x 8192, {100 * density:g}%, clearance {clearance}"
        versus(work, times["ours"], "OpenCV", times["theirs"])


def run() -> None:
    heading("Terrain, on two threads", *VERSUS)
    duel("world coast, 21600 x 43200", world_land(), (10_800, 3_600), ["OpenCV"])
    for density in (0.0001, 0.01, 0.06):
        names = [name for name in PEERS if name != "dask-image" or density == 0.01]  # it is slow
        duel(f"8192 x 8192, {100 * density:g}%", noise(8192, density), (4096, 4096), names)
    clearances()


SIDE, PERIOD = 50_000, 2500


def pattern() -> np.ndarray:
    """1% noise inside a clear border, so that every copy of it opens alike."""
    return np.pad(noise(PERIOD - 8, 0.01), 4)


def make_geotiff(path: Path) -> None:
    import rasterio

    band = np.tile(pattern().view(np.uint8), SIDE // PERIOD)
    options = {
        "tiled": True,
        "blockxsize": 512,
        "blockysize": 512,
        "compress": "deflate",
        "zlevel": 1,
    }
    options |= {"crs": "EPSG:32632", "transform": rasterio.Affine(10, 0, 0, 0, -10, 0)}
    with rasterio.open(path, "w", "GTiff", SIDE, SIDE, 1, dtype="uint8", **options) as file:
        for top in range(0, SIDE, 512):
            rows = np.arange(top, min(top + 512, SIDE))
            file.write(band[rows % PERIOD], 1, window=((top, top + len(rows)), (0, SIDE)))


def flood_and_write(folder: Path) -> Usage:
    def work() -> int:
        result = reveal_terrain(folder / "in.tif", (0, 0))
        result.write(folder / "out.tif")
        return result.count

    return usage(work)


def revealed_in(path: Path) -> int:
    import rasterio

    with rasterio.open(path) as file:
        return sum(int((file.read(1, window=w) <= 8).sum()) for _, w in file.block_windows(1))


def run_geotiff() -> None:
    with tempfile.TemporaryDirectory() as name:
        in_new_process(make_geotiff, Path(name, "in.tif"))
        count, seconds, peak, _ = in_new_process(flood_and_write, Path(name))
        expected = peers.opencv(pattern(), (0, 0)) * (SIDE // PERIOD) ** 2
        check(
            count == expected == in_new_process(revealed_in, Path(name, "out.tif")), "wrong count"
        )
    print(
        f"\nA tiled GeoTIFF of 50,000 x 50,000 at 1% is flooded and written in "
        f"{duration(seconds)}, with a peak of {peak / 1e6:.0f} MB for the whole process."
    )
