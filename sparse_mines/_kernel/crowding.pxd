cimport cython

from sparse_mines._kernel.points cimport cells, precedes, seek
from sparse_mines._kernel.spans cimport i64


@cython.locals(
    top=i64, left=i64, bottom=i64, right=i64, flat=cells, crowd=cython.uchar[::1], buckets=i64,
    rows=i64[::1], searched=i64[::1], i=i64, row=i64, col=i64, a=i64, b=i64, nearest=i64,
    second=i64, others=bint, up=i64, j=i64, across=i64, weight=int)
cpdef crowding(mines, rect)
