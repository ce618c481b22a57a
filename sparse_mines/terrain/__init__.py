"""The rules of Minesweeper on a raster whose hazard pixels are the mines.

Data passes once through three folders: `_sources` reads values and places, `_flood` follows the
opening from tile to tile, and `_output` turns what it found into arrays, pictures and files.
"""

from ._output.result import TerrainResult
from ._reveal import reveal_terrain

__all__ = ["TerrainResult", "reveal_terrain"]
