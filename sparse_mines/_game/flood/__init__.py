"""Finds the cells that a click opens, and changes nothing.

`bfs` states the rule cell by cell, and finishes small openings. `span_flood` takes over when an
opening is large, and works in the rectangles that `windows` chooses.
"""
