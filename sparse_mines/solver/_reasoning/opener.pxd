cimport cython

from sparse_mines._kernel.cell_set cimport CellSet
from sparse_mines._kernel.spans cimport i64


cdef class Opener:
    cdef readonly object limit
    cdef CellSet flags
    cdef i64 top, left, bottom, right
    cdef public bint flood_due, stopped

    @cython.locals(inside=bint)
    cpdef bint may_open(self, i64 row, i64 col)

    cpdef int open(self, i64 row, i64 col) except -1
