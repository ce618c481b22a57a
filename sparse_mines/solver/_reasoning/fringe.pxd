cimport cython
from cpython.exc cimport PyErr_CheckSignals as heed_interrupts

from sparse_mines._kernel.column cimport Column
from sparse_mines._kernel.spans cimport i64
from sparse_mines.solver._reasoning.knowledge cimport DOUBT, FREE, ON_FRINGE, Knowledge


@cython.final
cdef class Fringe:
    cdef list flagged
    cdef Knowledge known
    cdef Column found
    cdef i64 mines_done, stranded_done

    @cython.locals(known=Knowledge, clue=i64, way=int, kept=i64, i=i64)
    cpdef cells(self)

    @cython.locals(i=i64)
    cdef Py_ssize_t add_round_each(self, Column cells, i64 first) except -1

    @cython.locals(way=int)
    cdef void add_round(self, i64 cell)

    cdef void add(self, i64 cell)

    cdef bint is_free(self, i64 cell)

    cpdef bint may_open(self, i64 cell)

    cpdef bint is_undecided(self, i64 cell)

    @cython.locals(count=int, way=int)
    cpdef int undecided_round(self, i64 cell) except -1
