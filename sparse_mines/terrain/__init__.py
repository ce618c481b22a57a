"""The rules of Minesweeper on a raster whose hazard pixels are the mines."""

from ._result import TerrainResult
from ._reveal import reveal_terrain

__all__ = ["TerrainResult", "reveal_terrain"]
