cimport cython

from sparse_mines._kernel.points cimport cells
from sparse_mines._kernel.spans cimport Spans, i64


@cython.locals(
    spans=Spans, top=i64, left=i64, out=cython.uchar[:, ::1], band=i64, row=i64, i=i64)
cpdef to_mask(pieces, rect)

@cython.locals(out=cython.uchar[:, ::1], flat=cells, top=i64, left=i64, i=i64)
cpdef mark(mask, rect, points)

@cython.locals(col=i64)
cdef void _fill(unsigned char[:, ::1] out, i64 row, i64 begin, i64 end) noexcept nogil
