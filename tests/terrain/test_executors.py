"""The same flood on a caller's threads, on processes and on a Dask cluster on loopback."""

import json
import multiprocessing
import os
import pickle
import subprocess
import sys
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import dask
import dask.array as da
import numpy as np
import pytest
import rasterio
import zarr
from distributed import Client, LocalCluster

from sparse_mines import BoardError, FormatError
from sparse_mines._cli import main
from sparse_mines.terrain import reveal_terrain

from .rasters import assert_matches, noise
from .test_files import CLICK, GAME, HAZARD, TILED, geotiff

pytestmark = pytest.mark.heavy


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with (
        LocalCluster(n_workers=2, **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_a_callers_threads_stay_usable():
    with ThreadPoolExecutor(3) as threads:
        assert_matches(reveal_terrain(HAZARD, CLICK, executor=threads, tile=16), GAME)
        assert threads.submit(int).result() == 0


def test_a_process_pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert_matches(reveal_terrain(HAZARD, CLICK, above=0, executor=pool, tile=32), GAME)
        with pytest.raises(BoardError, match="pickle"):
            reveal_terrain(HAZARD, CLICK, hazard=lambda values: values, executor=pool)


class Weighing(Executor):
    """Runs each task from its pickle, and notes the size."""

    heaviest = 0

    def submit(self, function, *arguments):
        payload, future = pickle.dumps((function, arguments)), Future()
        self.heaviest = max(self.heaviest, len(payload))
        function, arguments = pickle.loads(payload)
        future.set_result(function(*arguments))
        return future


@pytest.mark.parametrize("wrap", [np.asarray, lambda array: da.from_array(array, chunks=50)])
def test_a_large_array_is_not_sent_with_every_task(wrap):
    hazard, executor = noise((600, 600), 0.02, CLICK), Weighing()
    result = reveal_terrain(wrap(hazard), CLICK, executor=executor, tile=100)
    assert result.count == reveal_terrain(hazard, CLICK).count
    assert executor.heaviest < hazard.nbytes / 4


def test_dask_runs_every_kind_of_source(client, tmp_path):
    np.save(tmp_path / "in.npy", HAZARD)
    tiff = geotiff(tmp_path / "in.tif", HAZARD.astype("uint8"))
    for source in (HAZARD, da.from_array(HAZARD, chunks=40), tmp_path / "in.npy", tiff):
        result = reveal_terrain(source, CLICK, hazard=lambda v: v > 0, executor=client, tile=40)
        assert_matches(result, GAME)
    result.write(tmp_path / "out.npy", executor=client)
    assert np.array_equal(np.load(tmp_path / "out.npy"), result.view())
    with pytest.raises(BoardError, match="ZeroDivisionError"):
        reveal_terrain(HAZARD, CLICK, hazard=lambda v: 1 / 0, executor=client)


def test_the_command_reaches_a_scheduler(client, tmp_path, capsys):
    np.save(tmp_path / "in.npy", HAZARD)
    arguments = ["--click", "20,30", "--scheduler", client.scheduler.address, "--json"]
    assert main(["terrain", str(tmp_path / "in.npy"), *arguments]) == 0
    assert json.loads(capsys.readouterr().out)["count"] == len(GAME.revealed)


def test_a_worker_dies_mid_run(client, tmp_path):
    values, marker, driver = HAZARD.astype("uint8"), tmp_path / "killed", os.getpid()
    values[tuple(np.argwhere(HAZARD)[-40])] = 2  # far from the click

    def deadly(block):
        if os.getpid() != driver and (block == 2).any() and not marker.exists():
            marker.touch()
            os._exit(1)
        return block > 0

    assert_matches(reveal_terrain(values, CLICK, hazard=deadly, executor=client, tile=16), GAME)
    assert marker.exists()


def test_a_tile_that_kills_every_worker_is_an_error():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(n_workers=1, **options) as cluster,
        Client(cluster, set_as_default=False) as client,
        pytest.raises(ConnectionError, match="KilledWorker"),
    ):
        reveal_terrain(HAZARD, CLICK, hazard=lambda _: os._exit(1), executor=client)


def test_gdal_options_hold_on_every_worker_and_afterwards(client, tmp_path, monkeypatch):
    path = tmp_path / "map.asc"
    path.write_text("ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n0 0.5 0\n")
    for how in ({"workers": 2}, {"executor": client}):
        assert reveal_terrain(path, (0, 0), **how).count == 1
        with rasterio.Env(AAIGRID_DATATYPE="Int32"):  # which reads 0.5 as 0
            result = reveal_terrain(path, (0, 0), tile=1, **how)
        assert result.count == result.mask().sum() == 3
    monkeypatch.setenv("AAIGRID_DATATYPE", "Int32")
    assert reveal_terrain(path, (0, 0), executor=client).count == 3


def test_stores_that_cannot_be_sent_are_read_by_the_caller(client, tmp_path):
    with zarr.storage.ZipStore(tmp_path / "in.zip", mode="w") as zipped:
        for store in (zipped, zarr.storage.MemoryStore()):
            array = zarr.create_array(store, data=HAZARD, chunks=(30, 30))
            for source in (array, da.from_array(array, 45, name=False)):
                assert_matches(reveal_terrain(source, CLICK, executor=client, tile=50), GAME)


def test_every_kind_of_flood_runs_on_dask(client):
    options = {"starts": "edge", "clearance": 3, "wrap": True, "connectivity": 4}
    hazard = noise((300, 300), 0.005, CLICK)
    expected = reveal_terrain(hazard, **options).mask()
    for source in (hazard, client.persist(da.from_array(hazard, chunks=100))):
        result = reveal_terrain(source, executor=client, tile=110, **options)
        assert np.array_equal(result.mask(), expected)


def test_errors_keep_their_type(client, tmp_path):
    path = geotiff(tmp_path / "cut.tif", HAZARD.astype("uint8"), **TILED)
    path.write_bytes(path.read_bytes()[:-300])
    with pytest.raises(FormatError, match="cannot read rows"):
        reveal_terrain(path, CLICK, executor=client)


def test_a_lost_scheduler_is_one_line(tmp_path):
    np.save(tmp_path / "in.npy", HAZARD)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": False}
    with LocalCluster(n_workers=0, protocol="tcp://", **options) as idle:
        arguments = [tmp_path / "in.npy", "--click=20,30", "--scheduler", idle.scheduler_address]
        command = [sys.executable, "-m", "sparse_mines", "terrain", *arguments]
        impatient = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "5s"}
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=impatient)
        while not idle.scheduler.tasks and process.poll() is None:
            time.sleep(0.05)
    words = process.communicate(timeout=90)[1]
    assert (process.returncode, words.count("\n")) == (1, 1), words
    assert "Dask" in words
