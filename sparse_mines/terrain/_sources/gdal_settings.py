"""GDAL's options, cache and warnings, which belong to a thread or to the process, not to a file."""

import os
import re
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from ..._base.extras import require

CACHE_BYTES = 2**27  # GDAL's own default is 5% of the machine's memory.
# GDAL has one cache for the process, and sessions may overlap. Each notes here the size that it
# found, and each puts back the newest note, so the last to end restores the caller's size.
_cache_sizes: list[int] = []
_CACHE_LOCK = threading.Lock()

# These options suit one machine only, so no worker is sent them.
_LOCAL = re.compile(r"GDAL_(DATA|DRIVER_PATH|CACHEMAX)$")


def rasterio_for(purpose: str) -> Any:
    return require("rasterio", "terrain", purpose)


def callers_options(driver: str = "GDAL") -> dict[str, Any]:
    """Those of this thread's `rasterio.Env`, and of the variables for GDAL and for one driver."""
    if "rasterio" not in sys.modules:
        return {}
    env = rasterio_for("GDAL's options").env
    # The variables for HTTP may hold passwords, which nobody has asked us to pass on.
    wanted = re.compile(rf"(GDAL|{re.escape(driver.upper())})_(?!HTTP)")
    options = {name: value for name, value in os.environ.items() if wanted.match(name)}
    options |= env.getenv() if env.hasenv() else {}
    return {name: value for name, value in options.items() if not _LOCAL.match(name)}


@contextmanager
def gdal_options(options: dict[str, Any]) -> Iterator[None]:
    """Sets options for a while. `rasterio.Env` holds only on the thread that enters it."""
    if not options:
        yield
        return
    rasterio = rasterio_for("GDAL's options")
    with rasterio.Env(**{name: options[name] for name in options if not name.startswith("AWS_")}):
        rasterio.env.setenv(**options)  # `Env` itself refuses the keys of an AWS session.
        yield


@contextmanager
def gdal_session(rasterio: Any) -> Iterator[None]:
    """Bounds GDAL's cache, unless the caller has."""
    env = rasterio.env
    chosen = "GDAL_CACHEMAX" in os.environ or (env.hasenv() and "GDAL_CACHEMAX" in env.getenv())
    with rasterio.Env(), nullcontext() if chosen else _small_cache(env):
        yield


@contextmanager
def _small_cache(env: Any) -> Iterator[None]:
    """A nested `rasterio.Env` can set the cache's size too, but does not put it back."""
    with _CACHE_LOCK:
        _cache_sizes.append(env.get_gdal_config("GDAL_CACHEMAX"))
        env.set_gdal_config("GDAL_CACHEMAX", min(_cache_sizes[0], CACHE_BYTES))
    try:
        yield
    finally:
        with _CACHE_LOCK:
            env.set_gdal_config("GDAL_CACHEMAX", _cache_sizes.pop())


def open_dataset(name: object, **profile: Any) -> Any:
    """Opens a raster, or creates one with a `profile`. It need not have map coordinates.

    `catch_warnings` is not safe on threads, so we silence rasterio with a lasting filter that holds
    for this module alone. Through `rasterio.open`, the warning would not count as this module's.
    """
    rasterio = rasterio_for(f"opening {name}")
    unmapped = rasterio.errors.NotGeoreferencedWarning
    warnings.filterwarnings("ignore", category=unmapped, module=re.escape(__name__))
    with rasterio.env.env_ctx_if_needed():
        if profile:
            return rasterio.io.DatasetWriter(str(name), "w", **profile)
        return rasterio.io.DatasetReader(str(name))
