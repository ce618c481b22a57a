"""The rules, and the record of a game.

`rules` works out a move as a `Delta`, by the `bfs` or else the `span_flood`, and changes nothing.
`Game` then applies it to the `Position`, files it in the `History`, and hands out a `Move`.
Only `setup` checks arguments, and nothing here reads a file.
"""
