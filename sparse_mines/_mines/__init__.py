"""Where the mines are. Nothing here knows what has been revealed.

A `MineField` answers for many cells at once, and comes in three kinds:

`listed`  Every mine is known, and is kept in the `sorted_index`. `placed` chooses them at random.
`seeded`  Mines are made on demand from a density and a seed, by the function in `hashing`.
`edited`  Seeded mines, with some added and some removed since.

The `hash_set` loads itself from any of them, and answers for one cell at a time.
"""
