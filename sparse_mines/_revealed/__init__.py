"""What is revealed: the dict of cells, and the stores that take over where it would not scale.

It asks `_mines` which cells are mines, and knows nothing of moves.
"""
