cimport cython

from sparse_mines._kernel.spans cimport i64

ctypedef const i64[::1] numbers

cdef i64 BUCKET_BITS, MOST_FIRST_BITS, MOST_BITS, FEW


@cython.final
cdef class _Sort:
    cdef numbers flat
    cdef i64[::1] out, places, before
    cdef i64 size, top, left, col_bits, buckets, shift, parts

    cdef i64 part_start(self, i64 part) noexcept nogil

    @cython.locals(
        flat=numbers, places=i64[::1], first=i64, top=i64, left=i64, col_bits=i64, shift=i64,
        i=i64, key=i64)
    cpdef count(self, i64 part)

    @cython.locals(places=i64[::1], total=i64, bucket=i64, place=i64, part=i64, i=i64)
    cdef lay_out(self)

    @cython.locals(
        flat=numbers, out=i64[::1], places=i64[::1], first=i64, top=i64, left=i64, col_bits=i64,
        shift=i64, i=i64, key=i64, place=i64)
    cpdef deal(self, i64 part)

    @cython.locals(
        before=i64[::1], out=i64[::1], first=i64, bits=i64, counts=i64[::1], top=i64, left=i64,
        col_bits=i64, shift=i64, start=i64, n=i64, bucket=i64, front=i64, end=i64, back=i64,
        previous=i64, i=i64, key=i64, row=i64)
    cpdef tuple finish(self, i64 part)


@cython.locals(sort=_Sort)
cpdef sort_packed(points, i64 top, i64 left, i64 row_bits, i64 col_bits)

@cython.locals(shift=i64, buckets=i64, i=i64, key=i64, fullest=i64, least=i64, most=i64, place=i64)
cdef void _nearly_sort(
    i64[::1] keys, i64 begin, i64 end, i64 spare, i64[::1] counts, i64 low, i64 bits
) noexcept nogil

@cython.locals(fullest=i64, i=i64, count=i64)
cdef i64 _count_up(i64[::1] counts, i64 buckets, i64 first) noexcept nogil

@cython.locals(largest=i64, i=i64, j=i64, key=i64)
cdef void _finish_sorting(i64[::1] keys, i64 begin, i64 end) noexcept nogil

@cython.locals(bits=i64)
cdef i64 _bit_length(i64 number) noexcept nogil
