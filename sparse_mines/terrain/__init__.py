"""The rules of Minesweeper on a raster whose hazard pixels are the mines.

Data passes once through the package. `_sources` reads values, `_hazards` judges them, `_frames`
gathers the hazards round a tile, `_flood` follows the opening from tile to tile, and `_output`
turns what it found into arrays, pictures and files. `_geography` says where the pixels lie, and
`_pool` runs the work on each tile.
"""

from ._output.result import TerrainResult
from ._reveal import reveal_terrain

__all__ = ["TerrainResult", "reveal_terrain"]
