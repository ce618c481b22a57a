cimport cython

from sparse_mines._kernel.bits cimport Bitmap, word_t
from sparse_mines._kernel.spans cimport Spans, i64

cdef i64 TILE_ROWS, TILE_WORDS
cdef unsigned char IDLE, WAITING, FULL


@cython.final
cdef class _Flood:
    cdef Bitmap bitmap
    cdef word_t[::1] blanks, reached
    cdef unsigned char[::1] states
    cdef i64[::1] stack
    cdef i64 pitch, across, down, waiting
    cdef bint unreached

    @cython.locals(row=i64, word=i64, at=i64)
    cdef void start_in(self, i64 top, i64 bottom, i64 first_word, i64 end_word) noexcept nogil

    cdef void wake_round(self, i64 tile_row, i64 tile_col) noexcept nogil

    @cython.locals(col=i64, tile=i64)
    cdef void wake(self, i64 tile_row, i64 tile_col) noexcept nogil

    @cython.locals(tile=i64, tile_row=i64, tile_col=i64)
    cdef void run(self) noexcept nogil

    @cython.locals(rows=i64, words=i64, first=i64, last=i64, way=i64, gained=bint)
    cdef bint flood_tile(self, i64 top, i64 left) noexcept nogil

    @cython.locals(
        gained=word_t, unreached=word_t, blank=word_t, old=word_t, near=word_t, step=i64, row=i64,
        at=i64, _=i64)
    cdef bint flood_pass(self, i64 corner, i64 way, i64 rows, i64 words) noexcept nogil

    cdef word_t column(self, i64 at) noexcept nogil


@cython.locals(reached=Bitmap, flood=_Flood, band=i64, i=i64, top=i64, bottom=i64, left=i64, right=i64)
cpdef Bitmap flood_bits(Bitmap blanks, Spans starts)

@cython.locals(power=int)
cpdef word_t filled(word_t cells, word_t blank) noexcept nogil
