cimport cython

from sparse_mines._dense.lists cimport Grid, only_symbols, index
from sparse_mines._kernel.spans cimport Spans

cdef const unsigned char[::1] _SOUND, _LETTER_OF_COUNT


cdef class ObjectGrid(Grid):
    cdef int letter(self, index row, index col) except -1

    cdef void write(self, index row, index col, symbol)

    cdef void check_all(self)

    cpdef letters(self)

    cpdef write_counts(self, Spans spans, counts)


cdef class TextGrid(ObjectGrid):
    cdef unsigned char[:, :, :] bytes
    cdef index size, place

    cdef int letter(self, index row, index col) except -1

    @cython.final
    @cython.locals(total=index, i=index, letter=int)
    cdef inline int letter_or_bad(self, index row, index col) noexcept

    cdef int refuse(self, index row, index col) except -1

    cdef void write(self, index row, index col, symbol)

    cdef void check_all(self)

    @cython.locals(out=cython.uchar[:, ::1], row=index, col=index)
    cpdef letters(self)

    @cython.locals(number=cython.uchar[:, ::1], band=index, row=index, i=index, col=index)
    cpdef write_counts(self, Spans spans, counts)
