cimport cython

from sparse_mines._kernel.spans cimport Spans, Writer, i64


@cython.locals(out=i64[:, ::1], band=i64, top=i64, height=i64, i=i64)
cpdef to_rects(Spans spans)

@cython.locals(given=i64[:, ::1], first=i64, end=i64)
cpdef list pieces_of(rects)

cdef inline bint _same_rows(i64[:, ::1] rects, i64 i) noexcept

cdef inline bint _is_below(i64[:, ::1] rects, i64 i) noexcept

@cython.locals(out=Writer, n=i64, i=i64, left=i64, right=i64)
cdef Spans _piece(i64[:, ::1] rects, i64 first, i64 end)
