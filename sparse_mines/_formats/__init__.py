"""Saved games, and the other files that `Board.load` reads."""
