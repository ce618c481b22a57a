cimport cython

from sparse_mines._game.delta cimport Delta
from sparse_mines._game.position cimport Position


cdef class Standing:
    cdef public Position position
    cdef public object history, known_barriers


cdef class Change:
    cpdef count(self)


@cython.final
cdef class Played(Change):
    cdef readonly Delta delta
    cdef Standing game
    cdef object history, place, totals
