"""Prints the tables of docs/performance.md: `make bench`, or `make bench ONLY="sparse dense"`."""

import os
import platform
import sys
from importlib.metadata import version

from sparse_mines import COMPILED

from . import (
    bulk,
    clusters,
    dense,
    densities,
    files,
    games,
    journal,
    moves,
    solver,
    sparse,
    terrain,
    viewer,
    worlds,
)

SECTIONS = {
    "sparse": sparse.run,
    "densities": densities.run,
    "clusters": clusters.run,
    "dense": dense.run,
    "bulk": bulk.run,
    "moves": moves.run,
    "games": games.run,
    "worlds": worlds.run,
    "solver": solver.run,
    "wins": solver.run_wins,
    "viewer": viewer.run,
    "files": files.run,
    "journal": journal.run,
    "terrain": terrain.run,
    "geotiff": terrain.run_geotiff,
}
PACKAGES = (
    "numpy", "shapely", "ms_toollib", "opencv-python-headless", "connected-components-3d", "scipy",
    "dask-image", "rasterio",
)  # fmt: skip

if __name__ == "__main__":
    if not COMPILED:
        sys.exit("the kernel is not compiled, so the figures would mean nothing")
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"no such section: {', '.join(unknown)}; there are {', '.join(SECTIONS)}")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(", ".join(f"{name} {version(name)}" for name in PACKAGES))
    for name in sys.argv[1:] or SECTIONS:
        SECTIONS[name]()
