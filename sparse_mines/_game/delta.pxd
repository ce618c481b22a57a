cimport cython


@cython.final
cdef class Delta:
    cdef readonly object kind, at, count, cells, exploded, flags, unflags
    cdef readonly tuple pieces, pending
    cdef readonly bint complete

    cpdef bint changes_nothing(self)
