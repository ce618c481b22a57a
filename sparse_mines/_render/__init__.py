"""Pictures. `canvas` draws codes and spans, for a board or a raster; `picture` feeds it a board.

It only reads a position, and imports Pillow when a picture is asked for.
"""
