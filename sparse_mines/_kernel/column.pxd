cimport cython

from sparse_mines._kernel.spans cimport i64


@cython.final
cdef class Column:
    cdef object array
    cdef i64[::1] numbers
    cdef public i64 size

    @cython.locals(numbers=i64[::1])
    cdef void reserve(self, i64 more)

    cdef void append(self, i64 number)

    cdef i64 pop(self) noexcept

    @cython.locals(i=i64)
    cdef void fill(self, i64 count, i64 number)
