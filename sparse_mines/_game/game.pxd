cimport cython

from sparse_mines._base.gate cimport Gate
from sparse_mines._game.delta cimport Delta
from sparse_mines._game.move cimport Move
from sparse_mines._game.position cimport Position


@cython.final
cdef class Game(Gate):
    cdef readonly Position position
    cdef readonly object history
    cdef public object version
    cdef object _barriers, _resumable, _floods

    cpdef play(self, Delta delta)
