"""Timing, peak memory, and the table that they are printed in."""

import ctypes
import gc
import multiprocessing
import os
import re
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

LONG = 20  # seconds; a runner that takes longer is timed only once


class Runner(NamedTuple):
    """Only `run` is timed. It gets what `setup` returns; `answer` makes its result comparable."""

    run: Callable[[Any], Any]
    setup: Callable[[], Any] = lambda: None
    answer: Callable[[Any], Any] = lambda result: result
    repeats: int = 1  # runs to a round, for those too short to time once


def race(rounds: int, floor: Runner | None = None, **runners: Runner) -> dict[str, float]:
    """The best time of each, taken in turns so that noise hits all alike. Answers must agree.

    The `floor` does other work, so its answer is not compared.
    """
    everyone = runners | ({"floor": floor} if floor else {})
    best, answers = dict.fromkeys(everyone, float("inf")), {}
    for _ in range(rounds):
        for name, runner in everyone.items():
            if name in answers and best[name] > LONG:
                continue
            gc.collect()
            for _ in range(runner.repeats):
                given = runner.setup()
                start = perf_counter()
                result = runner.run(given)
                best[name] = min(best[name], perf_counter() - start)
                answers[name] = runner.answer(result)
                del given, result
    first, *others = runners
    for name in others:
        check(answers[name] == answers[first], f"{name} and {first} disagree")
    return best


def check(holds: object, otherwise: str) -> None:
    if not holds:
        raise AssertionError(otherwise)


def on_one_core(run: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """The same work with one core allowed, so that it starts no thread."""

    def confined(given: Any) -> Any:
        cores = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {min(cores)})
        try:
            return run(given)
        finally:
            os.sched_setaffinity(0, cores)

    return confined


def in_new_process(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


class Usage(NamedTuple):
    result: Any
    seconds: float
    peak: int  # bytes resident in the whole process
    growth: int  # the part of the peak that the work added


def usage(work: Callable[[], Any]) -> Usage:
    """Needs Linux. Call it in a new process, whose heap has few free pages to hide growth in."""
    ctypes.CDLL(None).malloc_trim(0)  # and give those back
    Path("/proc/self/clear_refs").write_text("5")
    before, start = _peak(), perf_counter()
    result = work()
    return Usage(result, perf_counter() - start, _peak(), _peak() - before)


def _peak() -> int:
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{figure(seconds * scale)} {unit}"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def times_over(ratio: float) -> str:
    """To two figures, since the noise supports no more."""
    return f"{float(f'{ratio:.2g}'):,g}x"


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def versus(work: str, ours: float, peer: str, theirs: float) -> None:
    ratio = times_over(max(ours, theirs) / min(ours, theirs))
    verdict = f"{ratio} {'faster' if ours <= theirs else 'slower'}"
    row(work, duration(ours), peer, duration(theirs), "as fast" if ratio == "1x" else verdict)


VERSUS = ("Work", "sparse_mines", "Beside", "Its time", "sparse_mines is")
