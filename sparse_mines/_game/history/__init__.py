"""The record of a game: `log` stores its moves, and `entries` says which can be undone."""
