cimport cython

from sparse_mines._kernel.spans cimport i64

ctypedef const i64[::1] numbers

cdef i64 BUCKET_BITS, MOST_FIRST_BITS, MOST_BITS, FEW


@cython.locals(
    count=i64, flat=numbers, out=i64[::1], first_bits=i64, first_buckets=i64,
    shift=i64, ends=i64[::1],
    counts=i64[::1], i=i64, key=i64, n=i64, begin=i64, previous=i64, bucket=i64, end=i64, row=i64,
    place=i64)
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
