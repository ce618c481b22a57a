"""Where the mines are. Nothing here knows what has been revealed.

A `MineField` answers for many cells at once: `listed` from the `sorted_index`, or `seeded` from a
hash function. The `hash_set` fills itself from either, and answers for one cell at a time.
"""
