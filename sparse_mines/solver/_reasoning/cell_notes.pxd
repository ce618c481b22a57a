cimport cython

from sparse_mines._kernel.cell_set cimport CellSet
from sparse_mines._kernel.spans cimport i64

cdef i64[8] DOWN, ACROSS


cdef class CellNotes:
    cdef CellSet blocks
    cdef unsigned char[::1] state, need, ways, marks
    cdef int[::1] place, links

    cpdef Py_ssize_t number(self, i64 row, i64 col) except -1

    @cython.locals(block=i64)
    cdef Py_ssize_t block(self, i64 block_row, i64 block_col) except -1

    cdef void make_room(self, i64 blocks)

    cdef i64 row(self, i64 cell) noexcept

    cdef i64 col(self, i64 cell) noexcept

    @cython.locals(row=i64, col=i64, link=i64, far=i64, block=i64)
    cdef Py_ssize_t beside(self, i64 cell, i64 way) except -1

    @cython.locals(numbers=i64[::1], out=i64[::1], i=i64)
    cpdef points(self, cells)
