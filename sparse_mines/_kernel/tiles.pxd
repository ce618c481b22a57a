cimport cython

from sparse_mines._kernel.bits cimport ALL, count_bits, word_t, write_edges
from sparse_mines._kernel.points cimport seek
from sparse_mines._kernel.spans cimport Spans, Writer, i64

ctypedef const i64[::1] numbers

cdef enum:
    ROW_BITS = 4
    ROWS = 16


@cython.final
cdef class TileSet:
    cdef readonly i64 count
    cdef readonly Spans cells
    cdef readonly list parts
    cdef list walls
    cdef word_t[:, ::1] mines, blanks, opened
    cdef numbers places, points
    cdef int[:, ::1] around

    @cython.locals(
        first=i64, end=i64, points=numbers, places=numbers, i=i64, top=i64, after=i64, col=i64,
        base=i64, last_slot=i64, tile_at=cython.int[::1], fits=bint, row=i64,
        tile=i64, is_in_tile=bint)
    cpdef mark_mines(self, part)

    cdef i64 end_of_row(self, i64 tile) noexcept nogil

    @cython.locals(count=i64, half=i64)
    cdef inline i64 tile_near(self, i64 first, i64 end, i64 col) noexcept nogil

    @cython.locals(
        places=numbers, down=i64, near=i64, tile=i64, row=i64, col=i64, other=i64, across=i64,
        at=i64, is_there=bint)
    cdef void link(self, i64 first, i64 end) noexcept nogil

    @cython.locals(
        first=i64, end=i64, tile=i64, row=i64, above=word_t, here=word_t, below=word_t)
    cpdef find_blanks(self, part)

    @cython.locals(before=word_t, after=word_t, word=word_t)
    cdef inline word_t beside_mines(self, i64 tile, i64 left, i64 row) noexcept nogil

    @cython.locals(
        places=numbers, row_start=i64, band=i64, top=i64, bottom=i64, end=i64, at=i64, i=i64,
        left=i64, right=i64, across=i64, tile=i64, bits=word_t, row=i64, word=word_t)
    cdef paint(self, word_t[:, ::1] layer, Spans cells, bint present)

    @cython.locals(
        tile=i64, row=i64, above=word_t, here=word_t, below=word_t,
        digits=word_t, near=word_t, last=word_t, before_last=word_t)
    cdef bury(self, i64 first, i64 end)

    @cython.locals(known=word_t)
    cdef inline word_t amid_known(self, i64 tile, i64 row) noexcept nogil

    @cython.locals(
        places=numbers, edges=i64, mines=i64, tile=i64, row=i64, word=word_t,
        out=Writer, holed=i64[::1], count=i64, top=i64, n=i64, i=i64)
    cdef tuple holes(self, i64 first, i64 end)


@cython.locals(top=i64, left=i64, height=i64, width=i64, out=i64[:, ::1], row=i64, col=i64)
cpdef all_under(rect)

@cython.locals(out=Writer, band=i64, i=i64, top=i64, bottom=i64)
cdef Spans _cells_of(Spans places)

cpdef word_t columns(i64 left, i64 right, i64 origin) noexcept nogil

@cython.locals(flips=word_t)
cdef i64 _add_word(Writer out, i64 end, word_t word, i64 left) noexcept nogil
