"""Files: saved games, games that live in their files, and boards as text, arrays or MBF.

`load` tells which kind a file is, and `save` writes a game over whichever kind is there.

A reader trusts nothing in its input, and builds a game only through `_game`.
"""
