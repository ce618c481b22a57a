"""Reads a position in bulk, and changes nothing in it.

Each query goes piece by piece. Joining the openings first would make every mine's row copy all the
spans beside it; only a query that returns a `Region` joins anything, and only its answer.
"""
