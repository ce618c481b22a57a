cimport cython

from sparse_mines._kernel.spans cimport Spans, Writer, i64

ctypedef unsigned long long word_t

cdef extern from "<limits.h>":
    const word_t ALL "ULLONG_MAX"

cdef word_t DE_BRUIJN, PAIRS, NIBBLES, BYTES
cdef const unsigned char[::1] BIT_INDEX


@cython.final
cdef class Bitmap:
    cdef readonly object rect, array
    cdef readonly i64 top, left, height, width, pitch
    cdef readonly word_t[::1] words

    cdef i64 row_start(self, i64 row) noexcept nogil

    @cython.locals(words=word_t[::1], band=i64, row=i64, offset=i64, i=i64)
    cpdef paint(self, Spans cells, bint present)

    @cython.locals(words=word_t[::1], i=i64)
    cpdef invert(self)

    @cython.locals(
        words=word_t[::1], pitch=i64, back=i64, scratch=word_t[::1], column=word_t[::1],
        old_rows=word_t[::1], row=i64, here=i64, below=i64, above=i64, i=i64, word=word_t,
        beside=word_t)
    cdef spread(self, i64 stride)

    @cython.locals(row=i64, end=i64)
    cdef void clear_spare_bits(self) noexcept nogil

    @cython.locals(
        part=Bitmap, words=word_t[::1], copied=word_t[::1], skipped=i64, shift=i64, row=i64,
        first=i64, here=i64, i=i64, beyond=word_t)
    cpdef Bitmap clip(self, rect)

    @cython.locals(words=word_t[::1], area=i64, i=i64)
    cpdef i64 area(self)

    @cython.locals(
        words=word_t[::1], pitch=i64, edges=i64, out=Writer, row=i64, first=i64, i=i64, n=i64,
        flips=word_t)
    cpdef Spans spans(self)


@cython.locals(last=i64, bits=word_t, i=i64)
cdef void _paint(word_t[::1] words, i64 begin, i64 end, bint present) noexcept nogil

cdef word_t _flips(word_t word, word_t before) noexcept nogil

@cython.locals(lowest=word_t)
cpdef i64 write_edges(Writer out, i64 end, word_t flips, i64 left) noexcept nogil

cpdef i64 count_bits(word_t word) noexcept nogil
