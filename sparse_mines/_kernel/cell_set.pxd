cimport cython

from sparse_mines._kernel.points cimport cells
from sparse_mines._kernel.spans cimport Spans, Writer, i64

ctypedef unsigned long long word_t

cdef word_t ALL, FIRST_COLUMN, MIX_ROW, MIX_COL
cdef i64[::1] NO_PLACES
cdef word_t[::1] NO_WORDS
cdef int[::1] NO_SLOTS


@cython.final
cdef class CellSet:
    cdef i64[::1] places
    cdef word_t[::1] words
    cdef int[::1] slots
    cdef readonly i64 blocks
    cdef i64 indexed, last
    cdef object index

    @cython.locals(
        places=i64[::1], words=word_t[::1], slots=int[::1], entry=i64, row=i64, col=i64, slot=i64)
    cdef resize(self, i64 capacity)

    @cython.locals(twin=CellSet)
    cpdef CellSet copy(self)

    @cython.locals(slot=i64, entry=i64)
    cdef i64 slot_of(self, i64 block_row, i64 block_col) noexcept

    @cython.locals(entry=i64)
    cdef i64 find(self, i64 block_row, i64 block_col) noexcept

    @cython.locals(entry=i64)
    cdef word_t word_of(self, i64 block_row, i64 block_col) noexcept

    cpdef bint has(self, i64 row, i64 col) noexcept

    @cython.locals(count=int, word=word_t, r=i64, c=i64)
    cpdef int count_round(self, i64 row, i64 col) noexcept

    @cython.locals(slot=i64, entry=i64)
    cdef Py_ssize_t entry_of(self, i64 block_row, i64 block_col) except -1

    @cython.locals(entry=i64, word=word_t, bit=word_t)
    cpdef put(self, i64 row, i64 col, bint present)

    @cython.locals(flat=cells, i=i64, row=i64, col=i64)
    cpdef make_room(self, points)

    @cython.locals(flat=cells, i=i64, row=i64, col=i64)
    cpdef put_all(self, points, bint present)

    @cython.locals(flat=cells, i=i64)
    cpdef toggle_all(self, points)

    @cython.locals(flat=cells, found=cython.uchar[::1], i=i64)
    cpdef contains(self, points)

    @cython.locals(
        top=i64, left=i64, height=i64, width=i64, out=cython.uchar[:, :], block_row=i64,
        block_col=i64, word=word_t, row=i64, col=i64, first=i64, end=i64, old=cython.uchar)
    cpdef mark(self, rect, codes, unsigned char code)

    @cython.locals(
        near=cells, words=word_t[::1], runs=i64, i=i64, word=word_t, out=Writer, first=i64,
        end=i64, row=i64, n=i64, col=i64)
    cpdef Spans spans(self, rect)


@cython.locals(mixed=word_t)
cdef i64 _hash(i64 block_row, i64 block_col) noexcept

@cython.locals(bit=word_t)
cdef word_t _bit(i64 row, i64 col) noexcept
