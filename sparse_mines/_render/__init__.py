"""Pictures. `canvas` draws the cells of a board or a raster, and `picture` uses it for a board.

It only reads a position, and imports Pillow when a picture is asked for.
"""
