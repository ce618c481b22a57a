"""`sparse-mines play`: a local server, and the page in `static/` that it serves.

It uses the public interface alone, but for the shared file helpers, so it also shows how to build a
front end. `shared_game` holds the one game that every tab shares, and `filling` carries its
openings to wherever the player looks. `frames`, `marks`, `unsolved` and `advice` answer questions
about a copy of the board, so that none of them holds up a move. `routes` names the requests, `app`
guards them and `server` listens. Only those last two need the `play` extra.
"""
