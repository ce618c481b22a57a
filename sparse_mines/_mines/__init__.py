"""Where the mines are. Nothing here knows what has been revealed.

A `MineField` answers for many cells at once: `listed` from the `sorted_index`, or `seeded` from a
hash function and perhaps `edited` since. The `hash_set` fills itself from any of them, and answers
for one cell at a time.
"""
