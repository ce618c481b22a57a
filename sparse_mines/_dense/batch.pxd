cimport cython

from sparse_mines._dense.arrays cimport TextGrid
from sparse_mines._dense.lists cimport index
from sparse_mines._kernel.spans cimport i64

cdef unsigned char MINE, SAFE_AND_HIDDEN, EXPLODED, NO_SYMBOL, EXPLODED_CODE
cdef const unsigned char[::1] BITS, LETTERS


@cython.final
cdef class _Batch:
    cdef unsigned char[:, :, :] letters, view
    cdef const i64[:, ::1] clicks
    cdef unsigned char[::1] cells
    cdef index[::1] queue
    cdef index count, rows, cols, pitch
    cdef bint has_view

    @cython.locals(board=index, row=index, col=index, found=int)
    cpdef index first_bad_board(self) except -2

    @cython.locals(row=i64, col=i64, is_inside=bint)
    cdef index clicked_place(self, index board) noexcept nogil

    @cython.locals(
        counts=i64[::1], exploded=cython.uchar[::1], won=cython.uchar[::1], board=index,
        unfinished=index, place=index)
    cpdef play(self)

    @cython.locals(unfinished=index, row=index, start=index, col=index, bits=cython.uchar)
    cdef index copy_in(self, index board) noexcept nogil

    @cython.locals(
        done=index, queued=index, place=index, total=int, down=index, across=index, near=index)
    cdef index flood(self, index board, index start) noexcept nogil

    @cython.locals(row=index, col=index)
    cdef void show(self, index board, index place, int code) noexcept nogil


@cython.locals(grid=TextGrid)
cdef _refuse(board, click, number)
