from sparse_mines._kernel.spans cimport i64
from sparse_mines._kernel.tree cimport Tree


cdef class View:
    cdef readonly object bounds, limit, mines, density
    cdef readonly Tree clear
    cdef readonly bint flood_due, lost, stopped

    cpdef bint may_open(self, i64 row, i64 col)

    cpdef int open(self, i64 row, i64 col) except -1
