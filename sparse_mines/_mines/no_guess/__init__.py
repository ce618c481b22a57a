"""The mines of an endless world that needs no guess. docs/seeds.md is the specification.

The world is made of *tiles*, each on its own. `doors` says where a player passes from one to the
next, `rules` decides a tile's cells as a player would, and `tile` moves mines until that decides
them all. `field` is the `MineField`. Saved games depend on the results, which can never change.
"""
