"""Finds the cells that a click opens, and changes nothing.

`bfs` states the rule cell by cell, and finishes small openings. `span_flood` takes over when an
opening is large: `windows` chooses rectangles, and `one_window` floods each. `first_click` skips
all that choosing on a fresh, sparse board, and floods the whole of it as one window.
"""
