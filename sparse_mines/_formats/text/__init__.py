"""Boards in the text files that people and other programs write.

`grid`, `literal`, `rawvf` and `mine_list` each read one kind of file, and share the other modules.
A line that might be part of the board is read or refused with its number, never skipped. Nothing
here opens a file, or touches the game other than through `setup`.
"""
