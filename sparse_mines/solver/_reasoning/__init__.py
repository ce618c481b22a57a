"""The solver's reasoning. It cannot import anything that knows a mine.

It reads a game through a `View`, and acts on it through an `Opener`.

A revealed digit is a *clue*, a hidden cell beside one is *in doubt* until it is decided, and the
other hidden cells are *free*. Clues that share cells in doubt form a connected *component*. A
cell's *risk* is its chance of a mine. The modules go from the cheapest to the most costly:

`knowledge`  Reasons from one clue alone, which decides nearly every cell.
`deducer`    Solves what is left. `component` gathers each component, and `sweep` finds its layouts.
`odds`       Finds each cell's chance of a mine. `weights` weighs the layouts of one component, and
             `counting` couples the components through the total number of mines.
`guessing`   Chooses the best cell to try when nothing is certain. `fifty_fifty` and `endgame` come
             before it, since where they apply, no guess is better than theirs.

`solver` runs them in that order. For a hint, `advice` picks the cell and `proof` finds its reason.
"""
