"""Reads a position in bulk, and changes nothing in it.

The revealed cells are stored in pieces, and each query works through them one at a time. Joined
into one set of spans, they could be far larger, since each row with a mine would repeat all the
spans beside it. Only a query that returns a `Region` joins anything, and it joins only its answer.

Two words come from `RevealedCells`. An opening is stored without holes for some of the hidden mines
in it. Those mines are *buried*, and the *cover* is the revealed cells together with them.
"""
