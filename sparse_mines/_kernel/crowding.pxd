cimport cython

from sparse_mines._kernel.points cimport cells, seek
from sparse_mines._kernel.spans cimport i64

cdef unsigned char _PAIRED, _CROWDED


@cython.locals(
    top=i64, left=i64, bottom=i64, right=i64, flat=cells, crowd=cython.uchar[::1], buckets=i64,
    rows=i64[::1], searched=i64[::1], uncrowded=i64, i=i64, row=i64, col=i64, is_outside=bint,
    a=i64, b=i64, nearest=i64, in_wall=bint, second=i64, furthest=i64, up=i64)
cpdef crowding(mines, rect)

@cython.locals(across=i64)
cdef bint _are_near(cells flat, i64 later, i64 earlier) noexcept nogil

@cython.locals(row=i64, col=i64, other=i64, across=i64, has_gap_in_line=bint, weight=int)
cdef Py_ssize_t _meet(
    cells flat, unsigned char[::1] crowd, i64 mine, i64 up, i64 start) except -1 nogil
