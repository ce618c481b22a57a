"""A game that lives in its file: an SQLite database of one saved game and the changes since.

`database` talks to SQLite, `changes` turns a change into a row and back, and `game_file` keeps a
game and its file in step. `forks` keeps all that safe across a fork. docs/files.md is the
specification.
"""
