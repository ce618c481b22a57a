from sparse_mines._game.delta cimport Delta
from sparse_mines._game.position cimport Position

cpdef reveal(Position position, cell, limit)

cpdef flag(Position position, cell)

cdef _click(Position position, kind, at, list clicks, limit)
