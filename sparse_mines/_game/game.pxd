cimport cython

from sparse_mines._base.gate cimport Gate
from sparse_mines._game.changes cimport Played, Standing
from sparse_mines._game.delta cimport Delta
from sparse_mines._game.move cimport Move


@cython.final
cdef class Game(Standing):
    cdef readonly Gate gate
    cdef public object version, journal, mark

    cpdef play(self, Delta delta)
