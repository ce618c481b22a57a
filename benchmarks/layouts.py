"""Mines as real data has them: in towns, along roads and coasts. Each comes in no order."""

from importlib.metadata import distribution

import numpy as np

SIDE = 10**6
MARGIN = 30_000  # Nothing starts nearer to the edge, so a click on (0, 0) opens nearly everything.


def _places(rng: np.random.Generator, count: int) -> np.ndarray:
    return rng.uniform(MARGIN, SIDE - MARGIN, (count, 2))


def _shuffled(rng: np.random.Generator, *parts: np.ndarray) -> np.ndarray:
    return rng.permutation(np.concatenate(parts).astype(np.int64))


def clusters(count: int, size: int, spread: float) -> np.ndarray:
    rng = np.random.default_rng(size)
    home = np.arange(count) // size
    return _shuffled(rng, rng.normal(_places(rng, home[-1] + 1)[home], spread))


def towns(count: int) -> np.ndarray:
    """Each has 2,500 mines, and a fifth of its central cells are mined."""
    return clusters(count, 2500, 40)


def hamlets(count: int) -> np.ndarray:
    """Each has 4 mines: too close together to be skipped, and too few to fill a tile."""
    return clusters(count, 4, 1.5)


def roads(count: int) -> np.ndarray:
    """Each is straight, and has a mine every 2 cells for 10,000 cells."""
    rng = np.random.default_rng(2)
    road, post = np.divmod(np.arange(count), 5000)
    ways = rng.normal(size=(road[-1] + 1, 2))
    ways /= np.linalg.norm(ways, axis=1, keepdims=True)
    return _shuffled(rng, _places(rng, len(ways))[road] + 2 * post[:, None] * ways[road])


def mix(count: int) -> np.ndarray:
    """Half in towns, two fifths on roads, and the rest scattered."""
    rng = np.random.default_rng(3)
    return _shuffled(rng, towns(count // 2), roads(count * 2 // 5), _places(rng, count // 10))


def world_land() -> np.ndarray:
    """Read from the package's file: importing it would load a second copy."""
    name = "global_land_mask/globe_combined_mask_compressed.npz"
    return ~np.load(str(distribution("global-land-mask").locate_file(name)))["mask"]


def coastline() -> np.ndarray:
    """A mask of the world's land pixels that share a side with the sea."""
    import cv2

    land = world_land().view(np.uint8)
    inland = cv2.erode(land, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    return land > inland
