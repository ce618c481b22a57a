"""The inner loops, on flat arrays of integers. They know nothing of games, and import `_base` only.

They are plain Python that Cython compiles, with the C types in a .pxd beside each file. Compiled
code checks no index, so the layers above check whatever they pass down.

A set of cells takes one of these forms, and each has a module:

`points`    A sorted array of `(row, col)` pairs.
`spans`     Runs of cells along rows, whose size follows the set's outline and not its area.
`tree`      A large set of spans in *pieces*, so that a change rewrites only some of them.
`cell_set`  A hash set, for asking about one cell at a time.
`masks`     An array of bools that covers a rectangle.
`bits`      The same at one bit a cell, so that a step handles 64 cells.
`tiles`     Bits for scattered parts of the plane alone.
"""
