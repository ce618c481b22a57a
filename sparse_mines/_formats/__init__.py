"""Files: saved games, boards as text, arrays and MBF. `load` tells which kind a file is.

A reader trusts nothing in its input, and builds a game only through `_game`.
"""
