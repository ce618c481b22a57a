cimport cython

from sparse_mines._kernel.spans cimport Spans, Writer, i64

ctypedef unsigned long long word_t

cdef word_t ALL, DE_BRUIJN
cdef const unsigned char[::1] BIT_INDEX


@cython.locals(
    bits=word_t[:, ::1], out=word_t[:, ::1], height=i64, last=i64, back=int, row=i64, up=i64,
    down=i64, i=i64, before=word_t, here=word_t, after=word_t, beside=word_t)
cdef _spread(packed, int stride)

@cython.locals(
    top=i64, left=i64, height=i64, bits=word_t[:, ::1], words=i64, edges=i64, out=Writer,
    row=i64, i=i64, n=i64, carry=word_t, flips=word_t, lowest=word_t)
cdef Spans _scan(packed, rect)

cdef i64 _count_bits(word_t word) noexcept nogil
