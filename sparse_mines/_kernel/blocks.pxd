cimport cython


cdef class Blocks:
    cdef readonly dict masks
    cdef readonly list fresh

    @cython.locals(mask=cython.ulonglong)
    cpdef bint has(self, long long row, long long col)

    @cython.locals(
        row=cython.longlong, col=cython.longlong, mask=cython.ulonglong, bit=cython.ulonglong)
    cpdef mark(self, cells, bint on)
