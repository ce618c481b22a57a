"""Resumes a flood far from its pending cells, without opening what lies between.

`doors` finds where the flood would come into a rectangle, `scout` follows blank areas without
revealing them, `horizon` says when one has led so far that it must be endless, and `defects` lists
what a player has done that could wall an area in. docs/worlds.md gives the argument.
"""

from .doors import jump

__all__ = ["jump"]
