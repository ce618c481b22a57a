"""A game that lives in its file: an SQLite database of one saved game and the changes since.

From the bottom up, `rows` and `header` say what the file holds, and `database` talks to SQLite.
`rollback` minds SQLite's own journal. `store` finds the rows at a path, whatever has been done to
the file there. `changes` turns a change into a row and back, and `game_file` keeps a game in step
with a store. `forks` keeps all that safe across a fork. docs/files.md is the specification.
"""
