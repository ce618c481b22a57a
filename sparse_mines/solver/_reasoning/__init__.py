"""The solver's reasoning. It is handed a `View`, and cannot import anything that knows a mine.

A revealed digit is a *clue*, a hidden cell beside one is *in doubt* until it is decided, and the
other hidden cells are *free*. Clues that share cells in doubt form a *tangle*. From cheap to dear:

`knowledge`  One clue alone, which decides nearly every cell.
`deducer`    What is left, a tangle at a time: `tangle` gathers one, `sweep` weighs its layouts.
`odds`       Chances, with the tangles coupled through the number of mines by `counting`.
`guessing`   The best cell to try when nothing is certain.

`solver` runs them in that order.
"""
