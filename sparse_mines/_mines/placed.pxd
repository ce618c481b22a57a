cimport cython

from sparse_mines._kernel.bits cimport word_t
from sparse_mines._kernel.spans cimport i64
from sparse_mines._mines.hashing cimport draw_one

cdef word_t ALL


@cython.final
cdef class Candidates:
    cdef word_t row_key, col_key, rows, cols, least_row_word, least_col_word, drawn
    cdef i64 top, left, bottom, right, row, col

    @cython.locals(a=word_t, b=word_t, is_safe=bint)
    cdef void advance(self) noexcept

    @cython.locals(out=i64[:, ::1], i=i64)
    cpdef take(self, i64 count)

    @cython.locals(mask=cython.uchar[:, ::1])
    cpdef tick_off(self, i64 count)


@cython.locals(cells=cython.uchar[:, ::1], out=i64[:, ::1], n=i64, rows=i64, cols=i64, row=i64, col=i64)
cdef _listed(mask, i64 count)
