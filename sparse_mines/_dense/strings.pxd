cimport cython

from sparse_mines._dense.lists cimport Grid, only_symbols, index
from sparse_mines._kernel.spans cimport Spans

cdef const unsigned char[::1] _SOUND


cdef class StringGrid(Grid):
    cdef dict lines
    cdef str row_text
    cdef bytearray row_line
    cdef index row_number

    @cython.final
    cdef inline text(self, index row)

    cdef void turn_to(self, index row)

    @cython.final
    cdef inline bytearray line(self, index row)

    @cython.locals(code=index)
    cdef int letter(self, index row, index col) except -1

    cdef int refuse(self, index row, index col) except -1

    cdef void write(self, index row, index col, symbol)

    @cython.locals(row=index)
    cdef void check_all(self)

    cpdef letters(self)

    @cython.locals(
        shown=bytes, band=index, row=index, i=index, left=index, right=index, start=index)
    cpdef write_counts(self, Spans spans, counts)

    @cython.locals(texts=list)
    cdef void finish(self)

    @cython.locals(old=str, new=str)
    cdef str new_text(self, index row)
