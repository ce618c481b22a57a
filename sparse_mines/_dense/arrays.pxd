cimport cython

from sparse_mines._dense.lists cimport Grid, index
from sparse_mines._kernel.spans cimport Spans

cdef const unsigned char[::1] IS_SYMBOL


cdef class ObjectGrid(Grid):
    cdef int letter(self, index row, index col) except -1

    cdef void write(self, index row, index col, symbol)

    cdef void check_all(self)

    cpdef write_counts(self, Spans spans, counts)


cdef class TextGrid(ObjectGrid):
    cdef unsigned char[:, :, :] bytes
    cdef index size, place

    @cython.locals(total=index, i=index, letter=int)
    cdef int letter(self, index row, index col) except -1

    cdef int refuse(self, index row, index col) except -1

    cdef void write(self, index row, index col, symbol)

    @cython.locals(row=index, col=index)
    cdef void check_all(self)
