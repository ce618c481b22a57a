cimport cython

from sparse_mines._game.move cimport Move
from sparse_mines._game.position cimport Position
from sparse_mines._kernel.spans cimport i64

cpdef view(Position position, rect)

cdef _show(Position position, rect, codes)

@cython.locals(
    top=i64, left=i64, height=i64, width=i64, row=i64, col=i64, i=i64, few=list, out=i64[:, ::1])
cpdef changes(Position position, Move move, rect)
