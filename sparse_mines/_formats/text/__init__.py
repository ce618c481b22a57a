"""Boards in the text files that people and other programs write.

`grid` reads rows of symbols in any alphabet, and `mine_list` reads coordinates. Neither knows the
game: `board` chooses between them and builds the position. A line that might be part of the board
is read or refused with its number, never skipped.
"""
