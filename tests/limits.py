"""Makes writes fail as they do on a full disk, measures memory, and marks what Windows lacks."""

import os
import tracemalloc
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's files or signals")


@contextmanager
def files_limited_to(size):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def peak_bytes():
    """Afterwards, `.bytes` is the most that Python and NumPy held at once inside the block."""
    peak = SimpleNamespace()
    tracemalloc.start()
    try:
        yield peak
    finally:
        peak.bytes = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
