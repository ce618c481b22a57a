"""The yardstick for sparse boards: the time that NumPy takes to pack and sort the same mines."""

import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

import numpy as np

from .measure import Runner, race

# On AMD's Zen 4, NumPy picks an AVX-512 sort that is five times slower than its AVX2 one.
AVX512 = "X86_V4 AVX512F AVX512CD AVX512_SKX AVX512_CLX AVX512_CNL AVX512_ICL AVX512_SPR"


def pack_and_sort(mines: np.ndarray, cols: int) -> None:
    keys = mines[:, 0] * cols
    keys += mines[:, 1]
    keys.sort()


def sort_seconds(mines: np.ndarray, cols: int, repeats: int = 1) -> float:
    return race(3, sort=Runner(lambda _: pack_and_sort(mines, cols), repeats=repeats))["sort"]


def race_the_sort(rounds: int, mines: np.ndarray, cols: int, **runners: Runner) -> dict[str, float]:
    """As `race`, with the better of NumPy's times with and without AVX-512 under "sort"."""
    repeats = runners["ours"].repeats
    floor = Runner(lambda _: pack_and_sort(mines, cols), repeats=repeats)
    times = race(rounds, floor, **runners)
    times["sort"] = times.pop("floor")
    if features := _avx512_features():
        with _process_without(features) as pool:
            without = pool.submit(sort_seconds, mines, cols, repeats).result()
        times["sort"] = min(times["sort"], without)
    return times


@cache
def _avx512_features() -> str:
    """Those that NumPy uses on this processor."""
    found = np.show_config("dicts")["SIMD Extensions"].get("found", [])
    return " ".join(name for name in found if name in AVX512.split())


@contextmanager
def _process_without(features: str) -> Iterator[ProcessPoolExecutor]:
    with (
        patch.dict(os.environ, NPY_DISABLE_CPU_FEATURES=features),
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
    ):
        yield pool
