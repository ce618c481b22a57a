cimport cython

from sparse_mines._kernel.cell_set cimport CellSet
from sparse_mines._kernel.spans cimport i64

cdef i64 SIDE_BITS, SIDE


@cython.final
cdef class Tiles:
    cdef object field
    cdef CellSet numbers
    cdef bytearray codes

    @cython.locals(tile=i64)
    cdef int code(self, i64 row, i64 col) except -1

    cdef Py_ssize_t load(self, i64 tile_row, i64 tile_col) except -1
