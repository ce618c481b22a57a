"""A game: its position, the rules that change it, and its history.

A move takes three steps. A function in `rules` works out what it would do, with the help of a
`flood`, and returns that as a `Delta`. `Game.play` applies the delta to the `Position` and records
it in the `history`, all or nothing. The caller is told what happened by a `Move`.

`jump` is the rule for resuming a flood far away, and `setup` builds the first position.
"""
