"""Resumes a flood far from its pending cells, without opening what lies between.

`entrances` finds where the flood would come into a rectangle. To do so, `search` follows blank
areas without revealing them, and `endless` says when one has led so far that it must go on for
ever. `barriers` tracks what players have done that could wall such an area in after all.
docs/worlds.md gives the argument.
"""
